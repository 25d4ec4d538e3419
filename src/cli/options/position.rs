//! The options that say which position a verb starts from.

use clap::Args;

use super::SettingsOptions;
use super::file::FileOptions;
use crate::cli::failure::bad_usage;
use crate::game::{Game, GameEntry, Picked, Record, Setting, Settings};
use crate::storage::TextFile;

#[derive(Args)]
#[command(next_help_heading = "Position")]
pub(in crate::cli) struct PositionOptions {
    /// The position to start from: FEN or EPD, or rows and the side to move, such as "3/1x1/3 o".
    /// For Hex also a HexWorld link
    #[arg(long, value_name = "TEXT")]
    position: Option<String>,
    #[command(flatten)]
    file: FileOptions,
    /// Moves to play first, such as "e2e4 e7e5", "1. e4 e5", or for Hex "a3f6d7"
    #[arg(long, value_name = "M M …")]
    moves: Option<String>,
    #[command(flatten)]
    pub settings: SettingsOptions,
}

impl PositionOptions {
    /// Whether a position, a file or moves were given.
    pub fn is_given(&self) -> bool {
        self.position.is_some() || self.file.is_given() || self.moves.is_some()
    }

    /// The game that these options describe.
    pub fn record<G: Game>(&self, entry: &GameEntry<G>) -> anyhow::Result<Record<G>> {
        let mut record = match self.file.record(entry, &self.settings.settings(entry)?)? {
            Some(record) => record,
            None => self.linked(entry)?.map_or_else(|| self.start(entry).map(Record::new), Ok)?,
        };
        let moves = self.moves.as_deref().unwrap_or_default();
        if entry.link.is_some() && moves.contains("://") {
            return Err(bad_usage("a link goes in --position, not in --moves"));
        }
        let words = moves.split([' ', '\t', '\r', '\n', ',']);
        for (index, text) in
            words.filter_map(without_move_number).flat_map(entry.split_moves).enumerate()
        {
            let game = record.current();
            let lacks_swap = entry.settings.contains(&Setting::Swap) && !game.settings().swap;
            let advice = if lacks_swap && text == "swap" { "; add --swap" } else { "" };
            let refuse =
                |error| bad_usage(format!("move {} of --moves: {error}{advice}", index + 1));
            let played = (game.parse_move(text).or_else(|_| (entry.notation.read)(game, text)))
                .map_err(refuse)?;
            record.play(played);
        }
        Ok(record)
    }

    /// For a game from a file, how to see the position before its last move.
    pub fn way_back(&self) -> String {
        match self.file.taken().and_then(|taken| taken.plies.checked_sub(1)) {
            Some(ply) if self.moves.is_none() => {
                format!("; --ply {ply} stops before its last move")
            }
            _ => String::new(),
        }
    }

    /// For a game from a file, the move that was played in the position, as the protocols spell it.
    pub fn played_move(&self) -> Option<&str> {
        self.file.taken().filter(|_| self.moves.is_none())?.next_move.as_deref()
    }

    /// For a game from a file, the ply of the null move after which its record starts.
    pub fn last_null_move(&self) -> Option<usize> {
        self.file.taken().map(|taken| taken.plies_before_record).filter(|&ply| ply > 0)
    }

    /// The game behind `--position`, if that is a link or its string of moves.
    fn linked<G: Game>(&self, entry: &GameEntry<G>) -> anyhow::Result<Option<Record<G>>> {
        let has_several = |word: &str| (entry.split_moves)(word).len() > 1;
        // A board of one row, such as `w1b1 w`, differs from moves only by its side to move.
        let is_moves = |text: &str| {
            text.trim_end().ends_with(char::is_numeric) && text.split(' ').any(has_several)
        };
        let is_link =
            |text: &&str| entry.link.is_some() && (text.contains(['#', ':']) || is_moves(text));
        let Some(link) = self.position.as_deref().filter(is_link) else { return Ok(None) };
        let settings = self.settings.settings(entry)?;
        let picked = TextFile::new(link.as_bytes(), "")
            .and_then(|mut file| entry.openings.pick(&mut file, &settings, 1));
        let picked = picked.map_err(|fault| bad_usage(fault.phrase_for(link.as_bytes())));
        let Picked::Found(game) = picked? else { return Ok(None) };
        check_size(&settings, &game.start)?;
        Ok(Some(game.record()))
    }

    fn start<G: Game>(&self, entry: &GameEntry<G>) -> anyhow::Result<G> {
        let text = match self.position.as_deref().map(str::trim) {
            None | Some("startpos") => return self.settings.start(entry),
            Some(text) => text,
        };
        let settings = self.settings.settings(entry)?;
        let start = G::from_position_text(text, &settings).map_err(bad_usage)?;
        check_size(&settings, &start).map(|()| start)
    }
}

fn check_size<G: Game>(settings: &Settings, start: &G) -> anyhow::Result<()> {
    match (settings.size, start.settings().size) {
        (Some(asked), Some(found)) if asked != found => {
            Err(bad_usage(format!("--size is {asked}, but --position is {found}")))
        }
        _ => Ok(()),
    }
}

/// The move in a word such as `e4`, `1.e4` or `3...Nf6`, if there is one.
fn without_move_number(word: &str) -> Option<&str> {
    let after_digits = word.trim_start_matches(|character: char| character.is_ascii_digit());
    let text =
        if after_digits.starts_with('.') { after_digits.trim_start_matches('.') } else { word };
    (!text.is_empty()).then_some(text)
}
