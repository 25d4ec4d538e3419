//! Hex, on a board of up to 19x19, with an optional swap.
//!
//! - `rules` is the game, on `cells` and `geometry`. `free_play` lifts the rules for an editor, and
//!   `sgf` and `hexworld` read and write saved games and links.
//! - `bridges` is the player that a person can follow, on `chain` and `count`.
//! - `knowledge` is H-search and inferior cell analysis, which `survey` shows to a front end.
//!   `coach` says with it what a stone does.
//!   `solver` is a depth-first proof-number search (DFPN) on top of it.
//! - `mcts` is the engine: Monte Carlo tree search with those proofs, and with the policy and value
//!   network of `policy_value`, which `train` learns.

mod bridges;
mod cells;
mod chain;
mod coach;
mod count;
mod free_play;
mod geometry;
mod hexworld;
mod knowledge;
mod mcts;
mod policy_value;
mod rules;
mod sgf;
mod solver;
mod survey;
#[cfg(test)]
mod tests;
#[cfg(not(target_family = "wasm"))]
pub(crate) mod train;

pub(crate) use free_play::FreePlay;
pub(crate) use policy_value::Weights;
pub(crate) use rules::{DIAGRAM, Hex, Move};
pub(crate) use sgf::stages_of_first_game;
pub(crate) use survey::{Survey, VirtualConnection};

use crate::game::{Analysis, Balance, GameEntry, Setting, Settings, Size};
use crate::players::random;

const RULES: &[&str] = &[
    "Black starts. Take turns to put a stone on any empty cell.",
    "Black wins by joining top and bottom with a chain of stones, White by joining left and right. There are no draws.",
    "With the swap rule, White may answer the first stone by taking it over, mirrored.",
];

/// The game and its players, for the catalog.
pub(crate) fn entry() -> GameEntry<Hex> {
    let players = vec![mcts::entry(), bridges::entry(), random::entry()];
    GameEntry {
        rules: RULES,
        first_settings: Settings {
            size: Some(Size { columns: 7, rows: 7 }),
            ..Settings::default()
        },
        records: sgf::record_format(),
        openings: sgf::opening_source(),
        link: Some(hexworld::link),
        split_moves: hexworld::split_moves,
        has_draws: false,
        analysis: Analysis {
            player: "mcts",
            nodes: 100,
            // Its score is its chance of winning, from -100 to 100.
            chance: |score| f64::from(score + 100) / 200.0,
            ..Analysis::by_proofs()
        },
        // A chance of winning from 35% to 65%.
        balance: Some(Balance { nodes: 32, limit: 30 }),
        solver: Some(solver::solve),
        own_coach: Some(|| Box::<coach::HexCoach>::default()),
        ..GameEntry::new(DIAGRAM.title, &[Setting::Size, Setting::Swap], players)
    }
}
