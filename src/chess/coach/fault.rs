//! What is wrong with a move: what it allows, or else what it misses.

use super::combination::Combination;
use super::point::{Account, account};
use super::probe::Prober;
use super::scores::{is_tablebase_loss, is_tablebase_win, score_of};
use super::step::Step;
use super::{draws, threats};
use crate::chess::{Chess, Move};
use crate::game::{Evaluation, Line, Reason, after, allows, does, is_weaker, misses};
use crate::view::{Phrase, phrase};

/// A move that loses this much score has more wrong with it than a better idea.
const LARGE_LOSS: i32 = 150;

/// A line as far as it can be trusted, and what each side wins along it.
struct Outlook {
    steps: Vec<Step>,
    own: Option<Combination>,
    /// It starts with the second of the steps.
    answer: Option<Combination>,
}

impl Outlook {
    fn new(prober: &mut Prober, game: &Chess, last: Option<&Step>, line: &Line<Move>) -> Self {
        let steps = prober.follow(game, line);
        let own = Combination::after(last, &steps, line.evaluation);
        let answer = Combination::find(&steps[1..], steps.first(), for_opponent(line.evaluation));
        Self { steps, own, answer }
    }

    fn won(&self) -> i32 {
        self.own.as_ref().map_or(0, Combination::worth)
    }

    fn lost(&self) -> i32 {
        self.answer.as_ref().map_or(0, Combination::worth)
    }
}

/// A line's value for the opponent, once its first move is made.
fn for_opponent(evaluation: Evaluation) -> Evaluation {
    match evaluation {
        Evaluation::Centipawns(score) => Evaluation::Centipawns(-score),
        Evaluation::WinIn(plies) => Evaluation::LossIn(plies.saturating_sub(1)),
        Evaluation::LossIn(plies) => Evaluation::WinIn(plies.saturating_sub(1)),
    }
}

pub(super) fn fault(
    prober: &mut Prober,
    game: &Chess,
    last: Option<Step>,
    played_line: &Line<Move>,
    best_line: &Line<Move>,
) -> Reason {
    let (value, best_value) = (played_line.evaluation, best_line.evaluation);
    let played = Outlook::new(prober, game, last.as_ref(), played_line);
    let best = Outlook::new(prober, game, last.as_ref(), best_line);
    let (label, better) = (played.steps[0].san(), best.steps[0].san());

    if let Some(draw) = draws::at_once(game, &played.steps[0]) {
        let deeds = vec![draw.deed, phrase!("{better} would have played on", better)];
        return Reason::new(does(label, deeds), Vec::from_iter(draw.motif));
    }
    let (lost, missed) = (played.lost() - best.lost(), best.won() - played.won());
    let is_mated_sooner = matches!(
        (value, best_value),
        (Evaluation::LossIn(plies), Evaluation::LossIn(most)) if plies < most
    );
    if let Some(answer) = &played.answer
        && (lost > 0 && lost >= missed || is_mated_sooner)
    {
        let (steps, reply) = (&played.steps[1..], played.steps[1].san());
        let sentence = match answer.mate_in {
            Some(1) => allows(label, reply, Vec::new()),
            _ => allows(label, reply, answer.deeds(steps)),
        };
        let is_about_material = answer.gain.is_some();
        return Reason { is_about_material, ..Reason::new(sentence, answer.motifs()) };
    }
    if let Some(draw) = draws::forced(&played.steps[1..], value).filter(|_| missed < i32::MAX) {
        let Account { deeds, motifs } = Account::of_draw(draw);
        return Reason::new(allows(label, played.steps[1].san(), deeds), motifs);
    }
    let mates_sooner = matches!(
        (value, best_value),
        (Evaluation::WinIn(plies), Evaluation::WinIn(fewest)) if plies > fewest
    );
    if let Some(chance) = best.own.as_ref().filter(|_| missed > 0 || mates_sooner) {
        let sentence = match chance.mate_in {
            Some(1) => misses(label, better, Vec::new()),
            _ => misses(label, better, chance.deeds(&best.steps)),
        };
        let is_about_material = chance.gain.is_some();
        return Reason { is_about_material, ..Reason::missed(sentence, chance.motifs()) };
    }
    if let Some(draw) = draws::forced(&best.steps, best_value) {
        let Account { deeds, motifs } = Account::of_draw(draw);
        return Reason::missed(misses(label, better, deeds), motifs);
    }
    if let Some(sentence) = allows_threat(prober, game, &played.steps, value, best_value) {
        return Reason::new(sentence, Vec::new());
    }
    let sentence = by_tablebases(value, best_value)
        .map(|sentence| sentence.with("label", &label).with("better", &better))
        .unwrap_or_else(|| {
            // What the better move wins or gives up is true of the played one too.
            let is_quiet = best.own.is_none() && best.answer.is_none();
            let deeds = is_quiet
                .then(|| account(prober, game, last.as_ref(), &best.steps, best_value).deeds);
            is_weaker(label, better, deeds.unwrap_or_default())
        });
    Reason::new(sentence, Vec::new())
}

/// A large loss of score, after which the reply wins nothing yet but threatens to.
fn allows_threat(
    prober: &mut Prober,
    game: &Chess,
    steps: &[Step],
    value: Evaluation,
    best: Evaluation,
) -> Option<Phrase> {
    let [step, reply, ..] = steps else { return None };
    let is_large = score_of(best) - score_of(value) >= LARGE_LOSS && !is_tablebase_win(best);
    let threat = is_large
        .then(|| threats::made(prober, &after(game, step.played), reply, -score_of(value)))??;
    threat.is_serious.then(|| allows(step.san(), reply.san(), vec![threat.deed]))
}

fn by_tablebases(value: Evaluation, best: Evaluation) -> Option<Phrase> {
    if is_tablebase_loss(value) && !is_tablebase_loss(best) {
        Some(Phrase::new("{label} loses, by the endgame tablebases, and {better} does not."))
    } else if is_tablebase_win(best) && value == Evaluation::Centipawns(0) {
        Some(Phrase::new("{label} only draws, by the endgame tablebases, and {better} wins."))
    } else {
        None
    }
}
