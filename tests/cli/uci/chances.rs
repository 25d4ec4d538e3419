//! `UCI_ShowWDL`, and the scale of the scores that go with it.

use super::*;
use crate::support::lines;

/// The score and the chances of each line of a search.
fn chances(fen: &str, limits: &str) -> Vec<(String, [i32; 3])> {
    let options = "setoption name UCI_ShowWDL value true\nsetoption name MultiPV value 3";
    let said = lines(&[], format!("{options}\nposition fen {fen}\ngo {limits}\n"));
    Search::checked(fen, "", &said);
    let read = |line: &str| {
        let (score, rest) = line.split_once(" score ").unwrap().1.split_once(" wdl ").unwrap();
        let mut numbers = rest.split(' ').map(|word| word.parse().unwrap());
        (score.to_owned(), [(); 3].map(|()| numbers.next().unwrap()))
    };
    after("info depth ", &said).into_iter().map(read).collect()
}

#[test]
fn chances_are_shown_only_when_asked_for() {
    assert!(lines(&[], "go depth 3\n").iter().all(|line| !line.contains("wdl")));
}

#[test]
fn chances_add_up_and_pass_a_half_at_one_pawn() {
    let a_pawn_up = START.replace("pppppppp", "ppppp1pp");
    let mut sides = Vec::new();
    for fen in [START, &a_pawn_up, &START.replace("rnbq", "r1bq"), &START.replace("RNBQ", "RNB1")] {
        for (score, [win, draw, loss]) in chances(fen, "depth 6") {
            let centipawns: i32 = score.strip_prefix("cp ").unwrap().parse().unwrap();
            assert!(win + draw + loss == 1000 && draw >= 0);
            assert!(centipawns == 100 || (win > 500) == (centipawns > 100), "{score} {win}");
            assert!(centipawns == -100 || (loss > 500) == (centipawns < -100), "{score} {loss}");
            sides.push((win > 500, loss > 500));
        }
    }
    assert!([(true, false), (false, false), (false, true)].iter().all(|side| sides.contains(side)));
}

#[test]
fn mates_and_forced_draws_are_certain() {
    for (fen, score, expected) in [
        (MATE_IN_ONE, "mate 1", [1000, 0, 0]),
        ("7k/8/6K1/8/8/8/8/R7 b - - 0 1", "mate -1", [0, 0, 1000]),
        ("7k/8/6K1/8/8/8/8/N7 w - - 0 1", "cp 0", [0, 1000, 0]),
    ] {
        assert!(chances(fen, "depth 4").contains(&(score.to_owned(), expected)), "{fen}");
    }
}

#[test]
fn a_clearly_won_ending_passes_the_usual_threshold_for_resigning() {
    for fen in ["8/8/8/4k3/8/8/8/3QK3 w - - 0 1", "4k3/7p/8/8/8/8/7P/3QK3 w - - 0 1"] {
        let (score, _) = chances(fen, "depth 4").pop().unwrap();
        assert!(score["cp ".len()..].parse::<i32>().unwrap() >= 600, "{score} in {fen}");
    }
}

#[test]
fn explain_and_eval_use_the_scale_of_info() {
    let fen = START.replace("rnbq", "r1bq");
    for evaluator in ["nnue", "classical"] {
        let choice = format!("setoption name Evaluator value {evaluator}\nposition fen {fen}");
        let said = lines(&[], format!("{choice}\ngo depth 1\nexplain\neval\n"));
        let centipawns: f64 = Info::parse(&said[0]).score["cp ".len()..].parse().unwrap();
        let worth = format!("White is winning ({:+.2})", centipawns / 100.0);
        assert!(said.iter().any(|line| line.contains(&worth)), "{said:#?}");
        let (_, total) = said.last().unwrap().split_once("valuation: ").unwrap();
        let total: f64 = total.split(' ').next().unwrap().parse().unwrap();
        // One quiet move changes little beside a knight.
        assert!((0.8..1.25).contains(&(100.0 * total / centipawns)), "{said:#?}");
    }
}
