//! `CHESS explain`: the move that a player picks and why, and why not another.

mod answer;

use std::io::Write;

use anyhow::{Context, anyhow, bail};
use clap::Args;

use super::failure::bad_usage;
use super::game::{GameArgument, GameVerb, players_help};
use super::options::{LanguageOption, SearchOptions, option_failure, print_notices};
use crate::game::{Finding, Game, GameEntry, OptionSpec, Player, Record, Request};
use crate::view::text::Wording;
use answer::{Answer, Opinion};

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
    /// Judge this move too: its value, its refutation and what that wins (repeatable)
    #[arg(long, value_name = "MOVE")]
    why_not: Vec<String>,
    /// Add the tables of evaluation terms and piece values
    #[arg(long)]
    details: bool,
    #[command(flatten)]
    reasons: LanguageOption,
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

    fn create<G: Game>(&self, entry: &GameEntry<G>) -> anyhow::Result<Box<dyn Player<G>>> {
        let mut player = self.search.player.create(entry, self.player.as_deref())?;
        if OptionSpec::find(&player.options(), "MultiPV").is_ok()
            && !self.search.player.sets("MultiPV")
        {
            player.set_option("MultiPV", MULTI_PV).map_err(option_failure)?;
        }
        Ok(player)
    }

    /// The moves to judge: the one that the file's game went on with, and those of `--why-not`.
    fn questions<G: Game>(
        &self,
        entry: &GameEntry<G>,
        game: &G,
    ) -> anyhow::Result<Vec<(G::Move, bool)>> {
        let played = self.search.position.played_move().map(|text| (text, true));
        let asked = self.why_not.iter().map(|text| (text.as_str(), false));
        let read = |(text, is_played)| {
            let found = game.parse_move(text).or_else(|_| (entry.notation.read)(game, text));
            Ok((found.map_err(|error| bad_usage(format!("--why-not: {error}")))?, is_played))
        };
        played.into_iter().chain(asked).map(read).collect()
    }

    /// Judges moves beside `best`. With none, the player has not searched, and one that does takes over.
    fn opinions<G: Game>(
        &self,
        entry: &GameEntry<G>,
        record: &Record<G>,
        questions: Vec<(G::Move, bool)>,
        mut judge: Box<dyn Player<G>>,
        best: Option<Finding<G::Move>>,
    ) -> anyhow::Result<Vec<Opinion>> {
        let limits = self.search.limits.limits();
        let best = match best {
            _ if questions.is_empty() => return Ok(Vec::new()),
            Some(best) => best,
            None => {
                let searcher = entry.players.iter().find(|listed| listed.effort.time);
                judge =
                    (searcher.context("this game has no player that can judge a move")?.create)();
                Finding::search(judge.as_mut(), record, limits, &[])
                    .map_err(|error| anyhow!(error))?
            }
        };
        let opinion = |(asked, is_played)| {
            let explanation = best.compare(asked, entry, judge.as_mut(), record, limits);
            Ok(Opinion { is_played, explanation: explanation.map_err(|error| anyhow!(error))? })
        };
        questions.into_iter().map(opinion).collect()
    }
}

impl GameVerb for Explain {
    fn run_with<G: Game>(&self, entry: GameEntry<G>) -> anyhow::Result<()> {
        let record = self.search.position.record(&entry)?;
        let (mut player, listed) = (self.create(&entry)?, entry.player(self.player.as_deref())?);
        let game = record.current();
        if game.legal_moves().is_empty() {
            let reason =
                game.view().ending.map(|ending| format!(" ({ending})")).unwrap_or_default();
            let advice = self.search.position.way_back();
            bail!("the game is over{reason}, so there is no move to explain{advice}");
        }
        let questions = self.questions(&entry, game)?;

        let request =
            Request { is_analysis: true, ..Request::new(&record, self.search.limits.limits()) };
        let mut line = None;
        let choice = (player.choose(&request, &mut |report| line = report.lines.first().cloned()))
            .map_err(|error| anyhow!(error))?;
        print_notices(player.take_notices())?;
        let explanation = player.explain().unwrap_or_default();
        let best = Finding::new(line, &explanation).filter(|_| listed.effort.time);
        let answer = Answer {
            opinions: self.opinions(&entry, &record, questions, player, best)?,
            wording: Wording { language: self.reasons.language, has_details: self.details },
            entry: &entry,
            player: listed.name,
            game,
            choice,
            explanation,
        };
        let text = if self.json { answer.json() } else { answer.text() };
        Ok(writeln!(anstream::stdout(), "{text}")?)
    }
}
