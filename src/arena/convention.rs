//! The runners whose command lines and output a match can follow.

use crate::game::{BySeat, Ending, Game, Outcome, Seat, Termination};

/// Where a plan names one, clocks, adjudication and shuffling work as they do there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Convention {
    Fastchess,
    Cutechess,
}

impl Convention {
    pub fn name(self) -> &'static str {
        if self == Self::Fastchess { "fastchess" } else { "cutechess" }
    }
}

/// An ending in the words that both use, and that scripts search for.
pub(super) fn customary_reason<G: Game>(
    game: &G,
    ending: &Ending,
    offender: Option<Seat>,
) -> String {
    let BySeat { first, second } = game.view().sides;
    let side = |seat| if seat == Seat::First { &first } else { &second };
    let fault = match ending.termination {
        Termination::Time => " loses on time",
        Termination::IllegalMove => " makes an illegal move",
        Termination::Stall => "'s connection stalls",
        _ => " disconnects",
    };
    let how = if ending.reason.ends_with("tablebases") { ": SyzygyTB" } else { "" };
    match (ending.outcome, ending.termination, offender) {
        (Outcome::Draw, _, Some(_)) => "Draw by timeout vs insufficient material".to_owned(),
        (_, _, Some(offender)) => format!("{}{fault}", side(offender)),
        (Outcome::Draw, Termination::Adjudication, _) => format!("Draw by adjudication{how}"),
        (Outcome::Win(winner), Termination::Adjudication, _) => {
            format!("{} wins by adjudication{how}", side(winner))
        }
        (Outcome::Win(winner), Termination::Resignation, _) => format!("{} resigns", side(!winner)),
        (Outcome::Win(winner), ..) if ending.reason == "checkmate" => {
            format!("{} mates", side(winner))
        }
        (Outcome::Win(winner), ..) => format!("{} wins: {}", side(winner), ending.reason),
        (Outcome::Draw, ..) => {
            let rule = match &ending.reason[..] {
                reason if reason.contains("repetition") => "3-fold repetition",
                reason if reason.contains("fifty") => "fifty moves rule",
                reason if reason.contains("material") => "insufficient mating material",
                reason => reason,
            };
            format!("Draw by {rule}")
        }
    }
}
