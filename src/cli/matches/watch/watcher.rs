//! Joins a match to the page that shows it, which know nothing of each other.

use std::io::{self, Write};
use std::net::SocketAddr;
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Context;

use crate::arena::{GameLabel, Observer, StoredGame, Summary};
use crate::cli::interrupt::was_interrupted;
use crate::cli::serve::{listen, open_browser};
use crate::game::{BySeat, Ending, Game, GameEntry, MoveNote, Record};
use crate::storage::WriteError;
use crate::web::{Broadcast, Feed};

/// A short match gives the browser this long, from its start, to arrive.
const TIME_TO_ARRIVE: Duration = Duration::from_secs(20);
const TIME_TO_RELOAD: Duration = Duration::from_secs(2);
/// For the last update to reach the tabs.
const TIME_TO_SEND: Duration = Duration::from_millis(300);

pub(super) struct Watcher<G: Game> {
    feed: Arc<Feed<G>>,
    broadcast: Broadcast,
    address: SocketAddr,
    opens_browser: bool,
    started: Instant,
}

/// A match matters more than its remarks, so errors are ignored.
fn say(text: &str) {
    let _ = writeln!(io::stderr(), "{text}");
}

impl<G: Game> Watcher<G> {
    pub fn start(entry: &GameEntry<G>, port: u16, opens_browser: bool) -> anyhow::Result<Self> {
        let (listener, feed) = (listen(port)?, Arc::new(Feed::new(entry)));
        let address = listener.local_addr()?;
        let broadcast =
            Broadcast::start(listener, Arc::clone(&feed)).context("cannot start a thread")?;
        Ok(Self { feed, broadcast, address, opens_browser, started: Instant::now() })
    }

    fn url(&self) -> String {
        format!("http://{}/", self.address)
    }
}

impl<G: Game> Observer<G> for Watcher<G> {
    fn match_started(&self, summary: &Summary) {
        self.standings_changed(summary);
        say(&format!("Watch at {}", self.url()));
        if self.opens_browser
            && let Err(advice) = open_browser(self.address)
        {
            say(&advice);
        }
    }

    fn game_started(
        &self,
        game: GameLabel<'_>,
        opening: &Record<G>,
        clocks: BySeat<Option<Duration>>,
    ) {
        self.feed.start_game(game.number, game.names, opening, clocks);
    }

    fn move_played(&self, number: u64, played: G::Move, note: &MoveNote) {
        self.feed.add_move(number, played, note);
    }

    fn game_ended(&self, number: u64, ending: &Ending) {
        self.feed.end_game(number, ending);
    }

    fn game_stored(&self, game: &StoredGame<'_>) -> Result<(), WriteError> {
        self.feed.count_game(game.label.number);
        Ok(())
    }

    fn wants_standings(&self) -> bool {
        self.feed.wants_standings()
    }

    fn standings_changed(&self, summary: &Summary) {
        self.feed.set_standings(summary.scoreboard(), false);
    }

    fn match_ended(&self, summary: &Summary) {
        self.feed.set_standings(summary.scoreboard(), true);
        self.broadcast.update_all();
        if self.broadcast.has_tabs() {
            thread::sleep(TIME_TO_SEND);
        }
    }

    fn linger(&self) {
        let has_tabs = self.broadcast.has_tabs();
        let mut deadline = self.started + TIME_TO_ARRIVE;
        if !has_tabs && Instant::now() >= deadline {
            return;
        }
        let url = self.url();
        say(&format!("The games stay at {url} while that page is open, or until Ctrl-C."));
        while !was_interrupted() {
            if self.broadcast.has_tabs() {
                deadline = Instant::now() + TIME_TO_RELOAD;
            } else if Instant::now() >= deadline {
                return;
            }
            thread::sleep(Duration::from_millis(100));
        }
    }
}
