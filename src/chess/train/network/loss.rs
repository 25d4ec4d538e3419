//! The loss function.

use serde::{Deserialize, Serialize};

/// The Huber loss: the squared error up to this many points, and linear beyond.
///
/// Self-play's games are cheap and full of blunders, whose noise this keeps out of the gradient. A
/// low threshold biases it, though: active pieces pay off in just such rare, large gains.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Huber(pub f32);

impl Huber {
    /// No error in points is larger, so this is the plain squared error.
    pub const SQUARED: Self = Self(1.0);

    #[inline(always)]
    pub(super) fn loss(self, error: f32) -> f32 {
        let clipped = error.clamp(-self.0, self.0);
        clipped * (2.0 * error - clipped)
    }

    /// The derivative of the loss by the error.
    #[inline(always)]
    pub(super) fn slope(self, error: f32) -> f32 {
        2.0 * error.clamp(-self.0, self.0)
    }
}

impl Default for Huber {
    fn default() -> Self {
        Self::SQUARED
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_large_error_pulls_no_harder_than_one_at_the_threshold() {
        let huber = Huber(0.25);
        assert_eq!([0.125, -0.25, 0.5].map(|it| huber.loss(it)), [1.0 / 64.0, 0.0625, 0.1875]);
        assert_eq!([0.125, -0.25, 0.5].map(|it| huber.slope(it)), [0.25, -0.5, 0.5]);
        assert_eq!(Huber::SQUARED.loss(-0.75), 0.5625);
    }
}
