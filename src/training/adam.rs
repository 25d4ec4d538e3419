//! Adam, the optimiser of every trainer: a weight moves by its mean gradient over that gradient's
//! usual size.

/// β₁: how much of the mean gradient lasts from one step to the next.
const MEAN_DECAY: f32 = 0.9;
/// Added to each gradient. The moments of an unused weight would else shrink to subnormal numbers,
/// on which many CPUs are slow.
const TRICKLE: f32 = 1e-16;

/// The settings of one trainer.
#[derive(Clone, Copy)]
pub(crate) struct Adam {
    /// β₂: how much of the mean squared gradient lasts from one step to the next.
    pub square_decay: f32,
    /// Gradients below this size move a weight less than a full step.
    pub epsilon: f32,
}

impl Adam {
    /// The step of this number, counted from one.
    pub fn step(self, number: u64, rate: f32) -> AdamStep {
        // Bias correction: both moments start at zero, and so are too small at first.
        let filled = |decay: f32| 1.0 - decay.powf(number as f32);
        AdamStep { adam: self, rate: rate * filled(self.square_decay).sqrt() / filled(MEAN_DECAY) }
    }
}

/// What is the same for every weight in a step.
#[derive(Clone, Copy)]
pub(crate) struct AdamStep {
    adam: Adam,
    rate: f32,
}

impl AdamStep {
    /// Updates a weight's two moments, and gives its move: about the rate, along the gradient.
    #[inline(always)]
    pub fn advance(self, gradient: f32, mean: &mut f32, square: &mut f32) -> f32 {
        let (Adam { square_decay, epsilon }, gradient) = (self.adam, gradient + TRICKLE);
        *mean = MEAN_DECAY * *mean + (1.0 - MEAN_DECAY) * gradient;
        *square = square_decay * *square + (1.0 - square_decay) * gradient * gradient;
        self.rate * *mean / (square.sqrt() + epsilon)
    }
}
