//! The file of self-play games.
//!
//! It is lines of JSON: a header with the format's version, then one game to a line.

use std::fs::{File, OpenOptions};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::game::Size;
use crate::grid::Point;
use crate::hex::cells::{CellSet, LONGEST_SIDE};

const FORMAT: &str = "matchbox hex games";
const VERSION: u32 = 1;
/// Far more than a game on the largest board takes.
const LONGEST_LINE: u64 = 4 << 20;

#[derive(Serialize, Deserialize)]
struct Header {
    format: String,
    version: u32,
}

/// A game on a square board, up to the point where H-search proved it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Played {
    pub(super) side: u8,
    pub(super) plies: Vec<Ply>,
    /// A file may lack it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) chain: Option<Chain>,
}

/// The winner's stones and the empty cells that its connection relies on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Chain {
    pub is_black: bool,
    pub cells: Vec<CellNumber>,
}

/// A cell, as its row times the side of the board, plus its column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct CellNumber(u16);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Ply {
    pub cell: CellNumber,
    /// The mover's chance after the best move, by the search.
    pub chance: f32,
    /// The policy target, as a weight for each move. Empty for an opening stone or a guess.
    #[serde(rename = "visits")]
    pub policy: Vec<(CellNumber, u32)>,
}

impl CellNumber {
    pub fn new(point: Point, side: u8) -> Self {
        Self(u16::from(point.row) * u16::from(side) + u16::from(point.column))
    }

    pub fn point(self, side: u8) -> Point {
        let side = u16::from(side);
        Point { column: (self.0 % side) as u8, row: (self.0 / side) as u8 }
    }
}

impl Played {
    pub(super) fn size(&self) -> Size {
        Size { columns: self.side, rows: self.side }
    }

    fn check(&self) -> Result<(), String> {
        if !(1..=LONGEST_SIDE).contains(&self.side) {
            return Err(format!("a board cannot have a side of {}", self.side));
        }
        let mut empty = CellSet::whole_board(self.size());
        if self.chain.iter().flat_map(|it| &it.cells).any(|it| it.0 >= u16::from(self.side).pow(2))
        {
            return Err("the winning chain is off the board".to_owned());
        }
        for ply in &self.plies {
            let is_free = |cell: CellNumber| {
                cell.0 < u16::from(self.side).pow(2) && empty.contains(cell.point(self.side))
            };
            if !is_free(ply.cell) || !ply.policy.iter().all(|&(cell, _)| is_free(cell)) {
                return Err("a move is not on an empty cell".to_owned());
            }
            if !(0.0..=1.0).contains(&ply.chance) || ply.policy.iter().any(|it| it.1 == 0) {
                return Err("a chance or a count of visits is out of range".to_owned());
            }
            empty = empty - ply.cell.point(self.side).into();
        }
        Ok(())
    }
}

/// Why the file of games cannot be used.
#[derive(Debug, thiserror::Error)]
#[error("cannot use the Hex games in {}: {cause}", path.display())]
pub(crate) struct GamesError {
    path: PathBuf,
    cause: io::Error,
}

/// The games so far, and the file that holds them.
pub(crate) struct Games {
    path: PathBuf,
    file: File,
    pub(super) played: Vec<Played>,
}

impl Games {
    /// Reads the file, or creates it. A last game that was only partly written is cut off.
    pub fn open(path: &Path) -> Result<Self, GamesError> {
        let open = || {
            let mut options = OpenOptions::new();
            let file = options.read(true).write(true).create(true).truncate(false).open(path)?;
            if !file.metadata()?.is_file() {
                return Err(io::Error::other("it is not an ordinary file"));
            }
            file.try_lock().map_err(|_| io::Error::other("another run is using it"))?;
            let mut games = Self { path: path.to_owned(), file, played: Vec::new() };
            if games.read()? == 0 {
                games.write(&Header { format: FORMAT.to_owned(), version: VERSION })?;
            }
            Ok(games)
        };
        open().map_err(|cause| GamesError { path: path.to_owned(), cause })
    }

    pub fn len(&self) -> usize {
        self.played.len()
    }

    pub(super) fn add(&mut self, game: Played) -> Result<(), GamesError> {
        self.write(&game).map_err(|cause| GamesError { path: self.path.clone(), cause })?;
        self.played.push(game);
        Ok(())
    }

    fn write(&mut self, item: &impl Serialize) -> io::Result<()> {
        self.file.write_all((serde_json::to_string(item)? + "\n").as_bytes())
    }

    /// Leaves the file ready for the next game, and returns the length of what it read.
    fn read(&mut self) -> io::Result<u64> {
        let (length, lacks_line_end) = read_lines(&self.file, &mut |game| self.played.push(game))?;
        self.file.set_len(length)?;
        self.file.seek(SeekFrom::End(0))?;
        if lacks_line_end {
            self.file.write_all(b"\n")?;
        }
        Ok(length)
    }
}

/// Hands over the whole games of a file, and leaves it as it is.
pub(super) fn read_games(path: &Path, on_game: &mut dyn FnMut(Played)) -> Result<(), GamesError> {
    let read = File::open(path).and_then(|file| read_lines(&file, on_game));
    read.map(drop).map_err(|cause| GamesError { path: path.to_owned(), cause })
}

/// Gives the length of the file's sound part, and whether that lacks its last line's end.
fn read_lines(file: &File, on_game: &mut dyn FnMut(Played)) -> io::Result<(u64, bool)> {
    let (mut reader, mut line, mut length) = (BufReader::new(file), Vec::new(), 0);
    let mut lacks_line_end = false;
    for number in 1.. {
        line.clear();
        let read = reader.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line)? as u64;
        let is_unended = !line.ends_with(b"\n") && read < LONGEST_LINE;
        let text = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line).trim_ascii();
        if read == 0 {
            break;
        } else if number == 1 {
            check_header(text)?;
        } else if !text.is_empty() {
            let game = match serde_json::from_slice::<Played>(text) {
                Err(error) if is_unended && error.is_eof() => break,
                Err(error) => Err(error.to_string()),
                Ok(game) => game.check().map(|()| game),
            };
            on_game(game.map_err(|cause| io::Error::other(format!("line {number}: {cause}")))?);
        }
        length += read;
        lacks_line_end = is_unended;
    }
    Ok((length, lacks_line_end))
}

fn check_header(text: &[u8]) -> io::Result<()> {
    match serde_json::from_slice(text) {
        Ok(Header { format, version: VERSION }) if format == FORMAT => Ok(()),
        Ok(Header { format, version }) if format == FORMAT => Err(io::Error::other(format!(
            "it has format version {version}, which needs a newer Matchbox"
        ))),
        _ => Err(io::Error::other("it is some other kind of file")),
    }
}
