//! The grammar of commands. Moves and positions stay text here, for the game to read.

use super::Dialect;
use super::go::Go;
use super::input::LONGEST_LINE_BYTES;
use crate::view::excerpt;
use crate::view::text::Wording;

/// One line from the client. Parsing never fails: a faulty line becomes a command that says so,
/// and a faulty `position` or `go` is still a `position` or a `go`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Command {
    Handshake(Dialect),
    IsReady,
    SetOption { name: String, value: String },
    NewGame,
    Position(Result<Position, String>),
    Go(Box<Go>),
    Perft(u32),
    Stop,
    PonderHit,
    Query(Query),
    Draw,
    Evaluate,
    Explain(Wording),
    Help,
    Quit,
    EndOfInput,
    Nothing,
    Fault(String),
}

/// The arguments of `position`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Position {
    /// The position's text; `None` for the game's own start.
    pub start: Option<String>,
    /// The moves, with blanks between them.
    pub moves: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Query {
    FirstSeatToMove,
    GameOver,
    Result,
    Moves,
}

impl Command {
    pub fn parse(line: &str) -> Self {
        let (first, mut rest) = split_word(line);
        if first.is_empty() || first.starts_with('#') {
            return Self::Nothing;
        }
        if let Some(command) = Self::standard(first, rest).or_else(|| Self::addition(first, rest)) {
            return command;
        }
        // UCI asks that unknown words be skipped, in case a command follows them.
        while !rest.is_empty() {
            let word;
            (word, rest) = split_word(rest);
            if let Some(command) = Self::standard(word, rest) {
                return command;
            }
        }
        Self::Fault(format!("unknown command '{}'; 'help' lists the commands", excerpt(first)))
    }

    /// Stands for a line that was too long to read, given its start.
    pub fn too_long(start: &str) -> Self {
        let cause = format!("the line is longer than {} MiB", LONGEST_LINE_BYTES >> 20);
        match split_word(start).0.to_ascii_lowercase().as_str() {
            "position" => Self::Position(Err(cause)),
            "go" => Self::Go(Box::new(Go { faults: vec![cause], ..Go::default() })),
            _ => Self::Fault(cause),
        }
    }

    fn standard(word: &str, arguments: &str) -> Option<Self> {
        Some(match word.to_ascii_lowercase().as_str() {
            "uci" => Self::Handshake(Dialect::Uci),
            "ugi" => Self::Handshake(Dialect::Ugi),
            "isready" => Self::IsReady,
            "setoption" => set_option(arguments),
            "ucinewgame" | "uginewgame" => Self::NewGame,
            "position" => Self::Position(position(arguments)),
            "go" => go(arguments),
            "stop" => Self::Stop,
            "ponderhit" => Self::PonderHit,
            "query" => query(arguments),
            "quit" => Self::Quit,
            "debug" | "register" => Self::Nothing,
            _ => return None,
        })
    }

    fn addition(word: &str, arguments: &str) -> Option<Self> {
        Some(match word.to_ascii_lowercase().as_str() {
            "d" => Self::Draw,
            "eval" => Self::Evaluate,
            "explain" => Wording::from_words(arguments).map_or_else(Self::Fault, Self::Explain),
            "help" => Self::Help,
            _ => return None,
        })
    }
}

fn set_option(arguments: &str) -> Command {
    let (keyword, rest) = split_word(arguments);
    let (name, value) = split_at_keyword(rest, "value");
    if !keyword.eq_ignore_ascii_case("name") || name.is_empty() {
        return Command::Fault("write it as 'setoption name NAME value VALUE'".to_owned());
    }
    Command::SetOption { name: single_spaced(name), value: value.to_owned() }
}

fn position(arguments: &str) -> Result<Position, String> {
    let (start, moves) = split_at_keyword(arguments, "moves");
    let (keyword, text) = split_word(start);
    let start = match (keyword.to_ascii_lowercase().as_str(), text) {
        // cutegames puts `fen` before every line of an openings file.
        ("startpos", "") | ("fen", "startpos") => None,
        ("fen", _) if !text.is_empty() => Some(single_spaced(text)),
        _ => {
            return Err(format!(
                "position takes 'startpos' or 'fen TEXT', then 'moves MOVE ...', not '{}'",
                excerpt(arguments)
            ));
        }
    };
    Ok(Position { start, moves: moves.to_owned() })
}

fn go(arguments: &str) -> Command {
    let (keyword, depth) = split_word(arguments);
    if !keyword.eq_ignore_ascii_case("perft") {
        return Command::Go(Box::new(Go::parse(arguments)));
    }
    let fault = |_| Command::Fault(format!("go perft takes a depth, not '{}'", excerpt(depth)));
    depth.parse().map_or_else(fault, Command::Perft)
}

fn query(arguments: &str) -> Command {
    Command::Query(match arguments.to_ascii_lowercase().as_str() {
        "p1turn" => Query::FirstSeatToMove,
        "gameover" => Query::GameOver,
        "result" => Query::Result,
        "moves" => Query::Moves,
        _ => {
            return Command::Fault(format!(
                "query takes p1turn, gameover, result or moves, not '{}'",
                excerpt(arguments)
            ));
        }
    })
}

/// The first word, and the rest without the blanks around it.
fn split_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word, rest.trim_start())
}

/// What stands before and after the first `keyword`, with the blanks inside each part kept.
fn split_at_keyword<'a>(text: &'a str, keyword: &str) -> (&'a str, &'a str) {
    let mut rest = text;
    while !rest.is_empty() {
        let (word, after) = split_word(rest);
        if word.eq_ignore_ascii_case(keyword) {
            return (text[..text.len() - rest.len()].trim_end(), after);
        }
        rest = after;
    }
    (text, "")
}

fn single_spaced(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::select;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn set(name: &str, value: &str) -> Command {
        Command::SetOption { name: name.to_owned(), value: value.to_owned() }
    }

    fn position(start: Option<&str>, moves: &str) -> Command {
        Command::Position(Ok(Position { start: start.map(str::to_owned), moves: moves.to_owned() }))
    }

    #[test]
    fn option_names_and_values_may_hold_spaces_and_keywords() {
        let parse = Command::parse;
        assert_eq!(parse("setoption name Move  Overhead value 5"), set("Move Overhead", "5"));
        assert_eq!(parse("setoption name Clear Hash"), set("Clear Hash", ""));
        assert_eq!(parse("setoption name F value a  value name"), set("F", "a  value name"));
        assert!(matches!(parse("setoption Hash 5"), Command::Fault(_)));
        assert!(matches!(parse("setoption name value 5"), Command::Fault(_)));
    }

    #[test]
    fn positions_come_in_every_form_that_clients_send() {
        let parse = Command::parse;
        assert_eq!(parse("position startpos moves"), position(None, ""));
        assert_eq!(parse("position fen startpos moves a1"), position(None, "a1"));
        assert_eq!(parse("position\tfen 3/3/3  x moves a1 b2"), position(Some("3/3/3 x"), "a1 b2"));
        for line in ["position", "position fen", "position startpos e2e4", "position moves a1"] {
            assert!(matches!(parse(line), Command::Position(Err(_))), "{line}");
        }
    }

    #[test]
    fn unknown_words_are_skipped_on_the_way_to_a_standard_command() {
        assert_eq!(Command::parse("joho isready"), Command::IsReady);
        assert!(matches!(Command::parse("plan d"), Command::Fault(_)));
        assert_eq!(Command::parse("# quit"), Command::Nothing);
    }

    fn words() -> impl Strategy<Value = Vec<String>> {
        let known = "position startpos fen moves go wtime btime p1inc depth nodes searchmoves \
                     ponder setoption name value query result e2e4 0 -1 4294967296 1e99";
        let known: Vec<_> = known.split(' ').map(str::to_owned).collect();
        prop::collection::vec(prop_oneof![4 => select(known), 1 => "[^\\s]{1,8}"], 0..12)
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn a_go_or_a_position_stays_one_whatever_follows(words in words(), noise in any::<String>()) {
            let arguments = format!("{} {noise}", words.join(" "));
            let go = Command::parse(&format!("go {arguments}"));
            prop_assert!(matches!(go, Command::Go(_)));
            let position = Command::parse(&format!("position {arguments}"));
            prop_assert!(matches!(position, Command::Position(_)));
        }

        #[test]
        fn blanks_around_a_line_change_nothing(words in words(), blanks in "[ \t\r]{1,4}") {
            let line = words.join(" ");
            let padded = format!("{blanks}{line}{blanks}");
            prop_assert_eq!(Command::parse(&padded), Command::parse(&line));
        }

        #[test]
        fn an_option_value_arrives_as_it_was_sent(words in words()) {
            let value = words.join("  ");
            let line = format!("setoption name EvalFile value {value}");
            prop_assert_eq!(Command::parse(&line), set("EvalFile", &value));
        }
    }
}
