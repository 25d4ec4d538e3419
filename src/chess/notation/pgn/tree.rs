//! Hangs a game's comments, NAGs and variations on its main line.

use std::mem::take;

use super::syntax::Token;
use super::word::Word;
use crate::chess::notation::language::Language;
use crate::chess::notation::typed::find_move;
use crate::chess::{Chess, Position};
use crate::game::{Action, Game, GameTree, NodeId, Notes};

/// How far the main line or a variation has been read.
struct OpenLine {
    last: Place,
    /// Where its last move was made, and so where a variation on that move starts.
    before_last: Option<Place>,
    /// What came before its first move.
    waiting: Notes,
}

#[derive(Clone, Copy)]
struct Place {
    node: NodeId,
    position: Position,
}

struct Builder {
    tree: GameTree<Chess>,
    language: &'static Language,
    line: OpenLine,
    /// The lines that wait for a variation to close, the main line first.
    outer: Vec<OpenLine>,
}

/// The tree of a game whose main line has been read. A variation is no reason to refuse a game, so
/// from a word that cannot be played it is kept as a comment.
pub(super) fn build(
    start: Chess,
    main_line: Vec<Action<Chess>>,
    language: &'static Language,
    tokens: Vec<Token>,
) -> GameTree<Chess> {
    let line = OpenLine::new(Place { node: NodeId::ROOT, position: *start.position() });
    let mut builder = Builder { tree: GameTree::new(start), language, line, outer: Vec::new() };
    let (mut main_line, mut tokens) = (main_line.into_iter(), tokens.into_iter());
    while let Some(token) = tokens.next() {
        match token {
            Token::MainMove => main_line.next().into_iter().for_each(|it| builder.play(it)),
            Token::Nag(nag) => builder.notes().nags.push(nag),
            Token::Comment(text) => builder.notes().comments.push(text),
            Token::Open => match builder.line.before_last {
                Some(place) => builder.open(place),
                None => builder.notes().comments.push(as_text(String::new(), &mut tokens)),
            },
            Token::Close => builder.close(),
            Token::Word(word) => {
                if builder.read_word(&word).is_none() {
                    builder.notes().comments.push(as_text(word, &mut tokens));
                    builder.close();
                }
            }
        }
    }
    builder.tree
}

impl OpenLine {
    fn new(last: Place) -> Self {
        Self { last, before_last: None, waiting: Notes::default() }
    }
}

impl Builder {
    /// Where a comment or a NAG goes.
    fn notes(&mut self) -> &mut Notes {
        if self.line.before_last.is_none() && !self.outer.is_empty() {
            &mut self.line.waiting
        } else {
            self.tree.notes_mut(self.line.last.node)
        }
    }

    fn play(&mut self, action: Action<Chess>) {
        let before = self.line.last;
        let position = match &action {
            Action::Move(played) => before.position.after(*played),
            Action::Pass(after) | Action::SetUp(after) => *after.position(),
            Action::Nothing => before.position,
        };
        let node = self.tree.add(before.node, action);
        let Notes { comments, nags, .. } = take(&mut self.line.waiting);
        *self.tree.notes_mut(node) = Notes { comments_before: comments, nags, ..Notes::default() };
        (self.line.before_last, self.line.last) = (Some(before), Place { node, position });
    }

    fn open(&mut self, place: Place) {
        self.outer.push(std::mem::replace(&mut self.line, OpenLine::new(place)));
    }

    /// A variation with no move leaves its notes to the move that it follows.
    fn close(&mut self) {
        let Some(outer) = self.outer.pop() else { return };
        let Notes { comments, nags, .. } = std::mem::replace(&mut self.line, outer).waiting;
        self.notes().comments.extend(comments);
        self.notes().nags.extend(nags);
    }

    /// Reads a word of a variation, unless it is a move that cannot be played.
    fn read_word(&mut self, text: &str) -> Option<()> {
        let (word, position) = (Word::new(text), self.line.last.position);
        if word.is_null() {
            let game = Chess::new(position, self.tree.start.settings().chess960);
            self.play(Action::Pass(Box::new(game.after_null_move()?)));
        } else if word.is_move() {
            self.play(Action::Move(
                find_move(&position, &self.language.to_english(word.text)).ok()?,
            ));
        }
        self.notes().nags.extend(word.nags());
        Some(())
    }
}

/// The rest of an open variation after `first`, as the text of a comment.
fn as_text(first: String, tokens: &mut impl Iterator<Item = Token>) -> String {
    let (mut words, mut depth) = (vec![first], 1_usize);
    while depth > 0
        && let Some(token) = tokens.next()
    {
        depth = depth + usize::from(token == Token::Open) - usize::from(token == Token::Close);
        words.push(match token {
            Token::Word(text) | Token::Comment(text) => text,
            Token::Nag(nag) => format!("${}", nag.0),
            Token::Open => "(".to_owned(),
            Token::Close if depth > 0 => ")".to_owned(),
            Token::Close | Token::MainMove => String::new(),
        });
    }
    format!("({})", words.join(" ").trim())
}
