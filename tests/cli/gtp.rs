//! Hex over GTP, as HexGui and scripts use it.

use crate::support::{BINARY, Engine, program, refusal, stdout_of};

const PAGE: &str = include_str!("../../docs/gtp.md");
const GTP: [&str; 3] = ["engine", "hex", "--gtp"];
/// What each HexGui sends as it attaches an engine.
const SELINGER: &str = "name, version, hexgui-analyze_commands, boardsize 3 3, clear_board";
const HAYWARD: &str = "name, version, hexgui-analyze_commands, boardsize 3 3";
/// A limit under which only an interrupt ends a search.
const A_DAY: &str = "--movetime 86400000";

fn arguments(flags: &str) -> Vec<&str> {
    GTP.into_iter().chain(flags.split_whitespace()).collect()
}

/// The replies to commands that are separated by `, `.
#[track_caller]
fn replies(flags: &str, commands: &str) -> Vec<String> {
    let said = stdout_of(&mut program(&arguments(flags)), commands.replace(", ", "\n"));
    said.strip_suffix("\n\n").unwrap().split("\n\n").map(str::to_owned).collect()
}

/// The answer to the last command. Every command must succeed.
#[track_caller]
fn answer(flags: &str, commands: &str) -> String {
    let replies = replies(flags, commands);
    assert!(replies.iter().all(|reply| reply.starts_with("= ")), "{replies:#?}");
    replies.last().unwrap()[2..].to_owned()
}

/// The board that `showboard` draws, written as a position even if no game leads to it.
#[track_caller]
fn position_after(flags: &str, commands: &str) -> String {
    let board = answer(flags, &format!("{commands}, showboard"));
    let rows = board.lines().filter_map(|line| Some(line.split('\\').nth(1)?.replace(' ', "")));
    let count_gap = |text: String, gap| text.replace(&".".repeat(gap), &gap.to_string());
    let rows = (1..=19_usize).rev().fold(rows.collect::<Vec<_>>().join("/"), count_gap);
    let (before, _) = board.split_once(" is to move.").unwrap();
    format!("{rows} {}", if before.ends_with("Black") { 'b' } else { 'w' })
}

/// A file of this text, and the command that loads it.
fn saved(text: &str) -> (tempfile::TempDir, String) {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("my game.txt");
    std::fs::write(&file, text).unwrap();
    (folder, format!("loadsgf \"{}\"", file.display()))
}

#[test]
fn replies_keep_ids_and_a_space_and_comments_get_none() {
    let script = "\u{feff}name\r\n\n# note\n7\tBOARDSIZE  3 # small\n8 fly\nquit\nname\n";
    let said = stdout_of(&mut program(&GTP), script);
    assert_eq!(said, "= Matchbox\n\n=7 \n\n?8 unknown command\n\n= \n\n");
}

#[test]
fn a_bad_command_names_its_cause_and_changes_nothing() {
    let cases = [
        ("play red a1", "expected a colour, black or white, not 'red'"),
        ("play black", "expected a move"),
        ("play black a2 a3", "unexpected 'a3'"),
        ("play black d1", "d1 is off the board"),
        ("play white a1", "a1 is taken by Black"),
        ("play white swap", "only the second move"),
        ("genmove", "expected a colour"),
        ("boardsize 20", "unacceptable size: a Hex board is from 1x1 to 19x19"),
        ("boardsize 300", "unacceptable size: a Hex board is from 1x1 to 19x19"),
        ("boardsize -1", "not '-1'"),
        ("time_settings 1 nan 1", "expected a time in seconds, not 'nan'"),
        ("time_left black 1e300 0", "expected a time"),
        ("param_player seed soon", "option Seed takes a whole number"),
        ("param_player size 5", "there is no parameter 'size'"),
        ("param_game allow_swap maybe", "expected 0 or 1"),
        ("param_dfpn hash 0", "expected 1 to 65535 MiB"),
        ("loadsgf no-such.sgf", "cannot load file 'no-such.sgf'"),
        ("final_score", "neither side"),
        ("matchbox-why", "send genmove first"),
        ("12", "expected a command"),
    ];
    let bad = cases.map(|(command, _)| command).join(", ");
    let commands = format!("hexgui-analyze_commands, play b a1, play w b1, {bad}, showboard");
    let said = replies("--size 3", &commands);
    for ((_, cause), reply) in cases.iter().zip(&said[3..]) {
        assert!(reply.starts_with('?') && reply.contains(cause), "no '{cause}' in: {reply}");
    }
    assert!(said[3 + cases.len()].ends_with("bw1/3/3 b"));
}

#[test]
fn a_script_gets_the_standard_errors_exactly_and_may_ask_for_the_cause() {
    let commands = "undo, boardsize 20, final_score, loadsgf none, play b z9, matchbox-cause";
    let said = replies("", commands);
    let texts =
        ["cannot undo", "unacceptable size", "cannot score", "cannot load file", "illegal move"];
    assert_eq!(said[..5], texts.map(|text| format!("? {text}")));
    assert!(said[5].starts_with("= illegal move 'z9': "), "{said:?}");
    assert_ne!(answer(A_DAY, "komi 6.5, time_left black -3 0, genmove black"), "");
}

#[test]
fn benzenes_scripts_get_their_swap_and_a_score_after_a_resignation() {
    let flags = "--swap --nodes 200 --seed 7 --logfile-name unused.log";
    let opened = "boardsize 3 3, name, version, play b b2";
    assert_eq!(answer(flags, &format!("{opened}, genmove w")), "swap-pieces");
    assert_eq!(answer(flags, &format!("{SELINGER}, play b b2, genmove w")), "swap-sides");
    assert_eq!(answer(flags, &format!("{opened}, play w resign, final_score")), "B+");
    let undone = replies(flags, &format!("{opened}, play w resign, undo, final_score"));
    assert_eq!(undone.last().unwrap(), "? cannot score");
}

#[test]
fn a_link_is_loaded_and_written() {
    let (_folder, load) = saved("https://hexworld.org/board/#3c1,c1:sb2\n");
    assert_eq!(position_after("", &load), "3/1b1/w2 w");
    let link = answer("", &format!("{load}, play w a1, matchbox-link"));
    assert_eq!(link, "https://hexworld.org/board/#3,c1:sb2a1");
}

#[test]
fn stones_come_in_any_order_and_each_can_be_undone() {
    let set_up = "boardsize 4 3, play white a2, play white b2, play white c2, play black d1";
    assert_eq!(position_after("", set_up), "3b/www1/4 w");
    assert_eq!(answer("--nodes 200", &format!("{set_up}, genmove w")), "d2");
    assert_eq!(answer("--nodes 200", &format!("{set_up}, genmove b")), "d2");
    assert_eq!(answer("--nodes 200", &format!("{set_up}, genmove w, final_score")), "W+");
    let back = format!("{set_up}, reg_genmove b, genmove w, play b a1, undo, undo, undo, undo");
    assert_eq!(position_after("--nodes 200", &back), "4/ww2/4 b");
    assert_eq!(position_after("", &format!("{set_up}, boardsize 2")), "2/2 b");
}

#[test]
fn a_swap_leaves_the_stone_and_cannot_be_answered_by_another() {
    let flags = "--swap --nodes 2000";
    let swapped = format!("{HAYWARD}, play black b2, play white swap-pieces");
    assert_eq!(position_after(flags, &swapped), "3/1b1/3 w");
    assert_ne!(answer(flags, &format!("{swapped}, genmove white")), "swap-pieces");
    assert_eq!(answer(flags, &format!("{swapped}, undo, genmove white")), "swap-pieces");
    assert_ne!(answer("--nodes 2000", "boardsize 3, play b b2, genmove w"), "swap-pieces");
    let allowed = "boardsize 3, param_game allow_swap 1, play b b2, genmove w";
    assert_eq!(answer("--nodes 2000", allowed), "swap-pieces");
    assert_ne!(answer(flags, "boardsize 4 3, play b b2, genmove w"), "swap-pieces");
}

#[test]
fn each_hexgui_steps_back_over_the_engines_swap_and_resignation() {
    let flags = "--swap --nodes 2000";
    let lost = "play black a1, play black a2, play black a3, genmove white";
    assert_eq!(answer(flags, &format!("{SELINGER}, {lost}")), "resign");
    for (attach, undo) in [(SELINGER, "undo"), (HAYWARD, "undo, undo")] {
        let swapped = format!("{attach}, play black b2, genmove white, {undo}");
        assert_eq!(position_after(flags, &swapped), "3/3/3 b");
        assert_eq!(position_after(flags, &format!("{attach}, {lost}, {undo}")), "b2/b2/3 w");
    }
}

#[test]
fn an_interrupt_ends_the_commands_before_it_and_no_later_one() {
    let mut engine = Engine::start(&arguments(A_DAY));
    engine.ask("1 name\n2 genmove black", "=1");
    engine.ask("# interrupt", "=2");
    let said = engine.ask("3 dfpn-solve-state\n# interrupt", "?3");
    assert_eq!(said.last().unwrap(), "?3 interrupted, with no result");
    let said = engine.ask("boardsize 4\n# interrupt\n4 dfpn-solve-state black", "=4");
    assert_eq!(said.last().unwrap(), "=4 black");
}

#[test]
fn a_clock_ends_a_search_and_a_command_ends_pondering() {
    for clock in ["time_settings 0.2 0 0", "time_settings 0 0.1 1", "time_left black 0 0"] {
        assert_ne!(answer(A_DAY, &format!("{clock}, genmove black")), "");
    }
    let mut engine = Engine::start(&arguments("--nodes 100"));
    engine.ask("param_player ponder 1\n1 genmove black", "=1");
    engine.ask("2 genmove white", "=2");
    engine.hang_up();
    engine.last_words();
}

#[test]
fn parameters_list_what_was_set() {
    let commands = "param_player player \"random\", param_player nodes 9, param_player";
    let listed = answer("--seed 5 --movetime 20", commands);
    for line in ["] movetime 20\n", "] nodes 9\n", "/random] player random\n", "[string] seed 5"] {
        assert!(listed.contains(line), "no '{line}' in: {listed}");
    }
    assert_eq!(answer("--swap", "param_game"), "\n[bool] allow_swap 1");
    let said = replies("", "param_dfpn use_guifx 1, param_dfpn timelimit 0.01, dfpn-solve-state");
    assert!(said[2].starts_with("? no result within 0.01 s"), "{said:?}");
}

#[test]
fn the_solver_answers_for_either_side() {
    let mut winning: Vec<_> =
        answer("--size 4", "dfpn-solver-find-winning b").split(' ').map(str::to_owned).collect();
    winning.sort();
    assert_eq!(winning, ["a4", "b3", "c2", "d1"]);
    assert_eq!(answer("--size 4", "dfpn-solve-state white"), "white");
    assert_eq!(answer("--size 4", "play b a1, dfpn-solve-state"), "white");
    assert_eq!(answer("--size 4", "play b b3, dfpn-solver-find-winning w"), "");
}

#[test]
fn connections_and_proofs_name_their_cells() {
    let ask = |command| answer("--size 3", &format!("play b b2, {command}"));
    let connections = ask("matchbox-connections b");
    for (edge, carrier) in [("north", "[ b1 c1 ] [ ]"), ("south", "[ a3 b3 ] [ ]")] {
        let is_it =
            |line: &str| line.contains(edge) && line.contains("b2") && line.ends_with(carrier);
        assert!(connections.lines().any(is_it), "{connections}");
    }
    let proof = ask("matchbox-proof w");
    assert!(proof.contains("b1 0 c1 0") && proof.ends_with("Black wins whatever White does."));
    assert_eq!(ask("matchbox-candidates w"), "");
    assert_eq!(ask("vc-build w").matches(" x").count(), 8);
}

#[test]
fn each_empty_cell_is_worth_playing_or_has_a_reason_not_to_be() {
    let ask = |command| answer("--size 9", &format!("play b e2, play w e5, {command}"));
    let (candidates, others) = (ask("matchbox-candidates b"), ask("vc-build b"));
    assert!(others.contains("e1 fcb f1 fcb"), "{others}");
    let mut cells: Vec<_> = candidates.split(' ').chain(others.split(' ').step_by(2)).collect();
    let all = ask("all_legal_moves");
    let mut empty: Vec<_> = all.split(' ').collect();
    cells.sort();
    empty.sort();
    assert_eq!(cells, empty);
}

#[test]
fn the_heat_map_and_its_figures_agree_with_the_move() {
    let ask = |command| answer("--size 9 --nodes 60 --seed 1", &format!("play b e5, {command}"));
    let (best, heat) = (ask("genmove w"), ask("matchbox-heat w"));
    assert!(heat.starts_with(&format!("INFLUENCE {best} ")) && heat.contains(" 1.000 "), "{heat}");
    assert!(heat.contains(&format!("\nTEXT Best: {best}.")), "{heat}");
    for command in ["matchbox-chances w", "matchbox-visits w"] {
        let labels = ask(command);
        let words: Vec<_> = labels.split(' ').collect();
        assert_eq!(words[0], best);
        assert!(words.chunks(2).all(|pair| pair[1].parse::<u32>().is_ok()), "{labels}");
    }
    assert_eq!(ask("matchbox-line w").split(' ').next(), Some(best.as_str()));
}

#[test]
fn every_command_is_on_the_page_and_every_listed_one_runs() {
    for name in answer("", "list_commands").lines() {
        assert!(PAGE.contains(&format!("`{name}")), "docs/gtp.md lacks {name}");
    }
    for line in answer("", "hexgui-analyze_commands").lines() {
        let command = line.split('/').nth(2).unwrap().replace("%m", "b").replace("%c", "w");
        answer("--size 5 --nodes 200", &format!("play b a1, genmove w, {command}"));
    }
}

#[test]
fn a_saved_game_is_loaded_and_can_be_undone() {
    let (_folder, load) = saved("(;GM[11]SZ[3];B[c1];W[swap-pieces];B[b2];W[resign])");
    assert_eq!(position_after("", &load), "3/1b1/w2 w");
    assert_eq!(position_after("", &format!("{load}, undo, undo")), "2b/3/3 w");
    assert_eq!(position_after("", &format!("{load} 3")), "3/3/w2 b");
}

#[test]
fn loading_and_undoing_count_the_files_own_moves() {
    for (game, stages) in [
        (
            "(;SZ[3];B[c3];W[swap-sides];W[b2];B[a1])",
            ["3/3/3 b", "3/3/2b w", "3/3/2b w", "3/1w1/2b b", "b2/1w1/2b w"],
        ),
        (
            "(;SZ[3];B[b2];W[a1];B[b1];W[pass])",
            ["3/3/3 b", "3/1b1/3 w", "w2/1b1/3 b", "wb1/1b1/3 w", "wb1/1b1/3 b"],
        ),
        (
            "(;SZ[3]AB[a1];W[b1];W[c1];AE[a1];B[a2];W[a3])",
            ["b2/3/3 w", "bw1/3/3 w", "1ww/3/3 b", "1ww/b2/3 w", "1ww/b2/w2 b"],
        ),
        (
            "3/3/3 b moves a1 b1 c1 a2",
            ["3/3/3 b", "b2/3/3 w", "bw1/3/3 b", "bwb/3/3 w", "bwb/w2/3 b"],
        ),
    ] {
        let (_folder, load) = saved(game);
        for (played, expected) in stages.into_iter().enumerate() {
            assert_eq!(position_after("", &format!("{load} {}", played + 1)), expected, "{game}");
            let undone = format!("{load}{}", ", undo".repeat(4 - played));
            assert_eq!(position_after("", &undone), expected, "{game}");
        }
    }
}

#[test]
fn a_loaded_swap_of_sides_is_not_made_again() {
    let (_folder, load) = saved("(;GM[11]SZ[3];B[b2];W[swap-sides])");
    let reply = |after| answer("--swap --nodes 2000", &format!("{load}{after}, genmove w"));
    assert_ne!(reply(""), "swap-pieces");
    assert_eq!([reply(", undo"), reply(" 2")], ["swap-pieces"; 2]);
}

#[test]
fn the_clocks_follow_a_swap_of_sides_and_its_undo() {
    // Each last search is for the player with no time, and would otherwise outlast the test.
    let (black_is_out, white_is_out) =
        ("time_left w 86400, time_left b 0", "time_left b 86400, time_left w 0");
    let (_folder, load) = saved("(;GM[11];B[f6];W[swap-pieces])");
    for commands in [
        format!("play b f6, {black_is_out}, play w swap, genmove w"),
        format!("play b f6, play w swap, {white_is_out}, undo, genmove b"),
        format!("play b f6, play w swap, time_settings 9 0 0, {white_is_out}, genmove w"),
        format!("{load}, {white_is_out}, undo, genmove w"),
    ] {
        assert_ne!(answer(A_DAY, &commands), "");
    }
}

#[test]
fn showboard_gives_only_text_that_position_takes() {
    let last_line = |commands: &str| {
        let board = answer("--size 3", &format!("{commands}, showboard"));
        board.lines().last().unwrap().to_owned()
    };
    assert_eq!(last_line("play b a1"), "Position: b2/3/3 w");
    assert_eq!(last_line("play w a1"), "Position, with --swap: w2/3/3 b");
    assert_eq!(last_line("play b a1, play b b1"), "White is to move.");
}

#[test]
fn the_status_line_says_why_nothing_was_solved_or_else_the_best_move() {
    let give_up = "param_dfpn timelimit 0.01, dfpn-solve-state black";
    let said = replies(A_DAY, &format!("{give_up}, gogui-gfx-analyze black"));
    assert_eq!(said[2], said[1].replace("? ", "= Not solved: "));
    let said = replies("--nodes 50", &format!("{give_up}, play b a1, gogui-gfx-analyze white"));
    assert!(said[3].starts_with("= Best: ") && !said[3].contains('\n'), "{said:?}");
}

#[test]
fn the_match_runner_can_drive_it_through_swaps() {
    let folder = tempfile::tempdir().unwrap();
    let mut run = program(&["match", "hex", "--size", "3", "--swap", "--moves", "b2"]);
    run.args(["--games", "2", "--tc", "60", "--out", "out", "--each", &format!("cmd={BINARY}")]);
    run.args(["proto=gtp", "arg=engine", "arg=hex", "arg=--gtp", "init=param_player nodes 2000"]);
    run.args(["--engine", "name=one", "--engine", "name=two"]).current_dir(&folder);
    run.assert().success();
    let games = std::fs::read_to_string(folder.path().join("out/games.sgf")).unwrap();
    assert_eq!(games.matches(";W[swap-pieces]").count(), 2, "{games}");
    assert_eq!(games.matches("GC[White joined left and right]").count(), 2, "{games}");
}

#[test]
fn its_flags_are_refused_where_they_mean_nothing() {
    assert!(refusal(&mut program(&["engine", "--gtp"]), 2).contains("CHESS engine hex --gtp"));
    assert!(refusal(&mut program(&["engine", "hex", "--movetime", "5"]), 2).contains("--gtp"));
}
