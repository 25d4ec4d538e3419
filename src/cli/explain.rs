//! `CHESS explain`: the move that a player picks, and why.

use std::io::Write;

use anyhow::{anyhow, bail};
use clap::Args;
use serde_json::{Value, json};

use super::game::{GameArgument, GameVerb, players_help};
use super::options::{SearchOptions, option_failure, print_notices};
use crate::game::{Game, GameEntry, OptionSpec, Request, after};
use crate::terminal::wants_colour;
use crate::view::text::{Drawing, explanation_lines};
use crate::view::{BoardView, Candidate, Explanation, Mark, Phrase, Table};

/// The default `MultiPV`, for a player that has the option.
const MULTI_PV: &str = "3";

#[derive(Args)]
#[command(after_long_help = players_help())]
pub(super) struct Explain {
    #[command(flatten)]
    game: GameArgument,
    /// The player to ask [default: the game's first]
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// Print one JSON object in place of the text
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    search: SearchOptions,
}

impl Explain {
    pub fn run(&self) -> anyhow::Result<()> {
        self.game.dispatch(self)
    }
}

impl GameVerb for Explain {
    fn run_with<G: Game>(&self, entry: GameEntry<G>) -> anyhow::Result<()> {
        let record = self.search.position.record(&entry)?;
        let mut player = self.search.player.create(&entry, self.player.as_deref())?;
        let name = entry.player(self.player.as_deref())?.name;
        if OptionSpec::find(&player.options(), "MultiPV").is_ok()
            && !self.search.player.sets("MultiPV")
        {
            player.set_option("MultiPV", MULTI_PV).map_err(option_failure)?;
        }
        let (game, view) = (record.current(), record.current().view());
        if game.legal_moves().is_empty() {
            let reason = view.ending.map(|ending| format!(" ({ending})")).unwrap_or_default();
            let advice = self.search.position.way_back();
            bail!("the game is over{reason}, so there is no move to explain{advice}");
        }

        let request =
            Request { is_analysis: true, ..Request::new(&record, self.search.limits.limits()) };
        let choice = player.choose(&request, &mut |_| {}).map_err(|error| anyhow!(error))?;
        print_notices(player.take_notices())?;
        let explanation = player.explain().unwrap_or_default();
        // Marks describe the position after the move.
        let has_marks = !explanation.marks.is_empty();
        let answer = Answer {
            game: G::NAME,
            position: game.position_text(),
            player: name,
            best: game.move_text(choice.best),
            label: (entry.notation.write)(game, choice.best),
            resigns: choice.resigns,
            side: view.sides[game.seat_to_move()].clone(),
            board: if has_marks { after(game, choice.best).view() } else { view },
            explanation,
        };
        let text = if self.json { answer.json() } else { answer.text() };
        Ok(writeln!(anstream::stdout(), "{text}")?)
    }
}

/// A player's move and its reasons, free of the game's type.
struct Answer {
    game: &'static str,
    position: String,
    player: &'static str,
    best: String,
    label: String,
    resigns: bool,
    side: Phrase,
    board: BoardView,
    explanation: Explanation,
}

impl Answer {
    fn text(&self) -> String {
        let Self { player, label, side, explanation, .. } = self;
        let marks = &explanation.marks;
        let drawing = Drawing { is_coloured: wants_colour(), marks, ..Drawing::default() };
        let action = if self.resigns { "resigns".to_owned() } else { format!("plays {label}") };
        let heading = format!("\n{side} ({player}) {action}.");
        [drawing.lines(&self.board), vec![heading], explanation_lines(explanation)]
            .concat()
            .join("\n")
    }

    /// Scripts rely on this shape, so it is spelled out here, with every phrase as plain text.
    fn json(&self) -> String {
        let Explanation { summary, candidates, marks, tables, .. } = &self.explanation;
        let object = json!({
            "summary": texts(summary),
            "candidates": Value::from_iter(candidates.iter().map(candidate_json)),
            "marks": Value::from_iter(marks.iter().map(mark_json)),
            "tables": Value::from_iter(tables.iter().map(table_json)),
            "game": self.game,
            "position": self.position,
            "player": self.player,
            "move": self.best,
            "label": self.label,
            "resigns": self.resigns,
        });
        format!("{object:#}")
    }
}

fn candidate_json(candidate: &Candidate) -> Value {
    json!({
        "move": candidate.move_text,
        "label": candidate.label,
        "value": candidate.value,
        "unit": candidate.unit,
        "line": candidate.line,
        "note": candidate.note.as_ref().map(Phrase::to_string),
        "replies": Value::from_iter(candidate.replies.iter().map(candidate_json)),
    })
}

fn mark_json(mark: &Mark) -> Value {
    let mut object = json!(mark);
    object["cells"] = json!(mark.cells());
    object["meaning"] = json!(mark.meaning().to_string());
    object
}

fn table_json(table: &Table) -> Value {
    let row =
        |(label, figures): &(Phrase, _)| json!({ "label": label.to_string(), "figures": figures });
    json!({
        "title": table.title.to_string(),
        "columns": texts(&table.columns),
        "rows": Value::from_iter(table.rows.iter().map(row)),
    })
}

fn texts(phrases: &[Phrase]) -> Vec<String> {
    phrases.iter().map(Phrase::to_string).collect()
}
