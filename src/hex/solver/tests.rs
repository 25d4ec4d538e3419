use fastrand::Rng;

use super::{DfpnSearcher, Prover, SolverTt, Verdict};
use crate::game::{Seat, Size};
use crate::grid::Point;
use crate::hex::cells::CellSet;
use crate::hex::knowledge::tests::{
    CASES, Case, check_analysis, check_proof, laid_templates, winner,
};
use crate::hex::knowledge::{Analysis, Analyst};

const PROOF_BUDGET: usize = 50;
const MEMORY: usize = 16 << 20;

fn verdict(prover: &mut Prover, case: Case) -> (Option<Point>, CellSet) {
    match prover.prove(case.stones, case.mover, &mut || true).unwrap() {
        Verdict::Won { by, proof } => (Some(by), proof),
        Verdict::Lost { proof } => (None, proof),
    }
}

fn proved_winner(prover: &mut Prover, case: Case) -> Seat {
    if verdict(prover, case).0.is_some() { case.mover } else { !case.mover }
}

#[test]
fn every_verdict_agrees_with_brute_force() {
    let mut rng = Rng::with_seed(3);
    for (columns, rows) in [(4, 4), (5, 4), (5, 5)] {
        let mut prover = Prover::new(Size { columns, rows }, MEMORY);
        for _ in 0..CASES / 3 {
            let case = Case::random(columns, rows, 12, &mut rng);
            let (by, proof) = verdict(&mut prover, case);
            check_proof(case, by, proof, &mut winner);
        }
    }
}

/// Beyond brute force, a false claim shows as a contradiction between a position and its moves.
#[test]
fn verdicts_proofs_and_analyses_agree_with_each_other_on_open_boards() {
    let mut rng = Rng::with_seed(4);
    for (side, empty) in [(5, 21), (6, 28), (7, 32), (9, 40), (12, 50)] {
        let size = Size { columns: side, rows: side };
        let (mut prover, mut judge) = (Prover::new(size, MEMORY), Prover::new(size, MEMORY));
        let (mut analyst, mut judge) = (Analyst::new(size), |case| proved_winner(&mut judge, case));
        for _ in 0..CASES / 3 {
            let case = Case::random(side, side, empty, &mut rng);
            let (by, proof) = verdict(&mut prover, case);
            check_proof(case, by, proof, &mut judge);
            check_analysis(case, &mut analyst, &mut judge);
            let can_win = case.empty().points().any(|cell| judge(case.after(cell)) == case.mover);
            assert_eq!(can_win, by.is_some(), "{case:?}");
        }
    }
}

/// Plays a win out to a solid chain. Returns the most positions that any move took.
fn play_out(mut case: Case, mut win: (Point, CellSet), prover: &mut Prover, rng: &mut Rng) -> u32 {
    let (victor, mut most) = (case.mover, 0);
    let mut analyst = Analyst::new(case.size);
    loop {
        let (by, proof) = win;
        case = case.after(by);
        if case.is_joined(victor) {
            return most;
        }
        let mut positions = 0;
        let mut answer = |reply| {
            positions = 0;
            let next = prover.follow_up(case.after(reply).stones, victor, proof, &mut || {
                positions += 1;
                true
            });
            most = most.max(positions);
            next.unwrap_or_else(|| panic!("no answer to {reply} in {case:?}"))
        };
        // The opponent plays anywhere, or where it leaves the longest fight, or as it thinks best.
        let inside: Vec<_> = (proof & case.empty()).points().collect();
        let anywhere = rng.choice(case.empty().points().collect::<Vec<_>>()).unwrap();
        let reply = match (rng.u8(..5), analyst.analyse(case.stones, case.mover)) {
            (0, _) => anywhere,
            (1, Analysis::Open { candidates, .. }) => candidates.points().next().unwrap(),
            _ => {
                let tries = (0..4).filter_map(|_| rng.choice(&inside).copied());
                tries.max_by_key(|&reply| answer(reply).1.len()).unwrap()
            }
        };
        win = answer(reply);
        assert!((win.1 - (proof - by.into())).is_empty(), "{case:?}");
        case = case.after(reply);
    }
}

#[test]
fn a_proved_win_is_played_out_quickly_against_any_replies() {
    let mut rng = Rng::with_seed(5);
    for (side, empty) in [(6, 33), (8, 48), (11, 80), (13, 100), (19, 170)] {
        let size = Size { columns: side, rows: side };
        let (mut wins, mut most) = (0, 0);
        while wins < CASES / 15 {
            let case = Case::random(side, side, empty, &mut rng);
            let mut budget = 0..PROOF_BUDGET;
            let found = Prover::new(size, MEMORY)
                .prove(case.stones, case.mover, &mut || budget.next().is_some());
            // Every other win is one that took a search to find.
            let is_wanted = wins % 2 == 0 || budget.start > 3 || side > 13;
            if let (Some(Verdict::Won { by, proof }), true) = (found, is_wanted) {
                // A new prover has only the proof to go on.
                most =
                    most.max(play_out(case, (by, proof), &mut Prover::new(size, MEMORY), &mut rng));
                wins += 1;
            }
        }
        assert!(most < 200, "{most} positions for one move on {side}x{side}");
    }
}

/// Black's template stone is joined to the top, and White has every cell outside the carrier.
#[test]
fn every_edge_template_holds_and_up_to_the_fourth_row_needs_all_its_cells() {
    for (stone, carrier, size) in laid_templates() {
        let column = (0..=stone.row).map(|row| Point { row, ..stone }).collect();
        let case = Case { mover: Seat::Second, ..Case::open(size.columns, size.rows) };
        let case = case.giving(Seat::First, column);
        let case = case.giving(Seat::Second, case.empty() - carrier);
        let mut searcher = DfpnSearcher::<2>::new(size);
        searcher.analyst.layout.forget_templates();
        let tt = SolverTt::new(MEMORY);
        let mut holds = |case: Case| {
            let stones = searcher.analyst.layout.pack_stones(case.stones);
            searcher.prove(&tt, stones, case.mover, &mut |_| true).unwrap().by.is_none()
        };
        assert!(holds(case), "{case:?}");
        for cell in carrier.points().filter(|_| size.rows - stone.row <= 4) {
            assert!(!holds(case.giving(Seat::Second, cell.into())), "{cell} is spare in {case:?}");
        }
    }
}

#[test]
fn a_proof_from_another_game_gives_no_move() {
    let case = Case::open(5, 5);
    let proof = Point { column: 2, row: 2 }.into();
    let next =
        Prover::new(case.size, MEMORY).follow_up(case.stones, case.mover, proof, &mut || true);
    assert_eq!(next, None);
}

/// White's far stone differs, so the transposition table knows nothing of the second position.
#[test]
fn a_proof_serves_again_where_the_loser_has_played_outside_its_zone() {
    let first = Case::open(7, 7).after(Point { column: 3, row: 3 });
    let mut prover = Prover::new(first.size, MEMORY);
    let mut work = |corner| {
        let (case, mut positions) = (first.after(Point { column: corner, row: 0 }), 0);
        let verdict = prover.prove(case.stones, case.mover, &mut || {
            positions += 1;
            true
        });
        assert!(matches!(verdict, Some(Verdict::Won { .. })));
        positions
    };
    assert!(work(1) > 0);
    assert_eq!(work(0), 0);
}

#[test]
fn a_table_with_no_room_slows_the_search_but_keeps_it_exact() {
    let mut prover = Prover::new(Size { columns: 5, rows: 5 }, 0);
    let mut winner_after =
        |row| proved_winner(&mut prover, Case::open(5, 5).after(Point { column: 0, row }));
    assert_eq!([2, 3].map(&mut winner_after), [Seat::Second, Seat::First]);
}
