//! The matchbox player is Gardner's.

use std::collections::HashSet;

use crate::game::{Game, Player, Record, Seat, Verdict};
use crate::hexapawn::{Hexapawn, entry};
use crate::players::testing::{
    BruteForce, all_positions, choice, position, practise, record, seeded, sentences, shelf_of,
    start,
};
use crate::view::Shelf;

/// Each bead that has gone, by its box and its move.
pub(super) fn thrown_away(shelf: &Shelf) -> HashSet<(String, String)> {
    let boxes = shelf.boxes.iter().flat_map(|it| it.beads.iter().map(move |bead| (it, bead)));
    let gone = boxes.filter(|(_, bead)| bead.thrown_away);
    gone.map(|(matchbox, bead)| (matchbox.position.clone(), bead.moves[0].clone())).collect()
}

/// Has the learner move after `moves` until it happens to draw `wanted`.
pub(super) fn draw(learner: &mut dyn Player<Hexapawn>, moves: &str, wanted: &str) {
    let record = record(start::<Hexapawn>("3"), moves);
    let is_wanted = |_| record.current().move_text(choice(learner, &record).best) == wanted;
    assert!((0..100).any(is_wanted), "it never drew {wanted}");
}

fn show(learner: &mut dyn Player<Hexapawn>, moves: &str) -> Option<String> {
    learner.game_over(&record(start("3"), moves)).unwrap().as_ref().map(sentences)
}

#[test]
fn black_needs_19_boxes_and_45_beads_of_which_16_lose() {
    let mut learner = seeded(&entry(), "matchbox", 1);
    let mut positions = all_positions::<Hexapawn>(start("3"));
    positions.retain(|it| it.seat_to_move() == Seat::Second && it.outcome().is_none());
    assert_eq!((positions.len(), shelf_of(learner.as_mut()).boxes.len()), (37, 0));
    for position in positions {
        choice(learner.as_mut(), &Record::new(position));
    }

    let (boxes, mut truth) = (shelf_of(learner.as_mut()).boxes, BruteForce::default());
    let mut values = Vec::new();
    for matchbox in &boxes {
        let lid: Hexapawn = position(&matchbox.position);
        let moves = matchbox.beads.iter().map(|bead| lid.parse_move(&bead.moves[0]).unwrap());
        values.extend(moves.map(|bead_move| truth.plies(&lid, bead_move)));
    }
    let losing = values.iter().filter(|&&plies| plies < 0).count();
    assert_eq!((boxes.len(), values.len(), losing), (19, 45, 16));
}

#[test]
fn it_is_unbeatable_within_16_losses_and_each_costs_one_new_losing_bead() {
    let (start, mut truth, mut all_losses) = (start("3"), BruteForce::default(), 0);
    for seed in 0..100 {
        let mut learner = seeded(&entry(), "matchbox", seed);
        let (mut rng, mut losses) = (fastrand::Rng::with_seed(!seed), 0);
        let is_unbeatable_after_a_game = |_| {
            let (verdict, _) = practise(learner.as_mut(), Seat::Second, &start, &mut rng);
            losses += usize::from(verdict == Verdict::Loss);
            let shelf = shelf_of(learner.as_mut());
            assert_eq!(thrown_away(&shelf).len(), losses);
            shelf.unbeatable.second
        };
        assert!((0..5000).any(is_unbeatable_after_a_game));
        assert!((9..=16).contains(&losses), "{losses}");
        for (lid, bead) in thrown_away(&shelf_of(learner.as_mut())) {
            let lid: Hexapawn = position(&lid);
            assert!(truth.plies(&lid, lid.parse_move(&bead).unwrap()) < 0);
        }
        assert!(
            (0..50)
                .all(|_| practise(learner.as_mut(), Seat::Second, &start, &mut rng).0
                    == Verdict::Win)
        );
        all_losses += losses;
    }
    assert!((1080..=1160).contains(&all_losses), "the mean is 11.2, not {all_losses} / 100");
}

#[test]
fn it_shows_the_box_the_beads_the_one_drawn_and_the_one_thrown_away() {
    let mut learner = seeded(&entry(), "matchbox", 1);
    draw(learner.as_mut(), "a1a2", "c3c2");
    let drawn = learner.explain().unwrap();
    assert!(sentences(&drawn).contains("box 1: ppp/P2/1PP b"), "{}", sentences(&drawn));
    assert!(sentences(&drawn).contains("green bead, one of 3, and plays c3c2"));
    assert_eq!(drawn.candidates.len(), 3);
    assert_eq!(drawn.candidates[0].note.as_ref().unwrap().to_string(), "green, drawn");

    let lesson = show(learner.as_mut(), "a1a2 c3c2 a2b3").unwrap();
    assert!(lesson.contains("after c3c2, the reply a2b3 won"), "{lesson}");
    assert!(lesson.contains("the green one in box 1"), "{lesson}");
}

#[test]
fn a_lesson_holds_in_the_mirror_image() {
    let mut learner = seeded(&entry(), "matchbox", 1);
    draw(learner.as_mut(), "a1a2", "c3c2");
    show(learner.as_mut(), "a1a2 c3c2 a2b3");
    let mirrored = record(start::<Hexapawn>("3"), "c1c2");
    let drawn = |_| mirrored.current().move_text(choice(learner.as_mut(), &mirrored).best);
    assert_eq!(
        (0..50).map(drawn).collect::<HashSet<_>>(),
        ["b3b2", "b3c2"].map(String::from).into()
    );
    assert!(sentences(&learner.explain().unwrap()).contains("mirrored"));
    assert_eq!(shelf_of(learner.as_mut()).boxes.len(), 1);

    draw(learner.as_mut(), "c1c2", "b3b2");
    let lesson = show(learner.as_mut(), "c1c2 b3b2 a1a2").unwrap();
    assert!(lesson.contains("box 1 (ppp/P2/1PP b, mirrored or turned)"), "{lesson}");
}

#[test]
fn a_game_teaches_once_and_only_if_the_learner_played_it() {
    let mut learner = seeded(&entry(), "matchbox", 1);
    assert_eq!(show(learner.as_mut(), "a1a2 c3c2 a2b3"), None);
    draw(learner.as_mut(), "a1a2", "c3c2");
    assert_eq!(show(learner.as_mut(), "b1b2 a3a2 b2c3"), None);
    assert!(show(learner.as_mut(), "a1a2 c3c2 a2b3").is_some());
    assert_eq!(show(learner.as_mut(), "a1a2 c3c2 a2b3"), None);
    let shelf = shelf_of(learner.as_mut());
    assert_eq!((shelf.results.lost, thrown_away(&shelf).len()), (1, 1));
}

#[test]
fn at_an_empty_box_it_resigns_and_the_bead_that_led_there_goes() {
    let mut learner = seeded(&entry(), "matchbox", 1);
    let (mut rng, start) = (fastrand::Rng::with_seed(1), start("3"));
    // White is lost from the start, so in the end even its first box is empty.
    let lessons: Vec<String> = (0..3000)
        .map(|_| sentences(&practise(learner.as_mut(), Seat::First, &start, &mut rng).1.unwrap()))
        .collect();
    let told = |words| lessons.iter().position(|lesson| lesson.contains(words)).expect(words);
    assert!(told("That box is now empty") < told("led it to an empty box. So it throws away"));
    assert!(lessons[lessons.len() - 1].contains("first box was already empty"));

    let choice = choice(learner.as_mut(), &Record::new(start));
    assert!(choice.resigns && start.legal_moves().contains(&choice.best));
}
