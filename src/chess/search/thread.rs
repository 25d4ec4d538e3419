//! One thread's state: what it keeps between searches, and what it needs during one.

use bytemuck::Zeroable;

use super::correction_history::CorrectionHistory;
use super::history::{ButterflyIndex, MoveHistory, PieceTo};
use super::mate_solver::MateSolver;
use super::material_scale::MaterialScale;
use super::movepick::OrderingContext;
use super::node::Node;
use super::noise::Noise;
use super::ply::Ply;
use super::progress::Reporter;
use super::pv::PvTable;
use super::root::RootMoves;
use super::score::Score;
use super::stack::SearchStack;
use super::stop::StopCondition;
use super::tablebases::TablebaseProber;
use super::task::{Purpose, Task};
use super::tt::TranspositionTable;
use super::tunables;
use crate::chess::board::{Move, Position};
use crate::chess::eval::Evaluator;
use crate::cpu::{Cpu, HugePages};

/// A thread's history tables, which last for a whole game.
#[derive(Zeroable)]
pub(super) struct Histories {
    pub moves: MoveHistory,
    pub corrections: CorrectionHistory,
}

/// What a thread keeps from one search to the next.
pub(super) struct ThreadData {
    pub evaluator: Evaluator,
    histories: HugePages<Histories>,
    mate_solver: MateSolver,
    pv: PvTable,
}

impl ThreadData {
    pub fn new(evaluator: Evaluator) -> Self {
        Self {
            evaluator,
            histories: HugePages::zeroed(1),
            mate_solver: MateSolver::default(),
            pv: PvTable::new(),
        }
    }

    pub fn clear(&mut self) {
        bytemuck::fill_zeroes(&mut self.histories);
        self.mate_solver = MateSolver::default();
    }
}

/// One thread's search of one root. Its methods in [`super::steps`] are the algorithm.
pub(super) struct Search<'a, C> {
    pub cpu: C,
    pub tt: TranspositionTable<'a>,
    pub stop: StopCondition<'a>,
    pub evaluator: &'a mut Evaluator,
    pub histories: &'a mut Histories,
    pub mate_solver: &'a mut MateSolver,
    /// The mistakes to make, at a limited level.
    pub noise: Option<&'a dyn Noise>,
    pub pv: &'a mut PvTable,
    pub stack: SearchStack<'a>,
    pub root: RootMoves,
    pub prober: &'a TablebaseProber<'a>,
    /// A copy of the prober's limit, since every node reads it.
    pub piece_limit: u32,
    pub reporter: Reporter<'a>,
    /// Selective depth: the furthest ply that a PV node has reached.
    pub seldepth: Ply,
    /// During an NMP verification search, no null move is tried before this ply.
    pub nmp_min_ply: i32,
    /// False for a search that must miss nothing within its depth.
    pub is_selective: bool,
    pub purpose: Purpose,
    pub material_scale: MaterialScale,
    /// A side that is further ahead than this hunts for a mate.
    winning_score: Score,
}

impl<'a, C: Cpu> Search<'a, C> {
    pub fn new(
        cpu: C,
        thread: &'a mut ThreadData,
        task: &'a Task<'a>,
        tt: TranspositionTable<'a>,
        stop: StopCondition<'a>,
        prober: &'a TablebaseProber<'a>,
        reporter: Reporter<'a>,
    ) -> Self {
        thread.evaluator.reset(task.game.position());
        Self {
            cpu,
            tt,
            stop,
            evaluator: &mut thread.evaluator,
            histories: &mut thread.histories[0],
            mate_solver: &mut thread.mate_solver,
            noise: None,
            pv: &mut thread.pv,
            stack: SearchStack::new(task.game.position(), task.game.earlier_keys()),
            root: RootMoves::new(task.moves, prober),
            prober,
            piece_limit: prober.piece_limit,
            reporter,
            seldepth: Ply::ROOT,
            nmp_min_ply: 0,
            is_selective: true,
            purpose: Purpose::Play,
            material_scale: MaterialScale::NONE,
            winning_score: Score::INFINITE,
        }
    }

    /// Ages the history, and turns on mate hunting and material scaling, unless for a label.
    pub fn prepare_for(&mut self, purpose: Purpose, root: &Position) {
        self.purpose = purpose;
        if purpose == Purpose::Play {
            self.winning_score = Score::DRAW + tunables::winning_lead();
            self.histories.moves.age();
            // Only a network needs it, since the classical evaluation has rules for endings.
            if matches!(self.evaluator, Evaluator::Network(_)) {
                self.material_scale = MaterialScale::new(root);
            }
        }
    }

    /// So far ahead that what is left to find is the mate, which a check may begin at any cost.
    #[inline(always)]
    pub fn is_hunting_mate(&self, node: &Node<'_>) -> bool {
        node.alpha > self.winning_score
    }

    /// The other side of that. Material that it is given, or a pass, says nothing of its safety.
    #[inline(always)]
    pub fn is_fending_off_mate(&self, node: &Node<'_>) -> bool {
        node.beta <= -self.winning_score
    }

    /// The place in its move loop's order of the move that led here.
    #[inline(always)]
    pub fn their_move_number(&self, node: &Node<'_>) -> i32 {
        self.stack[node.ply.back(1)].move_number
    }

    /// Prefetches the TT entry after a move, which takes longer than deciding on the move and
    /// making it.
    #[inline(always)]
    pub fn prefetch(&self, node: &Node<'_>, legal_move: Move) {
        self.tt.prefetch(node.position.likely_key_after(legal_move));
    }

    /// Copy-make: plays a move on `child`, a copy of the node's position. [`Search::unmake`] must
    /// follow, for the evaluator.
    #[inline(always)]
    pub fn make(&mut self, node: &Node<'_>, legal_move: Move, child: &mut Position) {
        let (position, ply) = (node.position, node.ply);
        self.cpu.enter(
            #[inline(always)]
            move || self.make_at(position, ply, legal_move, child),
        );
    }

    /// The main search and quiescence search share one copy, to spare the instruction cache.
    #[inline(always)]
    fn make_at(&mut self, position: &Position, ply: Ply, legal_move: Move, child: &mut Position) {
        let entry = &mut self.stack[ply];
        entry.piece_to = Some(PieceTo::of(position, legal_move));
        entry.move_number = 0;
        entry.butterfly =
            (!position.is_noisy(legal_move)).then_some(ButterflyIndex::of(position, legal_move));
        self.evaluator.push(child.play(self.cpu, legal_move));
        self.stack.arrive(ply.next(), child);
        self.histories.corrections.prefetch(self.stack[ply.next()].correction_slots);
        self.stop.count_node();
    }

    #[inline(always)]
    pub fn unmake(&mut self) {
        self.evaluator.pop();
    }

    /// Makes a null move on `child`. No piece moves, so there is nothing to unmake.
    #[inline(always)]
    pub fn make_null(&mut self, node: &Node<'_>, child: &mut Position) {
        child.pass(self.cpu);
        self.tt.prefetch(child.key());
        let entry = &mut self.stack[node.ply];
        (entry.piece_to, entry.butterfly, entry.move_number) = (None, None, 0);
        self.stack.arrive(node.ply.next(), child);
    }

    #[inline(always)]
    pub fn ordering(&self, ply: Ply) -> OrderingContext<'_> {
        let (history, killer) = (&self.histories.moves, self.stack[ply].killer);
        OrderingContext { history, recent: self.stack.recent_moves(ply), killer }
    }
}
