//! A game tree: tags, a main line, variations, and the notes on each move.

use std::iter::successors;

use super::{Evaluation, Game, Nag, Record};

/// A game as PGN or SGF holds it: its tags, and a tree of moves with their comments.
#[derive(Clone, Debug)]
pub struct GameTree<G: Game> {
    /// In the file's order, under its format's names. A name with several values is repeated.
    pub(crate) tags: Vec<(String, String)>,
    pub(crate) start: G,
    /// A list, so that no depth of tree can overflow the stack. The root is first.
    nodes: Vec<Node<G>>,
}

/// Names a node for as long as its tree lives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct NodeId(usize);

impl NodeId {
    /// The starting position, with the comments on the whole game.
    pub const ROOT: Self = Self(0);
}

#[derive(Clone, Debug)]
pub(crate) struct Node<G: Game> {
    pub action: Action<G>,
    pub notes: Notes,
    /// The first continues the line, and the others are variations.
    children: Vec<NodeId>,
}

/// How a node's position follows from its parent's.
#[derive(Clone, Debug)]
pub(crate) enum Action<G: Game> {
    Move(G::Move),
    /// A null move. The rules have none, so it holds the position that it leads to.
    Pass(Box<G>),
    /// An edit of the board or the turn, which starts the game afresh.
    SetUp(Box<G>),
    /// The position stays, as at the root or at a resignation in SGF.
    Nothing,
}

/// What is said about a node.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Notes {
    /// Those that lead into a variation, before its first move.
    pub comments_before: Vec<String>,
    pub comments: Vec<String>,
    pub nags: Vec<Nag>,
    /// A score to write, for the first seat. One that a file had stays in its comments or
    /// properties, and is written in place of this.
    pub evaluation: Option<Evaluation>,
    /// SGF's other properties, such as marks and clocks, and its own spelling of the action.
    pub properties: Vec<(String, String)>,
}

impl<G: Game> Action<G> {
    /// Turns the parent's position into the node's.
    pub fn apply(&self, position: &mut G) {
        match self {
            Self::Move(played) => position.play(*played),
            Self::Pass(after) | Self::SetUp(after) => position.clone_from(after),
            Self::Nothing => {}
        }
    }

    /// A record holds only legal moves, so it starts afresh after any other change.
    pub fn extend(&self, record: &mut Record<G>) {
        match self {
            Self::Move(played) => record.play(*played),
            Self::Pass(after) | Self::SetUp(after) => *record = Record::new(G::clone(after)),
            Self::Nothing => {}
        }
    }

    pub fn is_ply(&self) -> bool {
        matches!(self, Self::Move(_) | Self::Pass(_))
    }
}

impl<G: Game> Node<G> {
    pub fn children(&self) -> &[NodeId] {
        &self.children
    }

    /// The comments that follow it, as one line.
    pub fn comment(&self) -> String {
        self.notes.comments.join(" ").replace('\n', " ")
    }
}

impl<G: Game> GameTree<G> {
    /// The value of a tag, such as `White` or `Result`.
    pub fn tag(&self, name: &str) -> Option<&str> {
        let found = self.tags.iter().find(|(other, _)| other.eq_ignore_ascii_case(name));
        found.map(|(_, value)| value.as_str())
    }

    /// The length of the main line. A null move counts as a ply.
    pub fn plies(&self) -> usize {
        self.since_set_up().1.len()
    }

    /// The game after at most so many plies. A record holds only legal moves, so it starts after
    /// the last null move among them.
    pub fn record_at(&self, plies: usize) -> Record<G> {
        let (start, actions) = self.since_set_up();
        let mut record = Record::new(start.clone());
        actions.iter().take(plies).for_each(|action| action.extend(&mut record));
        record
    }

    /// How many of so many plies come before the start of their record.
    pub(crate) fn plies_before_record(&self, plies: usize) -> usize {
        let mut taken = self.since_set_up().1.into_iter().take(plies);
        taken.rposition(|action| matches!(action, Action::Pass(_))).map_or(0, |last| last + 1)
    }

    /// The game at the end of its main line.
    pub(crate) fn record(&self) -> Record<G> {
        self.record_at(usize::MAX)
    }

    /// The main line's last set-up, from which plies are counted, and the plies after it.
    fn since_set_up(&self) -> (&G, Vec<&Action<G>>) {
        let (mut start, mut plies) = (&self.start, Vec::new());
        for action in self.main_line().map(|id| &self.node(id).action) {
            if let Action::SetUp(position) = action {
                start = position;
                plies.clear();
            }
            plies.extend(action.is_ply().then_some(action));
        }
        (start, plies)
    }

    /// A game with no tags and no moves.
    pub(crate) fn new(start: G) -> Self {
        let root = Node { action: Action::Nothing, notes: Notes::default(), children: Vec::new() };
        Self { tags: Vec::new(), start, nodes: vec![root] }
    }

    /// A game with no tags and no comments.
    pub(crate) fn bare(record: &Record<G>) -> Self {
        let mut tree = Self::new(record.start().clone());
        tree.add_line(NodeId::ROOT, record.moves());
        tree
    }

    pub(crate) fn node(&self, id: NodeId) -> &Node<G> {
        &self.nodes[id.0]
    }

    pub(crate) fn notes_mut(&mut self, id: NodeId) -> &mut Notes {
        &mut self.nodes[id.0].notes
    }

    /// The nodes of the main line, after the root.
    pub(crate) fn main_line(&self) -> impl Iterator<Item = NodeId> {
        successors(Some(NodeId::ROOT), |&id| self.node(id).children.first().copied()).skip(1)
    }

    /// The last node of the main line.
    pub(crate) fn end(&self) -> NodeId {
        self.main_line().last().unwrap_or(NodeId::ROOT)
    }

    /// The child of `parent` that plays this move, if it has one.
    pub(crate) fn child(&self, parent: NodeId, wanted: G::Move) -> Option<NodeId> {
        let plays =
            |&id: &NodeId| matches!(self.node(id).action, Action::Move(own) if own == wanted);
        self.node(parent).children.iter().copied().find(plays)
    }

    /// Continues the line that ends at `parent`, or else adds its last variation.
    pub(crate) fn add(&mut self, parent: NodeId, action: Action<G>) -> NodeId {
        let id = NodeId(self.nodes.len());
        self.nodes.push(Node { action, notes: Notes::default(), children: Vec::new() });
        self.nodes[parent.0].children.push(id);
        id
    }

    /// Adds legal moves one after another, and returns the node of the last.
    pub(crate) fn add_line(&mut self, parent: NodeId, moves: &[G::Move]) -> NodeId {
        moves.iter().fold(parent, |last, &played| self.add(last, Action::Move(played)))
    }

    /// Every position that the tree holds whole: the start, and those after passes and set-ups.
    pub(crate) fn positions_mut(&mut self) -> impl Iterator<Item = &mut G> {
        let others = self.nodes.iter_mut().filter_map(|node| match &mut node.action {
            Action::Pass(after) | Action::SetUp(after) => Some(after.as_mut()),
            Action::Move(_) | Action::Nothing => None,
        });
        [&mut self.start].into_iter().chain(others)
    }
}
