//! Rating the limited levels: each rung meets the next, and opponents whose ratings are given.

mod ratings;

use std::fmt;
use std::path::Path;
use std::time::Duration;

use fastrand::Rng;

use crate::chess::board::{Move, Position};
use crate::chess::eval::Evaluator;
use crate::chess::eval::interpolation::InterpolatedTable;
use crate::chess::eval::nnue::Network;
use crate::chess::search::{Handicap, LimitedSearcher, Task, TimeManager, Turn};
use crate::chess::{Chess, Ladder};
use crate::game::{Control, Game, Limits, Outcome, PlayerError, Record, Seat};
use crate::storage::TextFile;
pub(crate) use ratings::Ratings;

/// A game that lasts this long is a draw.
const MOST_PLIES: usize = 500;
/// A pairing with a costlier rung than this gets fewer games.
const CHEAP_NODES: u64 = 1_500;

/// Chooses the moves of one side.
pub(crate) type Mover<'a> = dyn FnMut(&Record<Chess>) -> Result<Move, PlayerError> + 'a;

/// A rung or an anchor, known by the rating that it had before the games.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Entrant {
    Rung(i32),
    /// An outside engine, which fixes the scale.
    Anchor(i32),
}

impl fmt::Display for Entrant {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&match self {
            Self::Rung(rating) => format!("level {rating}"),
            Self::Anchor(rating) => format!("Stockfish {rating}"),
        })
    }
}

/// A rung, its opponent, and how many games they are to play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Pairing {
    pub rung: i32,
    pub opponent: Entrant,
    pub games: u32,
}

/// A pairing's result, for its rung.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PairingResult {
    pub pairing: Pairing,
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
}

/// Reads a table in the form of `tables/levels.txt`.
pub(crate) fn read(path: &Path) -> Result<Ladder, PlayerError> {
    Ok(Ladder::new(InterpolatedTable::read(TextFile::open(path)?)?)?)
}

/// Each rung meets the one below it, and each anchor the two rungs nearest to it.
pub(crate) fn pairings(ladder: &Ladder, anchors: &[i32], most_games: u32) -> Vec<Pairing> {
    let pairing = |rung, opponent, most_games: u32| {
        let share = u64::from(most_games) * CHEAP_NODES / ladder.handicap(rung).nodes;
        let games = share.clamp((most_games / 5).into(), most_games.into()) as u32;
        Pairing { rung, opponent, games: games.max(1).next_multiple_of(2) }
    };
    let mut rungs = ladder.ratings();
    let steps = rungs.windows(2).map(|pair| pairing(pair[1], Entrant::Rung(pair[0]), most_games));
    let mut pairings: Vec<_> = steps.collect();
    for &anchor in anchors {
        rungs.sort_by_key(|rung| rung.abs_diff(anchor));
        let nearest = rungs[..2].iter();
        pairings
            .extend(nearest.map(|&rung| pairing(rung, Entrant::Anchor(anchor), most_games / 3)));
    }
    pairings
}

/// Plays as the player `nnue` does under a handicap.
pub(crate) fn limited_mover(handicap: Handicap, seed: u64) -> Box<Mover<'static>> {
    let evaluator = Evaluator::network(Network::built_in());
    let (mut searcher, mut rng) = (LimitedSearcher::new(evaluator), Rng::with_seed(seed));
    Box::new(move |record| {
        let game = record.current();
        let time_manager = TimeManager::new(&Limits::default(), game, Duration::ZERO);
        let (moves, control) = (&game.legal_moves(), &Control::new());
        let task = Task { game, moves, multi_pv: 1, time_manager, control };
        let last_target = record.moves().last().map(|last| last.to());
        let turn = Turn { handicap, seed: rng.u64(..), last_target };
        Ok(searcher.choose(&task, turn, &mut |_| {}).best_move())
    })
}

impl Pairing {
    /// Plays from the usual start, with colours alternating. Both sides vary their own games.
    pub fn play(
        self,
        rung: &mut Mover<'_>,
        opponent: &mut Mover<'_>,
    ) -> Result<PairingResult, PlayerError> {
        let mut played = PairingResult { pairing: self, wins: 0, draws: 0, losses: 0 };
        for seat in Seat::ALL.into_iter().cycle().take(self.games as usize) {
            let mut record = Record::new(Chess::new(Position::start(), false));
            while record.current().outcome().is_none() && record.moves().len() < MOST_PLIES {
                let is_rungs_turn = record.current().seat_to_move() == seat;
                record.play(if is_rungs_turn { rung(&record) } else { opponent(&record) }?);
            }
            match record.current().outcome() {
                Some(Outcome::Win(winner)) if winner == seat => played.wins += 1,
                Some(Outcome::Win(_)) => played.losses += 1,
                Some(Outcome::Draw) | None => played.draws += 1,
            }
        }
        Ok(played)
    }
}
