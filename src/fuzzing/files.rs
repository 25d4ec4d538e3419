//! Books, self-play games and the learner's memory.

use std::cell::RefCell;
use std::path::Path;

use super::any_game::AnyGame;
use super::{Target, temporary_file, texts, think, with_checksum};
use crate::chess::train::data::Writer;
use crate::chess::train::summary::Summary;
use crate::chess::{self, Chess};
use crate::game::{Game, GameEntry, Notice, Player, Settings};
use crate::hex::{self, train};

thread_local! {
    /// Kept, since making a hash table takes longer than all the rest.
    static ENGINE: RefCell<Box<dyn Player<Chess>>> = RefCell::new(chess::engine());
}

/// Gives the chess engine a file's name. If it takes that, it thinks about the starting position
/// and the `others`. A file in which it finds a fault on the way is not accepted.
pub(super) fn use_in_chess(option: &str, path: &Path, others: &[&str]) -> bool {
    let settings = Settings::default();
    let others = others.iter().map(|fen| Chess::from_position_text(fen, &settings));
    let games = [Chess::start(&settings)].into_iter().chain(others);
    ENGINE.with_borrow_mut(|engine| {
        engine.set_option("OwnBook", "true").expect("an option");
        let is_accepted = engine.set_option(option, &path.to_string_lossy()).is_ok();
        if is_accepted {
            games.for_each(|game| think(engine.as_mut(), &game.expect("a position")));
        }
        let notices = engine.take_notices();
        engine.set_option(option, "").expect("no file is always allowed");
        is_accepted && !notices.iter().any(|notice| matches!(notice, Notice::Fault(_)))
    })
}

pub(super) const BOOK: Target = Target {
    name: "book",
    // The starting position's key, e2e4, and a weight.
    seeds: || vec![0x463b_9618_1691_fc9c_031c_0001_0000_0000_u128.to_be_bytes().repeat(2)],
    try_input: |input| {
        let (_folder, path) = temporary_file("book.bin", input);
        use_in_chess("BookFile", &path, &[])
    },
};

pub(super) const SELF_PLAY: Target = Target {
    name: "self-play",
    seeds: || vec![include_bytes!("../../tests/samples/self-play-1.games").to_vec()],
    try_input: |input| {
        let (_folder, path) = temporary_file("a.games", &with_first_game_sealed(input));
        let is_accepted = Summary::of(std::slice::from_ref(&path)).is_ok();
        drop(Writer::open(&path));
        assert!(!is_accepted || Summary::of(&[path]).is_ok(), "mending it has broken it");
        is_accepted
    },
};

/// docs/self-play.md gives the layout.
fn with_first_game_sealed(input: &[u8]) -> Vec<u8> {
    let sealed = || {
        let (header, games) = input.split_at_checked(12)?;
        let moves = usize::from(u16::from_le_bytes(*games.first_chunk()?));
        let (game, rest) = games.split_at_checked(53 + 4 * moves)?;
        Some([header, &with_checksum(game), rest.get(4..)?].concat())
    };
    sealed().unwrap_or_else(|| input.to_vec())
}

pub(super) const HEX_SELF_PLAY: Target = Target {
    name: "hex-self-play",
    seeds: || {
        texts(&[concat!(
            "{\"format\":\"matchbox hex games\",\"version\":1}\n",
            r#"{"side":3,"plies":[{"cell":0,"chance":0.5,"visits":[]},"#,
            r#"{"cell":4,"chance":0.9,"visits":[[4,20],[2,3]]}]}"#,
        )])
    },
    try_input: |input| {
        let (_folder, path) = temporary_file("games.jsonl", input);
        let Ok(games) = train::Games::open(&path) else { return false };
        let count = games.len();
        let recipe = train::Recipe {
            games: 1,
            sides: Vec::new(),
            simulations: 0,
            window: 1,
            examples: 0,
            rate: 0.0,
            blocks: 0,
        };
        train::Trainer::new(Some(hex::Weights::built_in()), games, recipe, 0).validate();
        assert_eq!(train::Games::open(&path).map(|games| games.len()).ok(), Some(count));
        true
    },
};

pub(super) const MEMORY: Target = Target {
    name: "memory",
    seeds: || {
        texts(&[
            concat!("hexapawn:", include_str!("../../tests/samples/memory-1-hexapawn.json")),
            concat!("tictactoe:", include_str!("../../tests/samples/memory-1-tictactoe.json")),
        ])
    },
    try_input: |input| Memory.try_with_named_game(input),
};

struct Memory;

impl AnyGame for Memory {
    fn try_with<G: Game>(&self, entry: GameEntry<G>, input: &[u8]) -> bool {
        let Ok(learner) = entry.player(Some("matchbox")) else { return false };
        let mut player = (learner.create)();
        let learner = player.as_learner().expect("a player that learns");
        learner.recall(&String::from_utf8_lossy(input)).is_ok() && {
            learner.shelf();
            let saved = learner.memory().expect("a memory that can be written");
            learner.recall(&saved).expect("its own memory");
            think(player.as_mut(), &G::start(&Settings::default()).expect("a start"));
            true
        }
    }
}
