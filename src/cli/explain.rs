//! `CHESS explain`: the move that a player picks, and why.

use std::io::Write;

use anyhow::{anyhow, bail};
use clap::Args;
use serde_json::{Value, json};

use super::game::{GameArgument, GameVerb, players_help};
use super::options::{LimitOptions, PlayerOptions, PositionOptions, option_failure, print_notices};
use crate::game::{Game, GameEntry, OptionSpec, Request};
use crate::terminal::wants_colour;
use crate::view::text::{Drawing, explanation_lines};
use crate::view::{Candidate, Explanation, Mark, Phrase, Table};

/// How many moves a player that can search several is asked for, unless `MultiPV` is given.
const LINES: &str = "3";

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
    position: PositionOptions,
    #[command(flatten)]
    limits: LimitOptions,
    #[command(flatten)]
    options: PlayerOptions,
}

impl Explain {
    pub fn run(&self) -> anyhow::Result<()> {
        self.game.dispatch(self)
    }
}

impl GameVerb for Explain {
    fn run_with<G: Game>(&self, entry: GameEntry<G>) -> anyhow::Result<()> {
        let record = self.position.record(&entry)?;
        let mut player = self.options.create(&entry, self.player.as_deref())?;
        let name = entry.player(self.player.as_deref())?.name;
        if OptionSpec::find(&player.options(), "MultiPV").is_ok() && !self.options.sets("MultiPV") {
            player.set_option("MultiPV", LINES).map_err(option_failure)?;
        }
        let (game, view) = (record.current(), record.current().view());
        if game.legal_moves().is_empty() {
            let reason = view.ending.map(|ending| format!(" ({ending})")).unwrap_or_default();
            let advice = self.position.way_back(&record);
            bail!("the game is over{reason}, so there is no move to explain{advice}");
        }

        let request = Request { is_analysis: true, ..Request::new(&record, self.limits.limits()) };
        let choice = player.choose(&request, &mut |_| {}).map_err(|error| anyhow!(error))?;
        print_notices(player.take_notices())?;
        let explanation = player.explain().unwrap_or_default();
        let label = (entry.notation.write)(game, choice.best);

        let text = if self.json {
            let mut object = explanation_json(&explanation);
            object["game"] = json!(G::NAME);
            object["position"] = json!(game.position_text());
            object["player"] = json!(name);
            object["move"] = json!(game.move_text(choice.best));
            object["label"] = json!(label);
            object["resigns"] = json!(choice.resigns);
            format!("{object:#}")
        } else {
            let marks = &explanation.marks;
            // Marks describe what the move brings about.
            let mut shown = game.clone();
            if !marks.is_empty() {
                shown.play(choice.best);
            }
            let board = Drawing { is_coloured: wants_colour(), marks, ..Drawing::default() };
            let deed = if choice.resigns { "resigns".to_owned() } else { format!("plays {label}") };
            let heading = format!("\n{} ({name}) {deed}.", view.sides[game.seat_to_move()]);
            [board.lines(&shown.view()), vec![heading], explanation_lines(&explanation)]
                .concat()
                .join("\n")
        };
        Ok(writeln!(anstream::stdout(), "{text}")?)
    }
}

// Scripts rely on this shape, so it is spelled out here, with every phrase as plain text.
fn explanation_json(explanation: &Explanation) -> Value {
    json!({
        "summary": texts(&explanation.summary),
        "candidates": Value::from_iter(explanation.candidates.iter().map(candidate_json)),
        "marks": Value::from_iter(explanation.marks.iter().map(mark_json)),
        "tables": Value::from_iter(explanation.tables.iter().map(table_json)),
    })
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
