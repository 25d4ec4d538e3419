//! Proof reuse: applies the relevance zones of earlier proofs to a new position.
//!
//! A transposition table finds only the same position again. But most of the loser's tries are far
//! from where the game is decided, and leave the same fight to be proved once more.

use super::tt::{CanonicalPosition, SolverTt};
use crate::hex::knowledge::{Bits, Proved, SizedAnalyst, Unproved};

/// What the zones say of one position. Its memory is kept for the next.
#[derive(Default)]
pub(super) struct Recall<const W: usize> {
    /// For each cell, the mover's zones that lack only a stone there and one more. A move towards
    /// a known win is likely to have a short proof.
    pub leads: Vec<u16>,
    /// The carriers of the opponent's zones that lack one stone.
    threats: Vec<Bits<W>>,
}

impl<const W: usize> Recall<W> {
    /// Looks among the mover's zones, and counts the leads.
    pub fn find_win(
        &mut self,
        (analyst, tt): (&mut SizedAnalyst<W>, &SolverTt<W>),
        &CanonicalPosition { stones, mover, .. }: &CanonicalPosition<W>,
        unproved: &Unproved<W>,
    ) -> Option<Proved<W>> {
        let (own, other) = (unproved.stones[mover], unproved.stones[!mover]);
        let mut win: Option<(Bits<W>, Bits<W>)> = None;
        self.leads.clear();
        self.leads.resize(analyst.layout.cells, 0);
        tt.zones(mover).for_each_open(other, |zone| {
            let (missing, carrier) = (zone.stones - own, zone.cells - own);
            if !missing.has_several() {
                win = win.filter(|it| it.1.len() < carrier.len()).or(Some((missing, carrier)));
            } else if !missing.without_first().has_several() {
                missing
                    .cells()
                    .for_each(|cell| self.leads[cell] = self.leads[cell].saturating_add(1));
            }
        });
        let (missing, carrier) = win?;
        let proof = carrier | unproved.grounds[mover];
        Some(match missing.first() {
            Some(key) => analyst.won(stones, mover, key, proof),
            None => analyst.connected(stones, mover, mover, proof),
        })
    }

    /// Narrows the candidates by the opponent's zones. The position is lost if none is left.
    pub fn prune(
        &mut self,
        (analyst, tt): (&mut SizedAnalyst<W>, &SolverTt<W>),
        &CanonicalPosition { stones, mover, .. }: &CanonicalPosition<W>,
        unproved: &mut Unproved<W>,
    ) -> Option<Proved<W>> {
        let (own, other) = (unproved.stones[mover], unproved.stones[!mover]);
        let mut loss: Option<Bits<W>> = None;
        self.threats.clear();
        tt.zones(!mover).for_each_open(own, |zone| {
            let (missing, carrier) = (zone.stones - other, zone.cells - other);
            if missing.is_empty() {
                loss = loss.filter(|it| it.len() < carrier.len()).or(Some(carrier));
            } else if !missing.has_several() {
                self.threats.push(carrier);
            }
        });
        let Unproved { candidates, grounds, .. } = unproved;
        let grounds = &mut grounds[!mover];
        if let Some(carrier) = loss {
            return Some(analyst.lost(stones, mover, carrier | *grounds));
        }
        // Mustplay pruning, first by the threats that add least to the proof.
        while !candidates.is_empty() {
            let useful = self.threats.iter().filter(|&&carrier| !candidates.is_within(carrier));
            let cost =
                |&&carrier: &&Bits<W>| (carrier - *grounds).len() + (carrier & *candidates).len();
            let &carrier = useful.min_by_key(cost)?;
            *candidates &= carrier;
            *grounds |= carrier;
        }
        Some(analyst.lost(stones, mover, *grounds))
    }
}
