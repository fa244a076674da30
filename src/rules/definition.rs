//! A card as it is printed, or as a match's deck mods have changed it.

use super::code::{
    Ability, Amount, Aura, CostChange, Filter, Program, Replacement, Role, Rule, Test, Trigger,
};
use super::{CardType, Stat, Stats, Type};
use crate::framework::{Stage, Transitions};
use crate::{Cost, ManaType, ManaTypes, Source, Tags};

/// How rare a card is.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, serde::Deserialize, serde::Serialize,
)]
#[expect(missing_docs, reason = "the names are the game's own")]
pub enum Rarity {
    #[default]
    Common,
    Uncommon,
    Rare,
    Elite,
    /// It is only ever spawned, and no deck may hold it.
    Token,
}

/// An activated ability.
#[derive(Clone, Debug)]
pub(super) struct Activated {
    pub(super) cost: Cost,
    pub(super) program: Program,
    pub(super) text: String,
}

/// A card's name, cost, types, stats and abilities.
#[derive(Clone, Debug)]
pub struct Definition {
    pub(super) stats: Stats,
    /// A bit for each [`Role`], and above those for each type.
    pub(super) marks: u32,
    /// Its first type, which says how it is played.
    pub(super) kind: CardType,
    pub(super) on_play: Vec<Program>,
    aimed: Option<usize>,
    pub(super) triggers: Vec<Trigger>,
    pub(super) auras: Vec<Aura>,
    pub(super) own_auras: Vec<Aura>,
    pub(super) cost_changes: Vec<CostChange>,
    pub(super) replacements: Vec<Replacement>,
    pub(super) activated: Vec<Activated>,
    pub(super) mana: Option<Source>,
    pub(super) cost: Cost,
    pub(super) mana_value: i16,
    /// In order: the first and the second matter to some abilities.
    pub(super) colors: Vec<ManaType>,
    pub(super) color_set: ManaTypes,
    pub(super) tag_ids: Vec<u16>,
    /// The names of its types, and then of its tags.
    pub(super) words: Tags,
    pub(super) name: String,
    pub(super) rarity: Rarity,
    pub(super) text: Vec<String>,
    pub(super) lifecycle: Transitions,
    pub(super) spawns: Vec<u16>,
    pub(super) fingerprint: u64,
}

impl Definition {
    /// The most abilities that a card can have, those from mods included.
    pub const ABILITIES: usize = 32;

    pub(super) fn blank(name: String, kind: CardType) -> Self {
        Self {
            stats: Stats::default(),
            marks: 0,
            kind,
            on_play: Vec::new(),
            aimed: None,
            triggers: Vec::new(),
            auras: Vec::new(),
            own_auras: Vec::new(),
            cost_changes: Vec::new(),
            replacements: Vec::new(),
            activated: Vec::new(),
            mana: None,
            cost: Cost::default(),
            mana_value: 0,
            colors: Vec::new(),
            color_set: ManaTypes::empty(),
            tag_ids: Vec::new(),
            words: Tags::default(),
            name,
            rarity: Rarity::default(),
            text: Vec::new(),
            lifecycle: Transitions::default(),
            spawns: Vec::new(),
            fingerprint: 0,
        }
    }

    /// The name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The cost. A card whose cost is [absent](Cost::is_absent) is played for free.
    pub fn cost(&self) -> &Cost {
        &self.cost
    }

    /// The colors.
    pub fn colors(&self) -> ManaTypes {
        self.color_set
    }

    /// Whether the card has this type.
    #[inline]
    pub fn is(&self, card_type: Type) -> bool {
        self.types() >> card_type.0 & 1 != 0
    }

    /// The names of its types.
    pub fn type_names(&self) -> impl Iterator<Item = &str> {
        self.words.iter().take(self.types().count_ones() as usize)
    }

    /// Its tags, such as subtypes, in lower case.
    pub fn tags(&self) -> impl Iterator<Item = &str> {
        self.words.iter().skip(self.types().count_ones() as usize)
    }

    /// The rarity.
    pub fn rarity(&self) -> Rarity {
        self.rarity
    }

    /// The stats and keywords, before anything in play changes them.
    #[inline]
    pub fn stats(&self) -> &Stats {
        &self.stats
    }

    /// Its mana abilities, as the solver takes them.
    pub fn mana(&self) -> Option<&Source> {
        self.mana.as_ref()
    }

    /// A line of English for each ability, written from its data.
    pub fn text(&self) -> &[String] {
        &self.text
    }

    /// The line of one of its activated abilities, which count from 0.
    pub fn activated_text(&self, ability: u8) -> Option<&str> {
        self.activated.get(usize::from(ability)).map(|ability| ability.text.as_str())
    }

    /// What its abilities can do to the lives of cards, from its data alone. Destroying only itself is not
    /// Destroy, and neither is damage.
    pub fn lifecycle(&self) -> Transitions {
        self.lifecycle
    }

    #[inline]
    pub(super) fn types(&self) -> u8 {
        (self.marks >> Role::COUNT) as u8
    }

    /// The ability on play whose target is chosen before the card's sequence begins.
    #[inline]
    pub(super) fn aimed(&self) -> Option<(usize, &Filter)> {
        self.aimed.and_then(|index| Some((index, self.on_play.get(index)?.target.as_ref()?)))
    }

    /// Whether the card passes a test as it would outside play.
    #[inline]
    pub(super) fn passes(&self, test: Test) -> bool {
        match test {
            Test::Type(card_type) => self.is(Type(card_type)),
            Test::Tag(tag) => self.tag_ids.contains(&tag),
            Test::Color(colors) if colors.is_empty() => self.colors.is_empty(),
            Test::Color(colors) => self.colors().intersects(colors),
            Test::Stat(stat, least, most) => (least..=most).contains(&self.stats[stat]),
            Test::Cost(least, most) => (least..=most).contains(&self.mana_value),
            Test::Damaged | Test::Tapped | Test::Spawned | Test::New => false,
        }
    }

    pub(super) fn add_stat(&mut self, stat: Stat, amount: i16) {
        self.marks |= if stat == Stat::HEALTH { Role::Mortal.bit() } else { 0 };
        self.stats.add(stat, amount);
    }

    /// Gives the card an ability, in the form that suits it.
    pub(super) fn attach(&mut self, ability: &Ability) -> Result<(), String> {
        let (mut text, rule) = (ability.text.clone(), ability.rule.clone());
        match rule {
            Rule::Keyword(stat, amount) => self.stats.add(stat, amount),
            Rule::OnPlay(program) => {
                self.aimed = self.aimed.or(program.target.is_some().then_some(self.on_play.len()));
                self.on_play.push(program);
            }
            Rule::Activated(cost, program) => {
                self.marks |= Role::Activates.bit();
                self.activated.push(Activated { cost: *cost, program, text: text.clone() });
            }
            Rule::Triggered(trigger) => {
                self.marks |= if trigger.stage == Stage::Play { trigger.role.bit() } else { 0 };
                self.triggers.push(trigger);
            }
            Rule::Aura(aura) => self.attach_aura(aura),
            Rule::CostChange(change) => {
                self.marks |= if change.on.is_some() { Role::ChangesCosts.bit() } else { 0 };
                self.cost_changes.push(*change);
            }
            Rule::Replacement(replacement) => {
                self.marks |= replacement.happening.replacer().bit();
                self.replacements.push(replacement);
            }
            Rule::Mana(source) => self.attach_mana(source)?,
            Rule::OwnMana(first, second) => {
                let source = self.own_mana([first, second]);
                text = super::language::mana_text(&source);
                self.attach_mana(source)?;
            }
            Rule::Forms(forms) => {
                let form = forms.iter().find(|(card_type, _)| self.is(Type(*card_type)));
                return form.map_or(Ok(()), |(_, ability)| self.attach(ability));
            }
        }
        self.text.push(text);
        self.lifecycle.extend(ability.lifecycle.iter());
        self.spawns.extend(&ability.spawns);
        match self.text.len() > Self::ABILITIES {
            true => Err(format!("`{}` has more than {} abilities", self.name, Self::ABILITIES)),
            false => Ok(()),
        }
    }

    fn attach_aura(&mut self, aura: Aura) {
        let is_steady = aura.condition.is_none() && aura.on.iter().all(|filter| filter.tests.is_empty());
        let may_lower = |(stat, amount): &(Stat, Amount)| {
            *stat == Stat::HEALTH && !(is_steady && matches!(amount, Amount::Fixed(0..)))
        };
        let role = if aura.follows_cards_in_play() { Role::Wavers } else { Role::Withers };
        self.marks |= if aura.stats.iter().any(may_lower) { role.bit() } else { 0 };
        if aura.on.is_some() {
            self.marks |= Role::Aura.bit();
            self.auras.push(aura);
        } else {
            self.own_auras.push(aura);
        }
    }

    /// Several mana abilities are one source, which uses one of them.
    fn attach_mana(&mut self, source: Source) -> Result<(), String> {
        self.marks |= Role::MakesMana.bit();
        let Some(known) = self.mana.replace(source.clone()) else { return Ok(()) };
        let both = Source::new([known.abilities(), source.abilities()].concat())
            .map_err(|limit| format!("the mana of `{}` is {limit}", self.name))?;
        self.mana = Some(if known.is_snow() || source.is_snow() { both.snow() } else { both });
        Ok(())
    }

    /// A color that the card lacks is colorless.
    fn own_mana(&self, amounts: [u8; 2]) -> Source {
        let color = |rank: usize| self.colors.get(rank).copied().unwrap_or(ManaType::Colorless);
        let mana: crate::Amounts = (0..2).map(|rank| (color(rank), amounts[rank].into())).collect();
        mana.to_string().parse().expect("a few mana, and at least one, read as a source")
    }
}
