//! What a game's moves add up to: accuracy, counts of errors, and the turning point.

use super::judgement::Judgement;
use super::moves::MoveReview;
use crate::game::{BySeat, Game, GameEntry, GameTree, Heading, Outcome, Seat};
use crate::view::{Language, Phrase, excerpt, phrase};

/// With less of a chance than this, the game has turned already.
const HOPE: f64 = 0.25;

/// A reviewed game, or its first moves while the others are still to come.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct GameReview {
    /// Its place in its file, from 1.
    pub number: usize,
    pub heading: Heading,
    /// What the seats are called, such as "White".
    pub sides: BySeat<String>,
    /// Whether the game calls a forced win a mate.
    pub has_mates: bool,
    /// That of everything that is said about it.
    pub language: Language,
    pub moves: Vec<MoveReview>,
}

/// One player's figures, over any moves.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Tally {
    pub moves: u32,
    /// By [`Judgement`].
    pub errors: [u32; 3],
    pub missed_wins: u32,
    pub only_moves: u32,
    weighted_accuracy: f64,
    weight: f64,
}

impl Tally {
    pub fn add(&mut self, review: &MoveReview) {
        self.moves += 1;
        review.judgement.into_iter().for_each(|judgement| self.errors[judgement as usize] += 1);
        self.missed_wins += u32::from(review.is_missed_win);
        self.only_moves += u32::from(review.is_only_move);
        self.weighted_accuracy += review.weight() * review.accuracy();
        self.weight += review.weight();
    }

    /// From 0 to 100, if there were any moves.
    pub fn accuracy(&self) -> Option<f64> {
        (self.moves > 0).then(|| self.weighted_accuracy / self.weight)
    }

    /// The headings of [`Tally::cells`].
    pub fn headings(language: Language) -> [String; 4] {
        let [inaccuracies, mistakes, blunders] = Judgement::ALL.map(Judgement::plural);
        [phrase!("Accuracy"), inaccuracies, mistakes, blunders].map(|it| it.in_language(language))
    }

    /// Its row in a table.
    pub fn cells(&self) -> [String; 4] {
        let [inaccuracies, mistakes, blunders] = self.errors.map(|count| count.to_string());
        let accuracy = self.accuracy().map_or("-".to_owned(), |accuracy| format!("{accuracy:.0}%"));
        [accuracy, inaccuracies, mistakes, blunders]
    }
}

impl GameReview {
    /// A review with no moves yet.
    pub fn new<G: Game>(
        entry: &GameEntry<G>,
        tree: &GameTree<G>,
        number: usize,
        language: Language,
    ) -> Self {
        let BySeat { first, second } = tree.start.view().sides;
        Self {
            number,
            heading: (entry.records.heading)(tree),
            sides: BySeat {
                first: first.in_language(language),
                second: second.in_language(language),
            },
            has_mates: entry.analysis.has_mates,
            language,
            moves: Vec::new(),
        }
    }

    pub fn moves_of(&self, seat: Seat) -> impl Iterator<Item = &MoveReview> {
        self.moves.iter().filter(move |review| review.seat() == seat)
    }

    pub fn tally(&self, seat: Seat) -> Tally {
        let mut tally = Tally::default();
        self.moves_of(seat).for_each(|review| tally.add(review));
        tally
    }

    /// The first seat's chance at the start, and after each move.
    pub fn chances(&self) -> Vec<f64> {
        let start =
            self.moves.first().map(|first| first.chance_for(Seat::First, first.chance_before));
        let after = self.moves.iter().map(|it| it.chance_for(Seat::First, it.chance_after));
        start.into_iter().chain(after).collect()
    }

    /// The index of the error that did most to decide the game. It is, in this order and as far as
    /// there is one: by a player who still had hope, worse than an inaccuracy, never half won back,
    /// and the costliest. An inaccuracy that was won back decided nothing.
    pub fn turning_point(&self) -> Option<usize> {
        let (mut best_later, mut found) = (BySeat::<f64>::default(), None);
        for (index, review) in self.moves.iter().enumerate().rev() {
            let lasted = best_later[review.seat()] < review.chance_after + review.loss() / 2.0;
            let had_hope = review.chance_before >= HOPE;
            let is_mistake = review.judgement >= Some(Judgement::Mistake);
            let rank = (had_hope, is_mistake, lasted, review.loss());
            let counts = is_mistake || lasted && review.judgement.is_some();
            if counts && found.is_none_or(|(highest, _)| rank >= highest) {
                found = Some((rank, index));
            }
            for seat in Seat::ALL {
                best_later[seat] =
                    best_later[seat].max(review.chance_for(seat, review.chance_after));
            }
        }
        found.map(|(_, index)| index)
    }

    pub fn say(&self, phrase: &Phrase) -> String {
        phrase.in_language(self.language)
    }

    /// A move's marks in words, such as "Blunder, missed mate".
    pub fn verdict(&self, review: &MoveReview) -> Option<String> {
        review.verdict(self.has_mates).map(|verdict| self.say(&verdict))
    }

    /// A player's name, safe to print, or the side's if the file has none.
    pub fn name(&self, seat: Seat) -> String {
        excerpt(self.heading.players[seat].as_ref().unwrap_or(&self.sides[seat]))
    }

    /// The same, with the side.
    pub fn name_and_side(&self, seat: Seat) -> String {
        match self.heading.players[seat] {
            Some(_) => format!("{} ({})", self.name(seat), self.sides[seat]),
            None => self.name(seat),
        }
    }

    /// Such as "Game 3: Ann - Bob".
    pub fn title(&self) -> String {
        let [first, second] = Seat::ALL.map(|seat| self.name(seat));
        format!("{}: {first} - {second}", self.say(&phrase!("Game {number}", number = self.number)))
    }

    /// The result, the event and the date, as far as they are known.
    pub fn details(&self) -> String {
        let result = self.heading.outcome.map(|outcome| match outcome {
            Outcome::Win(seat) => self.say(&phrase!("{side} won", side = self.sides[seat])),
            Outcome::Draw => self.say(&phrase!("Drawn")),
        });
        let parts = [&result, &self.heading.event, &self.heading.date];
        parts.into_iter().flatten().map(|part| excerpt(part)).collect::<Vec<_>>().join(", ")
    }
}
