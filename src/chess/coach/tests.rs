//! The coach's sentences, for lines that a small search finds.

use super::*;
use crate::chess::engine;
use crate::game::{Evaluation, Game, Limits, Request, Settings};
use crate::view::Motif;

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -";

fn record(fen: &str, moves: &str) -> Record<Chess> {
    let mut record = Record::new(Chess::from_position_text(fen, &Settings::default()).unwrap());
    for text in moves.split_whitespace() {
        record.play(record.current().parse_san(text).unwrap());
    }
    record
}

/// The line of one move, or with none that of the best.
fn line(record: &Record<Chess>, san: Option<&str>) -> Line<Move> {
    let only = Vec::from_iter(san.map(|san| record.current().parse_san(san).unwrap()));
    let limits = Limits { nodes: Some(6000), ..Limits::default() };
    let (request, mut lines) =
        (Request { only_moves: &only, ..Request::new(record, limits) }, vec![]);
    engine().choose(&request, &mut |report| lines = report.lines.clone()).unwrap();
    lines.remove(0)
}

/// The point of the last of `moves`.
fn point(fen: &str, moves: &str) -> Reason {
    let (earlier, last) = moves.rsplit_once(' ').unwrap_or(("", moves));
    let record = record(fen, earlier);
    ChessCoach::with_built_in_network().point(&record, &line(&record, Some(last)), None)
}

fn fault(fen: &str, moves: &str) -> Reason {
    let (earlier, last) = moves.rsplit_once(' ').unwrap_or(("", moves));
    let record = record(fen, earlier);
    let (played, best) = (line(&record, Some(last)), line(&record, None));
    ChessCoach::with_built_in_network().fault(&record, &played, &best)
}

/// Each case is a position, moves, words of the last move's sentence, and one of its motifs.
fn check(judge: fn(&str, &str) -> Reason, cases: &[(&str, &str, &str, Option<Motif>)]) {
    let wrong = cases.iter().filter_map(|&(fen, moves, words, motif)| {
        let Reason { sentence, motifs, .. } = judge(fen, moves);
        let has_motif = motif.map_or(motifs.is_empty(), |motif| motifs.contains(&motif));
        let is_right = sentence.to_string().contains(words) && has_motif;
        (!is_right).then(|| format!("{moves}: {sentence} {motifs:?}"))
    });
    assert_eq!(wrong.collect::<Vec<_>>(), [""; 0]);
}

#[test]
#[rustfmt::skip]
fn a_tactic_is_named_with_what_it_wins() {
    check(point, &[
        ("r3k3/2p2ppp/8/3N4/5B2/8/5PPP/6K1 w", "Nxc7+",
         "Nxc7+ forks the king and the rook, and wins the rook.", Some(Motif::Fork)),
        (START, "e4 e5 Nf3 Qh4 Nxh4", "Nxh4 wins the queen", Some(Motif::HangingPiece)),
        ("8/1q3ppp/8/3k4/8/8/4BPPP/6K1 w", "Bf3+", "skewers the king and the queen", Some(Motif::Skewer)),
        ("4k3/pp3ppp/8/4q3/8/8/PP3PPP/R4K1R w", "Re1", "pins the queen to the king", Some(Motif::Pin)),
        ("6k1/pp3ppp/8/3q4/8/3B4/PP3PPP/3R2K1 w", "Bxh7+",
         "uncovers an attack on the queen", Some(Motif::DiscoveredAttack)),
        ("8/P5k1/8/8/8/8/6pr/6K1 w", "a8=Q", "queens a pawn", Some(Motif::Promotion)),
        ("8/7p/8/8/P4k2/8/8/6K1 w", "a5", "a5 queens a pawn", Some(Motif::Promotion)),
        ("4rk2/5q2/5Q2/8/7N/8/8/2K5 w", "Ng6+", "exploits the pin on f7", Some(Motif::Pin)),
    ]);
}

#[test]
#[rustfmt::skip]
fn mates_and_draws_are_named() {
    check(point, &[
        ("6k1/5ppp/8/8/8/8/8/R3K3 w", "Ra8", "is checkmate: a back-rank mate", Some(Motif::BackRankMate)),
        ("5r1k/6pp/7N/3Q4/8/8/8/6K1 w", "Qg8+",
         "sacrifices the queen, and forces mate in 2, with a smothered mate", Some(Motif::SmotheredMate)),
        ("7k/R7/5N2/8/8/8/8/6K1 w", "Rh7", "Arabian", Some(Motif::ArabianMate)),
        ("8/4N1pk/8/8/8/R7/8/6K1 w", "Rh3", "Anastasia", Some(Motif::AnastasiaMate)),
        ("2kr4/3n4/8/8/5B2/8/4B3/6K1 w", "Ba6", "Boden", Some(Motif::BodenMate)),
        ("6k1/6p1/8/7Q/8/8/qr4PP/r3b2K w", "Qe8+", "perpetual check", Some(Motif::PerpetualCheck)),
        ("7k/8/8/6Q1/8/8/8/K7 w", "Qg6", "gives stalemate", Some(Motif::Stalemate)),
        ("7k/8/8/8/8/8/8/KN6 w", "Nc3", "the position is dead", None),
    ]);
}

#[test]
#[rustfmt::skip]
fn a_move_that_wins_nothing_gets_its_threat_or_its_idea_and_no_tactic() {
    check(point, &[
        (START, "e4 e5 Bc4 Nc6 Qh5 g6", "g6 stops Qxf7#", None),
        (START, "e4 e5 Bc4 Nc6 Qh5", "threatens Qxf7#", None),
        (START, "e4 d5 exd5 Qxd5", "takes back on d5", None),
        (START, "Nf3", "Nf3 develops the knight.", None),
        (START, "a3", "nothing concrete", None),
        ("8/8/4k3/8/8/4K3/4P3/8 w", "Ke4", "takes the opposition", None),
        ("r5k1/pp3ppp/4p3/8/8/4P3/PP3PPP/R5K1 w", "Rd1", "the open d-file", None),
    ]);
}

#[test]
#[rustfmt::skip]
fn an_error_gets_its_refutation_or_the_chance_that_it_missed() {
    check(fault, &[
        (START, "e4 e5 Bc4 Nc6 Qh5 Nf6", "Nf6 allows Qxf7#.", Some(Motif::MateIn1)),
        (START, "e4 e5 Nf3 Qh4", "Qh4 allows Nxh4, which wins the queen", Some(Motif::HangingPiece)),
        (START, "e4 e5 Bc4 Nc6 Qh5 Nf6 Qf3", "Qf3 misses Qxf7#.", Some(Motif::MateIn1)),
        ("7k/8/8/6Q1/8/8/8/K7 w", "Qg6", "gives stalemate", Some(Motif::Stalemate)),
    ]);
    assert!(fault(START, "e4 e5 Bc4 Nc6 Qh5 Nf6 Qf3").is_missed_chance);
    let is_about_material = |moves| fault(START, moves).is_about_material;
    assert!(is_about_material("e4 d5 Nf3 dxe4 Nc3") && !is_about_material("f3 e5 g4"));
}

#[test]
fn a_perpetual_check_must_hold_against_every_defence() {
    let is_proved = |fen, check| perpetual::is_proved(record(fen, check).current().position());
    assert!(is_proved("6k1/6p1/8/7Q/8/8/qr4PP/r3b2K w", "Qe8+"));
    // After Qh5+ the king can go back to g8, but the rook can block on h6 too.
    assert!(!is_proved("6k1/6p1/1r6/7Q/8/8/qr4PP/r3b2K w", "Qe8+"));
}

#[test]
fn a_tablebase_result_is_said_in_words() {
    let win = crate::chess::eval::wdl_model::SMALLEST_CERTAINTY;
    let judged = |fen, played: (&str, i32), best: (&str, i32)| {
        let record = record(fen, "");
        let [played, best] = [played, best].map(|(san, score)| {
            Line::new(Evaluation::Centipawns(score), vec![record.current().parse_san(san).unwrap()])
        });
        ChessCoach::with_built_in_network().fault(&record, &played, &best).sentence.to_string()
    };
    assert_eq!(
        judged("8/8/4k3/8/8/4K3/4P3/8 w", ("Kd3", 0), ("Ke4", win)),
        "Kd3 only draws, by the endgame tablebases, and Ke4 wins."
    );
    let defence = "8/8/4k3/8/8/4K3/4P3/8 b";
    assert_eq!(
        judged(defence, ("Ke7", -win), ("Ke5", 0)),
        "Ke7 loses, by the endgame tablebases, and Ke5 does not."
    );
    let lost =
        standing(record(defence, "Ke7 Ke4").current().position(), Evaluation::Centipawns(-win));
    assert_eq!(lost.unwrap().to_string(), "White wins, by the endgame tablebases.");
}
