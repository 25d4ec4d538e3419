//! Writes a review into a game tree. It only adds, and adds nothing twice.

use super::game::GameReview;
use super::judgement::Judgement;
use super::moves::{MoveReview, Variation, percent};
use crate::game::{Game, GameTree, Nag, NodeId, Notes, Seat};
use crate::view::phrase;

/// `review` must be of this tree.
pub(crate) fn annotate<G: Game>(tree: &mut GameTree<G>, review: &GameReview) {
    let (mut parent, mut position) = (NodeId::ROOT, tree.start.clone());
    let mut moves = review.moves.iter().enumerate().peekable();
    let turning_point = review.turning_point();
    for id in tree.main_line().collect::<Vec<_>>() {
        if let Some((index, judged)) = moves.next_if(|(_, judged)| judged.node == id) {
            let notes = tree.notes_mut(id);
            notes.evaluation = judged.evaluation_for_first();
            add_nag(notes, judged);
            add_comment(notes, comment(review, judged, turning_point == Some(index)));
            if judged.is_fault() {
                add_variation(tree, parent, &position, &judged.best);
            }
        }
        tree.node(id).action.apply(&mut position);
        parent = id;
    }
    let [first, second] = Seat::ALL
        .map(|seat| Some(format!("{} {:.0}%", review.sides[seat], review.tally(seat).accuracy()?)));
    let accuracy = review.say(&phrase!("Accuracy"));
    let summary =
        first.zip(second).map(|(first, second)| format!("{accuracy}: {first}, {second}."));
    add_comment(tree.notes_mut(NodeId::ROOT), summary);
}

fn comment(game: &GameReview, judged: &MoveReview, is_turning_point: bool) -> Option<String> {
    let mut text = game.verdict(judged)?;
    if judged.judgement.is_some() {
        let [before, after] = [judged.chance_before, judged.chance_after].map(percent);
        text.extend([" ", &game.say(&phrase!("({before} to {after})", before, after))]);
    }
    if is_turning_point {
        text.extend([", ", &game.say(&phrase!("the turning point"))]);
    }
    text.extend([". ", &game.say(&judged.reason.sentence)]);
    let refutation = game.say(&phrase!("Refutation"));
    text.extend(judged.refutation().map(|line| format!(" {refutation}: {line}.")));
    if judged.is_fault() {
        text.extend([
            " ",
            &game.say(&phrase!("{better} was best.", better = judged.best.labels[0])),
        ]);
    }
    Some(text)
}

/// An error that is marked already keeps that mark, since `??` and `?` would contradict each other.
fn add_nag(notes: &mut Notes, judged: &MoveReview) {
    let is_marked = Judgement::ALL.iter().any(|judgement| notes.nags.contains(&judgement.nag()));
    let error = judged.judgement.filter(|_| !is_marked).map(Judgement::nag);
    let nag = error.or(judged.is_only_move.then_some(Nag::ONLY_MOVE));
    notes.nags.extend(nag.filter(|nag| !notes.nags.contains(nag)));
}

/// SGF joins a node's comments, so an earlier copy may be part of a longer one.
fn add_comment(notes: &mut Notes, comment: Option<String>) {
    let is_new = |new: &String| !notes.comments.iter().any(|old| old.contains(new));
    notes.comments.extend(comment.filter(is_new));
}

/// A variation that already starts with the same move is left as its author wrote it.
fn add_variation<G: Game>(tree: &mut GameTree<G>, parent: NodeId, before: &G, line: &Variation) {
    let mut position = before.clone();
    let play = |text: &String| {
        let played = position.parse_move(text).ok()?;
        position.play(played);
        Some(played)
    };
    let moves: Vec<_> = line.moves.iter().map_while(play).collect();
    if moves.first().is_some_and(|&first| tree.child(parent, first).is_none()) {
        tree.add_line(parent, &moves);
    }
}
