//! What a move does: the most concrete thing that is true of it.

use super::combination::Combination;
use super::material::{a, lead};
use super::probe::Prober;
use super::scores::{is_tablebase_loss, is_tablebase_win, score_of};
use super::step::Step;
use super::{draws, quiet, threats};
use crate::chess::{Chess, Move};
use crate::game::{Evaluation, Line, Reason, does};
use crate::view::{Motif, Phrase, phrase};

/// Scores within this of zero hold the balance.
const HOLDING_SCORE: i32 = 75;
/// Scores beyond this decide the game.
const DECISIVE_SCORE: i32 = 250;

/// What a move does, as the rest of a sentence about it.
#[derive(Default)]
pub(super) struct Account {
    pub deeds: Vec<Phrase>,
    pub motifs: Vec<Motif>,
}

impl Account {
    fn plain(deed: Phrase) -> Self {
        Self { deeds: vec![deed], motifs: Vec::new() }
    }

    pub fn of_draw(draw: draws::Draw) -> Self {
        Self { deeds: vec![draw.deed], motifs: Vec::from_iter(draw.motif) }
    }

    pub fn of_combination(combination: &Combination, steps: &[Step]) -> Self {
        Self { deeds: combination.deeds(steps), motifs: combination.motifs() }
    }
}

pub(super) fn point(
    prober: &mut Prober,
    game: &Chess,
    last: Option<Step>,
    line: &Line<Move>,
    runner_up: Option<Evaluation>,
) -> Reason {
    let steps = prober.follow(game, line);
    let Account { mut deeds, motifs } =
        account(prober, game, last.as_ref(), &steps, line.evaluation);
    let is_obvious = last.is_some_and(|last| last.captures_on(steps[0].to()));
    if game.position().legal_moves().len() == 1 {
        deeds.truncate(if motifs.is_empty() { 0 } else { deeds.len() });
        deeds.insert(0, phrase!("is the only legal move"));
    } else if deeds.len() < 2 && motifs.is_empty() && !is_obvious {
        deeds.extend(runner_up.and_then(|other| only_move(line.evaluation, other)));
    }
    if deeds.is_empty() {
        deeds.push(match steps[0] {
            step if step.is_check() => phrase!("gives check, with nothing concrete to follow"),
            step if step.before.in_check() => phrase!("gets out of check"),
            _ => phrase!("is a quiet move, with nothing concrete to follow"),
        });
    }
    Reason::new(does(steps[0].san(), deeds), motifs)
}

fn only_move(best: Evaluation, other: Evaluation) -> Option<Phrase> {
    match (score_of(best), score_of(other)) {
        (best, other) if best >= -HOLDING_SCORE && other <= -DECISIVE_SCORE => {
            Some(phrase!("is the only move that does not lose"))
        }
        (DECISIVE_SCORE.., ..=HOLDING_SCORE) => Some(phrase!("is the only move that wins")),
        _ => None,
    }
}

/// What the first of `steps` does. There are no deeds if nothing can be said.
pub(super) fn account(
    prober: &mut Prober,
    game: &Chess,
    last: Option<&Step>,
    steps: &[Step],
    evaluation: Evaluation,
) -> Account {
    if let Some(draw) = draws::at_once(game, &steps[0]).or_else(|| draws::forced(steps, evaluation))
    {
        return Account::of_draw(draw);
    }
    if let Evaluation::LossIn(plies) = evaluation {
        let count = plies.div_ceil(2);
        return Account::plain(phrase!("does not prevent mate in {count}", count));
    }
    if let Some(combination) = Combination::after(last, steps, evaluation) {
        return Account::of_combination(&combination, steps);
    }
    if let Some(account) = concession(steps, last, evaluation) {
        return account;
    }
    let mut account =
        Account { deeds: ideas(prober, game, last, steps, evaluation), motifs: vec![] };
    if let Some(role) = steps[0].played.promotion() {
        account.deeds.insert(0, phrase!("promotes a pawn to {piece}", piece = a(role)));
        account.motifs.push(Motif::Promotion);
    }
    account
}

/// Material that the opponent takes at once and keeps.
fn concession(steps: &[Step], last: Option<&Step>, evaluation: Evaluation) -> Option<Account> {
    let (step, score) = (&steps[0], score_of(evaluation));
    let answer = Combination::find(&steps[1..], Some(step), Evaluation::Centipawns(0))?;
    let gain = answer.gain.filter(|gain| answer.is_clear() && gain.ply == 0)?;
    if gain.haul.promotes() || last.is_some_and(|last| last.captures_on(step.to())) {
        return None;
    }
    let material = gain.haul.words();
    let is_sound = score >= -HOLDING_SCORE && lead(&step.before, step.mover()) < gain.points;
    Some(match is_sound {
        true => Account {
            deeds: vec![phrase!("sacrifices {material}", material)],
            motifs: vec![Motif::Sacrifice],
        },
        false => Account::plain(phrase!("gives up {material}", material)),
    })
}

/// Up to two things that a move does without winning anything.
fn ideas(
    prober: &mut Prober,
    game: &Chess,
    last: Option<&Step>,
    steps: &[Step],
    evaluation: Evaluation,
) -> Vec<Phrase> {
    let (step, score) = (&steps[0], score_of(evaluation));
    let capture = quiet::capture(steps, last);
    let idea = capture.clone().or_else(|| quiet::idea(step).filter(|_| !step.is_check()));
    // A probe has no tablebases, so its scores cannot be compared with theirs.
    if is_tablebase_win(evaluation) || is_tablebase_loss(evaluation) {
        return Vec::from_iter(idea);
    }
    let is_taken = steps.get(1).is_some_and(|reply| reply.captures_on(step.to()));
    let stopped = capture.is_none().then(|| threats::stopped(prober, game, step, score)).flatten();
    let stops_mate = stopped.as_ref().is_some_and(|threat| threat.is_mate);
    let made =
        (!is_taken && !stops_mate).then(|| threats::made(prober, game, step, score)).flatten();
    let is_urgent = stopped.as_ref().is_some_and(|threat| threat.is_serious);
    let has_room = !is_urgent && (stopped.is_none() || made.is_none());
    let is_bare = stopped.is_none() && made.is_none() && !step.is_check();
    let idea = idea.or_else(|| quiet::lesser_idea(step).filter(|_| is_bare));
    let threats = stopped.into_iter().chain(made).map(|threat| threat.deed);
    idea.filter(|_| has_room).into_iter().chain(threats).collect()
}
