//! Reads the players and results of SGF, and skips the moves.

use super::results::{Heading, Results};
use crate::game::{Outcome, Seat};
use crate::storage::{ReadError, TextFile};

pub(super) fn read(file: &mut TextFile<'_>, results: &mut Results) -> Result<(), ReadError> {
    let (mut scanner, mut declaring_line) = (Scanner::default(), 0);
    while let Some((number, line)) = file.next_line()? {
        // The names may share a line with the encoding that they are in.
        let declared = line.split_once("CA[").and_then(|(_, rest)| rest.split_once(']'));
        if let Some((name, _)) = declared.filter(|_| number != declaring_line) {
            let name = name.to_owned();
            declaring_line = number;
            file.declare_encoding(&name);
            file.put_back();
            continue;
        }
        line.chars().chain([' ']).for_each(|next| scanner.take(next, results));
    }
    if scanner.depth > 0 {
        results.take(&mut scanner.heading);
    }
    Ok(())
}

#[derive(Default)]
struct Scanner {
    heading: Heading,
    /// How many trees are open.
    depth: u32,
    property: String,
    /// `None` outside a value.
    value: Option<String>,
    is_escaped: bool,
}

impl Scanner {
    fn take(&mut self, next: char, results: &mut Results) {
        let Some(value) = &mut self.value else { return self.take_outside_value(next, results) };
        match next {
            '\\' if !self.is_escaped => return self.is_escaped = true,
            ']' if !self.is_escaped => self.end_value(),
            _ if matches!(&self.property[..], "PB" | "PW" | "RE") => value.push(next),
            _ => {}
        }
        self.is_escaped = false;
    }

    fn take_outside_value(&mut self, next: char, results: &mut Results) {
        match next {
            '(' => self.depth += 1,
            _ if self.depth == 0 => {}
            ')' => {
                self.depth -= 1;
                if self.depth == 0 {
                    results.take(&mut self.heading);
                }
            }
            '[' => self.value = Some(String::new()),
            ';' => self.property.clear(),
            'A'..='Z' => self.property.push(next),
            _ => {}
        }
    }

    fn end_value(&mut self) {
        let value = self.value.take().unwrap_or_default();
        match &self.property[..] {
            "PB" => self.heading.names[0] = value,
            "PW" => self.heading.names[1] = value,
            "RE" => self.heading.outcome = outcome(&value),
            _ => {}
        }
        self.property.clear();
    }
}

fn outcome(text: &str) -> Option<Outcome> {
    match &text.split('+').next()?.trim().to_lowercase()[..] {
        "b" | "black" => Some(Outcome::Win(Seat::First)),
        "w" | "white" => Some(Outcome::Win(Seat::Second)),
        "0" | "draw" | "jigo" => Some(Outcome::Draw),
        _ => None,
    }
}
