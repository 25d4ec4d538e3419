//! One thread's state: what it keeps between searches, and what it needs during one.

use bytemuck::Zeroable;

use super::correction::Corrections;
use super::endgame::Endgame;
use super::history::{History, QuietKey, Step};
use super::lapses::Lapses;
use super::merit::Hints;
use super::node::Node;
use super::path::{Path, Ply};
use super::progress::Audience;
use super::root::RootMoves;
use super::searcher::Task;
use super::table::Table;
use super::watch::Watch;
use crate::chess::board::{Move, Position};
use crate::chess::eval::Evaluator;
use crate::cpu::Cpu;

/// All that a thread learns in the course of a game.
#[derive(Zeroable)]
pub(super) struct Experience {
    pub history: History,
    pub corrections: Corrections,
}

/// What a thread keeps from one search to the next.
pub(super) struct Worker {
    pub evaluator: Evaluator,
    pub lapses: Option<Box<Lapses>>,
    experience: Box<Experience>,
    lines: Vec<Vec<Move>>,
}

impl Worker {
    pub fn new(evaluator: Evaluator) -> Self {
        let lines = vec![Vec::new(); 256];
        Self { evaluator, lapses: None, experience: bytemuck::zeroed_box(), lines }
    }

    pub fn forget(&mut self) {
        bytemuck::write_zeroes(&mut *self.experience);
    }
}

/// One thread's search of one root. The steps are its methods, in a file for each subject.
pub(super) struct Search<'a, C> {
    pub cpu: C,
    pub table: Table<'a>,
    pub watch: Watch<'a>,
    pub evaluator: &'a mut Evaluator,
    pub experience: &'a mut Experience,
    /// The mistakes to make, at a limited level.
    pub lapses: Option<&'a Lapses>,
    /// The best line found from each ply.
    pub lines: &'a mut [Vec<Move>],
    pub path: Path<'a>,
    pub root: RootMoves,
    pub endgame: &'a Endgame<'a>,
    /// The endgame's own, kept at hand since every node asks for it.
    pub piece_limit: u32,
    pub audience: Audience<'a>,
    /// The furthest ply that a principal variation has reached.
    pub furthest: Ply,
    /// While a null move's result is being verified, no other is tried before this ply.
    pub null_moves_from: i32,
    /// False for a search that must miss nothing within its depth.
    pub is_selective: bool,
}

impl<'a, C: Cpu> Search<'a, C> {
    pub fn new(
        cpu: C,
        worker: &'a mut Worker,
        task: &'a Task<'a>,
        table: Table<'a>,
        watch: Watch<'a>,
        endgame: &'a Endgame<'a>,
        audience: Audience<'a>,
    ) -> Self {
        worker.evaluator.reset(task.game.position());
        Self {
            cpu,
            table,
            watch,
            evaluator: &mut worker.evaluator,
            experience: &mut worker.experience,
            lapses: worker.lapses.as_deref(),
            lines: &mut worker.lines,
            path: Path::new(task.game.position(), task.game.earlier_keys()),
            root: RootMoves::new(task.moves, endgame),
            endgame,
            piece_limit: endgame.piece_limit,
            audience,
            furthest: Ply::ROOT,
            null_moves_from: 0,
            is_selective: true,
        }
    }

    /// Starts fetching the table's entry for a move, which takes longer than deciding on the move
    /// and making it.
    #[inline(always)]
    pub fn foresee(&self, node: &Node<'_>, legal_move: Move) {
        self.table.prefetch(node.position.likely_key_after(legal_move));
    }

    /// Makes a move on `child`, a copy of the node's position. [`Search::unmake`] must follow.
    #[inline(always)]
    pub fn make(&mut self, node: &Node<'_>, legal_move: Move, child: &mut Position) {
        let position = node.position;
        let frame = &mut self.path[node.ply];
        frame.step = Some(Step::of(position, legal_move));
        frame.quiet =
            (!position.is_noisy(legal_move)).then_some(QuietKey::of(position, legal_move));
        self.evaluator.push(child.play(self.cpu, legal_move));
        self.path.arrive(node.ply.next(), child);
        self.watch.count_node();
    }

    #[inline(always)]
    pub fn unmake(&mut self) {
        self.evaluator.pop();
    }

    /// Makes a null move on `child`. No piece moves, so there is nothing to unmake.
    #[inline(always)]
    pub fn make_null(&mut self, node: &Node<'_>, child: &mut Position) {
        child.pass(self.cpu);
        self.table.prefetch(child.key());
        let frame = &mut self.path[node.ply];
        (frame.step, frame.quiet) = (None, None);
        self.path.arrive(node.ply.next(), child);
    }

    #[inline(always)]
    pub fn hints(&self, ply: Ply) -> Hints<'_> {
        let (history, killer) = (&self.experience.history, self.path[ply].killer);
        Hints { history, recent: self.path.recent_steps(ply), killer }
    }

    /// Makes `first`, followed by the best line of the position after it, the best line of `ply`.
    pub fn adopt_line(&mut self, ply: Ply, first: Move) {
        if let [line, rest, ..] = &mut self.lines[ply.index()..] {
            line.clear();
            line.push(first);
            line.extend_from_slice(rest);
        }
    }
}
