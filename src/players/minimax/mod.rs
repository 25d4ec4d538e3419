//! The player `minimax`: iterative deepening, with a score for every move and every reply.

mod explain;
mod score;
mod search;

use score::Score;
use search::{Branch, Search};

use super::{NoMove, SeededRng, SimplePlayer, StopCondition};
use crate::game::{
    Choice, Effort, Evaluation, Limits, Line, PlayerEntry, Report, Request, Searchable,
};

/// Once its move is certain, it spends no more than this on valuing the others.
const NODES_AFTER_PROOF: u64 = 100_000;

/// The player `minimax`, for a game's list of players.
pub(crate) fn entry<G: Searchable>() -> PlayerEntry<G> {
    PlayerEntry {
        name: "minimax",
        about: "values every move by the best reply to it",
        effort: Effort::DEEPENING,
        levels: Vec::new(),
        create: || Box::new(SimplePlayer::new(choose::<G>, explain::explain)),
    }
}

fn choose<G: Searchable>(
    request: &Request<'_, G>,
    rng: &mut SeededRng,
    progress: &mut dyn FnMut(&Report<G::Move>),
) -> Result<(Choice<G::Move>, Findings<G>), NoMove> {
    let (position, moves) = (request.record.current(), request.moves());
    let mut findings = Findings::unsearched(position, &moves).ok_or(NoMove)?;
    let mut search = Search::new(StopCondition::new(request));
    let deepest = request.limits.depth.and_then(|depth| depth.try_into().ok());
    for depth in 1..=deepest.unwrap_or(u8::MAX) {
        let Ok(branches) = search.rank(position, &moves, depth) else { break };
        let lines = branches.iter().map(|branch| search.line(position, branch)).collect();
        findings = Findings { depth, branches, lines, ..findings };
        if findings.is_enough(request.limits, search.stop.nodes()) || Some(depth) == deepest {
            break;
        }
        progress(&findings.report(search.stop.nodes(), request));
    }
    findings.break_tie(rng);
    progress(&findings.report(search.stop.nodes(), request));
    let line = &findings.lines[0];
    let choice = Choice { ponder: line.get(1).copied(), ..Choice::new(line[0]) };
    Ok((choice, findings))
}

/// The deepest search that was finished.
struct Findings<G: Searchable> {
    position: G,
    depth: u8,
    /// Best first, with the chosen move at the head.
    branches: Vec<Branch<G::Move>>,
    /// The principal variation (PV) of each branch.
    lines: Vec<Vec<G::Move>>,
}

impl<G: Searchable> Findings<G> {
    /// The first move in the move ordering, for when there is no time to search.
    fn unsearched(position: &G, moves: &[G::Move]) -> Option<Self> {
        let mut tries = Vec::new();
        position.extend_with_best_tries(&mut tries);
        let &played = tries.iter().find(|tried| moves.contains(tried)).or(moves.first())?;
        Some(Self {
            position: position.clone(),
            depth: 0,
            branches: vec![Branch { played, score: Score::LEVEL, proved: false, replies: vec![] }],
            lines: vec![vec![played]],
        })
    }

    fn is_enough(&self, limits: Limits, nodes: u64) -> bool {
        let best = &self.branches[0];
        let found_mate = matches!(
            (best.score.evaluation(), limits.mate),
            (Evaluation::WinIn(plies), Some(moves)) if plies.div_ceil(2) <= moves
        );
        found_mate
            || (best.score.plies().is_some() && nodes > NODES_AFTER_PROOF)
            || self.branches.iter().all(Branch::is_fully_proved)
    }

    fn report(&self, nodes: u64, request: &Request<'_, G>) -> Report<G::Move> {
        let line = Line::new(self.branches[0].score.evaluation(), self.lines[0].clone());
        Report::new(self.depth.into(), nodes, request.control.elapsed(), vec![line])
    }

    /// Brings one of the equally best moves to the head.
    fn break_tie(&mut self, rng: &mut SeededRng) {
        let best = self.branches[0].sort_key();
        let equals: Vec<usize> =
            (0..self.branches.len()).filter(|&at| self.branches[at].sort_key() == best).collect();
        let chosen = rng.pick(&equals).unwrap_or(0);
        self.branches.swap(0, chosen);
        self.lines.swap(0, chosen);
    }
}
