//! Examples of each rule, and the words of each refusal.

use crate::{board, cost, tapped};
use manasolve::{Cost, ManaType, ManaTypes, Modifiers, Origin, PayError, Pool, Spell, SpendAs, Tags, Target};

#[test]
fn a_payment_says_which_mana_paid_which_symbol() {
    let (board, wanted) = (board("Forest, Swamp, Island, W|U, CC"), cost("2/G RB X U PR"));
    let payment = board.query(&wanted).x(1).pay().unwrap();
    let payer_of = |symbol| payment.spends().find(|spend| spend.to == Target::Symbol(symbol)).unwrap().from;
    assert_eq!(payer_of(0), Origin::Source(0, ManaType::Green));
    assert_eq!(payer_of(1), Origin::Source(1, ManaType::Black));
    assert_eq!((payer_of(4), payment.life(), payment.floating().total()), (Origin::Life, 2, 0));
}

#[test]
fn no_cost_and_jokes_cannot_be_paid() {
    let board = board("9 any");
    assert_eq!(
        (board.pay(&cost("")), board.can_pay(&cost("no cost")).unwrap()),
        (Err(PayError::NoCost), false)
    );
    assert!(board.can_pay(&cost("0")).unwrap());
    for joke in ["{HW}", "{HR}", "{½}", "{∞}", "{L}", "{D}", "{H}"] {
        let (wanted, named) =
            (cost(&format!("{{1}}{joke}")), PayError::UnpayableSymbol(cost(joke).symbols()[0]));
        assert_eq!((board.pay(&wanted), board.query(&wanted).can_pay()), (Err(named), Err(named)));
        assert!(board.can_pay(&wanted) == Err(named) && named.to_string().contains(joke));
    }
}

#[test]
fn pay_or_explain_tells_a_no_from_no_answer() {
    let (board, paid, short, none) = (board("G, {1}: WU"), cost("W U"), cost("W W"), cost(""));
    assert_eq!(board.query(&paid).pay_or_explain(), Ok(board.pay(&paid).unwrap()));

    let unpaid = board.query(&short).pay_or_explain().unwrap_err();
    assert_eq!(unpaid.to_string(), "{W}{W} needs 2 of white; the sources make 1");
    assert_eq!((unpaid.error, unpaid.shortfall), (PayError::CannotPay, board.explain(&short).unwrap()));

    for (query, error) in [
        (board.query(&none), PayError::NoCost),
        (board.query(&paid).require(&[0]).budget(1), PayError::OutOfBudget),
    ] {
        let unpaid = query.pay_or_explain().unwrap_err();
        assert_eq!((unpaid.to_string(), unpaid.error, unpaid.shortfall), (error.to_string(), error, None));
    }
}

#[test]
fn only_black_mana_on_x() {
    let (board, modifiers) = (board("3 B, 2 R"), Modifiers::new().spend_on_x(ManaTypes::B));
    assert_eq!(board.query(&cost("X1B")).modifiers(&modifiers).max_x(), Ok(Some(2)));
}

#[test]
fn x_y_and_z_differ() {
    let (board, wanted) = (board("7 R"), cost("XYZZ"));
    assert_eq!(board.payer().query(Spell::new(&wanted).y_and_z(1, 2)).max_x(), Ok(Some(2)));
}

#[test]
fn spending_as_any_color_does_nothing_for_delve() {
    let modifiers = Modifiers::new().spend_as(SpendAs::AnyType);
    assert_eq!(board("covers 1").query(&cost("U")).modifiers(&modifiers).can_pay(), Ok(false));
    assert_eq!(board("G").query(&cost("U")).modifiers(&modifiers).can_pay(), Ok(true));
}

#[test]
fn restricted_mana_tells_spells_from_abilities() {
    let (stone, one, artifact) = (board("C only artifact|ability:*"), cost("1"), Tags::from(["artifact"]));
    let pays = |spell: Spell<'_>| stone.payer().query(spell).can_pay().unwrap();
    assert!(
        !pays(Spell::new(&one))
            && pays(Spell::new(&one).tags(&artifact))
            && pays(Spell::new(&one).as_ability())
    );
    assert!(board("C only ability:artifact, [artifact] {1}: WU").can_pay(&cost("W U")).unwrap());
    assert!(!board("C only ability:artifact, [land] {1}: WU").can_pay(&cost("W U")).unwrap());
}

#[test]
fn snow_in_the_pool_pays_snow_and_does_not_survive_a_converter() {
    let pool: Pool = "snow G".parse().unwrap();
    assert_eq!(board("").query(&cost("S")).pool(&pool).can_pay(), Ok(true));
    assert_eq!(board("{1}: WU").query(&cost("S W")).pool(&pool).can_pay(), Ok(false));
}

#[test]
fn a_refusal_explains_itself() {
    let why = |wanted: &str, sources| {
        board(sources).query(&wanted.parse::<Cost>().unwrap()).life(3).explain().unwrap().unwrap()
    };
    let shortfall = why("1WWU", "G, W|U, G, W|U");
    assert_eq!(
        (shortfall.missing(), &shortfall.sources[..], shortfall.types),
        (1, &[1, 3][..], ManaTypes::W | ManaTypes::U)
    );
    for (wanted, sources, sentence) in [
        ("3W", "W, G", "{3}{W} needs 4 mana; the sources make 2"),
        ("1GG", "G, 5 U", "{G}{G} needs 2 of green; the sources make 1"),
        ("WUB", "2 W|U|B, G", "{W}{U}{B} needs 3 of white, blue or black; the sources make 2"),
        ("S1", "G, G", "{S} needs 1 snow mana; the sources make 0"),
        ("W U", "WWW|UUU", "{W}{U} needs 2 of white or blue; the sources can pay only 1 of that at once"),
        (
            "2",
            "CC only eldrazi",
            "{2} needs 2 mana; the sources make 0, not counting mana that is restricted to other uses",
        ),
        (
            "PB PB",
            "",
            "{B/P} needs 1 of black; the sources make 0; it could be paid with 4 life, which is too much",
        ),
    ] {
        assert_eq!(why(wanted, sources).to_string(), sentence);
    }
}

#[test]
fn damage_is_not_a_payment_of_life() {
    let pays = |sources, text, life: i32, lethal| {
        board(sources).query(&cost(text)).life(life).lethal(lethal).can_pay().unwrap()
    };
    assert!(pays("2 damage: CC", "2", 1, true) && pays("2 damage: CC", "2", -5, true));
    assert!(!pays("2 damage: CC", "2", 2, false) && !pays("2 life: CC", "2", 1, true));
    assert!(pays("CC", "2", -5, false) && !pays("1 damage: C", "1", -5, false));
    // Life can be paid before the damage for an ability, but the spell's symbols are paid last.
    assert!(pays("2 damage: CC, 2 life: W", "2W", 2, true) && !pays("2 damage: CC", "2 PW", 3, true));
    assert!(!pays("2 damage: C, {1} + 1 life: W", "W", 2, true));
}

#[test]
fn life_that_is_gained_can_be_paid() {
    let (board, wanted) = (board("gain 1 life: C"), cost("PW"));
    let payer = board.payer().life(2);
    let payment = payer.query(&wanted).pay().unwrap();
    assert_eq!((payment.life(), payer.life_after(&payment), tapped(&payment)), (2, Ok(1), vec![0]));
    assert_eq!(board.pay(&wanted).unwrap().activations().count(), 0);
    assert_eq!(board.query(&wanted).life(1).can_pay(), Ok(false));
}

#[test]
fn life_pays_for_a_color_where_that_is_allowed() {
    let life = |sources, text, modifiers: Modifiers| {
        board(sources)
            .query(&cost(text))
            .modifiers(&modifiers)
            .life_for(ManaTypes::B)
            .pay()
            .ok()
            .map(|it| it.life())
    };
    assert_eq!(life("B", "B B B/G", Modifiers::new()), Some(4));
    assert_eq!(life("", "1B", Modifiers::new()), None);
    assert_eq!(life("", "BBB", Modifiers::new().minimum(3)), Some(6));
    assert_eq!(life("", "1B", Modifiers::new().reduce(cost("B")).unwrap()), None);
    assert_eq!(life("{B}: WW", "WW", Modifiers::new()), Some(2));
}

#[test]
fn a_spell_can_limit_what_pays_it() {
    let pays = |sources, pool: &str, modifiers: &Modifiers| {
        let pool = pool.parse().unwrap();
        board(sources).query(&cost("2")).pool(&pool).modifiers(modifiers).can_pay().unwrap()
    };
    let superion = Modifiers::new().spend_only_from(["creature"]);
    assert!(pays("G, [creature] {1}: GG", "", &superion) && pays("[creature] G", "[creature] G", &superion));
    assert!(!pays("[creature] G, G", "G", &superion));
    let hogaak = Modifiers::new().spend_no_mana();
    assert!(pays("covers B, covers 1", "", &hogaak) && !pays("covers B, B", "B", &hogaak));
    let waterbend = Modifiers::new().increase_tagged(cost("2"), ["waterbend"]).unwrap();
    assert!(
        pays("CC, 2 covers 1 only waterbend", "", &waterbend)
            && !pays("C, 3 covers 1 only waterbend", "", &waterbend)
    );
    assert!(pays("3 covers 1 only waterbend", "", &waterbend.reduce(cost("2")).unwrap()));
}
