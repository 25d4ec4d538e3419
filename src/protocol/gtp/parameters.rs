//! The `param` commands. Alone, each lists its settings; with a name and a value, it sets one.

use std::num::{NonZeroU8, NonZeroU16};
use std::time::Duration;

use super::{Arguments, Engine, Reply};
use crate::game::{OptionKind, OptionSpec, PlayerError};
use crate::view::excerpt;

impl Engine {
    pub(super) fn game_parameters(&mut self, mut arguments: Arguments<'_>) -> Reply {
        let swap = &mut self.options.settings.swap;
        match name(&mut arguments).as_deref() {
            None => return Ok(format!("\n[bool] allow_swap {}", u8::from(*swap))),
            Some("allow_swap") => *swap = arguments.last(Arguments::flag)?,
            Some(other) => return Err(unknown(other)),
        }
        Ok(String::new())
    }

    pub(super) fn solver_parameters(&mut self, mut arguments: Arguments<'_>) -> Reply {
        let solver = &mut self.solver;
        match name(&mut arguments).as_deref() {
            None => {
                let (seconds, hash) = (solver.time.as_secs_f64(), solver.mebibytes);
                return Ok(format!(
                    "\n[string] timelimit {seconds}\n[string] hash {hash}\n[string] threads {}",
                    solver.threads
                ));
            }
            Some("timelimit") => solver.time = arguments.last(Arguments::seconds)?,
            Some("hash") => {
                let size: NonZeroU16 = arguments.last(|last| last.number("1 to 65535 MiB"))?;
                solver.mebibytes = size.get();
            }
            Some("threads") => {
                let count: NonZeroU8 = arguments.last(|last| last.number("1 to 255 threads"))?;
                solver.threads = count.get();
            }
            // HexGui's Solve button first asks for live drawings, which it can do without.
            Some("use_guifx") => _ = arguments.last(Arguments::flag)?,
            Some(other) => return Err(unknown(other)),
        }
        Ok(String::new())
    }

    pub(super) fn player_parameters(&mut self, mut arguments: Arguments<'_>) -> Reply {
        let limit = |arguments: Arguments<'_>| {
            let number = arguments.last(|last| last.number("a whole number, or 0 for no limit"));
            number.map(|number: u64| (number > 0).then_some(number))
        };
        match name(&mut arguments).as_deref() {
            None => return Ok(self.list_player_parameters()),
            Some("movetime") => {
                self.limits.move_time = limit(arguments)?.map(Duration::from_millis)
            }
            Some("nodes") => self.limits.nodes = limit(arguments)?,
            Some("ponder") => self.may_ponder = arguments.last(Arguments::flag)?,
            Some(other) => self.set_option(other, arguments)?,
        }
        Ok(String::new())
    }

    fn list_player_parameters(&self) -> String {
        let mut text = format!(
            "\n[string] movetime {}\n[string] nodes {}\n[bool] ponder {}",
            self.limits.move_time.unwrap_or_default().as_millis(),
            self.limits.nodes.unwrap_or(0),
            u8::from(self.may_ponder)
        );
        for (option, given) in self.options.in_force() {
            let or_given = |default: String| given.map_or(default, str::to_owned);
            let (kind, value) = match option.kind.clone() {
                OptionKind::Check(default) => {
                    let is_on = or_given(default.to_string()).trim().eq_ignore_ascii_case("true");
                    ("bool".to_owned(), u8::from(is_on).to_string())
                }
                OptionKind::Button => ("bool".to_owned(), "0".to_owned()),
                OptionKind::Spin(default, _) => {
                    ("string".to_owned(), or_given(default.to_string()))
                }
                OptionKind::Text(default) => ("string".to_owned(), or_given(default)),
                OptionKind::Combo(default, choices) => {
                    (format!("list/{}", choices.join("/")), or_given(default))
                }
            };
            text += &format!("\n[{kind}] {} {value}", parameter_name(&option));
        }
        text
    }

    fn set_option(&mut self, name: &str, arguments: Arguments<'_>) -> Result<(), PlayerError> {
        let mut options = self.options.in_force().into_iter().map(|(option, _)| option);
        let option =
            options.find(|option| parameter_name(option) == name).ok_or_else(|| unknown(name))?;
        let value = match option.kind {
            OptionKind::Check(_) => arguments.last(Arguments::flag)?.to_string(),
            // A box stands in for a button, which HexGui lacks.
            OptionKind::Button if arguments.last(Arguments::flag)? => String::new(),
            OptionKind::Button => return Ok(()),
            _ => arguments.text().to_owned(),
        };
        self.options.set(&option.name, &value)
    }
}

fn name(arguments: &mut Arguments<'_>) -> Option<String> {
    arguments.next().map(str::to_ascii_lowercase)
}

/// An option's name as one word, in GTP's style.
fn parameter_name(option: &OptionSpec) -> String {
    option.name.to_ascii_lowercase().replace(' ', "_")
}

fn unknown(name: &str) -> PlayerError {
    format!("there is no parameter '{}'; the command alone lists them", excerpt(name)).into()
}
