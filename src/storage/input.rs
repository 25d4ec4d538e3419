//! The bytes of a file or of standard input, decompressed as they are read.

use std::cell::Cell;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use ruzstd::decoding::errors::{FrameDecoderError, ReadFrameHeaderError};
use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};

use super::ReadError;
use super::text_file::io_phrase;
use super::zip_archive::ZipFiles;
use crate::view::phrase;

/// Compressed input may grow to this size, and beyond it to [`MOST_RATIO`] times its own. Real
/// games grow about tenfold.
const FREE_BYTES: u64 = 256 << 20;
const MOST_RATIO: u64 = 500;
/// That of `zstd --long=31`, the largest that the program writes.
const MOST_ZSTD_WINDOW: u64 = 1 << 31;
/// A zip archive has its index at the end, so one from a pipe is held in memory.
const MOST_PIPED_ZIP_BYTES: u64 = 256 << 20;

/// A stream of bytes. If it is gzip, Zstandard, bzip2 or zip, which its signature tells, reading
/// gives what it holds.
pub(crate) struct Input<'a> {
    reader: Box<dyn Read + 'a>,
    extension: String,
    /// The compression, if any.
    format: Option<&'static str>,
    packed_bytes: Rc<Cell<u64>>,
    unpacked_bytes: u64,
}

impl<'a> Input<'a> {
    /// Opens a file, or standard input for `-`.
    pub fn open(path: &Path) -> Result<Self, ReadError> {
        if path == Path::new("-") {
            return Self::new(io::stdin(), path);
        }
        let file = File::open(path)?;
        let seekable = file.metadata()?.is_file().then(|| file.try_clone()).transpose()?;
        Self::unpack(Box::new(file), seekable, path)
    }

    /// Reads any stream. `name` gives the extension.
    pub fn new(source: impl Read + 'a, name: &Path) -> Result<Self, ReadError> {
        Self::unpack(Box::new(source), None, name)
    }

    fn unpack(
        mut source: Box<dyn Read + 'a>,
        seekable: Option<File>,
        name: &Path,
    ) -> Result<Self, ReadError> {
        let mut head = Vec::new();
        source.by_ref().take(6).read_to_end(&mut head)?;
        let packed_bytes = Rc::new(Cell::new(0));
        let source = Counted(Cursor::new(head.clone()).chain(source), packed_bytes.clone());
        let mut name = without_packing_extension(name);
        let (format, reader): (_, Box<dyn Read>) = match head[..] {
            [0x1f, 0x8b, 8, ..] => {
                (Some("gzip"), Box::new(flate2::read::MultiGzDecoder::new(source)))
            }
            [b'B', b'Z', b'h', b'1'..=b'9', b'1' | 0x17, ..] => {
                (Some("bzip2"), Box::new(bzip2::read::MultiBzDecoder::new(source)))
            }
            // `pzstd` starts with a skippable frame.
            [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => {
                (Some("Zstandard"), Box::new(ZstdFrames::new(source)))
            }
            [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => {
                let files = match seekable {
                    Some(file) => {
                        packed_bytes.set(file.metadata()?.len());
                        ZipFiles::new(Box::new(BufReader::new(file)))?
                    }
                    None => ZipFiles::new(Box::new(Cursor::new(piped_zip(source)?)))?,
                };
                name = files.first_name().into();
                (Some("zip"), Box::new(files))
            }
            [0xfd, b'7', b'z', b'X', b'Z', ..] => return Err(ReadError::Packed("xz")),
            [b'7', b'z', 0xbc, 0xaf, ..] => return Err(ReadError::Packed("7z")),
            [b'R', b'a', b'r', b'!', 0x1a, ..] => return Err(ReadError::Packed("RAR")),
            _ => (None, Box::new(source)),
        };
        let extension = extension_of(&name);
        if matches!(&extension[..], "tar" | "tgz") {
            return Err(ReadError::Packed("tar"));
        }
        Ok(Self { reader, extension, format, packed_bytes, unpacked_bytes: 0 })
    }

    /// The extension of what it holds, in lower case: `pgn` for `games.PGN.zst`.
    pub fn extension(&self) -> &str {
        &self.extension
    }

    /// Whether it is compressed, so that the file itself cannot be searched in place.
    pub fn is_compressed(&self) -> bool {
        self.format.is_some()
    }
}

impl Read for Input<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Some(format) = self.format else { return self.reader.read(buffer) };
        let length = self.reader.read(buffer).map_err(|error| damaged(format, error))?;
        self.unpacked_bytes += length as u64;
        if self.unpacked_bytes > FREE_BYTES.max(MOST_RATIO * self.packed_bytes.get()) {
            let (free, ratio) = (FREE_BYTES >> 20, MOST_RATIO);
            let cause = phrase!(
                "it unpacks to over {free} MiB and over {ratio} times its size",
                free,
                ratio
            );
            return Err(io::Error::other(cause));
        }
        Ok(length)
    }
}

pub(super) fn damaged(format: &'static str, cause: impl Into<io::Error>) -> io::Error {
    io::Error::other(phrase!(
        "its {format} data is damaged, cut off or unsupported ({cause})",
        format,
        cause = io_phrase(&cause.into())
    ))
}

/// What a message calls the input at `path`.
pub(crate) fn input_name(path: &Path) -> String {
    if path == "-" { "standard input".to_owned() } else { path.display().to_string() }
}

pub(super) fn extension_of(name: &Path) -> String {
    name.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Whether a name ends like that of a compressed file that can be read.
pub(super) fn is_packed(name: &Path) -> bool {
    matches!(&extension_of(name)[..], "gz" | "zst" | "zstd" | "bz2" | "zip")
}

fn without_packing_extension(name: &Path) -> PathBuf {
    if is_packed(name) { name.with_extension("") } else { name.to_owned() }
}

fn piped_zip(source: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if source.take(MOST_PIPED_ZIP_BYTES + 1).read_to_end(&mut bytes)? as u64 > MOST_PIPED_ZIP_BYTES
    {
        let most = MOST_PIPED_ZIP_BYTES >> 20;
        return Err(io::Error::other(phrase!(
            "a zip archive in a pipe may have at most {most} MiB",
            most
        )));
    }
    Ok(bytes)
}

/// Counts the bytes that are read.
struct Counted<R>(R, Rc<Cell<u64>>);

impl<R: Read> Read for Counted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).inspect(|&length| self.1.update(|count| count + length as u64))
    }
}

/// All the frames of a Zstandard stream. The library decodes one at a time.
struct ZstdFrames<R> {
    source: BufReader<R>,
    decoder: FrameDecoder,
}

impl<R: Read> ZstdFrames<R> {
    fn new(source: R) -> Self {
        let mut decoder = FrameDecoder::new();
        decoder.set_max_window_size(MOST_ZSTD_WINDOW);
        Self { source: BufReader::new(source), decoder }
    }
}

impl<R: Read> Read for ZstdFrames<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Self { source, decoder } = self;
        while decoder.can_collect() == 0 {
            if !decoder.is_finished() {
                let one_block = BlockDecodingStrategy::UptoBlocks(1);
                decoder
                    .decode_blocks(&mut *source, one_block)
                    .or(Err(io::ErrorKind::InvalidData))?;
                continue;
            }
            let stored = decoder.get_checksum_from_data();
            if stored.is_some() && stored != decoder.get_calculated_checksum() {
                return Err(io::Error::other(phrase!("wrong checksum")));
            }
            if source.fill_buf()?.is_empty() {
                return Ok(0);
            }
            match decoder.reset(&mut *source) {
                Err(FrameDecoderError::ReadFrameHeaderError(ReadFrameHeaderError::SkipFrame {
                    length,
                    ..
                })) => drop(io::copy(&mut source.take(length.into()), &mut io::sink())?),
                started => started.map_err(io::Error::other)?,
            }
        }
        decoder.read(buffer)
    }
}
