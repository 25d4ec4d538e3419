//! Writes a game tree of Hex in the SGF that HexGui reads.

use super::read::NAG_PROPERTIES;
use super::replay::Dialect;
use crate::game::{Action, Evaluation, GameTree, NodeId, Notes, Seat, Size};
use crate::hex::rules::{Hex, Move};
use crate::view::printable;

/// What is still to be written. A stack of these takes the place of recursion.
enum Task {
    /// A node and all that follows it, with the position before it.
    Node(NodeId, Hex),
    Text(&'static str),
}

pub(super) fn write(tree: &GameTree<Hex>) -> String {
    let (dialect, mut text) = (Dialect::of_tree(tree), String::new());
    let mut tasks = vec![Task::Text(")\n"), Task::Node(NodeId::ROOT, tree.start)];
    while let Some(task) = tasks.pop() {
        let (id, mut position) = match task {
            Task::Node(id, position) => (id, position),
            Task::Text(bracket) => {
                text += bracket;
                continue;
            }
        };
        let node = tree.node(id);
        if id == NodeId::ROOT {
            text += &root(tree);
        } else {
            text += if text.ends_with('(') { ";" } else { "\n;" };
        }
        let is_spelled = node.notes.properties.iter().any(|(name, _)| name == "B" || name == "W");
        if let (Action::Move(played), false) = (&node.action, is_spelled) {
            text += &move_property(dialect, position.to_move, *played);
        }
        text += &notes(&node.notes);
        node.action.apply(&mut position);
        match node.children() {
            [only] => tasks.push(Task::Node(*only, position)),
            several => tasks.extend(several.iter().rev().flat_map(|&child| {
                [Task::Text(")"), Task::Node(child, position), Task::Text("\n(")]
            })),
        }
    }
    text
}

pub(super) fn size_text(Size { columns, rows }: Size) -> String {
    if columns == rows { rows.to_string() } else { format!("{columns}:{rows}") }
}

pub(super) fn letter(seat: Seat) -> &'static str {
    if seat == Seat::First { "B" } else { "W" }
}

/// The tags, after those that say how to read the file if it lacks them. It is always UTF-8.
fn root(tree: &GameTree<Hex>) -> String {
    let size = size_text(tree.start.size);
    let needed = [("FF", "4"), ("GM", "11"), ("CA", "UTF-8"), ("SZ", &size)];
    let missing = needed.into_iter().filter(|(name, _)| tree.tag(name).is_none());
    let own =
        tree.tags.iter().map(|(name, value)| (&**name, if name == "CA" { "UTF-8" } else { value }));
    format!("(;{}", properties(missing.chain(own)))
}

fn move_property(dialect: Dialect, mover: Seat, played: Move) -> String {
    let value = match (played, dialect) {
        (Move::Place(cell), Dialect::LittleGolem) => {
            [cell.column, cell.row].map(|index| char::from(b'a' + index)).iter().collect()
        }
        (Move::Place(cell), _) => cell.to_string(),
        (Move::Swap, Dialect::LittleGolem) => "swap".to_owned(),
        (Move::Swap, _) => "swap-pieces".to_owned(),
    };
    format!("{}[{value}]", letter(dialect.seat(mover)))
}

/// SGF allows a node one mark on its move, one value and one comment.
fn notes(notes: &Notes) -> String {
    let marks = notes.nags.iter().filter_map(|nag| NAG_PROPERTIES.iter().find(|row| row.0 == *nag));
    let mark = marks.map(|&(_, name, value)| (name, value)).take(1);
    let own = notes.properties.iter().map(|(name, value)| (&**name, &**value));
    let (own_value, own): (Vec<_>, Vec<_>) = own.partition(|&(name, _)| name == "V");
    let value =
        notes.evaluation.filter(|_| own_value.is_empty()).map(|evaluation| match evaluation {
            Evaluation::Centipawns(score) => format!("{:.2}", f64::from(score) / 100.0),
            Evaluation::WinIn(_) => "1.00".to_owned(),
            Evaluation::LossIn(_) => "-1.00".to_owned(),
        });
    let comment = [&notes.comments_before[..], &notes.comments].concat().join("\n\n");
    let value = own_value.into_iter().chain(value.as_deref().map(|it| ("V", it)));
    let comment = (!comment.is_empty()).then_some(("C", &*comment));
    properties(own.into_iter().chain(mark).chain(value).chain(comment))
}

/// A name that repeats is one property with several values. SGF does not ask for `[` to be escaped,
/// but a lenient reader may take it for a new property.
fn properties<'a>(all: impl Iterator<Item = (&'a str, &'a str)>) -> String {
    let (mut text, mut last) = (String::new(), "");
    for (name, value) in all {
        let value = value.split('\n').map(printable).collect::<Vec<_>>().join("\n");
        let value = value.replace('\\', "\\\\").replace(']', "\\]").replace('[', "\\[");
        text.extend([if name == last { "" } else { name }, "[", &value, "]"]);
        last = name;
    }
    text
}
