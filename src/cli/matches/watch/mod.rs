//! The options for watching a match in the browser.

#[cfg(feature = "web")]
mod watcher;

use clap::Args;

use crate::arena::Observer;
use crate::game::{Game, GameEntry};

#[derive(Args)]
#[command(next_help_heading = "Watching")]
pub(super) struct WatchOptions {
    /// Open the browser on the running games, their scores and the standings
    #[arg(long)]
    watch: bool,
    /// The page's port, for this computer only [default: a free one]
    #[arg(long, value_name = "N", requires = "watch")]
    port: Option<u16>,
    /// Print the page's address without opening a browser
    #[arg(long, requires = "watch")]
    no_open: bool,
}

impl WatchOptions {
    /// Takes the port, if the match is to be watched.
    pub fn observer<G: Game>(
        &self,
        entry: &GameEntry<G>,
    ) -> anyhow::Result<Option<Box<dyn Observer<G>>>> {
        self.watch.then(|| self.watcher(entry)).transpose()
    }

    #[cfg(feature = "web")]
    fn watcher<G: Game>(&self, entry: &GameEntry<G>) -> anyhow::Result<Box<dyn Observer<G>>> {
        Ok(Box::new(watcher::Watcher::start(entry, self.port.unwrap_or(0), !self.no_open)?))
    }

    #[cfg(not(feature = "web"))]
    fn watcher<G: Game>(&self, _: &GameEntry<G>) -> anyhow::Result<Box<dyn Observer<G>>> {
        Err(crate::cli::failure::bad_usage(
            "--watch needs the browser board, and this build was made without the feature 'web'",
        ))
    }
}
