//! Plays through the games of a PGN file, in the file's language.

use super::syntax::{GameText, MoveText, Splitter};
use super::tree;
use crate::chess::Chess;
use crate::chess::notation::language::{ENGLISH, LANGUAGES, Language, mover_letter};
use crate::chess::notation::openings::read_start;
use crate::chess::notation::san;
use crate::chess::notation::typed::find_move;
use crate::game::{Action, Game, GameError, GameTree, OpeningSink, Settings};
use crate::storage::{ReadError, TextFile};
use crate::view::{Phrase, excerpt, phrase};

/// The tags that a written game cannot do without, where they apply.
const NEEDED_TAGS: [&str; 4] = ["Result", "Variant", "SetUp", "FEN"];
/// The words of which programs make the `Variant` tag of a game with the ordinary rules.
const CHESS_WORDS: [&str; 13] = [
    "chess",
    "standard",
    "normal",
    "classical",
    "from",
    "position",
    "setup",
    "custom",
    "odds",
    "handicap",
    "thematic",
    "nocastle",
    "shuffle",
];
/// Likewise for Chess960. A word comes before those that are part of it.
const CHESS960_WORDS: [&str; 9] =
    ["960", "fischerandom", "fischer", "random", "double", "wildfr", "dfrc", "frc", "freestyle"];

pub(in crate::chess::notation) fn read(
    file: &mut TextFile<'_>,
    settings: &Settings,
    sink: &mut OpeningSink<'_, Chess>,
) -> Result<(), ReadError> {
    let mut reader = PgnReader::new(*settings);
    while let Some((line, game)) = reader.next_game(file)? {
        if sink(line, game).is_break() {
            break;
        }
    }
    Ok(())
}

/// A game or its fault, with the line on which it starts.
type Numbered = (usize, Result<GameTree<Chess>, ReadError>);

pub(crate) struct PgnReader {
    splitter: Splitter,
    settings: Settings,
    /// The languages that the file's games so far leave open, the likeliest first.
    languages: Vec<&'static Language>,
}

/// A main line as one language reads it, up to the first move that it cannot.
struct Reading {
    language: &'static Language,
    actions: Vec<Action<Chess>>,
    end: Chess,
    fault: Option<Phrase>,
}

impl PgnReader {
    pub fn new(settings: Settings) -> Self {
        Self { splitter: Splitter::default(), settings, languages: LANGUAGES.iter().collect() }
    }

    /// An error is one of the whole file, which cannot be read further.
    pub fn next_game(&mut self, file: &mut TextFile<'_>) -> Result<Option<Numbered>, ReadError> {
        Ok(self.splitter.next_game(file)?.map(|text| (text.first_line, self.replay(text))))
    }

    fn replay(&mut self, text: GameText) -> Result<GameTree<Chess>, ReadError> {
        if let Some(fault) = text.fault {
            return Err(fault);
        }
        let start = self.start(&text)?;
        let Reading { actions, language, .. } = self.main_line(&start, &text.moves)?;
        let mut game = tree::build(start, actions, language, text.tokens);
        // Left empty, these would hide the ones that are written in their place.
        let is_needed = |name: &str| NEEDED_TAGS.iter().any(|it| it.eq_ignore_ascii_case(name));
        let tags =
            text.tags.into_iter().filter(|tag| !(tag.value.is_empty() && is_needed(&tag.name)));
        game.tags = tags.map(|tag| (tag.name, tag.value)).collect();
        Ok(game)
    }

    fn start(&self, text: &GameText) -> Result<Chess, ReadError> {
        let mut settings = self.settings;
        if let Some(tag) = text.tag("Variant") {
            settings.chess960 |= is_chess960(&tag.value).ok_or_else(|| {
                let quoted = excerpt(&tag.value);
                ReadError::at(tag.line, phrase!("the variant '{quoted}' is not chess", quoted))
            })?;
        }
        let (line, start) = match text.tag("FEN") {
            Some(tag) => (tag.line, read_start(&tag.value, &settings)),
            None => (text.first_line, Chess::start(&settings)),
        };
        start.map_err(|error| ReadError::at(line, error.phrase()))
    }

    /// A game's language has all its letters, and makes all its moves legal. English comes first,
    /// as the standard says, unless earlier games have ruled it out.
    fn main_line(&mut self, start: &Chess, moves: &[MoveText]) -> Result<Reading, ReadError> {
        let can_spell = |language: &&Language| {
            moves.iter().all(|written| written.is_null || language.can_spell(&written.text))
        };
        let mut languages: Vec<_> = self.languages.iter().copied().filter(can_spell).collect();
        if languages.is_empty() {
            // Files in different languages get joined.
            languages = LANGUAGES.iter().filter(can_spell).collect();
        }
        let read = |language| Reading::of(start, moves, language);
        let english = read(ENGLISH);
        let may_be_english = languages.first() == Some(&ENGLISH);
        if may_be_english && english.fault.is_none() {
            self.languages = languages;
            return Ok(english);
        }
        let (mut whole, broken): (Vec<_>, Vec<_>) =
            languages.into_iter().map(read).partition(|reading| reading.fault.is_none());
        let Some(first) = whole.first() else {
            // In no language, a capital may still be a pawn's file that was typed carelessly.
            let is_open = self.languages.first() == Some(&ENGLISH) || broken.is_empty();
            let readings = is_open.then_some(english).into_iter().chain(broken);
            let furthest = readings.min_by_key(|reading| moves.len() - reading.actions.len());
            return furthest.expect("non-empty").if_whole(moves);
        };
        if may_be_english && english.has_mover(moves) {
            // A mistake in English is as likely.
            return Err(ambiguity(start, moves, &english, first));
        }
        if let Some(other) = whole.iter().find(|other| other.agreement(first) < moves.len()) {
            return Err(ambiguity(start, moves, first, other));
        }
        self.languages = whole.iter().map(|reading| reading.language).collect();
        Ok(whole.swap_remove(0))
    }
}

impl Reading {
    fn of(start: &Chess, moves: &[MoveText], language: &'static Language) -> Self {
        let (mut end, mut actions) = (start.clone(), Vec::with_capacity(moves.len()));
        let played = moves.iter().try_for_each(|written| {
            actions.push(if written.is_null {
                end =
                    end.after_null_move().ok_or(phrase!("a side that is in check cannot pass"))?;
                Action::Pass(Box::new(end.clone()))
            } else {
                let found = find_move(end.position(), &language.to_english(&written.text))?;
                end.play(found);
                Action::Move(found)
            });
            Ok(())
        });
        Self { language, actions, end, fault: played.err() }
    }

    fn if_whole(self, moves: &[MoveText]) -> Result<Self, ReadError> {
        match self.fault {
            None => Ok(self),
            Some(reason) => Err(refusal(&self.end, &moves[self.actions.len()], reason)),
        }
    }

    /// Whether the side to move has the kind of piece that the next move names.
    fn has_mover(&self, moves: &[MoveText]) -> bool {
        let position = self.end.position();
        let role = self.language.role(mover_letter(&moves[self.actions.len()].text));
        role.is_some_and(|role| position.pieces(position.side_to_move(), role).any())
    }

    /// For how many plies two readings are the same.
    fn agreement(&self, other: &Self) -> usize {
        let is_same = |pair: &(&Action<Chess>, &Action<Chess>)| match pair {
            (Action::Move(one), Action::Move(other)) => one == other,
            _ => true,
        };
        self.actions.iter().zip(&other.actions).take_while(is_same).count()
    }
}

/// Names the first move on which two readings differ.
fn ambiguity(start: &Chess, moves: &[MoveText], one: &Reading, other: &Reading) -> ReadError {
    let ply = one.agreement(other);
    let before = Reading::of(start, &moves[..ply], one.language).end;
    let [one, other] = [one, other].map(|reading| {
        let language = Phrase::new(reading.language.name);
        match reading.actions.get(ply) {
            Some(&Action::Move(found)) => {
                phrase!("{san} in {language}", san = san(before.position(), found), language)
            }
            _ => phrase!("illegal in {language}", language),
        }
    });
    let reason = phrase!(
        "the language of the piece letters is ambiguous: it is {one}, and {other}",
        one,
        other
    );
    refusal(&before, &moves[ply], reason)
}

fn refusal(before: &Chess, written: &MoveText, reason: Phrase) -> ReadError {
    let (side, number) = (before.position().side_to_move(), before.position().fullmove_number());
    let (side, cause) = (side.phrase(), GameError::bad_move(&written.text, reason).phrase());
    ReadError::at(written.line, phrase!("{side}'s move {number}: {cause}", side, number, cause))
}

/// Whether a variant is Chess960 rather than chess. `None` if it is neither.
fn is_chess960(variant: &str) -> Option<bool> {
    let without = |name: String, word: &&str| name.replace(word, "");
    let name = variant.to_lowercase().replace(|next: char| !next.is_alphanumeric(), "");
    let rest = CHESS_WORDS.iter().fold(name, without);
    let is_special = !rest.is_empty();
    CHESS960_WORDS.iter().fold(rest, without).is_empty().then_some(is_special)
}
