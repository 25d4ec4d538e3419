//! `CHESS cpu`: the code path in use, and those that this CPU can run.

use std::io::{self, Write};

use crate::cpu::Tier;

pub(super) fn run() -> anyhow::Result<()> {
    let available: Vec<_> = Tier::available().iter().map(Tier::to_string).collect();
    Ok(writeln!(io::stdout(), "using: {}\navailable: {}", Tier::current(), available.join(" "))?)
}
