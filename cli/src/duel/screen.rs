//! The duel's board, as text.

use manasolve::duel::{DECK, DISCARD, Duel, HAND, LANES, Move, RESERVE, VOCABULARY, WORKS};
use manasolve::framework::{Card, Event, Game, Player, Slot, Slots, State, View, Zone};
use manasolve::rules::{Action, CardSet, Data, Match, Scene, Stat};
use manasolve::terminal::Presenter;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

const ATTACK: Stat = VOCABULARY.stat("attack");
const COLUMN: usize = 13;

pub(super) struct Screen {
    pub(super) set: CardSet,
}

impl Presenter<Match<Duel>> for Screen {
    fn board(&self, game: &Match<Duel>, view: &View<Data<Duel>>) -> String {
        let (state, you) = (view.visible(), view.player());
        let mut lines = self.table(game, &game.scene(state), you, ["You", "Enemy"]);
        lines.push("Hand (to choose the sources that pay, add their numbers, as in `3 using 1 4`):".into());
        lines.extend(
            state
                .table
                .pile(HAND.of(you))
                .map(|card| format!("  {}", VOCABULARY.describe(game.definition(card)))),
        );
        let moment = || format!("Turn {}, {} step.", state.table.turn(), game.step(state).name);
        lines.extend(game.to_act(state).map(|_| game.prompt(state).unwrap_or_else(moment)));
        lines.join("\n")
    }

    fn label(&self, game: &Match<Duel>, view: &View<Data<Duel>>, action: Action<Move>) -> String {
        game.label(view.visible(), action)
    }

    fn vary(
        &self,
        game: &Match<Duel>,
        view: &View<Data<Duel>>,
        action: Action<Move>,
        how: &str,
    ) -> Result<Action<Move>, String> {
        let sources = sources(&game.scene(view.visible()), view.player());
        let source = |word: &str| sources.clone().nth(word.parse::<usize>().ok()?.checked_sub(1)?);
        let chosen = how
            .split([' ', ','])
            .map(str::trim)
            .filter(|word| !word.is_empty())
            .map(source)
            .collect::<Option<_>>();
        let chosen =
            chosen.ok_or(format!("Name your sources by their numbers, from 1 to {}.", sources.len()))?;
        action.paid_with(chosen).ok_or("That action costs nothing.".into())
    }

    fn narrate(&self, game: &Match<Duel>, event: Event, viewer: Player) -> Option<String> {
        game.narrate(event, Some(viewer))
    }

    fn cards(&self, game: &Match<Duel>, view: &View<Data<Duel>>) -> String {
        let names = game.setup().seats.iter().flat_map(|seat| &seat.mods).chain(&game.setup().environments);
        let mods = names
            .filter_map(|name| Some(format!("{name} | {}", self.set.find_mod(name).ok()?.text().join(" "))));
        let mut lines = game.describe_cards(view.visible());
        lines.extend(mods);
        Vec::from_iter(lines).join("\n")
    }
}

impl Screen {
    /// The table, for someone who has neither seat.
    pub(super) fn for_onlooker(&self, game: &Match<Duel>, state: &State<Data<Duel>>) -> String {
        self.table(game, &game.scene(state), Player::FIRST, ["Player 1", "Player 2"]).join("\n")
    }

    /// Both sides, with the `near` player's at the bottom. Its title comes first.
    fn table(&self, game: &Match<Duel>, scene: &Scene<'_>, near: Player, titles: [&str; 2]) -> Vec<String> {
        let far = Player::ALL[1 - near.index()];
        let lanes: String =
            (1..=7).map(|lane| format!("{:─^1$}", format!(" lane {lane} "), COLUMN + 1)).collect();
        [
            self.side(game, scene, far, titles[1]),
            row(scene, WORKS, far),
            row(scene, LANES, far),
            vec![lanes],
            row(scene, LANES, near),
            row(scene, WORKS, near),
            self.side(game, scene, near, titles[0]),
        ]
        .concat()
    }

    fn side(&self, game: &Match<Duel>, scene: &Scene<'_>, player: Player, title: &str) -> Vec<String> {
        let table = scene.table();
        let base = scene.life_card(player).map_or("base destroyed".into(), |slot| {
            format!("{} life ({})", scene.health_left(slot), VOCABULARY.describe_stats(&scene.stats(slot)))
        });
        let [deck, hand, discard] = [DECK, HAND, DISCARD].map(|zone| table.pile(zone.of(player)).len());
        let source = |(slot, number): (Slot, usize)| {
            let mana = table
                .card(slot)
                .and_then(|card| scene.definition(card).mana())
                .map_or("none".into(), ToString::to_string);
            if scene.tapped().contains(slot) {
                format!("{number}({mana})")
            } else {
                format!("{number}[{mana}]")
            }
        };
        let titled =
            |card: Card| format!("{} {}", scene.definition(card).name(), scene.definition(card).cost());
        let seen = table.pile(HAND.of(player)).filter(|card| !card.is_hidden() && title == "Enemy");
        let lists: [(&str, Vec<String>); 5] = [
            ("sources", sources(scene, player).zip(1..).map(source).collect()),
            (
                "floating",
                scene.pool(player).iter().map(|(mana, amount)| format!("{amount} {}", mana.name())).collect(),
            ),
            ("reserve", table.pile(RESERVE.of(player)).map(titled).collect()),
            ("seen in hand", seen.map(titled).collect()),
            ("mods", [&game.setup().seats[player.index()].mods[..], &game.setup().environments].concat()),
        ];
        let lists = lists
            .into_iter()
            .filter(|(_, items)| !items.is_empty())
            .map(|(name, items)| format!("  {name}: {}", items.join(", ")));
        [format!("{title}: {base}; deck {deck}, hand {hand}, discard {discard}")]
            .into_iter()
            .chain(lists)
            .collect()
    }
}

/// Every card of a player that makes mana.
fn sources(scene: &Scene<'_>, player: Player) -> Slots {
    scene.owned(player).such_that(|slot| {
        scene.table().card(slot).is_some_and(|card| scene.definition(card).mana().is_some())
    })
}

/// A row of slots, as a line of names, one of numbers and one of keywords. A tapped card is in parentheses.
fn row(scene: &Scene<'_>, zone: Zone, player: Player) -> Vec<String> {
    let cell = |slot: Slot| {
        let Some(card) = scene.table().card(slot) else { return ["·".into(), String::new(), String::new()] };
        let (stats, left) = (scene.stats(slot), scene.health_left(slot));
        let numbers = if zone == LANES { format!("{}/{left}", stats[ATTACK]) } else { format!("-/{left}") };
        let marks = VOCABULARY
            .all_stats()
            .filter(|&(stat, _)| stats.has(stat) && ![ATTACK, Stat::HEALTH].contains(&stat));
        let numbers = if scene.tapped().contains(slot) { format!("({numbers})") } else { numbers };
        [
            scene.definition(card).name().into(),
            numbers,
            marks.map(|(_, name)| name).collect::<Vec<_>>().join(" "),
        ]
    };
    let margin = (zone == WORKS).then(<[String; 3]>::default);
    let cells: Vec<_> = margin.into_iter().chain(scene.layout().slots(zone.of(player)).map(cell)).collect();
    let lines = (0..3)
        .map(|line| cells.iter().map(|cell| centered(&cell[line])).collect::<String>().trim_end().to_owned());
    lines.filter(|line| !line.is_empty()).collect()
}

fn centered(text: &str) -> String {
    let mut width = 0;
    let fitting = text.chars().take_while(|letter| {
        width += letter.width().unwrap_or(0);
        width < COLUMN
    });
    let text = if text.width() > COLUMN { fitting.chain(['…']).collect() } else { text.to_owned() };
    let spare = COLUMN + 1 - text.width().min(COLUMN);
    format!("{}{text}{}", " ".repeat(spare / 2), " ".repeat(spare - spare / 2))
}
