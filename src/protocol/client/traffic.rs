//! The log of all that engines are sent and say.

use std::sync::Arc;

use jiff::Timestamp;
use once_cell::sync::OnceCell;

use crate::storage::{AppendFile, WriteError};
use crate::view::printable;

/// Clones share one file. Each line is written at once, so a crash loses none.
#[derive(Clone, Debug)]
pub(crate) struct TrafficLog(Arc<(AppendFile, OnceCell<WriteError>)>);

impl TrafficLog {
    pub fn new(file: AppendFile) -> Self {
        Self(Arc::new((file, OnceCell::new())))
    }

    /// Adds a line after the time. A match matters more than its log, so a failure is only kept.
    pub fn add(&self, line: &str) {
        let (file, failure) = &*self.0;
        if let Err(error) = file.append(&format!("{:.6} {}\n", Timestamp::now(), printable(line))) {
            failure.get_or_init(|| error);
        }
    }

    /// The first write that failed.
    pub fn failure(&self) -> Option<&WriteError> {
        self.0.1.get()
    }
}
