//! Shows an onlooker the boxes, the beads, and what became of them.

use super::boxes::{Boxes, MOST_BOXES, Matchbox};
use super::lesson::{Lesson, Mistake};
use crate::game::{BySeat, Symmetric, Verdict, after};
use crate::view::{BeadView, BoxView, Candidate, Explanation, OpenBox, Phrase, Shelf, Unit};

/// A picture of a box is far larger than the box, and nobody looks at more than these.
const MOST_SHOWN: usize = 2000;
const COLOURS: [&str; 10] =
    ["red", "blue", "green", "yellow", "purple", "orange", "pink", "brown", "turquoise", "grey"];

/// The last thing that the learner did.
pub(super) enum Event<G: Symmetric> {
    Drew(Draw<G>),
    Learned(Lesson<G>),
}

pub(super) struct Draw<G: Symmetric> {
    pub position: G,
    /// Whether the position had no box before.
    pub is_new: bool,
    /// The move of the bead that came out, if one did.
    pub drawn: Option<G::Move>,
    /// The move that it played.
    pub best: G::Move,
}

pub(super) fn explain<G: Symmetric>(event: &Event<G>, boxes: &Boxes<G>) -> Explanation {
    match event {
        Event::Drew(draw) => explain_draw(draw, boxes),
        Event::Learned(Lesson { mistake: Some(mistake), resigned, .. }) => {
            explain_mistake(mistake, *resigned, boxes)
        }
        Event::Learned(Lesson { verdict, .. }) => {
            let sentence = Phrase::new(match verdict {
                Verdict::Win => "It won, so every bead stays.",
                Verdict::Draw => "The game was drawn, so every bead stays.",
                Verdict::Loss => {
                    "Its first box was already empty: it knows that every move there loses to \
                     best play, and has no bead left to throw away."
                }
            });
            Explanation { summary: vec![sentence], ..Explanation::default() }
        }
    }
}

pub(super) fn shelf<G: Symmetric>(boxes: &Boxes<G>) -> Shelf {
    let all = boxes.all().iter();
    let beads_left = all.clone().map(Matchbox::beads_left).sum();
    let beads: usize = all.clone().map(|matchbox| matchbox.beads.len()).sum();
    Shelf {
        box_count: all.len(),
        boxes: all.take(MOST_SHOWN).map(|matchbox| box_view(matchbox, &matchbox.lid)).collect(),
        beads_left,
        beads_thrown_away: beads - beads_left,
        results: boxes.results.clone(),
        unbeatable: BySeat::from_fn(|seat| boxes.is_unbeatable(seat)),
        hopeless: BySeat::from_fn(|seat| boxes.is_hopeless(seat)),
    }
}

fn explain_draw<G: Symmetric>(draw: &Draw<G>, boxes: &Boxes<G>) -> Explanation {
    let Draw { position, is_new, drawn, best } = draw;
    let matchbox = boxes.box_for(position);
    let open = open_box(boxes, &matchbox, position, *drawn);
    let which = match (open.place, is_new, open.turned) {
        (None, ..) => {
            Phrase::new("Its shelf is full at {most} boxes, so this one will not be kept.")
                .with("most", MOST_BOXES)
        }
        (_, true, _) => Phrase::new("This position is new to it, so it makes box {box}: {lid}."),
        (_, _, true) => Phrase::new(
            "It opens box {box}, whose lid shows this position mirrored or turned: {lid}.",
        ),
        _ => Phrase::new("It opens box {box}: {lid}."),
    };
    let what = match open.drawn {
        Some(bead) => Phrase::new("It draws the {colour} bead, one of {count}, and plays {move}.")
            .with_phrase("colour", Phrase::new(colour(bead)))
            .with("count", matchbox.beads_left()),
        None if matchbox.beads_left() == 0 => Phrase::new(
            "The box is empty: every move from here has lost, so it resigns. Where it must play \
             on, it plays {move}.",
        ),
        None => {
            Phrase::new("No bead in the box is for a move that it may play, so it plays {move}.")
        }
    };
    let summary =
        vec![naming_box(which, &open, &matchbox), what.with("move", position.move_text(*best))];
    with_beads(summary, open)
}

fn explain_mistake<G: Symmetric>(
    mistake: &Mistake<G>,
    resigned: bool,
    boxes: &Boxes<G>,
) -> Explanation {
    let Mistake { position, drawn, reply } = mistake;
    let matchbox = boxes.box_for(position);
    let open = open_box(boxes, &matchbox, position, Some(*drawn));
    let next = after(position, *drawn);
    let why = match reply.map(|reply| next.move_text(reply)) {
        Some(reply) if resigned => {
            Phrase::new("It lost: after {move}, the reply {reply} led it to an empty box.")
                .with("reply", reply)
        }
        Some(reply) => Phrase::new("It lost: after {move}, the reply {reply} won the game.")
            .with("reply", reply),
        None => Phrase::new("It lost by playing {move}."),
    };
    let what = match open.drawn.filter(|_| open.place.is_some()) {
        Some(bead) => Phrase::new(if open.turned {
            "So it throws away the last bead that it drew, the {colour} one in box {box} ({lid}, \
             mirrored or turned), and will never play {move} there again."
        } else {
            "So it throws away the last bead that it drew, the {colour} one in box {box} ({lid}), \
             and will never play {move} there again."
        })
        .with_phrase("colour", Phrase::new(colour(bead))),
        None => Phrase::new("Its shelf was too full to keep that box, so it learns nothing."),
    };
    let mut summary: Vec<Phrase> = [why, naming_box(what, &open, &matchbox)]
        .map(|sentence| sentence.with("move", position.move_text(*drawn)))
        .into();
    if matchbox.beads_left() == 0 {
        summary.push(Phrase::new("That box is now empty, so next time it will resign there."));
    }
    with_beads(summary, open)
}

fn naming_box<G: Symmetric>(phrase: Phrase, open: &OpenBox, matchbox: &Matchbox<G>) -> Phrase {
    match open.place {
        Some(place) => phrase.with("box", place + 1).with("lid", matchbox.lid.position_text()),
        None => phrase,
    }
}

/// Lists the beads as candidates: the one drawn, then those in the box, then those thrown away.
fn with_beads(summary: Vec<Phrase>, open: OpenBox) -> Explanation {
    let mut beads: Vec<(bool, &BeadView)> = (open.contents.beads.iter().enumerate())
        .map(|(index, bead)| (Some(index) == open.drawn, bead))
        .collect();
    beads.sort_by_key(|&(is_drawn, bead)| (!is_drawn, bead.thrown_away));
    let candidates = beads.into_iter().filter_map(|(is_drawn, bead)| {
        let note = Phrase::new(match (is_drawn, bead.thrown_away) {
            (true, true) => "{colour}, thrown away now",
            (true, false) => "{colour}, drawn",
            (false, true) => "{colour}, thrown away",
            (false, false) => "{colour}",
        });
        Some(Candidate {
            label: bead.moves.join("/"),
            note: Some(note.with_phrase("colour", Phrase::new(bead.colour))),
            ..Candidate::new(bead.moves.first()?.clone(), (!bead.thrown_away).into(), Unit::Beads)
        })
    });
    let candidates = candidates.collect();
    Explanation { summary, candidates, open_box: Some(open), ..Explanation::default() }
}

fn open_box<G: Symmetric>(
    boxes: &Boxes<G>,
    matchbox: &Matchbox<G>,
    position: &G,
    drawn: Option<G::Move>,
) -> OpenBox {
    OpenBox {
        place: boxes.place_of(position),
        turned: matchbox.lid != *position,
        contents: box_view(matchbox, position),
        drawn: drawn.and_then(|drawn| matchbox.bead_of(position, drawn)),
    }
}

fn box_view<G: Symmetric>(matchbox: &Matchbox<G>, position: &G) -> BoxView {
    let bead_view = |(index, moves): (usize, Vec<G::Move>)| BeadView {
        colour: colour(index),
        moves: moves.iter().map(|&bead_move| position.move_text(bead_move)).collect(),
        cells: moves.iter().map(|&bead_move| position.move_view(bead_move)).collect(),
        thrown_away: matchbox.beads[index].thrown_away,
    };
    BoxView {
        position: position.position_text(),
        board: position.view(),
        beads: matchbox.moves_by_bead(position).into_iter().enumerate().map(bead_view).collect(),
    }
}

fn colour(bead: usize) -> &'static str {
    COLOURS[bead % COLOURS.len()]
}
