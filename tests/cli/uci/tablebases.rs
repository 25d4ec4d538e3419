//! Endgame tablebases.

use std::path::Path;
use std::{env, fs};

use super::*;
use crate::support::program;

/// White wins only by taking the rook, which leaves a queen against the bare king.
const ROOK_HANGS: &str = "6k1/8/8/r7/8/8/8/Q3K3 w - - 0 1";

/// A table that calls every `KQvK` position a win for the queen.
fn write_queen_table(folder: &Path) {
    let mut bytes = vec![0x71, 0xe8, 0x23, 0x5d, 0x31, 0, 0x66, 0x55, 0xee, 0, 128, 4, 128, 0];
    bytes.resize(80, 0);
    fs::write(folder.join("KQvK.rtbw"), bytes).unwrap();
}

fn with_real_tables() -> Engine {
    let mut engine = engine();
    let said = set(
        &mut engine,
        "SyzygyPath",
        &format!("{}/syzygy", env::var("MATCHBOX_TEST_DATA").unwrap()),
    );
    assert_eq!(said, ["info string Syzygy: found 35 WDL and 35 DTZ tables, for up to 4 pieces"]);
    engine
}

fn tablebase_hits(engine: &mut Engine, fen: &str) -> Option<u64> {
    let said = engine.ask(&format!("ucinewgame\nposition fen {fen}\ngo depth 4"), "bestmove");
    let (_, rest) = said[said.len() - 2].split_once(" tbhits ")?;
    Some(rest.split(' ').next()?.parse().unwrap())
}

#[test]
fn a_list_of_folders_may_have_gaps_spaces_and_missing_entries() {
    let root = tempfile::tempdir().unwrap();
    let folder = root.path().join("my tb");
    fs::create_dir(&folder).unwrap();
    write_queen_table(&folder);
    fs::write(folder.join("KRvK.rtbw"), [0x71, 0xe8, 0x23]).unwrap();
    let list = env::join_paths([folder, "".into(), root.path().join("absent"), "".into()]).unwrap();

    let mut engine = engine();
    for nothing in ["<empty>", ""] {
        let said = set(&mut engine, "SyzygyPath", list.to_str().unwrap());
        let parts =
            ["KRvK.rtbw': it is cut off", "absent", "found 1 WDL and 0 DTZ", "missing KQvK.rtbz"];
        assert!(
            said.len() == 4 && said.iter().zip(parts).all(|(line, part)| line.contains(part)),
            "{said:#?}"
        );
        assert_eq!(after(ERROR, &said).len(), 1);
        assert_eq!(set(&mut engine, "SyzygyPath", list.to_str().unwrap()), [""; 0]);
        assert!(tablebase_hits(&mut engine, ROOK_HANGS) > Some(0));
        assert_eq!(set(&mut engine, "SyzygyPath", nothing), [""; 0]);
        assert_eq!(tablebase_hits(&mut engine, ROOK_HANGS), None);
    }
}

#[test]
fn the_search_takes_a_tablebase_win_within_the_probe_limit_but_prefers_a_mate() {
    let folder = tempfile::tempdir().unwrap();
    write_queen_table(folder.path());
    let mut engine = engine();
    set(&mut engine, "SyzygyPath", folder.path().to_str().unwrap());
    let found = search(&mut engine, ROOK_HANGS, "", "depth 4");
    assert_eq!((found.best.as_str(), found.last().score.as_str()), ("a1a5", "cp 19999"));
    let mate_by_capture = "r5k1/8/6K1/8/8/8/8/7Q w - - 0 1";
    assert_eq!(search(&mut engine, mate_by_capture, "", "depth 6").last().score, "mate 1");
    set(&mut engine, "SyzygyProbeLimit", "2");
    assert_eq!(tablebase_hits(&mut engine, ROOK_HANGS), Some(0));
}

#[test]
#[ignore = "needs MATCHBOX_TEST_DATA"]
fn a_rook_mates_at_one_node_a_move_with_forty_plies_left() {
    let (mut engine, fen) = (with_real_tables(), "8/8/8/3k4/8/8/8/R3K3 w - - 60 1");
    let mut moves = String::new();
    while !Referee::new(fen, &moves).is_over() {
        moves = format!("{moves} {}", search(&mut engine, fen, &moves, "nodes 1").best);
    }
    assert_eq!(Referee::new(fen, &moves).0.last().unwrap().status(), GameStatus::Won, "{moves}");
}

#[test]
#[ignore = "needs MATCHBOX_TEST_DATA"]
fn analysis_shows_the_moves_that_throw_a_win_away_after_those_that_keep_it() {
    let mut engine = with_real_tables();
    set(&mut engine, "Threads", "4");
    set(&mut engine, "MultiPV", "99");
    let fen = "4k3/8/4K3/4P3/8/8/8/8 w - - 0 1";
    let found = search(&mut engine, fen, "", "depth 5");
    let last_set = &found.infos[found.infos.len() - 4..];
    let scores: Vec<_> = last_set.iter().map(|info| info.score.as_str()).collect();
    assert_eq!(scores, ["cp 20000", "cp 20000", "cp 0", "cp 0"]);
    assert!(["e6d6", "e6f6"].contains(&found.best.as_str()));
    assert_eq!(search(&mut engine, fen, "", "depth 5 searchmoves e6d5").last().score, "cp 0");
    let too_late = "8/8/8/3k4/8/8/8/R3K3 w - - 90 1";
    assert_eq!(search(&mut engine, too_late, "", "depth 3").last().score, "cp 0");
}

#[test]
#[ignore = "needs MATCHBOX_TEST_DATA"]
fn a_loser_announces_no_mate_that_another_move_escapes() {
    let mut engine = with_real_tables();
    for count in [0, 40, 92, 98] {
        let fen = format!("8/8/6Q1/7k/8/8/K7/3R4 b - - {count} 60");
        let found = search(&mut engine, &fen, "", "depth 5");
        assert_eq!(found.best, "h5g6", "{count}");
        assert!(found.infos.iter().all(|info| info.score != "mate -1"), "{found:#?}");
    }
    // Here the count runs out only after the slowest defence.
    let saved = search(&mut engine, "8/8/8/3k4/8/8/8/R3K3 b - - 73 90", "", "nodes 1");
    assert_eq!(saved.last().score, "cp 0");
}

#[test]
#[ignore = "needs MATCHBOX_TEST_DATA"]
fn a_short_mate_outranks_a_faster_way_to_zero_the_count() {
    let mut engine = with_real_tables();
    for (count, moves) in [(0, "b1c1 h8g8 c1b1 g8h8"), (40, "")] {
        for (lines, limits) in [("1", "mate 2"), ("1", "depth 9"), ("3", "depth 6")] {
            set(&mut engine, "MultiPV", lines);
            engine.send("ucinewgame");
            let fen = format!("7k/8/5K2/8/8/8/P7/1R6 w - - {count} 60");
            let found = search(&mut engine, &fen, moves, limits);
            assert_eq!(found.last().score, "mate 2", "{count} {limits}");
        }
    }
}

#[test]
#[ignore = "needs MATCHBOX_TEST_DATA"]
fn a_tablebase_draw_is_certain_at_the_root_and_at_the_end_of_a_line() {
    let mut engine = with_real_tables();
    set(&mut engine, "UCI_ShowWDL", "true");
    for fen in ["8/8/2q5/3k4/8/8/5Q2/6K1 w - - 0 1", "8/8/2q5/3k4/8/8/5Qr1/6K1 w - - 0 1"] {
        let said = engine.ask(&format!("position fen {fen}\ngo depth 4"), "bestmove");
        assert!(said[said.len() - 2].contains(" cp 0 wdl 0 1000 0 "), "{said:#?}");
    }
}

#[test]
fn without_distances_only_a_move_that_zeroes_the_count_is_a_sure_win_or_loss() {
    let folder = tempfile::tempdir().unwrap();
    write_queen_table(folder.path());
    let mut engine = engine();
    set(&mut engine, "SyzygyPath", folder.path().to_str().unwrap());
    for (fen, limits, score) in [
        ("8/8/8/3k4/8/8/8/Q3K3 w - - 96 90", "depth 6", "cp 0"),
        ("8/8/8/3k4/8/8/8/Q3K3 b - - 96 90", "depth 6", "cp 0"),
        ("8/P7/8/3k4/8/8/8/4K3 w - - 96 90", "depth 2 searchmoves a7a8q", "cp 20000"),
    ] {
        assert_eq!(search(&mut engine, fen, "", limits).last().score, score, "{fen}");
    }
}

#[test]
fn every_command_passes_on_what_a_player_says_once() {
    let folder = tempfile::tempdir().unwrap();
    write_queen_table(folder.path());
    // Only a probe finds this damage.
    let table = folder.path().join("KQvK.rtbw");
    let mut bytes = fs::read(&table).unwrap();
    bytes[13] = 9;
    fs::write(table, bytes).unwrap();
    for command in [
        "explain --depth 2 --option SyzygyPath=.",
        "play --depth 2 --first nnue --option SyzygyPath=.",
        "play --depth 2 --second human --first human --option SyzygyPath=.",
        "match --games 4 --maxmoves 2 --out out --engine player=nnue depth=2 option.SyzygyPath=. \
         --engine player=random",
    ] {
        let mut program = program(&command.split(' ').collect::<Vec<_>>());
        program.args(["--position", "8/8/8/3k4/8/8/8/Q3K3 w - - 0 1"]).current_dir(folder.path());
        let typed = if command.contains("human") { "hint\n" } else { "" };
        let run = program.write_stdin(typed).assert().success();
        let said = [&run.get_output().stdout[..], &run.get_output().stderr].concat();
        let said = String::from_utf8(said).unwrap();
        assert_eq!(said.matches("found 1 WDL").count(), 1, "{said}");
        assert_eq!(said.matches("cannot use").count(), 1, "{said}");
    }
}
