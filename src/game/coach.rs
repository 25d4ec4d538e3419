//! Puts what a search has found into a player's words.

use super::{Evaluation, Game, Line, Outcome, Record, after};
use crate::view::{Motif, Phrase, phrase};

/// What a move does, or what is wrong with it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Reason {
    /// One sentence, which starts with the move.
    pub sentence: Phrase,
    /// The ideas of the whole combination, the most telling first.
    pub motifs: Vec<Motif>,
    /// The motifs are those of a better move that was missed, and not of a refutation.
    pub is_missed_chance: bool,
    /// That move or that refutation wins material.
    pub is_about_material: bool,
}

impl Reason {
    pub fn new(sentence: Phrase, motifs: Vec<Motif>) -> Self {
        Self { sentence, motifs, is_missed_chance: false, is_about_material: false }
    }

    pub fn missed(sentence: Phrase, motifs: Vec<Motif>) -> Self {
        Self { is_missed_chance: true, ..Self::new(sentence, motifs) }
    }
}

/// Explains lines that a player has searched. Each starts from the record's last position, has at
/// least one move, and is valued for the side that makes it.
pub(crate) trait Coach<G: Game>: Send {
    /// What the line's first move does. `runner_up` is the best line of any other move.
    fn point(
        &mut self,
        record: &Record<G>,
        line: &Line<G::Move>,
        runner_up: Option<&Line<G::Move>>,
    ) -> Reason;

    /// Why `played` is worse than `best`: its refutation and what that wins, or what it missed.
    fn fault(&mut self, record: &Record<G>, played: &Line<G::Move>, best: &Line<G::Move>)
    -> Reason;
}

/// Joins deeds: phrases that continue a sentence about a move, such as "wins the rook".
fn joined(mut deeds: Vec<Phrase>) -> Option<Phrase> {
    let last = deeds.pop()?;
    Some(match deeds.into_iter().reduce(|one, other| phrase!("{one}, {other}", one, other)) {
        Some(one) => phrase!("{one}, and {other}", one, other = last),
        None => last,
    })
}

/// The sentence that a move does these deeds.
pub(crate) fn does(label: String, deeds: Vec<Phrase>) -> Phrase {
    let deeds = joined(deeds).unwrap_or_else(|| phrase!("decides nothing yet"));
    phrase!("{label} {deeds}.", label, deeds)
}

/// The sentence that a move allows a reply, which does these deeds.
pub(crate) fn allows(label: String, reply: String, deeds: Vec<Phrase>) -> Phrase {
    phrase!("{label} allows {reply}.", label, reply = which(reply, deeds))
}

/// The sentence that a move misses a better one, which does these deeds.
pub(crate) fn misses(label: String, better: String, deeds: Vec<Phrase>) -> Phrase {
    phrase!("{label} misses {better}.", label, better = which(better, deeds))
}

/// The same for a better move that wins nothing by force.
pub(crate) fn is_weaker(label: String, better: String, deeds: Vec<Phrase>) -> Phrase {
    phrase!("{label} is weaker than {better}.", label, better = which(better, deeds))
}

fn which(label: String, deeds: Vec<Phrase>) -> Phrase {
    match joined(deeds) {
        Some(deeds) => phrase!("{label}, which {deeds}", label, deeds),
        None => Phrase::verbatim(label),
    }
}

/// The coach of any game, which knows only the rules and the lines' values.
pub(crate) struct PlainCoach<G: Game> {
    pub write: fn(&G, G::Move) -> String,
}

impl<G: Game> PlainCoach<G> {
    /// The move with which the opponent would win at once, if there is one.
    fn winning_reply(&self, game: &G, played: G::Move) -> Option<String> {
        let next = after(game, played);
        let lost = Some(Outcome::Win(!game.seat_to_move()));
        let replies = if next.outcome().is_none() { next.legal_moves() } else { Vec::new() };
        let reply = replies.into_iter().find(|&reply| after(&next, reply).outcome() == lost)?;
        Some((self.write)(&next, reply))
    }
}

impl<G: Game> Coach<G> for PlainCoach<G> {
    fn point(
        &mut self,
        record: &Record<G>,
        line: &Line<G::Move>,
        runner_up: Option<&Line<G::Move>>,
    ) -> Reason {
        let (game, chosen) = (record.current(), line.moves[0]);
        let label = (self.write)(game, chosen);
        let is_won = after(game, chosen).outcome() == Some(Outcome::Win(game.seat_to_move()));
        let deed = match (line.evaluation, runner_up.map(|other| other.evaluation)) {
            _ if is_won => Some(phrase!("wins at once")),
            _ if game.legal_moves().len() == 1 => Some(phrase!("is the only legal move")),
            (Evaluation::WinIn(_), _) => Some(phrase!("wins by force")),
            (Evaluation::LossIn(_), _) => Some(phrase!("loses against best play")),
            (_, Some(Evaluation::LossIn(_))) => {
                Some(phrase!("is the only move that does not lose"))
            }
            _ => None,
        };
        let proof = matches!(line.evaluation, Evaluation::WinIn(_)).then_some(Motif::ProvedWin);
        Reason::new(does(label, Vec::from_iter(deed)), Vec::from_iter(proof))
    }

    fn fault(
        &mut self,
        record: &Record<G>,
        played: &Line<G::Move>,
        best: &Line<G::Move>,
    ) -> Reason {
        let (game, chosen) = (record.current(), played.moves[0]);
        let (label, better) = ((self.write)(game, chosen), (self.write)(game, best.moves[0]));
        let reply = played.moves.get(1).map(|&reply| (self.write)(&after(game, chosen), reply));
        let is_lost = |line: &Line<_>| matches!(line.evaluation, Evaluation::LossIn(_));
        let is_won = |line: &Line<_>| matches!(line.evaluation, Evaluation::WinIn(_));
        let proof = vec![Motif::ProvedWin];
        if let Some(reply) = self.winning_reply(game, chosen) {
            Reason::new(allows(label, reply, vec![phrase!("wins at once")]), proof)
        } else if let Some(reply) = reply.filter(|_| is_lost(played) && !is_lost(best)) {
            Reason::new(allows(label, reply, vec![phrase!("wins by force")]), proof)
        } else if is_won(best) && !is_won(played) {
            Reason::missed(misses(label, better, vec![phrase!("wins by force")]), proof)
        } else {
            Reason::new(is_weaker(label, better, Vec::new()), Vec::new())
        }
    }
}
