//! `report.html`: one page with no scripts, which loads nothing.

mod charts;

use super::standings::Snapshot;
use super::summary::{Engine, Performance, Summary, label, percent};
use crate::view::printable;

const STYLE: &str = include_str!("style.css");

pub(super) fn page(summary: &Summary, curve: &[Snapshot]) -> String {
    let title = escape(&match summary.duel() {
        Some(duel) => format!("{} vs {}", duel.engine, duel.opponent),
        None => format!("A tournament of {} engines", summary.engines.len()),
    });
    let sections = [
        ("Standings", standings(summary)),
        ("Ratings", charts::ratings(summary)),
        ("SPRT", summary.sprt.as_ref().map(|sprt| charts::sprt(sprt, curve)).unwrap_or_default()),
        ("Score over time", charts::scores(summary, curve)),
        ("Crosstable", crosstable(summary)),
        ("How games ended", endings(summary)),
        ("Forfeits", forfeits(summary)),
        ("Conditions", conditions(summary)),
    ];
    let sections = sections.iter().filter(|(_, body)| !body.is_empty());
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <meta http-equiv=\"Content-Security-Policy\" \
         content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
         <title>{title}</title>\n<style>\n{STYLE}</style>\n</head>\n<body>\n\
         <h1>{title}</h1>\n{}{}</body>\n</html>\n",
        headline(summary),
        each(sections, |(heading, body)| format!("<h2>{heading}</h2>\n{body}\n")),
    )
}

/// Text that stays text, between tags or in an attribute.
fn escape(text: &str) -> String {
    let entities = [("&", "&amp;"), ("<", "&lt;"), (">", "&gt;"), ("\"", "&quot;"), ("'", "&#39;")];
    entities.into_iter().fold(printable(text), |text, (raw, entity)| text.replace(raw, entity))
}

/// The markup for each item, in a row.
fn each<T>(items: impl IntoIterator<Item = T>, markup: impl FnMut(T) -> String) -> String {
    items.into_iter().map(markup).collect()
}

fn table(headings: &[&str], rows: &str) -> String {
    let headings = each(headings, |heading| format!("<th scope=\"col\">{}</th>", escape(heading)));
    format!(
        "<div class=\"wide\"><table>\n<thead><tr>{headings}</tr></thead>\n\
         <tbody>\n{rows}</tbody></table></div>"
    )
}

fn row(heading: &str, cells: &str) -> String {
    format!("<tr><th scope=\"row\">{}</th>{cells}</tr>\n", escape(heading))
}

fn headline(summary: &Summary) -> String {
    let games = match (summary.complete, &summary.sprt) {
        (true, _) => format!("{} games", summary.games),
        (false, Some(_)) => format!("{} games so far", summary.games),
        (false, None) => format!("{} of {} games so far", summary.games, summary.games_planned),
    };
    let lead = each(summary.duel().filter(|duel| duel.performance.rating.los.is_some()), |duel| {
        let Performance { score, rating, .. } = duel.performance;
        format!(
            "<p class=\"lead\">{} scored {}: <b>{rating} Elo</b>, with a likelihood of \
             superiority of {}.</p>\n",
            escape(&duel.engine),
            percent(score),
            percent(rating.los)
        )
    });
    let warnings =
        each(&summary.warnings, |text| format!("<p class=\"warning\">{}</p>\n", escape(text)));
    format!("<p class=\"aside\">{}, {games}</p>\n{lead}{warnings}", summary.title)
}

fn standings(summary: &Summary) -> String {
    let rows = each(summary.ranking(), |Engine { name, performance, .. }| {
        let Performance { tally, score, rating } = performance;
        let counts =
            [tally.games(), tally.wins, tally.draws, tally.losses].map(|count| count.to_string());
        let pairs = tally.pairs.map(|count| count.to_string()).join(" · ");
        let cells = counts.into_iter().chain([percent(*score), rating.to_string(), pairs]);
        row(name, &each(cells, |cell| format!("<td>{cell}</td>")))
    });
    table(&["Engine", "Games", "Won", "Drawn", "Lost", "Score", "Elo (95%)", "Pairs"], &rows)
        + "<p class=\"aside\">Elo is against the engine's own opponents. Each opening is played \
           from both sides; the last column counts the pairs that gave 0, ½, 1, 1½ and 2 points.</p>"
}

fn crosstable(summary: &Summary) -> String {
    let ranking = summary.ranking();
    let cell = |ours: &str, theirs: &str| {
        let tally = summary.pairings.iter().find_map(|pairing| {
            let (names, tally) =
                ((&*pairing.engine, &*pairing.opponent), pairing.performance.tally);
            (names == (ours, theirs))
                .then_some(tally)
                .or((names == (theirs, ours)).then(|| tally.reversed()))
        });
        let Some(tally) = tally else { return "<td>–</td>".to_owned() };
        let class = match tally.wins.cmp(&tally.losses) {
            std::cmp::Ordering::Greater => "ahead",
            std::cmp::Ordering::Less => "behind",
            std::cmp::Ordering::Equal => "even",
        };
        format!(
            "<td class=\"{class}\">{} / {}<small>+{} ={} −{}</small><small>{}</small></td>",
            tally.points(),
            tally.games(),
            tally.wins,
            tally.draws,
            tally.losses,
            Performance::from(tally).rating
        )
    };
    let rows = each(&ranking, |ours| {
        row(&ours.name, &each(&ranking, |theirs| cell(&ours.name, &theirs.name)))
    });
    let names = ranking.iter().map(|engine| engine.name.as_str());
    table(&std::iter::once("Points against").chain(names).collect::<Vec<_>>(), &rows)
}

fn endings(summary: &Summary) -> String {
    let forfeits = summary.games - summary.endings.values().sum::<u64>();
    let endings = summary.endings.iter().map(|(reason, &count)| (reason.as_str(), count));
    let mut endings: Vec<_> = endings.chain([("forfeit", forfeits)]).collect();
    endings.retain(|&(_, count)| count > 0);
    endings.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    let rows = each(endings, |(reason, count)| row(reason, &format!("<td>{count}</td>")));
    if rows.is_empty() { rows } else { table(&["Ending", "Games"], &rows) }
}

fn forfeits(summary: &Summary) -> String {
    if summary.forfeits.is_empty() {
        return "<p>None.</p>".to_owned();
    }
    let forfeiters = summary.engines.iter().filter(|engine| !engine.forfeits.is_empty());
    let counts = each(forfeiters, |engine| {
        format!("<p><b>{}</b>: {}</p>\n", escape(&engine.name), engine.forfeits_text())
    });
    let details = each(&summary.forfeits, |forfeit| {
        let lines = each(&forfeit.last_lines, |line| escape(line) + "\n");
        format!(
            "<details><summary>Game {}, {}, {}: {}</summary><pre>{}</pre></details>\n",
            forfeit.game,
            escape(&forfeit.engine),
            label(forfeit.termination),
            escape(&forfeit.reason),
            if lines.is_empty() { "No lines were kept." } else { &lines }
        )
    });
    let total: u64 = summary.engines.iter().flat_map(|engine| engine.forfeits.values()).sum();
    let is_cut = total > summary.forfeits.len() as u64;
    counts
        + &details
        + if is_cut { "<p class=\"aside\">The rest are in state.jsonl.</p>" } else { "" }
}

fn conditions(summary: &Summary) -> String {
    let rows = each(&summary.conditions, |(label, value)| {
        format!("<dt>{}</dt><dd>{}</dd>\n", escape(label), escape(value))
    });
    format!("<dl>\n{rows}</dl>")
}
