//! Results that would be wrong: flag falls, bound scores, and engines that cannot search.

use serde_json::json;

use super::{Hall, ONE_MOVE};

const FAKE: &str = "--engine cmd=sh arg=engine.sh";

#[test]
fn a_flag_fall_is_a_draw_if_the_opponent_cannot_mate() {
    let hall = Hall::new();
    hall.write("engine.sh", include_str!("inputs/late-engine.sh"));
    hall.write("book.epd", include_str!("inputs/flag-bare-king.epd"));
    let arguments = format!("{FAKE} movetime=1 --engine player=random --openings book.epd");
    let summary = hall.play(&format!("{arguments} --games 2"));
    let late = &summary["engines"][0];
    assert_eq!((&late["losses"], &late["draws"]), (&json!(1), &json!(1)), "{summary:#}");
    assert_eq!(late["forfeits"], json!({ "time": 2 }));
    let games = hall.read("out/games.pgn").replace('\n', " ");
    assert!(games.contains(", but White cannot win} 1/2-1/2"), "{games}");
    assert_eq!(games.matches("[Termination \"time forfeit\"]").count(), 2);
    assert_eq!(hall.play(&format!("{arguments} --games 2")), summary);
}

#[test]
fn a_stall_against_a_bare_king_is_a_draw_too_but_a_crash_loses() {
    for (deed, draws) in [("sleep 600", 1), ("exit", 0)] {
        let hall = Hall::new();
        hall.fake_engine(&format!("go*) {deed};;"));
        let summary = hall.play(&format!(
            "{FAKE} movetime=2000 --engine player=random --position 7k/8/8/8/8/8/8/KR6~w --games 1"
        ));
        assert_eq!(summary["engines"][0]["draws"], draws, "{deed}");
    }
}

#[test]
fn the_last_exact_score_counts_and_not_a_bound() {
    let hall = Hall::new();
    hall.fake_engine(
        "go*) echo info depth 7 score cp 20 pv e2e4
         echo info depth 8 score cp -700 upperbound pv e2e4; echo bestmove e2e4;;",
    );
    let summary = hall.play(&format!(
        "{FAKE} --engine player=random --random-plies 0 --resign movecount=1 --maxmoves 1 --games 1"
    ));
    assert_eq!(summary["endings"], json!({ "move limit": 1 }));
    assert!(hall.read("out/games.pgn").contains("{+0.20/7 "));
}

/// A fake engine whose `cases` apply to its trial search as well.
fn hall_with_untried_engine(cases: &str) -> Hall {
    let hall = Hall::new();
    hall.fake_engine(cases);
    hall.write("engine.sh", format!("touch tried.$PPID\n{}", hall.read("engine.sh")));
    hall
}

#[test]
fn a_fault_in_the_trial_search_stops_the_match_before_it_begins() {
    let failed = "failed its trial search: it";
    for (cases, cause) in [
        // Stockfish, with a network file that is missing.
        (
            "go*) echo 'info string ERROR: no network'; exit 1;;",
            format!("{failed} reported an error: no network"),
        ),
        // Lc0, with a bad value and with no weights.
        (
            "isready) echo 'error Flag must be between 0 and 9'; echo readyok;;",
            "refused its settings: Flag must be between".to_owned(),
        ),
        ("go*) echo 'error No weights';;", format!("{failed} reported an error: No weights")),
        ("ucinewgame) echo 'error No GPU';;", format!("{failed} reported an error: No GPU")),
        ("go*) exit 3;;", format!("{failed} exited with status 3")),
        ("go*) echo bestmove 0000;;", format!("{failed} played the illegal move '0000'")),
        ("go*|stop) ;;", format!("{failed} sent no bestmove within 5")),
    ] {
        let hall = hall_with_untried_engine(cases);
        hall.assert_refused(&format!("{FAKE} --engine player=random --timeout 5"), 1, &cause);
        assert!(!hall.path("out").exists());
    }
    let hall =
        hall_with_untried_engine(r"genmove*) printf '? no model\n\n';; *) printf '= \n\n';;");
    let cause = format!("{failed} refused 'genmove black': no model");
    hall.assert_refused(&format!("hex {FAKE} proto=gtp --engine player=random"), 1, &cause);
}

#[test]
fn the_trial_search_is_short_and_has_the_engines_own_kind_of_limit() {
    for (limit, go) in [
        ("--tc 600+5", "go p1time 1000 p2time 1000 p1inc 0 p2inc 0"),
        ("--movetime 60000", "go movetime 100"),
        ("--nodes 1000000", "go nodes 100"),
    ] {
        let hall = hall_with_untried_engine("");
        hall.play(&format!("{ONE_MOVE} {limit} --games 1"));
        let trial = format!("uginewgame\nisready\nposition startpos\nisready\n{go}\n");
        assert!(hall.read("heard").contains(&trial), "{}", hall.read("heard"));
    }
}

#[test]
fn an_engine_may_write_in_a_legacy_encoding() {
    let hall = Hall::new();
    hall.write("engine.sh", include_str!("inputs/cp1252-engine.sh"));
    hall.assert_refused(&format!("{FAKE} --engine player=random"), 1, "id name Šahoviš Žak");

    hall.fake_engine(r"go*) printf 'r\351fl\351chit\nbestmove c1\n';;");
    assert_eq!(hall.play(&format!("{ONE_MOVE} --games 1"))["forfeits"], json!([]));
}
