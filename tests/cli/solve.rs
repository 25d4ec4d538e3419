//! `CHESS solve`.

use crate::support::{lines, program, refusal};

fn solve(arguments: &[&str]) -> Vec<String> {
    lines(&[&["solve"], arguments].concat(), "")
}

#[test]
fn the_last_line_is_the_result() {
    for (game, size, result) in [
        ("hexapawn", "3", "p2win"),
        ("hexapawn", "4", "p1win"),
        ("hexapawn", "8x3", "p1win"),
        ("tictactoe", "4", "draw"),
        ("hex", "4", "p1win"),
    ] {
        assert_eq!(solve(&[game, "--size", size]).pop().unwrap(), format!("result: {result}"));
    }
}

#[test]
fn with_all_the_winning_moves_come_first() {
    for more in [["--threads", "1"], ["--threads", "3"], ["--hash", "1"]] {
        let said = solve(&[&["hex", "--size", "4", "--all"], &more[..]].concat());
        assert_eq!(said[0], "winning: d1 c2 b3 a4");
    }
    let said = solve(&["tictactoe", "--moves", "b2", "--all"]);
    assert_eq!(said[..3], ["winning:", "drawing: a1 c1 a3 c3", "losing: b1 a2 c2 b3"]);
}

#[test]
fn a_finished_game_has_its_own_result() {
    let said = solve(&["tictactoe", "--position", "xxx/oo1/3 o", "--all"]);
    assert_eq!([&said[0], &said[2]], ["winning:", "result: p1win"]);
    assert!(said[1].starts_with("The game is over: X has 3 in a line"));
}

#[test]
fn the_help_offers_only_games_that_the_verb_takes() {
    for (verb, games) in [("solve", "hexapawn, tictactoe, hex"), ("learn", "hexapawn, tictactoe")] {
        let help = lines(&[verb, "-h"], "").join("\n");
        assert!(help.contains(&format!("The game [possible values: {games}]")), "{help}");
        assert!(refusal(&mut program(&[verb]), 2).contains("<GAME>"));
    }
}

#[test]
fn what_cannot_be_solved_gets_a_reason_and_no_result() {
    assert!(refusal(&mut program(&["solve", "chess"]), 2).contains("too large to solve"));
    assert!(refusal(&mut program(&["solve", "hex", "--size", "20"]), 2).contains("19x19"));
    for limit in ["--nodes", "--movetime"] {
        assert!(refusal(&mut program(&["solve", "hex", limit, "50"]), 1).contains("gave up"));
    }
}

#[cfg(unix)]
#[test]
fn long_work_shows_its_progress_and_ctrl_c_ends_it_cleanly() {
    use std::io::{BufRead, BufReader};
    use std::process::Stdio;

    let mut solver = crate::support::command(&["solve", "hex", "--movetime", "60000"]);
    let mut solver = solver.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut said = BufReader::new(solver.stderr.take().unwrap()).lines().map(Result::unwrap);
    assert!(said.next().unwrap().starts_with("0 of 121 moves solved"));
    crate::support::signal(&solver, "INT");
    assert!(said.last().unwrap().starts_with("error: interrupted after"));
    let output = solver.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stdout.len()), (Some(1), 0));
}
