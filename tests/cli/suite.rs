//! `CHESS suite`.

use crate::support::{lines, program, refusal};

const MATE_IN_ONE: &str = "6k1/5ppp/8/8/8/8/8/R5K1 w - -";

#[test]
fn every_kind_of_problem_is_judged_and_the_failures_are_listed() {
    let problems = [
        "bm Ra8#; id \"best; first\";",
        "bm Ra7 Rb1; id \"wrong\";",
        "am Ra8;",
        "0 1 am Kf1 Kh1",
        "dm 1;",
        "bm #3;",
        "bm #-2;",
        "bm Ra7; c0 \"Ra7=10, Ra8#=4\";",
        "c8 \"10 2\"; c9 \"a1a8 a1a7\";",
    ];
    let suite = problems.map(|operations| format!("{MATE_IN_ONE} {operations}\r\n")).concat();
    let said = lines(&["suite", "-", "--depth", "2", "--engine", "player=classical"], suite);
    assert!(said[0].starts_with("best; first: solved in "), "{said:?}");
    assert_eq!(said[1], "wrong: FAILED: Ra8# (#1), expected bm Ra7 Rb1");
    let [.., failures, last] = &said[..] else { panic!() };
    assert_eq!(failures, "Failed by classical: wrong, line 3, line 7, line 8");
    assert!(last.starts_with("5 of 9 solved by classical"), "{last}");
    assert!(last.ends_with("; 14 of 20 points; mates: 2 found, 2 shortest, 1 false"), "{last}");
}

#[cfg(unix)]
#[test]
fn a_solution_counts_from_when_it_was_kept_and_a_crash_costs_one_position() {
    let script = "arg=while read -r line; do case $line in uci) echo uciok;; isready) echo readyok;; \
        position*) at=$line;; go*) case $at in *startpos) echo bestmove e2e4;; *' b '*) exit 3;; *) \
        for it in '1 pv a1a8' '2 pv a1a7' '3 pv a1a8' '4 pv a1a8'; do echo info score mate 1 depth $it; done; \
        echo bestmove a1a8;; esac;; esac; done";
    let suite = format!(
        "6k1/8/8/8/8/8/8/R5K1 b - - bm Kf7;\n{MATE_IN_ONE} bm Ra8;\n6k1/8/8/8/8/8/8/R5K1 w - - dm 9;"
    );
    let said = lines(&["suite", "-", "--json", "--engine", "cmd=sh", "arg=-c", script], suite);
    let results: serde_json::Value = serde_json::from_str(&said.concat()).unwrap();
    let positions = &results["engines"][0]["positions"];
    assert_eq!(positions[0]["fault"], "exited with status 3");
    assert_eq!(positions[1]["solution"]["depth"], 3);
    assert_eq!(
        (&positions[2]["mate"], &results["engines"][0]["solved"]),
        (&"false".into(), &1.into())
    );
}

#[test]
fn a_bad_line_is_named_before_any_search() {
    for (operations, cause) in [
        ("bm Qh5;", "line 2: bm: cannot play 'Qh5'"),
        ("id \"x\";", "line 2: there is no bm, am or dm"),
        ("bm Ra8; c0 \"Ra8=10, Qh5=2\";", "line 2: points: cannot play 'Qh5'"),
        ("dm soon;", "'soon' is not a number of moves"),
    ] {
        let suite = format!("{MATE_IN_ONE} dm 1;\n{MATE_IN_ONE} {operations}");
        let message = refusal(program(&["suite", "-"]).write_stdin(suite), 1);
        assert!(message.contains(cause), "{message}");
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_leaves_the_totals_so_far() {
    use std::io::{BufRead, BufReader, Write};
    use std::process::Stdio;

    // It answers the trial search and White's position, but never Black's.
    let script = "arg=while read -r line; do case $line in uci) echo uciok;; isready) echo readyok;; \
        position*) at=$line;; quit) exit;; \
        go*) case $at in *startpos) echo bestmove e2e4;; *' w '*) echo bestmove a1a8;; esac;; esac; done";
    let arguments =
        ["suite", "-", "--nodes=1", "--timeout=86400", "--engine", "cmd=sh", "arg=-c", script];
    let mut suite = crate::support::command(&arguments);
    suite.stderr(Stdio::null());
    let mut suite = suite.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let problems = format!("{MATE_IN_ONE} bm Ra8;\n6k1/8/8/8/8/8/8/R5K1 b - - bm Kf7;\n");
    suite.stdin.take().unwrap().write_all(problems.as_bytes()).unwrap();
    let mut said = BufReader::new(suite.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert!(said.next().unwrap().starts_with("line 1: solved"));
    crate::support::signal(&suite, "INT");
    assert!(said.last().unwrap().starts_with("1 of 1 solved"));
    assert_eq!(suite.wait().unwrap().code(), Some(1));
}
