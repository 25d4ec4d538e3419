//! Conversations with the engine. One is accepted if none of its commands is refused.
//!
//! Only the player `random` takes part, since the others have options that would let an input
//! write files or claim any amount of memory.

use std::io::{self, Cursor, Write};
use std::sync::{Arc, Mutex};

use super::any_game::AnyGame;
use super::{Target, texts};
use crate::game::{Game, GameEntry, Limits, Settings};
use crate::hex;
use crate::protocol::{self, Dialect, Options, gtp};

pub(super) const UCI_AND_UGI: Target = Target {
    name: "uci",
    seeds: || {
        texts(&[
            "chess:uci\nsetoption name UCI_Chess960 value true\nucinewgame\nisready\n\
             position startpos moves e2e4 e7e5\ngo wtime 100 btime 100 winc 1 binc 1 movestogo 2\n",
            "chess:position fen r3k2r/1P6/8/3pP3/8/8/8/R3K2R w KQkq d6 0 9 moves e5d6 e8g8 b7a8q\n\
             d\ngo ponder depth 2 searchmoves f8a8\nponderhit\ngo infinite\nstop\nexplain\nquit\n",
            "hexapawn:ugi\nsetoption name Size value 4x3\nposition startpos moves a1a2\n\
             query moves\ngo mate 1\n",
            "tictactoe:setoption name Line value 2\nsetoption name Seed value 7\n\
             position fen 3/1x1/3 o\nquery result\ngo nodes 5\nhelp\n",
            "hex:setoption name Swap value true\nuginewgame\nposition startpos moves a2 swap\n\
             query p1turn\nquery gameover\ngo p1time 5 p2inc 1 movetime 3\n",
        ])
    },
    try_input: |input| !mentions(input, &["perft"]) && Conversation.try_with_named_game(input),
};

pub(super) const GTP: Target = Target {
    name: "gtp",
    seeds: || {
        texts(&[
            "1 name\n2 boardsize 4 3\nparam_game allow_swap 1\nplay b a2\nplay w swap-pieces\n\
             undo\nplay w swap-sides\ngenmove w\nundo\nshowboard\nall_legal_moves\n\
             play b a1\nplay b a3\nfinal_score\nquit\n",
            "hexgui-analyze_commands\nboardsize 3\ntime_settings 5 1 2\ntime_left white 3.5 1\n\
             play black b2 # remark\nplay w pass\nreg_genmove w\n# interrupt\nplay b resign\nclear_board\n",
            "boardsize 5\nplay b c3\nmatchbox-connections b\nmatchbox-proof w\nmatchbox-candidates w\n\
             vc-build b\nmatchbox-heat w\ngenmove w\nmatchbox-why\n\
             param_player ponder 1\nparam_dfpn timelimit 2\n",
        ])
    },
    try_input: |input| {
        !mentions(input, &["loadsgf", "dfpn-"]) && {
            let (lines, replies) = (Cursor::new(input.to_vec()), Replies::default());
            gtp::serve(options(hex::entry()), Limits::default(), lines, replies.clone()).is_ok()
                && !replies.any_starts_with("?")
        }
    },
};

/// Finds the commands that may rightly take for ever, or that read any file.
fn mentions(input: &[u8], words: &[&str]) -> bool {
    let text = String::from_utf8_lossy(input).to_lowercase().replace(char::is_control, "");
    words.iter().any(|word| text.contains(word))
}

struct Conversation;

impl AnyGame for Conversation {
    fn try_with<G: Game>(&self, entry: GameEntry<G>, input: &[u8]) -> bool {
        let (lines, replies) = (Cursor::new(input.to_vec()), Replies::default());
        protocol::serve(options(entry), Dialect::Ugi, lines, replies.clone()).is_ok()
            && !replies.any_starts_with("info string ERROR")
    }
}

fn options<G: Game>(mut entry: GameEntry<G>) -> Options<G> {
    entry.players.retain(|player| player.name == "random");
    Options::new(entry, Settings::default(), None).expect("every game has the player `random`")
}

/// What the engine has said. Clones share it, since the engine keeps the one that it is given.
#[derive(Clone, Default)]
struct Replies(Arc<Mutex<Vec<u8>>>);

impl Replies {
    fn any_starts_with(&self, start: &str) -> bool {
        let bytes = self.0.lock().expect("no panic");
        String::from_utf8_lossy(&bytes).lines().any(|line| line.starts_with(start))
    }
}

impl Write for Replies {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.lock().expect("no panic").write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
