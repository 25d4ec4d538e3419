//! The protocol's page says what the program does.

use crate::support::{GAMES, after, lines};

const PAGE: &str = include_str!("../../docs/protocol.md");

/// A line without the figures that change from run to run or from release to release.
fn steady(line: &str) -> String {
    match line.split_once(" nps ") {
        Some((start, rest)) => format!("{start}{}", &rest[rest.find(" pv ").unwrap()..]),
        None if line.starts_with("id name Matchbox ") => "id name Matchbox".to_owned(),
        None => line.to_owned(),
    }
}

#[test]
fn the_transcript_is_a_real_conversation() {
    let page: Vec<_> = PAGE.lines().map(str::to_owned).collect();
    let script = after("> ", &page).into_iter().filter(|&line| line != "quit");
    let said = lines(&["engine", "tictactoe"], script.collect::<Vec<_>>().join("\n"));
    let shown: Vec<_> = after("< ", &page).into_iter().map(steady).collect();
    assert!(shown.len() > 10);
    assert_eq!(said.iter().map(|line| steady(line)).collect::<Vec<_>>(), shown);
}

#[test]
fn every_declared_option_has_a_row() {
    for game in GAMES {
        let said = lines(&["engine", game], "uci\nugi\n");
        for declaration in after("option name ", &said) {
            let (name, _) = declaration.split_once(" type ").unwrap();
            assert!(PAGE.contains(&format!("| `{name}` |")), "docs/protocol.md lacks {name}");
        }
    }
}
