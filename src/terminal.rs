//! Playing any [`Game`] in a terminal, with undo and saves.

use crate::ai::{Agent, UnknownAgent};
use crate::framework::{Event, Game, Occupant, Player, Random, Record, Session, SetupError, View};
use std::io::{self, BufRead, Read, Write};
use std::path::{Path, PathBuf};

/// How a game looks as text. It is given only what the viewer may know.
pub trait Presenter<G: Game> {
    /// The table, as its viewer sees it.
    fn board(&self, game: &G, view: &View<G::Data>) -> String;

    /// A legal action. A player can type its number, or any words of this text that no other action has.
    fn label(&self, game: &G, view: &View<G::Data>, action: G::Action) -> String;

    /// A line for the log, if the event deserves one.
    fn narrate(&self, game: &G, event: Event, viewer: Player) -> Option<String>;

    /// What the cards in sight do, for the `cards` command.
    fn cards(&self, game: &G, view: &View<G::Data>) -> String;

    /// The action done another way, for a line such as `3 using 1 4`. The error says why there is none.
    fn vary(
        &self,
        _game: &G,
        _view: &View<G::Data>,
        _action: G::Action,
        _how: &str,
    ) -> Result<G::Action, String> {
        Err("This game has one way to take each action.".into())
    }
}

/// Past this many actions, the list shows only the first, until the player asks for all.
const LISTED: usize = 40;
const HELP: &str =
    "Type an action's number, or words from it. Other commands: list, cards, undo, save [FILE], quit.";

/// A match between people at one terminal and AI players.
pub struct Terminal<P> {
    /// How the game looks.
    pub presenter: P,
    /// Who has each seat: a person where there is no agent.
    pub seats: Vec<Option<Agent>>,
    /// The agents' random numbers.
    pub random: Random,
    /// Where the match is saved whenever a person has to act, if anywhere. The `save` command can set it.
    pub file: Option<PathBuf>,
}

/// What a line of input leads to.
enum Reply<A> {
    Take(A),
    Redraw,
    Quit,
    Say(String),
}

impl<P> Terminal<P> {
    /// Plays until the game or the input ends, or a person quits. With no person, it shows each turn as the
    /// first player sees it. Unless the game is over already, its saves say who has each seat.
    pub fn play<G: Game>(
        &mut self,
        session: &mut Session<G>,
        input: impl BufRead,
        mut output: impl Write,
    ) -> io::Result<()>
    where
        P: Presenter<G>,
    {
        let agent_of = |seats: &[Option<Agent>], player: Player| seats.get(player.index()).copied().flatten();
        let players = session.game().layout().players();
        if session.to_act().is_some() {
            let occupants = players.iter().map(|player| occupant(agent_of(&self.seats, player)));
            session.set_occupants(occupants.collect()).map_err(io::Error::other)?;
        }
        let mut viewer =
            players.iter().find(|&player| agent_of(&self.seats, player).is_none()).unwrap_or_default();
        // A resumed game shows only its last two turns.
        let turns =
            session.events().iter().enumerate().filter(|(_, event)| matches!(event, Event::Turn { .. }));
        let (mut told, mut lines) =
            ([turns.rev().nth(1).map_or(0, |(index, _)| index); Player::MOST], typed_lines(input));
        let (is_watched, mut turn) = (agent_of(&self.seats, viewer).is_some(), None);
        if !is_watched {
            writeln!(output, "{HELP}")?;
        }
        while let Some(player) = session.to_act() {
            let now = session.state().table.turn();
            if is_watched && turn.replace(now) != Some(now) {
                self.show(session, viewer, &mut told, &mut output)?;
            }
            let action = match agent_of(&self.seats, player) {
                Some(agent) => agent.choose(session.game(), &session.view(player), &mut self.random),
                None => {
                    viewer = player;
                    self.file.as_deref().map_or(Ok(()), |file| save(file, &session.record()))?;
                    self.show(session, viewer, &mut told, &mut output)?;
                    match self.ask(session, viewer, &mut lines, &mut output)? {
                        Reply::Take(action) => Some(action),
                        Reply::Quit => return self.farewell(&mut output),
                        _ => continue,
                    }
                }
            };
            action
                .map_or(Err(crate::framework::IllegalAction), |action| session.apply(action))
                .map_err(io::Error::other)?;
        }
        self.file.as_deref().map_or(Ok(()), |file| save(file, &session.record()))?;
        self.show(session, viewer, &mut told, &mut output)?;
        session.state().table.outcome().map_or(Ok(()), |outcome| writeln!(output, "Game over: {outcome}."))
    }

    fn farewell(&self, output: &mut impl Write) -> io::Result<()> {
        match &self.file {
            Some(file) => writeln!(output, "The game is saved in {}.", file.display()),
            None => writeln!(output, "The game was not saved."),
        }
    }

    fn show<G: Game>(
        &self,
        session: &Session<G>,
        viewer: Player,
        told: &mut [usize],
        output: &mut impl Write,
    ) -> io::Result<()>
    where
        P: Presenter<G>,
    {
        let (game, events) = (session.game(), session.events());
        let news =
            events.get(std::mem::replace(&mut told[viewer.index()], events.len())..).unwrap_or_default();
        for line in
            news.iter().filter_map(|event| self.presenter.narrate(game, event.seen_by(viewer), viewer))
        {
            writeln!(output, "  {line}")?;
        }
        writeln!(output, "\n{}", self.presenter.board(game, &session.view(viewer)).trim_end())
    }

    fn ask<G: Game>(
        &mut self,
        session: &mut Session<G>,
        player: Player,
        lines: &mut impl Iterator<Item = io::Result<String>>,
        output: &mut impl Write,
    ) -> io::Result<Reply<G::Action>>
    where
        P: Presenter<G>,
    {
        let view = session.view(player);
        let label = |action| (action, self.presenter.label(session.game(), &view, action));
        let choices: Vec<_> = session.legal_actions().into_iter().map(label).collect();
        let mut reply = Reply::Say(listing(choices.iter().enumerate(), LISTED));
        while let Reply::Say(text) = reply {
            write!(output, "\n{}\n> ", text.trim_end())?;
            output.flush()?;
            let Some(line) = lines.next().transpose()? else { return Ok(Reply::Quit) };
            let (command, rest) = line.trim().split_once(' ').unwrap_or((line.trim(), ""));
            reply = match command.to_lowercase().as_str() {
                "" | "help" | "?" => Reply::Say(HELP.into()),
                "list" => Reply::Say(listing(choices.iter().enumerate(), usize::MAX)),
                "cards" => Reply::Say(self.presenter.cards(session.game(), &view)),
                "quit" | "q" | "exit" => Reply::Quit,
                "undo" | "u" if session.undo(player).is_some() => Reply::Redraw,
                "undo" | "u" => Reply::Say("Nothing can be undone: undo stops at a new card, at chance and at another player's move.".into()),
                "save" => Reply::Say(self.save_as(rest.trim(), &session.record())),
                _ => match line.split_once(" using ").map(|(which, how)| (find(&choices, which), how)) {
                    Some((Reply::Take(action), how)) => self.vary(session, &view, action, how),
                    Some((other, _)) => other,
                    None => find(&choices, &line),
                },
            };
        }
        Ok(reply)
    }

    fn vary<G: Game>(
        &self,
        session: &Session<G>,
        view: &View<G::Data>,
        action: G::Action,
        how: &str,
    ) -> Reply<G::Action>
    where
        P: Presenter<G>,
    {
        match self.presenter.vary(session.game(), view, action, how) {
            Ok(varied) if session.game().apply(&mut { *session.state() }, varied, &mut ()).is_ok() => {
                Reply::Take(varied)
            }
            Ok(_) => Reply::Say("It cannot be done that way.".into()),
            Err(reason) => Reply::Say(reason),
        }
    }

    fn save_as(&mut self, name: &str, record: &Record) -> String {
        let Some(file) = Some(PathBuf::from(name)).filter(|_| !name.is_empty()).or(self.file.clone()) else {
            return "Name a file, as in `save game.json`.".into();
        };
        let is_free = if Some(&file) == self.file.as_ref() { Ok(()) } else { check_unused(&file) };
        match is_free.and_then(|()| save(&file, record)) {
            Ok(()) => format!("Saved in {}, now and after every move.", self.file.insert(file).display()),
            Err(error) => format!("Not saved: {error}."),
        }
    }
}

fn occupant(agent: Option<Agent>) -> Occupant {
    agent.map_or(Occupant::Person, |agent| Occupant::Ai(agent.to_string()))
}

/// The agent that a save names for a seat, or `None` for a person, as [`Terminal::seats`] takes it.
///
/// # Errors
/// This program has no AI of that name.
pub fn agent_for(occupant: &Occupant) -> Result<Option<Agent>, UnknownAgent> {
    match occupant {
        Occupant::Person => Ok(None),
        Occupant::Ai(name) => name.parse().map(Some),
    }
}

fn typed_lines(mut input: impl BufRead) -> impl Iterator<Item = io::Result<String>> {
    const BYTES: usize = 1 << 16;
    (1..).map_while(move |number: u64| {
        let mut line = Vec::new();
        let read = input.by_ref().take(BYTES as u64 + 1).read_until(b'\n', &mut line);
        line.pop_if(|last| *last == b'\n');
        match read {
            Ok(0) => None,
            Ok(_) if line.len() > BYTES => Some(Err(io::Error::other(format!(
                "line {number} of the input is past the limit of {BYTES} bytes"
            )))),
            read => Some(read.map(|_| String::from_utf8_lossy(&line).into_owned())),
        }
    })
}

fn listing<'a, A: 'a>(choices: impl Iterator<Item = (usize, &'a (A, String))>, most: usize) -> String {
    let mut lines: Vec<_> = choices.map(|(index, (_, label))| format!("{:3}  {label}", index + 1)).collect();
    let more = lines.split_off(most.min(lines.len())).len();
    lines.extend(
        (more > 0).then(|| format!("     and {more} more: type `list`, or words to narrow them down")),
    );
    lines.join("\n")
}

fn find<A: Copy>(choices: &[(A, String)], line: &str) -> Reply<A> {
    if let Ok(number) = line.trim().parse::<usize>() {
        let chosen = choices.get(number.wrapping_sub(1)).map(|&(action, _)| Reply::Take(action));
        return chosen.unwrap_or_else(|| Reply::Say(format!("The actions are 1 to {}.", choices.len())));
    }
    let words = |text: &str| -> Vec<String> {
        let words = text.split(|letter: char| !letter.is_alphanumeric() && letter != '-');
        words.filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
    };
    // A number has to be whole, and a word can be cut short.
    let is_like = |word: &String, typed: &String| {
        word == typed || (word.starts_with(typed) && typed.parse::<i32>().is_err())
    };
    let typed = words(line);
    let fits = |label| {
        !typed.is_empty() && typed.iter().all(|typed| words(label).iter().any(|word| is_like(word, typed)))
    };
    let mut fitting: Vec<_> = choices.iter().enumerate().filter(|(_, (_, label))| fits(label)).collect();
    // Otherwise `b1` could never be chosen beside `b10`.
    let is_whole = |label| typed.iter().all(|typed| words(label).contains(typed));
    if fitting.iter().any(|(_, (_, label))| is_whole(label)) {
        fitting.retain(|(_, (_, label))| is_whole(label));
    }
    match fitting[..] {
        [] => Reply::Say(format!("No action has those words. {HELP}")),
        [(_, &(action, _))] => Reply::Take(action),
        _ => Reply::Say(listing(fitting.into_iter(), LISTED)),
    }
}

fn about(file: &Path, error: impl std::fmt::Display) -> io::Error {
    io::Error::other(format!("{}: {error}", file.display()))
}

/// Refuses a name that a file already has, so that a new match never replaces an old one.
pub fn check_unused(file: &Path) -> io::Result<()> {
    if file.exists() { Err(about(file, "it exists; resume it, or name a new file")) } else { Ok(()) }
}

/// [Writes](write()) a record.
pub fn save(file: &Path, record: &Record) -> io::Result<()> {
    write(file, &format!("{record}\n"))
}

/// Writes text so that the file is whole at every moment: the old one, or the new.
pub fn write(file: &Path, text: &str) -> io::Result<()> {
    let folder = file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let write = || {
        let mut draft =
            tempfile::NamedTempFile::new_in(folder).map_err(|error| io::Error::from(error.kind()))?;
        draft.write_all(text.as_bytes())?;
        draft.as_file().sync_all()?;
        draft.persist(file).map(drop).map_err(|error| error.error)
    };
    write().map_err(|error| about(file, error))
}

/// Reads a text file in UTF-8 or UTF-16, and refuses one of more than `most` bytes.
pub fn read(file: &Path, most: usize) -> io::Result<String> {
    let mut text = String::new();
    let mut read = |opened| {
        encoding_rs_io::DecodeReaderBytes::new(opened).take(most as u64 + 1).read_to_string(&mut text)
    };
    match std::fs::File::open(file).and_then(&mut read) {
        Ok(bytes) if bytes > most => Err(about(file, format!("such a file has at most {most} bytes"))),
        Ok(_) => Ok(text),
        Err(error) => Err(about(file, error)),
    }
}

fn load(file: &Path) -> io::Result<Record> {
    read(file, Record::BYTES)?.parse().map_err(|error| about(file, error))
}

/// Goes on with a saved match. `make` gives the game for the setup that the file holds.
pub fn resume<G: Game>(
    file: &Path,
    make: impl FnOnce(G::Setup) -> Result<G, SetupError>,
) -> io::Result<Session<G>> {
    let record = load(file)?;
    let setup = record.setup::<G>().map_err(|error| about(file, error))?;
    let game = make(setup).map_err(|error| about(file, error))?;
    Session::resume(game, &record).map_err(|error| about(file, error))
}
