//! The learner's matchboxes: one for each position, shared by its mirror images.

use std::collections::{HashMap, HashSet};

use crate::game::{Outcome, Seat, Settings, Symmetric, Verdict, after};
use crate::view::Results;

/// Past this many boxes it makes no more, so that large boards cannot fill memory or disk.
pub(super) const MOST_BOXES: usize = 50_000;
/// How many of the latest results are kept one by one.
const RECENT_GAMES: usize = 1000;
/// How many positions it will look through to prove itself unbeatable.
const PROOF_LIMIT: usize = 200_000;

#[derive(Clone)]
pub(super) struct Matchbox<G: Symmetric> {
    /// The position as it was first met.
    pub lid: G,
    pub beads: Vec<Bead<G::Move>>,
}

#[derive(Clone, Copy)]
pub(super) struct Bead<M> {
    /// Its move in the position on the lid.
    pub lid_move: M,
    pub thrown_away: bool,
}

/// The symmetries that take `position` to `lid`.
fn symmetries_onto<G: Symmetric>(position: &G, lid: &G) -> Vec<u8> {
    (0..position.symmetries()).filter(|&symmetry| position.image(symmetry) == *lid).collect()
}

impl<G: Symmetric> Matchbox<G> {
    /// A box with a bead for each move. Moves that mirror each other share one.
    pub fn new(lid: &G) -> Self {
        let symmetries = symmetries_onto(lid, lid);
        let mut beads: Vec<Bead<G::Move>> = Vec::new();
        for lid_move in lid.legal_moves() {
            let has_bead = |&symmetry: &u8| {
                let image = lid.move_image(symmetry, lid_move);
                beads.iter().any(|bead| bead.lid_move == image)
            };
            if !symmetries.iter().any(has_bead) {
                beads.push(Bead { lid_move, thrown_away: false });
            }
        }
        Self { lid: lid.clone(), beads }
    }

    /// For each bead, its moves in `position`, which is the lid or an image of it.
    pub fn moves_by_bead(&self, position: &G) -> Vec<Vec<G::Move>> {
        let symmetries = symmetries_onto(position, &self.lid);
        let mut moves = vec![Vec::new(); self.beads.len()];
        for legal_move in position.legal_moves() {
            let bead = symmetries.iter().find_map(|&symmetry| {
                let image = position.move_image(symmetry, legal_move);
                self.beads.iter().position(|bead| bead.lid_move == image)
            });
            if let Some(bead) = bead {
                moves[bead].push(legal_move);
            }
        }
        moves
    }

    /// The index of the bead for a move in `position`.
    pub fn bead_of(&self, position: &G, legal_move: G::Move) -> Option<usize> {
        self.moves_by_bead(position).iter().position(|moves| moves.contains(&legal_move))
    }

    /// The moves in `position` of each bead that is still there.
    pub fn moves_left(&self, position: &G) -> Vec<Vec<G::Move>> {
        let beads = self.moves_by_bead(position).into_iter().zip(&self.beads);
        beads.filter(|(_, bead)| !bead.thrown_away).map(|(moves, _)| moves).collect()
    }

    pub fn beads_left(&self) -> usize {
        self.beads.iter().filter(|bead| !bead.thrown_away).count()
    }
}

/// Something that happened in a game. Changes can be made to any shelf, in any order, which is
/// how two programs learn into one file.
pub(super) enum Change<G: Symmetric> {
    Met(G),
    ThrewAway(G, G::Move),
    Finished(Verdict),
}

/// Everything learned about one game under one set of rules.
pub(super) struct Boxes<G: Symmetric> {
    pub settings: Settings,
    pub results: Results,
    boxes: Vec<Matchbox<G>>,
    places: HashMap<G, usize>,
}

impl<G: Symmetric> Boxes<G> {
    pub fn new(settings: Settings) -> Self {
        Self { settings, results: Results::default(), boxes: Vec::new(), places: HashMap::new() }
    }

    /// The boxes in the order in which they were made.
    pub fn all(&self) -> &[Matchbox<G>] {
        &self.boxes
    }

    /// Where the box for a position or any image of it stands.
    pub fn place_of(&self, position: &G) -> Option<usize> {
        (0..position.symmetries())
            .find_map(|symmetry| self.places.get(&position.image(symmetry)).copied())
    }

    /// A copy of a position's box, or the box that it would get.
    pub fn box_for(&self, position: &G) -> Matchbox<G> {
        let place = self.place_of(position);
        place.map_or_else(|| Matchbox::new(position), |place| self.boxes[place].clone())
    }

    /// Finds a position's box, or makes it if there is room.
    pub fn open(&mut self, position: &G) -> Option<&mut Matchbox<G>> {
        let place = self.place_of(position).unwrap_or(self.boxes.len());
        if place == self.boxes.len() && place < MOST_BOXES {
            self.places.insert(position.clone(), place);
            self.boxes.push(Matchbox::new(position));
        }
        self.boxes.get_mut(place)
    }

    pub fn apply(&mut self, change: &Change<G>) {
        match change {
            Change::Met(position) => {
                self.open(position);
            }
            Change::ThrewAway(position, losing_move) => {
                if let Some(matchbox) = self.open(position)
                    && let Some(bead) = matchbox.bead_of(position, *losing_move)
                {
                    matchbox.beads[bead].thrown_away = true;
                }
            }
            Change::Finished(verdict) => {
                let Results { won, drawn, lost, recent } = &mut self.results;
                let (count, letter) = match verdict {
                    Verdict::Win => (won, 'W'),
                    Verdict::Draw => (drawn, 'D'),
                    Verdict::Loss => (lost, 'L'),
                };
                *count = count.saturating_add(1);
                recent.push(letter);
                recent.drain(..recent.len().saturating_sub(RECENT_GAMES));
            }
        }
    }

    /// Adds another shelf's boxes, lessons and results.
    pub fn merge(&mut self, other: &Self) {
        for Matchbox { lid, beads } in &other.boxes {
            self.open(lid);
            for bead in beads.iter().filter(|bead| bead.thrown_away) {
                self.apply(&Change::ThrewAway(lid.clone(), bead.lid_move));
            }
        }
        let Results { won, drawn, lost, recent } = &mut self.results;
        *won = won.saturating_add(other.results.won);
        *drawn = drawn.saturating_add(other.results.drawn);
        *lost = lost.saturating_add(other.results.lost);
        recent.push_str(&other.results.recent);
        recent.drain(..recent.len().saturating_sub(RECENT_GAMES));
    }

    /// Whether an opponent can make it resign in `seat` before it has made a move.
    pub fn is_hopeless(&self, seat: Seat) -> bool {
        let Ok(start) = G::start(&self.settings) else { return false };
        let is_empty = |position: &G| {
            self.place_of(position).is_some_and(|place| self.boxes[place].beads_left() == 0)
        };
        if start.seat_to_move() == seat {
            return is_empty(&start);
        }
        start.legal_moves().into_iter().any(|first| is_empty(&after(&start, first)))
    }

    /// Whether no opponent, and no draw of beads, can make it lose or resign in `seat`.
    pub fn is_unbeatable(&self, seat: Seat) -> bool {
        let Ok(start) = G::start(&self.settings) else { return false };
        let mut seen = HashSet::new();
        let mut pending = vec![start];
        while let Some(position) = pending.pop() {
            let moves = match position.outcome() {
                Some(outcome) if outcome == Outcome::Win(!seat) => return false,
                Some(_) => continue,
                None if position.seat_to_move() == seat => {
                    self.box_for(&position).moves_left(&position).concat()
                }
                None => position.legal_moves(),
            };
            if moves.is_empty() || seen.len() > PROOF_LIMIT {
                return false;
            }
            for legal_move in moves {
                let next = after(&position, legal_move);
                if seen.insert(next.clone()) {
                    pending.push(next);
                }
            }
        }
        true
    }
}
