//! Books as the format describes them, and files that are no books.

use super::*;
use crate::chess::board::START_FEN;
use crate::game::{Game, Settings};

fn record(fen: &str, moves: &str) -> Record<Chess> {
    let mut record = Record::new(Chess::from_position_text(fen, &Settings::default()).unwrap());
    moves
        .split_whitespace()
        .for_each(|text| record.play(record.current().parse_move(text).unwrap()));
    record
}

fn entry(key: u64, text: &str, weight: u16) -> [u8; 16] {
    let square = |name| Square::from_name(name).unwrap() as u128;
    let promotion =
        ["", "n", "b", "r", "q"].iter().position(|&letter| letter == &text[4..]).unwrap();
    let packed = square(&text[2..4]) | square(&text[..2]) << 6 | (promotion as u128) << 12;
    (u128::from(key) << 64 | packed << 48 | u128::from(weight) << 32).to_be_bytes()
}

fn open(bytes: &[u8]) -> Result<Book, BookError> {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(file.path(), bytes).unwrap();
    Book::open(file.path())
}

#[test]
fn keys_are_those_that_python_chess_finds() {
    for (fen, moves, expected) in [
        (START_FEN, "", 0x463b_9618_1691_fc9c),
        (START_FEN, "e2e4", 0x823c_9b50_fd11_4196),
        (START_FEN, "e2e4 d7d5 e4e5 f7f5", 0x22a4_8b5a_8e47_ff78),
        (START_FEN, "e2e4 d7d5 e4e5 f7f5 e1e2", 0x652a_607c_a3f2_42c1),
        (START_FEN, "a2a4 b7b5 h2h4 b5b4 c2c4 b4c3 a1a3", 0x5c3f_9b82_9b27_9560),
        // The pawn that could take en passant is pinned.
        ("4r1k1/3p4/8/4P3/8/8/8/4K3 b - -", "d7d5", 0x7ddd_0eef_bfc8_435a),
        ("4r1k1/8/8/3pP3/8/8/8/4K3 w - d6", "", 0x7ddd_0eef_bfc8_435a),
    ] {
        assert_eq!(key::key(record(fen, moves).current()), expected, "{moves}");
    }
}

#[test]
fn only_the_positions_own_legal_and_weighted_moves_are_found() {
    let record = record("4k3/1P6/8/8/8/8/8/R3K2R w KQ -", "");
    let key = key::key(record.current());
    let entries = [
        entry(key - 1, "a1a2", 9),
        entry(key, "e1h1", 1),
        entry(key, "e1c1", 2),
        entry(key, "b7b8n", 3),
        entry(key, "a1a3", 0),
        entry(key, "a1a1", 4),
        entry(key, "e1e3", 5),
        entry(key + 1, "a1a4", 9),
    ];
    for entries in [&entries[..], &entries[1..], &entries[..4]] {
        let found = open(entries.as_flattened()).unwrap().moves(&record).unwrap();
        let found: Vec<_> =
            found.iter().map(|&(chosen, weight)| (chosen.text(false), weight)).collect();
        assert_eq!(
            found,
            [("e1g1", 1), ("e1c1", 2), ("b7b8n", 3)]
                .map(|(text, weight)| (text.to_owned(), weight))
        );
    }
    assert_eq!(open(&entries[0]).unwrap().moves(&record).unwrap(), []);
}

#[test]
fn an_en_passant_square_in_a_fen_counts_even_if_the_capture_is_illegal() {
    let book = open(&entry(0xbb39_a549_5b4c_a712, "e1d1", 1)).unwrap();
    let moves = |square| {
        let fen = format!("4r1k1/8/8/4Pp2/8/8/8/4K3 w - {square} 0 2");
        book.moves(&record(&fen, "")).unwrap().iter().map(|found| found.0.text(false)).collect()
    };
    assert_eq!(["f6", "-"].map::<_, String>(moves), ["e1d1", ""]);
}

#[test]
fn a_compressed_book_is_a_book() {
    let (record, mut packed) = (record(START_FEN, ""), Vec::new());
    let entries = [entry(1, "a2a3", 1), entry(key::key(record.current()), "e2e4", 7)].concat();
    flate2::read::GzEncoder::new(&entries[..], Default::default())
        .read_to_end(&mut packed)
        .unwrap();
    let best = record.current().parse_move("e2e4").unwrap();
    assert_eq!(open(&packed).unwrap().moves(&record).unwrap(), [(best, 7)]);
    assert!(open(&packed[..packed.len() - 9]).err().unwrap().to_string().contains("gzip"));
}

#[test]
fn what_is_no_whole_book_is_refused_with_its_cause() {
    let sound = [1, 2, 3].map(|key| entry(key, "e2e4", 1)).concat();
    let games = "[Event \"A game\"]\n\n1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 *\n".repeat(16);
    for (bytes, cause) in [
        (&sound[..0], "empty"),
        (&sound[..40], "cut off"),
        (&[0; 64], "not a Polyglot book"),
        (&[&sound[..], &sound].concat(), "not a Polyglot book"),
        (games.as_bytes(), "not a Polyglot book"),
    ] {
        let message = open(bytes).err().unwrap().to_string();
        assert!(message.contains(cause), "{message}");
    }
    assert!(Book::open(Path::new(".")).err().unwrap().to_string().contains("not a file"));
}
