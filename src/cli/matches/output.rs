//! The options that say what a match writes, and where.

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use regex_lite::Regex;

use crate::arena::{
    Console, Convention, Detail, GamesCopy, Observer, Plan, PositionsCopy, RecordStyle,
    is_kept_name, stored_condition,
};
use crate::cli::failure::bad_usage;
use crate::game::Game;
use crate::protocol::client::TrafficLog;
use crate::storage::{AppendFile, resolve};
use crate::view::printable;

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub(super) struct OutputOptions {
    /// Keep the games, report.html and summary.json in this folder
    /// [default: a new one, match-DATE]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Print the summary as JSON
    #[arg(long)]
    pub json: bool,
    /// Also add each game to the end of this file
    #[arg(long, value_name = "FILE")]
    pgnout: Option<PathBuf>,
    /// Add each game's last position to the end of this file
    #[arg(long, value_name = "FILE")]
    epdout: Option<PathBuf>,
    /// Add all that engines are sent and say to this file, with names and times
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// Log only the start and end of each game
    #[arg(long, requires = "log")]
    no_traffic: bool,
    /// Empty these files first, unless the match is being continued
    #[arg(long, value_name = "FILES", value_delimiter = ',')]
    overwrite: Vec<Extra>,
    /// The figures in each move's comment, after its score, depth and time
    #[arg(long, value_name = "LIST", num_args = 0.., value_delimiter = ',', default_value = "nodes,nps")]
    comments: Vec<Detail>,
    /// Write no comments
    #[arg(long)]
    no_comments: bool,
    /// Add to each move's comment the engine's lines that match this regular expression
    #[arg(long, value_name = "REGEX", value_parser = Regex::new)]
    pub comment_lines: Vec<Regex>,
    /// The games' Event tag
    #[arg(long, value_name = "TEXT", default_value = "Matchbox match")]
    event: String,
    /// The games' Site tag
    #[arg(long, value_name = "TEXT")]
    site: Option<String>,
    /// Print each game and the results as this runner does
    #[arg(long, value_name = "RUNNER", conflicts_with = "json")]
    pub output: Option<Convention>,
    /// With --output, print the ratings after every N pairs, or games if trinomial; 0 for never
    #[arg(long, value_name = "N", default_value_t = 10)]
    rating_interval: u64,
    /// With --output cutechess, print the score after every N games; 0 for never
    #[arg(long, value_name = "N", default_value_t = 1)]
    score_interval: u64,
    /// With --output, print the CRC32 of the --pgnout file after each game
    #[arg(long)]
    crc32: bool,
}

/// A file outside the match's folder.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Extra {
    Pgnout,
    Epdout,
    Log,
}

impl OutputOptions {
    pub fn style(&self) -> RecordStyle {
        let details = (!self.no_comments).then(|| self.comments.clone());
        RecordStyle { event: self.event.clone(), site: self.site.clone(), details }
    }

    /// The seed of the match that is being continued, if one is.
    pub fn stored_seed(&self) -> Option<u64> {
        stored_condition(self.out.as_deref()?, "Seed")?.parse().ok()
    }

    fn path(&self, extra: Extra) -> Option<&Path> {
        [&self.pgnout, &self.epdout, &self.log][extra as usize].as_deref()
    }

    /// Refuses a file that is also the book, one of the folder's own, or another output.
    /// `error_files` take the engines' standard error, and may be shared.
    pub fn check<'a>(
        &'a self,
        book: Option<&Path>,
        error_files: impl Iterator<Item = &'a Path>,
    ) -> anyhow::Result<()> {
        let is_same = |one: &Path, other: &Path| {
            same_file::is_same_file(one, other).unwrap_or(false)
                || resolve(one).is_ok_and(|one| resolve(other).is_ok_and(|other| one == other))
        };
        let paths: Vec<&Path> =
            Extra::value_variants().iter().filter_map(|&extra| self.path(extra)).collect();
        let error_files = error_files.map(|path| (0, path));
        for (index, path) in paths.iter().copied().enumerate().chain(error_files) {
            // Outputs may share a terminal, a pipe or the null device.
            let is_shared =
                |other: &&Path| is_same(path, other) && (path.is_file() || !path.exists());
            let earlier = paths[..index].iter().copied().find(is_shared);
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let kept =
                self.out.as_ref().filter(|_| is_kept_name(&name)).map(|out| out.join(&*name));
            for (other, role) in [
                (book, "the book of openings"),
                (kept.as_deref(), "kept by the match"),
                (earlier, "given for two outputs"),
            ] {
                if other.is_some_and(|other| is_same(path, other)) {
                    return Err(bad_usage(format!(
                        "{} is {role}; name another file",
                        path.display()
                    )));
                }
            }
        }
        Ok(())
    }

    fn open(&self, extra: Extra, is_continued: bool) -> anyhow::Result<Option<AppendFile>> {
        let is_emptied = self.overwrite.contains(&extra) && !is_continued;
        Ok(self.path(extra).map(|path| AppendFile::open(path, is_emptied)).transpose()?)
    }

    /// The log, and the same again if engines write to it.
    pub fn open_log(&self, is_continued: bool) -> anyhow::Result<[Option<TrafficLog>; 2]> {
        let log = self.open(Extra::Log, is_continued)?.map(TrafficLog::new);
        Ok([log.clone(), log.filter(|_| !self.no_traffic)])
    }

    /// The copies come first, so that a game is in them by the time that it is announced.
    pub fn observers<G: Game>(
        &self,
        plan: &Plan<G>,
        book: Option<&Path>,
        is_trinomial: bool,
        is_continued: bool,
    ) -> anyhow::Result<Vec<Box<dyn Observer<G>>>> {
        let mut observers: Vec<Box<dyn Observer<G>>> = Vec::new();
        if let Some(file) = self.open(Extra::Pgnout, is_continued)? {
            observers.push(Box::new(GamesCopy::new(file, self.crc32 && self.output.is_some())?));
        }
        if let Some(file) = self.open(Extra::Epdout, is_continued)? {
            observers.push(Box::new(PositionsCopy(file)));
        }
        if let Some(style) = self.output {
            let mut limits: Vec<String> =
                plan.entrants.iter().map(|it| it.limits.to_string()).collect();
            limits.dedup();
            let book = book.and_then(Path::file_name).map(|name| format!(", {}", name.display()));
            observers.push(Box::new(Console {
                style,
                is_trinomial,
                rating_interval: self.rating_interval,
                score_interval: self.score_interval,
                games_planned: plan.schedule.games(),
                is_duel: plan.entrants.len() == 2,
                conditions: printable(&(limits.join(" - ") + &book.unwrap_or_default())),
            }));
        }
        Ok(observers)
    }
}
