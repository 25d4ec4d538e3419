//! The `#` lines after a game in the plain format, which hold all that its own line cannot.
//!
//! ```text
//! 4/4/4/4 x moves b2 a1 c3
//! # Line: 3
//! # Ply 2, a1. Too far from the centre.
//! # Variation at ply 2: c3 c2
//! # Ply 3, c2. This wins.
//! ```
//!
//! Plies count along the latest line: the game's, as each variation has changed it.

use super::{Action, Game, GameError, GameTree, NodeId, Record, Settings};
use crate::view::{Phrase, phrase, printable};

/// One of those lines.
pub(super) enum Remark {
    /// How many marks make a line.
    Line(u8),
    Comment {
        ply: usize,
        text: String,
    },
    Variation {
        ply: usize,
        moves: String,
    },
}

impl Remark {
    pub fn parse(line: &str) -> Option<Self> {
        // Text that is copied from a web page has no-break spaces.
        let line = line.strip_prefix('#')?.trim_start().replace(char::is_whitespace, " ");
        if let Some(length) = line.strip_prefix("Line:") {
            return length.trim().parse().ok().map(Self::Line);
        }
        if let Some(rest) = line.strip_prefix("Variation at ply ") {
            let (ply, moves) = rest.split_once(':')?;
            return Some(Self::Variation { ply: ply.parse().ok()?, moves: moves.to_owned() });
        }
        let (place, text) = line.strip_prefix("Ply ")?.split_once(". ")?;
        let ply = place.split(',').next()?.parse().ok()?;
        Some(Self::Comment { ply, text: text.to_owned() })
    }
}

/// The rules that `remarks` give, and otherwise those of `settings`.
pub(super) fn rules(remarks: &[Remark], settings: &Settings) -> Settings {
    let own = remarks.iter().find_map(|remark| match remark {
        Remark::Line(length) => Some(*length),
        _ => None,
    });
    Settings { line: own.or(settings.line), ..*settings }
}

/// Adds comments and variations to a game. A remark that does not fit it is no reason to refuse the
/// game, so it stays as a comment on the whole.
pub(super) fn read<G: Game>(
    tree: &mut GameTree<G>,
    remarks: Vec<Remark>,
    read_move: fn(&G, &str) -> Result<G::Move, GameError>,
) {
    if remarks.is_empty() {
        return;
    }
    let mut path: Vec<_> = [NodeId::ROOT].into_iter().chain(tree.main_line()).collect();
    let mut record = tree.record();
    for remark in remarks {
        match remark {
            Remark::Line(_) => {}
            Remark::Comment { ply, text } => {
                tree.notes_mut(path.get(ply).copied().unwrap_or(NodeId::ROOT)).comments.push(text);
            }
            Remark::Variation { ply, moves } => match branch(&record, ply, &moves, read_move) {
                Ok(variation) => {
                    path.truncate(ply);
                    for &played in &variation.moves()[ply - 1..] {
                        path.push(tree.add(path[path.len() - 1], Action::Move(played)));
                    }
                    record = variation;
                }
                Err(cause) => {
                    let text = format!("Variation at ply {ply}:{moves} ({cause})");
                    tree.notes_mut(NodeId::ROOT).comments.push(text);
                }
            },
        }
    }
}

/// `record` with `moves` in place of its own, from that ply on.
fn branch<G: Game>(
    record: &Record<G>,
    ply: usize,
    moves: &str,
    read_move: fn(&G, &str) -> Result<G::Move, GameError>,
) -> Result<Record<G>, Phrase> {
    if !(1..=record.moves().len()).contains(&ply) {
        return Err(phrase!("the game has no such move"));
    }
    let mut variation = record.clone();
    variation.truncate(ply - 1);
    for text in moves.split_whitespace() {
        variation.play(read_move(variation.current(), text).map_err(|error| error.phrase())?);
    }
    Ok(variation)
}

pub(super) fn line(text: &str) -> String {
    format!("# {}\n", printable(&text.replace('\n', " ")))
}

/// The moves of the main line, each after a space, and the remarks that follow them. The root's
/// first comment is left to the caller, since it goes before the game.
pub(super) fn write<G: Game>(tree: &GameTree<G>) -> (String, String) {
    let (mut main_line, mut text) = (None, String::new());
    let settings = tree.start.settings();
    let is_usual = G::start(&Settings::default()).is_ok_and(|usual| usual.settings() == settings);
    text.extend(settings.line.filter(|_| !is_usual).map(|length| line(&format!("Line: {length}"))));
    let on_start = tree.node(NodeId::ROOT).notes.comments.iter().skip(1);
    text.extend(on_start.map(|comment| line(&format!("Ply 0. {comment}"))));

    // Late variations come first, while the plies that lead to them are still the latest line's.
    let mut pending = Vec::new();
    let push = |pending: &mut Vec<_>, firsts: &[NodeId], ply: usize, before: &G| {
        pending.extend(firsts.iter().rev().map(|&first| (first, ply, before.clone())));
    };
    push(&mut pending, tree.node(NodeId::ROOT).children(), 1, &tree.start);
    while let Some((first, first_ply, mut game)) = pending.pop() {
        let (mut moves, mut comments) = (String::new(), String::new());
        let (mut next, mut ply) = (Some(first), first_ply);
        while let Some(node) = next.map(|id| tree.node(id)) {
            if let Action::Move(played) = node.action {
                let label = game.move_text(played);
                moves.extend([" ", &label]);
                let remark = |comment| line(&format!("Ply {ply}, {label}. {comment}"));
                comments.extend(node.notes.comments.iter().map(remark));
                ply += 1;
            }
            node.action.apply(&mut game);
            next = node.children().first().copied();
            push(&mut pending, node.children().get(1..).unwrap_or_default(), ply, &game);
        }
        match main_line {
            None => main_line = Some(moves),
            Some(_) => text += &line(&format!("Variation at ply {first_ply}:{moves}")),
        }
        text += &comments;
    }
    (main_line.unwrap_or_default(), text)
}
