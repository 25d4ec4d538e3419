//! `CHESS train`: one file per task.

mod network;

use clap::{Args, Subcommand};

#[derive(Args)]
pub(super) struct Train {
    #[command(subcommand)]
    task: Task,
}

#[derive(Subcommand)]
enum Task {
    /// Train a network on self-play games
    Network(network::TrainNetwork),
}

impl Train {
    pub fn run(&self) -> anyhow::Result<()> {
        match &self.task {
            Task::Network(task) => task.run(),
        }
    }
}
