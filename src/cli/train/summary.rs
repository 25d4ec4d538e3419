//! `CHESS train summary`: counts what a data set holds.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;

use crate::chess::train::summary;

#[derive(Args)]
pub(super) struct Summary {
    /// Files of self-play games
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
}

impl Summary {
    pub fn run(&self) -> anyhow::Result<()> {
        Ok(write!(io::stdout(), "{}", summary::Summary::of(&self.files)?)?)
    }
}
