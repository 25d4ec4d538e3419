//! What every game and player in the catalog must do. A new one is tested by being listed there.
#![expect(clippy::print_stdout, reason = "a failing test shows which game and player it was at")]

use crate::game::{Game, GameEntry, Setting, Settings};
use crate::players::testing::sized;

/// Makes a test of each function, which is called with every game's entry.
macro_rules! for_every_game {
    ($($check:ident),+ $(,)?) => {
        mod every_game {$(
            #[test]
            fn $check() {
                struct Check;
                impl crate::game::GameVisitor for Check {
                    fn visit<G: crate::game::Game>(&mut self, entry: crate::game::GameEntry<G>) {
                        println!("checking {}", G::NAME);
                        super::$check(&entry);
                    }
                }
                crate::catalog::for_each_game(&mut Check);
            }
        )+}
    };
}

mod players;
mod rules;

/// The usual start, and then each variation of the rules and each extreme size that the game has.
fn starts<G: Game>(entry: &GameEntry<G>) -> Vec<G> {
    let usual = Settings::default();
    let sizes = ["1", "2", "1x8", "8x1", "4", "5x3", "8", "19"].map(sized);
    let variations = entry.settings.iter().flat_map(|setting| match setting {
        Setting::Size => sizes.to_vec(),
        Setting::Line => [1, 3, 8].map(|line| Settings { line: Some(line), ..sized("8") }).into(),
        Setting::Swap => ["1", "2", "4"].map(|size| Settings { swap: true, ..sized(size) }).into(),
        Setting::Chess960 => vec![Settings { chess960: true, ..usual }],
    });
    let allowed = variations.filter_map(|settings| G::start(&settings).ok());
    [G::start(&usual).unwrap()].into_iter().chain(allowed).collect()
}
