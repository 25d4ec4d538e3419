//! The random generator behind the option `Seed`.

use crate::game::{OptionError, OptionKind, OptionSpec};

/// A player's random number generator (RNG).
///
/// Setting the seed restarts it and a new game does not, so a seeded match repeats as a whole
/// while its games differ from one another.
#[derive(Default)]
pub(crate) struct SeededRng(fastrand::Rng);

impl SeededRng {
    /// The option `Seed`. Its default, -1, gives different play on every run.
    pub fn option() -> OptionSpec {
        OptionSpec::new("Seed", OptionKind::Spin(-1, -1..=i32::MAX))
    }

    /// Sets `Seed`, and refuses any other name.
    pub fn set_option(&mut self, name: &str, value: &str) -> Result<(), OptionError> {
        let options = [Self::option()];
        let option = OptionSpec::find(&options, name)?;
        // Clients expect a declared range to fit 32 bits, but scripts pass larger seeds too.
        self.0 = match value.trim().parse() {
            Ok(seed) => fastrand::Rng::with_seed(seed),
            Err(_) => option.parse(value).map(|_| fastrand::Rng::new())?,
        };
        Ok(())
    }

    /// An independent generator, for a search thread.
    pub fn fork(&mut self) -> fastrand::Rng {
        self.0.fork()
    }

    /// A seed for another generator.
    pub fn seed(&mut self) -> u64 {
        self.0.u64(..)
    }

    /// One of `choices`, each as likely as the others.
    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> Option<T> {
        // Not `usize`, whose draws differ between 32-bit and 64-bit systems.
        (!choices.is_empty()).then(|| choices[self.0.u32(..choices.len() as u32) as usize])
    }
}
