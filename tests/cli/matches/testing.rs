//! What testers rely on: other runners' command lines, logs, pondering, pinning and tablebases.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use serde_json::json;

use super::Hall;
use crate::support::signal;

/// An engine that moves a knight out and back, and expects its opponent to do the same.
const KNIGHTS: &str = "\
uci) echo id name Knights; echo option name Ponder type check default false; echo uciok;;
position*) set -- $line; plies=$(( $# > 2 ? $# - 3 : 0 ));;
'go ponder'*) ;;
go*|ponderhit|stop) set -- g1f3 g8f6 f3g1 f6g8 g1f3; shift $((plies % 4))
    echo info depth 6 seldepth 9 score cp 0 nodes 500 nps 7000 pv $1 $2
    echo 'info string note {a}'; echo oops >&2; echo bestmove $1 ponder ${GUESS:-$2};;";
const OURS: &str = "--engine cmd=sh arg=engine.sh name=A --engine cmd=sh arg=engine.sh name=B \
                    --random-plies 0 --nodes 500";
const THEIRS: &str = "-engine cmd=sh args=engine.sh name=A -engine cmd=sh args=engine.sh name=B \
                      -each proto=uci tc=inf nodes=500";

fn hall() -> Hall {
    let hall = Hall::new();
    hall.fake_engine(KNIGHTS);
    hall
}

fn printed(hall: &Hall, arguments: &str, status: i32) -> String {
    String::from_utf8(hall.run(arguments, status).stdout).unwrap()
}

#[track_caller]
fn assert_holds(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no '{part}' in: {text}");
    }
}

#[test]
fn a_fastchess_line_prints_and_appends_what_scripts_expect() {
    let hall = hall();
    hall.write("all.pgn", "[Event \"old\"]\n\n1. e4 *");
    let line = format!(
        "{THEIRS} option.Absent=1 -rounds 2 -repeat -ratinginterval 1 -crc32 pgn=true -site Here \
         -pgnout file=all.pgn seldepth=true nodes=true match_line=^info~string~note -epdout file=ends.epd"
    );
    let (text, games) = (printed(&hall, &line, 0), hall.read("all.pgn"));
    assert_eq!(games, format!("[Event \"old\"]\n\n1. e4 *\n\n{}", hall.read("out/games.pgn")));
    assert_holds(
        &games,
        &[
            "[Site \"Here\"]",
            "s, n=500, sd=9, line=\"info string note (a)\", Draw by 3-fold repetition}",
        ],
    );
    assert_holds(
        &text,
        &[
            "Started game 2 of 4 (B vs A)\n",
            "Finished game 2 (B vs A): 1/2-1/2 {Draw by 3-fold repetition}\n",
            "Games: 2, Wins: 0, Losses: 0, Draws: 2, Points: 1.0 (50.00 %)\nPtnml(0-2): [0, 0, 1, 0, 0]",
            &format!("File all.pgn has CRC32: {:#x}\n", crc32fast::hash(games.as_bytes())),
        ],
    );
    assert!(text.ends_with("Finished match\n") && text.is_ascii() && !text.contains("\n\n"));
    assert_eq!(hall.read("ends.epd").lines().count(), 4);

    // A continued match keeps its random seed, and empties no file.
    printed(&hall, &format!("{line} append=false -rounds 3"), 0);
    assert_eq!(hall.read("ends.epd").lines().count(), 6);
    hall.assert_refused(&format!("{THEIRS} -pgnout file=out/games.pgn"), 2, "is kept by the match");
    hall.assert_refused(
        &format!("{THEIRS} -openings file=all.pgn -pgnout ./all.pgn"),
        2,
        "the book",
    );
}

#[test]
fn two_outputs_may_share_a_device_but_not_a_file() {
    let hall = hall();
    let line = format!("{OURS} --games 1 --pgnout all --log ./all");
    hall.assert_refused(&line, 2, "./all is given for two outputs");
    hall.play(&format!("{OURS} --games 1 --pgnout /dev/null --log /dev/null"));
}

#[test]
fn a_pause_follows_no_last_game_and_ends_at_ctrl_c() {
    let hall = hall();
    let line = format!("{THEIRS} -games 1 -wait 600000 -rounds");
    printed(&hall, &format!("{line} 1"), 0);
    let mut runner = hall.command(&format!("{line} 3"));
    let mut runner = runner.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut lines = BufReader::new(runner.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert!(lines.any(|line| line.starts_with("Finished game 2")));
    signal(&runner, "INT");
    assert_eq!(lines.last().unwrap(), "Tournament was interrupted.");
    assert_eq!(runner.wait().unwrap().code(), Some(1));
}

#[test]
fn a_cutechess_line_takes_engines_from_their_configuration() {
    let hall = hall();
    let options = json!([
        { "name": "Ponder", "type": "check", "value": true, "default": false },
        { "name": "Hash", "type": "spin", "value": 16, "default": 16 },
    ]);
    let engine =
        json!({ "name": "K", "command": "sh engine.sh", "protocol": "uci", "options": options });
    hall.write("engines.json", json!([engine]).to_string());
    hall.assert_refused("-engine conf=L -engine conf=K", 2, "it has no 'L', only K");
    let line =
        "-engine conf=K -engine conf=K name=L -each st=5 -rounds 3 -maxmoves 2 -pgnout a.pgn min";
    let text = printed(&hall, line, 0);
    assert_holds(
        &text,
        &["{Draw by adjudication}", "Score of K vs L: 0 - 0 - 3  [0.500] 3\nElo difference"],
    );
    assert_holds(&hall.read("a.pgn"), &["\n1. Nf3 Nf6 2. Ng1 Ng8 1/2-1/2\n"]);
    assert_holds(&hall.read("heard"), &["setoption name Ponder value true", "go movetime 5000"]);
}

#[test]
fn a_crash_ends_their_match_unless_it_may_recover() {
    let hall = Hall::new();
    hall.fake_engine("go*) exit;;");
    let line = "-engine cmd=sh args=engine.sh -engine player=random -each st=9";
    let text = printed(&hall, line, 1);
    assert!(
        text.contains("0-1 {White disconnects}") && !text.contains("Finished game 2"),
        "{text}"
    );
    assert_holds(&printed(&hall, &format!("{line} -recover"), 0), &["Finished game 4"]);
}

#[test]
fn nodes_and_speed_are_recorded_and_all_traffic_is_logged() {
    let hall = hall();
    let summary = hall.play(&format!("{OURS} --games 1 --log logs/all.log --each stderr=errors"));
    assert_eq!(summary["engines"][1]["mean_depth"], 6.0);
    assert!(summary["engines"][1]["nodes_per_second"].is_u64());
    assert_holds(&hall.read("out/games.pgn"), &["s, n=500, nps=7000}"]);
    assert_holds(&hall.read("out/report.html"), &["Nodes/s", "<td>6.0</td>"]);
    let log = hall.read("logs/all.log");
    assert!(
        log.lines().all(|line| line.split_once("Z ").is_some_and(|(time, _)| time.len() == 26))
    );
    let of_b = |end| log.lines().any(|line| line.contains("Z B (") && line.ends_with(end));
    assert!(
        [") > uci", ") < bestmove g8f6 ponder f3g1", ") ! oops", ") > quit"].into_iter().all(of_b)
    );
    assert_holds(&log, &["# Started game 1 (A vs B)", "# Finished game 1 (A vs B): 1/2-1/2"]);
    assert_holds(&hall.read("errors"), &["oops\noops\n"]);
}

#[test]
fn a_pondering_engine_hears_of_a_hit_and_is_stopped_on_a_miss() {
    for (guess, hits, stops) in [("", 6, 0), ("a7a6", 0, 4)] {
        let hall = hall();
        let mut command = hall.command(&format!("{OURS} --games 1 --ponder"));
        assert!(command.env("GUESS", guess).output().unwrap().status.success());
        assert_holds(&hall.read("out/games.pgn"), &["{threefold repetition}"]);
        let heard = hall.read("heard");
        let count = |wanted| heard.lines().filter(|&line| line == wanted).count();
        assert_eq!([count("ponderhit"), count("stop")], [hits, stops], "{heard}");
        assert_eq!(count("go ponder nodes 500"), hits + stops);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_pinned_engine_has_one_cpu() {
    let hall = Hall::new();
    hall.fake_engine(&format!(
        "ucinewgame) grep Cpus_allowed_list /proc/$$/status >> cpus;;\n{KNIGHTS}"
    ));
    hall.play(&format!("{OURS} --games 1 --pin"));
    let cpus = hall.read("cpus");
    // Before these two lines is that of a trial search.
    let lists: Vec<_> =
        cpus.lines().skip(1).filter_map(|line| line.split_whitespace().nth(1)).collect();
    assert!(lists.len() == 2 && lists[0] == lists[1] && lists[0].parse::<u32>().is_ok(), "{cpus}");
    hall.assert_refused(&format!("{OURS} --pin 60000"), 2, "there is no CPU 60000");
    hall.assert_refused(&format!("{OURS} --pin {} --concurrency 2", lists[0]), 2, "needs 2 CPUs");
}

#[test]
fn tablebases_that_are_not_there_stop_the_match() {
    hall().assert_refused(&format!("{OURS} --syzygy nowhere"), 1, "no WDL table is in 'nowhere'");
}

#[test]
#[ignore = "needs MATCHBOX_TEST_DATA"]
fn tablebases_adjudicate_with_the_fifty_move_rule() {
    let tables = format!("{}/syzygy", std::env::var("MATCHBOX_TEST_DATA").unwrap());
    for (count, options, ending) in [
        (0, "", "won by the tablebases"),
        (90, "", "drawn by the tablebases"),
        (90, "--syzygy-ignore-50", "won by the tablebases"),
        (90, "--syzygy-results wins", "move limit"),
    ] {
        let summary = Hall::new().play(&format!(
            "{} --games 2 --maxmoves 1 --position 8/8/3k4/8/8/8/8/R3K3~b~-~-~{count}~99 --syzygy {tables} {options}",
            super::RANDOM_PLAYERS
        ));
        assert_eq!(summary["endings"], json!({ ending: 2 }), "{count} {options}");
    }
}
