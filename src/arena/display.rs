//! A match in the terminal: a live bar while it runs, and the standings as text.

use std::io::Write;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use super::summary::{Pairing, Summary, percent};

/// How often progress is written where there is no bar, as in a log.
const LOG_INTERVAL: Duration = Duration::from_secs(10);
const MOST_LIVE_ROWS: usize = 12;

/// Shows progress. A match matters more than its progress, so errors of writing are ignored.
pub(crate) struct Display<'a> {
    bar: ProgressBar,
    log: &'a mut dyn Write,
    last_logged: Instant,
}

impl<'a> Display<'a> {
    /// Draws on `bar`, or writes to `log` now and then if that is hidden. Notes go to `log`.
    pub fn new(bar: ProgressBar, log: &'a mut dyn Write) -> Self {
        Self { bar, log, last_logged: Instant::now() }
    }

    pub(super) fn note(&mut self, text: &str) {
        let _ = self.bar.suspend(|| writeln!(self.log, "{text}"));
    }

    pub(super) fn begin(&mut self, summary: &Summary) {
        let template = match summary.sprt {
            Some(_) => "{spinner} {pos} games in {elapsed}\n{msg}",
            None => "{wide_bar} {pos}/{len} games, {eta} left\n{msg}",
        };
        self.bar.set_style(ProgressStyle::with_template(template).expect("a valid template"));
        self.bar.set_length(summary.games_planned);
        self.update(summary);
        self.bar.reset_eta();
    }

    pub(super) fn update(&mut self, summary: &Summary) {
        if !self.bar.is_hidden() {
            let mut lines = summary.table();
            lines.truncate(MOST_LIVE_ROWS);
            lines.extend(summary.sprt.as_ref().map(|sprt| format!("SPRT: {}", sprt.text())));
            self.bar.set_position(summary.games);
            self.bar.set_message(lines.join("\n"));
        } else if self.last_logged.elapsed() >= LOG_INTERVAL {
            self.last_logged = Instant::now();
            self.note(&summary.progress_line());
        }
    }

    pub(super) fn end(&mut self) {
        self.bar.finish_and_clear();
    }
}

/// Lines set off below a message.
pub(super) fn quoted(lines: &[String]) -> String {
    lines.iter().flat_map(|line| ["\n    ", line]).collect()
}

impl Summary {
    /// The standings, for people.
    pub fn text(&self) -> String {
        let mut lines = self.table();
        lines.push(String::new());
        match self.duel() {
            Some(duel) => lines.extend(details(duel)),
            None => lines.extend(self.pairings.iter().map(result_line)),
        }
        lines.extend(self.sprt.as_ref().map(|sprt| format!("SPRT: {}", sprt.text())));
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

    fn progress_line(&self) -> String {
        let state = self.duel().map(result_line).unwrap_or_else(|| {
            let scores = self.ranking().into_iter();
            let scores = scores
                .map(|engine| format!("{} {}", engine.name, percent(engine.performance.score)));
            scores.collect::<Vec<_>>().join(", ")
        });
        match &self.sprt {
            Some(sprt) => format!("[{}] {state}, LLR {:.2}", self.games, sprt.llr),
            None => format!("[{}/{}] {state}", self.games, self.games_planned),
        }
    }

    fn table(&self) -> Vec<String> {
        let heading = ["Engine", "Games", "Won", "Drawn", "Lost", "Score", "Elo (95%)"];
        let mut rows = vec![heading.map(str::to_owned)];
        rows.extend(self.ranking().into_iter().map(|engine| {
            let tally = engine.performance.tally;
            [
                engine.name.clone(),
                tally.games().to_string(),
                tally.wins.to_string(),
                tally.draws.to_string(),
                tally.losses.to_string(),
                percent(engine.performance.score),
                engine.performance.rating.to_string(),
            ]
        }));
        let width = |column: usize| {
            rows.iter().map(|row| row[column].chars().count()).max().unwrap_or_default()
        };
        let line = |row: &[String; 7]| {
            let figures =
                (1..row.len()).map(|column| format!("  {:>1$}", row[column], width(column)));
            format!("{:1$}", row[0], width(0)) + &figures.collect::<String>()
        };
        rows.iter().map(line).collect()
    }
}

fn result_line(Pairing { engine, opponent, performance }: &Pairing) -> String {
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
