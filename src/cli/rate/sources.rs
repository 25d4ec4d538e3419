//! Finds the games behind each path, and tells their format.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, bail, ensure};

use super::results::{Heading, Results};
use super::{pgn, sgf};
use crate::arena::{GAMES_FILES, SUMMARY_FILE};
use crate::game::{Outcome, Seat};
use crate::storage::{TextFile, input_name, read_ordinary_file};

const MOST_SUMMARY_BYTES: u64 = 256 << 20;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Format {
    Pgn,
    Sgf,
    /// A match's `games.txt`.
    Plain,
}

/// Reads all the games. Returns what the user should know about the files.
pub(super) fn read(paths: &[PathBuf], results: &mut Results) -> anyhow::Result<Vec<String>> {
    let (mut notes, mut files, mut formats) = (Vec::new(), HashSet::new(), HashSet::new());
    for path in paths {
        let file = games_file(path)?;
        let name = input_name(&file);
        if !files.insert(fs::canonicalize(&file).unwrap_or(file.clone())) {
            notes.push(format!("{name} is given twice, and counts once."));
            continue;
        }
        let before = results.seen();
        match read_file(&file, results).map_err(|error| anyhow!("{name}: {error}"))? {
            None => notes.push(format!("{name} is empty.")),
            Some(format) => {
                ensure!(results.seen() > before, "{name}: there is no game of PGN or SGF in it");
                formats.insert(format);
            }
        }
    }
    if formats.len() > 1 {
        notes.push("These are different games, yet each name has one rating for all.".to_owned());
    }
    Ok(notes)
}

fn games_file(path: &Path) -> anyhow::Result<PathBuf> {
    if !path.is_dir() {
        return Ok(path.to_owned());
    }
    let found = GAMES_FILES.into_iter().map(|name| path.join(name)).find(|file| file.is_file());
    found.with_context(|| format!("{}: it has no {}", path.display(), GAMES_FILES.join(" or ")))
}

/// Files are often misnamed, so the first line that only one format could have decides.
fn read_file(path: &Path, results: &mut Results) -> anyhow::Result<Option<Format>> {
    let (mut file, mut is_empty) = (TextFile::open(path)?, true);
    let format = loop {
        let Some((_, line)) = file.next_line()? else {
            return Ok((!is_empty).then_some(Format::Pgn));
        };
        is_empty = false;
        match line.strip_prefix('(').map(str::trim_start) {
            Some(rest) if rest.is_empty() || rest.starts_with(';') => break Format::Sgf,
            _ if line.starts_with('[') => break Format::Pgn,
            _ if plain_heading(line).is_some() => break Format::Plain,
            _ => {}
        }
    };
    file.put_back();
    match format {
        Format::Pgn => pgn::read(&mut file, results)?,
        Format::Sgf => sgf::read(&mut file, results)?,
        Format::Plain => read_plain(&mut file, &engine_names(path), results)?,
    }
    Ok(Some(format))
}

/// The players and the result in `# Round 1: A - B: p1win (three in a row)`.
fn plain_heading(line: &str) -> Option<(&str, Outcome)> {
    let rest = line.strip_prefix("# ")?;
    let rest =
        rest.strip_prefix("Round ").and_then(|it| it.split_once(": ")).map_or(rest, |it| it.1);
    let outcomes = [Outcome::Win(Seat::First), Outcome::Win(Seat::Second), Outcome::Draw];
    let places = outcomes.map(|outcome| Some((rest.find(&format!(": {outcome} ("))?, outcome)));
    let (place, outcome) = places.into_iter().flatten().min_by_key(|&(place, _)| place)?;
    Some((&rest[..place], outcome))
}

fn read_plain(
    file: &mut TextFile<'_>,
    known: &[String],
    results: &mut Results,
) -> anyhow::Result<()> {
    while let Some((number, line)) = file.next_line()? {
        let Some((players, outcome)) = plain_heading(line) else { continue };
        let splits = players
            .match_indices(" - ")
            .map(|(at, dash)| [&players[..at], &players[at + dash.len()..]]);
        let mut splits: Vec<[&str; 2]> = splits.collect();
        if splits.len() > 1 {
            splits.retain(|names| names.iter().all(|name| known.iter().any(|other| other == name)));
        }
        let [names] = splits[..] else { bail!("line {number}: cannot tell the two names apart") };
        results.take(&mut Heading { names: names.map(str::to_owned), outcome: Some(outcome) });
    }
    Ok(())
}

/// The names in the summary beside a games file, which tell where one with a dash in it ends.
fn engine_names(games: &Path) -> Vec<String> {
    let bytes = read_ordinary_file(&games.with_file_name(SUMMARY_FILE), MOST_SUMMARY_BYTES);
    let summary: serde_json::Value =
        serde_json::from_slice(&bytes.ok().flatten().unwrap_or_default()).unwrap_or_default();
    let engines = summary["engines"].as_array().into_iter().flatten();
    engines.filter_map(|engine| engine["name"].as_str().map(str::to_owned)).collect()
}
