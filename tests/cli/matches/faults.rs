//! Engines that crash, stall, flood, babble or cheat.

use super::{Hall, ONE_MOVE};

/// The engine misbehaves once, on hearing `command`.
#[track_caller]
fn assert_forfeits(command: &str, deed: &str, limits: &str, termination: &str, trace: &str) {
    let hall = Hall::new();
    hall.fake_engine(&format!("${{first}}{command}*) touch restarted; {deed};;"));
    let first_life = "if [ -e restarted ]; then first=no; fi\n";
    hall.write("engine.sh", first_life.to_owned() + &hall.read("engine.sh"));
    let summary = hall.play(&format!("{ONE_MOVE} --games 4 {limits}"));

    let (fake, forfeit) = (&summary["engines"][0], &summary["forfeits"][0]);
    assert_eq!((&fake["losses"], &fake["draws"]), (&1.into(), &3.into()), "{summary:#}");
    assert_eq!(
        (&forfeit["engine"], &forfeit["termination"]),
        (&"Fake".into(), &termination.into())
    );
    assert!(forfeit.to_string().contains(trace), "no '{trace}' in {forfeit:#}");
    assert!(hall.read("out/report.html").contains("<details><summary>Game 1, Fake"));
    assert_eq!(hall.read("heard").matches("ugi\n").count(), 2, "it is restarted once");
}

#[test]
fn a_crash_loses_one_game() {
    assert_forfeits("go", "echo last words >&2; exit 3", "", "crash", "stderr: last words");
    assert_forfeits("go", "sleep 600 & exit 3", "", "crash", "exited with status 3");
    assert_forfeits("uginewgame", "kill -KILL $$", "", "crash", "SIGKILL");
}

#[test]
fn a_stall_loses_one_game() {
    assert_forfeits("go", "sleep 600", "--movetime 2000", "stall", "> go movetime 2000");
}

#[test]
fn a_stall_with_no_clock_running_loses_one_game() {
    assert_forfeits("uginewgame", "sleep 600", "--nodes 1 --timeout 3", "stall", "no readyok");
}

#[test]
fn thinking_too_long_loses_on_time() {
    assert_forfeits("go", "echo info depth 1", "--tc 2", "time", "< info depth 1");
}

#[test]
fn a_flood_loses_one_game() {
    let line = "info string and so on ".repeat(10);
    assert_forfeits("go", &format!("yes {line}"), "--tc 60", "flood", "< info string and so on");
    assert_forfeits("go", "yes oops >&2", "--tc 60", "flood", "stderr: oops");
    assert_forfeits("go", "yes abc | tr -d '\\n'", "--tc 60", "flood", "abcabc");
}

#[test]
fn bytes_that_are_not_text_lose_one_game() {
    assert_forfeits("go", r"printf 'a\000'", "", "not_text", r"a\\x00");
}

#[test]
fn an_illegal_move_loses_one_game() {
    for answer in ["a1", "0000", "(none)", ""] {
        let deed = format!("echo 'bestmove {answer}'");
        assert_forfeits("go", &deed, "", "illegal_move", &format!("illegal move '{answer}'"));
    }
}

#[test]
fn an_engine_that_cannot_start_stops_the_match_before_it_begins() {
    let hall = Hall::new();
    hall.fake_engine("");
    for (keys, cause) in [
        ("cmd=./missing name=Lost", "engine 2 (Lost, cmd=./missing) could not be run"),
        ("cmd=sh~engine.sh", "arguments go in arg="),
        ("cmd=./engine.sh", "engine 2 (cmd=./engine.sh) could not be run: Permission denied"),
        ("cmd=engine.sh", "write cmd=./engine.sh"),
        ("cmd=sh dir=nowhere", "there is no folder nowhere"),
        ("cmd=sh arg=-c arg=echo~no~licence>&2;exit~4", "stderr: no licence"),
        ("cmd=cat --timeout 1", "engine 2 (cmd=cat) sent no uciok within 1.00 s"),
        ("cmd=sh arg=engine.sh option.Hush=1", "has no option 'Hush'"),
        ("player=random option.Hush=1", "there is no option 'Hush'"),
    ] {
        hall.assert_refused(&format!("--engine player=random --engine {keys}"), 1, cause);
        assert!(!hall.path("out").exists());
    }
}

#[test]
fn an_engine_for_another_game_stops_the_match_before_it_begins() {
    let hall = Hall::new();
    std::os::unix::fs::symlink(crate::support::BINARY, hall.path("CHESS")).unwrap();
    for (game, keys) in [("hex", ""), ("tictactoe", "arg=engine arg=hex")] {
        let arguments = format!("{game} --engine player=random --engine cmd=./CHESS {keys}");
        hall.assert_refused(&arguments, 1, &format!("does not seem to play {game}: bad position"));
        assert!(!hall.path("out").exists());
    }
}

#[test]
fn an_engine_that_changed_during_the_match_is_not_restarted() {
    let hall = Hall::new();
    hall.fake_engine("go*) echo >> engine.sh; exit;;");
    hall.assert_refused(ONE_MOVE, 1, "is another engine now: engine.sh has changed");
}

#[test]
fn names_and_messages_stay_text_everywhere() {
    let hall = Hall::new();
    hall.fake_engine(
        r#"uci) printf 'id name <script>"]\\\033[2J\nuciok\n';;
           go*) printf '<img src=x>\033]0;t\007\nbestmove }<b>[%%clk\n';;"#,
    );
    let run = hall.run("--engine cmd=sh arg=engine.sh --engine player=random --games 2", 0);
    let (page, games) = (hall.read("out/report.html"), hall.read("out/games.pgn"));
    for text in [&run.stdout, &run.stderr, page.as_bytes(), games.as_bytes()] {
        assert!(text.iter().all(|&byte| byte == b'\n' || !byte.is_ascii_control()));
    }
    assert!(page.contains("&lt;script&gt;") && page.contains("&lt;img"));
    assert!(!["<script", "<img", "}<b>"].iter().any(|markup| page.contains(markup)));
    assert!(games.contains("[White \"<script>\\\"]\\\\\u{fffd}[2J\"]\n"), "{games}");
    assert!(games.contains("{White played the illegal move ')<b>(%clk'}"), "{games}");
}
