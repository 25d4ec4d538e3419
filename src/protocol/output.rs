//! Writes whole lines, from either thread, and formats `option` and `info` lines.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::{Mutex, PoisonError};

use super::Dialect;
use crate::game::{Chances, CurrentMove, Evaluation, Game, Notice, OptionKind, OptionSpec, Report};
use crate::view::is_unprintable;

pub(super) struct Output(Mutex<Box<dyn Write + Send>>);

impl Output {
    pub fn new(writer: impl Write + Send + 'static) -> Self {
        Self(Mutex::new(Box::new(writer)))
    }

    /// Sends lines in one write, so that the client wakes once and nothing comes between them.
    pub fn lines(&self, lines: &[String]) -> io::Result<()> {
        let mut text = String::new();
        for line in lines {
            let line = line.trim_end();
            log::debug!("-> {line}");
            // A line break inside a quoted path or message must not start a line of its own.
            text.push_str(&line.replace(is_unprintable, " "));
            text.push('\n');
        }
        let mut writer = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        writer.write_all(text.as_bytes())?;
        writer.flush()
    }

    pub fn line(&self, line: impl Into<String>) -> io::Result<()> {
        self.lines(&[line.into()])
    }

    /// The answer to `uci` or `ugi`, whose last line is `done`.
    pub fn handshake(&self, options: &[OptionSpec], done: &str) -> io::Result<()> {
        let mut lines = vec![
            format!("id name Matchbox {}", env!("CARGO_PKG_VERSION")),
            "id author the Matchbox developers".to_owned(),
        ];
        lines.extend(options.iter().map(option_line));
        lines.push(done.to_owned());
        self.lines(&lines)
    }

    /// Sends each text that is not empty as an `info string`.
    pub fn info_strings(&self, texts: &[String]) -> io::Result<()> {
        let texts = texts.iter().filter(|text| !text.is_empty());
        self.lines(&texts.map(|text| format!("info string {text}")).collect::<Vec<_>>())
    }

    pub fn error(&self, cause: impl Display) -> io::Result<()> {
        self.line(format!("info string ERROR {cause}"))
    }

    pub fn notices(&self, notices: Vec<Notice>) -> io::Result<()> {
        notices.into_iter().try_for_each(|notice| match notice {
            Notice::Remark(text) => self.line(format!("info string {text}")),
            Notice::Fault(cause) => self.error(cause),
        })
    }
}

fn option_line(option: &OptionSpec) -> String {
    let kind = match &option.kind {
        OptionKind::Check(default) => format!("check default {default}"),
        OptionKind::Spin(default, range) => {
            format!("spin default {default} min {} max {}", range.start(), range.end())
        }
        OptionKind::Combo(default, choices) => {
            format!("combo default {default} var {}", choices.join(" var "))
        }
        OptionKind::Text(default) if default.is_empty() => "string default <empty>".to_owned(),
        OptionKind::Text(default) => format!("string default {default}"),
        OptionKind::Button => "button".to_owned(),
    };
    format!("option name {} type {kind}", option.name)
}

/// One `info` line for each principal variation (PV) of a report, or one for its `currmove`.
pub(super) fn info_lines<G: Game>(
    game: &G,
    report: &Report<G::Move>,
    dialect: Dialect,
) -> Vec<String> {
    if let Some(CurrentMove { chosen, number, depth }) = report.current_move {
        let text = game.move_text(chosen);
        return vec![format!("info depth {depth} currmove {text} currmovenumber {number}")];
    }
    let optional = |name, value: Option<u32>| value.map(|value| format!(" {name} {value}"));
    let selective_depth = optional("seldepth", report.selective_depth).unwrap_or_default();
    let hash_full = optional("hashfull", report.hash_full).unwrap_or_default();
    let hits = report.tablebase_hits.map(|hits| format!(" tbhits {hits}")).unwrap_or_default();
    let speed = u128::from(report.nodes) * 1_000_000 / report.elapsed.as_micros().max(1);
    let lines = report.lines.iter().zip(1..).map(|(line, rank)| {
        format!(
            "info depth {}{selective_depth} multipv {rank} score {}{} nodes {} nps {speed}\
             {hash_full}{hits} time {}{}",
            report.depth,
            score(line.evaluation, dialect),
            line.chances.map(chances).unwrap_or_default(),
            report.nodes,
            report.elapsed.as_millis(),
            pv(game, &line.moves),
        )
    });
    lines.collect()
}

/// UCI counts a mate in the winner's moves, and UGI in plies.
pub(super) fn score(evaluation: Evaluation, dialect: Dialect) -> String {
    let distance = |plies: u32| match dialect {
        Dialect::Uci => i64::from(plies.div_ceil(2)),
        Dialect::Ugi => i64::from(plies),
    };
    match evaluation {
        Evaluation::Centipawns(centipawns) => format!("cp {centipawns}"),
        Evaluation::WinIn(plies) => format!("mate {}", distance(plies)),
        Evaluation::LossIn(plies) => format!("mate {}", -distance(plies)),
    }
}

fn chances(Chances { win, draw, loss }: Chances) -> String {
    format!(" wdl {win} {draw} {loss}")
}

fn pv<G: Game>(game: &G, moves: &[G::Move]) -> String {
    let mut text = String::from(if moves.is_empty() { "" } else { " pv" });
    let mut game = game.clone();
    for &next in moves {
        text.push(' ');
        text.push_str(&game.move_text(next));
        game.play(next);
    }
    text
}
