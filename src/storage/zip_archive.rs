//! The games in a zip archive, as one stream.

use std::collections::VecDeque;
use std::io::{self, Read, Seek};
use std::path::Path;

use self_cell::{MutBorrow, self_cell};
use zip::ZipArchive;
use zip::read::ZipFile;

use super::input::{damaged, extension_of};
use crate::view::phrase;

/// Files of these kinds are read, and any others beside them, such as a README, are passed over.
const GAME_EXTENSIONS: [&str; 6] = ["pgn", "epd", "fen", "sgf", "hsgf", "bin"];

pub(super) trait Source: Read + Seek {}

impl<T: Read + Seek> Source for T {}

type Archive = ZipArchive<Box<dyn Source>>;
type Member<'a> = ZipFile<'a, Box<dyn Source>>;

self_cell!(
    struct OpenMember {
        owner: MutBorrow<Archive>,
        #[not_covariant]
        dependent: Member,
    }
);

/// Files of one kind, in the archive's order, with a line break between them.
pub(super) struct ZipFiles {
    first_name: String,
    current: Option<OpenMember>,
    waiting: VecDeque<usize>,
}

impl ZipFiles {
    pub fn new(source: Box<dyn Source>) -> io::Result<Self> {
        let archive = ZipArchive::new(source).map_err(|error| damaged("zip", error))?;
        let names = (0..archive.len()).filter_map(|at| Some((at, archive.name_for_index(at)?)));
        // Folders end in a slash, and macOS adds a hidden `._NAME` for each file.
        let is_plain = |name: &str| {
            name.rsplit('/').next().is_some_and(|it| !it.is_empty() && !it.starts_with('.'))
        };
        let mut files: Vec<_> = names.filter(|(_, name)| is_plain(name)).collect();
        let kind = |name: &str| extension_of(Path::new(name));
        let holds_games = |(_, name): &(usize, &str)| GAME_EXTENSIONS.contains(&&kind(name)[..]);
        if files.iter().any(holds_games) {
            files.retain(holds_games);
        }
        let Some((&(index, first), rest)) = files.split_first() else {
            return Err(io::Error::other(phrase!("the zip archive is empty")));
        };
        // Polyglot books are sorted, so they cannot be joined.
        let clashes = |(_, name): &&(usize, &str)| kind(name) != kind(first) || kind(name) == "bin";
        if let Some((_, other)) = rest.iter().find(clashes) {
            let cause = phrase!(
                "it holds both {first} and {other}; unpack the one that is meant",
                first = first.to_owned(),
                other = other.to_string()
            );
            return Err(io::Error::other(cause));
        }
        let (first_name, waiting) = (first.to_owned(), rest.iter().map(|file| file.0).collect());
        let current = open(archive, index).map_err(|error| damaged("zip", error))?;
        Ok(Self { first_name, current: Some(current), waiting })
    }

    pub fn first_name(&self) -> &str {
        &self.first_name
    }
}

fn open(archive: Archive, index: usize) -> io::Result<OpenMember> {
    Ok(OpenMember::try_new(MutBorrow::new(archive), |it| it.borrow_mut().by_index(index))?)
}

impl Read for ZipFiles {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Some(current) = self.current.as_mut().filter(|_| !buffer.is_empty()) else {
            return Ok(0);
        };
        if let length @ 1.. = current.with_dependent_mut(|_, member| member.read(buffer))? {
            return Ok(length);
        }
        let Some((ended, next)) = self.current.take().zip(self.waiting.pop_front()) else {
            return Ok(0);
        };
        self.current = Some(open(ended.into_owner().into_inner(), next)?);
        buffer[0] = b'\n';
        Ok(1)
    }
}
