//! The losses of a run as an SVG picture.

use super::{Checkpoint, Losses};

const LEFT: f32 = 80.0;
const RIGHT: f32 = 690.0;
const TOP: f32 = 70.0;
const BOTTOM: f32 = 370.0;
const GRID_LINES: u32 = 5;

/// Both losses against the passes so far. Pointing at a dot shows its figure.
pub(crate) fn loss_curve(Checkpoint { recipe, history, .. }: &Checkpoint) -> String {
    let (low, high) = loss_range(history);
    let x = |pass: u32| LEFT + (RIGHT - LEFT) * pass as f32 / recipe.passes as f32;
    let y = |loss: f32| BOTTOM - (BOTTOM - TOP) * (loss - low) / (high - low);
    let mut parts = vec![
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 720 420" font-family="sans-serif" font-size="13">"#.to_owned(),
        r#"<title>Loss curve</title><rect width="720" height="420" fill="white"/>"#.to_owned(),
        text(LEFT, 26.0, "start", &format!("Mean squared error, {} hidden units", recipe.hidden)),
        text((LEFT + RIGHT) / 2.0, BOTTOM + 40.0, "middle", "pass"),
    ];
    for line in 0..=GRID_LINES {
        let loss = low + (high - low) * line as f32 / GRID_LINES as f32;
        parts.push(format!(r#"<path d="M{LEFT} {:.1}H{RIGHT}" stroke="gainsboro"/>"#, y(loss)));
        parts.push(text(LEFT - 8.0, y(loss) + 4.0, "end", &format!("{loss:.6}")));
    }
    for pass in (0..=recipe.passes).step_by(recipe.passes.div_ceil(10) as usize) {
        parts.push(text(x(pass), BOTTOM + 20.0, "middle", &pass.to_string()));
    }
    let series = |loss: fn(&Losses) -> f32| (1..).zip(history.iter().map(loss));
    for (name, colour, legend_x, losses) in [
        ("training", "steelblue", LEFT, series(|losses| losses.training)),
        ("held out", "chocolate", LEFT + 90.0, series(|losses| losses.held_out)),
    ] {
        parts.push(format!(r#"<g fill="{colour}">{}"#, text(legend_x, 48.0, "start", name)));
        let mut points = String::new();
        for (pass, loss) in losses.filter(|&(_, loss)| loss <= high) {
            let (x, y) = (x(pass), y(loss));
            points += &format!("{x:.1},{y:.1} ");
            parts.push(format!(
                r#"<circle cx="{x:.1}" cy="{y:.1}" r="3"><title>pass {pass}, {name}: {loss:.6}</title></circle>"#
            ));
        }
        parts.push(format!(r#"<polyline points="{points}" fill="none" stroke="{colour}"/></g>"#));
    }
    parts.join("\n") + "\n</svg>\n"
}

/// Leaves out the first training loss once there are others: it counts the untrained network's
/// errors, and would flatten the rest.
fn loss_range(history: &[Losses]) -> (f32, f32) {
    let losses = history.iter().flat_map(|losses| [losses.training, losses.held_out]);
    let low = losses.clone().fold(1.0, f32::min);
    let high = losses.skip(usize::from(history.len() > 1)).fold(low, f32::max);
    let margin = (high - low) / 20.0 + 1e-6;
    ((low - margin).max(0.0), high + margin)
}

fn text(x: f32, y: f32, anchor: &str, words: &str) -> String {
    format!(r#"<text x="{x:.1}" y="{y:.1}" text-anchor="{anchor}">{words}</text>"#)
}
