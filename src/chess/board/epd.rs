//! Reads a position from a line of EPD or FEN, or from the mixtures of the two that books have.

use super::Setup;
use crate::game::GameError;
use crate::view::{excerpt, phrase};

/// The board, the side to move, the castling rights and the en passant square.
const FIELDS: usize = 4;
/// The opcodes that lines commonly start with. Those of comments, `c0` to `c9`, look like moves.
const OPCODES: [&str; 11] =
    ["acd", "acn", "am", "bm", "ce", "dm", "eco", "fmvn", "hmvc", "id", "pv"];

impl Setup {
    /// Reads FEN, or a line that is plainly EPD. Other words after a FEN are refused, since they
    /// may be moves.
    pub fn from_fen_or_epd(text: &str, chess960: bool) -> Result<Self, GameError> {
        let mut words = text.split_whitespace().take(FIELDS + 3);
        let has_moves = words.clone().any(|word| word == "moves");
        if !has_moves && (text.contains([';', '"']) || words.any(|word| OPCODES.contains(&word))) {
            Self::from_epd(text, chess960)
        } else {
            Self::from_fen(text, chess960)
        }
    }

    /// Of the operations, only `hmvc` and `fmvn` say anything about the position.
    pub fn from_epd(line: &str, chess960: bool) -> Result<Self, GameError> {
        // Every other part between quotation marks is a string, in which a semicolon is only text.
        let unquoted: String = line.split('"').step_by(2).collect();
        let mut parts = unquoted.split(';').map(|part| part.split_whitespace().collect::<Vec<_>>());
        let head = parts.next().unwrap_or_default();
        if head.len() < 2 {
            // FEN's own reader says what is lacking.
            return Self::from_fen(&head.join(" "), chess960);
        }
        let (fields, rest) = head.split_at(head.len().min(FIELDS));
        let is_counter =
            |word: &&&str| word.starts_with(|first: char| first.is_ascii_digit() || first == '-');
        let (given, first_operation) =
            rest.split_at(rest.iter().take(2).take_while(is_counter).count());

        let mut counters = ["0", "1"];
        counters[..given.len()].copy_from_slice(given);
        for operation in std::iter::once(first_operation.to_vec()).chain(parts) {
            match operation[..] {
                ["hmvc", count] => counters[0] = count,
                ["fmvn", number] => counters[1] = number,
                _ => {}
            }
        }
        let unsaid = &["-"; FIELDS][fields.len()..];
        let setup = Self::from_fen(&[fields, unsaid, &counters].concat().join(" "), chess960)?;
        let is_move =
            |word: &&&str| setup.clone().check().is_ok_and(|it| it.parse_move(word).is_ok());
        match first_operation.first().filter(is_move) {
            Some(word) => {
                let quoted = excerpt(word);
                Err(GameError::Position(phrase!(
                    "write 'moves' between the position and '{quoted}'",
                    quoted
                )))
            }
            None => Ok(setup),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::board::Position;

    fn read_epd(line: &str) -> Result<Position, GameError> {
        Setup::from_epd(line, false)?.check()
    }

    #[test]
    fn counters_and_en_passant_are_kept_in_every_form() {
        let fields = "4k3/8/8/3pP3/8/8/8/4K3 w - d6";
        for (rest, counters) in [
            ("", "0 1"),
            (";", "0 1"),
            (" 0 9", "0 9"),
            (" 0 9;", "0 9"),
            (" 0 9 ;D1 7 ;D2 38", "0 9"),
            (" hmvc 0; fmvn 9;", "0 9"),
            (" bm exd6; fmvn 9; c0 \"old; fmvn 3; line\";", "0 9"),
        ] {
            let position = read_epd(&format!("{fields}{rest}")).unwrap();
            assert_eq!(position.to_string(), format!("{fields} {counters}"));
        }
    }

    #[test]
    fn a_dash_is_a_hyphen() {
        let position = read_epd("4k3/8/8/8/8/8/8/4K3 w – — id “a”;").unwrap();
        assert_eq!(position.to_string(), "4k3/8/8/8/8/8/8/4K3 w - - 0 1");
    }

    #[test]
    fn what_would_be_misread_is_refused() {
        for line in [
            "",
            "4k3/8/8/8/8/8/8/4K3",
            "4k3/8/8/8/8/8/8/4K3 w - - 0 1 e1e2",
            "4k3/8/8/8/8/8/8/4K3 w - - hmvc x;",
        ] {
            assert!(read_epd(line).is_err(), "{line}");
        }
    }
}
