//! The text of sources and pools.

use crate::check;
use crate::reference::case::Level;
use manasolve::{Ability, Limit, ManaTypes, ParseErrorKind, Pool, Restriction, Source};
use proptest::prelude::*;

#[test]
fn what_is_printed_reads_back() {
    check(|dice| {
        let case = dice.case(Level::Restricted, 3, &[]);
        for source in case.sources.iter().map(|land| land.text().parse::<Source>().unwrap()) {
            assert_eq!(source.to_string().parse(), Ok(source));
        }
        assert_eq!(case.floating().to_string().parse(), Ok(case.floating()));
    });
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_tag_reads_back(tag in r#"ability|only|[a-z"\\ :;|&*,é\]]{0,6}"#) {
        let restriction = Restriction::nothing().or_spells([&tag]).or_abilities([&tag, &tag]).nongeneric();
        let source = Source::from(Ability::adds(ManaTypes::G, 1).unwrap().restricted(restriction)).tagged([&tag]);
        prop_assert_eq!(source.to_string().parse(), Ok(source));
    }
}

#[test]
fn sources_as_people_type_them() {
    for (typed, printed) in [
        (" w | u ", "W|U"),
        ("{G}{G}", "GG"),
        ("3x islands", "3 U"),
        ("Snow-Covered Plains", "snow W"),
        ("2 snow covered Wastes", "2 snow C"),
        ("TREASURE", "consume: W|U|B|R|G"),
        ("uu|wu|ww", "WW|WU|UU"),
        ("GW|GU", "(W|U)G"),
        ("any*20", "(W|U|B|R|G)*20"),
        ("2 life: CC", "2 life: CC"),
        ("2 2 LIFE+{1}+consume : cc", "2 {1} + 2 life + consume: CC"),
        ("covers 1|g", "covers G"),
        ("none", "none"),
        ("nothing; G", "nothing; G"),
    ] {
        assert_eq!(
            typed.parse::<Source>().map(|source| source.to_string()).as_deref(),
            Ok(printed),
            "{typed}"
        );
    }
    assert_eq!(
        "ggc snow u,  CC only eldrazi".parse::<Pool>().unwrap().to_string(),
        "GGC, snow U, CC only eldrazi"
    );
}

#[test]
fn mistakes_are_pointed_at() {
    for (text, wrong) in [
        ("", ""),
        ("W|", ""),
        ("W|Q", "Q"),
        ("Gate", "Gate"),
        ("Forest Island", "Island"),
        ("W/U", "/"),
        ("{X}: G", "{X}:"),
        ("{Q}: G", "{Q}"),
        ("G only", ""),
        ("covers C", "C"),
        ("[a G", "G"),
        ("é", "é"),
    ] {
        assert_eq!(&text[text.parse::<Source>().unwrap_err().span()], wrong, "{text}");
    }
    let endless = "G".repeat(Limit::Text.max() as usize + 1);
    assert_eq!(endless.parse::<Source>().unwrap_err().kind(), ParseErrorKind::Limit(Limit::Text));
    assert_eq!(endless[1..].parse::<manasolve::Pool>().unwrap().amounts().total(), 4 << 20);
    assert_eq!("G*100000001".parse::<Source>().unwrap_err().kind(), ParseErrorKind::Limit(Limit::Mana));
    assert_eq!(
        ["G"; 33].join(";").parse::<Source>().unwrap_err().kind(),
        ParseErrorKind::Limit(Limit::Abilities)
    );
    assert!("W|U".parse::<Pool>().is_err() && "any".parse::<Pool>().is_err());
}
