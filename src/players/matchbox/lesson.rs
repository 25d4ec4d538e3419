//! Works out what a game has taught.

use crate::game::{Record, Symmetric, Verdict, after};

/// One time that the learner opened a box.
#[derive(Clone)]
pub(super) struct Turn<G: Symmetric> {
    pub position: G,
    /// The move of the bead that it drew, or `None` if the box was empty.
    pub drawn: Option<G::Move>,
}

/// How a game went for the learner.
#[derive(Clone)]
pub(super) struct Lesson<G: Symmetric> {
    pub verdict: Verdict,
    /// Whether it met an empty box, whatever happened after that.
    pub resigned: bool,
    /// The draw that led straight to a loss.
    pub mistake: Option<Mistake<G>>,
}

#[derive(Clone)]
pub(super) struct Mistake<G: Symmetric> {
    pub position: G,
    pub drawn: G::Move,
    /// The opponent's answer, unless the move lost by itself.
    pub reply: Option<G::Move>,
}

impl<G: Symmetric> Turn<G> {
    /// This draw, if it or one reply to it leads to `end`.
    fn leading_to(&self, end: &G) -> Option<Mistake<G>> {
        let drawn = self.drawn?;
        let next = after(&self.position, drawn);
        let reply = next.legal_moves().into_iter().find(|&reply| after(&next, reply) == *end);
        (next == *end || reply.is_some()).then(|| Mistake {
            position: self.position.clone(),
            drawn,
            reply,
        })
    }
}

/// What `record` teaches a learner that took these turns, or `None` if it is not its game.
///
/// A bead is blamed only if the loss follows from it directly. So a bead that was taken back or
/// overruled is never blamed by mistake, and a client may send bare positions without their moves.
pub(super) fn lesson<G: Symmetric>(turns: &[Turn<G>], record: &Record<G>) -> Option<Lesson<G>> {
    let draws_before = |end| turns.iter().rev().filter_map(move |turn| turn.leading_to(end));

    let mut empty_boxes = turns.iter().filter(|turn| turn.drawn.is_none());
    if let Some(Turn { position, .. }) = empty_boxes.find(|turn| may_hold(record, &turn.position)) {
        let mistake = draws_before(position).find(|draw| draw.reply.is_some());
        return Some(Lesson { verdict: Verdict::Loss, resigned: true, mistake });
    }

    let end = record.current();
    let verdict_of = |draw: Mistake<G>| match end.outcome() {
        Some(outcome) => Some((Verdict::of(outcome, draw.position.seat_to_move()), draw)),
        // The game stopped on the opponent's turn, so the opponent gave up.
        None => draw.reply.is_none().then_some((Verdict::Win, draw)),
    };
    // An engine that plays both seats learns from the loser.
    let (verdict, draw) = draws_before(end).filter_map(verdict_of).min_by_key(|found| found.0)?;
    Some(Lesson { verdict, resigned: false, mistake: (verdict == Verdict::Loss).then_some(draw) })
}

/// Whether the game went through `wanted`, or has no moves to tell by.
fn may_hold<G: Symmetric>(record: &Record<G>, wanted: &G) -> bool {
    let mut position = record.start().clone();
    let reaches_it = |&played: &G::Move| {
        position.play(played);
        position == *wanted
    };
    record.moves().is_empty() || record.start() == wanted || record.moves().iter().any(reaches_it)
}
