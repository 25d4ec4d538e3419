//! `CHESS solve`: the result of a position with best play.

use std::io::{self, Write};
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use anyhow::bail;
use clap::{Args, value_parser};
use indicatif::{HumanCount, ProgressBar};

use super::failure::bad_usage;
use super::game::{GameArgument, GameVerb, Need};
use super::interrupt::stopped_by_interrupt;
use super::options::PositionOptions;
use crate::game::{
    Control, Game, GameEntry, Outcome, Solution, SolveProgress, SolveRequest, Verdict,
};
use crate::host::bar_style;

#[derive(Args)]
#[command(mut_arg("game", |game| Need::Solver.narrow(game)))]
pub(super) struct Solve {
    #[command(flatten)]
    game: GameArgument,
    /// Solve every move, and list those that win, draw and lose
    #[arg(long)]
    all: bool,
    /// The most memory for the transposition table, in MiB
    #[arg(long, value_name = "MIB", default_value_t = 256, value_parser = value_parser!(u32).range(1..=1 << 20))]
    hash: u32,
    /// Solve this many root moves in parallel
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=1024))]
    threads: u16,
    /// Give up after about this many nodes
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    /// Give up after this many milliseconds
    #[arg(long, value_name = "MS")]
    movetime: Option<u64>,
    #[command(flatten)]
    position: PositionOptions,
}

impl Solve {
    pub fn run(&self) -> anyhow::Result<()> {
        self.game.dispatch(self)
    }
}

impl GameVerb for Solve {
    fn run_with<G: Game>(&self, entry: GameEntry<G>) -> anyhow::Result<()> {
        let Some(solver) = entry.solver else {
            return Err(bad_usage(format!(
                "{} is too large to solve. Try 'CHESS solve tictactoe', or 'CHESS explain' for a \
                 likely best move",
                entry.title
            )));
        };
        let record = self.position.record(&entry)?;
        let position = record.current();
        let meter = Meter::new(stopped_by_interrupt()?);
        let request = SolveRequest {
            all_moves: self.all,
            memory: (self.hash as usize).saturating_mul(1 << 20),
            threads: self.threads.into(),
            nodes: self.nodes,
            time: self.movetime.map(Duration::from_millis),
            control: meter.control.clone(),
            progress: &|progress| meter.show(progress),
        };
        let solution = match position.outcome() {
            Some(outcome) => Some(Solution { outcome, moves: Vec::new(), nodes: 1 }),
            None => solver(position, &request),
        };
        meter.bar.finish_and_clear();

        let Some(solution) = solution else {
            let cause =
                if meter.control.is_stopped() { "interrupted" } else { "gave up at its limit" };
            bail!("{cause} after {}, with no result", meter.work(meter.nodes()));
        };
        let mut lines = move_lines(position, &solution, self.all);
        lines.push(format!("{} ({}).", ending(position, &solution), meter.work(solution.nodes)));
        lines.push(format!("result: {}", solution.outcome));
        Ok(writeln!(io::stdout(), "{}", lines.join("\n"))?)
    }
}

/// Scripts rely on `winning:` coming first, even when it is empty.
fn move_lines<G: Game>(position: &G, solution: &Solution<G::Move>, all: bool) -> Vec<String> {
    let line = |heading: &str, verdict: Verdict| {
        let outcome = verdict.outcome(position.seat_to_move());
        let moves = solution.moves.iter().filter(|(_, reached)| *reached == outcome);
        let texts: String =
            moves.map(|&(legal, _)| format!(" {}", position.move_text(legal))).collect();
        (!texts.is_empty() || (all && verdict == Verdict::Win))
            .then(|| format!("{heading}:{texts}"))
    };
    let headings = if all {
        vec![("winning", Verdict::Win), ("drawing", Verdict::Draw), ("losing", Verdict::Loss)]
    } else {
        vec![("best", Verdict::Win), ("best", Verdict::Draw)]
    };
    headings.into_iter().filter_map(|(heading, verdict)| line(heading, verdict)).collect()
}

fn ending<G: Game>(position: &G, solution: &Solution<G::Move>) -> String {
    let view = position.view();
    match (view.ending, solution.outcome) {
        (Some(ending), _) => format!("The game is over: {ending}"),
        (None, Outcome::Win(seat)) => format!("{} wins with best play", view.sides[seat]),
        (None, Outcome::Draw) => "Best play draws".to_owned(),
    }
}

/// Shows long work on standard error: as a bar at a terminal, and now and then in a log.
struct Meter {
    control: Control,
    bar: ProgressBar,
    nodes: AtomicU64,
    /// How many intervals had passed when progress was last shown.
    last_shown: AtomicU64,
}

impl Meter {
    const BAR_INTERVAL: Duration = Duration::from_millis(200);
    const LOG_INTERVAL: Duration = Duration::from_secs(5);

    fn new(control: Control) -> Self {
        let style = bar_style("{spinner} {bar:20} {wide_msg}");
        let bar = ProgressBar::no_length().with_style(style);
        Self { control, bar, nodes: AtomicU64::new(0), last_shown: AtomicU64::new(0) }
    }

    fn show(&self, SolveProgress { nodes, moves_done, moves }: SolveProgress) {
        self.nodes.fetch_max(nodes, Ordering::Relaxed);
        let interval = if self.bar.is_hidden() { Self::LOG_INTERVAL } else { Self::BAR_INTERVAL };
        let intervals = self.control.elapsed().div_duration_f64(interval) as u64;
        if self.last_shown.fetch_max(intervals, Ordering::Relaxed) >= intervals {
            return;
        }
        let message = format!("{moves_done} of {moves} moves solved, {}", self.work(nodes));
        if self.bar.is_hidden() {
            // The answer matters more than its progress.
            let _ = writeln!(io::stderr(), "{message}");
        } else {
            self.bar.set_message(message);
            self.bar.update(|state| {
                state.set_len(moves as u64);
                state.set_pos(moves_done as u64);
            });
        }
    }

    fn nodes(&self) -> u64 {
        self.nodes.load(Ordering::Relaxed)
    }

    fn work(&self, nodes: u64) -> String {
        let noun = if nodes == 1 { "position" } else { "positions" };
        format!("{} {noun} in {:.2} s", HumanCount(nodes), self.control.elapsed().as_secs_f64())
    }
}
