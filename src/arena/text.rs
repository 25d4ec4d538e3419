//! The standings as text.

use super::summary::{Pairing, Summary, percent};
use crate::view::text::columns;

/// A larger field's pairings are left to the report.
const MOST_LISTED_PAIRINGS: usize = 28;

/// Lines set off below a message.
pub(crate) fn quoted(lines: &[String]) -> String {
    lines.iter().flat_map(|line| ["\n    ", line]).collect()
}

impl Summary {
    /// The standings, for people.
    pub fn text(&self) -> String {
        let mut lines = self.table();
        lines.push(String::new());
        match self.duel() {
            Some(duel) => lines.extend(details(duel)),
            None if self.pairings.len() > MOST_LISTED_PAIRINGS => {}
            None => lines.extend(self.pairings.iter().map(result_line)),
        }
        let advantage = self.first_player_advantage;
        lines.extend(advantage.map(|elo| format!("The first player's advantage: Elo {elo}")));
        lines.extend(self.sprt_line());
        let forfeiters = self.engines.iter().filter(|engine| !engine.forfeits.is_empty());
        let forfeits: Vec<String> = forfeiters
            .map(|engine| format!("Forfeits by {}: {}", engine.name, engine.forfeits_text()))
            .collect();
        lines.extend(if forfeits.is_empty() {
            vec!["Forfeits: none".to_owned()]
        } else {
            forfeits
        });
        lines.extend(self.warnings.iter().map(|warning| format!("Note: {warning}")));
        lines.join("\n") + "\n"
    }

    pub(super) fn sprt_line(&self) -> Option<String> {
        self.sprt.as_ref().map(|sprt| format!("SPRT: {}", sprt.text()))
    }

    pub(super) fn progress_line(&self) -> String {
        let state = self.duel().map(result_line).unwrap_or_else(|| {
            let scores = self.ranking().into_iter();
            let scores = scores
                .map(|engine| format!("{} {}", engine.name, percent(engine.performance.score)));
            scores.collect::<Vec<_>>().join(", ")
        });
        let state = match self.unpaired_games.len() {
            count @ 1.. if self.duel().is_some() => format!("{state} ({count} unpaired left out)"),
            _ => state,
        };
        match &self.sprt {
            Some(sprt) => format!("[{}] {state}, LLR {:.2}", self.games, sprt.llr),
            None => format!("[{}/{}] {state}", self.games, self.games_planned),
        }
    }

    pub(super) fn table(&self) -> Vec<String> {
        let heading =
            ["Engine", "Games", "Won", "Drawn", "Lost", "Score", "Elo (95%)", "Depth", "Nodes/s"];
        let mut rows = vec![heading.map(str::to_owned)];
        rows.extend(self.ranking().into_iter().map(|engine| {
            let (tally, [depth, speed]) = (engine.performance.tally, engine.search_texts());
            [
                engine.name.clone(),
                tally.games().to_string(),
                tally.wins.to_string(),
                tally.draws.to_string(),
                tally.losses.to_string(),
                percent(engine.performance.score),
                engine.performance.rating.to_string(),
                depth,
                speed,
            ]
        }));
        columns(&rows)
    }
}

fn result_line(Pairing { engine, opponent, performance, .. }: &Pairing) -> String {
    let (tally, rating) = (performance.tally, performance.rating);
    format!(
        "{engine} vs {opponent}: +{} ={} -{}, Elo {rating}, LOS {}",
        tally.wins,
        tally.draws,
        tally.losses,
        percent(rating.los)
    )
}

fn details(pairing: &Pairing) -> Vec<String> {
    let (tally, rating) = (pairing.performance.tally, pairing.performance.rating);
    let mut lines =
        vec![result_line(pairing), format!("Pairs with 0 to 2 points: {:?}", tally.pairs)];
    if let Some((elo, error)) = rating.normalized_elo.zip(rating.normalized_elo_error) {
        lines.push(format!("Normalized Elo: {elo:+.1} ± {error:.1}"));
    }
    lines
}
