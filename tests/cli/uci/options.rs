//! The handshake, options, and lines that are no command at all.

use super::*;
use crate::support::lines;

/// Each declared option's name, and the words after `type`.
fn declared() -> Vec<(String, String)> {
    let said = lines(&[], "uci\n");
    assert!(said[0].starts_with("id name Matchbox ") && said[1].starts_with("id author "));
    assert_eq!(said.last().unwrap(), "uciok");
    let options = after("option name ", &said).into_iter();
    let options = options.map(|line| line.split_once(" type ").unwrap());
    options.map(|(name, kind)| (name.to_owned(), kind.to_owned())).collect()
}

#[test]
fn the_options_that_clients_look_for_are_declared_once() {
    let declared = declared();
    for (name, part) in [
        ("Hash", "spin"),
        ("Threads", "spin default 1 min 1 "),
        ("MultiPV", "spin default 1 min 1 "),
        ("Move Overhead", " min 0 "),
        ("Ponder", "check default false"),
        ("UCI_Chess960", "check default false"),
        ("SyzygyPath", "string default <empty>"),
        ("SyzygyProbeLimit", "spin default 7 min 0 max 7"),
        ("OwnBook", "check default false"),
        ("BookFile", "string default <empty>"),
        ("Clear Hash", "button"),
        ("Evaluator", " var classical"),
        ("UCI_ShowWDL", "check default false"),
        ("UCI_LimitStrength", "check default false"),
        ("UCI_Elo", " min 400 max 2800"),
        ("Skill Level", "spin default 20 min 0 max 20"),
    ] {
        let kinds: Vec<_> = declared.iter().filter(|(found, _)| found == name).collect();
        assert!(kinds.len() == 1 && kinds[0].1.contains(part), "{name}: {kinds:?}");
    }
}

#[test]
fn every_declared_option_takes_its_default_and_refuses_what_it_does_not_declare() {
    let mut engine = engine();
    let mut set = |name: &str, value: &str| {
        let name = name.to_uppercase();
        engine.ask(&format!("setoption name {name} value {value}\nisready"), "readyok").len() == 1
    };
    for (name, kind) in declared() {
        let keywords = ["name", "type", "default", "min", "max", "var", "value"];
        assert!(!name.split(' ').any(|word| keywords.contains(&word)), "{name}");
        match kind.split(' ').collect::<Vec<_>>()[..] {
            ["spin", "default", default, "min", least, "max", most] => {
                let [below, above] = [(least, -1), (most, 1)]
                    .map(|(bound, step)| i64::from(bound.parse::<i32>().unwrap()) + step);
                assert!(set(&name, least) && set(&name, default), "{name}");
                // Scripts pass seeds that are larger than a declaration can say.
                assert_eq!(set(&name, &above.to_string()), name == "Seed", "{name}");
                assert!(!set(&name, &below.to_string()), "{name}");
            }
            ["check" | "combo", "default", default, ..] => {
                assert!(set(&name, default) && !set(&name, "perhaps"), "{name}");
            }
            ["string", "default", default] => assert!(set(&name, default), "{name}"),
            ["button"] => assert!(set(&name, ""), "{name}"),
            _ => panic!("{name}: {kind}"),
        }
    }
    assert!(!set("Contempt", "0"));
}

#[test]
fn options_outlast_a_change_of_player() {
    let mut engine = engine();
    engine.send("setoption name MultiPV value 2\nsetoption name Player value random");
    engine.send("setoption name MultiPV value 3\nsetoption name Evaluator value classical");
    let search = search(&mut engine, START, "", "depth 2");
    assert_eq!((search.errors.len(), search.infos.last().unwrap().rank), (0, 3));
}

#[test]
fn setting_hash_or_threads_again_keeps_what_was_learned() {
    let second_search = |between: &str| {
        let said =
            lines(&[], format!("setoption name Hash value 2\ngo depth 7\n{between}go depth 7\n"));
        said[said.len() - 2].split(" nps ").next().unwrap().to_owned()
    };
    let again = "setoption name Hash value 2\nsetoption name Threads value 1\n";
    assert_eq!(second_search(again), second_search(""));
    assert_ne!(second_search("ucinewgame\n"), second_search(""));
    assert_eq!(second_search("setoption name Clear Hash\n"), second_search("ucinewgame\n"));
}

#[test]
#[cfg(target_os = "linux")]
fn memory_follows_the_hash_option_both_ways() {
    let mut engine = engine();
    let mut megabytes_after = |commands: &str| {
        engine.ask(&format!("{commands}\nisready"), "readyok");
        search(&mut engine, START, "", "depth 4");
        let status = std::fs::read_to_string(format!("/proc/{}/status", engine.id())).unwrap();
        let size = status.lines().find_map(|line| line.strip_prefix("VmData:")).unwrap();
        size.trim_end_matches("kB").trim().parse::<i64>().unwrap() / 1024
    };
    let small = megabytes_after("setoption name Hash value 1");
    for (commands, growth) in [
        ("setoption name Hash value 128", 127),
        ("ucinewgame", 127),
        ("setoption name Hash value 1", 0),
    ] {
        let found = megabytes_after(commands) - small;
        assert!((found - growth).abs() < 16, "{found} MB more after {commands}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_hash_table_that_cannot_be_had_is_reported_and_the_old_one_kept() {
    let mut limited = assert_cmd::Command::new("sh");
    limited.args(["-c", "ulimit -v 1000000 && exec \"$0\"", crate::support::BINARY]);
    let said =
        crate::support::stdout_of(&mut limited, "setoption name Hash value 2048\ngo depth 5\n");
    let said: Vec<_> = said.lines().map(str::to_owned).collect();
    let search = Search::checked(START, "", &said);
    assert_eq!((search.errors.len(), search.last().depth), (1, 5));
}

#[test]
fn lines_are_read_in_any_encoding_and_answered_in_utf8() {
    let said =
        lines(&[], b"\xef\xbb\xbfisready\r\n\r\nsetoption name caf\xe9\r\n\0\xff\x1b\n isready");
    assert_eq!(said[..2], ["readyok", &format!("{ERROR}there is no option 'café'")]);
    assert!(said[2].starts_with(ERROR) && said[3] == "readyok", "{said:#?}");
}

#[test]
fn the_additions_draw_evaluate_and_explain() {
    let mut engine = engine();
    engine.send("setoption name Evaluator value classical");
    assert!(engine.ask("explain", ERROR)[0].contains("'go'"));
    search(&mut engine, MATE_IN_ONE, "", "depth 3");
    let mut answer = |command| engine.ask(&format!("{command}\nisready"), "readyok").join("\n");
    assert!(answer("d").contains(&format!("\nFen: {MATE_IN_ONE}\n")));
    assert!(answer("eval").to_lowercase().contains("material"));
    assert!(answer("help").contains("info string go perft"));
    let reasons = answer("explain");
    assert!(reasons.contains("Ra8#"), "{reasons}");
    assert!(reasons.lines().rev().skip(1).all(|line| line.starts_with("info string ")));
}

#[test]
fn a_network_that_cannot_be_loaded_is_refused_and_the_current_one_stays() {
    let folder = tempfile::tempdir().unwrap();
    let sound = std::fs::read("tables/network.nnue").unwrap();
    let changed =
        |place: usize| [&sound[..place], &[sound[place] ^ 4], &sound[place + 1..]].concat();
    let mut engine = engine();
    let before = engine.ask("eval\nisready", "readyok");
    for (bytes, cause) in [
        (sound[..5000].to_vec(), "cut off"),
        (changed(5000), "damaged"),
        (changed(8), "needs a newer Matchbox"),
        (b"a letter, and no network at all".to_vec(), "not a Matchbox network"),
    ] {
        let path = folder.path().join("my net.nnue");
        std::fs::write(&path, bytes).unwrap();
        let command = format!("setoption name EvalFile value {}\neval\nisready", path.display());
        let said = engine.ask(&command, "readyok");
        assert!(said[0].starts_with(ERROR) && said[0].contains(cause), "{}", said[0]);
        assert_eq!(said[1..], before);
    }
    for value in ["tables/network.nnue", "<empty>"] {
        let command = format!("setoption name EvalFile value {value}\neval\nisready");
        assert_eq!(engine.ask(&command, "readyok"), before);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_new_hash_table_is_in_memory_before_the_clock_starts() {
    let mut engine = engine();
    engine.ask("setoption name Hash value 128\nisready", "readyok");
    let status = std::fs::read_to_string(format!("/proc/{}/status", engine.id())).unwrap();
    let kilobytes = status.split_whitespace().skip_while(|&word| word != "VmRSS:").nth(1).unwrap();
    assert!(kilobytes.parse::<u32>().unwrap() > 128 << 10);
}

#[test]
fn the_default_options_of_lichess_bot_are_accepted() {
    let mut engine = engine();
    for (name, value) in [
        ("Move Overhead", "100"),
        ("Threads", "4"),
        ("Hash", "512"),
        ("SyzygyPath", "./syzygy/"),
        ("UCI_ShowWDL", "true"),
        ("Ponder", "true"),
    ] {
        assert_eq!(after(ERROR, &set(&mut engine, name, value)), [""; 0]);
    }
    assert_eq!(search(&mut engine, START, "", "depth 3").errors, [""; 0]);
}
