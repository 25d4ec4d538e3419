//! One player's recurring kinds of error, over any number of games.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::game::{GameReview, Tally};
use super::moves::MoveReview;
use crate::game::{Heading, Motif, Phase, Seat, Verdict};
use crate::view::{Language, Phrase, excerpt, phrase};

const MOST_EXAMPLES: usize = 3;

/// Its size does not grow with the number of games.
pub(crate) struct Habits {
    /// As it was asked for.
    pub name: String,
    pub language: Language,
    pub games: u32,
    /// Losses, draws and wins.
    pub results: [u32; 3],
    pub overall: Tally,
    pub phases: BTreeMap<Phase, Tally>,
    kinds: BTreeMap<Kind, Habit>,
}

/// What a mistake or a blunder allowed, or what it missed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Kind {
    pub motif: Option<Motif>,
    pub is_missed: bool,
    /// Material changes hands with no tactic to name.
    pub is_plain_material: bool,
}

#[derive(Default)]
pub(crate) struct Habit {
    pub count: u32,
    pub points_lost: f64,
    /// The costliest first.
    pub examples: Vec<Example>,
}

pub(crate) struct Example {
    pub game: usize,
    /// The move's index in that game.
    pub index: usize,
    pub title: String,
    loss: f64,
}

impl Habits {
    pub fn new(name: &str, language: Language) -> Self {
        Self {
            name: name.trim().to_owned(),
            language,
            games: 0,
            results: [0; 3],
            overall: Tally::default(),
            phases: BTreeMap::new(),
            kinds: BTreeMap::new(),
        }
    }

    /// The seats that `name` has in a game: those with that whole name, in any case and order of
    /// words, or else those with all its words, as "Kasparov" is in "Kasparov, Garry".
    pub fn seats(name: &str, heading: &Heading) -> Vec<Seat> {
        let wanted = words(name);
        let seats_where = |fits: &dyn Fn(&[String]) -> bool| -> Vec<_> {
            let is_named = |&seat: &Seat| {
                heading.players[seat].as_deref().is_some_and(|own| fits(&words(own)))
            };
            Seat::ALL.into_iter().filter(is_named).collect()
        };
        let whole = seats_where(&|own| own == wanted);
        if whole.is_empty() {
            seats_where(&|own| wanted.iter().all(|word| own.contains(word)))
        } else {
            whole
        }
    }

    pub fn add(&mut self, game: &GameReview) {
        let seats = Self::seats(&self.name, &game.heading);
        self.games += u32::from(!seats.is_empty());
        if let (Some(outcome), &[seat]) = (game.heading.outcome, &seats[..]) {
            self.results[Verdict::of(outcome, seat) as usize] += 1;
        }
        for (index, review) in game.moves.iter().enumerate() {
            if seats.contains(&review.seat()) {
                self.add_move(game.number, index, review);
            }
        }
    }

    fn add_move(&mut self, game: usize, index: usize, review: &MoveReview) {
        self.overall.add(review);
        if let Some(phase) = review.phase {
            self.phases.entry(phase).or_default().add(review);
        }
        if review.is_serious() {
            let motif = review.reason.motifs.first().copied();
            let is_plain_material = motif.is_none() && review.reason.is_about_material;
            let kind = Kind { motif, is_missed: review.reason.is_missed_chance, is_plain_material };
            let habit = self.kinds.entry(kind).or_default();
            habit.count += 1;
            habit.points_lost += review.loss();
            habit.examples.push(Example {
                game,
                index,
                title: review.title(),
                loss: review.loss(),
            });
            habit.examples.sort_by(|one, other| other.loss.total_cmp(&one.loss));
            habit.examples.truncate(MOST_EXAMPLES);
        }
    }

    /// The commonest first, and those with no name last.
    pub fn kinds(&self) -> Vec<(Kind, &Habit)> {
        let mut kinds: Vec<_> = self.kinds.iter().map(|(&kind, habit)| (kind, habit)).collect();
        let is_nameless = |kind: &Kind| kind.motif.is_none() && !kind.is_plain_material;
        kinds.sort_by_key(|(kind, habit)| (is_nameless(kind), Reverse(habit.count)));
        kinds
    }

    /// Such as "Ann: 12 games (5 won, 1 drawn, 6 lost)".
    pub fn title(&self) -> String {
        let ([lost, drawn, won], games) = (self.results, self.games);
        let games = if games == 1 { phrase!("1 game") } else { phrase!("{games} games", games) };
        let results =
            phrase!("{games} ({won} won, {drawn} drawn, {lost} lost)", games, won, drawn, lost);
        format!("{}: {}", excerpt(&self.name), self.say(&results))
    }

    pub fn say(&self, phrase: &Phrase) -> String {
        phrase.in_language(self.language)
    }

    /// The headings of a table of [`Habits::kinds`].
    pub fn headings(&self) -> [String; 4] {
        [
            phrase!("Kind of error"),
            phrase!("Times"),
            phrase!("Points lost"),
            phrase!("The costliest"),
        ]
        .map(|heading| self.say(&heading))
    }

    /// The figures for all moves and for each phase, each with its label.
    pub fn rows(&self) -> Vec<(String, Tally)> {
        let label = |phase, count: u32| match phase {
            None => phrase!("All moves ({count})", count),
            Some(Phase::Opening) => phrase!("Opening ({count})", count),
            Some(Phase::Middlegame) => phrase!("Middlegame ({count})", count),
            Some(Phase::Endgame) => phrase!("Endgame ({count})", count),
        };
        let phases = self.phases.iter().map(|(&phase, &tally)| (Some(phase), tally));
        let all = [(None, self.overall)].into_iter().chain(phases);
        all.map(|(phase, tally)| (self.say(&label(phase, tally.moves)), tally)).collect()
    }
}

impl Kind {
    pub fn name(self) -> Phrase {
        match (self.motif, self.is_missed) {
            (Some(Motif::HangingPiece), false) => phrase!("Left a piece hanging"),
            (Some(motif), false) => phrase!("Allowed: {motif}", motif = motif.name()),
            (Some(motif), true) => phrase!("Missed: {motif}", motif = motif.name()),
            (None, true) if self.is_plain_material => phrase!("Missed a gain of material"),
            (None, false) if self.is_plain_material => phrase!("Lost material"),
            (None, true) => phrase!("Missed another chance"),
            (None, false) => phrase!("Other errors"),
        }
    }
}

fn words(name: &str) -> Vec<String> {
    let words = name.split(|next: char| next.is_whitespace() || next == ',');
    let mut words: Vec<_> = words.filter(|word| !word.is_empty()).map(str::to_lowercase).collect();
    words.sort();
    words
}
