//! Defines a game, and plays a match of `minimax` against `random` on it.
//!
//! The game is Snort on a board of 4x4. The players take turns to put a stone on an empty square
//! that is not beside an enemy stone. Whoever cannot move loses.

use matchbox::game::{
    BoardView, BySeat, Game, GameError, Grid, Limits, MoveView, Outcome, Phrase, PieceView,
    PlayerError, Record, Request, Searchable, Seat, Settings, Shade, Shape,
};
use matchbox::players;

/// A square's number is four times its row, plus its column.
#[derive(Clone, Default)]
struct Snort([Option<Seat>; 16]);

impl Snort {
    fn is_free_for(&self, seat: Seat, square: usize) -> bool {
        let distance = |to: usize| (to % 4).abs_diff(square % 4) + (to / 4).abs_diff(square / 4);
        let is_enemy_beside = |other| distance(other) == 1 && self.0[other] == Some(!seat);
        self.0[square].is_none() && !(0..16).any(is_enemy_beside)
    }
}

fn stone(seat: Seat) -> PieceView {
    match seat {
        Seat::First => PieceView::new(Shade::Dark, Shape::Stone, 'b'),
        Seat::Second => PieceView::new(Shade::Light, Shape::Stone, 'w'),
    }
}

impl Game for Snort {
    type Move = usize;

    const NAME: &'static str = "snort";

    fn start(_: &Settings) -> Result<Self, GameError> {
        Ok(Self::default())
    }

    fn from_position_text(text: &str, _: &Settings) -> Result<Self, GameError> {
        let mut game = Self::default();
        for (owner, letter) in game.0.iter_mut().zip(text.chars()) {
            *owner = Seat::ALL.into_iter().find(|&seat| stone(seat).letter == letter);
        }
        let refusal = || GameError::Position(Phrase::new("write b, w or . for each of 16 squares"));
        (game.position_text() == text).then_some(game).ok_or_else(refusal)
    }

    fn position_text(&self) -> String {
        self.0.iter().map(|owner| owner.map_or('.', |seat| stone(seat).letter)).collect()
    }

    fn settings(&self) -> Settings {
        Settings::default()
    }

    fn seat_to_move(&self) -> Seat {
        Seat::ALL[self.0.iter().flatten().count() % 2]
    }

    fn extend_with_moves(&self, moves: &mut Vec<usize>) {
        let seat = self.seat_to_move();
        moves.extend((0..16).filter(|&square| self.is_free_for(seat, square)));
    }

    fn play(&mut self, square: usize) {
        self.0[square] = Some(self.seat_to_move());
    }

    fn outcome(&self) -> Option<Outcome> {
        self.legal_moves().is_empty().then_some(Outcome::Win(!self.seat_to_move()))
    }

    fn move_text(&self, square: usize) -> String {
        format!("{}{}", ['a', 'b', 'c', 'd'][square % 4], square / 4 + 1)
    }

    fn parse_move(&self, text: &str) -> Result<usize, GameError> {
        let found = self.legal_moves().into_iter().find(|&square| self.move_text(square) == text);
        found.ok_or_else(|| GameError::bad_move(text, Phrase::new("it is not free")))
    }

    fn view(&self) -> BoardView {
        let sides = BySeat { first: Phrase::new("Black"), second: Phrase::new("White") };
        let piece_at = |column, row| self.0[usize::from(4 * row + column)].map(stone);
        let mut view = BoardView::new(Grid::Lined, 4, 4, sides, piece_at);
        view.ending = self.outcome().map(|_| Phrase::new("no square is free"));
        view
    }

    fn move_view(&self, square: usize) -> MoveView {
        let mut view = MoveView::default();
        view.to = Some(self.move_text(square));
        view
    }
}

impl Searchable for Snort {
    fn key(&self) -> u128 {
        self.0.iter().fold(0, |key, owner| 3 * key + owner.map_or(0, |seat| seat as u128 + 1))
    }
}

/// How many of the games `minimax` wins. The players take turns to start.
fn play_match(games: usize) -> Result<usize, PlayerError> {
    let (mut minimax, mut random) = (players::minimax::<Snort>(), players::random());
    let (mut limits, mut wins) = (Limits::default(), 0);
    limits.depth = Some(6);
    for number in 1..=games {
        for player in [&mut minimax, &mut random] {
            player.set_option("Seed", &number.to_string())?;
            player.new_game()?;
        }
        let (seat, mut record) = (Seat::ALL[(number - 1) % 2], Record::new(Snort::default()));
        while record.current().outcome().is_none() {
            let is_minimax = record.current().seat_to_move() == seat;
            let player = if is_minimax { &mut minimax } else { &mut random };
            record.play(player.choose(&Request::new(&record, limits), &mut |_| {})?.best);
        }
        let (end, sides) = (record.current(), record.current().view().sides);
        let has_won = end.outcome() == Some(Outcome::Win(seat));
        let moves: Vec<_> = record.moves().iter().map(|&square| end.move_text(square)).collect();
        let verb = if has_won { "wins" } else { "loses" };
        println!("minimax {verb} as {}: {}", sides[seat], moves.join(" "));
        wins += usize::from(has_won);
    }
    Ok(wins)
}

fn main() -> Result<(), PlayerError> {
    let wins = play_match(10)?;
    println!("minimax {wins}, random {}", 10 - wins);
    Ok(())
}

#[test]
fn minimax_beats_random() {
    assert!(play_match(6).unwrap() >= 5);
}

#[test]
fn text_and_view_agree_on_the_squares() {
    let mut game = Snort::from_position_text("b...............", &Settings::default()).unwrap();
    assert!(game.parse_move("a2").is_err());
    game.play(game.parse_move("c2").unwrap());
    let stones = game.view().cells.into_iter().filter_map(|it| Some((it.name, it.piece?.letter)));
    assert!(stones.eq([("c2".to_owned(), 'w'), ("a1".to_owned(), 'b')]));
}
