//! The option `--teacher FILE[=WEIGHT]`.

use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;

use crate::chess::Network;
use crate::chess::train::network::Teacher;
use crate::cli::train::within;

#[derive(Clone)]
pub(super) struct TeacherOption {
    path: PathBuf,
    weight: f32,
}

impl TeacherOption {
    pub fn load(&self) -> anyhow::Result<Teacher> {
        Ok(Teacher::new(Network::load(&self.path)?, self.weight))
    }
}

impl fmt::Display for TeacherOption {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}={}", self.path.display(), self.weight)
    }
}

impl FromStr for TeacherOption {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (path, weight) = text.rsplit_once('=').unwrap_or((text, "1"));
        let weight = within(0.001..=1000.0)(weight).map_err(|cause| {
            format!("for the weight, {cause}; if the '=' is part of the file's name, add '=1'")
        })?;
        if path.is_empty() {
            return Err("name a network's file".to_owned());
        }
        Ok(Self { path: path.into(), weight })
    }
}
