//! One engine's search of one position, and the sum of many.

use serde::Serialize;

use super::problem::{MateClaim, Problem, moves_to_mate};
use crate::chess::{Chess, Move};
use crate::game::{Control, Evaluation, Game, Limits, Player, Record, Report, Request};
use crate::view::{pawns, printable};

#[derive(Serialize)]
pub(super) struct Attempt {
    line: usize,
    id: Option<String>,
    position: String,
    expected: String,
    solved: bool,
    #[serde(rename = "move")]
    chosen: Option<String>,
    score: Option<String>,
    /// From when the engine had the answer and kept it.
    solution: Option<Moment>,
    mate: Option<MateClaim>,
    points: Option<u32>,
    most_points: Option<u32>,
    #[serde(skip)]
    asks_for_mate: bool,
    /// Why the engine gave no move.
    pub fault: Option<String>,
}

#[derive(Clone, Copy, Serialize)]
struct Moment {
    seconds: f64,
    depth: u32,
    nodes: u64,
}

impl Moment {
    fn of(report: &Report<Move>) -> Self {
        Self { seconds: report.elapsed.as_secs_f64(), depth: report.depth, nodes: report.nodes }
    }
}

impl Attempt {
    /// Each position is a new game, so that none gains from the one before.
    pub fn make(
        problem: &Problem,
        player: &mut dyn Player<Chess>,
        limits: Limits,
        halt: &Control,
    ) -> Self {
        let record = Record::new(problem.game.clone());
        let (mut last, mut since) = (None::<Report<Move>>, None);
        let chosen = player.new_game().and_then(|()| {
            let control = halt.for_another_move();
            let request = Request { control, is_analysis: true, ..Request::new(&record, limits) };
            player.choose(&request, &mut |report| {
                let line = report.lines.first();
                // A score may come with no move.
                if let Some(&first) = line.and_then(|line| line.moves.first()) {
                    since = since
                        .or(Some(Moment::of(report)))
                        .filter(|_| problem.is_solved_by(first, line));
                }
                last = Some(report.clone());
            })
        });
        let (chosen, fault) = match chosen {
            Ok(choice) => (Some(choice.best), None),
            Err(error) => (None, Some(printable(&error.to_string()))),
        };
        let line =
            last.as_ref().filter(|_| chosen.is_some()).and_then(|report| report.lines.first());
        let solved = chosen.is_some_and(|chosen| problem.is_solved_by(chosen, line));
        let points = problem.points(chosen);
        Self {
            line: problem.line,
            id: problem.id.clone(),
            position: problem.game.position_text(),
            expected: problem.expectation(),
            solved,
            chosen: chosen.map(|chosen| problem.game.san(chosen)),
            score: line.map(|line| score_text(line.evaluation)),
            solution: since.or(last.as_ref().map(Moment::of)).filter(|_| solved),
            mate: line.and_then(|line| problem.judge(line)),
            points: points.map(|[points, _]| points),
            most_points: points.map(|[_, most]| most),
            asks_for_mate: problem.mate.is_some(),
            fault,
        }
    }

    fn name(&self) -> String {
        self.id.clone().unwrap_or_else(|| format!("line {}", self.line))
    }

    pub fn text(&self) -> String {
        let score = self.score.as_ref().map(|score| format!(" ({score})")).unwrap_or_default();
        let answer = match &self.chosen {
            Some(chosen) => format!("{chosen}{score}"),
            None => format!("it {}", self.fault.as_deref().unwrap_or_default()),
        };
        let verdict = match self.solution {
            Some(Moment { seconds, depth, nodes }) => {
                format!("solved in {seconds:.3} s, at depth {depth} and {nodes} nodes: {answer}")
            }
            None => format!("FAILED: {answer}, expected {}", self.expected),
        };
        let points = self.points.zip(self.most_points);
        let points = points.map(|(points, most)| format!(", {points} of {most} points"));
        format!("{}: {verdict}{}", self.name(), points.unwrap_or_default())
    }
}

fn score_text(evaluation: Evaluation) -> String {
    match (evaluation, moves_to_mate(evaluation)) {
        (Evaluation::Centipawns(score), _) => pawns(score),
        (_, moves) => format!("#{}", moves.unwrap_or_default()),
    }
}

/// One engine's results in the whole suite.
#[derive(Serialize)]
pub(super) struct Score {
    name: String,
    solved: usize,
    total: usize,
    /// The sum of the times to the solutions.
    seconds: f64,
    points: Option<u64>,
    most_points: Option<u64>,
    mates: Option<Mates>,
    positions: Vec<Attempt>,
}

#[derive(Serialize)]
struct Mates {
    total: usize,
    found: usize,
    shortest: usize,
    false_claims: usize,
}

impl Score {
    pub fn new(name: String, positions: Vec<Attempt>) -> Self {
        let count =
            |holds: &dyn Fn(&Attempt) -> bool| positions.iter().filter(|it| holds(it)).count();
        let claims = |claim| count(&|attempt| attempt.mate == Some(claim));
        let sum = |part: fn(&Attempt) -> Option<u32>| {
            positions.iter().filter_map(part).map(u64::from).reduce(|sum, points| sum + points)
        };
        let mates = Mates {
            total: count(&|attempt| attempt.asks_for_mate),
            found: claims(MateClaim::Shortest) + claims(MateClaim::Longer),
            shortest: claims(MateClaim::Shortest),
            false_claims: claims(MateClaim::False),
        };
        Self {
            name,
            solved: count(&|attempt| attempt.solved),
            total: positions.len(),
            seconds: positions
                .iter()
                .filter_map(|it| it.solution)
                .fold(0.0, |sum, it| sum + it.seconds),
            points: sum(|attempt| attempt.points),
            most_points: sum(|attempt| attempt.most_points),
            mates: Some(mates).filter(|mates| mates.total > 0),
            positions,
        }
    }

    pub fn failures(&self) -> Option<String> {
        let names: Vec<String> =
            self.positions.iter().filter(|it| !it.solved).map(Attempt::name).collect();
        (!names.is_empty()).then(|| format!("Failed by {}: {}", self.name, names.join(", ")))
    }

    pub fn text(&self) -> String {
        let mut text = format!("{} of {} solved by {}", self.solved, self.total, self.name);
        if self.solved > 0 {
            text += &format!(", in a mean of {:.3} s", self.seconds / self.solved as f64);
        }
        if let Some((points, most)) = self.points.zip(self.most_points) {
            text += &format!("; {points} of {most} points");
        }
        if let Some(Mates { found, shortest, false_claims, .. }) = self.mates {
            text += &format!("; mates: {found} found, {shortest} shortest, {false_claims} false");
        }
        text
    }
}
