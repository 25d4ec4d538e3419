//! Writes a review into a game tree. It only adds, and adds nothing twice.

use super::game::GameReview;
use super::moves::{MoveReview, Variation, percent};
use crate::game::{Game, GameTree, Nag, NodeId, Notes, Seat};

/// `review` must be of this tree.
pub(crate) fn annotate<G: Game>(tree: &mut GameTree<G>, review: &GameReview) {
    let (mut parent, mut position) = (NodeId::ROOT, tree.start.clone());
    let mut moves = review.moves.iter().enumerate().peekable();
    let turning_point = review.turning_point();
    for id in tree.main_line().collect::<Vec<_>>() {
        if let Some((index, judged)) = moves.next_if(|(_, judged)| judged.node == id) {
            let notes = tree.notes_mut(id);
            notes.evaluation = judged.evaluation_for_first();
            let nag = judged
                .judgement
                .map(|it| it.nag())
                .or(judged.is_only_move.then_some(Nag::ONLY_MOVE));
            notes.nags.extend(nag.filter(|nag| !notes.nags.contains(nag)));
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
    let summary = first.zip(second).map(|(first, second)| format!("Accuracy: {first}, {second}."));
    add_comment(tree.notes_mut(NodeId::ROOT), summary);
}

fn comment(game: &GameReview, judged: &MoveReview, is_turning_point: bool) -> Option<String> {
    let mut text = judged.verdict(game.forced_win)?;
    if judged.judgement.is_some() {
        text +=
            &format!(" ({} to {})", percent(judged.chance_before), percent(judged.chance_after));
    }
    text += if is_turning_point { ", the turning point. " } else { ". " };
    text += &judged.reason.sentence.to_string();
    text.extend(judged.refutation().map(|line| format!(" Refutation: {line}.")));
    text.extend(judged.is_fault().then(|| format!(" {} was best.", judged.best.labels[0])));
    Some(text)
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
