//! The player that picks any legal move.

use super::{NoMove, SeededRng, SimplePlayer};
use crate::game::{Choice, Effort, Evaluation, Game, Line, PlayerEntry, Report, Request};
use crate::view::{Explanation, Phrase};

/// The player `random`, for a game's list of players.
pub(crate) fn entry<G: Game>() -> PlayerEntry<G> {
    PlayerEntry {
        name: "random",
        about: "picks any legal move",
        effort: Effort::FIXED,
        levels: Vec::new(),
        create: || Box::new(SimplePlayer::new(choose::<G>, explain)),
    }
}

fn choose<G: Game>(
    request: &Request<'_, G>,
    rng: &mut SeededRng,
    progress: &mut dyn FnMut(&Report<G::Move>),
) -> Result<(Choice<G::Move>, Phrase), NoMove> {
    let moves = request.moves();
    let best = rng.pick(&moves).ok_or(NoMove)?;
    let reason =
        Phrase::new("It picked {move} by chance: one move in {count}, all equally likely.")
            .with("move", request.record.current().move_text(best))
            .with("count", moves.len());
    let line = Line::new(Evaluation::Centipawns(0), vec![best]);
    progress(&Report::new(1, 1, request.control.elapsed(), vec![line]));
    Ok((Choice::new(best), reason))
}

fn explain(reason: &Phrase) -> Explanation {
    Explanation { summary: vec![reason.clone()], ..Explanation::default() }
}
