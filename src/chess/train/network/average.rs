//! Weight averaging of two networks (a model soup).
//!
//! Training on new games alone forgets some of the old ones. The network before such a run and the
//! one after it have partly independent errors, so a point between them is better than either.

use fastrand::Rng;

use super::parameters::{Parameters, floats};
use super::{Recipe, TrainingError};
use crate::chess::eval::nnue::Network;

/// The cosine similarity below which hidden units of the same number have nothing in common.
const LEAST_SIMILARITY: f64 = 0.5;

/// The network whose weights lie `share` of the way from the first's to the second's.
pub(crate) fn average(networks: [&Network; 2], share: f32) -> Result<Network, TrainingError> {
    let [shape, other] = networks.map(Network::shape);
    if shape != other {
        return Err(TrainingError::UnlikeShapes(shape, other));
    }
    let (scale, mut random) = (Recipe::DEFAULT.scale, Rng::with_seed(0));
    let [mut first, second] =
        networks.map(|network| Parameters::grown_from(network, shape, scale, &mut random));
    if similarity(&first, &second) < LEAST_SIMILARITY {
        return Err(TrainingError::Unrelated);
    }
    first.move_toward(&second, share);
    Ok(first.quantise(scale)?)
}

/// That of the input weights. Biases start alike in any two networks.
fn similarity(first: &Parameters, second: &Parameters) -> f64 {
    let rows = first.shape.inputs() * first.shape.lines();
    let dot = |one: &Parameters, other: &Parameters| -> f64 {
        let pairs = floats(&one.pairs[..rows]).iter().zip(floats(&other.pairs));
        pairs.map(|(one, other)| f64::from(one * other)).sum()
    };
    dot(first, second) / (dot(first, first) * dot(second, second)).sqrt()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::board::Position;
    use crate::chess::eval::nnue::Shape;

    #[test]
    fn an_average_evaluates_between_its_networks() {
        let (first, scale) = (Network::built_in(), Recipe::DEFAULT.scale);
        let weights = Parameters::grown_from(&first, first.shape(), scale, &mut Rng::with_seed(1));
        let doubled = weights.quantise(2.0 * scale).unwrap();
        let lead: Position = "r3k3/ppp5/8/8/8/8/PPP5/RN2K3 w - -".parse().unwrap();
        let mixed = average([&first, &doubled], 0.25).unwrap();
        let ratio = f64::from(mixed.evaluate(&lead)) / f64::from(first.evaluate(&lead));
        assert!((1.2..1.3).contains(&ratio), "{ratio}");
    }

    #[test]
    fn networks_of_other_shapes_or_origins_are_refused() {
        let random = |hidden, seed| {
            let weights =
                Parameters::random(Shape::new(hidden, 1, 1).unwrap(), &mut Rng::with_seed(seed));
            weights.quantise(Recipe::DEFAULT.scale).unwrap()
        };
        let refusal = |other| average([&random(32, 1), &other], 0.5).err();
        assert!(matches!(refusal(random(64, 1)), Some(TrainingError::UnlikeShapes(..))));
        assert!(matches!(refusal(random(32, 2)), Some(TrainingError::Unrelated)));
    }
}
