//! The search's reasons, for people.

use super::node::Proof;
use super::result::{RootMove, Scope, SearchResult};
use crate::game::{Game, after};
use crate::hex::cells::CellSet;
use crate::hex::coach;
use crate::hex::rules::Move;
use crate::view::{Candidate, Explanation, Mark, Motif, Phrase, Unit};

/// The plies of the expected play that are shown. Later ones rest on few visits.
const LONGEST_LINE: usize = 10;

pub(super) fn explain(result: &SearchResult) -> Explanation {
    let candidate = |root_move: &RootMove| {
        let moves = root_move.line.iter().take(LONGEST_LINE);
        let line: Vec<_> = moves.map(|&played| result.position.move_text(played)).collect();
        let plain = Candidate::new(line[0].clone(), root_move.visits.into(), Unit::Visits);
        Candidate { chance: Some(root_move.chance), line, ..plain }
    };
    let point = coach::point(&result.position, result.best());
    let mut motifs = point.as_ref().map(|point| point.motifs.clone()).unwrap_or_default();
    let tells_of_win = motifs.contains(&Motif::ProvedWin);
    let is_won = matches!(result.proof, Some(Proof::Won { .. }));
    if is_won && !tells_of_win {
        motifs.insert(0, Motif::ProvedWin);
    }
    let reason = match after(&result.position, result.best()).outcome() {
        Some(_) => None,
        None if is_won && tells_of_win => Some(Phrase::new(
            "Whatever the opponent plays, there is an answer that keeps its edges connected.",
        )),
        // The coach has proved more than the search did.
        None if tells_of_win => None,
        None => Some(reason(result)),
    };
    Explanation {
        summary: point.map(|point| point.sentence).into_iter().chain(reason).collect(),
        motifs,
        candidates: result.moves.iter().map(candidate).collect(),
        marks: mark(result).into_iter().collect(),
        ..Explanation::default()
    }
}

fn mark(result: &SearchResult) -> Option<Mark> {
    let marked = |cells: CellSet, meaning| Mark::Cells {
        cells: cells.points().map(|point| point.to_string()).collect(),
        meaning,
    };
    if let Some(cells) = result.connection {
        return Some(marked(cells, Phrase::new("The cells of the winning connection")));
    }
    let are_few = 3 * result.searched.len() <= result.position.empty.len();
    (result.scope == Scope::Free && result.proof.is_none() && are_few).then(|| {
        let meaning =
            Phrase::new("The cells to choose among, since any other loses or is no better");
        marked(result.searched, meaning)
    })
}

fn reason(result: &SearchResult) -> Phrase {
    let phrase = match (result.scope, result.proof) {
        (Scope::Opening, _) => Phrase::new(
            "It opens at {move}, the most even first move that it found, so that a swap gains the opponent little.",
        ),
        (_, Some(Proof::Won { .. })) => Phrase::new(
            "{move} wins by force: whatever the opponent plays, there is an answer that keeps its edges connected.",
        ),
        (Scope::Given, _) => Phrase::new(
            "Of the moves that it was given, {move} is the best, with a winning chance of {chance}%.",
        ),
        (_, Some(Proof::Lost)) => Phrase::new(
            "Every move loses against best play. It tries {move}, which was the hardest to refute.",
        ),
        _ if result.best() == Move::Swap => Phrase::new(
            "It swaps, since the first stone gives its owner a winning chance of {chance}%.",
        ),
        _ if result.searched.len() == 1 => {
            Phrase::new("{move} is forced: any other move loses or is no better.")
        }
        _ if result.is_hindered && result.simulations <= 1 => {
            Phrase::new("At this level it plays {move} at a glance, and compares no other move.")
        }
        _ if result.moves[0].visits == 0 => {
            Phrase::new("With no time to search, it plays {move}, the first choice of its network.")
        }
        _ => Phrase::new(
            "{move} did best in the games that it simulated, with a winning chance of {chance}%.",
        ),
    };
    let percent = (100.0 * result.moves[0].chance).round();
    phrase.with("move", result.position.move_text(result.best())).with("chance", percent)
}
