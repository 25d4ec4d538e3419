//! Reviews of short games whose right answers are known.

use super::judgement::Judgement::{Blunder, Inaccuracy, Mistake};
use super::turn::turns;
use super::*;
use crate::game::{
    BySeat, Control, Game, GameEntry, GameTree, Heading, Limits, Picked, Seat, Settings,
};
use crate::storage::TextFile;
use crate::view::Language::English;
use crate::{chess, hex, tictactoe};

fn tree<G: Game>(entry: &GameEntry<G>, text: &str) -> GameTree<G> {
    let mut file = TextFile::new(text.as_bytes(), entry.records.extension).unwrap();
    match entry.openings.pick(&mut file, &Settings::default(), 1).unwrap() {
        Picked::Found(tree) => tree,
        Picked::Missing { .. } => panic!("no game in {text}"),
    }
}

fn reviewer<G: Game>(entry: &GameEntry<G>) -> Reviewer<G> {
    let nodes = entry.analysis.nodes / 10;
    Reviewer::new(entry, Some(Limits { nodes: Some(nodes), ..Limits::default() }))
}

/// Move by move, with no threads.
fn reviewed<G: Game>(entry: &GameEntry<G>, tree: &GameTree<G>) -> GameReview {
    let (mut reviewer, mut review) = (reviewer(entry), GameReview::new(entry, tree, 1, English));
    for turn in turns(entry, tree) {
        review.moves.push(reviewer.judge(&turn, &Control::new()).unwrap().unwrap());
    }
    review
}

fn review_of<G: Game>(entry: GameEntry<G>, text: &str) -> GameReview {
    reviewed(&entry, &tree(&entry, text))
}

const SCHOLAR: &str = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0";

#[test]
fn each_judgement_starts_at_its_loss() {
    let losses = [0.049, 0.35 - 0.3, 0.099, 0.3 - 0.2, 0.199, 0.7 - 0.5];
    let expected =
        [None, Some(Inaccuracy), Some(Inaccuracy), Some(Mistake), Some(Mistake), Some(Blunder)];
    assert_eq!(losses.map(judgement::Judgement::of), expected);
}

#[test]
fn a_move_that_allows_mate_is_the_turning_point() {
    let review = review_of(chess::entry(), SCHOLAR);
    let [.., blunder, mate] = &review.moves[..] else { panic!("too few moves") };
    assert_eq!((blunder.title(), blunder.chance_after), ("3... Nf6??".to_owned(), 0.0));
    assert_eq!(blunder.refutation().unwrap(), "4. Qxf7#");
    assert_eq!((mate.judgement, mate.chance_after, review.turning_point()), (None, 1.0, Some(5)));
    let [white, black] = Seat::ALL.map(|seat| review.tally(seat));
    assert_eq!((white.errors[2], black.errors[2]), (0, 1));
    assert!(white.accuracy() > black.accuracy());
}

#[test]
fn a_missed_mate_is_marked_even_if_the_game_stays_won() {
    let review =
        review_of(chess::entry(), "[FEN \"7k/8/6K1/8/8/8/8/Q7 b - - 0 9\"] 9... Kg8 10. Qa3 *");
    let [forced, slow] = &review.moves[..] else { panic!("not two moves") };
    assert!(forced.is_forced && !forced.is_fault());
    assert_eq!(
        (slow.title(), review.verdict(slow).unwrap()),
        ("10. Qa3".into(), "Missed mate".into())
    );
    assert!(slow.best_line().ends_with('#'));
}

#[test]
fn stalemate_throws_a_win_away() {
    let review = review_of(chess::entry(), "[FEN \"7k/8/8/6Q1/8/8/8/K7 w\"] 1. Qg6 1/2-1/2");
    assert_eq!((review.moves[0].chance_after, review.moves[0].judgement), (0.5, Some(Blunder)));
}

#[test]
fn the_small_games_are_judged_exactly() {
    let review = review_of(tictactoe::entry(), "# Ann - Bob: unfinished\nb2 b1 a1 c3 a3 a2 c2");
    let chances: Vec<_> =
        review.moves.iter().map(|it| (it.chance_before, it.chance_after)).collect();
    assert_eq!(chances[..3], [(0.5, 0.5), (0.5, 0.0), (1.0, 1.0)]);
    assert!(review.moves[6].is_missed_win && review.moves[6].best_line() == "4. c1");
    assert_eq!(review.title(), "Game 1: Ann - Bob");
    let block = &review_of(tictactoe::entry(), "b2 a1 b1 b3").moves[3];
    assert_eq!(block.title(), "2... b3!");
}

#[test]
fn an_error_that_was_handed_back_is_not_the_turning_point() {
    // O's first move loses, X lets it off, and then O fails to block.
    let review = review_of(tictactoe::entry(), "b2 b1 b3 a1 c1 a2 a3");
    assert_eq!(review.moves[1].judgement, Some(Blunder));
    assert_eq!(review.turning_point(), Some(5));
}

#[test]
fn threads_change_nothing_and_a_stop_gives_nothing() {
    let entry = chess::entry();
    let game =
        tree(&entry, "1. e4 e5 2. Nf3 d6 3. Bc4 Bg4 4. Nc3 g6 5. Nxe5 Bxd1 6. Bxf7+ Ke7 7. Nd5#");
    let control = Control::new();
    let mut pool =
        Pool::new(vec![reviewer(&entry), reviewer(&entry)], control.clone(), || {}).unwrap();
    pool.submit(&entry, game.clone(), 1, English);
    assert_eq!(pool.next_finished().unwrap().unwrap().1, reviewed(&entry, &game));
    control.stop();
    pool.submit(&entry, game, 2, English);
    assert!(pool.next_finished().unwrap().is_none());
}

/// The game with its review added, to which a second review must add nothing.
fn annotated<G: Game>(entry: GameEntry<G>, text: &str) -> String {
    let annotate = |text: &str| {
        let game = tree(&entry, text);
        let review = reviewed(&entry, &game);
        Document::Annotated.game(&entry, game, &review, Seat::First)
    };
    let written = annotate(text);
    assert_eq!(annotate(&written), written);
    written.replace('\n', " ")
}

#[test]
fn pgn_keeps_its_notes_and_gains_the_review() {
    let text =
        format!("[Opening \"Mine\"] {}", SCHOLAR.replace("Nf6", "Nf6 $5 {Oops} (3... h6 {no})"));
    let written = annotated(chess::entry(), &text);
    for part in [
        "[Opening \"Mine\"]",
        "Nf6 $5 $4 {Oops} {Blunder (",
        "{[%eval #1]} ( 3... h6 {no} ) ( 3... ",
        "Qxf7# 1-0",
    ] {
        assert!(written.contains(part), "no {part} in {written}");
    }
}

#[test]
fn an_error_keeps_the_mark_that_its_author_gave_it() {
    let written = annotated(chess::entry(), &SCHOLAR.replace("Nf6", "Nf6?"));
    assert!(written.contains("Nf6 $2 {Blunder ("), "{written}");
}

#[test]
fn sgf_keeps_its_notes_and_gains_the_review() {
    let written = annotated(hex::entry(), "(;GM[11]SZ[3];B[a1]C[Mine];W[b2];B[resign])");
    for part in ["(;B[a1]BM[2]V[-", "C[Mine  Blunder (", ";B[resign]) (;B["] {
        assert!(written.contains(part), "no {part} in {written}");
    }
}

#[test]
fn moves_are_numbered_through_a_pass() {
    let entry = chess::entry();
    let turns = turns(&entry, &tree(&entry, "1. e4 -- 2. d4 d5 *"));
    assert_eq!(
        turns.iter().map(|turn| turn.number.to_string()).collect::<Vec<_>>(),
        ["1.", "2.", "2..."]
    );
}

#[test]
fn a_player_is_found_by_whole_words_and_summed_up() {
    let players = BySeat { first: Some("Lee, Ann".to_owned()), second: Some("ann".to_owned()) };
    let heading = Heading { players, ..Heading::default() };
    let seats = ["ANN", "Ann Lee", "lee", "An"].map(|name| Habits::seats(name, &heading));
    assert_eq!(seats, [&[Seat::Second][..], &[Seat::First], &[Seat::First], &[]]);

    let review = review_of(chess::entry(), &format!("[Black \"Bob\"] {SCHOLAR}"));
    let mut habits = Habits::new("bob", English);
    (0..5).for_each(|_| habits.add(&review));
    assert_eq!(habits.title(), "bob: 5 games (0 won, 0 drawn, 5 lost)");
    let (kind, habit) = habits.kinds()[0];
    assert_eq!((kind.is_missed, habit.count, habit.examples.len()), (false, 5, 3));
}
