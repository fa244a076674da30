//! Reading, printing and measuring costs.

use manasolve::{Cost, Limit, ManaTypes, Notation, ParseErrorKind};
use proptest::prelude::*;

const NOTATIONS: [Notation; 3] = [Notation::Braces, Notation::Spaced, Notation::Compact];
const PAIRS: [&str; 10] = ["W/U", "W/B", "U/B", "U/R", "B/R", "B/G", "R/G", "R/W", "G/W", "G/U"];

fn cost(text: &str) -> Cost {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

/// Every symbol in its official spelling, with its mana value.
fn symbols() -> Vec<(String, f64)> {
    let list =
        |texts: &str, value| texts.split(' ').map(|text| (text.to_string(), value)).collect::<Vec<_>>();
    let colors = ["W", "U", "B", "R", "G"];
    let mut all = [
        list("W U B R G C S C/P H L", 1.0),
        list("X Y Z D", 0.0),
        list("½ HW HR", 0.5),
        list("∞", f64::INFINITY),
    ]
    .concat();
    all.extend([0, 1, 2, 12, 20, 100, 1_000_000].map(|number| (number.to_string(), number.into())));
    all.extend(PAIRS.iter().flat_map(|pair| [(pair.to_string(), 1.0), (format!("{pair}/P"), 1.0)]));
    all.extend(
        colors
            .iter()
            .flat_map(|c| [(format!("2/{c}"), 2.0), (format!("C/{c}"), 1.0), (format!("{c}/P"), 1.0)]),
    );
    all
}

#[test]
fn every_symbol_in_every_spelling() {
    for (symbol, value) in symbols() {
        let official = format!("{{{symbol}}}");
        let turned: Vec<_> = symbol.split('/').rev().collect();
        assert_eq!((cost(&official).to_string(), cost(&official).mana_value()), (official.clone(), value));
        assert_eq!(cost(&format!("{{ {} }}", turned.join(" \\ ").to_lowercase())).to_string(), official);
        assert_eq!(Cost::parse(&turned.concat(), Notation::Spaced).unwrap().to_string(), official);
    }
}

#[test]
fn every_pair_of_symbols_reads_back_in_every_notation() {
    for (a, b) in symbols().iter().flat_map(|a| symbols().into_iter().map(move |b| (a, b))) {
        assert_reads_back(&cost(&format!("{{{}}}{{{}}}", a.0, b.0)));
    }
}

fn assert_reads_back(cost: &Cost) {
    for notation in NOTATIONS {
        let text = cost.display(notation).to_string();
        assert_eq!(
            (text.parse().as_ref(), Cost::parse(&text, notation).as_ref()),
            (Ok(cost), Ok(cost)),
            "{text}"
        );
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: prop::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_cost_reads_back(parts in prop::collection::vec(prop::sample::select(symbols()), 0..14)) {
        let text: String = parts.iter().map(|(symbol, _)| format!("{{{symbol}}}")).collect();
        let read = cost(&text);
        prop_assert_eq!(read.to_string(), text);
        prop_assert_eq!(read.mana_value(), parts.iter().map(|(_, value)| value).sum::<f64>());
        assert_reads_back(&read);
        let reversed = Cost::from_symbols(read.symbols().iter().rev().copied()).unwrap();
        prop_assert_eq!(reversed.normalized(), read.normalized());
        prop_assert_eq!((read.normalized().mana_value(), read.normalized().colors()), (read.mana_value(), read.colors()));
    }

    #[test]
    fn any_text_is_read_or_pointed_at(text in "[{}/ 0-2wUPHx½é\u{a0}]{0,8}") {
        match text.parse::<Cost>() {
            Ok(cost) => assert_reads_back(&cost),
            Err(error) => prop_assert!(!text[error.span()].is_empty() && !error.hint().is_empty()),
        }
    }
}

#[test]
fn the_notation_that_text_suggests() {
    for (text, braces) in [
        ("2 W W", "{2}{W}{W}"),
        ("RB RB", "{B/R}{B/R}"),
        ("1 2B", "{1}{2/B}"),
        ("GW", "{G/W}"),
        (" cw\t", "{C/W}"),
        ("PG", "{G/P}"),
        ("GWP", "{G/W/P}"),
        ("2W", "{2}{W}"),
        ("WW", "{W}{W}"),
        ("1GW", "{1}{G}{W}"),
        ("WUB", "{W}{U}{B}"),
        ("G/WG/W", "{G/W}{G/W}"),
        ("2{g}{g}", "{2}{G}{G}"),
        ("{2} {U/W}  {P/U}", "{2}{W/U}{U/P}"),
        ("{X} 1 GW", "{X}{1}{G/W}"),
        ("\u{feff}2\u{a0}GW\r\n", "{2}{G/W}"),
    ] {
        assert_eq!(cost(text).to_string(), braces, "{text}");
    }
    assert_eq!(Cost::parse("GW", Notation::Compact).unwrap().to_string(), "{G}{W}");
    assert_eq!(Cost::parse("2W", Notation::Spaced).unwrap().to_string(), "{2/W}");
    assert_eq!(Cost::parse("{2}W", Notation::Braces).unwrap_err().span(), 3..4);
}

#[test]
fn compact_text_has_braces_only_where_it_needs_them() {
    for (braces, compact) in
        [("{2}{W}{W}", "2WW"), ("{G/W}{G/W}", "G/WG/W"), ("{1}{2/G}{2/G}", "1{2/G}2/G"), ("{G}{W}", "G{W}")]
    {
        assert_eq!(cost(braces).display(Notation::Compact).to_string(), compact);
    }
}

#[test]
fn an_unknown_symbol_is_never_skipped() {
    use ParseErrorKind::{SplitCost, UnclosedBrace, UnknownSymbol};
    for (text, wrong, kind) in [
        ("{2}{T}", "{T}", UnknownSymbol),
        ("{W/W}", "{W/W}", UnknownSymbol),
        ("{3/W}", "{3/W}", UnknownSymbol),
        ("{2/C}", "{2/C}", UnknownSymbol),
        ("{W/U/B}", "{W/U/B}", UnknownSymbol),
        ("{2W}", "{2W}", UnknownSymbol),
        ("{}", "{}", UnknownSymbol),
        ("2 WW", "WW", UnknownSymbol),
        ("2Wé", "é", UnknownSymbol),
        ("-1", "-1", UnknownSymbol),
        ("12/G", "12/G", UnknownSymbol),
        ("{1}{W{U}", "{W", UnclosedBrace),
        ("{1}{R} // {1}{U}", "//", SplitCost),
        ("{99999999999999999999}", "{99999999999999999999}", ParseErrorKind::Limit(Limit::Mana)),
        ("100000000 1", "1", ParseErrorKind::Limit(Limit::Mana)),
        (&"W".repeat(256), "W", ParseErrorKind::Limit(Limit::Symbols)),
    ] {
        let error = text.parse::<Cost>().unwrap_err();
        assert_eq!((&text[error.span()], error.kind()), (wrong, kind), "{text}");
    }
}

#[test]
fn no_cost_is_not_zero() {
    assert!(["", "  ", "no cost", " No  Cost "].into_iter().all(|text| cost(text).is_absent()));
    assert!(!cost("0").is_absent() && cost("0") != cost("") && "no cost W".parse::<Cost>().is_err());
    assert_eq!(cost("").checked_add(&cost("1")), Ok(cost("")));
    assert_eq!((cost("").normalized(), cost("0 0").normalized()), (cost(""), cost("0")));
}

#[test]
fn a_split_card_gives_its_halves() {
    assert_eq!(Cost::parse_split("{1}{R} // GW", None), Ok(vec![cost("1R"), cost("G/W")]));
    assert_eq!(Cost::parse_split("{R} // {Q}", None).unwrap_err().span(), 7..10);
}

#[test]
fn measures() {
    let mixed = cost("X X 1 2/G CW UB PB B");
    assert_eq!((mixed.mana_value(), mixed.mana_value_with_x(3)), (7.0, 13.0));
    assert_eq!(mixed.colors().to_string(), "WUBG");
    assert_eq!(
        (
            mixed.devotion(ManaTypes::B),
            mixed.devotion(ManaTypes::U | ManaTypes::B),
            mixed.devotion(ManaTypes::C)
        ),
        (3, 3, 0)
    );
    assert_eq!(cost("G 2 C X W 1").normalized().to_string(), "{X}{3}{C}{W}{G}");
    assert_eq!(cost("1W").checked_add(&cost("2U")).unwrap().to_string(), "{1}{W}{2}{U}");
}

#[cfg(feature = "serde")]
#[test]
fn serde_uses_the_text() {
    assert_eq!(serde_json::to_string(&cost("2 RB")).unwrap(), r#""{2}{B/R}""#);
    assert_eq!(serde_json::from_str::<Cost>(r#""2 RB""#).unwrap(), cost("2 RB"));
    assert!(serde_json::from_str::<Cost>(r#""{Q}""#).is_err());
}
