//! Every claim of the knowledge, against brute force.

use std::collections::HashMap;

use fastrand::Rng;

use super::templates::TEMPLATES;
use super::{Analysis, Analyst, BoardLayout};
use crate::game::{BySeat, Seat, Size};
use crate::grid::Point;
use crate::hex::cells::CellSet;
use crate::hex::geometry::End;

/// How many positions of each size are checked.
pub(in crate::hex) const CASES: usize = 60;

/// Any stones on a board, with either side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::hex) struct Case {
    pub size: Size,
    pub stones: BySeat<CellSet>,
    pub mover: Seat,
}

impl Case {
    pub fn open(columns: u8, rows: u8) -> Self {
        Self { size: Size { columns, rows }, stones: BySeat::default(), mover: Seat::First }
    }

    /// Stones of each side in turn, until `empty` cells are left. None ends the game if it can
    /// be put elsewhere.
    pub fn random(columns: u8, rows: u8, empty: usize, rng: &mut Rng) -> Self {
        let mut case = Self { mover: Seat::ALL[rng.usize(..2)], ..Self::open(columns, rows) };
        let mut cells: Vec<_> = case.empty().points().collect();
        rng.shuffle(&mut cells);
        while cells.len() > empty {
            let is_quiet = |&cell: &Point| !case.after(cell).is_joined(case.mover);
            case = case.after(cells.swap_remove(cells.iter().position(is_quiet).unwrap_or(0)));
        }
        case
    }

    pub fn empty(&self) -> CellSet {
        CellSet::whole_board(self.size) - self.stones.first - self.stones.second
    }

    pub fn giving(mut self, seat: Seat, cells: CellSet) -> Self {
        self.stones[seat] |= cells;
        self
    }

    pub fn after(self, cell: Point) -> Self {
        assert!(self.empty().contains(cell), "{cell} is taken in {self:?}");
        Self { mover: !self.mover, ..self.giving(self.mover, cell.into()) }
    }

    pub fn is_joined(&self, seat: Seat) -> bool {
        let [near, far] = CellSet::edges(self.size, seat);
        !(self.stones[seat].joined_to(near) & far).is_empty()
    }
}

/// A game in which one side claims cells to join two ends, and the other to stop it.
struct Duel {
    own: CellSet,
    /// The cells where the ends may be touched, or the ends' own stones.
    ends: [CellSet; 2],
    known: HashMap<(CellSet, CellSet, bool), bool>,
}

impl Duel {
    fn is_won(own: CellSet, ends: [CellSet; 2], free: CellSet, moves_first: bool) -> bool {
        Self { own, ends, known: HashMap::new() }.search(CellSet::default(), free, moves_first)
    }

    fn search(&mut self, taken: CellSet, free: CellSet, is_own_turn: bool) -> bool {
        let joins = |cells| !((self.own | cells).joined_to(self.ends[0]) & self.ends[1]).is_empty();
        if joins(taken) || !joins(taken | free) {
            return joins(taken);
        }
        if let Some(&known) = self.known.get(&(taken, free, is_own_turn)) {
            return known;
        }
        let mut cells = free.points().map(CellSet::from);
        let wins = if is_own_turn {
            cells.any(|cell| self.search(taken | cell, free - cell, false))
        } else {
            cells.all(|cell| self.search(taken, free - cell, true))
        };
        self.known.insert((taken, free, is_own_turn), wins);
        wins
    }
}

/// Who wins, by trying every line.
pub(in crate::hex) fn winner(case: Case) -> Seat {
    let edges = CellSet::edges(case.size, case.mover);
    let wins = Duel::is_won(case.stones[case.mover], edges, case.empty(), true);
    if wins { case.mover } else { !case.mover }
}

/// Checks that the mover wins by `by`, or with no move loses, and that `proof` is all it takes.
pub(in crate::hex) fn check_proof(
    case: Case,
    by: Option<Point>,
    proof: CellSet,
    judge: &mut dyn FnMut(Case) -> Seat,
) {
    assert!((proof - case.empty()).is_empty(), "{case:?}");
    let victor = if by.is_some() { case.mover } else { !case.mover };
    let confined = case.giving(!victor, case.empty() - proof);
    assert_eq!(judge(by.map_or(confined, |by| confined.after(by))), victor, "{case:?}");
}

/// Checks all that is said of a position. Returns what was said.
pub(in crate::hex) fn check_analysis(
    case: Case,
    analyst: &mut Analyst,
    judge: &mut dyn FnMut(Case) -> Seat,
) -> Analysis {
    let analysis = analyst.analyse(case.stones, case.mover);
    match analysis {
        Analysis::Won { by, proof } => check_proof(case, Some(by), proof, judge),
        Analysis::Lost { proof } => check_proof(case, None, proof, judge),
        Analysis::Open { candidates, filled } => {
            let full = case.giving(Seat::First, filled.first).giving(Seat::Second, filled.second);
            assert!(!candidates.is_empty() && (candidates - full.empty()).is_empty(), "{case:?}");
            let truth = judge(case);
            assert_eq!(judge(full), truth, "{case:?}");
            let wins = candidates.points().find(|&cell| judge(full.after(cell)) == case.mover);
            assert_eq!(wins.is_some(), truth == case.mover, "{case:?}");
            assert!(wins.is_none_or(|cell| judge(case.after(cell)) == truth), "{case:?}");
        }
    }
    analysis
}

impl<const W: usize> BoardLayout<W> {
    /// Leaves a template with no way to prove itself.
    pub(in crate::hex) fn forget_templates(&mut self) {
        self.templates = BySeat::default();
    }
}

/// The stone and carrier of each template, facing each way, as laid on Black's far edge.
pub(in crate::hex) fn laid_templates() -> Vec<(Point, CellSet, Size)> {
    let size = Size { columns: 15, rows: 6 };
    let layout = BoardLayout::<2>::new(size);
    let laid: Vec<_> = (layout.templates.first[1].iter())
        .map(|&(cell, carrier)| (layout.point(cell), layout.unpack(carrier), size))
        .filter(|(stone, ..)| stone.column == 9)
        .collect();
    assert!(laid.len() > TEMPLATES.len());
    laid
}

#[test]
fn templates_are_laid_alike_on_all_four_edges() {
    let wide = BoardLayout::<2>::new(Size { columns: 12, rows: 7 });
    let tall = BoardLayout::<2>::new(Size { columns: 7, rows: 12 });
    let [near, far] = &wide.templates.first;
    let turned = far.iter().map(|&(cell, carrier)| (83 - cell, carrier.reversed(84)));
    assert!(!far.is_empty() && turned.eq(near.iter().copied()));
    let across = |cell| tall.cell(wide.point(cell).transposed());
    for (black, white) in wide.templates.first.iter().zip(&tall.templates.second) {
        let image =
            black.iter().map(|&(cell, it)| (across(cell), it.cells().map(across).collect()));
        assert!(image.eq(white.iter().copied()));
    }
}

#[test]
fn captured_cells_are_filled_and_only_the_mustplay_is_left() {
    let cell = |column, row| CellSet::from(Point { column, row });
    let mut analyst = Analyst::new(Size { columns: 7, rows: 7 });
    let mut open =
        |first| match analyst.analyse(BySeat { first, second: CellSet::default() }, Seat::Second) {
            Analysis::Open { candidates, filled } => (candidates, filled.first),
            proved => panic!("{proved:?}"),
        };
    assert_eq!(open(cell(3, 1)).1, cell(3, 0) | cell(4, 0));
    // A stone on c5 is safe to the bottom, so White has to stop it from reaching the top.
    let (candidates, _) = open(cell(2, 4));
    assert!(candidates.len() < 24, "{candidates:?}");
}

#[test]
fn every_analysis_agrees_with_brute_force() {
    let (mut rng, mut kinds) = (Rng::with_seed(1), [0; 3]);
    for (columns, rows) in
        [(1, 4), (5, 2), (3, 3), (4, 4), (5, 4), (5, 5), (6, 6), (8, 8), (9, 8), (13, 13), (19, 19)]
    {
        let mut analyst = Analyst::new(Size { columns, rows });
        for round in 0..CASES / usize::from(columns / 7 * 3 + 1) {
            // Few positions this small are open, so every other case is looked for among many.
            let cases = (0..if round % 2 == 0 && columns < 7 { 100 } else { 1 })
                .map(|_| Case::random(columns, rows, rng.usize(3..=12), &mut rng));
            let is_open = |case: &Case| {
                matches!(analyst.analyse(case.stones, case.mover), Analysis::Open { .. })
            };
            let case = cases.max_by_key(is_open).unwrap();
            kinds[match check_analysis(case, &mut analyst, &mut winner) {
                Analysis::Won { .. } => 0,
                Analysis::Lost { .. } => 1,
                Analysis::Open { .. } => 2,
            }] += 1;
        }
    }
    assert!(kinds.iter().all(|&count| count > 20), "{kinds:?}");
}

#[test]
fn every_connection_holds_against_every_attack() {
    let (mut rng, mut checked) = (Rng::with_seed(2), 0);
    let mut analyst = Analyst::new(Size { columns: 7, rows: 6 });
    for _ in 0..40 {
        let case = Case::random(7, 6, rng.usize(25..38), &mut rng);
        let (own, edges) = (case.stones[case.mover], CellSet::edges(case.size, case.mover));
        let connections = analyst.connections(case.stones, case.mover);
        for connection in connections.iter().filter(|connection| connection.carrier.len() <= 9) {
            let ends = connection.ends.map(|end| match end {
                End::Cell(stone) => own & stone.into(),
                End::Edge(edge) => edges[edge as usize],
            });
            assert!((connection.carrier - case.empty()).is_empty());
            assert!(Duel::is_won(own, ends, connection.carrier, false), "{connection:?} {case:?}");
            checked += usize::from(connection.carrier.len() > 2);
        }
    }
    assert!(checked > 30, "{checked}");
}

#[test]
fn a_finished_game_has_its_winner_and_needs_no_proof() {
    let whole = Case::open(3, 3).empty();
    let mut analyst = Analyst::new(Size { columns: 3, rows: 3 });
    for cells in [whole, CellSet::edges(Size { columns: 3, rows: 3 }, Seat::Second)[0]] {
        let stones = BySeat { first: cells, second: CellSet::default() };
        let lost = Analysis::Lost { proof: CellSet::default() };
        assert_eq!(analyst.analyse(stones, Seat::Second), lost);
        assert!(matches!(analyst.analyse(stones, Seat::First), Analysis::Won { .. }));
        assert_eq!(analyst.connections(stones, Seat::First), []);
    }
}
