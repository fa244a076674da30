//! Abilities that take other permanents, or do not tap their own.

use crate::{board, cost, tapped};
use manasolve::{Ability, AbilityError, Board, Limit, ManaTypes, PermanentCost, Source, TapError};

const DRUM: &str = "[artifact] tap creature: any";
const ALTAR: &str = "[artifact] repeat + sacrifice creature: CC";
const IRONWORKS: &str = "[artifact] repeat + sacrifice artifact: CC";
const ELF: &str = "utility [creature&elf] G";
const BEAR: &str = "utility [creature] none";

fn of(sources: &[&str]) -> Board {
    board(&sources.join(","))
}

fn most_mana(sources: &[&str]) -> u32 {
    of(sources).query(&cost("X")).max_x().unwrap().unwrap()
}

#[test]
fn a_permanent_taps_once() {
    assert_eq!(of(&[DRUM, ELF]).can_pay(&cost("U")), Ok(true));
    assert_eq!(of(&[DRUM, ELF]).can_pay(&cost("U G")), Ok(false));
    assert_eq!(of(&[DRUM, ELF, BEAR]).can_pay(&cost("U G")), Ok(true));
    assert_eq!(most_mana(&[DRUM, DRUM, BEAR]), 1);
    assert_eq!(most_mana(&["[creature] tap creature: any"]), 0);
    let druid = "[creature&elf] repeat + tap 3 elf: GGG";
    assert_eq!([1, 2, 4, 5].map(|elves| most_mana(&[druid, &format!("{elves} [elf] none")])), [0, 3, 3, 6]);
}

#[test]
fn a_permanent_is_sacrificed_after_all_else_that_it_does() {
    assert_eq!(most_mana(&[ALTAR, ELF]), 3);
    assert_eq!(most_mana(&[ALTAR, DRUM, BEAR]), 3);
    assert_eq!(most_mana(&[ALTAR, "[creature] covers G"]), 2);
    assert_eq!(most_mana(&[IRONWORKS, "[artifact] Treasure"]), 4);
    // The Signet cannot be funded by its own sacrifice, nor the Ironworks take it once they are gone.
    let signet = "[artifact] {1}: WU";
    assert_eq!(of(&[IRONWORKS, signet]).can_pay(&cost("WUC")), Ok(true));
    assert_eq!(of(&[IRONWORKS, signet]).can_pay(&cost("WUCC")), Ok(false));
    assert_eq!(most_mana(&["[goblin] repeat + sacrifice other goblin: R"; 3]), 2);
}

#[test]
fn one_permanent_has_independent_uses() {
    assert_eq!(most_mana(&["once: G; covers G"]), 2);
    assert_eq!(most_mana(&["any; once + consume: C"]), 2);
    assert_eq!(most_mana(&["covers 1; once + consume: C"]), 1);
    assert_eq!(most_mana(&["C; consume: CC"]), 2);
}

#[test]
fn another_permanent_is_given_up_last_of_all() {
    let pay = |sources: &[&str], text| tapped(&of(sources).pay(&cost(text)).unwrap());
    assert_eq!(pay(&[ALTAR, BEAR, "2 Treasure"], "2"), [2]);
    assert_eq!(pay(&[ALTAR, BEAR, "2 damage: CC"], "2"), [2]);
    assert_eq!(pay(&[ELF, "any"], "1"), [1]);
    assert_eq!(pay(&[DRUM, "[creature] none", "any"], "U"), [2]);
    assert_eq!(pay(&[ELF, "GG"], "G"), [0]);
    let victims = |sources: &[&str]| of(sources).pay(&cost("CC")).unwrap().steps().next().unwrap().sacrifices;
    assert_eq!(victims(&[IRONWORKS, "[artifact] none"]), [1]);
    assert_eq!(victims(&[ALTAR, ELF, BEAR]), [2]);
}

#[test]
fn a_board_remembers_what_is_tapped_and_what_is_gone() {
    let (mut board, two) = (of(&[ALTAR, ELF, "once: U"]), cost("CC"));
    board.tap(1).unwrap();
    let payment = board.pay(&cost("CCU")).unwrap();
    board.tap_for(&payment).unwrap();
    assert_eq!(board.query(&cost("X")).max_x(), Ok(Some(0)));
    assert_eq!(board.tap_for(&payment), Err(TapError::AlreadyTapped(2)));
    board.untap(1).unwrap();
    assert_eq!(board.query(&two).exclude(&[1]).can_pay(), Ok(false));
    assert_eq!(board.can_pay(&two), Ok(true));

    let mut board = of(&["[artifact] Treasure"]);
    board.tap_for(&board.pay(&cost("1")).unwrap()).unwrap();
    board.add(&"repeat + sacrifice artifact: CC".parse().unwrap()).unwrap();
    assert_eq!(board.can_pay(&two), Ok(false));
}

#[test]
fn counts_are_not_expanded_and_past_the_limit_are_refused() {
    let board = of(&[ALTAR, "100000 [creature] G"]);
    assert_eq!(board.query(&cost("X")).budget(100_000).max_x(), Ok(Some(300_000)));
    assert_eq!(board.pay(&cost("{101000}")).unwrap().steps().filter(|it| it.sacrifices == [1]).count(), 500);
    assert_eq!(board.pay(&cost("{300000}")), Err(Limit::Activations.into()));
    let costs: Vec<Source> = (0..65).map(|tag| format!("tap t{tag}: G").parse().unwrap()).collect();
    assert_eq!(Board::new(&costs).err(), Some(Limit::PermanentCosts));
    assert_eq!(Board::new(&costs[..64]).unwrap().add(&costs[64]), Err(Limit::PermanentCosts));
}

#[test]
fn they_are_built_in_code_as_they_are_written() {
    let mana = || Ability::adds(ManaTypes::R, 1).unwrap();
    let goblins = PermanentCost::sacrifice_other(2, ["goblin"]).or(["artifact", "token"]);
    let ability =
        mana().using(goblins).and_then(Ability::repeating).and_then(|it| it.dealing_damage(1)).unwrap();
    let text = "utility [goblin] repeat + sacrifice 2 other goblin|artifact&token + 1 damage: R";
    assert_eq!(Source::from(ability).tagged(["goblin"]).utility(), text.parse().unwrap());
    assert_eq!(text.parse::<Source>().unwrap().to_string(), text);
    assert_eq!(mana().repeating(), Err(AbilityError::Endless));
    assert_eq!(Ability::covers(ManaTypes::G).once(), Err(AbilityError::StandIn));
    assert_eq!(mana().using(PermanentCost::tap(101, ["elf"])), Err(Limit::Permanents.into()));
    for tag in ["3", "other", "otherworldly", "Other one"] {
        let source = Source::from(mana().using(PermanentCost::sacrifice(1, [tag])).unwrap());
        assert_eq!(source.to_string().parse(), Ok(source));
    }
    for (text, hint) in [
        ("repeat: G", "give a count"),
        ("once + repeat + tap elf: G", "not both"),
        ("once: covers G", "stand-in"),
        ("tap other elf: G", "leave `other` out"),
        ("sacrifice: G", "write a tag"),
        ("tap creature G", "an ability costs"),
    ] {
        let message = text.parse::<Source>().unwrap_err().to_string();
        assert!(message.contains(hint), "{text}: {message}");
    }
}
