//! What a loss of expected points is called.

use serde::Serialize;

use crate::game::Nag;
use crate::view::Phrase;

/// How bad an error is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Judgement {
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Judgement {
    pub const ALL: [Self; 3] = [Self::Inaccuracy, Self::Mistake, Self::Blunder];

    /// `None` for a loss that is too small to call an error.
    pub fn of(loss: f64) -> Option<Self> {
        // Chances are in thousandths, whose differences fall just short in floating point.
        Self::ALL.into_iter().rfind(|judgement| loss + 1e-9 >= judgement.least_loss())
    }

    /// In expected points.
    pub fn least_loss(self) -> f64 {
        match self {
            Self::Inaccuracy => 0.05,
            Self::Mistake => 0.1,
            Self::Blunder => 0.2,
        }
    }

    pub fn name(self) -> Phrase {
        Phrase::new(["Inaccuracy", "Mistake", "Blunder"][self as usize])
    }

    pub fn plural(self) -> Phrase {
        Phrase::new(["Inaccuracies", "Mistakes", "Blunders"][self as usize])
    }

    pub fn symbol(self) -> &'static str {
        ["?!", "?", "??"][self as usize]
    }

    pub fn nag(self) -> Nag {
        [Nag::DUBIOUS, Nag::MISTAKE, Nag::BLUNDER][self as usize]
    }
}
