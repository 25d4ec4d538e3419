//! The file in which a learner remembers between sittings.

use std::fs;

use anyhow::Context;
use etcetera::BaseStrategy;

use crate::cli::options::MEMORY;
use crate::game::{Game, Limits, Player, PlayerError, Record, Request};

/// Gives a learner its file, unless that was made under other rules than those of `start`.
pub(super) fn open<G: Game>(
    learner: &mut dyn Player<G>,
    file: &str,
    start: &G,
) -> Result<(), PlayerError> {
    learner.set_option(MEMORY, file)?;
    // It meets the rules only in a position, so it is asked for a trial move.
    let trial = Record::new(G::start(&start.settings())?);
    if !trial.current().legal_moves().is_empty() {
        learner.choose(&Request::new(&trial, Limits::default()), &mut |_| {})?;
    }
    // Reading the file again drops the box that the trial made.
    learner.set_option(MEMORY, file)
}

/// A learner's file in the user's data folder. Each set of rules has one of its own.
pub(super) fn default_file<G: Game>(start: &G) -> anyhow::Result<String> {
    const ADVICE: &str = "name a file with --memory";
    let folders = etcetera::choose_base_strategy();
    let folders = folders.with_context(|| format!("there is no home folder; {ADVICE}"))?;
    let folder = folders.data_dir().join("matchbox").join("memory");
    fs::create_dir_all(&folder)
        .with_context(|| format!("cannot create {}; {ADVICE}", folder.display()))?;

    let settings = start.settings();
    let size = settings.size.map(|size| format!("-{size}")).unwrap_or_default();
    let line = settings.line.map(|line| format!("-line{line}")).unwrap_or_default();
    let file = folder.join(format!("{}{size}{line}.json", G::NAME));
    let text = file.to_str().map(str::to_owned);
    text.with_context(|| format!("{} is not Unicode; {ADVICE}", file.display()))
}
