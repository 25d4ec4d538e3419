//! The state of a match as plain data: `summary.json`, and the source of all other output.

use std::collections::BTreeMap;

use serde::Serialize;

use super::Plan;
use super::standings::Standings;
use super::tally::{Tally, Test};
use crate::game::{Game, Termination};
use crate::statistics::{Rating, RatingList, Sprt, Verdict};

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
    /// In a tournament, where the games tell it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) first_player_advantage: Option<Rating>,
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

/// An engine against all its opponents. In a tournament its Elo is that of the rating list.
#[derive(Serialize)]
pub(super) struct Engine {
    pub name: String,
    #[serde(flatten)]
    pub performance: Performance,
    pub mean_depth: Option<f64>,
    pub nodes_per_second: Option<u64>,
    pub forfeits: BTreeMap<Termination, u64>,
}

/// One engine against another.
#[derive(Serialize)]
pub(super) struct Pairing {
    pub engine: String,
    pub opponent: String,
    #[serde(flatten)]
    pub performance: Performance,
    #[serde(skip)]
    pub whole_pairs: Tally,
}

#[derive(Serialize)]
pub(super) struct SprtState {
    #[serde(flatten)]
    pub test: Sprt,
    #[serde(rename = "trinomial", skip_serializing_if = "std::ops::Not::not")]
    pub is_trinomial: bool,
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
        let list = (names.len() > 2).then(|| standings.rating_list());
        let engines = standings.snapshot().tallies.into_iter().enumerate().map(|(index, tally)| {
            let mut performance = Performance::from(tally);
            if let Some(list) = &list {
                let Rating { elo, elo_low, elo_high, elo_error, .. } = list.ratings[index];
                performance.rating =
                    Rating { elo, elo_low, elo_high, elo_error, ..performance.rating };
            }
            Engine {
                name: names[index].clone(),
                performance,
                mean_depth: standings.searches[index].mean_depth(),
                nodes_per_second: standings.searches[index].nodes_per_second(),
                forfeits: standings.forfeit_counts[index].clone(),
            }
        });
        let tallies = standings.tallies.iter().zip(&standings.paired_tallies);
        let pairings = standings.schedule().pairings().iter().zip(tallies);
        let pairings = pairings.map(|(&[one, other], (&tally, &whole_pairs))| Pairing {
            engine: names[one].clone(),
            opponent: names[other].clone(),
            performance: tally.into(),
            whole_pairs,
        });
        let forfeits = standings.forfeits.iter().map(|forfeit| Forfeit {
            game: forfeit.game,
            engine: names[forfeit.entrant].clone(),
            termination: forfeit.termination,
            reason: forfeit.reason.clone(),
            last_lines: forfeit.last_lines.clone(),
        });
        let unpaired_games = standings.unpaired();
        let mut warnings = match &list {
            None => Vec::from_iter(unpaired_warning(&unpaired_games)),
            Some(list) => list_warnings(list, names),
        };
        warnings.extend(plan.openings.warnings(standings.openings));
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
            first_player_advantage: list.as_ref().and_then(|list| list.advantage),
            sprt: plan.test.map(|Test { sprt: test, is_trinomial }| SprtState {
                test,
                is_trinomial,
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

    /// The part that is worth showing live. In a large field the pairings would be far more.
    #[cfg(feature = "web")]
    pub fn scoreboard(&self) -> serde_json::Value {
        serde_json::json!({
            "complete": self.complete,
            "games": self.games,
            "games_planned": self.games_planned,
            "ranking": self.ranking(),
            "duel": self.duel(),
            "sprt": self.sprt,
        })
    }

    /// The engines from the best to the worst: in a tournament by Elo, and then by score.
    pub(super) fn ranking(&self) -> Vec<&Engine> {
        let mut ranking: Vec<&Engine> = self.engines.iter().collect();
        let score = |engine: &Engine| engine.performance.score.unwrap_or(0.5);
        ranking.sort_by(|one, other| score(other).total_cmp(&score(one)));
        if self.duel().is_none() {
            ranking
                .sort_by(|one, other| other.performance.rating.rank_order(&one.performance.rating));
        }
        ranking
    }

    /// The only pairing of a match between two engines.
    pub(super) fn duel(&self) -> Option<&Pairing> {
        self.pairings.first().filter(|_| self.engines.len() == 2)
    }
}

fn list_warnings(list: &RatingList, names: &[String]) -> Vec<String> {
    let count = list.groups.iter().max().map_or(0, |last| last + 1);
    let members = |group| {
        let names = names.iter().zip(&list.groups).filter(|&(_, &its)| its == group);
        names.map(|(name, _)| name.as_str()).collect::<Vec<_>>().join(", ")
    };
    let groups: Vec<String> = (0..count).map(members).collect();
    let text = "These groups never met, or only through perfect scores, so their ratings cannot be compared";
    Vec::from_iter((count > 1).then(|| format!("{text}: {}.", groups.join("; "))))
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
    /// Its mean depth and its speed, or dashes.
    pub fn search_texts(&self) -> [String; 2] {
        let depth = self.mean_depth.map(|depth| format!("{depth:.1}"));
        let speed = self.nodes_per_second.map(|speed| match speed {
            1_000_000.. => format!("{:.2}M", speed as f64 / 1e6),
            10_000.. => format!("{:.0}k", speed as f64 / 1e3),
            _ => speed.to_string(),
        });
        [depth, speed].map(|text| text.unwrap_or("–".to_owned()))
    }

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
