//! A game tree as the page holds it: a list of nodes, each of which names its parent.
//!
//! The page's main line may stop short of a leaf, since moves can be tried after the last one that
//! was played. A file has no such thing, so there they are a variation that repeats the last move.

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::limits;
use super::message::{Answer, Draft, Refusal};
use super::scene::ShownMove;
use crate::game::{Action, Game, GameEntry, GameError, GameTree, Nag, NodeId, Notes, Record};
use crate::view::phrase;

/// A node that the page sends.
#[derive(Deserialize)]
pub(super) struct Node {
    parent: usize,
    kind: Kind,
    /// The move, or the position after a pass or a set-up.
    text: String,
    #[serde(flatten)]
    notes: NodeNotes,
}

/// A node that the page is sent.
#[derive(Serialize)]
struct ShownNode {
    parent: usize,
    kind: Kind,
    #[serde(flatten)]
    shown: ShownMove,
    #[serde(flatten)]
    notes: NodeNotes,
}

/// See [`Action`].
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Kind {
    Move,
    Pass,
    SetUp,
    Note,
}

/// See [`Notes`].
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct NodeNotes {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    comments_before: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    comments: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    nags: Vec<u8>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    properties: Vec<(String, String)>,
}

impl NodeNotes {
    fn of(notes: &Notes) -> Self {
        let Notes { comments_before, comments, nags, properties, .. } = notes.clone();
        Self { comments_before, comments, nags: nags.iter().map(|nag| nag.0).collect(), properties }
    }

    fn add_to(&self, notes: &mut Notes) {
        notes.comments_before.extend_from_slice(&self.comments_before);
        notes.comments.extend_from_slice(&self.comments);
        notes.nags.extend(self.nags.iter().copied().map(Nag));
        notes.properties.extend_from_slice(&self.properties);
    }
}

/// The page keeps a position as text, which cannot hold a set-up that no game leads to.
pub(super) fn as_text<G: Game>(position: &G) -> Result<String, GameError> {
    let text = position.position_text();
    G::from_position_text(&text, &position.settings()).map(|_| text)
}

/// A tree for the page. Moves from a position that it cannot hold become notes, which SGF, the one
/// format that has such positions, writes again as they were.
pub(super) fn describe<G: Game>(entry: &GameEntry<G>, tree: &GameTree<G>) -> Answer {
    let (heading, last, sequel) = ((entry.records.heading)(tree), tree.end(), sequel(tree));
    let settings = tree.start.settings();
    let start = as_text(&tree.start).is_ok().then(|| tree.start.clone());
    let start_text = start.clone().map_or_else(|| G::start(&settings), Ok)?.position_text();
    let (mut nodes, mut end, mut pending) = (Vec::new(), 0, vec![(NodeId::ROOT, 0, start)]);
    while let Some((id, parent, before)) = pending.pop() {
        let node = tree.node(id);
        let (kind, mut shown, position) = step(entry, &node.action, &node.notes, before);
        let place = if Some(id) == sequel { end } else { nodes.len() };
        if Some(id) != sequel {
            end = if id == last { place } else { end };
            let is_overruled =
                id == last && heading.outcome.is_some_and(|it| Some(it) != shown.outcome);
            let can_go_on = || position.as_ref().is_some_and(|it| !it.legal_moves().is_empty());
            shown.outcome.take_if(|_| (is_overruled || !node.children().is_empty()) && can_go_on());
            nodes.push(ShownNode { parent, kind, shown, notes: NodeNotes::of(&node.notes) });
            limits::check_nodes(nodes.len())?;
        }
        pending.extend(node.children().iter().rev().map(|&child| (child, place, position.clone())));
    }
    Ok(json!({
        "game": G::NAME,
        "settings": settings,
        "start": start_text,
        "first_number": (entry.move_number)(&tree.start),
        "tags": tree.tags,
        "heading": heading,
        "nodes": nodes,
        "end": end,
    }))
}

/// How the page shows an action, and the position after it if the page can hold that.
fn step<G: Game>(
    entry: &GameEntry<G>,
    action: &Action<G>,
    notes: &Notes,
    before: Option<G>,
) -> (Kind, ShownMove, Option<G>) {
    let (kind, label, seat, position) = match (action, before) {
        (&Action::Move(played), Some(mut game)) => {
            let shown = ShownMove::new(entry, &game, played);
            game.play(played);
            return (Kind::Move, shown, Some(game));
        }
        (Action::Pass(after), _) => {
            (Kind::Pass, "--", Some(!after.seat_to_move()), Some(G::clone(after)))
        }
        (Action::SetUp(after), _) if as_text(&**after).is_ok() => {
            (Kind::SetUp, "", None, Some(G::clone(after)))
        }
        (action, before) => {
            let spelling = notes.properties.iter().find(|(name, _)| name == "B" || name == "W");
            let position = before.filter(|_| matches!(action, Action::Nothing));
            (Kind::Note, spelling.map_or("", |(_, value)| value), None, position)
        }
    };
    let text = position.as_ref().filter(|_| !matches!(kind, Kind::Note)).map(G::position_text);
    let (text, outcome) = (text.unwrap_or_default(), position.as_ref().and_then(G::outcome));
    (kind, ShownMove { text, label: label.to_owned(), seat, outcome, ..<_>::default() }, position)
}

/// The variation that does nothing but repeat the game's last move, in order to go on from it.
fn sequel<G: Game>(tree: &GameTree<G>) -> Option<NodeId> {
    let end = tree.end();
    let parent = tree.main_line().take_while(|&id| id != end).last().unwrap_or(NodeId::ROOT);
    let &[last, next, ..] = tree.node(parent).children() else { return None };
    let (last, node) = (tree.node(last), tree.node(next));
    let repeats = matches!((&last.action, &node.action), (Action::Move(one), Action::Move(other)) if one == other);
    // SGF's spelling of the move is a property.
    let is_bare = node.notes.properties.len() <= 1
        && node.notes == Notes { properties: node.notes.properties.clone(), ..Notes::default() };
    (repeats && is_bare && !node.children().is_empty()).then_some(next)
}

/// A draft whose moves have all been checked.
pub(super) struct Plan<'a, G: Game> {
    start: &'a G,
    draft: &'a Draft,
    actions: Vec<Action<G>>,
    is_main: Vec<bool>,
}

impl<'a, G: Game> Plan<'a, G> {
    pub fn new(start: &'a G, draft: &'a Draft) -> Result<Self, Refusal> {
        limits::check_nodes(draft.nodes.len())?;
        let missing = || Refusal(phrase!("the game has no such move"));
        let (mut positions, mut actions) = (vec![start.clone()], vec![Action::Nothing]);
        for Node { parent, kind, text, .. } in draft.nodes.get(1..).ok_or_else(missing)? {
            let mut position = positions.get(*parent).ok_or_else(missing)?.clone();
            let whole = || G::from_position_text(text, &start.settings()).map(Box::new);
            let action = match kind {
                Kind::Move => Action::Move(position.parse_move(text)?),
                Kind::Pass => Action::Pass(whole()?),
                Kind::SetUp => Action::SetUp(whole()?),
                Kind::Note => Action::Nothing,
            };
            action.apply(&mut position);
            positions.push(position);
            actions.push(action);
        }
        let (mut is_main, mut next) = (vec![false; actions.len()], draft.end);
        while next != 0 {
            *is_main.get_mut(next).ok_or_else(missing)? = true;
            next = draft.nodes[next].parent;
        }
        Ok(Self { start, draft, actions, is_main })
    }

    pub fn record(&self) -> Record<G> {
        let mut record = Record::new(self.start.clone());
        let main_line = self.actions.iter().zip(&self.is_main).filter(|(_, is_main)| **is_main);
        main_line.for_each(|(action, _)| action.extend(&mut record));
        record
    }

    /// Adds the nodes to a tree that is empty, or that has the main line's moves already.
    pub fn grow(&self, mut tree: GameTree<G>) -> GameTree<G> {
        let Draft { nodes, end, .. } = self.draft;
        let is_set_up = |id: &NodeId| matches!(tree.node(*id).action, Action::SetUp(_));
        let top = tree.main_line().take_while(is_set_up).last().unwrap_or(NodeId::ROOT);
        let is_move = |id: &NodeId| matches!(tree.node(*id).action, Action::Move(_));
        let mut ready = tree.main_line().filter(is_move).collect::<Vec<_>>().into_iter();
        nodes[0].notes.add_to(tree.notes_mut(NodeId::ROOT));
        let mut ids = vec![top];
        for (index, node) in nodes.iter().enumerate().skip(1) {
            let would_extend = node.parent == *end && ids[*end] == tree.end();
            if would_extend && *end != 0 {
                ids[*end] = tree.add(ids[nodes[*end].parent], self.actions[*end].clone());
                if !matches!(nodes[*end].kind, Kind::Move) {
                    tree.notes_mut(ids[*end]).properties.clone_from(&nodes[*end].notes.properties);
                }
            }
            let made = if self.is_main[index] { ready.next() } else { None };
            let id =
                made.unwrap_or_else(|| tree.add(ids[node.parent], self.actions[index].clone()));
            node.notes.add_to(tree.notes_mut(id));
            ids.push(id);
        }
        tree
    }
}
