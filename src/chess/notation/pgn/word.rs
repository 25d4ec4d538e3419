//! One word of PGN's movetext: a move with its glyphs, a number, a NAG or a result.

use super::tags::result_points;
use crate::game::Nag;

const NULL_MOVES: [&str; 5] = ["--", "Z0", "0000", "@@@@", "null"];

pub(super) struct Word<'a> {
    /// Without the `N` of a novelty.
    pub text: &'a str,
    is_novelty: bool,
}

impl<'a> Word<'a> {
    pub fn new(word: &'a str) -> Self {
        // After a pawn's last step, an `N` is a knight.
        let promotes = |rest: &&str| {
            let is_file = |letter: char| matches!(letter, 'a'..='h');
            // A capital is a piece's letter, unless all the files are typed that way.
            let in_capitals =
                rest.starts_with(|first| matches!(first, 'A'..='H')) && !rest.contains(is_file);
            (rest.starts_with(is_file) || in_capitals) && rest.ends_with(['1', '8', '=', '/'])
        };
        let text = word.strip_suffix('N').filter(|rest| !promotes(rest)).unwrap_or(word);
        Self { text, is_novelty: text.len() < word.len() }
    }

    pub fn is_null(&self) -> bool {
        NULL_MOVES.contains(&self.text.trim_end_matches(['!', '?']))
    }

    /// Whether it is meant as a move, unlike a move number, a result, `$1` or `±`.
    pub fn is_move(&self) -> bool {
        let text = self.text;
        let has_letters = text.contains(|next| matches!(next, 'a'..='z' | 'A'..='Z' | 'А'..='я'));
        let is_castling = text.starts_with('0') && text != "0" && !is_result(text);
        self.is_null() || has_letters && text != "ep" || is_castling
    }

    /// The NAG that it is, or those that are glued to it.
    pub fn nags(&self) -> Vec<Nag> {
        if let Some(number) = self.text.strip_prefix('$') {
            return number.parse().map(Nag).into_iter().collect();
        }
        let is_of_move = |next: char| {
            next.is_ascii_alphanumeric() || matches!(next, 'А'..='я' | 'Ş' | '¢'..='¦' | '♔'..='♟')
        };
        let after = self.text.rsplit(is_of_move).next().unwrap_or_default();
        let before = self.text.split_once(is_of_move).map_or("", |(before, _)| before);
        let mut nags = [Nag::all_in(after), Nag::all_in(before)].concat();
        nags.extend(self.is_novelty.then_some(Nag::NOVELTY));
        nags
    }
}

/// Whether a word ends a game. `0-0` may, but is more often castling.
pub(super) fn is_result(word: &str) -> bool {
    word == "*" || result_points(word).is_some_and(|points| points != ("0", "0"))
}
