//! Finds what a line wins by force, and where the combination that wins it ends.

use super::material::{Haul, lead, the};
use super::mates;
use super::step::{Step, capture_of};
use super::tactics::{self, Tactic};
use crate::chess::board::{Position, Role};
use crate::game::Evaluation;
use crate::view::{Motif, Phrase, phrase};

/// The last ply, counted from 0, at which a combination may collect its gain.
const LAST_PLY: usize = 8;
/// A pawn that queens later than this has a race still to win, unless it runs without a pause.
const LAST_PROMOTION_PLY: usize = 4;
/// A gain must last for this many more plies.
const LASTING_PLIES: usize = 6;
/// A gain that takes more quiet moves than this is not what the first move is about.
const MOST_QUIET_MOVES: usize = 2;
/// In points. Less is only a pawn, and a longer line may show more.
const CLEAR_GAIN: i32 = 2;
/// The pattern at the end of a longer mate depends too much on the defence.
const LONGEST_PATTERN_PLIES: usize = 9;
/// With a score below this, a lead in material is bait and not a gain.
const BAIT_SCORE: i32 = -100;

/// Material that a line wins and keeps.
#[derive(Clone, Copy)]
pub(super) struct Gain {
    /// The ply of the move that collects it.
    pub ply: usize,
    pub points: i32,
    pub haul: Haul,
}

impl Gain {
    /// A pawn that promotes late, only to be taken, has won a piece rather than queened.
    fn tactics(&self, steps: &[Step], earlier: Option<&Step>) -> Vec<Tactic> {
        let mut tactics = tactics::find(steps, self.ply, earlier);
        tactics.retain(|tactic| {
            let is_promotion = matches!(tactic.motif, Motif::Promotion | Motif::UnderPromotion);
            !is_promotion || tactic.ply < LAST_PROMOTION_PLY || self.haul.promotes()
        });
        tactics
    }
}

/// A forced mate or a gain of material, and the tactics that bring it about.
pub(super) struct Combination {
    /// For a mate, the moves that it takes.
    pub mate_in: Option<u32>,
    pub gain: Option<Gain>,
    pattern: Option<mates::Pattern>,
    tactics: Vec<Tactic>,
    /// The gain only makes up for what the opponent has just taken.
    is_regained: bool,
}

impl Combination {
    /// What the side that starts `steps` wins. `earlier` is the opponent's move before them, if what
    /// it took is to be set against the gain.
    pub fn find(steps: &[Step], earlier: Option<&Step>, evaluation: Evaluation) -> Option<Self> {
        let first = steps.first()?;
        let (mate_plies, score) = match evaluation {
            Evaluation::WinIn(plies) => (Some(plies), i32::MAX),
            Evaluation::Centipawns(score) => (None, score),
            Evaluation::LossIn(_) => return None,
        };
        let mate_in = mate_plies.map(|plies| plies.div_ceil(2));
        let last = steps.last()?;
        let is_shown = mate_plies == Some(steps.len() as u32) && last.is_mate();
        if is_shown && steps.len() <= LONGEST_PATTERN_PLIES {
            let tactics = tactics::find(steps, steps.len() - 1, earlier);
            return Some(Self {
                mate_in,
                gain: None,
                pattern: mates::pattern(last),
                tactics,
                is_regained: false,
            });
        }
        let is_bait = |gain: &Gain| {
            score < BAIT_SCORE && lead(start(steps, earlier), first.mover()) + gain.points > 0
        };
        // A score of zero is a repetition, which a gain further on would belie.
        let is_belied = |gain: &Gain| score == 0 && gain.ply > 2;
        let gain = gain(steps, earlier).filter(|gain| !is_bait(gain) && !is_belied(gain));
        let tactics = gain.map(|gain| gain.tactics(steps, earlier)).unwrap_or_default();
        (mate_in.is_some() || gain.is_some()).then_some(Self {
            mate_in,
            gain,
            pattern: None,
            tactics,
            is_regained: false,
        })
    }

    /// [`Combination::find`] after the opponent's move `last`. To take back is no gain.
    pub fn after(last: Option<&Step>, steps: &[Step], evaluation: Evaluation) -> Option<Self> {
        let Some(last) = last.filter(|last| last.changes_material()) else {
            return Self::find(steps, None, evaluation);
        };
        if steps[0].captures_on(last.to()) {
            return Self::find(steps, Some(last), evaluation).filter(Self::is_clear);
        }
        let found = Self::find(steps, None, evaluation)?;
        let is_regained = found.worth() <= last.victim().map_or(0, Role::points)
            && capture_of(steps, last.to()).is_some();
        Some(Self { is_regained, ..found })
    }

    /// The points that it wins. A mate is worth more than any.
    pub fn worth(&self) -> i32 {
        if self.mate_in.is_some() { i32::MAX } else { self.gain.map_or(0, |gain| gain.points) }
    }

    pub fn is_clear(&self) -> bool {
        self.worth() >= CLEAR_GAIN
    }

    pub fn motifs(&self) -> Vec<Motif> {
        let mut motifs: Vec<_> = self.tactics.iter().map(|tactic| tactic.motif).collect();
        motifs.extend(self.pattern.as_ref().map(|pattern| pattern.motif));
        motifs
            .extend(self.mate_in.into_iter().flat_map(|moves| [Motif::Mate, mates::length(moves)]));
        motifs.sort();
        motifs.dedup();
        motifs
    }

    /// How it works, and then what it wins.
    pub fn deeds(&self, steps: &[Step]) -> Vec<Phrase> {
        let mut deeds = if self.mate_in == Some(1) { Vec::new() } else { self.means(steps) };
        let pattern = self.pattern.as_ref().map(|pattern| pattern.name.clone());
        deeds.extend(match (self.mate_in, pattern) {
            (Some(1), Some(pattern)) => Some(phrase!("is checkmate: {pattern}", pattern)),
            (Some(1), None) => Some(phrase!("is checkmate")),
            (Some(count), Some(pattern)) => {
                Some(phrase!("forces mate in {count}, with {pattern}", count, pattern))
            }
            (Some(count), None) => Some(phrase!("forces mate in {count}", count)),
            (None, _) => self.gain.map(|gain| self.result(gain, steps)),
        });
        deeds
    }

    fn result(&self, gain: Gain, steps: &[Step]) -> Phrase {
        let is_hanging = self.tactics.iter().any(|tactic| tactic.motif == Motif::HangingPiece);
        match steps[0].victim() {
            _ if self.is_regained && !gain.haul.promotes() => {
                phrase!("wins back {material}", material = gain.haul.words())
            }
            Some(role) if is_hanging && gain.ply == 0 && gain.points == role.points() => {
                phrase!("wins {piece} for free", piece = the(role))
            }
            _ => gain.haul.deed(),
        }
    }

    /// The first move's own tactic. After none, or a mere sacrifice, the one that it prepares.
    fn means(&self, steps: &[Step]) -> Vec<Phrase> {
        let told = || self.tactics.iter().filter(|tactic| tactic.deed.is_some());
        // In a mating attack, what is given up is what strikes the eye.
        let is_striking = |motif| motif == Motif::Sacrifice && self.mate_in.is_some();
        let own = told().filter(|tactic| tactic.ply == 0);
        let own = own.min_by_key(|tactic| (!is_striking(tactic.motif), tactic.motif));
        let later = told().filter(|tactic| tactic.ply > 0 && tactic.motif != Motif::Sacrifice);
        let later = later.min_by_key(|tactic| (tactic.ply, tactic.motif));
        let has_room =
            self.mate_in.is_none() && own.is_none_or(|own| own.motif == Motif::Sacrifice);
        let prepares = later.filter(|_| has_room).map(|tactic| {
            let (later, motif) = (steps[tactic.ply].san(), tactic.motif.name());
            phrase!("prepares {later} ({motif})", later, motif)
        });
        own.and_then(|tactic| tactic.deed.clone()).into_iter().chain(prepares).collect()
    }
}

fn start<'a>(steps: &'a [Step], earlier: Option<&'a Step>) -> &'a Position {
    &earlier.unwrap_or(&steps[0]).before
}

/// The first lasting gain, or a clearly larger one that forcing moves add to it.
fn gain(steps: &[Step], earlier: Option<&Step>) -> Option<Gain> {
    let (mut found, mut quiet_moves): (Option<Gain>, _) = (None, 0);
    for (ply, step) in steps.iter().enumerate().take(LAST_PLY + 1).step_by(2) {
        let has_enough = found.is_some_and(|gain| gain.points >= CLEAR_GAIN);
        let is_quiet = !step.is_forcing() && !step.before.in_check();
        quiet_moves += usize::from(is_quiet && !is_pawn_run(step));
        let is_late = ply > LAST_PROMOTION_PLY && !is_one_piece_moving(&steps[..=ply]);
        let is_late_promotion = step.played.promotion().is_some() && (has_enough || is_late);
        if quiet_moves > MOST_QUIET_MOVES || is_quiet && has_enough || is_late_promotion {
            break;
        }
        let needed = match found {
            Some(gain) if has_enough => gain.points + CLEAR_GAIN,
            Some(_) => CLEAR_GAIN,
            // A pawn that falls later may have nothing to do with the first move.
            None if ply > 4 || quiet_moves > 0 => CLEAR_GAIN,
            None => 1,
        };
        let lasting = step.changes_material().then(|| lasting_gain(steps, ply, earlier)).flatten();
        found = lasting.filter(|gain| gain.points >= needed).or(found);
    }
    found
}

/// A pawn that is close to promotion forces matters as a check does.
fn is_pawn_run(step: &Step) -> bool {
    step.role() == Role::Pawn && step.to().rank().relative_to(step.mover()) as u8 >= 5
}

/// Whether the side that starts `steps` moves the same piece each time.
fn is_one_piece_moving(steps: &[Step]) -> bool {
    steps.windows(3).step_by(2).all(|three| three[0].to() == three[2].from())
}

/// The least that the mover is up from the capture at `ply` on, once each exchange is over.
fn lasting_gain(steps: &[Step], ply: usize, earlier: Option<&Step>) -> Option<Gain> {
    let (start, color) = (start(steps, earlier), steps[0].mover());
    let points = |index: usize| lead(&steps[index].after, color) - lead(start, color);
    let is_over =
        steps[ply].after.legal_moves().is_empty() || steps[ply].after.has_insufficient_material();
    if ply + 1 == steps.len() || is_over {
        return None;
    }
    // A recapture may come at once, or after a check.
    let recovery = |reply: usize| {
        let is_delayed = steps[reply..].iter().take(3).any(Step::is_check);
        let choices = [reply, reply + 1].into_iter().chain(is_delayed.then_some(reply + 3));
        choices.filter(|&index| index < steps.len()).min_by_key(|&index| -points(index))
    };
    let later = (ply + 3..(steps.len() - 1).min(ply + LASTING_PLIES)).step_by(2);
    let settled = [ply + 1].into_iter().chain(later.filter_map(recovery));
    let lowest = settled.min_by_key(|&index| points(index))?;
    Some(Gain { ply, points: points(lowest), haul: Haul::new(start, &steps[..=lowest], color) })
}
