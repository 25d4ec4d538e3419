//! A match's `report.html`.

mod charts;

use std::cmp::{Ordering, Reverse};
use std::collections::HashMap;

use maud::{Markup, html};

use super::standings::Snapshot;
use super::summary::{Performance, Summary, label, percent};
use super::tally::Tally;
use crate::view::html::{self, definitions, row, section, table};

pub(super) fn page(summary: &Summary, curve: &[Snapshot]) -> String {
    let title = match summary.duel() {
        Some(duel) => format!("{} vs {}", duel.engine, duel.opponent),
        None => format!("A tournament of {} engines", summary.engines.len()),
    };
    let body = html! {
        (headline(summary))
        (section("Standings", standings(summary)))
        (section("Ratings", charts::ratings(summary)))
        (section("SPRT", charts::sprt(summary, curve)))
        (section("Score over time", charts::scores(summary, curve)))
        (section("Crosstable", crosstable(summary)))
        (section("How games ended", endings(summary)))
        (section("Forfeits", forfeits(summary)))
        (section("Conditions", definitions(&summary.conditions)))
    };
    html::page(&title, body)
}

fn headline(summary: &Summary) -> Markup {
    let games = match (summary.complete, &summary.sprt) {
        (true, _) => format!("{} games", summary.games),
        (false, Some(_)) => format!("{} games so far", summary.games),
        (false, None) => format!("{} of {} games so far", summary.games, summary.games_planned),
    };
    html! {
        p.aside { (summary.title) ", " (games) }
        @if let Some(duel) = summary.duel().filter(|duel| duel.performance.rating.los.is_some()) {
            @let Performance { score, rating, .. } = duel.performance;
            p.lead {
                (duel.engine) " scored " (percent(score)) ": " b { (rating) " Elo" }
                ", with a likelihood of superiority of " (percent(rating.los)) "."
            }
        }
        @for warning in &summary.warnings { p.warning { (warning) } }
    }
}

fn standings(summary: &Summary) -> Markup {
    let rows = summary.ranking().into_iter().map(|engine| {
        let Performance { tally, score, rating } = engine.performance;
        let counts =
            [tally.games(), tally.wins, tally.draws, tally.losses].map(|count| count.to_string());
        let pairs = tally.pairs.map(|count| count.to_string()).join(" · ");
        let figures = counts.into_iter().chain([percent(score), rating.to_string()]);
        row(&engine.name, figures.chain(engine.search_texts()).chain([pairs]))
    });
    html! {
        (table(&["Engine", "Games", "Won", "Drawn", "Lost", "Score", "Elo (95%)", "Depth", "Nodes/s", "Pairs"], rows))
        p.aside {
            @if summary.duel().is_none() { "Elo is fitted to all the games at once, with a mean of zero. " }
            @if let Some(elo) = summary.first_player_advantage {
                "The first player's advantage is " (elo) " Elo. "
            }
            "Depth and speed are means over the engine's moves. "
            "The last column is the pentanomial: the pairs that gave 0, ½, 1, 1½ and 2 points."
        }
    }
}

fn crosstable(summary: &Summary) -> Markup {
    let ranking = summary.ranking();
    let mut tallies: HashMap<[&str; 2], Tally> = HashMap::new();
    for pairing in &summary.pairings {
        let (one, other, tally) = (&*pairing.engine, &*pairing.opponent, pairing.performance.tally);
        for (names, tally) in [([one, other], tally), ([other, one], tally.reversed())] {
            let sum = tallies.entry(names).or_default();
            *sum = sum.plus(tally);
        }
    }
    let cell = |ours: &str, theirs: &str| {
        let Some(&tally) = tallies.get(&[ours, theirs]) else { return html! { "–" } };
        let class = match tally.wins.cmp(&tally.losses) {
            Ordering::Greater => "ahead",
            Ordering::Less => "behind",
            Ordering::Equal => "even",
        };
        html! {
            span class=(class) { (tally.points()) " / " (tally.games()) }
            small { "+" (tally.wins) " =" (tally.draws) " −" (tally.losses) }
            small { (Performance::from(tally).rating) }
        }
    };
    let names = || ranking.iter().map(|engine| engine.name.as_str());
    let rows = names().map(|ours| row(ours, names().map(|theirs| cell(ours, theirs))));
    table(&std::iter::once("Points against").chain(names()).collect::<Vec<_>>(), rows)
}

fn endings(summary: &Summary) -> Markup {
    let forfeits = summary.games - summary.endings.values().sum::<u64>();
    let endings = summary.endings.iter().map(|(reason, &count)| (reason.as_str(), count));
    let mut endings: Vec<_> = endings.chain([("forfeit", forfeits)]).collect();
    endings.retain(|&(_, count)| count > 0);
    endings.sort_by_key(|&(_, count)| Reverse(count));
    let rows = endings.iter().map(|&(reason, count)| row(reason, [count]));
    html! { @if !endings.is_empty() { (table(&["Ending", "Games"], rows)) } }
}

fn forfeits(summary: &Summary) -> Markup {
    let total: u64 = summary.engines.iter().flat_map(|engine| engine.forfeits.values()).sum();
    html! {
        @if total == 0 { p { "None." } }
        @for engine in summary.engines.iter().filter(|engine| !engine.forfeits.is_empty()) {
            p { b { (engine.name) } ": " (engine.forfeits_text()) }
        }
        @for forfeit in &summary.forfeits {
            details {
                summary {
                    "Game " (forfeit.game) ", " (forfeit.engine) ", " (label(forfeit.termination))
                    ": " (forfeit.reason)
                }
                pre {
                    @for line in &forfeit.last_lines { (line) "\n" }
                    @if forfeit.last_lines.is_empty() { "No lines were kept." }
                }
            }
        }
        @if total > summary.forfeits.len() as u64 { p.aside { "The rest are in state.jsonl." } }
    }
}
