//! Reads a whole file that a user has named, whatever the name turns out to stand for.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// The first `most_bytes` of a file, or `None` for anything else, such as a folder or a pipe.
pub(crate) fn read_ordinary_file(path: &Path, most_bytes: u64) -> io::Result<Option<Vec<u8>>> {
    // Opening a pipe could wait for ever.
    if !path.metadata()?.is_file() {
        return Ok(None);
    }
    let mut bytes = Vec::new();
    File::open(path)?.take(most_bytes).read_to_end(&mut bytes)?;
    Ok(Some(bytes))
}
