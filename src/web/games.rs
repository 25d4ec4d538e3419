//! The games on offer, behind one trait, so that the rest of the server is compiled only once.

use serde::Serialize;
use serde_json::{Value, json};

use super::message::{Answer, Line, Question, Refusal, Task, Work, answer_with};
use super::thinking::{self, Players, TaskHandle};
use super::{judging, learning, limits, records, scene, tree};
use crate::game::{
    BySeat, Effort, Game, GameEntry, GameTree, GameVisitor, Level, OptionSpec, Setting, Settings,
    Size,
};
use crate::storage::decode_text;
use crate::view::{Phrase, PieceView, excerpt, phrase};

/// Columns are named by letters.
const LONGEST_SIDE: u8 = 26;

/// Every game that the catalog has shown it.
#[derive(Default)]
pub(crate) struct Games(Vec<(&'static str, Box<dyn Hosted>)>);

impl GameVisitor for Games {
    fn visit<G: Game>(&mut self, entry: GameEntry<G>) {
        self.0.push((G::NAME, Box::new(entry)));
    }
}

impl Games {
    pub(super) fn named(&self, name: &str) -> Result<&dyn Hosted, Refusal> {
        let found = self.0.iter().find(|(each, _)| *each == name).map(|(_, game)| game.as_ref());
        found.ok_or_else(|| Refusal(phrase!("there is no game '{quoted}'", quoted = excerpt(name))))
    }

    /// All that a page must know before it asks anything.
    pub(super) fn welcome(&self) -> Answer {
        let games = self.0.iter().map(|(_, game)| game.listing());
        Ok(json!({
            "games": games.collect::<Result<Vec<_>, _>>()?,
            "longest_thought": limits::LONGEST_THOUGHT.as_millis(),
            "most_file_bytes": limits::MOST_FILE_BYTES,
            "most_games": limits::MOST_GAMES,
        }))
    }
}

/// A game as the page is told of it.
#[derive(Serialize)]
pub(super) struct Listing {
    name: &'static str,
    title: &'static str,
    rules: &'static [&'static str],
    settings: &'static [Setting],
    first_settings: Settings,
    side_lengths: Option<Value>,
    side_names: BySeat<Phrase>,
    pieces: BySeat<Option<PieceView>>,
    players: Vec<PlayerListing>,
    extension: &'static str,
}

#[derive(Serialize)]
struct PlayerListing {
    name: &'static str,
    about: &'static str,
    effort: Effort,
    levels: Vec<Level>,
    learns: bool,
    ranks_lines: bool,
}

/// A game, whatever its type.
pub(super) trait Hosted: Send + Sync {
    fn listing(&self) -> Result<Listing, Refusal>;

    fn answer(&self, line: &Line, question: &Question) -> Answer;

    fn work(
        &self,
        line: &Line,
        task: &Task,
        players: &mut Players,
        handle: &TaskHandle<'_>,
    ) -> Answer;
}

impl<G: Game> Hosted for GameEntry<G> {
    fn listing(&self) -> Result<Listing, Refusal> {
        let start = G::start(&Settings::default())?;
        let players = self.players.iter().map(|listed| {
            let mut player = (listed.create)();
            PlayerListing {
                name: listed.name,
                about: listed.about,
                effort: listed.effort,
                levels: listed.levels.clone(),
                learns: player.as_learner().is_some(),
                ranks_lines: OptionSpec::find(&player.options(), thinking::MULTI_PV).is_ok(),
            }
        });
        let has_sizes = self.settings.contains(&Setting::Size);
        Ok(Listing {
            name: G::NAME,
            title: self.title,
            rules: self.rules,
            settings: self.settings,
            first_settings: self.first_settings,
            side_lengths: has_sizes.then(|| side_lengths(|settings| G::start(settings).is_ok())),
            side_names: start.view().sides,
            pieces: first_pieces(start),
            players: players.collect(),
            extension: self.records.extension,
        })
    }

    fn answer(&self, line: &Line, question: &Question) -> Answer {
        match question {
            Question::Deal => {
                let start =
                    (self.openings.random_start)(&line.settings, &mut fastrand::Rng::new())?;
                tree::describe(self, &GameTree::new(start))
            }
            Question::Spell => tree::describe(self, &GameTree::bare(&line.replay()?)),
            Question::Look => answer_with(&scene::scene(self, line.replay()?.current())),
            Question::WhyNot(text) => answer_with(&scene::objection(self, &line.replay()?, text)),
            Question::Read(upload) => records::read(self, line.settings, upload),
            Question::Write(draft) => records::write(self, line.replay()?.start(), draft),
        }
    }

    fn work(
        &self,
        line: &Line,
        task: &Task,
        players: &mut Players,
        handle: &TaskHandle<'_>,
    ) -> Answer {
        let record = line.replay()?;
        if let Work::Judge { is_last } = task.work {
            let reviewer = players.reviewer(self);
            return judging::judge(self, reviewer, &record, is_last, handle.control);
        }
        let listed = self.player(Some(&task.player))?;
        let player = players.ready(listed, &record)?;
        if let Some(memory) = &task.memory {
            learning::learner(player)?.recall(memory)?;
        }
        let mut answer = match &task.work {
            Work::Think(wanted) => {
                thinking::set_level(listed, player, record.current(), wanted.level)?;
                thinking::think(self, player, &record, wanted, handle)?
            }
            Work::Learn { seats, resigned } => learning::learn(player, &record, seats, *resigned)?,
            Work::Practise { seats, games } => {
                limits::check_practice(*games, task.memory.as_deref().unwrap_or_default())?;
                let seats = seats.iter().copied().cycle().take(*games as usize).collect();
                learning::practise(player, record.start(), seats, handle.control)?
            }
            Work::Merge(bytes) => {
                limits::check_file(bytes.len())?;
                learning::learner(player)?.merge(&decode_text(bytes), record.start().settings())?;
                json!({})
            }
            Work::Foresee => json!({ "outcome": learning::foresee(self, record.start()) }),
            Work::Shelf | Work::Judge { .. } => json!({}),
        };
        answer["learner"] = learning::knowledge(player.as_learner())?;
        Ok(answer)
    }
}

/// The numbers of columns, and of rows, that some board of the game has.
fn side_lengths(accepts: fn(&Settings) -> bool) -> Value {
    let fits = |columns, rows| {
        accepts(&Settings { size: Some(Size { columns, rows }), ..Settings::default() })
    };
    let lengths = || 1..=LONGEST_SIDE;
    let columns = lengths().filter(|&columns| lengths().any(|rows| fits(columns, rows)));
    let rows = lengths().filter(|&rows| lengths().any(|columns| fits(columns, rows)));
    json!({ "columns": columns.collect::<Vec<_>>(), "rows": rows.collect::<Vec<_>>() })
}

/// A piece to stand for each seat: the one that makes its first move.
fn first_pieces<G: Game>(mut game: G) -> BySeat<Option<PieceView>> {
    let mut pieces = BySeat::default();
    for _ in 0..2 {
        let Some(&first) = game.legal_moves().first() else { break };
        let (seat, reached) = (game.seat_to_move(), game.move_view(first).to);
        game.play(first);
        let cell = game.view().cells.into_iter().find(|cell| Some(&cell.name) == reached.as_ref());
        pieces[seat] = cell.and_then(|cell| cell.piece);
    }
    pieces
}
