//! Conversations with the engine.
//!
//! Only the player `random` takes part, since the others have options that would let an input
//! write files or claim any amount of memory.

use std::io::{self, Cursor};

use super::{Target, texts, with_game};
use crate::game::{Game, GameEntry, Limits, Settings};
use crate::hex;
use crate::protocol::{self, Dialect, Options, gtp};

/// The first byte picks the game.
pub(super) const UCI_AND_UGI: Target = Target {
    name: "uci",
    seeds: || {
        texts(&[
            "0uci\nsetoption name UCI_Chess960 value true\nucinewgame\nisready\n\
             position startpos moves e2e4 e7e5\ngo wtime 100 btime 100 winc 1 binc 1 movestogo 2\n",
            "0position fen r3k2r/1P6/8/3pP3/8/8/8/R3K2R w KQkq d6 0 9 moves e5d6 e8g8 b7a8q\nd\neval\n\
             go ponder depth 2 searchmoves f8a8\nponderhit\ngo infinite\nstop\nexplain\nquit\n",
            "1ugi\nsetoption name Size value 4x3\nposition startpos moves a1a2\nquery moves\ngo mate 1\n",
            "2setoption name Line value 2\nsetoption name Seed value 7\nposition fen 3/1x1/3 o\n\
             query result\ngo nodes 5\nhelp\n",
            "3setoption name Swap value true\nuginewgame\nposition startpos moves a2 swap\n\
             query p1turn\nquery gameover\ngo p1time 5 p2inc 1 movetime 3\n",
        ])
    },
    try_input: |input| match input {
        [game, lines @ ..] if !mentions(lines, &["perft"]) => with_game!(game, converse(lines)),
        _ => false,
    },
};

pub(super) const GTP: Target = Target {
    name: "gtp",
    seeds: || {
        texts(&[
            "1 name\n2 boardsize 4 3\nparam_game allow_swap 1\nplay b a2\nplay w swap-pieces\n\
             genmove b\nundo\nplay w swap-sides\nshowboard\nfinal_score\nall_legal_moves\nquit\n",
            "hexgui-analyze_commands\nboardsize 3\ntime_settings 5 1 2\ntime_left white 3.5 1\n\
             play black b2 # remark\nplay w pass\nreg_genmove w\n# interrupt\nplay b resign\nclear_board\n",
            "boardsize 5\nplay b c3\nmatchbox-connections b\nmatchbox-proof w\nmatchbox-candidates w\n\
             vc-build b\nmatchbox-heat w\nmatchbox-why\nparam_player ponder 1\nparam_dfpn timelimit 2\n",
        ])
    },
    try_input: |input| {
        !mentions(input, &["loadsgf", "dfpn-"]) && {
            let lines = Cursor::new(input.to_vec());
            gtp::serve(options(hex::entry()), Limits::default(), lines, io::sink()).is_ok()
        }
    },
};

/// Finds the commands that may rightly take for ever, or that read any file.
fn mentions(input: &[u8], words: &[&str]) -> bool {
    let text = String::from_utf8_lossy(input).to_lowercase().replace(char::is_control, "");
    words.iter().any(|word| text.contains(word))
}

fn converse<G: Game>(entry: GameEntry<G>, lines: &[u8]) -> bool {
    protocol::serve(options(entry), Dialect::Ugi, Cursor::new(lines.to_vec()), io::sink()).is_ok()
}

fn options<G: Game>(mut entry: GameEntry<G>) -> Options<G> {
    entry.players.retain(|player| player.name == "random");
    Options::new(entry, Settings::default(), None).expect("every game has the player `random`")
}
