//! Martin Gardner's matchbox learner (1962). It draws its move as a bead from a box, and after a
//! loss it throws away the last bead that it drew.

mod boxes;
mod explain;
mod file;
mod format;
mod lesson;
mod memory;

use std::path::{Path, PathBuf};

use boxes::{Boxes, Change};
use explain::{Draw, Event};
use format::Fault;
use lesson::Turn;
use memory::Memory;

use super::{NoMove, SeededRng};
use crate::game::{
    Choice, Effort, Evaluation, Learner, Line, OptionKind, OptionSpec, OptionValue, Player,
    PlayerEntry, PlayerError, Record, Report, Request, Settings, Symmetric,
};
use crate::view::{Explanation, Shelf};

const MEMORY: &str = "Memory";
const CLEAR_MEMORY: &str = "Clear Memory";
/// More turns than a game has, for clients that never say that one is over.
const MOST_TURNS: usize = 1000;

/// The player `matchbox`, for a game's list of players.
pub(crate) fn entry<G: Symmetric>() -> PlayerEntry<G> {
    PlayerEntry {
        name: "matchbox",
        about: "draws beads from matchboxes, and learns from each loss",
        effort: Effort::FIXED,
        levels: Vec::new(),
        create: || Box::new(MatchboxPlayer::<G>::new()),
    }
}

struct MatchboxPlayer<G: Symmetric> {
    rng: SeededRng,
    memory: Memory<G>,
    /// The boxes opened in this game. Learning uses them up, so each game teaches once.
    turns: Vec<Turn<G>>,
    last: Option<Event<G>>,
}

impl<G: Symmetric> MatchboxPlayer<G> {
    fn new() -> Self {
        Self {
            rng: SeededRng::default(),
            memory: Memory::without_file(),
            turns: Vec::new(),
            last: None,
        }
    }

    fn forget_game(&mut self) {
        self.turns.clear();
        self.last = None;
    }

    fn note_turn(&mut self, position: &G, drawn: Option<G::Move>) {
        if self.turns.len() == MOST_TURNS {
            self.turns.remove(0);
        }
        self.turns.push(Turn { position: position.clone(), drawn });
    }
}

impl<G: Symmetric> Player<G> for MatchboxPlayer<G> {
    fn options(&self) -> Vec<OptionSpec> {
        vec![
            SeededRng::option(),
            OptionSpec::new(MEMORY, OptionKind::Text(String::new())),
            OptionSpec::new(CLEAR_MEMORY, OptionKind::Button),
        ]
    }

    fn set_option(&mut self, name: &str, value: &str) -> Result<(), PlayerError> {
        let options = self.options();
        let option = OptionSpec::find(&options, name)?;
        match option.name.as_str() {
            CLEAR_MEMORY => return self.forget().map(drop),
            MEMORY => {
                self.memory = match option.parse(value)? {
                    OptionValue::Text(path) if !path.is_empty() => {
                        Memory::in_file(Path::new(&path))?
                    }
                    _ => Memory::without_file(),
                }
            }
            _ => return Ok(self.rng.set_option(name, value)?),
        }
        self.forget_game();
        Ok(())
    }

    fn new_game(&mut self) -> Result<(), PlayerError> {
        self.forget_game();
        Ok(self.memory.refresh()?)
    }

    fn choose(
        &mut self,
        request: &Request<'_, G>,
        progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Choice<G::Move>, PlayerError> {
        let (position, allowed) = (request.record.current(), request.moves());
        let &any_move = allowed.first().ok_or(NoMove)?;
        let boxes = self.memory.boxes_for(position.settings())?;
        let is_new = boxes.place_of(position).is_none();
        let beads = match request.is_replay {
            true => vec![vec![any_move]],
            false => boxes.box_for(position).moves_left(position),
        };
        if is_new {
            self.memory.change(Change::Met(position.clone()));
        }

        let allowed_move =
            |moves: &Vec<G::Move>| moves.iter().copied().find(|it| allowed.contains(it));
        let drawn = self.rng.pick(&beads.iter().filter_map(allowed_move).collect::<Vec<_>>());
        let resigns = beads.is_empty();
        if drawn.is_some() || resigns {
            self.note_turn(position, drawn);
        }
        let best = drawn.or_else(|| self.rng.pick(&allowed)).unwrap_or(any_move);
        self.last = Some(Event::Drew(Draw { position: position.clone(), is_new, drawn, best }));

        let line = Line::new(Evaluation::Centipawns(0), vec![best]);
        progress(&Report::new(1, 1, request.control.elapsed(), vec![line]));
        Ok(Choice { resigns, ..Choice::new(best) })
    }

    fn explain(&self) -> Option<Explanation> {
        Some(explain::explain(self.last.as_ref()?, self.memory.boxes()?))
    }

    fn as_learner(&mut self) -> Option<&mut dyn Learner> {
        Some(self)
    }

    fn game_over(&mut self, record: &Record<G>) -> Result<Option<Explanation>, PlayerError> {
        let Some(lesson) = lesson::lesson(&self.turns, record) else { return Ok(None) };
        self.memory.boxes_for(record.current().settings())?;
        self.turns.clear();
        if let Some(mistake) = &lesson.mistake {
            self.memory.change(Change::ThrewAway(mistake.position.clone(), mistake.drawn));
        }
        self.memory.change(Change::Finished(lesson.verdict));
        self.last = Some(Event::Learned(lesson));
        self.memory.save()?;
        Ok(self.explain())
    }
}

impl<G: Symmetric> Learner for MatchboxPlayer<G> {
    fn shelf(&self) -> Shelf {
        self.memory.boxes().map(explain::shelf).unwrap_or_default()
    }

    fn memory(&self) -> Result<String, PlayerError> {
        Ok(self.memory.boxes().map(format::write).transpose()?.unwrap_or_default())
    }

    fn recall(&mut self, memory: &str) -> Result<(), PlayerError> {
        let boxes =
            format::read(memory.as_bytes()).map_err(|fault| format!("the memory {fault}"))?;
        self.memory = Memory::holding(boxes);
        self.forget_game();
        Ok(())
    }

    fn merge(&mut self, memory: &str, settings: Settings) -> Result<(), PlayerError> {
        let mut merged = Boxes::new(settings);
        self.memory.boxes().into_iter().for_each(|own| merged.merge(own));
        if let Some(other) = format::read::<G>(memory.as_bytes()).map_err(Fault::phrase)? {
            if other.settings != settings {
                let [found, wanted] = [other.settings, settings].map(format::describe::<G>);
                return Err(Fault::OtherGame { found, wanted }.phrase().into());
            }
            merged.merge(&other);
        }
        self.memory = Memory::holding(Some(merged));
        Ok(())
    }

    fn forget(&mut self) -> Result<Option<PathBuf>, PlayerError> {
        let copy = self.memory.clear()?;
        self.forget_game();
        Ok(copy)
    }
}
