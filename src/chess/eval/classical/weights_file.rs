//! `tables/classical.txt`: read while the program compiles, and written by `train fit`.

use std::fmt;

use super::term::{Term, WEIGHT_COUNT};
use super::weight::Weight;

const TEXT: &str = include_str!("../../../../tables/classical.txt");

const PREFACE: &str = "\
# The weights of the classical evaluation, each as middlegame,endgame. They are in centipawns,
# except under King attack (units of pressure) and Scaling (percent). See docs/evaluation.md.
# `CHESS train fit` writes this file, and the next build reads it.
";

/// The weights that the program was built with.
pub(crate) static WEIGHTS: Weights = Weights::parse(TEXT);

/// Every weight, by [`Term::slot`]. It prints as the table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Weights(pub [Weight; WEIGHT_COUNT]);

impl Weights {
    /// # Panics
    /// With the name of the first term that is wrong, which stops the build.
    pub(super) const fn parse(text: &str) -> Self {
        let mut weights = [Weight::new(0, 0); WEIGHT_COUNT];
        let mut words = Words(text.as_bytes());
        let mut index = 0;
        while index < Term::ALL.len() {
            let term = Term::ALL[index];
            let missing_or_misplaced_term = term.name();
            if !words.next().eq_ignore_ascii_case(term.name().as_bytes()) {
                panic!("{}", missing_or_misplaced_term);
            }
            let mut slot = term.slots().start;
            while slot < term.slots().end {
                let term_that_lacks_a_number = term.name();
                weights[slot] = match (words.number(), words.number()) {
                    (Some(middlegame), Some(endgame)) => Weight::new(middlegame, endgame),
                    _ => panic!("{}", term_that_lacks_a_number),
                };
                slot += 1;
            }
            index += 1;
        }
        assert!(words.next().is_empty(), "tables/classical.txt goes on after its last term");
        Self(weights)
    }
}

impl fmt::Display for Weights {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(PREFACE)?;
        for terms in Term::ALL.chunk_by(|one, next| one.heading() == next.heading()) {
            writeln!(formatter, "\n### {}", terms[0].heading())?;
            for term in terms {
                writeln!(formatter, "\n#{}\n{}", term.notes().join("\n#"), term.name())?;
                for row in self.0[term.slots()].chunks(term.columns()) {
                    let cell = |weight: &Weight| {
                        format!(" {:>4},{:<4}", weight.middlegame(), weight.endgame())
                    };
                    writeln!(formatter, "{}", row.iter().map(cell).collect::<String>().trim_end())?;
                }
            }
        }
        Ok(())
    }
}

/// The unread part of the table. Commas, comments and anything but visible ASCII part its words.
struct Words<'a>(&'a [u8]);

impl<'a> Words<'a> {
    /// The next word, which is empty at the end.
    const fn next(&mut self) -> &'a [u8] {
        let mut in_comment = false;
        while let [byte, rest @ ..] = self.0 {
            in_comment = *byte == b'#' || in_comment && !matches!(*byte, b'\n' | b'\r');
            if !in_comment && Self::is_in_word(*byte) {
                break;
            }
            self.0 = rest;
        }
        let mut length = 0;
        while length < self.0.len() && Self::is_in_word(self.0[length]) {
            length += 1;
        }
        let (word, rest) = self.0.split_at(length);
        self.0 = rest;
        word
    }

    const fn number(&mut self) -> Option<i32> {
        let Ok(word) = str::from_utf8(self.next()) else { return None };
        let Ok(number) = i16::from_str_radix(word, 10) else { return None };
        Some(number as i32)
    }

    const fn is_in_word(byte: u8) -> bool {
        byte.is_ascii_graphic() && !matches!(byte, b',' | b'#')
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_is_just_as_the_fit_would_write_it() {
        assert!(WEIGHTS.to_string().lines().eq(TEXT.lines()));
    }

    #[test]
    fn the_table_may_be_saved_by_any_editor() {
        let marked = format!("\u{feff}{}", TEXT.trim_end());
        for text in [TEXT.replace('\n', "\r\n"), TEXT.replace(' ', "\t"), marked] {
            assert_eq!(Weights::parse(&text), WEIGHTS);
        }
    }

    #[test]
    #[should_panic(expected = "Tempo")]
    fn a_bad_number_is_blamed_on_its_term() {
        Weights::parse(&TEXT.replace("\nTempo", "\nTempo 1.5,"));
    }
}
