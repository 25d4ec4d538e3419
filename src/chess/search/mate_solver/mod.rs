//! The mate solver: an AND/OR search of forcing lines, which needs no evaluation.
//!
//! Alpha-beta prunes a sacrifice that leads nowhere within its depth. Here a line is as short as the
//! defender's choices are few, so checks and mate threats are followed far, whatever they give up.
//! The attacker may leave out any move, and the defender none, so every mate that is found is true.
//! The budget for a line rises as in iterative deepening A* (IDA*).

mod forcing;
#[cfg(test)]
mod tests;

use std::collections::HashMap;

use self::forcing::{Attack, BUDGET_STEP, Cost, QUIET_BUDGET, defences, mate_in_one};
use super::stop::StopCondition;
use crate::chess::Chess;
use crate::chess::board::{FIFTY_MOVE_PLIES, Key, Move, MoveList, Position, Selection};
use crate::cpu::Cpu;

/// The solver rests for the rest of a search once it has met this many positions. They take 4 MB.
const MOST_POSITIONS: usize = 200_000;
/// The longest mate that is looked for, in the attacker's moves.
const MOST_MOVES: u32 = 30;
/// More than any budget.
const HOPELESS: Cost = 1 << 20;

/// A proved mate in at most `moves`.
#[derive(Clone, Copy)]
struct Mate {
    first: Move,
    moves: u32,
}

/// No mate in `moves` is found with a budget below `needs`.
#[derive(Clone, Copy)]
struct Failure {
    needs: Cost,
    moves: u32,
}

#[derive(Clone, Copy)]
enum Outcome {
    MateIn(u32),
    /// The least budget with which the outcome could be another.
    Needs(Cost),
}

/// What the solver knows of positions with the attacker to move.
#[derive(Default)]
pub(super) struct MateSolver {
    /// These outlast a search, so that a mate that was proved is carried out. Each reply to a
    /// mate's first move leads to a shorter one here, or to a mate in one, which is not stored.
    mates: HashMap<Key, Mate>,
    failures: HashMap<Key, Failure>,
    /// The game's positions that would be drawn if they came again.
    repeated: Vec<Key>,
    budget: Cost,
    /// The nodes that it has used in this search.
    pub nodes: u64,
}

impl MateSolver {
    pub fn begin_search(&mut self, cpu: impl Cpu, game: &Chess) {
        let keys = game.earlier_keys();
        let is_repeated = |&(index, key): &(usize, &Key)| keys[..index].contains(key);
        let repeated = Vec::from_iter(keys.iter().enumerate().filter(is_repeated).map(|it| *it.1));
        let is_crowded = self.mates.len() > MOST_POSITIONS / 2
            && !self.mates.contains_key(&game.position().key());
        let has_new_draws = repeated.iter().any(|key| !self.repeated.contains(key));
        self.failures.clear();
        (self.repeated, self.budget, self.nodes) = (repeated, 0, 0);
        if is_crowded {
            self.mates.clear();
        } else if has_new_draws && !self.mates.is_empty() {
            let (root, mut old) = (game.position(), std::mem::take(&mut self.mates));
            self.restore_proof(cpu, root, &mut old);
            // The root may be the defender's.
            for &reply in root.legal_moves().iter() {
                self.restore_proof(cpu, &root.after(reply), &mut old);
            }
        }
    }

    /// Takes the proof of a position over from `old`, unless it leads through a position that has
    /// since become a draw. Says whether the mate holds.
    fn restore_proof(
        &mut self,
        cpu: impl Cpu,
        position: &Position,
        old: &mut HashMap<Key, Mate>,
    ) -> bool {
        let key = position.key();
        if self.repeated.contains(&key) {
            return false;
        }
        let Some(mate) = old.remove(&key) else { return self.mate(cpu, position).is_some() };
        let child = position.after(mate.first);
        let holds = !self.repeated.contains(&child.key())
            && child.legal_moves().iter().all(|&it| self.restore_proof(cpu, &child.after(it), old));
        if holds {
            self.mates.insert(key, mate);
        }
        holds
    }

    /// Looks for a mate in at most `moves`, then for ever shorter ones, until it has used `nodes`
    /// in all of this search. Returns the PV of the shortest that it knows, even with no nodes left.
    pub fn solve(
        &mut self,
        cpu: impl Cpu,
        stop: &mut StopCondition<'_>,
        game: &Chess,
        moves: u32,
        nodes: u64,
    ) -> Option<Vec<Move>> {
        let root = game.position();
        let plies_to_draw = FIFTY_MOVE_PLIES.saturating_sub(root.halfmove_clock());
        let mut moves = moves.min(MOST_MOVES).min(u32::from(plies_to_draw).div_ceil(2));
        let mut shortest = None;
        loop {
            if self.mate(cpu, root).is_some_and(|mate| mate.moves <= moves) {
                let line = self.line(cpu, root)?;
                // One move fewer than this mate has.
                moves = line.len() as u32 / 2;
                shortest = Some(line);
            }
            if moves <= 1 || self.budget >= HOPELESS {
                return shortest;
            }
            let (earlier, budget) = (game.earlier_keys(), self.budget);
            let mut prover = Prover { cpu, solver: self, stop, earlier, last_node: nodes };
            match prover.attack(root, budget, moves) {
                None => return shortest,
                Some(Outcome::MateIn(_)) => {}
                Some(Outcome::Needs(needs)) => self.budget = needs.max(budget + BUDGET_STEP),
            }
        }
    }

    fn mate(&self, cpu: impl Cpu, position: &Position) -> Option<Mate> {
        let at_once = || mate_in_one(cpu, position).map(|first| Mate { first, moves: 1 });
        self.mates.get(&position.key()).copied().or_else(at_once)
    }

    /// The PV of a proved mate, with the longest defence. A stored length may be out of date, since
    /// a later part may have been shortened, so each is corrected on the way back.
    fn line(&mut self, cpu: impl Cpu, position: &Position) -> Option<Vec<Move>> {
        let first = self.mate(cpu, position)?.first;
        let child = position.after(first);
        loop {
            let length = |&reply: &Move| Some((self.mate(cpu, &child.after(reply))?.moves, reply));
            let lengths: Vec<_> = child.legal_moves().iter().map(length).collect::<Option<_>>()?;
            let Some((moves, reply)) = lengths.into_iter().max_by_key(|&(moves, _)| moves) else {
                return Some(vec![first]);
            };
            let rest = self.line(cpu, &child.after(reply))?;
            if rest.len().div_ceil(2) == moves as usize {
                self.mates.insert(position.key(), Mate { first, moves: moves + 1 });
                return Some([&[first, reply], &rest[..]].concat());
            }
        }
    }
}

/// One turn of the solver. Its methods return `None` once the turn is over.
struct Prover<'a, 'b, C> {
    cpu: C,
    solver: &'a mut MateSolver,
    stop: &'a mut StopCondition<'b>,
    /// The game's earlier positions, which no new proof goes back to. That is stricter than the
    /// rules, so that a proof still holds when it is carried out.
    earlier: &'a [Key],
    last_node: u64,
}

impl<C: Cpu> Prover<'_, '_, C> {
    /// An OR node: one move must mate in `moves`.
    fn attack(&mut self, position: &Position, budget: Cost, moves: u32) -> Option<Outcome> {
        let key = position.key();
        if let Some(mate) = self.solver.mates.get(&key).filter(|mate| mate.moves <= moves) {
            return Some(Outcome::MateIn(mate.moves));
        }
        if let Some(failure) = self.solver.failures.get(&key)
            && failure.needs > budget
            && failure.moves >= moves
        {
            return Some(Outcome::Needs(failure.needs));
        }
        self.cpu.enter(
            #[inline(always)]
            move || self.try_attacks(position, budget, moves),
        )
    }

    #[inline(always)]
    fn try_attacks(&mut self, position: &Position, budget: Cost, moves: u32) -> Option<Outcome> {
        if mate_in_one(self.cpu, position).is_some() {
            return Some(Outcome::MateIn(1));
        }
        if moves == 1 {
            return Some(Outcome::Needs(HOPELESS));
        }
        let (attacks, mut needs) = self.attacks(position, budget)?;
        for attack in attacks {
            if attack.cost > budget {
                needs = needs.min(attack.cost);
                break;
            }
            match self.defend(position, attack, budget - attack.cost, moves - 1)? {
                Outcome::Needs(rest) => needs = needs.min(attack.cost + rest),
                Outcome::MateIn(rest) => {
                    let mate = Mate { first: attack.chosen, moves: rest + 1 };
                    // The line may have come back to this position, and found a shorter mate.
                    let known = self.solver.mates.entry(position.key()).or_insert(mate);
                    if mate.moves < known.moves {
                        *known = mate;
                    }
                    return Some(Outcome::MateIn(known.moves));
                }
            }
        }
        self.solver.failures.insert(position.key(), Failure { needs, moves });
        Some(Outcome::Needs(needs))
    }

    /// The attacker's moves, the cheapest first, and the budget that would admit those left out.
    #[inline(always)]
    fn attacks(&mut self, position: &Position, budget: Cost) -> Option<(Vec<Attack>, Cost)> {
        let only_checks = budget < QUIET_BUDGET;
        let mut moves = MoveList::new();
        if only_checks {
            position.generate_likely_checks(self.cpu, &mut moves);
        } else {
            position.generate(self.cpu, Selection::All, &mut moves);
        }
        let mut attacks = Vec::with_capacity(moves.len());
        for &chosen in moves.iter() {
            let child = self.make(position, chosen)?;
            if (child.in_check() || !only_checks) && !self.earlier.contains(&child.key()) {
                attacks.extend(Attack::new(self.cpu, chosen, &child));
            }
        }
        attacks.sort_by_key(|attack| attack.cost);
        Some((attacks, if only_checks { QUIET_BUDGET } else { HOPELESS }))
    }

    /// An AND node: every reply to the attack must be mated in `moves`.
    #[inline(always)]
    fn defend(
        &mut self,
        position: &Position,
        attack: Attack,
        budget: Cost,
        moves: u32,
    ) -> Option<Outcome> {
        let position = position.after_on(self.cpu, attack.chosen);
        let mut longest = 1;
        // A reply that ignores the threat could still draw by repetition.
        let threat = attack.threat.filter(|_| self.solver.repeated.is_empty());
        for reply in defences(self.cpu, &position, threat) {
            let child = self.make(&position, reply)?;
            if self.earlier.contains(&child.key()) {
                return Some(Outcome::Needs(HOPELESS));
            }
            match self.attack(&child, budget, moves)? {
                Outcome::MateIn(length) => longest = longest.max(length),
                refuted @ Outcome::Needs(_) => return Some(refuted),
            }
        }
        Some(Outcome::MateIn(longest))
    }

    #[inline(always)]
    fn make(&mut self, position: &Position, legal_move: Move) -> Option<Position> {
        let solver = &mut *self.solver;
        let is_full = solver.mates.len() + solver.failures.len() >= MOST_POSITIONS;
        if is_full || solver.nodes >= self.last_node || self.stop.is_stopped() {
            return None;
        }
        solver.nodes += 1;
        self.stop.count_node();
        Some(position.after_on(self.cpu, legal_move))
    }
}
