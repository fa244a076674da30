//! Card files: their formats, which entry a name means, and the cache. Every card here is made up.

#![cfg(feature = "cards")]
#![allow(missing_docs)]

use flate2::Compression;
use flate2::write::GzEncoder;
use manasolve::cards::{CardError, Catalog, Decklist, Facts};
use serde_json::{Value, json};
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

/// A creature with this cost, and any other fields.
fn card(name: &str, cost: &str, more: Value) -> Value {
    let mut card = json!({"name": name, "mana_cost": cost, "type_line": "Creature", "oracle_text": ""});
    card.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    card
}

fn plain(name: &str, cost: &str) -> Value {
    card(name, cost, json!({}))
}

fn lines<'a>(entries: impl IntoIterator<Item = &'a Value>) -> String {
    entries.into_iter().map(|entry| format!("{entry}\n")).collect()
}

fn read(file: impl AsRef<[u8]>) -> Catalog {
    Catalog::read(file.as_ref()).unwrap()
}

fn refusal(file: impl AsRef<[u8]>) -> String {
    Catalog::read(file.as_ref()).err().expect("the file is refused").to_string()
}

fn in_both_orders(entries: &[Value]) -> [Catalog; 2] {
    [read(lines(entries)), read(lines(entries.iter().rev()))]
}

fn cost(catalog: &Catalog, name: &str) -> String {
    catalog.spell(name).unwrap().cost().unwrap().to_string()
}

fn source(catalog: &Catalog, name: &str) -> String {
    catalog.permanent(name).unwrap().mana().unwrap().source(&Facts::default()).unwrap().to_string()
}

fn gzip(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let mut archive = GzEncoder::new(Vec::new(), Compression::fast());
    archive.write_all(bytes.as_ref()).unwrap();
    archive.finish().unwrap()
}

fn moths(count: usize) -> String {
    lines(&Vec::from_iter((0..count).map(|number| plain(&format!("Moth {number}"), "{G}"))))
}

#[test]
fn an_archive_is_read_through_all_of_its_members() {
    let text = moths(50);
    let (start, end) = text.split_at(text.len() / 2 + 7);
    for archive in [gzip(&text), [gzip(start), gzip(""), gzip(end)].concat(), gzip(format!("\u{feff}{text}"))]
    {
        assert!(read(archive).cards().map(Result::unwrap).eq(read(&text).cards().map(Result::unwrap)));
    }
    assert!(refusal(gzip("name,cost")).starts_with("not Scryfall cards in JSON"));
}

#[test]
fn an_archive_that_is_cut_off_anywhere_says_so() {
    let archive = gzip(moths(20));
    for length in 2..archive.len() {
        let message = refusal(&archive[..length]);
        assert!(message.starts_with("the gzip archive is cut off"), "{length}: {message}");
    }
}

#[test]
fn damage_to_an_archive_is_blamed_on_the_archive() {
    const HEADER: usize = 10;
    // It is longer than a buffer, so that the parser meets the damage before the checksum is read.
    let archive = gzip(moths(2000));
    for place in (HEADER..archive.len()).rev().step_by(41) {
        let mut damaged = archive.clone();
        damaged[place] ^= 0xff;
        match Catalog::read(&damaged[..]) {
            Err(error) => assert!(error.to_string().starts_with("the gzip archive is"), "{place}: {error}"),
            // Some changes only copy the same bytes from another place.
            Ok(catalog) => assert!(
                catalog.cards().map(Result::unwrap).eq(read(&archive).cards().map(Result::unwrap)),
                "{place}"
            ),
        }
    }
    assert!(refusal([&archive[..], b"and some more bytes"].concat()).contains("is damaged"));
}

#[test]
fn the_limits_count_unpacked_bytes() {
    let archive = gzip(" ".repeat(1 << 20)).repeat(5);
    assert!(archive.len() < 1 << 20);
    assert_eq!(refusal(archive), "card 1 is past the limit of 4194304 bytes in a card");
}

/// The fields that mark an entry as no real card.
fn lesser_kinds() -> Vec<Value> {
    let layouts =
        ["front_card", "art_series", "token", "double_faced_token", "emblem", "planar", "scheme", "vanguard"];
    let set_types = ["funny", "memorabilia", "minigame", "token"];
    let mut kinds = vec![json!({"promo_types": ["event", "playtest"]}), json!({"type_line": "Card"})];
    kinds.extend(layouts.map(|layout| json!({"layout": layout})));
    kinds.extend(set_types.map(|set_type| json!({"set_type": set_type})));
    kinds
}

#[test]
fn a_real_card_wins_its_name_in_any_order() {
    let split = json!({"name": "Ebb // Flow", "card_faces": [plain("Ebb", "{U}"), plain("Flow", "{G}")]});
    for kind in lesser_kinds() {
        let lesser = |name| card(name, "{9}", kind.clone());
        for catalog in
            in_both_orders(&[lesser("Tin Moth"), plain("Tin Moth", "{W}"), lesser("Flow"), split.clone()])
        {
            assert_eq!([cost(&catalog, "Tin Moth"), cost(&catalog, "Flow")], ["{W}", "{G}"], "{kind}");
        }
    }
}

#[test]
fn a_playtest_card_or_a_token_is_found_where_no_real_card_has_its_name() {
    let entries = [
        card("Draft Imp", "{B}", json!({"set_type": "funny", "promo_types": ["playtest"]})),
        card("Draft Imp", "", json!({"layout": "token"})),
        card("Pebble", "", json!({"layout": "token", "oracle_text": "{T}: Add {C}."})),
        card("Pebble", "", json!({"layout": "vanguard"})),
    ];
    for catalog in in_both_orders(&entries) {
        assert_eq!([cost(&catalog, "Draft Imp"), source(&catalog, "Pebble")], ["{B}", "C"]);
    }
}

#[test]
fn a_cover_is_no_card() {
    let catalog =
        read(lines(&[card("Lands", "", json!({"layout": "front_card"})), plain("Tin Moth", "{W}")]));
    assert!(matches!(catalog.card("Lands"), Err(CardError::UnknownCard { .. })));
    assert_eq!(Decklist::read("Lands\n40 Tin Moth", &catalog).unwrap().size(), 40);
}

#[test]
fn treasure_stays_a_treasure() {
    for kind in lesser_kinds().into_iter().chain([json!({})]) {
        let catalog = read(lines(&[card("Treasure", "{9}", kind), plain("Tin Moth", "{W}")]));
        assert_eq!(
            source(&catalog, "treasure"),
            "Treasure".parse::<manasolve::Source>().unwrap().to_string()
        );
        let deck = Decklist::read("Deck\n40 Tin Moth\n\nTokens\n3 Treasure", &catalog).unwrap();
        assert_eq!([deck.size(), deck.left_out()], [40, 3]);
    }
}

#[test]
fn every_printing_adds_its_names() {
    let halves = |front, back| {
        let faces = [card("Ebb", "{U}", front), card("Flow", "{G}", back)];
        json!({"name": "Ebb // Flow", "layout": "split", "card_faces": faces})
    };
    let side = card("Tin Moth", "{W}", json!({"flavor_name": "Mirror Moth"}));
    let entries = [
        plain("Tin Moth", "{W}"),
        card("Tin Moth", "{W}", json!({"printed_name": "Polilla de estaño", "flavor_name": "Giant Moth"})),
        json!({"name": "Tin Moth // Tin Moth", "layout": "reversible_card", "card_faces": [side, side]}),
        halves(json!({}), json!({})),
        halves(json!({"printed_name": "Ebbe"}), json!({"printed_name": "Flut", "flavor_name": "Big Wave"})),
    ];
    for catalog in in_both_orders(&entries) {
        let list = "1 Tin Moth\n2 polilla de estano\n4 Giant Moth\n8 Mirror Moth\n16 Tin Moth // Tin Moth";
        let deck = Decklist::read(list, &catalog).unwrap();
        assert_eq!(deck.library(), [(catalog.card("Tin Moth").unwrap(), 31)]);
        assert_eq!(["Ebbe", "Flut", "Big Wave"].map(|name| cost(&catalog, name)), ["{U}", "{G}", "{G}"]);
        assert_eq!(catalog.card("Ebbe // Flut").unwrap().name(), "Ebb // Flow");
        assert_eq!(catalog.cards().count(), 2);
    }
}

#[test]
fn an_own_name_wins_over_an_alias() {
    let entries = [
        card("Tin Moth", "{W}", json!({"flavor_name": "Newt", "printed_name": "Flow"})),
        card("Tin Moth", "{W}", json!({"flavor_name": "Joke", "printed_name": "Draft Imp"})),
        plain("Newt", "{B}"),
        card("Joke", "{R}", json!({"set_type": "funny"})),
        card("Draft Imp", "{9}", json!({"promo_types": ["playtest"]})),
        json!({"name": "Ebb // Flow", "card_faces": [plain("Ebb", "{U}"), plain("Flow", "{G}")]}),
    ];
    for catalog in in_both_orders(&entries) {
        let costs = ["Newt", "Flow", "Joke", "Draft Imp"].map(|name| cost(&catalog, name));
        assert_eq!(costs, ["{B}", "{G}", "{R}", "{W}"]);
    }
}

#[test]
fn names_that_only_sound_alike_stay_apart() {
    let printed = |name, cost, alias| card(name, cost, json!({"printed_name": alias}));
    let catalog = read(lines(&[printed("Stone", "{R}", "石"), printed("Ten", "{U}", "十")]));
    assert_eq!([cost(&catalog, "石"), cost(&catalog, "十")], ["{R}", "{U}"]);
}

#[test]
fn pages_of_a_list_say_when_some_are_missing() {
    let page = |name, has_more| json!({"object": "list", "total_cards": 2, "has_more": has_more, "data": [plain(name, "{W}")]});
    let pages = [page("Tin Moth", true), page("Newt", false)];
    for whole in [read(lines(&pages)), read(json!(pages).to_string())] {
        assert!(whole.contains("Tin Moth") && whole.contains("Newt"));
        assert_eq!(whole.card("Dragon").unwrap_err().to_string(), "no card is named `Dragon`");
    }
    let uncounted = json!({"object": "list", "has_more": true, "data": [plain("Newt", "{W}")]});
    for part in [&pages[0], &pages[1], &uncounted] {
        let message = read(part.to_string()).card("Dragon").unwrap_err().to_string();
        assert!(message.contains("only some pages of a Scryfall list"), "{part}: {message}");
    }
}

#[test]
fn atomic_cards_read_like_scryfalls() {
    let half = |side, name, cost| json!({"name": "Ebb // Flow", "faceName": name, "side": side, "layout": "aftermath", "manaCost": cost, "type": "Sorcery"});
    let file = json!({"meta": {"version": "5"}, "data": {
        "Kiln": [{"name": "Kiln", "type": "Land", "text": "{T}: Add {U} or {R}.", "colors": []}],
        "Ebb // Flow": [half("b", "Flow", "{G}"), half("a", "Ebb", "{U}")],
        "Newt": [
            {"name": "Newt", "type": "Creature", "manaCost": "{9}", "isFunny": true},
            {"name": "Newt", "type": "Creature", "manaCost": "{B}", "text": null},
        ],
        "Orrin": [{"name": "Orrin", "type": "Planeswalker", "text": "[+1]: Add {R}{R}."}],
        "Lock // Door": [{"name": "Lock // Door", "faceName": "Lock", "side": "a", "layout": "meld", "type": "Land"}],
    }});
    let catalog = read(gzip(file.to_string()));
    assert_eq!(
        ["Kiln", "Orrin", "Newt", "Lock"].map(|name| source(&catalog, name)),
        ["U|R", "none", "none", "none"]
    );
    assert_eq!(["Ebb", "Flow", "Newt"].map(|name| cost(&catalog, name)), ["{U}", "{G}", "{B}"]);
    assert_eq!(
        catalog.spell("Ebb // Flow").unwrap_err().to_string(),
        "`Ebb // Flow` has several faces: name one of `Ebb`, `Flow`"
    );
}

#[test]
fn a_decklist_is_not_a_card_file() {
    for deck in [
        json!({"name": "Newts", "mainboard": {"Newt": {"quantity": 4}}}),
        json!({"name": "Newts", "cards": [{"quantity": 4, "card": {"oracleCard": {"name": "Newt"}}}]}),
        json!([{"name": "Newt", "count": 4}, {"name": "Kiln", "count": 20}]),
    ] {
        assert!(refusal(deck.to_string()).ends_with("is the file a decklist?"), "{deck}");
    }
    for catalog in in_both_orders(&[json!({"name": "Riddle"}), plain("Newt", "{B}")]) {
        assert!(catalog.contains("Riddle"));
    }
}

#[test]
fn other_formats_are_named() {
    let mtgjson = "an MTGJSON file that does not read as AtomicCards";
    for (file, words) in [
        (r#"{"meta": {}, "data": {"ABC": {"cards": [{"name": "Newt"}]}}}"#, mtgjson),
        (r#"{"meta": {}, "data": {"baseSetSize": 1, "cards": []}}"#, mtgjson),
        (r#"{"meta": {}, "data": [{"code": "ABC", "name": "A Set"}]}"#, mtgjson),
        (r#"{"meta": {}, "data": {"abilityWords": ["Moth"]}}"#, mtgjson),
        (
            r#"{"object": "list", "data": [{"object": "bulk_data", "name": "Oracle Cards"}]}"#,
            "index of bulk data",
        ),
        (
            r#"{"object": "error", "details": "Nothing here."}"#,
            r#"error from Scryfall, which says "Nothing here.""#,
        ),
        (r#"{"object": "catalog", "data": ["Newt"]}"#, "Scryfall's `catalog` object"),
        (r#"{"object": "ruling", "comment": "No."}"#, "Scryfall's `ruling` object"),
        (r#"{"object": "list", "data": [{"object": "set", "name": "A Set"}]}"#, "Scryfall's `set` object"),
    ] {
        let with_sorted_fields = file.parse::<Value>().unwrap().to_string();
        assert!(Catalog::read(with_sorted_fields.as_bytes()).is_err(), "{file}");
        let message = refusal(file);
        assert!(message.contains(words) && message.contains("at line 1 column"), "{message}");
    }
}

/// A card file and a folder for its caches.
struct Disk {
    _folder: tempfile::TempDir,
    file: PathBuf,
    caches: PathBuf,
}

fn set_age(path: &Path, seconds: u64) {
    let time = SystemTime::UNIX_EPOCH + Duration::from_secs(1_000_000 - seconds);
    fs::File::options().write(true).open(path).unwrap().set_modified(time).unwrap();
}

fn modified(path: &Path) -> SystemTime {
    path.metadata().unwrap().modified().unwrap()
}

impl Disk {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        Self { file: folder.path().join("cards"), caches: folder.path().join("cache"), _folder: folder }
    }

    /// Replaces the file, with the same time as ever, and opens it.
    fn open(&self, contents: impl AsRef<[u8]>) -> Catalog {
        fs::write(&self.file, contents).unwrap();
        set_age(&self.file, 0);
        let (catalog, failure) = Catalog::open(&self.file, &self.caches).unwrap();
        assert!(failure.is_none(), "{failure:?}");
        catalog
    }

    fn caches(&self) -> Vec<PathBuf> {
        fs::read_dir(&self.caches).unwrap().map(|entry| entry.unwrap().path()).collect()
    }
}

#[test]
fn the_cache_follows_a_file_of_the_same_size_and_time() {
    let disk = Disk::new();
    let file = |cost| moths(3000) + &lines(&[plain("Newt", cost)]) + &moths(3000);
    for expected in ["{U}", "{B}", "{U}"] {
        assert_eq!(cost(&disk.open(file(expected)), "Newt"), expected);
    }
}

#[test]
fn a_good_cache_is_used_and_keeps_all_that_was_read() {
    let disk = Disk::new();
    let faces = [plain("Ebb", "{U}"), card("Flow", "{G}", json!({"printed_name": "Flut"}))];
    let page =
        json!({"object": "list", "has_more": true, "data": [{"name": "Ebb // Flow", "card_faces": faces}]});
    disk.open(gzip(page.to_string()));
    let cache = &disk.caches()[0];
    set_age(cache, 0);
    let written = modified(cache);
    let catalog = disk.open(gzip(page.to_string()));
    assert_eq!(modified(cache), written);
    assert!(catalog.is_partial() && cost(&catalog, "Flut") == "{G}");
}

/// A program that is killed while it writes leaves some start of the cache.
#[test]
fn a_cut_or_damaged_cache_is_made_anew() {
    let disk = Disk::new();
    let file = lines(&[plain("Tin Moth", "{W}"), plain("Newt", "{B}")]);
    disk.open(&file);
    let cache = disk.caches().remove(0);
    let whole = fs::read_to_string(&cache).unwrap();
    let starts = (0..whole.len()).map(|length| whole[..length].to_owned());
    for left in starts.chain([whole.replace("{B}", "{R}")]) {
        fs::write(&cache, left).unwrap();
        assert_eq!(cost(&disk.open(&file), "Newt"), "{B}");
        assert_eq!(fs::read_to_string(&cache).unwrap(), whole);
        assert_eq!(disk.caches().len(), 1);
    }
}

#[test]
fn only_the_newest_caches_are_kept() {
    let disk = Disk::new();
    fs::create_dir(&disk.caches).unwrap();
    let notes = disk.caches.join("cards-notes");
    fs::write(&notes, "").unwrap();
    set_age(&notes, 100);
    let mut made = vec![notes];
    for count in 1..=7 {
        disk.open(moths(count));
        let new = disk.caches().into_iter().find(|path| !made.contains(path)).unwrap();
        set_age(&new, 10 - count as u64);
        made.push(new);
    }
    let are_left: Vec<_> = made.iter().map(|path| path.exists()).collect();
    assert_eq!(are_left, [true, false, false, false, true, true, true, true]);
}

#[test]
fn cards_are_read_where_no_cache_can_be_written() {
    let disk = Disk::new();
    fs::write(&disk.file, moths(1)).unwrap();
    let (catalog, failure) = Catalog::open(&disk.file, &disk.file).unwrap();
    assert!(catalog.contains("Moth 0") && failure.is_some());
}
