//! The standard errors of a fit: the inverse of its Fisher information, scaled by the dispersion.
//!
//! The dispersion is the variance of the results as a share of what it would be without draws.

use super::Encounter;
use super::model::{ADVANTAGE_PRIOR, Model, dot};

/// The inverse takes the cube of this in time, and 25 MB.
const MOST_EXACT_VALUES: usize = 2500;
/// The whole list's dispersion starts from that of four level games with no draw.
const PRIOR_INFORMATION: f64 = 1.0;
/// Each player's starts from the list's, with the weight of twenty level games.
const POOLED_INFORMATION: f64 = 5.0;

pub(super) struct StandardErrors {
    pub players: Vec<f64>,
    pub advantage: f64,
    pub are_rough: bool,
}

pub(super) fn standard_errors(model: &Model<'_>) -> StandardErrors {
    let (weights, last) = (model.weights(), model.players());
    let information = model.totals(weights.iter().copied());
    let free: Vec<usize> = (0..=last).filter(|&index| model.is_free[index]).collect();
    let are_rough = free.len() > MOST_EXACT_VALUES;
    let variances = if are_rough {
        rough_variances(model, &information)
    } else {
        exact_variances(model, &weights, &free)
    };

    let squares = model.totals(model.encounters.iter().map(|encounter| {
        let expected = model.expectation(encounter);
        let results = encounter.results.iter().zip([1.0, 0.5, 0.0]);
        results.map(|(&count, score)| f64::from(count) * (score - expected).powi(2)).sum()
    }));
    // Each fitted value uses up a degree of freedom.
    let games: f64 = model.encounters.iter().map(Encounter::games).sum();
    let freedom = (1.0 - free.len() as f64 / games).max(0.0);
    let dispersion = |index: usize, weight: f64, prior: f64| {
        ((squares[index] + weight * prior) / (information[index] * freedom + weight)).min(1.0)
    };
    let pooled = dispersion(last, PRIOR_INFORMATION, 1.0);
    let error =
        |player| (variances[player] * dispersion(player, POOLED_INFORMATION, pooled)).sqrt();
    StandardErrors {
        players: (0..last).map(error).collect(),
        advantage: (variances[last] * pooled).sqrt(),
        are_rough,
    }
}

fn rough_variances(model: &Model<'_>, information: &[f64]) -> Vec<f64> {
    let variance = |(index, information): (usize, &f64)| match model.blocks.of.get(index) {
        Some(&block) if Some(block) != model.anchored_block && *information > 0.0 => {
            information.recip()
        }
        _ if model.is_free[index] => (information + ADVANTAGE_PRIOR).recip(),
        _ => 0.0,
    };
    information.iter().enumerate().map(variance).collect()
}

/// With the information factored as L Lᵀ, the variance of a weighted sum w of the values is
/// |L⁻¹ w|². A rating is such a sum: its strength less the mean of its block.
fn exact_variances(model: &Model<'_>, weights: &[f64], free: &[usize]) -> Vec<f64> {
    let (blocks, last) = (model.blocks, model.players());
    let mut rows = information_matrix(model, weights, free);
    factor(&mut rows);
    invert(&mut rows);
    let is_inside = |&player: &usize| blocks.sizes[blocks.of[player]] > 1;
    let rated: Vec<usize> = (0..last).filter(is_inside).collect();
    let (mut variances, mut parts) = (vec![0.0; last + 1], vec![0.0; last + 1]);
    let mut means = vec![0.0; blocks.sizes.len()];
    for row in &rows {
        rated.iter().for_each(|&player| means[blocks.of[player]] = 0.0);
        for (&index, &part) in free.iter().zip(row) {
            parts[index] = part;
            if let Some(&block) =
                blocks.of.get(index).filter(|&&it| Some(it) != model.anchored_block)
            {
                means[block] += part / blocks.sizes[block] as f64;
            }
        }
        for &player in &rated {
            variances[player] += (parts[player] - means[blocks.of[player]]).powi(2);
        }
        variances[last] += parts[last].powi(2);
    }
    variances
}

/// The lower triangle, for the free values.
fn information_matrix(model: &Model<'_>, weights: &[f64], free: &[usize]) -> Vec<Vec<f64>> {
    let mut rows: Vec<Vec<f64>> = (1..=free.len()).map(|length| vec![0.0; length]).collect();
    let mut places = vec![None; model.values.len()];
    free.iter().enumerate().for_each(|(place, &index)| places[index] = Some(place));
    let advantage = places[model.players()];
    for (encounter, weight) in model.encounters.iter().zip(weights) {
        let [first, second] = encounter.indices();
        let terms = [(places[first], 1.0), (places[second], -1.0), (advantage, 1.0)];
        let terms = || terms.into_iter().filter_map(|(place, sign)| Some((place?, sign)));
        for (row, sign) in terms() {
            for (column, other_sign) in terms().filter(|&(column, _)| column <= row) {
                rows[row][column] += weight * sign * other_sign;
            }
        }
    }
    advantage.into_iter().for_each(|place| rows[place][place] += ADVANTAGE_PRIOR);
    rows
}

/// The Cholesky factor, in place.
fn factor(rows: &mut [Vec<f64>]) {
    for index in 0..rows.len() {
        let (done, rest) = rows.split_at_mut(index);
        let row = &mut rest[0];
        for (column, earlier) in done.iter().enumerate() {
            row[column] = (row[column] - dot(&row[..column], &earlier[..column])) / earlier[column];
        }
        row[index] = (row[index] - dot(&row[..index], &row[..index])).max(1e-12).sqrt();
    }
}

/// The inverse of a lower triangle, in place.
fn invert(rows: &mut [Vec<f64>]) {
    for index in 0..rows.len() {
        let (row, mut inverse) = (&rows[index], vec![0.0; index + 1]);
        inverse[index] = row[index].recip();
        for (earlier, entry) in rows[..index].iter().zip(row) {
            let share = entry / row[index];
            inverse.iter_mut().zip(earlier).for_each(|(part, by)| *part -= share * by);
        }
        rows[index] = inverse;
    }
}
