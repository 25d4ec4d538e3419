//! The letters that other languages give the pieces.

use std::borrow::Cow;

use crate::chess::board::Role;

const ROLES: [Role; 5] = [Role::King, Role::Queen, Role::Rook, Role::Bishop, Role::Knight];

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Language {
    pub name: &'static str,
    /// In the order of [`ROLES`].
    letters: [&'static str; 5],
}

pub(super) const ENGLISH: &Language = &LANGUAGES[0];

/// Of languages that share all five letters, one is named.
pub(super) const LANGUAGES: [Language; 18] = [
    language("English", ["K", "Q", "R", "B", "N"]),
    language("German", ["K", "D", "T", "L", "S"]),
    language("Italian", ["R", "D", "T", "A", "C"]),
    language("French", ["R", "D", "T", "F", "C"]),
    language("Portuguese", ["R", "D", "T", "B", "C"]),
    language("Romanian", ["R", "D", "T", "N", "C"]),
    language("Dutch", ["K", "D", "T", "L", "P"]),
    language("Czech", ["K", "D", "V", "S", "J"]),
    language("Polish", ["K", "H", "W", "G", "S"]),
    language("Hungarian", ["K", "V", "B", "F", "H"]),
    language("Finnish", ["K", "D", "T", "L", "R"]),
    language("Estonian", ["K", "L", "V", "O", "R"]),
    language("Icelandic", ["K", "D", "H", "B", "R"]),
    language("Turkish", ["Ş", "V", "K", "F", "A"]),
    language("Indonesian", ["R", "M", "B", "G", "K"]),
    language("Russian", ["Кр", "Ф", "Л", "С", "К"]),
    language("Ukrainian", ["Кр", "Ф", "Т", "С", "К"]),
    // What the figurines of its font become in plain text.
    language("ChessBase", ["¢", "£", "¦", "¥", "¤"]),
];

const fn language(name: &'static str, letters: [&'static str; 5]) -> Language {
    Language { name, letters }
}

impl Language {
    pub fn role(&self, letter: &str) -> Option<Role> {
        self.letters.iter().position(|own| *own == letter).map(|index| ROLES[index])
    }

    /// Whether every piece letter of a move is one of its own.
    pub fn can_spell(&self, text: &str) -> bool {
        let [mover, _, promotion] = split(text);
        [mover, promotion].iter().all(|letter| letter.is_empty() || self.role(letter).is_some())
    }

    /// A move with English letters in place of its own.
    pub fn to_english<'a>(&self, text: &'a str) -> Cow<'a, str> {
        if self == ENGLISH {
            return text.into();
        }
        let english = |letter: &str| match self.role(letter) {
            Some(role) => role.letter().to_ascii_uppercase().to_string(),
            None => letter.to_owned(),
        };
        let [mover, squares, promotion] = split(text);
        format!("{}{squares}{}", english(mover), english(promotion)).into()
    }
}

/// The letter of the piece that moves. It is empty for a pawn, a figurine or castling.
pub(super) fn mover_letter(text: &str) -> &str {
    split(text)[0]
}

/// The mover's letter, the squares and the promotion's letter. A capital is a piece only beside a
/// file in lower case, so castling and moves all in capitals have no letters.
fn split(text: &str) -> [&str; 3] {
    if !text.contains(|next| matches!(next, 'a'..='h')) {
        return ["", text, ""];
    }
    let is_letter = |next: char| {
        next.is_ascii_uppercase() && next != 'X' || matches!(next, '¢'..='¦' | 'Ş' | 'А'..='я')
    };
    let (mover, rest) = text.split_at(text.find(|next| !is_letter(next)).unwrap_or(0));
    let (squares, tail) = rest.split_at(rest.find(is_letter).unwrap_or(rest.len()));
    let promotion = tail.trim_end_matches(|next| !is_letter(next));
    [mover, squares, promotion]
}
