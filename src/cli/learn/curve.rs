//! The learning curve, drawn a row at a time. Rows cover ever more games, since most of the
//! learning comes early.

use anstyle::{AnsiColor, Style};

use crate::game::Verdict;

const BAR_WIDTH: u64 = 40;
/// Rows end at these games, and at ten times these, and so on.
const ROW_ENDS: [u32; 5] = [10, 20, 30, 50, 70];
/// How lost, drawn and won games are drawn. The shapes differ too, for plain text.
const SHADES: [(&str, Style); 3] = [
    ("█", AnsiColor::Red.on_default()),
    ("▒", AnsiColor::Yellow.on_default()),
    ("·", AnsiColor::Green.on_default()),
];

/// Games lost, drawn and won.
type Tally = [u32; 3];

#[derive(Default)]
pub(super) struct Curve {
    total: Tally,
    row: Tally,
    last_loss: Option<u32>,
}

impl Curve {
    pub fn heading() -> String {
        let [lost, drawn, won] = SHADES.map(|(shape, style)| format!("{style}{shape}{style:#}"));
        columns(
            "games",
            ["lost", "drawn", "won"],
            &format!("{lost} lost  {drawn} drawn  {won} won"),
        )
    }

    pub fn games(&self) -> u32 {
        self.total.iter().sum()
    }

    pub fn add(&mut self, verdict: Verdict) {
        self.total[verdict as usize] += 1;
        self.row[verdict as usize] += 1;
        if verdict == Verdict::Loss {
            self.last_loss = Some(self.games());
        }
    }

    pub fn is_row_full(&self) -> bool {
        let mut games = self.games();
        while games >= 100 && games.is_multiple_of(10) {
            games /= 10;
        }
        ROW_ENDS.contains(&games)
    }

    /// Draws the games since the last row, of which there is at least one.
    pub fn take_row(&mut self) -> String {
        let row = std::mem::take(&mut self.row);
        let (games, last) = (row.iter().sum::<u32>(), self.games());
        let (mut bar, mut counted) = (String::new(), 0);
        // Rounding up keeps a single loss in sight.
        let width = |counted: u32| (u64::from(counted) * BAR_WIDTH).div_ceil(games.into()) as usize;
        for (count, (shape, style)) in row.into_iter().zip(SHADES) {
            let cells = shape.repeat(width(counted + count) - width(counted));
            bar += &format!("{style}{cells}{style:#}");
            counted += count;
        }
        columns(&format!("{}-{last}", last - games + 1), row, &bar)
    }

    pub fn summary(&self) -> String {
        let [lost, drawn, won] = self.total;
        let last_loss = self.last_loss.map(|game| format!(" Its last loss was game {game}."));
        format!("It won {won}, drew {drawn} and lost {lost}.{}", last_loss.unwrap_or_default())
    }
}

fn columns(games: &str, [lost, drawn, won]: [impl std::fmt::Display; 3], bar: &str) -> String {
    format!("{games:>13} {lost:>6} {drawn:>6} {won:>6}  {bar}")
}
