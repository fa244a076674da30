//! Single-observer information-set Monte Carlo tree search (Cowling, Powley and Whitehouse, 2012).

use super::Budget;
use super::agent::value;
use crate::framework::{Game, Player, Random, State, View};
use crate::threads;
use web_time::Instant;

/// The most playouts of one tree, each of which adds a node.
pub(super) const PLAYOUTS: u32 = 10_000_000;
const EXPLORATION: f32 = 0.35;
/// The root's index, which as a link means none.
const ROOT: u32 = 0;

struct Node<A> {
    /// The action that leads here, and who takes it. The root has none.
    action: Option<A>,
    player: Player,
    first_child: u32,
    sibling: u32,
    visits: u32,
    /// How often the action was legal when its parent was visited.
    chances: u32,
    reward: f32,
}

/// The index of the action that was visited most, in all trees together.
pub(super) fn best<G: Game>(
    game: &G,
    view: &View<G::Data>,
    actions: &[G::Action],
    budget: Budget,
    trees: usize,
    random: &mut Random,
) -> usize {
    let (seed, count) = (random.bits(), trees as u64);
    let (playouts, deadline) = match budget {
        Budget::Playouts(playouts) => (u64::from(playouts), None),
        Budget::Time(time) => (u64::MAX / 2, Instant::now().checked_add(time)),
    };
    let search = |index: u64| {
        let mut tree = Tree::new(game, Random::stream(seed, index));
        for done in 0..((playouts + index) / count).min(PLAYOUTS.into()) {
            if done % 16 == 15 && deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                break;
            }
            tree.grow(view);
        }
        actions.iter().map(|&action| tree.result_of(action)).collect::<Vec<_>>()
    };
    let add = |a: Vec<(u32, f32)>, b: Vec<(u32, f32)>| {
        a.into_iter().zip(b).map(|(a, b)| (a.0 + b.0, a.1 + b.1)).collect()
    };
    // Merged in order afterward, so that rounding cannot depend on how the threads ran.
    let job = |index| Ok::<_, std::convert::Infallible>(vec![search(index)]);
    let Ok(results) = threads::map_reduce(trees, 0..count, job, |a, b| [a, b].concat());
    let totals = results.into_iter().flatten().reduce(add).unwrap_or_default();
    totals
        .iter()
        .enumerate()
        .max_by(|(_, a), (_, b)| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)))
        .map_or(0, |(index, _)| index)
}

struct Tree<'a, G: Game> {
    game: &'a G,
    random: Random,
    nodes: Vec<Node<G::Action>>,
    path: Vec<u32>,
    actions: Vec<G::Action>,
    untried: Vec<usize>,
}

impl<'a, G: Game> Tree<'a, G> {
    fn new(game: &'a G, random: Random) -> Self {
        let nodes = vec![Node::new(None, Player::FIRST, ROOT)];
        Self { game, random, nodes, path: Vec::new(), actions: Vec::new(), untried: Vec::new() }
    }

    fn child(&self, parent: u32, action: G::Action, player: Option<Player>) -> Option<u32> {
        let link = |index: u32| (index != ROOT).then_some(index);
        let mut children = std::iter::successors(link(self.nodes[parent as usize].first_child), |&child| {
            link(self.nodes[child as usize].sibling)
        });
        let is_it =
            |node: &Node<_>| node.action == Some(action) && player.is_none_or(|player| player == node.player);
        children.find(|&child| is_it(&self.nodes[child as usize]))
    }

    fn result_of(&self, action: G::Action) -> (u32, f32) {
        let node = self.child(ROOT, action, None).map(|child| &self.nodes[child as usize]);
        node.map_or((0, 0.0), |node| (node.visits, node.reward))
    }

    /// One playout: down the tree, one new node, on at random, and the result back up.
    fn grow(&mut self, view: &View<G::Data>) {
        let (game, mut actions) = (self.game, std::mem::take(&mut self.actions));
        let (mut state, known) = (game.sample(view, self.random.bits()), self.nodes.len());
        self.path.clear();
        while self.nodes.len() == known
            && game
                .advance(&mut state, &mut actions, |state, actions| self.descend(state, actions), &mut ())
                .is_ok()
        {}
        for _ in 0..G::HORIZON {
            if game
                .advance(&mut state, &mut actions, |_, actions| self.random.below(actions.len()), &mut ())
                .is_err()
            {
                break;
            }
        }
        let mut values = [None; Player::MOST];
        for &index in &self.path {
            let node = &mut self.nodes[index as usize];
            node.visits += 1;
            node.reward +=
                *values[node.player.index()].get_or_insert_with(|| value(game, &state, node.player));
        }
        self.actions = actions;
    }

    /// Takes an action that has not been tried here, or else the one with the highest upper bound.
    fn descend(&mut self, state: &State<G::Data>, actions: &[G::Action]) -> usize {
        let (parent, player) =
            (self.path.last().copied().unwrap_or(ROOT), self.game.to_act(state).unwrap_or_default());
        let mut best = (f32::MIN, 0, ROOT);
        self.untried.clear();
        for (index, &action) in actions.iter().enumerate() {
            let Some(child) = self.child(parent, action, Some(player)) else {
                self.untried.push(index);
                continue;
            };
            let node = &mut self.nodes[child as usize];
            node.chances += 1;
            let visits = node.visits as f32;
            let bound = node.reward / visits + EXPLORATION * ((node.chances as f32).ln() / visits).sqrt();
            best = if bound > best.0 { (bound, index, child) } else { best };
        }
        if let Some(&index) = self.random.pick(self.untried.iter()) {
            best = (0.0, index, self.nodes.len() as u32);
            let sibling = std::mem::replace(&mut self.nodes[parent as usize].first_child, best.2);
            self.nodes.push(Node::new(Some(actions[index]), player, sibling));
        }
        self.path.push(best.2);
        best.1
    }
}

impl<A> Node<A> {
    fn new(action: Option<A>, player: Player, sibling: u32) -> Self {
        Self { action, player, first_child: ROOT, sibling, visits: 0, chances: 1, reward: 0.0 }
    }
}
