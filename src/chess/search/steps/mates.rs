//! Mates that pruning hides: the mate solver's turns, and the last resort of `go mate`.

use crate::chess::board::Position;
use crate::chess::search::node::Window;
use crate::chess::search::pv::{PvLine, SearchResult};
use crate::chess::search::score::Score;
use crate::chess::search::task::{Purpose, Task};
use crate::chess::search::thread::Search;
use crate::chess::search::{Depth, tunables};
use crate::cpu::Cpu;

/// A shorter turn would be spent on finding the way back to where the last one ended.
const SHORTEST_TURN: u64 = 2000;

impl<C: Cpu> Search<'_, C> {
    /// Whether this thread takes turns with the mate solver, which knows of no limits on its moves.
    pub(super) fn uses_mate_solver(&self, task: &Task<'_>) -> bool {
        self.stop.is_main
            && self.purpose == Purpose::Play
            && self.noise.is_none()
            && task.moves.len() == task.game.position().count_moves(self.cpu) as usize
    }

    /// Gives the mate solver its share of the nodes. While the game is open that is none, so it costs
    /// no strength there, and only hands back what it has already proved.
    pub(super) fn take_mate_solver_turn(&mut self, task: &Task<'_>, result: &mut SearchResult) {
        let (score, used) = (result.best().score, self.mate_solver.nodes);
        let searched = self.stop.own_nodes() - used;
        // A sacrifice that mates looks like a loss until the mate is seen.
        let is_decided = score.centipawns().abs() > tunables::winning_lead();
        let due = match (task.time_manager.seeks_mate(), is_decided) {
            (true, _) => searched,
            (false, true) => searched / 4,
            (false, false) => 0,
        };
        let nodes = if due >= used + SHORTEST_TURN { due } else { used };
        let known_plies = score.plies_to_mate().filter(|_| score.is_win());
        // Only a shorter mate than the known one is wanted.
        let moves = known_plies.map_or(u32::MAX, |plies| plies / 2);
        let found = self.mate_solver.solve(self.cpu, &mut self.stop, task.game, moves, nodes);
        if let Some(line) = found {
            result.put_first(PvLine::new(Score::mating_in(line.len() as i32), line));
        }
    }

    /// Looks at every line of `plies` for a mate.
    pub(super) fn look_for_missed_mate(
        &mut self,
        position: &Position,
        plies: Depth,
        result: &mut SearchResult,
    ) {
        self.is_selective = false;
        self.root.begin_iteration(plies);
        self.root.admits_rivals = true;
        let window = Window { alpha: Score::mating_in(plies) - 1, beta: Score::INFINITE };
        if self.search_root(position, window, plies).is_some_and(|score| score > window.alpha)
            && let Some(mate) = self.root.best_line.take()
        {
            result.put_first(mate);
        }
    }
}
