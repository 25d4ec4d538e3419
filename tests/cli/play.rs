//! `CHESS play`, through a pipe.

use std::fs;

use tempfile::TempDir;

use crate::support::{GAMES, program, refusal, stdout_of};

const TWO_PEOPLE: &str = "--first human --second human";

/// A person with a home folder of their own, who also works there.
struct User(TempDir);

impl User {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn program(&self, arguments: &str) -> assert_cmd::Command {
        let mut program = program(&["play"]);
        program.args(arguments.split_whitespace()).current_dir(self.0.path());
        program.env("HOME", self.0.path()).env("APPDATA", self.0.path().join(".local/share"));
        program.env_remove("XDG_DATA_HOME").env_remove("NO_COLOR");
        program
    }

    /// Plays, typing the lines that commas separate.
    fn play(&self, arguments: &str, typed: &str) -> String {
        stdout_of(&mut self.program(arguments), typed.replace(',', "\n") + "\n")
    }

    fn read(&self, file: &str) -> String {
        fs::read_to_string(self.0.path().join(file)).unwrap()
    }
}

#[track_caller]
fn assert_in_order(text: &str, parts: &[&str]) {
    parts.iter().fold(text, |rest, part| {
        rest.split_once(part).unwrap_or_else(|| panic!("no '{part}' in its place in:\n{text}")).1
    });
}

#[test]
fn two_machines_play_any_game_to_its_end() {
    for game in GAMES {
        let said = User::new().play(&format!("{game} --first random --second random"), "");
        let last = said.lines().last().unwrap();
        assert!(last.contains(") wins: ") || last.starts_with("It is a draw: "), "{last}");
    }
}

#[test]
fn the_seat_that_is_not_named_goes_to_the_other_kind_of_player() {
    for (seats, heading) in [
        ("", "X (human) against O (minimax)"),
        ("--first random", "X (random) against O (human)"),
        ("--second human", "X (minimax) against O (human)"),
        ("--second Random", "X (human) against O (random)"),
    ] {
        assert_in_order(&User::new().play(&format!("tictactoe {seats}"), "quit"), &[heading]);
    }
}

#[test]
fn moves_are_taken_as_people_type_them() {
    let user = User::new();
    let typed = " e4 ,E7E5,nf3,b8-c6,f1 c4,Nf6,0-0,bc5,d3,O-O,save game.pgn";
    user.play(TWO_PEOPLE, typed);
    assert_in_order(
        &user.read("game.pgn"),
        &["1. e4 e5 2. Nf3 Nc6 3. Bc4 Nf6 4. O-O Bc5 5. d3 O-O *"],
    );

    let said = user.play(&format!("tictactoe {TWO_PEOPLE}"), "B2,a 1,b1\r,a2,  b3");
    assert_in_order(&said, &["X (human) wins"]);
    let said = user.play(&format!("hexapawn {TWO_PEOPLE}"), "B1-B2,a3 a2,b2xc3");
    assert_in_order(&said, &["White (human) wins"]);
}

#[test]
fn a_bad_move_gets_its_reason_and_alternatives_and_costs_nothing() {
    let user = User::new();
    let arguments = format!("{TWO_PEOPLE} --moves d4,d5,Nf3,Nf6");
    let said = user.play(&arguments, "Nd2,e5,\u{1b}[2J,Nbd2");
    assert_in_order(
        &said,
        &["'Nd2'", "Nbd2", "Nfd2", "White to", "'e5'", "e3 or e4.\nWhite to", "Black to"],
    );
    assert!(!said.contains('\x1b'));
    let said = user.play(&format!("tictactoe {TWO_PEOPLE}"), "b2,b2,z9");
    assert_in_order(
        &said,
        &["'b2'", "Legal moves: a1 a2 a3 b1 b3 c1 c2 c3", "off the board", "O to"],
    );
}

#[test]
fn undo_takes_back_a_persons_move_with_its_answer_or_a_resignation() {
    let user = User::new();
    let typed = "undo,b2,save one,resign,undo,save two,undo,save three";
    assert_in_order(&user.play("tictactoe", typed), &["no move of yours", "X resigned", "X to"]);
    assert_eq!(user.read("one"), user.read("two"));
    assert!(user.read("one").contains("moves b2 ") && user.read("three").ends_with("moves\n"));
}

#[test]
fn hint_why_moves_and_new_do_what_help_says() {
    let said =
        User::new().play("tictactoe --moves a1,b1,a2,b2", "help,why,moves,hint,why,a3,b3,new");
    let finish = ["X (human) wins", "game is over", "X to move"];
    assert_in_order(
        &said,
        &["undo", "no move to explain", "a3 b3 c1 c2 c3", "would play a3", "wins in 1 ply"],
    );
    assert_in_order(&said, &finish);
    let said = User::new().play("hex --size 5 --second bridges", "c3,why");
    assert_in_order(&said, &["White (bridges) plays", "> why", "White (bridges) plays", "route"]);
}

#[test]
fn a_word_that_is_neither_move_nor_command_points_to_help() {
    let said = User::new().play(TWO_PEOPLE, "takeback,O-O");
    assert_in_order(
        &said,
        &["'takeback' is neither a move nor a command. Type 'help'", "Cannot play 'O-O'"],
    );
}

#[test]
fn the_position_and_the_moves_so_far_can_be_shown() {
    let said = User::new().play(TWO_PEOPLE, "history,e4,c5,Nf3,history,fen,clock");
    let fen = "rnbqkbnr/pp1ppppp/8/2p5/4P3/5N2/PPPP1PPP/RNBQKB1R b KQkq - 1 2\n";
    assert_in_order(
        &said,
        &["No move has been played.", "\n1. e4 c5 2. Nf3\n", fen, "has no clock"],
    );
}

#[test]
fn a_finished_game_offers_its_review() {
    let user = User::new();
    let typed = "review,b2,b1,a1,c3,a3,a2,c1,review,review a.pgn,review a.html";
    assert_in_order(
        &user.play(&format!("tictactoe {TWO_PEOPLE}"), typed),
        &[
            "no move to review",
            "X (human) wins",
            "Type 'review'",
            "1... b1??",
            ".txt or .html",
            "is in a.html",
        ],
    );
    assert!(user.read("a.html").contains("1... b1??"));
}

#[test]
fn a_draw_needs_the_opponents_consent() {
    let user = User::new();
    let said = user.play(TWO_PEOPLE, "e4,draw,no,draw,yes,save a.pgn,undo");
    assert_in_order(
        &said,
        &["White (human) declines", "It is a draw: the players agreed", "Black to move"],
    );
    assert!(user.read("a.pgn").contains("[Result \"1/2-1/2\"]"));
    assert_in_order(&user.play("", "draw"), &["Black (nnue) declines"]);
    assert_in_order(&user.play("--moves e4,e5,Nf3,Qh4,Nxh4,d6", "draw"), &["It is a draw"]);
    assert_in_order(&user.play("hex", "draw"), &["Hex has no draws."]);
}

#[test]
fn a_clock_is_shown_saved_and_can_run_out() {
    let user = User::new();
    let said = user.play("--tc 60:00+600", "e4,clock,save a.pgn,undo");
    assert_in_order(&said, &["has 60:00, and gains 600 s", "White 69:", " against 60:00)> "]);
    assert_in_order(&user.read("a.pgn"), &["[TimeControl \"3600+600\"]", "1. e4 {", "[%clk 1:09:"]);
    // No machine is as quick as this clock, for a whole game.
    let said = user.play("hex --first mcts --second mcts --tc 0.001", "");
    assert_in_order(&said, &["ran out of time"]);
}

#[test]
fn help_lines_up_its_commands() {
    assert_in_order(&User::new().play("tictactoe", "help"), &["a command:\n  moves ", "\n  hint "]);
}

#[test]
fn help_lists_only_what_the_game_has() {
    for (game, expected) in
        [("chess", &["draw", "flip"][..]), ("hexapawn", &["flip", "forget"]), ("hex", &["link"])]
    {
        let said = User::new().play(game, "help");
        let is_listed = |command: &&str| said.contains(&format!("\n  {command} "));
        let listed: Vec<_> =
            ["link", "draw", "flip", "forget"].into_iter().filter(is_listed).collect();
        assert_eq!(listed, expected, "{game}");
    }
}

#[test]
fn save_replaces_only_its_own_copy_of_the_same_game() {
    let user = User::new();
    fs::write(user.0.path().join("notes"), "mine").unwrap();
    let typed = "save notes,save no/folder,a1,save \"~/my game.sgf\",b2,save,new,save my game.sgf";
    let said = user.play(&format!("hex {TWO_PEOPLE}"), typed);
    assert_in_order(
        &said,
        &["already exists", "folder does not exist", "Saved", "Saved", "already exists"],
    );
    assert_eq!(user.read("notes"), "mine");
    assert_in_order(&user.read("my game.sgf"), &["B[a1]", "W[b2]"]);

    assert_in_order(&user.play("", "save,new,save"), &["Saved as chess-", ".pgn", "-2.pgn"]);
}

#[test]
fn boards_are_plain_in_a_pipe_and_hex_is_a_rhombus_with_marked_edges() {
    let user = User::new();
    let arguments = format!("hex --size 2 --moves b1,a2 {TWO_PEOPLE}");
    let rhombus = "\n    a b\n   ========\n  1 \\ . b \\ 1\n   2 \\ w . \\ 2\n      ========\n";
    assert_in_order(&user.play(&arguments, ""), &[rhombus]);
    assert_in_order(&user.play("--first random", "flip"), &[" 1  R", " 8  r", " 8  r", " 1  R"]);

    let mut coloured = user.program(&arguments);
    assert!(stdout_of(coloured.env("CLICOLOR_FORCE", "1"), "").contains('\x1b'));
    assert!(!stdout_of(coloured.env("NO_COLOR", "1"), "").contains('\x1b'));
}

#[test]
fn the_learner_remembers_between_sittings_until_it_is_reset() {
    let user = User::new();
    let file = ".local/share/matchbox/memory/hexapawn-3x3.json";
    // After b1b2 its box has two beads, and a3a2 or its mirror image loses at once.
    let losses = |arguments: &str| {
        let said =
            user.play(&format!("hexapawn --seed 1 {arguments}"), &"b1b2,b2a3,b2c3,new,".repeat(20));
        said.matches("White (human) wins").count()
    };
    assert_eq!([losses(""), losses(""), losses("--reset-memory")], [1, 0, 1]);
    user.play("hexapawn", "forget");
    assert_eq!([losses("--memory other.json"), losses("")], [1, 1]);

    fs::write(user.0.path().join(file), "{ damaged").unwrap();
    assert!(refusal(&mut user.program("hexapawn"), 1).contains("hexapawn-3x3.json"));
    assert_eq!(user.read(file), "{ damaged");
}

#[test]
fn an_option_goes_to_the_players_that_have_it() {
    let user = User::new();
    user.play("hexapawn --first minimax --second matchbox --option memory=beads.json", "");
    assert!(user.read("beads.json").contains("hexapawn"));
    assert!(!user.0.path().join(".local").exists());
}

#[test]
fn a_memory_of_another_board_is_refused_before_play_and_never_reset() {
    let user = User::new();
    let said = user.play("hexapawn --memory beads.json", "b1b2,why,resign");
    assert_in_order(&said, &["makes box 1:"]);
    let learned = user.read("beads.json");
    for arguments in [
        "hexapawn --size 4",
        "hexapawn --size 4 --reset-memory",
        "tictactoe --second matchbox --reset-memory",
    ] {
        let message = refusal(&mut user.program(&format!("{arguments} --memory beads.json")), 1);
        assert!(message.contains("beads.json"), "{message}");
        assert_eq!(user.read("beads.json"), learned);
    }
}

#[test]
fn a_person_meets_a_friendly_level_unless_something_says_otherwise() {
    let user = User::new();
    let said = user.play("", "e4,why");
    assert_in_order(
        &said,
        &["Black (nnue) is at the level Novice (about 700 Elo)", "at about 700"],
    );
    for other in ["--depth 2", "--nodes 99", "--movetime 9", "--option UCI_LimitStrength=false"] {
        assert!(!user.play(other, "quit").contains("level"), "{other}");
    }
    let mut machines = user.program("--first nnue --second classical --position");
    assert!(!stdout_of(machines.arg("7k/8/6K1/8/8/8/8/N7 w - -"), "").contains("level"));
}

#[test]
fn a_level_is_chosen_by_name_number_or_rating_and_hints_stay_at_full_strength() {
    let user = User::new();
    let typed = "level,level CLUB,e4,why,level 1,level 2150,level c,level 11,save a.pgn,level full";
    assert_in_order(
        &user.play("--level cas", typed),
        &[
            "is at the level Casual",
            ">  3  Casual (about 1000 Elo)",
            " 10  Full strength",
            "now Club",
            "at about 1600",
            "now Beginner",
            "now Expert",
            "There is no level 'c'; the levels are beginner, novice,",
            "There is no level '11'",
            "now Full strength.",
        ],
    );
    assert!(user.read("a.pgn").contains("[Black \"Matchbox nnue (Expert)\"]"));
    for weak in ["--level 1", "--option UCI_LimitStrength=true"] {
        let said = user.play(&format!("{weak} --depth 3"), "hint,why");
        assert!(said.contains("It searched") && !said.contains("overlooked"), "{said}");
    }
}

#[test]
fn a_level_that_cannot_be_had_is_refused() {
    let user = User::new();
    for (arguments, cause) in [
        ("--level 0", "there is no level '0'"),
        ("tictactoe --level 1", "none is playing"),
        ("--level 1 --option uci_elo=900", "--level or the option UCI_Elo"),
    ] {
        assert!(refusal(&mut user.program(arguments), 2).contains(cause), "{arguments}");
    }
    assert!(user.play(TWO_PEOPLE, "level 1").contains("No player in this game has levels."));
}
