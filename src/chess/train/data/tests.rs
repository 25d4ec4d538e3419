use std::fs;

use tempfile::TempPath;

use super::samples::stored_games;
use super::*;

fn file_with(bytes: &[u8]) -> TempPath {
    let path = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    fs::write(&path, bytes).unwrap();
    path
}

fn bytes_of(games: &[StoredGame]) -> Vec<u8> {
    let path = file_with(&[]);
    let mut writer = Writer::open(&path).unwrap();
    games.iter().for_each(|game| writer.append(game).unwrap());
    drop(writer);
    fs::read(&path).unwrap()
}

fn read(path: &Path) -> Result<Vec<StoredGame>, DataError> {
    read_games(&[path.to_owned()], &mut Audit::default()).collect()
}

fn short_games() -> Vec<StoredGame> {
    let mut games = stored_games(1, 3);
    games.iter_mut().for_each(|game| game.moves.truncate(5));
    games
}

/// Both the reader and the writer must refuse `bytes`, and leave them alone.
fn refusal(bytes: &[u8]) -> String {
    let path = file_with(bytes);
    let message = read(&path).unwrap_err().to_string();
    assert_eq!(Writer::open(&path).err().unwrap().to_string(), message);
    assert_eq!(fs::read(&path).unwrap(), bytes);
    message
}

#[test]
fn games_come_back_as_they_were_written_even_from_joined_files() {
    let games = stored_games(2, 70);
    let joined = [bytes_of(&games[..30]), bytes_of(&[]), bytes_of(&games[30..])].concat();
    assert_eq!(read(&file_with(&joined)).unwrap(), games);
}

#[test]
fn a_file_cut_at_any_byte_keeps_its_whole_games_and_can_be_added_to() {
    let games = short_games();
    let ends: Vec<_> = (1..=games.len()).map(|count| bytes_of(&games[..count]).len()).collect();
    let bytes = bytes_of(&games);
    for length in 0..=bytes.len() {
        let whole = ends.iter().filter(|&&end| end <= length).count();
        let path = file_with(&bytes[..length]);
        assert_eq!(read(&path).unwrap(), games[..whole], "cut at {length}");

        let mut writer = Writer::open(&path).unwrap();
        assert_eq!(
            (writer.first_unused_number(1), writer.first_unused_number(2)),
            (whole as u64, 0)
        );
        games[whole..].iter().for_each(|game| writer.append(game).unwrap());
        drop(writer);
        assert_eq!(fs::read(&path).unwrap(), bytes, "cut at {length}");
    }
}

#[test]
fn a_file_that_is_joined_to_a_cut_one_is_read_whole() {
    let (games, later) = (short_games(), stored_games(2, 2));
    let ends: Vec<_> = (1..=games.len()).map(|count| bytes_of(&games[..count]).len()).collect();
    let (bytes, later_bytes) = (bytes_of(&games), bytes_of(&later));
    let plain = (0..bytes.len()).map(|length| (length, 0));
    for (length, zeros) in plain.chain((ends[1]..ends[2]).map(|length| (length, 5000))) {
        let whole = ends.iter().filter(|&&end| end <= length).count();
        let joined = [&bytes[..length], &vec![0; zeros], &later_bytes].concat();
        let path = file_with(&joined);
        assert_eq!(read(&path).unwrap(), [&games[..whole], &later].concat(), "cut at {length}");
        assert_eq!(Writer::open(&path).unwrap().first_unused_number(2), 2);
        assert_eq!(fs::read(&path).unwrap(), joined, "cut at {length}");
    }
}

#[test]
fn a_tail_of_zeros_counts_as_cut_off() {
    let games = short_games();
    let (sound, bytes) = (bytes_of(&games[..2]).len(), bytes_of(&games));
    for length in sound..bytes.len() {
        let path = file_with(&[&bytes[..length], &[0; 500]].concat());
        assert_eq!(read(&path).unwrap(), games[..2], "zeros from {length}");
        assert_eq!(Writer::open(&path).unwrap().removed_bytes(), (length + 500 - sound) as u64);
    }
}

#[test]
fn damage_to_any_byte_is_reported_and_never_repaired_away() {
    let bytes = bytes_of(&short_games());
    for index in 0..bytes.len() {
        let mut damaged = bytes.clone();
        damaged[index] ^= 0x10;
        let expected = match index {
            0..8 => "not a file of Matchbox self-play games",
            8..12 => "this release reads version 1",
            _ => "is damaged",
        };
        assert!(refusal(&damaged).contains(expected), "byte {index}");
    }
}

#[test]
fn files_of_other_kinds_are_refused() {
    for bytes in [&b"x"[..], b"[Event \"?\"]\n\n1. e4 *\n", b"MBXG and more", &[0; 100]] {
        assert!(refusal(bytes).ends_with("not a file of Matchbox self-play games"));
    }
}

#[test]
fn nonsense_under_a_right_checksum_is_an_error_or_a_legal_game() {
    let record = record::encode(&short_games()[1]);
    let content = &record[..record.len() - 4];
    let mut found = Vec::new();
    for (index, bit) in (4..content.len()).flat_map(|index| (0..8).map(move |bit| (index, bit))) {
        let mut bytes = content.to_vec();
        bytes[index] ^= 1 << bit;
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        match record::Record::check(&bytes).unwrap().game() {
            Ok(game) => game.samples().for_each(|sample| {
                assert!(sample.position.legal_moves().contains(&sample.played));
            }),
            Err(damage) => found.push(damage),
        }
    }
    for damage in [record::Damage::Start, record::Damage::Result, record::Damage::Move] {
        assert!(found.contains(&damage), "{damage}");
    }
}

#[test]
fn a_file_has_one_writer_at_a_time() {
    let path = file_with(&[]);
    let _first = Writer::open(&path).unwrap();
    assert!(matches!(Writer::open(&path), Err(DataError { fault: Fault::InUse, .. })));
}

#[test]
fn checks_captures_promotions_and_mates_are_not_kept() {
    let is_kept = |fen: &str, text, score| {
        let position: Position = fen.parse().unwrap();
        Sample { position, played: position.parse_move(text).unwrap(), score }.is_kept()
    };
    let fen = "4k3/P7/8/8/8/8/7p/4K2R w K";
    assert!(is_kept(fen, "e1e2", -2500));
    assert!(!is_kept(fen, "h1h2", 0));
    assert!(!is_kept(fen, "a7a8n", 0));
    assert!(!is_kept(fen, "e1e2", -MATE_SCORE));
    assert!(!is_kept("4k3/8/8/8/8/8/8/r3K3 w", "e1e2", 0));
}

/// The sample has every kind of move and result. The expected values come from a separate reader,
/// written from the layout in docs/self-play.md.
#[test]
fn a_file_of_version_1_reads_whole() {
    let bytes = include_bytes!("../../../../tests/samples/self-play-1.games");
    let describe = |game: &StoredGame| {
        let (Origin { seed, number }, last) = (game.origin, game.samples().last().unwrap());
        let scores: i32 = game.moves.iter().map(|scored| i32::from(scored.score)).sum();
        let facts = format!("{seed} {number} {} {scores} {:?}", game.moves.len(), game.result);
        [facts, game.start.shredder_fen(), last.position.after(last.played).shredder_fen()]
    };
    let expected = [
        "7 3 90 -39170 BlackWins",
        "rnb1kbnr/pp3ppp/2p5/q2pp3/7P/1PN4N/P1PPPPP1/R1BQKB1R w HAha - 1 5",
        "8/8/4k3/5p2/pp1r4/8/8/2K5 w - - 0 50",
        "7 10 158 9222 Draw",
        "br1nkbrq/1ppppppp/8/p7/n3P3/PP6/N1PP1PPP/B1RNKBRQ b Ggb - 2 5",
        "8/2R5/5rk1/8/4K3/8/8/8 b - - 24 84",
        "7 49 64 16296 WhiteWins",
        "rnbqkbn1/pp1ppp2/6pr/2p4p/4PP2/1P3N2/P1PP2PP/RNBQKB1R w HAa - 1 5",
        "1Q2bk2/4r3/2PP2p1/5p1p/8/8/7P/B3KR2 w - - 1 37",
    ];
    let games = read(&file_with(bytes)).unwrap();
    assert_eq!(games.iter().flat_map(describe).collect::<Vec<_>>(), expected);
}
