//! Every law of the reference, at every level of the rules.

use crate::check;
use crate::reference::{case::Level, laws};

macro_rules! at_every_level {
    ($($law:ident),*) => {$(
        #[test]
        fn $law() {
            for level in Level::ALL {
                check(|dice| laws::$law(dice, level));
            }
        }
    )*};
}

at_every_level!(
    pays_best,
    pays_as_well_as_the_search,
    finds_largest_x,
    explains_refusals,
    follows_ranks,
    keeps_spells_castable,
    counts_colors,
    casts_together,
    lists_payments,
    verifies_payments,
    pays_by_hand,
    ignores_the_order_of_sources,
    pays_legally_when_cut_off,
    follows_the_board_after_a_payment
);
