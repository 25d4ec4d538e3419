//! Reading and writing users' files.

mod binary_file;
mod text_file;

pub(crate) use binary_file::read_ordinary_file;
pub(crate) use text_file::{ReadError, TextFile, from_latin1};
