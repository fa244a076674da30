//! `manasolve pay`: the arguments become one request of the protocol.

use crate::cards::CardFile;
use crate::cost::NotationName;
use crate::sources::{self, Listed, NAMES_NEED_CARDS};
use crate::{Failure, Status, table};
use manasolve::cards::Catalog;
use manasolve::protocol::names::{is_name, is_wordy};
use manasolve::protocol::{
    self, AbilityIndex, Cards, ColorsRequest, Context, Reduction, Reply, Request, SpellRequest,
    SpendAsRequest, TaggedIncrease, TextOr,
};
use manasolve::{AbilityRank, Cost, ParseError, Pool};
use std::io::Write;
use std::str::FromStr;

const EXAMPLES: &str = r#"Examples:
  manasolve pay "2/G RB X U" --with "Forest, Swamp, Island, W|U, CC" -x 2
  manasolve pay 1W --with "2 Plains, 2 Island" --keep UU
  manasolve pay WURG --with "2 Plains, {1}: WU, {1}: RG"
  manasolve pay Dismember --with "Sol Ring, Mystic Gate, Plains" --cards oracle-cards.jsonl.gz

Sources:
  G  W|U  any  CC  WWW|UUU     one mana, a choice, any color, several at once, alternatives
  3 Island  Treasure  snow G   basic lands and Treasure by name, counts, snow
  C; 1 life: W|U               several abilities, and what one costs
  {1}: WU   consume: any       an ability that costs mana, or the source itself
  2 damage: CC                 damage, and `gain 1 life`
  [creature] G   utility G     a source's tags, and one that has something else to do
  tap creature: any            an ability that taps or sacrifices permanents with a tag
  once: G   repeat + ...       one that does not tap its source
  CC only eldrazi              restricted mana; see --spell
  covers G|W   covers 1        convoke, delve and improvise

Exit status: 0 if the cost can be paid, 1 if not, 2 on bad input, 3 if the budget ran out."#;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// A cost in any notation, or with --cards, a card's name
    cost: String,
    /// The untapped sources, between commas
    #[arg(long, short, value_name = "SOURCES")]
    with: Vec<String>,
    /// The value of X
    #[arg(short, default_value_t = 0)]
    x: u32,
    /// The value of Y
    #[arg(short, default_value_t = 0, hide_short_help = true)]
    y: u32,
    /// The value of Z
    #[arg(short, default_value_t = 0, hide_short_help = true)]
    z: u32,
    /// Floating mana, such as GGC
    #[arg(long, value_name = "MANA")]
    pool: Option<String>,
    /// Your life total [default: 20]
    #[arg(long, allow_negative_numbers = true)]
    life: Option<i64>,
    /// Allow a payment that leaves 0 life or less
    #[arg(long)]
    lethal: bool,
    /// The notation that the costs are written in
    #[arg(long, value_enum)]
    notation: Option<NotationName>,
    #[command(flatten)]
    cards: CardFile,
    /// Print the protocol's reply, with details
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    rules: Rules,
    #[command(flatten)]
    choices: Choices,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Rules")]
struct Rules {
    /// The spell's tags, for restricted mana
    #[arg(long, value_name = "TAGS", value_delimiter = ',')]
    spell: Vec<String>,
    /// Pay for an ability with these tags, not a spell
    #[arg(long, value_name = "TAGS", value_delimiter = ',', num_args = 0..=1, conflicts_with = "spell")]
    ability: Option<Vec<String>>,
    /// Add to the cost
    #[arg(long, value_name = "COST")]
    increase: Vec<String>,
    /// Reduce the cost
    #[arg(long, value_name = "COST")]
    reduce: Vec<String>,
    /// Reduce the cost, where colored symbols never remove generic mana
    #[arg(long, value_name = "COST")]
    reduce_colored: Vec<String>,
    /// Raise the total to this much mana
    #[arg(long, value_name = "MANA", default_value_t = 0, hide_default_value = true)]
    minimum: u32,
    /// Spend mana as though it were of any color, or of any type
    #[arg(long, value_parser = ["any-color", "any-type"])]
    spend_as: Option<String>,
    /// Spend only these types of mana on X
    #[arg(long, value_name = "TYPES")]
    spend_on_x: Option<String>,
    /// Spend only the mana of sources with these tags
    #[arg(long, value_name = "TAGS", value_delimiter = ',')]
    spend_only_from: Vec<String>,
    /// Spend no mana: only stand-ins and life pay
    #[arg(long)]
    spend_no_mana: bool,
    /// Add a part that has tags of its own, as in `3=waterbend`
    #[arg(long, value_name = "COST=TAGS")]
    increase_tagged: Option<String>,
    /// Allow 2 life in place of each mana of these colors
    #[arg(long, value_name = "COLORS")]
    life_for: Option<String>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Choices")]
struct Choices {
    /// Keep this cost or card castable if possible; earlier ones count for more
    #[arg(long, value_name = "COST")]
    keep: Vec<String>,
    /// Spend the most or the fewest colors
    #[arg(long, value_parser = ["most", "fewest"])]
    colors: Option<String>,
    /// Use this source, named as in --with
    #[arg(long, value_name = "SOURCE")]
    require: Vec<String>,
    /// Do not use this source, or with `#2` after it, its second ability
    #[arg(long, value_name = "SOURCE")]
    exclude: Vec<String>,
    /// Do not sacrifice or exile anything
    #[arg(long)]
    exclude_sacrifices: bool,
    /// Use this source or ability only if need be; earlier ones count for more
    #[arg(long, value_name = "SOURCE")]
    spare: Vec<String>,
    /// List up to this many meaningfully different payments
    #[arg(long, value_name = "COUNT", default_value_t = 0, hide_default_value = true)]
    alternatives: u32,
    /// The most work that the solver may do
    #[arg(long, value_name = "UNITS")]
    budget: Option<u32>,
    /// The most work that may go into bettering a payment that takes the least life
    #[arg(long, value_name = "UNITS", hide_short_help = true)]
    effort: Option<u32>,
}

/// A cost as it was read, and the card that it is from.
pub(crate) struct Named {
    pub(crate) cost: Cost,
    pub(crate) card: Option<String>,
}

/// A request, with what is needed to show its reply in the user's terms.
pub(crate) struct Asked {
    pub(crate) request: Request,
    pub(crate) spell: Named,
    pub(crate) keep: Vec<Named>,
    pub(crate) sources: Vec<Listed>,
}

pub(crate) fn run(arguments: &Arguments) -> Result<Status, Failure> {
    let (text, status) = match answer(arguments) {
        Err(Failure::Input(diagnosis)) if arguments.json => (
            protocol::to_json(&Reply::from(diagnosis.error.clone())) + "\n",
            Failure::Input(diagnosis).status(),
        ),
        other => other?,
    };
    // The status is the answer, so it stands even where nobody reads the rest.
    match anstream::stdout().write_all(text.as_bytes()).map_err(Failure::from) {
        Ok(()) | Err(Failure::ClosedPipe) => Ok(status),
        Err(failure) => Err(failure),
    }
}

fn answer(arguments: &Arguments) -> Result<(String, Status), Failure> {
    let catalog = arguments.cards.open()?;
    let asked = arguments.ask(catalog.as_ref())?;
    let reply = protocol::solve(
        &asked.request,
        Context { cards: catalog.as_ref().map(|c| c as &dyn Cards), board: None },
    );
    let status = match reply {
        Reply::Error { error } => return Err(error.into()),
        Reply::Refused(_) => Status::No,
        _ => Status::Yes,
    };
    if !arguments.json {
        return Ok((table::render(&asked, &reply), status));
    }
    #[derive(serde::Serialize)]
    struct Echoed<'a> {
        cost: &'a Cost,
        #[serde(flatten)]
        reply: Reply,
    }
    Ok((protocol::to_json(&Echoed { cost: &asked.spell.cost, reply }) + "\n", status))
}

fn parse<T: FromStr<Err = ParseError>>(text: &str) -> Result<T, Failure> {
    text.parse().map_err(|error| Failure::parse(error, text, 0))
}

impl Arguments {
    fn cost(&self, text: &str) -> Result<Cost, Failure> {
        self.notation.map_or_else(
            || parse(text),
            |name| Cost::parse(text, name.into()).map_err(|e| Failure::parse(e, text, 0)),
        )
    }

    fn named(&self, text: &str, catalog: Option<&Catalog>) -> Result<Named, Failure> {
        match (self.cost(text), catalog) {
            (cost, Some(cards)) if is_name(text, cost.is_ok(), cards) => {
                let face = cards.spell(text).map_err(|error| Failure::from(error).at(text, 0..text.len()))?;
                Ok(Named { cost: face.cost()?, card: Some(face.name().into()) })
            }
            (Ok(cost), _) => Ok(Named { cost, card: None }),
            (Err(failure), _) => Err(if is_wordy(text) { failure.help(NAMES_NEED_CARDS) } else { failure }),
        }
    }

    fn tagged_increase(&self, text: &str) -> Result<TaggedIncrease, Failure> {
        let untagged = || {
            Failure::new("syntax", format_args!("`{text}` has no tags")).help("write it as in `3=waterbend`")
        };
        let (by, tags) =
            text.split_once('=').filter(|(_, tags)| !tags.trim().is_empty()).ok_or_else(untagged)?;
        Ok(TaggedIncrease {
            by: self.cost(by)?.to_string(),
            tags: tags.split(',').map(|tag| tag.trim().into()).collect(),
        })
    }

    fn ask(&self, catalog: Option<&Catalog>) -> Result<Asked, Failure> {
        let Self { rules, choices, .. } = self;
        let spell = self.named(&self.cost, catalog)?;
        let keep =
            choices.keep.iter().map(|text| self.named(text, catalog)).collect::<Result<Vec<_>, _>>()?;
        let sources = sources::read(&self.with.join(", "), catalog)?;
        let braced = |text: &String| self.cost(text).map(|cost| cost.to_string());
        let plain = rules.reduce.iter().map(|by| (by, false));
        let reduce = plain.chain(rules.reduce_colored.iter().map(|by| (by, true)));
        let mut rank = vec![0; if choices.spare.is_empty() { 0 } else { sources.len() }];
        let mut rank_abilities = Vec::new();
        for (level, label) in (1..).zip(choices.spare.iter().rev()) {
            let (whole, abilities) = find_abilities(&sources, std::slice::from_ref(label))?;
            whole.into_iter().for_each(|index| rank[index] = level);
            let ranked = |AbilityIndex { source, ability }| AbilityRank { source, ability, rank: level };
            rank_abilities.extend(abilities.into_iter().map(ranked));
        }
        let (exclude, exclude_abilities) = find_abilities(&sources, &choices.exclude)?;
        let trimmed = |tags: &[String]| tags.iter().map(|tag| tag.trim().to_owned()).collect();
        let fields =
            |named: &Named| (named.card.is_none().then(|| named.cost.to_string()), named.card.clone());
        let (cost, card) = fields(&spell);
        let request = Request {
            cost,
            card,
            x: self.x,
            y: self.y,
            z: self.z,
            spell: trimmed(&rules.spell),
            ability: rules.ability.as_deref().map(trimmed),
            increase: rules.increase.iter().map(braced).collect::<Result<_, _>>()?,
            reduce: reduce
                .map(|(by, colored_only)| Ok(Reduction { by: braced(by)?, colored_only }))
                .collect::<Result<_, Failure>>()?,
            minimum: rules.minimum,
            spend_as: rules.spend_as.as_ref().map(|any| {
                if any == "any-type" { SpendAsRequest::AnyType } else { SpendAsRequest::AnyColor }
            }),
            spend_on_x: rules.spend_on_x.clone(),
            spend_only_from: trimmed(&rules.spend_only_from),
            spend_no_mana: rules.spend_no_mana,
            tagged_increase: rules
                .increase_tagged
                .as_deref()
                .map(|text| self.tagged_increase(text))
                .transpose()?,
            life_for: rules.life_for.clone().unwrap_or_default(),
            sources: sources.iter().map(|listed| listed.request.clone()).collect(),
            pool: self.pool.as_deref().map(parse::<Pool>).transpose()?.unwrap_or_default().to_string(),
            life: self.life,
            lethal: self.lethal,
            budget: choices.budget,
            effort: choices.effort,
            details: true,
            rank,
            rank_abilities,
            require: find(&sources, &choices.require)?,
            exclude,
            exclude_abilities,
            exclude_sacrifices: choices.exclude_sacrifices,
            keep: keep
                .iter()
                .map(fields)
                .map(|(cost, card)| TextOr::Full(SpellRequest { cost, card, ..SpellRequest::default() }))
                .collect(),
            colors: choices
                .colors
                .as_ref()
                .map(|colors| if colors == "most" { ColorsRequest::Most } else { ColorsRequest::Fewest }),
            alternatives: choices.alternatives,
            ..Request::default()
        };
        Ok(Asked { request, spell, keep, sources })
    }
}

/// The sources that these labels name, and the abilities of those that end as in `#2`.
fn find_abilities(sources: &[Listed], labels: &[String]) -> Result<(Vec<usize>, Vec<AbilityIndex>), Failure> {
    let (mut whole, mut abilities) = (Vec::new(), Vec::new());
    for label in labels {
        let numbered = label
            .rsplit_once('#')
            .and_then(|(name, number)| Some((name, number.trim().parse::<usize>().ok()?)));
        let Some((name, number)) = numbered else {
            whole.extend(find(sources, std::slice::from_ref(label))?);
            continue;
        };
        for source in find(sources, &[name.into()])? {
            let count = sources[source].source.abilities().len();
            if !(1..=count).contains(&number) {
                let message =
                    format_args!("`{}` has no ability {number}: they count from 1 to {count}", name.trim());
                return Err(Failure::new("no_such_ability", message));
            }
            abilities.push(AbilityIndex { source, ability: number - 1 });
        }
    }
    Ok((whole, abilities))
}

/// The indices of the sources that go by any of these labels.
fn find(sources: &[Listed], labels: &[String]) -> Result<Vec<usize>, Failure> {
    let mut found = Vec::new();
    for label in labels {
        let before = found.len();
        found.extend((0..sources.len()).filter(|&index| sources[index].goes_by(label)));
        if found.len() == before {
            return Err(Failure::new(
                "no_such_source",
                format_args!("`{label}` is not among the sources in --with"),
            ));
        }
    }
    Ok(found)
}
