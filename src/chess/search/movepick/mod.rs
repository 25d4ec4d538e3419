//! The move picker: staged move generation and ordering. A stage is generated only once it is
//! reached.

mod noisy_scoring;
mod quiet_scoring;
mod quiet_sets;
mod scored_moves;
mod square_values;

use noisy_scoring::{NoisyMoves, UNDERPROMOTION};
pub(super) use quiet_scoring::OrderingContext;
use quiet_scoring::{QuietChecks, QuietMoves};
use scored_moves::ScoredMoves;

use crate::chess::board::{Move, MoveList, Position};
use crate::cpu::Cpu;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    TtMove,
    GenerateNoisy,
    /// Captures and promotions that pass SEE.
    GoodNoisy,
    Quiet,
    BadNoisy,
}

/// Yields each legal move once.
pub(super) struct MovePicker {
    stage: Stage,
    tt_move: Option<Move>,
    wants_quiets: bool,
    wants_only_checks: bool,
    moves: ScoredMoves,
    bad_noisy: MoveList,
    bad_noisy_taken: usize,
}

impl MovePicker {
    /// A picker that starts with `tt_move`, which must be legal.
    #[inline(always)]
    pub fn new(tt_move: Option<Move>) -> Self {
        Self {
            stage: Stage::TtMove,
            tt_move,
            wants_quiets: true,
            wants_only_checks: false,
            moves: ScoredMoves::new(),
            bad_noisy: MoveList::new(),
            bad_noisy_taken: 0,
        }
    }

    /// Gives up the quiet moves still to come, and none of the captures.
    #[inline(always)]
    pub fn skip_quiets(&mut self) {
        self.wants_quiets = false;
    }

    /// If the quiet moves are yet to be generated, leaves out all but the direct checks.
    #[inline(always)]
    pub fn narrow_to_checks(&mut self) {
        self.wants_only_checks = true;
    }

    /// Whether all that is left loses material.
    #[inline(always)]
    pub fn has_only_bad_captures(&self) -> bool {
        self.stage == Stage::BadNoisy
    }

    /// The ordering score of the last move, if that was a quiet one and not the TT move.
    #[inline(always)]
    pub fn last_score(&self) -> i32 {
        self.moves.last_score()
    }

    /// A guess at the next move, if this stage has one left.
    #[inline(always)]
    pub fn peek(&mut self) -> Option<Move> {
        self.moves.peek()
    }

    #[inline(always)]
    pub fn next(
        &mut self,
        cpu: impl Cpu,
        position: &Position,
        ordering: OrderingContext<'_>,
    ) -> Option<Move> {
        if self.stage == Stage::TtMove {
            self.stage = Stage::GenerateNoisy;
            if self.tt_move.is_some() {
                return self.tt_move;
            }
        }
        if self.stage == Stage::GenerateNoisy {
            self.generate_noisy(cpu, position, ordering);
            self.stage = Stage::GoodNoisy;
        }
        if self.stage == Stage::GoodNoisy {
            while let Some((noisy, score)) = self.take_best() {
                // SEE threshold: a capture with a good score may lose a little, and still come
                // early.
                if score > UNDERPROMOTION && position.see_at_least(cpu, noisy, -score / 32) {
                    return Some(noisy);
                }
                self.bad_noisy.push(noisy);
            }
            if self.wants_quiets {
                self.generate_quiets(cpu, position, ordering);
            }
            self.stage = Stage::Quiet;
        }
        if self.stage == Stage::Quiet {
            if self.wants_quiets
                && let Some((quiet, _)) = self.take_best()
            {
                return Some(quiet);
            }
            self.stage = Stage::BadNoisy;
        }
        self.bad_noisy_taken += 1;
        self.bad_noisy.get(self.bad_noisy_taken - 1).copied()
    }

    #[inline(always)]
    fn generate_noisy(
        &mut self,
        cpu: impl Cpu,
        position: &Position,
        ordering: OrderingContext<'_>,
    ) {
        let (moves, history) = (&mut self.moves, ordering.history);
        cpu.enter(
            #[inline(always)]
            move || moves.refill(NoisyMoves(cpu, position, history)),
        );
    }

    #[inline(always)]
    fn generate_quiets(
        &mut self,
        cpu: impl Cpu,
        position: &Position,
        ordering: OrderingContext<'_>,
    ) {
        let moves = &mut self.moves;
        if self.wants_only_checks {
            cpu.enter(
                #[inline(always)]
                move || moves.refill(QuietChecks(cpu, position, ordering)),
            );
        } else {
            cpu.enter(
                #[inline(always)]
                move || moves.refill(QuietMoves(cpu, position, ordering)),
            );
        }
    }

    #[inline(always)]
    fn take_best(&mut self) -> Option<(Move, i32)> {
        loop {
            let best = self.moves.take_best()?;
            if Some(best.0) != self.tt_move {
                return Some(best);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::board::samples::random_games;
    use crate::chess::search::history::{ButterflyIndex, MoveHistory, PieceTo};
    use crate::cpu::{Baseline, Tier, with_cpu};

    fn picked(position: &Position, mut picker: MovePicker, history: &MoveHistory) -> Vec<Move> {
        let ordering = OrderingContext { history, recent: [None; 3], killer: None };
        std::iter::from_fn(|| picker.next(Baseline, position, ordering)).collect()
    }

    fn order(fen: &str, tt_move: &str, liked: &str) -> Vec<String> {
        let position: Position = fen.parse().unwrap();
        let mut history: Box<MoveHistory> = bytemuck::zeroed_box();
        if let Ok(liked) = position.parse_move(liked) {
            history.update_quiet(ButterflyIndex::of(&position, liked), 16_000);
        }
        let picker = MovePicker::new(position.parse_move(tt_move).ok());
        picked(&position, picker, &history).iter().map(|picked| picked.text(false)).collect()
    }

    #[test]
    fn the_tt_move_comes_before_even_a_free_queen() {
        assert_eq!(order("4k3/8/8/3q4/4P3/8/8/4K3 w - -", "e1f1", "")[..2], ["e1f1", "e4d5"]);
    }

    #[test]
    fn captures_come_first_by_their_victims_and_last_if_they_lose_material() {
        let order = order("7k/8/6p1/3r1n1p/4P3/8/8/K6R w - -", "", "");
        assert_eq!(order[..2], ["e4d5", "e4f5"]);
        assert_eq!(order.last().unwrap(), "h1h5");
    }

    #[test]
    fn promotion_to_a_queen_comes_first() {
        assert_eq!(order("8/P7/7k/8/8/2p5/8/KN6 w - -", "", "")[..2], ["a7a8q", "b1c3"]);
    }

    #[test]
    fn checks_and_castling_lead_the_quiet_moves() {
        assert_eq!(order("1k6/pp6/8/8/8/8/8/4K2R w K -", "", "")[..2], ["h1h8", "e1g1"]);
    }

    #[test]
    fn a_piece_moves_into_a_pawns_attack_last() {
        assert_eq!(order("7k/8/8/8/1p6/P7/8/KN6 w - -", "", "").last().unwrap(), "b1c3");
    }

    #[test]
    fn a_piece_that_is_en_prise_flees_first() {
        let order = order("6k1/6pp/8/8/1p6/2N5/6PP/6K1 w - -", "", "");
        assert!(order[..8].iter().all(|flight| flight.starts_with("c3")), "{order:?}");
    }

    #[test]
    fn a_hanging_piece_is_defended_before_a_move_that_leaves_it() {
        let order = order("3r2k1/6pp/8/8/8/3B4/6PP/R5K1 w - -", "", "");
        let place = |text: &str| order.iter().position(|it| it == text).unwrap();
        assert!(place("a1d1") < place("a1c1") && place("a1a3") < place("a1a2"), "{order:?}");
    }

    #[test]
    fn a_fork_leads_the_quiet_moves() {
        assert_eq!(order("7k/2r3pp/5q2/8/8/2N5/2P3PP/7K w - -", "", "")[0], "c3d5");
    }

    #[test]
    fn narrowing_keeps_the_checks_and_the_captures() {
        let position: Position = "1k6/pp6/8/8/8/8/3p4/3K3R w - -".parse().unwrap();
        let mut picker = MovePicker::new(None);
        picker.narrow_to_checks();
        let moves = picked(&position, picker, &bytemuck::zeroed_box());
        assert_eq!(moves.iter().map(|it| it.text(false)).collect::<Vec<_>>(), ["d1d2", "h1h8"]);
    }

    #[test]
    fn history_orders_the_rest() {
        for liked in ["h2h3", "b1a3"] {
            assert_eq!(order(&Position::start().to_string(), "", liked)[0], liked);
        }
    }

    #[test]
    fn every_tier_picks_the_moves_in_the_same_order() {
        let mut history: Box<MoveHistory> = bytemuck::zeroed_box();
        let mut random = fastrand::Rng::with_seed(1);
        for (position, played) in random_games(4, 10).into_iter().flatten() {
            let recent = [Some(PieceTo::of(&position, played)); 3];
            for &legal in position.legal_moves().iter() {
                let mut bonus = || random.i32(-14_000..14_000);
                history.update_quiet(ButterflyIndex::of(&position, legal), bonus());
                history.update_continuation(recent, PieceTo::of(&position, legal), bonus());
                history.update_pawn_history(&position, PieceTo::of(&position, legal), bonus());
            }
            let ordering = OrderingContext { history: &history, recent, killer: Some(played) };
            let order = |tier| -> Vec<Move> {
                let mut picker = MovePicker::new(None);
                with_cpu!(tier, |cpu| std::iter::from_fn(|| picker.next(cpu, &position, ordering))
                    .collect())
            };
            assert!(
                Tier::available()
                    .into_iter()
                    .map(order)
                    .collect::<Vec<_>>()
                    .windows(2)
                    .all(|pair| pair[0] == pair[1]),
                "{position}"
            );
        }
    }

    #[test]
    fn every_legal_move_comes_once_and_skipping_quiets_spares_the_captures() {
        let history: Box<MoveHistory> = bytemuck::zeroed_box();
        let sorted = |mut moves: Vec<Move>| {
            moves.sort_by_key(|legal_move| legal_move.bits());
            moves
        };
        for (position, played) in random_games(3, 30).into_iter().flatten() {
            let mut legal = sorted(position.legal_moves().to_vec());
            assert_eq!(sorted(picked(&position, MovePicker::new(Some(played)), &history)), legal);

            let mut picker = MovePicker::new(None);
            picker.skip_quiets();
            legal.retain(|&legal_move| position.is_noisy(legal_move));
            assert_eq!(sorted(picked(&position, picker, &history)), legal);
        }
    }
}
