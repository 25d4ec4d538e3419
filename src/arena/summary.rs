//! The state of a match as plain data: `summary.json`, and the source of all other output.

use std::collections::BTreeMap;

use serde::Serialize;

use super::Plan;
use super::standings::{Standings, Tally};
use crate::game::{Game, Termination};
use crate::statistics::{Rating, Sprt, Verdict};

#[derive(Serialize)]
pub(crate) struct Summary {
    version: u32,
    pub(super) game: &'static str,
    #[serde(skip)]
    pub(super) title: &'static str,
    /// Whether all the games were played, or the SPRT decided.
    pub complete: bool,
    pub games: u64,
    pub(super) games_planned: u64,
    /// The games, counted from 1, that Elo, LOS and the SPRT leave out for want of their pair.
    pub(super) unpaired_games: Vec<u64>,
    /// In the order of the command line.
    pub(super) engines: Vec<Engine>,
    pub(super) pairings: Vec<Pairing>,
    pub(super) sprt: Option<SprtState>,
    pub(super) endings: BTreeMap<String, u64>,
    pub(super) forfeits: Vec<Forfeit>,
    #[serde(serialize_with = "as_map")]
    pub(super) conditions: Vec<(String, String)>,
    pub(super) warnings: Vec<String>,
}

/// Results, and what they say about strength.
#[derive(Clone, Copy, Serialize)]
pub(super) struct Performance {
    #[serde(flatten)]
    pub tally: Tally,
    pub score: Option<f64>,
    #[serde(flatten)]
    pub rating: Rating,
}

/// An engine against all its opponents.
#[derive(Serialize)]
pub(super) struct Engine {
    pub name: String,
    #[serde(flatten)]
    pub performance: Performance,
    pub forfeits: BTreeMap<Termination, u64>,
}

/// One engine against another.
#[derive(Serialize)]
pub(super) struct Pairing {
    pub engine: String,
    pub opponent: String,
    #[serde(flatten)]
    pub performance: Performance,
}

#[derive(Serialize)]
pub(super) struct SprtState {
    #[serde(flatten)]
    pub test: Sprt,
    pub llr: f64,
    pub bounds: [f64; 2],
    pub accepted: Option<Verdict>,
}

#[derive(Serialize)]
pub(super) struct Forfeit {
    pub game: u64,
    pub engine: String,
    pub termination: Termination,
    pub reason: String,
    pub last_lines: Vec<String>,
}

fn as_map<S: serde::Serializer>(pairs: &[(String, String)], to: S) -> Result<S::Ok, S::Error> {
    to.collect_map(pairs.iter().map(|(label, value)| (label, value)))
}

impl From<Tally> for Performance {
    fn from(tally: Tally) -> Self {
        Self { tally, score: tally.score(), rating: Rating::of(&tally.pairs) }
    }
}

impl Summary {
    pub(super) fn new<G: Game>(plan: &Plan<G>, names: &[String], standings: &Standings) -> Self {
        let totals = standings.snapshot().tallies.into_iter().zip(&standings.forfeit_counts);
        let engines = names.iter().zip(totals).map(|(name, (tally, forfeits))| Engine {
            name: name.clone(),
            performance: tally.into(),
            forfeits: forfeits.clone(),
        });
        let pairings = plan.schedule.pairings().iter().zip(&standings.tallies);
        let pairings = pairings.map(|(&[one, other], &tally)| Pairing {
            engine: names[one].clone(),
            opponent: names[other].clone(),
            performance: tally.into(),
        });
        let forfeits = standings.forfeits.iter().map(|forfeit| Forfeit {
            game: forfeit.game,
            engine: names[forfeit.entrant].clone(),
            termination: forfeit.termination,
            reason: forfeit.reason.clone(),
            last_lines: forfeit.last_lines.clone(),
        });
        let rounds_played = standings.games.div_ceil(2 * standings.tallies.len() as u64);
        let unpaired_games = standings.unpaired();
        let mut warnings = Vec::from_iter(unpaired_warning(&unpaired_games));
        warnings.extend(plan.openings.warnings(rounds_played));
        warnings.extend((standings.unbalanced > 0).then(|| {
            format!(
                "Too few random openings are balanced, so {} of the games started from the most \
                 level of the rest.",
                standings.unbalanced
            )
        }));
        Self {
            version: 1,
            game: G::NAME,
            title: plan.title,
            complete: standings.games == plan.schedule.games() || standings.verdict.is_some(),
            games: standings.games,
            games_planned: plan.schedule.games(),
            unpaired_games,
            engines: engines.collect(),
            pairings: pairings.collect(),
            sprt: plan.sprt.map(|test| SprtState {
                test,
                llr: standings.llr,
                bounds: test.bounds(),
                accepted: standings.verdict,
            }),
            endings: standings.endings.clone(),
            forfeits: forfeits.collect(),
            conditions: plan.conditions.clone(),
            warnings,
        }
    }

    pub fn json(&self) -> String {
        serde_json::to_string_pretty(self).expect("every key is a string") + "\n"
    }

    /// The engines from the best score to the worst.
    pub(super) fn ranking(&self) -> Vec<&Engine> {
        let mut ranking: Vec<&Engine> = self.engines.iter().collect();
        let score = |engine: &Engine| engine.performance.score.unwrap_or(0.5);
        ranking.sort_by(|one, other| score(other).total_cmp(&score(one)));
        ranking
    }

    /// The only pairing of a match between two engines.
    pub(super) fn duel(&self) -> Option<&Pairing> {
        self.pairings.first().filter(|_| self.pairings.len() == 1)
    }
}

fn unpaired_warning(games: &[u64]) -> Option<String> {
    const MOST_NAMED: usize = 10;
    let named: Vec<String> = games.iter().take(MOST_NAMED).map(u64::to_string).collect();
    let which = match games.len() {
        0 => return None,
        1 => format!("game {}, whose opening was", named[0]),
        2..=MOST_NAMED => format!("games {}, whose openings were", named.join(", ")),
        all => {
            format!("games {} and {} more, whose openings were", named.join(", "), all - MOST_NAMED)
        }
    };
    Some(format!("Elo, LOS and the pairs leave out {which} played from one side only."))
}

impl Engine {
    /// Such as "out of time (1), crash (2)".
    pub fn forfeits_text(&self) -> String {
        let counts =
            self.forfeits.iter().map(|(&kind, count)| format!("{} ({count})", label(kind)));
        counts.collect::<Vec<_>>().join(", ")
    }
}

impl SprtState {
    pub fn text(&self) -> String {
        let (Sprt { elo0, elo1, .. }, [lower, upper]) = (self.test, self.bounds);
        let verdict = match self.accepted {
            Some(Verdict::H1) => format!("H1 accepted: the lead is nearer {elo1} than {elo0}"),
            Some(Verdict::H0) => format!("H0 accepted: the lead is nearer {elo0} than {elo1}"),
            None => "undecided".to_owned(),
        };
        format!("LLR {:.2} ({lower:.2}, {upper:.2}), {verdict}", self.llr)
    }
}

pub(super) fn label(termination: Termination) -> &'static str {
    match termination {
        Termination::Rules => "by the rules",
        Termination::Resignation => "resignation",
        Termination::Adjudication => "adjudication",
        Termination::Time => "out of time",
        Termination::IllegalMove => "illegal move",
        Termination::Crash => "crash",
        Termination::Stall => "stall",
        Termination::Flood => "flood of output",
        Termination::NotText => "output that is not text",
    }
}

/// A share as a percentage, or a dash for none.
pub(super) fn percent(share: Option<f64>) -> String {
    share.map_or("–".to_owned(), |share| format!("{:.1}%", 100.0 * share))
}
