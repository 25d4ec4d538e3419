//! Writes a game tree in PGN's export format.

use super::tags::{outcome, result_text};
use crate::chess::Chess;
use crate::chess::board::{Color, Position};
use crate::chess::notation::san;
use crate::game::{Action, Evaluation, Game, GameTree, NodeId, Notes};
use crate::view::printable;

const LINE_LENGTH: usize = 79;

pub(super) fn write(tree: &GameTree<Chess>) -> String {
    let result = result_text(tree.tag("Result").and_then(outcome));
    let mut page = Page { text: tags(tree, result) + "\n", column: 0, needs_number: true };
    page.add_notes(&tree.node(NodeId::ROOT).notes);
    write_moves(tree, &mut page);
    page.add(result);
    page.text + "\n\n"
}

/// The tags that say where a game starts, if it needs any.
pub(super) fn start_tags(start: &Chess) -> Vec<(&'static str, String)> {
    let is_chess960 = start.settings().chess960;
    // The only name that Cute Chess knows.
    let mut tags = Vec::from_iter(is_chess960.then(|| ("Variant", "fischerandom".to_owned())));
    if is_chess960 || start.position_text() != Position::start().to_string() {
        tags.extend([("SetUp", "1".to_owned()), ("FEN", start.position_text())]);
    }
    tags
}

/// The tree's tags, and those without which its moves could not be read.
fn tags(tree: &GameTree<Chess>, result: &str) -> String {
    let mut text = String::new();
    let mut tag = |name: &str, value: &str| {
        let is_odd = |next: char| !next.is_ascii_alphanumeric() && !"+#=:-".contains(next);
        let value = printable(value).replace('\\', "\\\\").replace('"', "\\\"");
        text.extend(["[", &name.replace(is_odd, "_"), " \"", &value, "\"]\n"]);
    };
    for (name, value) in &tree.tags {
        // Other programs do not read `½-½`.
        let is_result = name == "Result" && outcome(value).is_some();
        tag(name, if is_result { result_text(outcome(value)) } else { value });
    }
    for (name, value) in [("Result", result.to_owned())].into_iter().chain(start_tags(&tree.start))
    {
        if tree.tag(name).is_none() {
            tag(name, &value);
        }
    }
    text
}

/// What is still to be written. A stack of these takes the place of recursion.
enum Task {
    /// All that follows a node, whose position this is.
    Continue(NodeId, Chess),
    /// A variation from its first node, and the position before that.
    Open(NodeId, Chess),
    Close,
}

fn write_moves(tree: &GameTree<Chess>, page: &mut Page) {
    let mut tasks = vec![Task::Continue(NodeId::ROOT, tree.start.clone())];
    while let Some(task) = tasks.pop() {
        match task {
            Task::Continue(parent, before) => {
                let [next, variations @ ..] = tree.node(parent).children() else { continue };
                tasks.push(Task::Continue(*next, page.add_node(tree, *next, &before)));
                tasks.extend(variations.iter().rev().map(|&id| Task::Open(id, before.clone())));
            }
            Task::Open(first, before) => {
                page.add_aside("(");
                tasks.extend([
                    Task::Close,
                    Task::Continue(first, page.add_node(tree, first, &before)),
                ]);
            }
            Task::Close => page.add_aside(")"),
        }
    }
}

/// `[%eval]` as lichess writes it. A position that is mate has none.
fn eval_command(evaluation: Evaluation) -> String {
    match evaluation {
        Evaluation::Centipawns(score) => format!("[%eval {:.2}]", f64::from(score) / 100.0),
        Evaluation::WinIn(plies) => format!("[%eval #{}]", plies.div_ceil(2)),
        Evaluation::LossIn(plies) => format!("[%eval #-{}]", plies.div_ceil(2)),
    }
}

/// A comment has no escapes, so its braces are changed. Its line breaks stay, unless the next line
/// would pass for a tag or an escaped line.
fn comment(text: &str) -> String {
    let lines: Vec<_> = text.split('\n').map(|line| printable(line.trim())).collect();
    let text = lines.join("\n").replace("\n[", " [").replace("\n%", " %");
    format!("{{{}}}", text.replace('{', "(").replace('}', ")"))
}

/// Movetext that is broken into lines between its pieces.
struct Page {
    text: String,
    column: usize,
    /// Black's move is numbered when it does not follow White's directly.
    needs_number: bool,
}

impl Page {
    /// Returns the node's position.
    fn add_node(&mut self, tree: &GameTree<Chess>, id: NodeId, before: &Chess) -> Chess {
        let (node, position) = (tree.node(id), before.position());
        node.notes.comments_before.iter().for_each(|text| self.add_aside(&comment(text)));
        if node.action.is_ply() {
            let text = match node.action {
                Action::Move(played) => san(position, played),
                _ => "--".to_owned(),
            };
            let number = position.fullmove_number();
            match position.side_to_move() {
                Color::White => self.add(&format!("{number}. {text}")),
                Color::Black if self.needs_number => self.add(&format!("{number}... {text}")),
                Color::Black => self.add(&text),
            }
            self.needs_number = false;
        }
        self.add_notes(&node.notes);
        let mut after = before.clone();
        node.action.apply(&mut after);
        after
    }

    fn add_notes(&mut self, notes: &Notes) {
        notes.nags.iter().for_each(|nag| self.add(&format!("${}", nag.0)));
        let has_own = notes.comments.iter().any(|text| text.contains("[%eval "));
        let evaluation = notes.evaluation.filter(|_| !has_own).map(eval_command);
        notes.comments.iter().chain(&evaluation).for_each(|text| self.add_aside(&comment(text)));
    }

    fn add_aside(&mut self, piece: &str) {
        self.add(piece);
        self.needs_number = true;
    }

    fn add(&mut self, piece: &str) {
        if self.column > 0 {
            let fits = self.column + 1 + piece.len() <= LINE_LENGTH;
            self.text.push(if fits { ' ' } else { '\n' });
            self.column = if fits { self.column + 1 } else { 0 };
        }
        self.text.push_str(piece);
        self.column += piece.len();
    }
}
