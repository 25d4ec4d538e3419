//! Reading and writing users' files.
//!
//! Every file is replaced through [`write_file`] or a [`Draft`], under one rule: a command replaces
//! only a file that it wrote itself and that has not changed since, or one named with `--force`.

mod append;
mod binary_file;
mod checksum;
mod envelope;
mod folder;
mod input;
mod lock;
#[cfg(test)]
mod tests;
mod text_file;
mod write;
mod zip_archive;

pub(crate) use append::AppendFile;
pub(crate) use binary_file::read_ordinary_file;
pub(crate) use envelope::{Envelope, EnvelopeError};
pub(crate) use folder::OutputFolder;
pub(crate) use input::{Input, input_name};
pub(crate) use lock::FileLock;
pub(crate) use text_file::{ReadError, TextFile, decode_text};
pub(crate) use write::{
    Cause as WriteCause, Draft, Replace, Stamp, WriteError, check_writable, is_stream, resolve,
    unused_name, write_file,
};
