//! Standard output in the form of fastchess or cutechess-cli, for the scripts that read theirs.

use std::io::{self, Write};
use std::time::Duration;

use super::{GameLabel, Observer, StoredGame};
use crate::arena::summary::{Pairing, SprtState};
use crate::arena::tally::Tally;
use crate::arena::{Convention, Summary};
use crate::game::{BySeat, Game, Record};
use crate::statistics::{Approximation, Verdict};
use crate::storage::WriteError;

const RULE: &str = "--------------------------------------------------";

pub(crate) struct Console {
    pub style: Convention,
    /// Whether each game is a trial, and not each pair.
    pub is_trinomial: bool,
    /// The trials between two printings of the ratings, and the games between two of the score.
    /// Zero prints them only at the end.
    pub rating_interval: u64,
    pub score_interval: u64,
    pub games_planned: u64,
    /// Only two engines have a score. For more, working out the standings would be wasted.
    pub is_duel: bool,
    /// The limits and the book, for the heading.
    pub conditions: String,
}

/// A match matters more than its output, so errors are ignored.
fn print(lines: &[String]) {
    let text: String = lines.iter().flat_map(|line| [line, "\n"]).collect();
    let _ = io::stdout().write_all(text.as_bytes());
}

impl<G: Game> Observer<G> for Console {
    fn game_started(&self, game: GameLabel<'_>, _: &Record<G>, _: BySeat<Option<Duration>>) {
        let (number, planned) = (game.number, self.games_planned);
        print(&[format!("Started game {number} of {planned} {}", game.players())]);
    }

    fn game_stored(&self, game: &StoredGame<'_>) -> Result<(), WriteError> {
        let trials = if self.is_trinomial { Some(game.games) } else { game.pairs };
        let has_ratings = trials.is_some_and(|count| count.is_multiple_of(self.rating_interval));
        let has_score = self.has_score(game.games);
        let mut lines = vec![game.line()];
        // The last figures come when the match ends.
        let summary = (has_ratings || has_score).then(game.summary).filter(|it| !it.complete);
        if let Some(summary) = summary {
            lines.extend(summary.duel().filter(|_| has_score).map(score_line));
            lines.extend(if has_ratings { self.ratings(&summary) } else { Vec::new() });
        }
        print(&lines);
        Ok(())
    }

    fn match_ended(&self, summary: &Summary) {
        let duel = summary.duel().filter(|_| self.style == Convention::Cutechess);
        let mut lines = Vec::from_iter(duel.map(score_line));
        lines.extend(self.ratings(summary));
        if let Some(SprtState { test, accepted: Some(verdict), .. }) = &summary.sprt
            && self.style == Convention::Fastchess
        {
            let (elo0, elo1) = (test.elo0, test.elo1);
            lines.push(format!(
                "SPRT ([{elo0:.2}, {elo1:.2}]) completed - {verdict:?} was accepted"
            ));
        }
        let last = if summary.complete { "Finished match" } else { "Tournament was interrupted." };
        lines.push(last.to_owned());
        print(&lines);
    }
}

impl Console {
    fn has_score(&self, games: u64) -> bool {
        self.style == Convention::Cutechess
            && self.is_duel
            && games.is_multiple_of(self.score_interval)
    }

    fn ratings(&self, summary: &Summary) -> Vec<String> {
        let mut lines = match (summary.duel(), self.style) {
            (None, _) => summary.table(),
            (Some(duel), Convention::Fastchess) => self.results(duel),
            (Some(duel), Convention::Cutechess) => {
                let tally = duel.performance.tally;
                let Approximation { elo, elo_error, los, .. } = by_games(tally);
                vec![format!(
                    "Elo difference: {elo:.2} +/- {elo_error:.2}, LOS: {:.2} %, DrawRatio: {:.2} %",
                    100.0 * los,
                    100.0 * ratio(tally.draws, tally.games())
                )]
            }
        };
        lines.extend(summary.sprt.as_ref().map(|sprt| self.sprt_line(sprt)));
        if self.style == Convention::Fastchess {
            lines.insert(0, RULE.to_owned());
            lines.push(RULE.to_owned());
        }
        // As C prints it.
        let is_named = |line: &str| line.starts_with("Results of") || summary.duel().is_none();
        lines
            .into_iter()
            .map(|it| if is_named(&it) { it } else { it.replace("NaN", "nan") })
            .collect()
    }

    fn results(&self, duel: &Pairing) -> Vec<String> {
        let tally = if self.is_trinomial { duel.performance.tally } else { duel.whole_pairs };
        let Tally { wins, draws, losses, pairs } = tally;
        let (figures, draw_ratio) = match self.is_trinomial {
            true => (by_games(tally), ratio(draws, tally.games())),
            false => (Approximation::of_pairs(&pairs), ratio(pairs[2], pairs.iter().sum())),
        };
        let Approximation { elo, elo_error, normalized_elo, normalized_elo_error, los } = figures;
        let (games, points) = (tally.games(), tally.points());
        let mut lines = vec![
            format!("Results of {} vs {} ({}):", duel.engine, duel.opponent, self.conditions),
            format!(
                "Elo: {elo:.2} +/- {elo_error:.2}, nElo: {normalized_elo:.2} +/- {normalized_elo_error:.2}"
            ),
            format!("LOS: {:.2} %, DrawRatio: {:.2} %", 100.0 * los, 100.0 * draw_ratio),
            format!(
                "Games: {games}, Wins: {wins}, Losses: {losses}, Draws: {draws}, Points: {points:.1} ({:.2} %)",
                100.0 * points / games as f64
            ),
        ];
        if !self.is_trinomial {
            let double_draws = (draws - pairs[1] - pairs[3]) / 2;
            let decisive = ratio(pairs[2] - double_draws, double_draws);
            lines[2] +=
                &format!(", PairsRatio: {:.2}", ratio(pairs[3] + pairs[4], pairs[0] + pairs[1]));
            lines.push(format!("Ptnml(0-2): {pairs:?}, WL/DD Ratio: {decisive:.2}"));
        }
        lines
    }

    fn sprt_line(&self, sprt: &SprtState) -> String {
        let (llr, [lower, upper], test) = (sprt.llr, sprt.bounds, sprt.test);
        let percent = 100.0 * llr / if llr < 0.0 { -lower } else { upper };
        if self.style == Convention::Fastchess {
            let leads = format!("[{:.2}, {:.2}]", test.elo0, test.elo1);
            return format!("LLR: {llr:.2} ({percent:.1}%) ({lower:.2}, {upper:.2}) {leads}");
        }
        let verdict = match sprt.accepted {
            Some(Verdict::H0) => " - H0 was accepted",
            Some(Verdict::H1) => " - H1 was accepted",
            None => "",
        };
        let percent = percent.abs();
        format!("SPRT: llr {llr:.2} ({percent:.1}%), lbound {lower:.2}, ubound {upper:.2}{verdict}")
    }
}

fn score_line(Pairing { engine, opponent, performance, .. }: &Pairing) -> String {
    let (Tally { wins, draws, losses, .. }, games) = (performance.tally, performance.tally.games());
    let score = performance.score.unwrap_or_default();
    format!("Score of {engine} vs {opponent}: {wins} - {losses} - {draws}  [{score:.3}] {games}")
}

fn by_games(tally: Tally) -> Approximation {
    Approximation::of_games(tally.wins, tally.draws, tally.losses)
}

fn ratio(part: u64, whole: u64) -> f64 {
    part as f64 / whole as f64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tournament_is_not_rated_after_every_game() {
        let console = Console {
            style: Convention::Cutechess,
            is_trinomial: true,
            rating_interval: 0,
            score_interval: 1,
            games_planned: 3,
            is_duel: false,
            conditions: String::new(),
        };
        assert!(!console.has_score(1));
        assert!(Console { is_duel: true, ..console }.has_score(1));
    }
}
