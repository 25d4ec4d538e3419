//! The search's reasons, for people.

use super::findings::{Certainty, Findings, Weighed};
use crate::game::{Candidate, Explanation, Game, Mark, Phrase, Unit};
use crate::hex::rules::Move;

/// The plies of the expected play that are shown. Later ones rest on few visits.
const LONGEST_LINE: usize = 10;

pub(super) fn explain(findings: &Findings) -> Explanation {
    let candidate = |weighed: &Weighed| {
        let moves = weighed.line.iter().take(LONGEST_LINE);
        let line: Vec<_> = moves.map(|&played| findings.position.move_text(played)).collect();
        let plain = Candidate::new(line[0].clone(), weighed.visits.into(), Unit::Visits);
        Candidate { chance: Some(weighed.chance), line, ..plain }
    };
    let mut marks = Vec::new();
    if let Certainty::Won(Some(cells)) = findings.certainty {
        marks.push(Mark::Cells {
            cells: cells.points().map(|point| point.to_string()).collect(),
            meaning: Phrase::new("The cells of the winning connection"),
        });
    }
    Explanation {
        summary: vec![reason(findings)],
        candidates: findings.moves.iter().map(candidate).collect(),
        marks,
        ..Explanation::default()
    }
}

fn reason(findings: &Findings) -> Phrase {
    let (position, best) = (&findings.position, &findings.moves[0]);
    let percent = (100.0 * best.chance).round();
    let phrase = match findings.certainty {
        _ if findings.best() == Move::Swap => {
            return Phrase::new(
                "It swaps, since the first stone gives its owner a {chance}% chance of winning.",
            )
            .with("chance", percent);
        }
        _ if position.invites_swap() => Phrase::new(
            "It opens at {move}, the most even first move that it found, so that a swap gains the opponent little.",
        ),
        Certainty::Won(_) => Phrase::new(
            "{move} wins by force: whatever the opponent plays, there is an answer that keeps its edges connected.",
        ),
        Certainty::Lost => Phrase::new(
            "Every move loses against best play. It tries {move}, which was the hardest to refute.",
        ),
        Certainty::Open => Phrase::new(
            "{move} did best in the games that it simulated, with a {chance}% chance of winning.",
        )
        .with("chance", percent),
    };
    phrase.with("move", position.move_text(findings.best()))
}
