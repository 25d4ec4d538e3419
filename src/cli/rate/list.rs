//! The rating list, as JSON and as text.

use serde::Serialize;

use super::results::Results;
use crate::statistics::{Givens, Rating, RatingList};
use crate::view::printable;
use crate::view::text::columns;

#[derive(Serialize)]
pub(super) struct List {
    version: u32,
    games: u64,
    /// By group, and in each from the best to the worst.
    players: Vec<Player>,
    /// `None` if the games cannot tell it.
    first_player_advantage: Option<Estimate>,
    warnings: Vec<String>,
}

#[derive(Serialize)]
struct Player {
    name: String,
    #[serde(flatten)]
    estimate: Estimate,
    games: u64,
    wins: u64,
    draws: u64,
    losses: u64,
    /// From 1. No games relate the ratings of two groups.
    group: usize,
    anchor: bool,
}

/// A figure that would be infinite is `None`.
#[derive(Clone, Copy, Serialize)]
struct Estimate {
    elo: Option<f64>,
    elo_error: Option<f64>,
    elo_low: Option<f64>,
    elo_high: Option<f64>,
}

impl From<Rating> for Estimate {
    fn from(Rating { elo, elo_error, elo_low, elo_high, .. }: Rating) -> Self {
        Self { elo, elo_error, elo_low, elo_high }
    }
}

impl List {
    pub fn new(results: Results, givens: &Givens, mut warnings: Vec<String>) -> Self {
        for (count, cause) in [
            (results.unfinished, "with no result"),
            (results.unnamed, "with a player that has no name"),
            (results.against_itself, "with one name on both sides"),
        ] {
            warnings.extend((count > 0).then(|| format!("Games left out {cause}: {count}.")));
        }
        let (games, (mut names, encounters)) = (results.games, results.into_parts());
        let list = RatingList::fit(names.len(), &encounters, givens);
        let mut tallies = vec![[0; 3]; names.len()];
        for encounter in &encounters {
            let [first, second] = encounter.players.map(|player| player as usize);
            for (result, count) in encounter.results.into_iter().map(u64::from).enumerate() {
                tallies[first][result] += count;
                tallies[second][2 - result] += count;
            }
        }
        let mut order: Vec<usize> = (0..names.len()).collect();
        order.sort_by(|&one, &other| {
            let by_rating = list.ratings[other].rank_order(&list.ratings[one]);
            list.groups[one].cmp(&list.groups[other]).then(by_rating)
        });
        let player = |index: usize| {
            let [wins, draws, losses] = tallies[index];
            Player {
                name: std::mem::take(&mut names[index]),
                estimate: list.ratings[index].into(),
                games: wins + draws + losses,
                wins,
                draws,
                losses,
                group: list.groups[index] + 1,
                anchor: givens.anchors.iter().any(|&(anchor, _)| anchor == index),
            }
        };
        let players: Vec<Player> = order.into_iter().map(player).collect();
        warnings.extend(fit_warnings(&list, &players));
        let warnings = warnings.iter().map(|warning| printable(warning)).collect();
        let first_player_advantage = list.advantage.map(Estimate::from);
        Self { version: 1, games, players, first_player_advantage, warnings }
    }

    pub fn lines(&self) -> Vec<String> {
        let heading = ["Player", "Elo", "± (95%)", "Games", "Won", "Drawn", "Lost", "Score"];
        let groups: Vec<_> = self.players.chunk_by(|one, other| one.group == other.group).collect();
        let mut lines = Vec::new();
        for players in &groups {
            lines.extend((groups.len() > 1).then(|| format!("Group {}", players[0].group)));
            let rows =
                std::iter::once(heading.map(str::to_owned)).chain(players.iter().map(Player::row));
            lines.extend(columns(&rows.collect::<Vec<_>>()));
            lines.push(String::new());
        }
        let advantage = match self.first_player_advantage {
            Some(Estimate { elo: Some(elo), elo_error: Some(0.0), .. }) => {
                format!("{elo:+.1}, as given")
            }
            Some(Estimate { elo: Some(elo), elo_error: Some(error), .. }) => {
                format!("{elo:+.1} ± {error:.1}")
            }
            _ => "taken as 0, since these games cannot tell it".to_owned(),
        };
        lines.push(format!("Games: {}. The first player's advantage: {advantage}", self.games));
        lines.extend(self.warnings.iter().map(|warning| format!("Note: {warning}")));
        lines
    }
}

impl Player {
    fn row(&self) -> [String; 8] {
        let (elo, error) = match self.estimate {
            Estimate { elo: Some(elo), .. } if self.anchor => {
                (format!("{elo:.1}"), "anchor".to_owned())
            }
            Estimate { elo: Some(elo), elo_error: Some(error), .. } => {
                (format!("{elo:.1}"), format!("{error:.1}"))
            }
            Estimate { elo: Some(elo), .. } => (format!("{elo:.1}"), "reference".to_owned()),
            Estimate { elo_low: Some(low), .. } => (format!("at least {low:.0}"), "–".to_owned()),
            Estimate { elo_high: Some(high), .. } => (format!("at most {high:.0}"), "–".to_owned()),
            _ => ("unknown".to_owned(), "–".to_owned()),
        };
        let score = 100.0 * (self.wins as f64 + self.draws as f64 / 2.0) / self.games as f64;
        let [games, wins, draws, losses] =
            [self.games, self.wins, self.draws, self.losses].map(|it| it.to_string());
        [self.name.clone(), elo, error, games, wins, draws, losses, format!("{score:.1}%")]
    }
}

fn fit_warnings(list: &RatingList, players: &[Player]) -> Vec<String> {
    const MOST_NAMED: usize = 5;
    let some_of = |names: Vec<String>, separator| match names.len() {
        ..=MOST_NAMED => names.join(separator),
        all => format!("{} and {} more", names[..MOST_NAMED].join(separator), all - MOST_NAMED),
    };
    let names = |players: &mut dyn Iterator<Item = &Player>| {
        some_of(players.map(|it| it.name.clone()).collect(), ", ")
    };
    let groups: Vec<_> = players.chunk_by(|one, other| one.group == other.group).collect();
    let mut warnings = Vec::new();
    if groups.len() > 1 {
        let are_anchored = groups.iter().all(|group| group.iter().any(|player| player.anchor));
        let so = if are_anchored {
            "only the anchors relate their ratings"
        } else {
            "their ratings cannot be compared"
        };
        let members = some_of(groups.iter().map(|group| names(&mut group.iter())).collect(), "; ");
        warnings.push(format!(
            "These groups never met, or only through perfect scores, so {so}: {members}."
        ));
    }
    let unrated = names(&mut players.iter().filter(|player| player.estimate.elo.is_none()));
    if !unrated.is_empty() {
        warnings.push(format!("Only perfect scores link these players to the rest, so they have no finite rating: {unrated}."));
    }
    if list.has_rough_errors {
        warnings.push(
            "In so large a field, each error takes the opponents' ratings as exact.".to_owned(),
        );
    }
    warnings
}
