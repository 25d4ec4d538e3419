//! Puts what minimax found into words.

use super::Findings;
use super::search::Branch;
use crate::game::{Evaluation, Game, Searchable, after};
use crate::view::{Candidate, Explanation, Phrase, Unit};

pub(super) fn explain<G: Searchable>(findings: &Findings<G>) -> Explanation {
    let Findings { position, branches, lines, .. } = findings;
    let with_line = |(branch, line): (&Branch<G::Move>, &Vec<G::Move>)| Candidate {
        line: line_text(position, line),
        ..candidate(position, branch)
    };
    Explanation {
        summary: summary(findings),
        candidates: branches.iter().zip(lines).map(with_line).collect(),
        ..Explanation::default()
    }
}

fn summary<G: Searchable>(findings: &Findings<G>) -> Vec<Phrase> {
    let Findings { position, branches, depth, .. } = findings;
    let best = &branches[0];
    let about_best = |phrase: Phrase| phrase.with("move", position.move_text(best.played));
    if *depth == 0 {
        return vec![about_best(Phrase::new(
            "Its limits left no room to look ahead, so {move} is an unproved guess.",
        ))];
    }

    let mut summary = vec![about_best(match best.score.evaluation() {
        Evaluation::WinIn(1) => Phrase::new("{move} wins at once."),
        Evaluation::WinIn(plies) => {
            Phrase::new("{move} wins in {plies} plies against any defence, and no move is quicker.")
                .with("plies", plies)
        }
        Evaluation::LossIn(plies) => {
            Phrase::new("Every move loses to best play. {move} holds out longest: {plies} plies.")
                .with("plies", plies)
        }
        Evaluation::Centipawns(_) if best.proved => Phrase::new("{move} draws with best play."),
        Evaluation::Centipawns(_) => Phrase::new("{move} looks best."),
    })];
    let equals = branches.iter().filter(|branch| branch.score == best.score);
    if equals.clone().any(|branch| branch.traps() < best.traps()) {
        summary.push(about_best(
            Phrase::new(
                "{count} moves are worth the same, so it prefers {move}, which leaves the opponent \
                 the most ways to go wrong.",
            )
            .with("count", equals.count()),
        ));
    }
    summary.push(if branches.iter().all(|branch| branch.proved) {
        Phrase::new("Each move is worth what the best reply leaves, and every value is proved.")
    } else {
        Phrase::new(
            "It stopped at depth {depth}, short of the end of the game, so its estimates are \
             unproved.",
        )
        .with("depth", depth)
    });
    summary
}

fn candidate<G: Game>(position: &G, branch: &Branch<G::Move>) -> Candidate {
    let (value, unit) = match branch.score.evaluation() {
        Evaluation::Centipawns(_) if branch.proved => (0, Unit::PliesToEnd),
        Evaluation::Centipawns(estimate) => (estimate.into(), Unit::Estimate),
        forced => forced.value_and_unit(),
    };
    let next = after(position, branch.played);
    Candidate {
        note: (branch.traps() > 0).then(|| {
            Phrase::new("the opponent can go wrong with {traps} of {replies} replies")
                .with("traps", branch.traps())
                .with("replies", branch.replies.len())
        }),
        replies: branch.replies.iter().map(|reply| candidate(&next, reply)).collect(),
        ..Candidate::new(position.move_text(branch.played), value, unit)
    }
}

fn line_text<G: Game>(start: &G, line: &[G::Move]) -> Vec<String> {
    let mut position = start.clone();
    let play = |&played: &G::Move| {
        let text = position.move_text(played);
        position.play(played);
        text
    };
    line.iter().map(play).collect()
}
