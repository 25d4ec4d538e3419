//! `CHESS spsa`: the search's parameters, as OpenBench's tuner takes them.

use std::io::{self, IsTerminal, Write};

use crate::chess::tunables;

pub(super) fn run() -> anyhow::Result<()> {
    let lines: Vec<_> = tunables::ALL.iter().map(tunables::Tunable::spsa_input).collect();
    let mut output = io::stdout();
    // OpenBench refuses an input that ends with a line break, as a pasted file would.
    let end = if output.is_terminal() { "\n" } else { "" };
    write!(output, "{}{end}", lines.join("\n"))?;
    Ok(output.flush()?)
}
