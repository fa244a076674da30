//! Each format, and each way in which a list goes wrong.

use crate::CATALOG;
use manasolve::cards::Decklist;

/// The commanders, the library and how much is left out; or the error.
fn read(text: &str) -> String {
    Decklist::read(text, &CATALOG).map_or_else(|error| error.to_string(), |deck| show(&deck))
}

fn show(deck: &Decklist) -> String {
    let commanders = deck.commanders().iter().map(|card| format!("*{}", card.name()));
    let library = deck.library().iter().map(|(card, count)| format!("{count} {}", card.name()));
    format!("{}; {} out", commanders.chain(library).collect::<Vec<_>>().join(" + "), deck.left_out())
}

const FORMATS: [&str; 14] = [
    "About\nName My Deck\n\nDeck\n4 Ebb // Flow (ABC) 12\n56 Plains (ABC) 250a\n\nSideboard\n2 Page (ABC) 1",
    "4 Ebb/Flow\n56 Plains\n\n2 Page\n",
    "4 Ebb /// Flow\n50 Plains\n6 Plains\nSIDEBOARD:\n2 Page",
    "MAINBOARD:\n4 Ebb / Flow (PLST) ABC-12 *F* #!Draw #Late game\n56 Plains (40K) 210★ *E*\n\nSIDEBOARD:\n2 Page",
    "4x Ebb // Flow (abc) 12 *F* [Tokens] ^Have,#37d67a^\n56x Plains (abc) 1 [Land]\n1x Page [Maybeboard{noDeck}{noPrice}]\n1x Page [Sideboard]",
    "// Name: Mine\n// Spells\n    4 Ebb\n// Lands\n    56 Plains\n// Sideboard\nSB:  2 Page",
    "[metadata]\nName=Mine\nDeck Type=constructed\n[Main]\n4 Ebb // Flow+|ABC|1\n56 Plains|ABC\n[Sideboard]\n2 Page|ABC",
    "NAME:Mine\n4 [ABC:12] Ebb // Flow\n56 [ABC:250] Plains\nSB: 2 [ABC:1] Page\nLAYOUT MAIN:(1,1)(NONE,false,50)|([ABC:12])",
    "// Deck file\n    4 [ABC] Ebb/Flow\n    56 [] Plains (2)\nSB:  2 [ABC] Page",
    "Tricks (4)\n4 Flow\n\nLands (56)\n56 Plains\n\nSideboard (2)\n2 Page",
    "My best deck\nEbb // Flow x4\n\n50\tPlains\n\n6,\"Plains\"\n\nTokens\n2 Soldier (TABC) 1",
    "Companion\n1 Page\n\nDeck\n4 Ebb <art> [ABC]\n56 X Plains\n\n1 Page",
    r#"<?xml version="1.0"?>
<Deck><NetDeckID>0</NetDeckID><Cards CatID="1" Quantity="4" Sideboard="false" Name="Ebb/Flow" />
<Cards Sideboard="true" Quantity="2" Name="Page" /><Cards Quantity="56" Sideboard="false" Name="Plains" /></Deck>"#,
    "<cockatrice_deck><comments>4 Page</comments>\n<zone name='main'><card number='4' name='Ebb // Flow'/>
<card number='55' name='Plains'/><card name='Plains'/></zone><zone name='side'><card number='2' name='Page'/></zone></cockatrice_deck>",
];

#[test]
fn every_format_gives_the_same_deck_however_it_is_saved() {
    for list in FORMATS {
        let mut forms = vec![
            list.to_owned(),
            format!("\u{FEFF}{list}\n\n"),
            list.to_uppercase().replace("<?XML", "<?xml"),
        ];
        forms.extend(["\r\n", "\r", " \n", "\n\n"].map(|end| list.replace('\n', end)));
        forms.push(list.replace(' ', "\u{A0}"));
        for form in forms {
            assert_eq!(read(&form), "4 Ebb // Flow + 56 Plains; 2 out", "{form}");
        }
    }
}

#[test]
fn names_that_look_like_marks() {
    let list = "2 Gizmo (Used) (ABC) 7\n1066 Champion\n3 1066 Champion\n1 eloi, the elder\n1 Pup\n0 Page";
    assert_eq!(read(list), "2 Gizmo (Used) + 4 1066 Champion + 1 Éloi, the Elder + 1 Pup // Wolf; 0 out");
    assert_eq!(read("<Deck><Cards Quantity='1' Name='Burn &amp; Churn'/></Deck>"), "1 Burn & Churn; 0 out");
    assert_eq!(read("Page\nSquire\n9 Plains"), "1 Page + 1 Squire + 9 Plains; 0 out");
}

#[test]
fn commanders() {
    for list in [
        "Commander\n1 Eloi, the Elder\n\nDeck\n99 Forest",
        "// Commander\n1 Eloi, the Elder\n\n99 Forest",
        "99 Forest\n[Commander]\n1 Eloi, the Elder|ABC",
        "99x Forest [Land]\n1x Eloi, the Elder (abc) 1 [Commander{top}]",
        "1 Eloi, the Elder # !Commander\n99 Forest",
        "1 Eloi, the Elder *CMDR*\n99 Forest",
        "99 Forest\n\n1 Eloi, the Elder",
        "99 Forest\nSB: 1 [ABC:1] Eloi, the Elder",
        "<Deck><Cards Quantity='99' Name='Forest'/><Cards Quantity='1' Sideboard='true' Name='Eloi, the Elder'/></Deck>",
    ] {
        assert_eq!(read(list), "*Éloi, the Elder + 99 Forest; 0 out", "{list}");
    }
    let partners = "98 Forest\nSideboard\n3 Page\n\n1 Eloi, the Elder\n1 Ivo, the Younger";
    assert_eq!(read(partners), "*Éloi, the Elder + *Ivo, the Younger + 98 Forest; 3 out");
    assert_eq!(read("60 Forest\n\n1 Eloi, the Elder"), "60 Forest; 1 out");
    assert_eq!(read("99 Forest\n\n1 Page"), "99 Forest + 1 Page; 0 out");

    let mut deck = Decklist::read("1 Eloi, the Elder\n98 Forest", &CATALOG).unwrap();
    ["eloi, the elder", "Ivo, the Younger", "Éloi, the Elder"]
        .iter()
        .for_each(|name| deck.set_commander(name, &CATALOG).unwrap());
    assert_eq!(show(&deck), "*Éloi, the Elder + *Ivo, the Younger + 98 Forest; 0 out");
    assert!(deck.set_commander("Page", &CATALOG).unwrap_err().to_string().contains("third commander"));
}

#[test]
fn a_blank_line_begins_the_sideboard_only_where_the_sizes_say_so() {
    for (list, expected) in [
        ("46 Page\n\n14 Plains", "46 Page + 14 Plains; 0 out"),
        ("36 Page\n\n24 Plains\n\n8 Squire\n\n7 Knight", "36 Page + 24 Plains; 15 out"),
        ("37 Page\n24 Plains\n\n15 Squire", "37 Page + 24 Plains; 15 out"),
        ("23 Page\n17 Plains\n\n31 Squire", "23 Page + 17 Plains; 31 out"),
        ("40 Page\n\n21 Plains", "40 Page + 21 Plains; 0 out"),
        ("37 Page\n\n24 Plains\n\n15 Squire", "line 5: this could begin the sideboard or not"),
    ] {
        assert!(read(list).starts_with(expected), "{list}: {}", read(list));
    }
}

#[test]
fn mistakes_name_their_line() {
    for (list, expected) in [
        (
            "4 Page\n\n2 Squier (ABC) 1\nSB: 1 Knihgt",
            "line 3: no card is named `Squier`; did you mean `Squire`?\nline 4: no card is named `Knihgt`",
        ),
        ("4 Page\nsome words\n2 Squire", "line 2: no card is named `some words`"),
        ("4 Page and more", "line 1: no card is named `Page and more`"),
        ("-4 Page\n2 Squire", "line 1: no card is named `-4 Page`"),
        ("4 Page\n1.5 Squire", "line 2: no card is named `1.5 Squire`"),
        ("Lands\nPlainz\n4 Page", "line 2: no card is named `Plainz`"),
        ("\u{1b}[1m4 Page\n4 Page", "line 1: no card is named"),
        ("Flow\n4 Page", "line 1: `Flow` could be a title or a card"),
        (
            "Commander\n1 Page\n1 Squire\n1 Knight\nDeck\n1 Plains",
            "line 4: Knight would be a third commander",
        ),
        ("", "the decklist has no cards"),
        ("Sideboard\n4 Page", "the decklist has no cards"),
        ("10001 Page", "the decklist is past the limit of 10000 cards"),
        ("99999999999999999999 Page", "the decklist is past the limit of 10000 cards"),
        (&"1 Page\n".repeat(100_000), "the decklist is past the limit of 10000 cards"),
        (&" ".repeat(2 << 20), "the decklist is past the limit of 1048576 bytes"),
        ("<Deck>\n<Cards Quantity='4' Name='Page'/>\n", "line 3: the XML is cut off"),
        ("<Deck>\n<Cards Quantity='4' Name='Pa", "line 2: not well-formed XML"),
        ("<Deck>\n\n<Cards Quantity='four' Name='Page'/></Deck>", "line 3: `four` is not a count"),
        ("<Deck>\n<Cards Quantity='4' Name='Paige'/></Deck>", "line 2: no card is named `Paige`"),
        ("<d><zone name='attic'><card name='Page'/></zone></d>", "line 1: the zone `attic`"),
        ("<d><crad number='4' name='Page'/></d>", "line 1: `crad` has a count"),
        (&"<a>".repeat(300_000), "line 1: the XML is cut off"),
    ] {
        assert!(read(list).starts_with(expected), "{list:.80}: {}", read(list));
    }
    assert_eq!(read(&"1 Nothing\n".repeat(50)).lines().count(), 10);
    assert!(read(&format!("1 {}", "( ".repeat(500_000))).len() < 400);
}
