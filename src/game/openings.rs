//! Where a game's openings come from: files, or chance.

use std::ops::ControlFlow;

use fastrand::Rng;

use super::remarks::{self, Remark};
use super::{Game, GameError, GameTree, NodeId, Record, Settings};
use crate::storage::{ReadError, TextFile};
use crate::view::{Phrase, phrase};

/// Takes each game of a file, or its fault, with the line on which it starts. Says whether to go on.
pub(crate) type OpeningSink<'a, G> =
    dyn FnMut(usize, Result<GameTree<G>, ReadError>) -> ControlFlow<()> + 'a;

type Scan<G> = fn(&mut TextFile<'_>, &Settings, &mut OpeningSink<'_, G>) -> Result<(), ReadError>;

/// How a game's openings are read and made up.
pub(crate) struct OpeningSource<G: Game> {
    /// Goes through a file's games, good and bad. It fails only if the file itself does.
    pub scan: Scan<G>,
    /// A starting position, for rules that have several.
    pub random_start: fn(&Settings, &mut Rng) -> Result<G, GameError>,
    /// How many random moves make an opening.
    pub random_plies: fn(&G) -> usize,
}

impl<G: Game> OpeningSource<G> {
    /// Lists of positions and moves, and one or two random moves.
    pub fn plain() -> Self {
        Self {
            scan: |file, settings, sink| read_plain_list(file, settings, |_, _| None, sink),
            random_start: |settings, _| G::start(settings),
            // A second random move would decide a game on a tiny board, or forgo the swap.
            random_plies: |start| {
                if start.legal_moves().len() <= 9 || start.settings().swap { 1 } else { 2 }
            },
        }
    }

    /// Gives `take` every game of a file, up to the first that is bad or that it refuses.
    pub fn read(
        &self,
        file: &mut TextFile<'_>,
        settings: &Settings,
        mut take: impl FnMut(GameTree<G>) -> Result<(), GameError>,
    ) -> Result<(), ReadError> {
        let mut reading = Ok(());
        (self.scan)(file, settings, &mut |line, game| {
            reading = game
                .and_then(|game| take(game).map_err(|error| ReadError::at(line, error.phrase())));
            if reading.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        reading
    }

    /// The game of a file that has this number, counted from 1. Faults in others do not matter.
    pub fn pick(
        &self,
        file: &mut TextFile<'_>,
        settings: &Settings,
        number: usize,
    ) -> Result<Picked<G>, ReadError> {
        let (mut wanted, mut count) = (None, 0);
        (self.scan)(file, settings, &mut |_, game| {
            count += 1;
            if count != number {
                return ControlFlow::Continue(());
            }
            wanted = Some(game);
            ControlFlow::Break(())
        })?;
        wanted.map_or(Ok(Picked::Missing { count }), |game| game.map(Picked::Found))
    }
}

/// A game that was looked for in a file.
pub(crate) enum Picked<G: Game> {
    Found(GameTree<G>),
    /// The file holds only this many.
    Missing {
        count: usize,
    },
}

/// Reads a line in a form that only one game has, or passes it by.
type OwnForm<G> = fn(&str, &Settings) -> Option<Result<GameTree<G>, Phrase>>;

/// [`read_opening_list`] for the protocols' notation, and for a game's own form of line.
pub(crate) fn read_plain_list<G: Game>(
    file: &mut TextFile<'_>,
    settings: &Settings,
    own_form: OwnForm<G>,
    sink: &mut OpeningSink<'_, G>,
) -> Result<(), ReadError> {
    let read_move = |game: &G, text: &str| game.parse_move(&text.to_lowercase());
    let read_position =
        |text: &str, settings: &Settings| G::from_position_text(before_remark(text), settings);
    read_list(file, settings, own_form, read_position, read_move, sink)
}

/// Reads one opening a line: a position, moves, or `POSITION moves MOVES`. A remark may follow.
/// A line that is all remark becomes the comment on the next opening, unless it is a [`Remark`] on
/// the one before.
pub(crate) fn read_opening_list<G: Game>(
    file: &mut TextFile<'_>,
    settings: &Settings,
    read_position: fn(&str, &Settings) -> Result<G, GameError>,
    read_move: fn(&G, &str) -> Result<G::Move, GameError>,
    sink: &mut OpeningSink<'_, G>,
) -> Result<(), ReadError> {
    read_list(file, settings, |_, _| None, read_position, read_move, sink)
}

fn read_list<G: Game>(
    file: &mut TextFile<'_>,
    settings: &Settings,
    own_form: OwnForm<G>,
    read_position: fn(&str, &Settings) -> Result<G, GameError>,
    read_move: fn(&G, &str) -> Result<G::Move, GameError>,
    sink: &mut OpeningSink<'_, G>,
) -> Result<(), ReadError> {
    let mut heading = None;
    while let Some((number, line)) = file.next_line()? {
        if let Some(remark) = line.strip_prefix('#') {
            heading = Some(remark.trim_start().to_owned());
        }
        // In EPD a semicolon is part of the position, whose reader is left to deal with it.
        let line = if before_remark(line).contains('/') { line } else { before_remark(line) };
        let words: Vec<&str> =
            line.split_whitespace().take_while(|word| !word.starts_with('#')).collect();
        if words.is_empty() || is_comment(line) {
            continue;
        }
        let own = own_form(line, settings);
        let (position, moves) = split_position(&words);
        let (position, moves, mut following) = (position.join(" "), moves.join(" "), Vec::new());
        // A fault further on in the file must not cost this opening.
        let looked_ahead = take_remarks(file, &mut following);
        let settings = &remarks::rules(&following, settings);
        let mut opening = own.unwrap_or_else(|| {
            let start = match &*position {
                "" | "startpos" => G::start(settings),
                text => read_position(text, settings),
            };
            play_out(start.map_err(|error| error.phrase())?, &moves, read_move)
        });
        if let (Ok(opening), heading) = (&mut opening, heading.take()) {
            opening.notes_mut(NodeId::ROOT).comments.extend(heading);
            remarks::read(opening, following, read_move);
        }
        if sink(number, opening.map_err(|cause| ReadError::at(number, cause))).is_break() {
            break;
        }
        looked_ahead?;
    }
    Ok(())
}

/// Reads the remarks on the opening that has just been read.
fn take_remarks(file: &mut TextFile<'_>, remarks: &mut Vec<Remark>) -> Result<(), ReadError> {
    while let Some((_, line)) = file.next_line()? {
        let Some(remark) = Remark::parse(line) else {
            file.put_back();
            break;
        };
        remarks.push(remark);
    }
    Ok(())
}

fn play_out<G: Game>(
    start: G,
    moves: &str,
    read_move: fn(&G, &str) -> Result<G::Move, GameError>,
) -> Result<GameTree<G>, Phrase> {
    let mut record = Record::new(start);
    let texts = before_remark(moves).split([' ', ',']).map(without_number);
    for (index, text) in texts.filter(|text| !text.is_empty()).enumerate() {
        let played = read_move(record.current(), text).map_err(|error| {
            phrase!("move {number}: {cause}", number = index + 1, cause = error.phrase())
        })?;
        record.play(played);
    }
    Ok(GameTree::bare(&record))
}

/// Whether a whole line is a remark, in any of the usual styles.
pub(crate) fn is_comment(line: &str) -> bool {
    line.starts_with(['#', ';', '%']) || line.starts_with("//")
}

/// The text up to a remark that starts with `;`, `%` or `//`.
fn before_remark(text: &str) -> &str {
    let starts = [text.find([';', '%']), text.find(" //"), text.find("\t//")];
    text[..starts.into_iter().flatten().min().unwrap_or(text.len())].trim_end()
}

/// The words of a line's position, and those of its moves.
fn split_position<'a>(words: &'a [&'a str]) -> (&'a [&'a str], &'a [&'a str]) {
    // Alone, either word is a column's heading, and must not pass for the starting position.
    let after = |keyword, words: &'a [&'a str]| {
        words.strip_prefix(&[keyword]).filter(|rest| !rest.is_empty()).unwrap_or(words)
    };
    let words = after("fen", after("position", words));
    // After a quotation mark or a semicolon, the word is part of a remark on the position.
    let mut before_remarks = words.iter().take_while(|word| !word.contains(['"', ';']));
    match (before_remarks.position(|word| *word == "moves"), words) {
        (Some(index), _) => (&words[..index], &words[index + 1..]),
        (None, ["startpos", moves @ ..]) => (&[], moves),
        (None, [first, ..]) if first.contains('/') => (words, &[]),
        (None, _) => (&[], words),
    }
}

/// `e4` for `1.e4`, and nothing for `1.` alone.
fn without_number(word: &str) -> &str {
    let rest = word.trim_start_matches(|character: char| character.is_ascii_digit());
    if rest.starts_with('.') { rest.trim_start_matches('.') } else { word }
}
