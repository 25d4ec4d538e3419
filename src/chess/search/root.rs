//! The root moves: which are searched for each MultiPV line, and the nodes spent on each.

use std::cmp::Reverse;

use super::Depth;
use super::pv::PvLine;
use super::score::Score;
use super::tablebases::TablebaseProber;
use crate::chess::board::Move;
use crate::chess::syzygy::{TbRank, Wdl};

struct RootMove {
    chosen: Move,
    tb_rank: TbRank,
    /// The nodes spent on it in this search.
    nodes: u64,
    /// It heads one of this iteration's lines already.
    is_taken: bool,
}

pub(super) struct RootMoves {
    /// Those that the tablebases like best come first.
    moves: Vec<RootMove>,
    /// By origin and target: where in `moves` to start looking. Self-play's searches are so short
    /// that scanning the whole list would show.
    places: [[u8; 64]; 64],
    /// Only the moves of this rank, the best that is not taken, are searched.
    open_tb_rank: TbRank,
    /// Their rivals are searched as well: the moves with the same result, but a worse distance.
    pub admits_rivals: bool,
    /// The depth of the iteration under way.
    pub depth: Depth,
    /// A running mean of the best line's score over the iterations.
    pub mean_score: Option<Score>,
    /// How often the PV has changed its first move in this iteration.
    pub best_move_changes: u32,
    /// The first move of the latest PV, which is tried first.
    pub pv_move: Option<Move>,
    /// The last line that raised alpha. It is worth playing even if the iteration is cut short.
    pub best_line: Option<PvLine>,
}

impl RootMoves {
    pub fn new(moves: &[Move], prober: &TablebaseProber<'_>) -> Self {
        let root_move = |&chosen| RootMove {
            chosen,
            tb_rank: prober.tb_rank(chosen),
            nodes: 0,
            is_taken: false,
        };
        let mut moves: Vec<_> = moves.iter().map(root_move).collect();
        moves.sort_by_key(|root_move| Reverse(root_move.tb_rank));
        let mut places = [[0; 64]; 64];
        for (place, RootMove { chosen, .. }) in moves.iter().enumerate().rev() {
            places[chosen.from()][chosen.to()] = u8::try_from(place).unwrap_or(u8::MAX);
        }
        Self {
            places,
            open_tb_rank: moves[0].tb_rank,
            admits_rivals: false,
            moves,
            depth: 0,
            mean_score: None,
            best_move_changes: 0,
            pv_move: None,
            best_line: None,
        }
    }

    /// A move that may be played without a search.
    pub fn first(&self) -> Move {
        self.moves[0].chosen
    }

    /// How many moves the best one is chosen from.
    pub fn choice_count(&self) -> usize {
        self.moves
            .iter()
            .take_while(|root_move| root_move.tb_rank.wdl == self.moves[0].tb_rank.wdl)
            .count()
    }

    pub fn taken_count(&self) -> u32 {
        self.moves.iter().filter(|root_move| root_move.is_taken).count() as u32
    }

    fn is_open(&self, root_move: &RootMove) -> bool {
        !root_move.is_taken && root_move.tb_rank == self.open_tb_rank
            || self.admits_rivals && self.is_rival(root_move)
    }

    fn is_rival(&self, root_move: &RootMove) -> bool {
        let RootMove { tb_rank, is_taken, .. } = *root_move;
        !is_taken && tb_rank.wdl == self.open_tb_rank.wdl && tb_rank != self.open_tb_rank
    }

    /// Whether a rival may yet beat the open moves' score, by mating sooner or being mated later.
    pub fn is_contested(&self, score: Score) -> bool {
        let is_mate_at_stake = match self.open_tb_rank.wdl {
            Wdl::Win => score < Score::mating_in(1),
            _ => score.is_mate(),
        };
        is_mate_at_stake && self.moves.iter().any(|root_move| self.is_rival(root_move))
    }

    pub fn begin_iteration(&mut self, depth: Depth) {
        (self.depth, self.best_move_changes) = (depth, 0);
        self.moves.iter_mut().for_each(|root_move| root_move.is_taken = false);
        self.open_tb_rank = self.moves[0].tb_rank;
    }

    pub fn allows(&self, chosen: Move) -> bool {
        self.place(chosen).is_some_and(|place| self.is_open(&self.moves[place]))
    }

    /// How many moves are being searched.
    pub fn open_count(&self) -> u32 {
        self.moves.iter().filter(|root_move| self.is_open(root_move)).count() as u32
    }

    /// Leaves a move out of the rest of this iteration.
    pub fn take(&mut self, chosen: Move) {
        self.find(chosen).is_taken = true;
        if let Some(next) = self.moves.iter().find(|root_move| !root_move.is_taken) {
            self.open_tb_rank = next.tb_rank;
        }
    }

    pub fn add_nodes(&mut self, chosen: Move, nodes: u64) {
        self.find(chosen).nodes += nodes;
    }

    /// The share of all nodes that went to one move.
    pub fn node_share(&mut self, chosen: Move) -> f64 {
        let total: u64 = self.moves.iter().map(|root_move| root_move.nodes).sum();
        self.find(chosen).nodes as f64 / total.max(1) as f64
    }

    pub fn set_best_line(&mut self, score: Score, line: &[Move], beta: Score) {
        self.best_move_changes += u32::from(self.pv_move != line.first().copied());
        self.pv_move = line.first().copied();
        // A line that fails high is unfinished. It cannot show a mate to its end, and only proves beta.
        let is_showable = score < beta || !beta.is_decisive();
        self.best_line = is_showable.then(|| PvLine::new(score.min(beta), line.to_vec()));
    }

    fn find(&mut self, chosen: Move) -> &mut RootMove {
        let place = self.place(chosen).expect("only root moves are searched at the root");
        &mut self.moves[place]
    }

    fn place(&self, chosen: Move) -> Option<usize> {
        let first = usize::from(self.places[chosen.from()][chosen.to()]);
        (first..self.moves.len()).find(|&place| self.moves[place].chosen == chosen)
    }
}
