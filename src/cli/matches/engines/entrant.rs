//! From an `--engine` to an entrant that can be started.

use std::sync::Arc;

use super::engine::{BuiltIn, Engine};
use crate::arena::{Entrant, EntrantKind, Fingerprint, Starter};
use crate::game::{Fault, Game, OptionSpec, Settings, Termination};
use crate::protocol::client::{InProcess, Program, Started};
use crate::storage::{AppendFile, WriteError};

impl<G: Game> Engine<G> {
    pub fn entrant(self, settings: Settings) -> Result<Entrant<G>, WriteError> {
        let source = self.source();
        let kind = match self.built_in_searches() {
            None => EntrantKind::Outside,
            Some(true) => EntrantKind::Searcher,
            Some(false) => EntrantKind::Instant,
        };
        let Self { name, built_in, mut program, limits, notes, restarts, errors_path, .. } = self;
        let errors_file = errors_path.map(|path| AppendFile::open(&path, false)).transpose()?;
        program.errors_file = errors_file.map(Arc::new);
        let sets_seed = program.options.iter().any(|(name, _)| name.eq_ignore_ascii_case("Seed"));
        let takes_seed = built_in.is_some() && !sets_seed;
        let margin = program.timeouts.margin;
        let files = program.files().into_iter();
        let files = files.filter_map(|(name, path)| Fingerprint::of(name, path)).collect();
        let start: Box<Starter<G>> = match built_in {
            Some(player) => Box::new(move |_, _, _| player.start(&program)),
            None => Box::new(move |trial, halt, logged_name| {
                let mut program = program.clone();
                program.log.iter_mut().for_each(|(_, name)| logged_name.clone_into(name));
                let started = program.start(&settings, trial, halt)?;
                let file = program.command.file_stem().unwrap_or_default().to_string_lossy();
                let name = started.name.filter(|name| !name.is_empty()).unwrap_or(file.into());
                Ok(Started { name: Some(name), ..started })
            }),
        };
        Ok(Entrant {
            name,
            source,
            limits,
            takes_seed,
            kind,
            margin,
            restarts,
            files,
            notes,
            start,
        })
    }
}

impl<G: Game> BuiltIn<G> {
    fn start(&self, program: &Program) -> Result<Started<G>, Fault> {
        let mut player = (self.create)();
        let threads =
            program.threads.filter(|_| OptionSpec::find(&player.options(), "Threads").is_ok());
        let threads = threads.map(|threads| ("Threads".to_owned(), threads.to_string()));
        let mut notes = Vec::new();
        for (name, value) in threads.iter().chain(&program.options) {
            match player.set_option(name, value).map_err(|error| format!("says that {error}")) {
                Ok(()) => {}
                Err(cause) if program.skips_bad_options => {
                    notes.push(format!("{cause}, so that is skipped"))
                }
                Err(cause) => return Err(Fault::new(Termination::Crash, cause)),
            }
        }
        notes.extend(player.take_notices().iter().map(|notice| format!("says: {}", notice.text())));
        Ok(Started { player: Box::new(InProcess(player)), name: Some(self.name.to_owned()), notes })
    }
}
