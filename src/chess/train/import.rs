//! Turns PGN with scores, as engine matches write it, into self-play games.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;

use super::data::{DataError, GameResult, MATE_SCORE, Origin, Reader, ScoredMove};
use super::data::{StoredGame, Writer};
use crate::chess::Chess;
use crate::chess::board::{Color, Position};
use crate::chess::eval::wdl_model::WdlModel;
use crate::chess::notation::{PgnReader, pgn_tags};
use crate::game::{Action, Game, GameTree, Outcome, Seat, Settings};
use crate::storage::{ReadError, TextFile};

/// The seed of every imported game. Its number is a hash of the game.
const SEED: u64 = u64::from_le_bytes(*b"imported");

/// Why a game was left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, thiserror::Error)]
pub(crate) enum Skip {
    #[error("already in the file")]
    Duplicate,
    #[error("unfinished")]
    Unfinished,
    #[error("forfeited")]
    Forfeit,
    #[error("with a result that play does not explain")]
    Unexplained,
    #[error("without scores")]
    Unscored,
    #[error("unreadable")]
    Unreadable,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum ImportError {
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error(transparent)]
    Write(#[from] DataError),
}

/// Adds games to a file, each at most once.
pub(crate) struct Importer {
    writer: Writer,
    origins: HashSet<Origin>,
    pub games: u64,
    pub kept_positions: usize,
    pub skipped: BTreeMap<Skip, u64>,
}

impl Importer {
    pub fn open(path: &Path) -> Result<Self, DataError> {
        // Windows lets nobody else read a file that the writer has locked.
        let origins =
            if path.is_file() { Reader::open(path)?.origins_of(SEED)? } else { HashSet::new() };
        let writer = Writer::open(path)?;
        Ok(Self { writer, origins, games: 0, kept_positions: 0, skipped: BTreeMap::new() })
    }

    /// `on_fault` hears of each game that cannot be read.
    pub fn add_file(
        &mut self,
        file: &mut TextFile<'_>,
        mut on_fault: impl FnMut(ReadError),
    ) -> Result<(), ImportError> {
        let mut reader = PgnReader::new(Settings::default());
        while let Some((_, saved)) = reader.next_game(file)? {
            let saved = saved.map_err(&mut on_fault).map_err(|()| Skip::Unreadable);
            let is_new = |game: StoredGame| self.origins.insert(game.origin).then_some(game);
            let game = saved.and_then(|saved| convert(&saved)).map(is_new);
            match game.and_then(|game| game.ok_or(Skip::Duplicate)) {
                Ok(game) => {
                    self.writer.append(&game)?;
                    self.games += 1;
                    self.kept_positions += game.kept_samples().count();
                }
                Err(skip) => *self.skipped.entry(skip).or_default() += 1,
            }
        }
        Ok(())
    }
}

/// A position, and the move played in it if that has a score.
type Turn = (Position, Option<ScoredMove>);

/// A stored game has a score for every move, so it is the last run of scored moves.
fn convert(saved: &GameTree<Chess>) -> Result<StoredGame, Skip> {
    let result = played_result(saved)?;
    let (turns, end) = replay(saved);
    let mut runs = turns.rsplit(|(_, scored)| scored.is_none());
    let run = runs.find(|run| !run.is_empty()).ok_or(Skip::Unscored)?;
    let run = &run[run.len().saturating_sub(u16::MAX.into())..];
    let moves: Vec<_> = run.iter().filter_map(|&(_, scored)| scored).collect();

    // OpenBench drops the tag and the comment that tell of a forfeit, so the play must.
    let is_adjudicated = termination(saved) == "adjudication";
    let expected = match end.outcome() {
        Some(outcome) => result_of(outcome),
        None if is_adjudicated => result,
        None => GameResult::likeliest(&run[run.len() - 1].0, moves[moves.len() - 1].score),
    };
    if result != expected {
        return Err(Skip::Unexplained);
    }
    let start = run[0].0;
    Ok(StoredGame { origin: origin(&start, &moves), start, moves, result })
}

fn result_of(outcome: Outcome) -> GameResult {
    match outcome {
        Outcome::Win(Seat::First) => GameResult::WhiteWins,
        Outcome::Win(Seat::Second) => GameResult::BlackWins,
        Outcome::Draw => GameResult::Draw,
    }
}

fn termination(saved: &GameTree<Chess>) -> String {
    saved.tag("Termination").unwrap_or_default().to_lowercase()
}

/// The result, unless the tags show that play did not decide it.
fn played_result(saved: &GameTree<Chess>) -> Result<GameResult, Skip> {
    let result =
        result_of(saved.tag("Result").and_then(pgn_tags::outcome).ok_or(Skip::Unfinished)?);
    let plies = saved.tag("PlyCount").and_then(|count| count.parse().ok());
    match &termination(saved)[..] {
        "unterminated" => Err(Skip::Unfinished),
        "" | "normal" | "adjudication" if plies > Some(saved.plies()) => Err(Skip::Unfinished),
        "" | "normal" | "adjudication" => Ok(result),
        _ => Err(Skip::Forfeit),
    }
}

/// Each turn of the main line, and the game at its end.
fn replay(saved: &GameTree<Chess>) -> (Vec<Turn>, Chess) {
    let (mut game, mut turns) = (saved.start.clone(), Vec::new());
    let plies: Vec<_> = saved.main_line().map(|id| saved.node(id)).collect();
    for ply in &plies {
        let position = *game.position();
        let scored = match ply.action {
            Action::Move(played) => {
                read_score(&ply.comment(), &position).map(|score| ScoredMove { played, score })
            }
            _ => None,
        };
        turns.push((position, scored));
        ply.action.apply(&mut game);
    }
    // Engines may play a forced move without a search. It is worth what follows it.
    for index in (1..turns.len()).rev() {
        if let [(position, scored @ None), (_, Some(next))] = &mut turns[index - 1..=index]
            && matches!(plies[index - 1].action, Action::Move(_))
            && let [played] = position.legal_moves()[..]
        {
            *scored = Some(ScoredMove { played, score: next.score });
        }
    }
    (turns, game)
}

/// A comment such as `+0.31/12 0.25s` or `-M4/20` has the mover's normalized score and the depth.
/// This gives the search's own centipawns, for White.
fn read_score(comment: &str, position: &Position) -> Option<i16> {
    let (score, depth) = comment.split([' ', ',']).next()?.split_once('/')?;
    depth.parse().ok().filter(|&depth: &u32| depth > 0)?;
    let size = score.strip_prefix(['+', '-']).unwrap_or(score);
    let size = match size.strip_prefix('M') {
        Some(plies) => plies.parse().ok().map(|_: u32| MATE_SCORE)?,
        None => {
            let pawns =
                size.parse().ok().filter(|pawns: &f64| pawns.is_finite() && *pawns >= 0.0)?;
            let normalized = (100.0 * pawns).round().min((MATE_SCORE - 1).into());
            WdlModel::of(position).denormalized(normalized as i32) as i16
        }
    };
    let favours_white = score.starts_with('-') == (position.side_to_move() == Color::Black);
    Some(if favours_white { size } else { -size })
}

/// The same for a game however its file is laid out, in every release: FNV-1a of its text.
fn origin(start: &Position, moves: &[ScoredMove]) -> Origin {
    let mut text = start.shredder_fen();
    text.extend(moves.iter().map(|scored| scored.played.text(true)));
    let mix = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    Origin { seed: SEED, number: text.bytes().fold(0xcbf2_9ce4_8422_2325, mix) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::read_pgn;

    fn converted(pgn: &str) -> Result<StoredGame, Skip> {
        convert(&read_pgn(pgn.as_bytes()).unwrap().next().unwrap().unwrap())
    }

    /// Each move with its score as engines report it, but for White.
    fn moves(pgn: &str) -> String {
        let game = converted(pgn).unwrap();
        let texts = game.samples().map(|sample| {
            let score = WdlModel::of(&sample.position).normalized(sample.score.into());
            format!("{} {score}", sample.played.text(true))
        });
        texts.collect::<Vec<_>>().join(", ")
    }

    #[test]
    fn every_writers_comments_give_the_same_game() {
        let games = [
            "1. f3 {book} e5 {+0.40/9 0.010s} 2. g4 {-M2/3 0.001s} Qh4# {+M1/1 0s, Black mates} 0-1",
            "f3 {book} e5 {+0.40/9} g4 {-M2/3} Qh4# {+M1/1, line=a} 0-1",
            "1. f3 e5 {+0.40/9\n0.010s, n=10, sd=4} 2. g4 {-M2/3 1s} Qh4# {+M1/1 1s} 0-1",
            "1. f3 {book} 1... e5 {+0.40/9 0.010s [%clk 0:00:01.000]} 2. g4 {-M2/3 0.001s} \
             2... Qh4# {+M1/1 0.000s} {checkmate} 0-1",
        ];
        let first = converted(games[0]).unwrap();
        assert_eq!(moves(games[0]), "e7e5 -40, g2g4 -32000, d8h4 -32000");
        assert_eq!(
            (first.result, first.origin.number),
            (GameResult::BlackWins, 0xfb8c_9f46_0f18_9f7a)
        );
        assert!(games.iter().all(|game| converted(game).as_ref() == Ok(&first)));
    }

    #[test]
    fn one_pawn_becomes_the_score_of_an_even_chance() {
        let score = read_score("+1.00/5", &Position::start()).unwrap();
        assert_eq!(WdlModel::of(&Position::start()).chances(score.into()).win, 500);
        for (comment, expected) in [
            ("-7.82/5", Some(-782)),
            ("0.00/5", Some(0)),
            ("+199.90/5", Some(19_990)),
            ("+9999.99/5", Some(MATE_SCORE - 1)),
            ("+0.31/0", None),
            ("/0 0.001s", None),
            ("NaN/3", None),
            ("unknown", None),
        ] {
            assert_eq!(read_score(comment, &Position::start()), expected, "{comment}");
        }
    }

    #[test]
    fn a_game_is_its_last_run_of_scored_moves() {
        let gap = "1. e4 {+0.10/5} e5 {unknown} 2. Nf3 {+0.20/5} Nc6 {-0.30/5} 3. d4 1/2-1/2";
        assert_eq!(moves(gap), "g1f3 20, b8c6 30");
        let forced = "1. e4 f6 {-0.90/5} 2. Qh5+ {0.00/5} g6 {0.001s} 3. Qd1 {+0.10/5} 1/2-1/2";
        assert_eq!(moves(forced), "f7f6 90, d1h5 0, g7g6 10, h5d1 10");
    }

    #[test]
    fn chess960_keeps_its_castling() {
        let pgn = "[FEN \"nrbbqkrn/pppppppp/8/8/8/8/PPPPPPPP/NRBBQKRN w KQkq - 0 1\"]\n\
                   [Variant \"fischerandom\"] O-O {+0.10/5} O-O {0.00/5} 1/2-1/2";
        assert_eq!(moves(pgn), "f1g1 10, f8g8 0");
    }

    #[test]
    fn only_results_that_play_decided_are_learned_from() {
        let level = "1. e4 {+0.20/5} e5 {-0.20/5}";
        for (pgn, expected) in [
            (format!("{level} *"), Err(Skip::Unfinished)),
            (format!("[Result \"1/2-1/2\"] [PlyCount \"90\"] {level}"), Err(Skip::Unfinished)),
            (format!("[Termination \"time forfeit\"] {level} 1/2-1/2"), Err(Skip::Forfeit)),
            (format!("[Termination \"illegal move\"] {level} 1-0"), Err(Skip::Forfeit)),
            (format!("{level} 1-0"), Err(Skip::Unexplained)),
            (format!("{level} 2. Qh5 {{-9.00/5}} 1/2-1/2"), Err(Skip::Unexplained)),
            ("1. f3 e5 2. g4 Qh4# {+M1/1} 1-0".to_owned(), Err(Skip::Unexplained)),
            ("1. f3 {book} e5 2. g4 Qh4# 0-1".to_owned(), Err(Skip::Unscored)),
            (format!("[Termination \"adjudication\"] {level} 1-0"), Ok(GameResult::WhiteWins)),
            (format!("{level} 2. Qh5 {{-9.00/5}} 0-1"), Ok(GameResult::BlackWins)),
            (format!("[Result \"½-½\"] {level} ½-½"), Ok(GameResult::Draw)),
        ] {
            assert_eq!(converted(&pgn).map(|game| game.result), expected, "{pgn}");
        }
    }
}
