//! Whether an aura depends on nothing but which cards are in which slots.

use super::code::{Amount, Aura, Condition, Filter, Selector, Test};

impl Aura {
    pub(super) fn follows_cards_in_play(&self) -> bool {
        self.on.iter().all(filter)
            && self.condition.iter().all(condition)
            && self.stats.iter().all(|(_, by)| amount(by))
    }
}

fn filter(filter: &Filter) -> bool {
    let is_lasting =
        |(test, _): &(Test, bool)| !matches!(test, Test::Stat(..) | Test::Damaged | Test::Tapped | Test::New);
    filter.pile().is_none() && filter.tests.iter().flatten().all(is_lasting)
}

fn selector(selector: &Selector) -> bool {
    match selector {
        Selector::This | Selector::It | Selector::Target => true,
        Selector::All(of) | Selector::Random(_, of) | Selector::Top(_, of) => filter(of),
    }
}

fn amount(value: &Amount) -> bool {
    match value {
        Amount::Fixed(_) => true,
        Amount::Given | Amount::Stat(..) => false,
        Amount::Count(cards) => selector(cards),
        Amount::Sum(parts) | Amount::Product(parts) => parts.iter().all(amount),
    }
}

fn condition(test: &Condition) -> bool {
    match test {
        Condition::Exists(cards) => selector(cards),
        Condition::Is(cards, of) => selector(cards) && filter(of),
        Condition::AtLeast(value, least) => amount(value) && amount(least),
        Condition::YourTurn => false,
        Condition::Not(inner) => condition(inner),
        Condition::All(parts) | Condition::Any(parts) => parts.iter().all(condition),
    }
}
