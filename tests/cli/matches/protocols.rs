//! What outside engines are told, word for word.

use std::os::unix::fs::symlink;

use super::{Hall, ONE_MOVE};
use crate::support::{BINARY, GAMES};

#[test]
fn our_own_engine_plays_every_game_from_a_path_with_spaces() {
    for game in GAMES {
        let hall = Hall::new();
        std::fs::create_dir(hall.path("my engines")).unwrap();
        symlink(BINARY, hall.path("my engines/the $best; one")).unwrap();
        let size = if game == "chess" { "--chess960" } else { "--size 4" };
        let summary = hall.play(&format!(
            "{game} {size} --engine cmd=./my~engines/the~$best;~one \
             --engine cmd=the~$best;~one dir=my~engines --each arg=engine arg={game} depth=1 --games 4"
        ));
        assert_eq!((&summary["games"], &summary["forfeits"]), (&4.into(), &serde_json::json!([])));
        let name = summary["engines"][0]["name"].as_str().unwrap();
        assert!(name.starts_with("Matchbox"));
        assert_eq!(summary["engines"][1]["name"], format!("{name} 2"));
    }
}

#[test]
fn a_uci_engine_gets_its_options_and_its_own_limits() {
    let hall = Hall::new();
    hall.fake_engine(
        r#"uci) printf 'id name Caf\351\r\noption name Skill Level type spin default 1 min 0 max 9\r\nuciok\r\n';;
           go*) echo "info depth 4 score mate 1"; echo "bestmove d8h4 ponder a2a3"; echo "$1" > argument;;"#,
    );
    hall.play(
        "--engine player=random --engine cmd=sh arg=engine.sh arg=*~$HOME init=hello \
         option.skill~level=3 tc=40/1:00+0.5 depth=4 --nodes 7 --moves f3~e5~g4 --games 1",
    );
    let expected = "hello\nuci\nsetoption name Skill Level value 3\nisready\nucinewgame\nisready\n\
                    position startpos moves f2f3 e7e5 g2g4\n\
                    go btime 60000 binc 500 movestogo 40 depth 4\nquit\n";
    assert_eq!(hall.read("heard"), expected);
    assert_eq!(hall.read("argument"), "* $HOME\n");
    let games = hall.read("out/games.pgn");
    for part in
        ["[Black \"Café\"]", "[BlackTimeControl \"40/60+0.5\"]", "Qh4#", "{+M1/4 ", "[%clk "]
    {
        assert!(games.contains(part), "no '{part}' in {games}");
    }
}

#[test]
fn a_ugi_engine_is_synchronised_told_both_clocks_and_shown_the_finished_game() {
    let hall = Hall::new();
    hall.fake_engine("");
    hall.play(&format!("{ONE_MOVE} nodes=1 --games 1 --tc 40/60+1"));
    let expected = "uginewgame\nisready\nposition fen xox/xoo/ox1 x\nisready\n\
                    go p1time 60000 p2time 60000 p1inc 1000 p2inc 1000\n\
                    position fen xox/xoo/ox1 x moves c1\nisready\nquit\n";
    assert!(hall.read("heard").ends_with(expected), "{}", hall.read("heard"));
}

#[test]
fn a_gtp_engine_may_swap_and_resign() {
    let hall = Hall::new();
    hall.fake_engine(
        r"list_commands) printf '= play\ntime_left\n\n';;
          genmove*) printf '= %s\n\n' ${next:-swap-pieces}; next=resign;;
          quit) exit;;
          *) printf '= \n\n';;",
    );
    let summary = hall.play(
        "hex --size 3 --swap --moves c2 --engine player=random \
         --engine cmd=sh arg=engine.sh proto=gtp init=be~quick --tc 59.9 --games 1",
    );
    let heard = hall.read("heard");
    let expected = "name\nlist_commands\nboardsize 3 3\nbe quick\n\
                    clear_board\ntime_left black 1 0\nclear_board\nplay black c2\n\
                    time_left white 59 0\ngenmove white\nclear_board\nplay white b3\nplay black ";
    assert!(heard.starts_with(expected), "{heard}");
    assert_eq!(summary["endings"], serde_json::json!({ "White resigned": 1 }));
    assert_eq!(summary["engines"][1]["name"], "sh");
    let games = hall.read("out/games.sgf");
    assert!(games.contains(";W[swap-pieces]WL[") && games.ends_with(";W[resign])\n"), "{games}");
}

#[test]
fn rules_that_an_engine_cannot_be_told_are_pointed_out() {
    for (rules, note) in [
        ("hex --swap", "Note: Fake has no option Swap, so it is not told of --swap."),
        ("tictactoe --size 5 --line 3", "Note: Fake has no option Line"),
    ] {
        let hall = Hall::new();
        hall.fake_engine("");
        let engines = "--engine cmd=sh arg=engine.sh --engine player=random --games 1";
        hall.assert_remarks(&format!("{rules} {engines}"), &[note]);
    }
}

/// A game in which the GTP engine is asked for one move.
const GTP_GAME: &str = "hex --size 3 --moves c2 --games 1 --engine player=random \
                        --engine cmd=sh arg=engine.sh proto=gtp";

fn hall_with_gtp_engine(cases: &str) -> Hall {
    let hall = Hall::new();
    hall.fake_engine(&format!(
        r"{cases}
          list_commands) printf '= time_settings\ntime_left\n\n';;
          genmove*) printf '= resign\n\n';;
          quit) exit;;
          *) printf '= \n\n';;"
    ));
    hall
}

#[test]
fn a_gtp_engine_is_charged_only_for_its_own_move() {
    let hall = hall_with_gtp_engine(r"play*) sleep 3; printf '= \n\n';;");
    let summary = hall.play(&format!("{GTP_GAME} --tc 2"));
    assert_eq!(summary["endings"], serde_json::json!({ "White resigned": 1 }));
}

#[test]
fn a_late_gtp_engine_loses_on_time_and_only_a_silent_one_stalls() {
    for (deed, timeout, termination) in
        [(r"sleep 1; printf '= a1\n\n'", 60, "time"), ("sleep 600", 3, "stall")]
    {
        let hall = hall_with_gtp_engine(&format!("genmove*) {deed};;"));
        let summary = hall.play(&format!("{GTP_GAME} movetime=1 --timeout {timeout}"));
        assert_eq!(summary["forfeits"][0]["termination"], termination);
    }
}

#[test]
fn a_pass_concedes() {
    let hall = hall_with_gtp_engine(r"genmove*) printf '= PASS\n\n';;");
    let summary = hall.play(GTP_GAME);
    assert_eq!(summary["endings"], serde_json::json!({ "White resigned": 1 }));
}

/// MoHex has no `time_settings`, and its `time_left` takes at most two arguments.
const MOHEX: &str = r"list_commands) printf '= time_left\nparam_mohex\n\n';;
                      'time_left '*' '*' '*) printf '? too many arguments\n\n';;";

#[test]
fn mohex_is_told_its_clock_and_to_use_it_unless_its_pace_is_set() {
    for (pace, switches) in [("", 1), ("init=param_mohex~max_time~1", 0)] {
        let hall = hall_with_gtp_engine(MOHEX);
        let run = hall.run(&format!("{GTP_GAME} {pace} --tc 60"), 0);
        assert!(!String::from_utf8(run.stderr).unwrap().contains("cannot be told"));
        let heard = hall.read("heard");
        assert!(heard.contains("play black c2\ntime_left white 60\ngenmove white"), "{heard}");
        assert_eq!(heard.matches("param_mohex use_time_management 1").count(), switches);
    }
}

#[test]
fn a_gtp_engine_that_cannot_be_told_its_time_is_pointed_out() {
    for (cases, limit) in [(MOHEX, "--movetime 9000"), (r"time*) printf '? no\n\n';;", "--tc 60")] {
        hall_with_gtp_engine(cases)
            .assert_remarks(&format!("{GTP_GAME} {limit}"), &["Note: sh cannot be told its time"]);
    }
}

#[test]
fn what_gtp_cannot_say_is_refused_or_pointed_out() {
    let hall = hall_with_gtp_engine("");
    hall.assert_refused(&format!("{GTP_GAME} depth=3"), 2, "GTP cannot limit nodes or depth");
    hall.assert_remarks(
        &format!("{GTP_GAME} --tc 0.9+0.5 --nodes 5 --swap"),
        &["  sh: tc=0.9+0.5\n", "no limit on nodes", "only whole seconds", "not told of --swap"],
    );
    assert!(hall.read("heard").contains("time_settings 1 0 0\ntime_left white 1 0\n"));
}
