//! The card file, and `manasolve cards`.

use crate::{Failure, Status, sources};
use manasolve::cards::{CardError, Catalog, Cause, Face, Facts};
use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::PathBuf;

#[derive(clap::Args)]
pub(crate) struct CardFile {
    /// Scryfall's cards, such as oracle-cards.jsonl.gz, so that cards can be named
    #[arg(long = "cards", env = "MANASOLVE_CARDS", value_name = "FILE", hide_env_values = true)]
    path: Option<PathBuf>,
}

impl CardFile {
    pub(crate) fn require(&self) -> Result<Catalog, Failure> {
        let help = "download \"Oracle Cards\" from https://scryfall.com/docs/api/bulk-data";
        self.open()?.ok_or_else(|| Failure::new("no_cards", "give a card file with --cards").help(help))
    }

    pub(crate) fn open(&self) -> Result<Option<Catalog>, Failure> {
        let Some(path) = &self.path else { return Ok(None) };
        let opened = match dirs::cache_dir() {
            Some(folder) => Catalog::open(path, &folder.join("manasolve")),
            None => std::fs::File::open(path)
                .map_err(CardError::from)
                .and_then(Catalog::read)
                .map(|cards| (cards, None)),
        };
        let (catalog, uncached) = opened
            .map_err(|error| Failure::new(error.code(), format_args!("{}: {error}", path.display())))?;
        if let Some(reason) = uncached {
            writeln!(
                io::stderr(),
                "warning: the cards could not be cached, so each run reads them all: {reason}"
            )?;
        }
        if catalog.is_partial() {
            writeln!(io::stderr(), "warning: {} has only some pages of a Scryfall list", path.display())?;
        }
        Ok(Some(catalog))
    }
}

const EXAMPLES: &str = r#"Examples:
  manasolve cards --cards oracle-cards.jsonl.gz "Mystic Gate" "Gaea's Cradle (amount=3)"
  manasolve cards --cards oracle-cards.jsonl.gz"#;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// The cards to show [default: a count of the whole file, and what is not understood, by cause]
    #[arg(value_name = "NAME")]
    names: Vec<String>,
    #[command(flatten)]
    cards: CardFile,
}

pub(crate) fn run(arguments: &Arguments) -> Result<Status, Failure> {
    let catalog = arguments.cards.require()?;
    let mut output = io::BufWriter::new(io::stdout().lock());
    if arguments.names.is_empty() {
        survey(&catalog, &mut output)?;
    }
    for name in &arguments.names {
        if name.contains('=') {
            for listed in sources::read(name, Some(&catalog))? {
                writeln!(output, "{}\n  source  {}", listed.label, listed.source)?;
            }
            continue;
        }
        catalog.card(name)?.into_faces().iter().try_for_each(|face| show(face, &mut output))?;
    }
    output.flush()?;
    Ok(Status::Yes)
}

fn show(face: &Face, output: &mut impl Write) -> io::Result<()> {
    writeln!(output, "{}", face.name())?;
    if let Some((cost, tags)) = face.cost().ok().filter(|cost| !cost.is_absent()).zip(face.tags().ok()) {
        writeln!(output, "  cost    {cost}\n  tags    {}", tags.iter().collect::<Vec<_>>().join(", "))?;
    }
    match face.mana() {
        Ok(mana) if mana.is_empty() => Ok(()),
        Ok(mana) if mana.unread().is_empty() && !mana.questions().is_empty() => {
            mana.questions().iter().try_for_each(|question| writeln!(output, "  needs   {question}"))
        }
        mana => match mana.and_then(|mana| mana.source(&Facts::default())) {
            Ok(source) => writeln!(output, "  source  {source}"),
            Err(error) => writeln!(output, "  unread  {error}"),
        },
    }
}

#[derive(Default)]
struct Count {
    all: u32,
    understood: u32,
    with_facts: u32,
}

fn survey(catalog: &Catalog, output: &mut impl Write) -> Result<(), Failure> {
    let (mut lands, mut cards) = (Count::default(), Count::default());
    let mut by_cause = BTreeMap::<Cause, Vec<String>>::new();
    for card in catalog.cards() {
        let card = card?;
        let name = card.name().to_owned();
        let read = |face: Face| {
            Some((
                face.tags().ok()?.iter().any(|tag| tag == "land"),
                face.mana().ok().filter(|mana| !mana.is_empty())?,
            ))
        };
        let faces: Vec<_> = card.into_faces().into_iter().filter_map(read).collect();
        let unread = faces.iter().find_map(|(_, mana)| mana.unread().first());
        let is_land = faces.iter().any(|(is_land, _)| *is_land);
        for count in
            [(!faces.is_empty()).then_some(&mut cards), is_land.then_some(&mut lands)].into_iter().flatten()
        {
            count.all += 1;
            count.understood += u32::from(unread.is_none());
            count.with_facts +=
                u32::from(unread.is_none() && faces.iter().any(|(_, mana)| !mana.questions().is_empty()));
        }
        unread.into_iter().for_each(|unread| by_cause.entry(unread.cause).or_default().push(name.clone()));
    }
    for (what, Count { all, understood, with_facts }) in [("Lands", lands), ("Cards", cards)] {
        let share = 100.0 * f64::from(understood) / f64::from(all.max(1));
        writeln!(
            output,
            "{what} with a mana ability: {understood} of {all} understood ({share:.1}%), of which {with_facts} need facts"
        )?;
    }
    for (cause, names) in by_cause {
        writeln!(output, "\nNot understood, since {cause} ({}):\n  {}", names.len(), names.join("\n  "))?;
    }
    Ok(())
}
