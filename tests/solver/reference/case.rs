//! A board and some spells, drawn from a string of bytes so that proptest and the fuzzer share them.

use super::Unit;
use manasolve::{Board, Cost, ManaType, ManaTypes, Modifiers, Payer, Pool, Source, Spell, SpendAs, Tags};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sym {
    Generic(u32),
    X,
    Y,
    Snow,
    Typed(&'static str),
    Two(&'static str),
    Phyrexian(&'static str),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Limits {
    /// The allowed uses: whether each is an ability, and its tags.
    pub only: Option<Vec<(bool, Vec<&'static str>)>>,
    pub nongeneric: bool,
}

/// An ability.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Price {
    pub options: Vec<&'static str>,
    pub is_cover: bool,
    pub fee: Vec<Sym>,
    pub life: u32,
    pub damage: u32,
    pub gain: u32,
    pub consumes: bool,
    /// `once` or `repeat`, for an ability that does not tap.
    pub untapped: Option<&'static str>,
    pub takes: Vec<Takes>,
    pub limits: Limits,
}

/// A cost in permanents.
#[derive(Clone, Debug, PartialEq)]
pub struct Takes {
    pub sacrifices: bool,
    pub is_other: bool,
    pub count: usize,
    pub kinds: Vec<Vec<&'static str>>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Land {
    pub abilities: Vec<Price>,
    pub snow: bool,
    pub is_utility: bool,
    pub count: u32,
    pub tags: Vec<&'static str>,
}

/// A spell or an ability to pay for.
#[derive(Clone, Debug, Default)]
pub struct Spec {
    pub cost: Vec<Sym>,
    pub x: u32,
    pub y: u32,
    pub tags: Vec<&'static str>,
    pub is_ability: bool,
    pub increase: Vec<Sym>,
    /// Each with whether it is colored only.
    pub reductions: Vec<(Vec<Sym>, bool)>,
    pub minimum: u32,
    /// `true` for any type, `false` for any color.
    pub spend_as: Option<bool>,
    pub x_types: Option<&'static str>,
    /// An increase that also has the tag `b`.
    pub tagged: Option<Sym>,
    /// The tags of the sources whose mana it accepts. No source has the tag `none`.
    pub accepts: Vec<&'static str>,
}

#[derive(Clone, Default)]
pub struct Case {
    pub sources: Vec<Land>,
    pub pool: Vec<Unit>,
    pub life: i32,
    pub lethal: bool,
    pub life_colors: &'static str,
    pub spells: Vec<Spec>,
}

/// Which rules a case may draw on. Each level includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Level {
    Singles,
    Multi,
    Converters,
    Restricted,
    Modifiers,
    /// Damage, life gained, life for colors, utility, and spells that accept only some mana.
    Life,
    /// Abilities that take permanents, or do not tap.
    Shared,
}

impl Level {
    pub const ALL: [Self; 7] = [
        Self::Singles,
        Self::Multi,
        Self::Converters,
        Self::Restricted,
        Self::Modifiers,
        Self::Life,
        Self::Shared,
    ];
}

/// Choices read from bytes. Zeros, and the end of the bytes, give the simplest choice.
pub struct Dice<'a>(pub &'a [u8]);

const SINGLE: [&str; 8] = ["W", "U", "B", "W", "U", "C", "G", "W"];
const PAIRS: [&str; 5] = ["WU", "UB", "WB", "GW", "CW"];
const TAGS: [&str; 2] = ["a", "b"];

impl Dice<'_> {
    pub fn below(&mut self, bound: u32) -> u32 {
        self.0.split_off_first().map_or(0, |&byte| u32::from(byte) % bound)
    }

    pub fn one_in(&mut self, odds: u32) -> bool {
        self.below(odds) == odds - 1
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len() as u32) as usize]
    }

    pub fn some<T>(&mut self, least: u32, most: u32, mut draw: impl FnMut(&mut Self) -> T) -> Vec<T> {
        (0..least + self.below(most - least + 1)).map(|_| draw(self)).collect()
    }

    fn tags(&mut self) -> Vec<&'static str> {
        TAGS.into_iter().filter(|_| self.one_in(2)).collect()
    }

    pub fn symbol(&mut self) -> Sym {
        match self.below(20) {
            0..=7 => Sym::Typed(self.pick(&SINGLE)),
            8..=10 => Sym::Generic(self.below(4)),
            11..=12 => Sym::Typed(self.pick(&PAIRS)),
            13..=14 => Sym::Two(self.pick(&SINGLE[..3])),
            15..=16 => Sym::Phyrexian(self.pick(&["W", "U", "WU", "C"])),
            17 => Sym::X,
            _ => self.pick(&[Sym::Snow, Sym::X, Sym::Y, Sym::Snow]),
        }
    }

    fn limits(&mut self, level: Level) -> Limits {
        let is_restricted = level >= Level::Restricted && self.one_in(4);
        let only = is_restricted.then(|| self.some(0, 2, |dice| (dice.one_in(3), dice.tags())));
        Limits { only, nongeneric: level >= Level::Restricted && self.one_in(8) }
    }

    fn ability(&mut self, level: Level) -> Price {
        let has_fee = level >= Level::Converters && self.below(5) >= 3;
        let options = match self.below(if level == Level::Singles { 2 } else { 3 }) + u32::from(has_fee) {
            0 => vec![self.pick(&SINGLE)],
            1 => self.some(2, 3, |dice| dice.pick(&SINGLE)),
            _ => self
                .pick(&[
                    "CC", "WU", "UB", "WW|WU|UU", "UU|UB|BB", "WW|UU", "WWW|UUU", "W|UU", "WUB", "WU|WB|UB",
                ])
                .split('|')
                .collect(),
        };
        let fee = |dice: &mut Self| match dice.below(8) {
            0..=3 => Sym::Generic(1),
            4..=5 => Sym::Typed(dice.pick(&PAIRS)),
            _ => dice.pick(&[Sym::Typed("W"), Sym::Typed("U"), Sym::Generic(2), Sym::Snow]),
        };
        let is_cover = level >= Level::Restricted && !has_fee && self.one_in(5);
        let fees = if has_fee { 1 + u32::from(self.one_in(8)) } else { 0 };
        let odds = if level == Level::Life { 4 } else { 10 };
        let costs = if level >= Level::Shared && !is_cover {
            self.pick(&[0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 2])
        } else {
            0
        };
        let takes: Vec<_> = (0..costs).map(|_| self.takes()).collect();
        let untapped =
            (level >= Level::Shared && self.one_in(2)).then(|| self.pick(&["once", "repeat", "repeat"]));
        Price {
            options: if is_cover { vec![self.pick(&["", "W", "WU"])] } else { options },
            is_cover,
            fee: (0..fees).map(|_| fee(self)).collect(),
            life: if level >= Level::Multi && self.one_in(if level == Level::Life { 3 } else { 6 }) {
                1 + self.below(2)
            } else {
                0
            },
            damage: if level >= Level::Life && !is_cover && self.one_in(odds) {
                1 + self.below(2)
            } else {
                0
            },
            gain: if level >= Level::Life && !is_cover && self.one_in(odds) { 1 + self.below(2) } else { 0 },
            consumes: level >= Level::Multi && self.one_in(6),
            untapped: untapped.filter(|&how| !is_cover && (how == "once" || !takes.is_empty())),
            takes,
            limits: if level < Level::Life || self.one_in(2) {
                self.limits(level)
            } else {
                Limits::default()
            },
        }
    }

    fn takes(&mut self) -> Takes {
        let sacrifices = self.one_in(2);
        let kinds = self.pick(&[&["a"][..], &["a"], &["b"], &["a", "b"], &["a&b"], &[""]]);
        Takes {
            sacrifices,
            is_other: sacrifices && self.one_in(4),
            count: 1 + usize::from(self.one_in(5)),
            kinds: kinds.iter().map(|kind| kind.split_terminator('&').collect()).collect(),
        }
    }

    pub fn land(&mut self, level: Level) -> Land {
        let abilities = if level > Level::Singles && self.one_in(3) { 2 } else { 1 };
        Land {
            abilities: (0..abilities).map(|_| self.ability(level)).collect(),
            snow: self.one_in(5),
            is_utility: level >= Level::Life && self.one_in(3),
            count: if level > Level::Singles && self.one_in(8) { self.below(3) } else { 1 },
            tags: match level {
                Level::Shared if self.one_in(2) => vec!["a"],
                _ if level >= Level::Restricted => self.tags(),
                _ => Vec::new(),
            },
        }
    }

    pub fn spec(&mut self, level: Level, symbols: u32) -> Spec {
        let mut spec = Spec {
            cost: self.some(1, symbols, Self::symbol),
            x: self.below(3),
            y: self.below(2),
            ..Spec::default()
        };
        // Most cards have one generic symbol and then typed ones, which the solver tells from other costs.
        if self.one_in(2) {
            spec.cost.retain(|symbol| matches!(symbol, Sym::Typed(_)));
            let generic = Sym::Generic(self.below(symbols));
            spec.cost.splice(
                ..0,
                (spec.cost.is_empty() || !self.one_in(4)).then(|| self.pick(&[generic, generic, Sym::X])),
            );
        }
        if level >= Level::Restricted {
            (spec.tags, spec.is_ability) = (self.tags(), self.one_in(4));
        }
        if level >= Level::Life && !self.one_in(3) {
            spec.cost.extend(self.one_in(3).then_some(Sym::Phyrexian("W")));
        } else if level >= Level::Modifiers && self.one_in(3) {
            spec.reductions = self.some(0, 2, |dice| (vec![Sym::Generic(dice.below(3))], false));
            spec.increase = self.some(0, 2, |dice| Sym::Generic(dice.below(3)));
            spec.minimum = self.pick(&[0, 0, 3]);
        } else if level >= Level::Modifiers {
            let reducer = |dice: &mut Self| {
                Some(dice.symbol()).filter(|s| !matches!(s, Sym::X | Sym::Y)).unwrap_or(Sym::Generic(2))
            };
            spec.reductions = self.some(0, 2, |dice| (dice.some(1, 2, reducer), dice.one_in(3)));
            spec.increase = self.some(0, 1, Self::symbol);
            spec.minimum = if self.one_in(4) { 3 } else { 0 };
            spec.spend_as = self.one_in(5).then(|| self.one_in(2));
            spec.x_types = self.one_in(3).then(|| self.pick(&["W", "UB", "C"]));
        }
        if level >= Level::Life && self.one_in(4) {
            spec.tagged = self.one_in(2).then(|| self.pick(&[Sym::Generic(1), Sym::Generic(2), Sym::X]));
            spec.accepts = self.pick(&[&[][..], &["a"], &["a", "b"], &["none"]]).into();
        }
        spec
    }

    /// A case with at most `copies` sources, and one spell for each entry of `symbols`.
    pub fn case(&mut self, level: Level, copies: u32, symbols: &[u32]) -> Case {
        let spells = symbols.iter().map(|&symbols| self.spec(level, symbols)).collect();
        let mut sources = self.some(copies / 2, copies, |dice| dice.land(level));
        if sources.len() > 1 && self.one_in(3) {
            sources[0] = sources[sources.len() - 1].clone();
        }
        while sources.iter().map(|land| land.count).sum::<u32>() > copies {
            sources.pop();
        }
        let unit = |dice: &mut Self| Unit {
            types: dice.pick(&SINGLE).into(),
            is_cover: false,
            snow: dice.one_in(4),
            limits: dice.limits(level),
            origin: if level >= Level::Life { dice.tags() } else { Vec::new() },
            part: None,
        };
        let mut pool = if self.one_in(3) { self.some(1, 2, unit) } else { Vec::new() };
        pool.iter_mut().enumerate().for_each(|(part, unit)| unit.part = Some(part));
        let (life, lethal) = (self.pick(&[20, 20, 0, 1, 2, 3, 4, 5]), self.one_in(4));
        let mut case = Case { sources, pool, life, lethal, life_colors: "", spells };
        if level >= Level::Life && self.one_in(2) {
            case.life = self.pick(&[1, 2, 3, 0, -1, -2]);
            case.lethal = self.one_in(2);
        }
        if level >= Level::Life && self.one_in(5) {
            case.life_colors = self.pick(&["W", "U", "WB"]);
        }
        case
    }
}

impl Price {
    /// What one option puts in the pool.
    pub fn units(&self, option: &str, land: &Land) -> Vec<Unit> {
        let (limits, origin) = (self.limits.clone(), land.tags.clone());
        let plain = Unit {
            types: String::new(),
            is_cover: self.is_cover,
            snow: land.snow,
            limits,
            origin,
            part: None,
        };
        let unit = |types: String| Unit { types, ..plain.clone() };
        if self.is_cover {
            vec![unit(option.into())]
        } else {
            option.chars().map(|kind| unit(kind.into())).collect()
        }
    }

    fn text(&self) -> String {
        let amounts = [(self.life, "", "life"), (self.damage, "", "damage"), (self.gain, "gain ", "life")];
        let amounts =
            amounts.iter().filter(|it| it.0 > 0).map(|(amount, verb, noun)| format!("{verb}{amount} {noun}"));
        let words = self.untapped.into_iter().chain(self.consumes.then_some("consume")).map(String::from);
        let fee = (!self.fee.is_empty()).then(|| cost_text(&self.fee));
        let prices = Vec::from_iter(
            fee.into_iter().chain(self.takes.iter().map(Takes::text)).chain(amounts).chain(words),
        );
        let prices = prices.join(" + ");
        let adds = match self.options[0] {
            "" => "covers 1".into(),
            colors if self.is_cover => format!("covers {}", joined(colors, "|")),
            _ => self.options.join("|"),
        };
        format!("{prices}{}{adds}{}", if prices.is_empty() { "" } else { ": " }, self.limits.text())
    }
}

impl Takes {
    fn text(&self) -> String {
        let kinds = self.kinds.iter().map(|kind| if kind.is_empty() { "*".into() } else { kind.join("&") });
        let (verb, other) =
            (if self.sacrifices { "sacrifice" } else { "tap" }, if self.is_other { "other " } else { "" });
        format!("{verb} {} {other}{}", self.count, kinds.collect::<Vec<_>>().join("|"))
    }
}

fn bracketed(tags: &[&str]) -> String {
    if tags.is_empty() { String::new() } else { format!("[{}] ", tags.join("&")) }
}

fn types(letters: &str) -> ManaTypes {
    letters.chars().filter_map(ManaType::from_letter).map(ManaTypes::of).collect()
}

fn joined(letters: &str, separator: &str) -> String {
    letters.chars().map(String::from).collect::<Vec<_>>().join(separator)
}

pub fn cost_text(symbols: &[Sym]) -> String {
    let text = |symbol: &Sym| match *symbol {
        Sym::Generic(number) => format!("{{{number}}}"),
        Sym::X => "{X}".into(),
        Sym::Y => "{Y}".into(),
        Sym::Snow => "{S}".into(),
        Sym::Typed(types) => format!("{{{}}}", joined(types, "/")),
        Sym::Two(color) => format!("{{2/{color}}}"),
        Sym::Phyrexian(types) => format!("{{{}/P}}", joined(types, "/")),
    };
    symbols.iter().map(text).collect()
}

impl Limits {
    fn text(&self) -> String {
        let one = |(of_ability, tags): &(bool, Vec<&str>)| {
            format!(
                "{}{}",
                if *of_ability { "ability:" } else { "" },
                if tags.is_empty() { "*".into() } else { tags.join("&") }
            )
        };
        let only = match &self.only {
            None => String::new(),
            Some(uses) if uses.is_empty() => " only ()".into(),
            Some(uses) => format!(" only {}", uses.iter().map(one).collect::<Vec<_>>().join("|")),
        };
        only + if self.nongeneric { " nongeneric" } else { "" }
    }
}

impl Land {
    pub fn text(&self) -> String {
        let (tags, utility) = (bracketed(&self.tags), if self.is_utility { "utility " } else { "" });
        let abilities = self.abilities.iter().map(Price::text).collect::<Vec<_>>().join("; ");
        format!("{} {}{utility}{tags}{abilities}", self.count, if self.snow { "snow " } else { "" })
    }
}

/// A [`Spec`] in the library's types.
pub struct Prepared {
    pub cost: Cost,
    tags: Tags,
    modifiers: Modifiers,
    spec: Spec,
}

impl Spec {
    pub fn prepare(&self) -> Prepared {
        let cost = |symbols: &[Sym]| cost_text(symbols).parse::<Cost>().unwrap();
        let mut modifiers = Modifiers::new().increase(cost(&self.increase)).unwrap().minimum(self.minimum);
        for (by, colored_only) in &self.reductions {
            modifiers = if *colored_only {
                modifiers.reduce_colored_only(cost(by))
            } else {
                modifiers.reduce(cost(by))
            }
            .unwrap();
        }
        if let Some(any_type) = self.spend_as {
            modifiers = modifiers.spend_as(if any_type { SpendAs::AnyType } else { SpendAs::AnyColor });
        }
        if let Some(letters) = self.x_types {
            modifiers = modifiers.spend_on_x(types(letters));
        }
        if let Some(symbol) = self.tagged {
            modifiers = modifiers.increase_tagged(cost(&[symbol]), ["b"]).unwrap();
        }
        modifiers = match self.accepts[..] {
            [] => modifiers,
            ["none"] => modifiers.spend_no_mana(),
            _ => modifiers.spend_only_from(self.accepts.iter().copied().collect::<Tags>()),
        };
        Prepared {
            cost: cost(&self.cost),
            tags: self.tags.iter().copied().collect(),
            modifiers,
            spec: self.clone(),
        }
    }
}

impl Prepared {
    pub fn spell(&self) -> Spell<'_> {
        let spell = Spell::new(&self.cost)
            .x(self.spec.x)
            .y_and_z(self.spec.y, 0)
            .tags(&self.tags)
            .modifiers(&self.modifiers);
        if self.spec.is_ability { spell.as_ability() } else { spell }
    }
}

impl Case {
    pub fn payer<'a>(&self, board: &'a Board, pool: &'a Pool) -> Payer<'a> {
        board
            .payer()
            .effort(u64::MAX)
            .life(self.life)
            .lethal(self.lethal)
            .life_for(types(self.life_colors))
            .pool(pool)
    }

    pub fn board(&self) -> Board {
        Board::new(&self.sources.iter().map(|land| land.text().parse().unwrap()).collect::<Vec<Source>>())
            .unwrap()
    }

    pub fn floating(&self) -> Pool {
        let text = |unit: &Unit| {
            format!(
                "{}{}{}{}",
                if unit.snow { "snow " } else { "" },
                bracketed(&unit.origin),
                unit.types,
                unit.limits.text()
            )
        };
        self.pool.iter().map(text).collect::<Vec<_>>().join(", ").parse().unwrap()
    }
}

impl std::fmt::Debug for Case {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(
            f,
            "{:?}, pool `{}`, life {}{}, life for `{}`, {:?}",
            self.board(),
            self.floating(),
            self.life,
            if self.lethal { " or lethal" } else { "" },
            self.life_colors,
            self.spells
        )
    }
}
