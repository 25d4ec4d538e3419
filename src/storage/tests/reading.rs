//! Encodings, line endings and compression.

use std::io::{self, Cursor, Read, Write};
use std::path::Path;

use encoding_rs::{WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};

use crate::storage::{Input, TextFile, decode_text};

fn lines(source: impl Read) -> Result<Vec<(usize, String)>, String> {
    let mut file = TextFile::new(source, "txt").map_err(|error| error.to_string())?;
    let mut lines = Vec::new();
    while let Some((number, line)) = file.next_line().map_err(|error| error.to_string())? {
        lines.push((number, line.to_owned()));
    }
    Ok(lines)
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

#[test]
fn every_way_of_saving_gives_the_same_lines() {
    let expected = vec![(1, "one café".to_owned()), (3, "two".to_owned())];
    for bytes in [
        "one café\n\ntwo\n".as_bytes(),
        "\u{feff}one\tcafé \r\n\r\ntwo\x1a".as_bytes(),
        "one café\r\r\u{feff}two".as_bytes(),
        "one café\0\r\n\r\ntwo\0\0\0".as_bytes(),
        "one café\0 \0two\0".as_bytes(),
        b"one caf\xe9\n\xa0\ntwo",
        &utf16("\u{feff}one café\r\n\r\ntwo\r\n", u16::to_le_bytes),
        &utf16("\u{feff}one café\n\ntwo", u16::to_be_bytes),
    ] {
        assert_eq!(lines(bytes).as_ref(), Ok(&expected), "{bytes:?}");
    }
}

#[test]
fn names_in_windows_code_pages_come_out_right_however_late_they_come() {
    let megabytes_of_ascii = format!("{}\n", "1. e4 e5 ".repeat(1000)).repeat(250);
    for (encoding, white, black) in [
        (WINDOWS_1252, "Hübner, Robert", "Lékó, Péter"),
        (WINDOWS_1252, "Šahovic, Dragutin", "Žak, Vladimir"),
        (WINDOWS_1252, "Ólafsson, Friðrik", "Illescas Córdoba, Miguel"),
        (WINDOWS_1252, "Œuvray, Noël", "Lebœuf, François"),
        (WINDOWS_1250, "Ftáčnik, Ľubomír", "Ljubojević, Ljubomir"),
        (WINDOWS_1250, "Wojtaszek, Radosław", "Dvořák, Jiří"),
        (WINDOWS_1251, "Карпов, Анатолий", "Таль, Михаил"),
    ] {
        let tags = [format!("[White \"{white}\"]"), format!("[Black \"{black}\"]")];
        for before in ["", &megabytes_of_ascii] {
            let text = format!("{before}{}", tags.join("\n"));
            let read = lines(&encoding.encode(&text).0[..]).unwrap();
            assert!(
                read.iter().map(|line| &line.1).rev().take(2).eq(tags.iter().rev()),
                "{:?}",
                read.last()
            );
        }
    }
    assert_eq!(decode_text(b"id name \x8aahovi\x9a \x8eak"), "id name Šahoviš Žak");
}

#[test]
fn a_trailing_byte_of_shift_jis_is_no_bracket() {
    let read = lines(&b"1. e4 {\x83}\x83X\x83^\x81[} e5 *\n"[..]).unwrap();
    assert_eq!(read[0].1, "1. e4 {マスター} e5 *");
}

#[test]
fn a_declared_encoding_holds_except_in_unicode() {
    for bytes in [b"C[\x94\\]", "C[能]".as_bytes()] {
        let mut file = TextFile::new(bytes, "sgf").unwrap();
        file.next_line().unwrap();
        file.declare_encoding("Shift_JIS");
        file.put_back();
        assert_eq!(file.next_line().unwrap(), Some((1, "C[能]")));
    }
}

#[test]
fn a_chunk_may_end_inside_a_character_or_a_line_ending() {
    for shift in 1..7 {
        let first = "x".repeat((1 << 20) - shift) + "🨀";
        let bytes = format!("{first}\r\nnext");
        assert!(lines(bytes.as_bytes()) == Ok(vec![(1, first), (2, "next".to_owned())]));
    }
}

#[test]
fn what_is_not_text_is_refused() {
    assert!(lines(&b"fine\nno\x01"[..]).unwrap_err().starts_with("line 2: this is not a text"));
    assert!(lines(&utf16("e4", u16::to_le_bytes)[..]).unwrap_err().contains("byte-order mark"));
    assert!(lines(io::repeat(b'x')).unwrap_err().contains("longer than 16 MiB"));
    assert!(lines(io::repeat(b'\n')).unwrap_err().contains("16 MiB of blank lines"));
}

#[test]
fn the_checksum_is_the_one_that_stored_matches_hold() {
    let bytes = [b"\xef\xbb\xbfe4\t{\x8a\x92\xe9}\xa0\r\n\n", " d4 {Š}".as_bytes()].concat();
    let mut file = TextFile::new(&bytes[..], "").unwrap();
    while file.next_line().unwrap().is_some() {}
    assert_eq!(file.checksum(), crc32fast::hash("ï»¿e4 {\u{fffd}'é}d4 {Š}".as_bytes()));
}

fn gzip(text: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    encoder.write_all(text).unwrap();
    encoder.finish().unwrap()
}

fn bzip2(text: &[u8]) -> Vec<u8> {
    let mut encoder = bzip2::write::BzEncoder::new(Vec::new(), Default::default());
    encoder.write_all(text).unwrap();
    encoder.finish().unwrap()
}

/// With a skippable frame in front, as `pzstd` writes.
fn zstd(text: &[u8]) -> Vec<u8> {
    [b"\x50\x2a\x4d\x18\x04\0\0\0size", &compress_to_vec(text, CompressionLevel::Fastest)[..]]
        .concat()
}

fn zip(files: &[(&str, &str)]) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        writer.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        writer.write_all(text.as_bytes()).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

/// The inner extension and text.
fn unpacked(bytes: &[u8], name: &str) -> Result<String, String> {
    let mut input = Input::new(bytes, Path::new(name)).map_err(|error| error.to_string())?;
    let mut text = format!("{}: ", input.extension());
    input.read_to_string(&mut text).map_err(|error| error.to_string())?;
    Ok(text)
}

#[test]
fn every_part_of_a_compressed_stream_is_read_and_damage_is_noticed() {
    for (extension, pack) in [("gz", gzip as fn(&[u8]) -> _), ("bz2", bzip2), ("zst", zstd)] {
        let mut bytes = [pack(b"1. e4 "), pack(b"e5 *")].concat();
        let name = format!("games.PGN.{extension}");
        assert_eq!(unpacked(&bytes, &name).unwrap(), "pgn: 1. e4 e5 *");
        assert!(unpacked(&bytes[..bytes.len() - 3], &name).unwrap_err().contains("cut off"));
        *bytes.iter_mut().nth_back(2).unwrap() ^= 1;
        assert!(unpacked(&bytes, &name).unwrap_err().contains("damaged"), "{name}");
    }
    assert!(unpacked(&gzip(b"x"), "games.tar.gz").unwrap_err().contains("tar archive"));
}

#[test]
fn a_zip_archive_gives_its_games_and_nothing_else() {
    let files = [("README", "hi"), ("a/1.pgn", "e4"), ("__MACOSX/._1.pgn", "?"), ("2.PGN", "d4")];
    assert_eq!(unpacked(&zip(&files), "games.zip").unwrap(), "pgn: e4\nd4");
    let mixed = unpacked(&zip(&[("a.pgn", ""), ("b.epd", "")]), "games.zip");
    assert!(mixed.unwrap_err().contains("both a.pgn and b.epd"));
    assert!(unpacked(&zip(&[]), "games.zip").unwrap_err().contains("empty"));
    assert!(unpacked(&zip(&files)[..50], "games.zip").unwrap_err().contains("cut off"));
}

#[test]
fn a_long_window_is_read_and_a_decompression_bomb_is_refused() {
    // A frame's header with the window's exponent, then blocks that each repeat one byte.
    let frame = |window_log: u8, blocks: usize| {
        let header = [0x28, 0xb5, 0x2f, 0xfd, 0, (window_log - 10) << 3];
        [&header[..], &[2, 0, 0x10, b'x'].repeat(blocks), &[0x0b, 0, 0, b'y']].concat()
    };
    assert_eq!(unpacked(&frame(31, 0), "-").unwrap(), ": y");
    let bomb = frame(17, 3000);
    let mut input = Input::new(&bomb[..], Path::new("-")).unwrap();
    let refusal = io::copy(&mut input, &mut io::sink()).unwrap_err().to_string();
    assert!(refusal.contains("500 times its size"), "{refusal}");
}
