//! Says what a stone does: a proved win, an answer to a threat, a bridge, an edge template, a block.

use super::cells::CellSet;
use super::count::{Crossing, Joins};
use super::geometry::{Bridge, Edge, End};
use super::knowledge::{Analysis, Analyst};
use super::rules::{Hex, Move};
use crate::game::{
    Coach, Game, Line, Outcome, Reason, Record, Seat, Size, after, allows, does, is_weaker, misses,
};
use crate::grid::Point;
use crate::view::{Motif, Phrase, phrase};

/// One thing that a stone does, as the rest of a sentence about it.
type Deed = (Phrase, Option<Motif>);

/// It keeps its analyst, whose tables take longer to make than most analyses.
#[derive(Default)]
pub(super) struct HexCoach(Option<(Size, Analyst)>);

impl HexCoach {
    fn analyst(&mut self, size: Size) -> &mut Analyst {
        self.0.take_if(|(known, _)| *known != size);
        &mut self.0.get_or_insert_with(|| (size, Analyst::new(size))).1
    }
}

impl Coach<Hex> for HexCoach {
    fn point(&mut self, record: &Record<Hex>, line: &Line<Move>, _: Option<&Line<Move>>) -> Reason {
        let (position, played) = (record.current(), line.moves[0]);
        let (mut deeds, motifs) = split(deeds(self.analyst(position.size), position, played));
        if deeds.is_empty() {
            let quiet = || phrase!("is a quiet move, with nothing concrete to follow");
            deeds.push(aim(position, played).unwrap_or_else(quiet));
        }
        Reason::new(does(position.move_text(played), deeds), motifs)
    }

    fn fault(&mut self, record: &Record<Hex>, played: &Line<Move>, best: &Line<Move>) -> Reason {
        let (position, chosen, better) = (record.current(), played.moves[0], best.moves[0]);
        let (label, best_label) = (position.move_text(chosen), position.move_text(better));
        let analyst = self.analyst(position.size);
        let [own, other] = [chosen, better].map(|it| proof(analyst, &after(position, it)));
        let wins = || vec![phrase!("wins by force")];
        match (own, other) {
            (Some(Analysis::Won { by, .. }), None | Some(Analysis::Lost { .. })) => {
                Reason::new(allows(label, by.to_string(), wins()), vec![Motif::ProvedWin])
            }
            (None, Some(Analysis::Lost { .. })) => {
                Reason::missed(misses(label, best_label, wins()), vec![Motif::ProvedWin])
            }
            _ => weakness(analyst, position, played, better),
        }
    }
}

/// Why a move that is not proved to lose falls short of a `better` one.
fn weakness(analyst: &mut Analyst, position: &Hex, played: &Line<Move>, better: Move) -> Reason {
    let (chosen, reply) = (played.moves[0], played.moves.get(1).copied());
    let (label, best_label) = (position.move_text(chosen), position.move_text(better));
    // Where a swap is at stake, the cause is the first stone's strength and not what it touches.
    if reply == Some(Move::Swap) {
        let swap = position.move_text(Move::Swap);
        let harm = phrase!("takes over so strong a first stone");
        return Reason::new(allows(label, swap, vec![harm]), Vec::new());
    }
    let (mut gains, motifs) = split(deeds(analyst, position, better));
    if let (Some(cell), Analysis::Open { filled, .. }) =
        (chosen.cell(), analyst.analyse(position.stones, position.to_move))
        && (filled.first | filled.second).contains(cell)
    {
        let wasted = phrase!("wastes a turn on a cell that is already dead or captured");
        return Reason::new(does(label, vec![wasted]), Vec::new());
    }
    if let Some(reply) = reply.filter(|_| gains.is_empty() && better != Move::Swap) {
        let (harms, motifs) = split(deeds(analyst, &after(position, chosen), reply));
        if !harms.is_empty() {
            return Reason::new(allows(label, position.move_text(reply), harms), motifs);
        }
    }
    if gains.is_empty() {
        let remoteness = |played: Move| played.cell().map(|cell| position.remoteness(cell));
        gains.push(match aim(position, better) {
            _ if reply == Some(better) => phrase!("takes the cell that the opponent wants most"),
            Some(aim) => aim,
            None if remoteness(better) < remoteness(chosen) => phrase!("is nearer the centre"),
            None => phrase!("leaves the opponent a worse best answer"),
        });
    }
    Reason::missed(is_weaker(label, best_label, gains), motifs)
}

/// What a move is for, when it does nothing that has a name. Bridges count as joined.
fn aim(position: &Hex, played: Move) -> Option<Phrase> {
    let Move::Place(cell) = played else { return Some(phrase!("takes over the first stone")) };
    // Before a side has a stone, every cell is on one of its shortest ways.
    let is_on_way = |seat: Seat| {
        let crossing = Crossing { position, seat, joins: Joins::Bridged };
        !position.stones[seat].is_empty() && crossing.useful_cells().contains(cell)
    };
    match [position.to_move, !position.to_move].map(is_on_way) {
        [true, true] => Some(phrase!("lies on both sides' shortest ways across")),
        [true, false] => Some(phrase!("shortens its own way across")),
        [false, true] => Some(phrase!("stands in the opponent's shortest way across")),
        [false, false] => None,
    }
}

/// What a move does, if it does anything that has a name.
pub(super) fn point(position: &Hex, played: Move) -> Option<Reason> {
    let (deeds, motifs) = split(deeds(&mut Analyst::new(position.size), position, played));
    (!deeds.is_empty()).then(|| Reason::new(does(position.move_text(played), deeds), motifs))
}

fn split(deeds: Vec<Deed>) -> (Vec<Phrase>, Vec<Motif>) {
    let mut motifs: Vec<_> = deeds.iter().filter_map(|(_, motif)| *motif).collect();
    motifs.sort();
    motifs.dedup();
    (deeds.into_iter().map(|(deed, _)| deed).collect(), motifs)
}

/// A win or a loss for the side to move. The analyst knows nothing of the swap.
fn proof(analyst: &mut Analyst, position: &Hex) -> Option<Analysis> {
    let analysis =
        (!position.can_swap()).then(|| analyst.analyse(position.stones, position.to_move));
    analysis.filter(|analysis| !matches!(analysis, Analysis::Open { .. }))
}

/// The two most telling things that a move does.
fn deeds(analyst: &mut Analyst, position: &Hex, played: Move) -> Vec<Deed> {
    let (Move::Place(cell), seat, next) = (played, position.to_move, after(position, played))
    else {
        return Vec::new();
    };
    if next.outcome() == Some(Outcome::Win(seat)) {
        return vec![(phrase!("joins its edges and wins"), Some(Motif::ProvedWin))];
    }
    let own = link(analyst, position, &next, cell);
    let deeds = match proof(analyst, &next) {
        Some(Analysis::Lost { .. }) => {
            [own, Some((phrase!("wins by force"), Some(Motif::ProvedWin)))]
        }
        Some(_) => [own, block(position, &next, cell)],
        None => [answer(analyst, position, cell).or_else(|| block(position, &next, cell)), own],
    };
    deeds.into_iter().flatten().collect()
}

/// How a stone meets a win that the opponent would have if it could move again.
fn answer(analyst: &mut Analyst, position: &Hex, cell: Point) -> Option<Deed> {
    let opponent = !position.to_move;
    let Analysis::Won { proof, .. } = analyst.analyse(position.stones, opponent) else {
        return None;
    };
    // No cell outside the proof can disturb it.
    let mut others = (proof - cell.into()).points();
    let is_only = proof.contains(cell)
        && others.all(|other| {
            let tried = after(position, Move::Place(other));
            matches!(analyst.analyse(tried.stones, opponent), Analysis::Won { .. })
        });
    proof.contains(cell).then(|| match is_only && !position.can_swap() {
        true => (
            phrase!("is the only cell that meets the threat of a winning connection"),
            Some(Motif::MustPlay),
        ),
        false => (phrase!("blocks the threat of a winning connection"), Some(Motif::Block)),
    })
}

/// The bridges between ends that `seat` holds and has not yet joined, with `cell` in their carrier.
fn bridges_over(position: &Hex, cell: Point, seat: Seat) -> impl Iterator<Item = Bridge> {
    let stones =
        position.neighbours(cell).filter(move |&near| position.stones[seat].contains(near));
    (stones.flat_map(move |stone| position.bridge_shapes(stone, seat)))
        .filter(move |&bridge| bridge.carrier.contains(&cell) && position.needs(bridge, seat))
}

fn block(position: &Hex, next: &Hex, cell: Point) -> Option<Deed> {
    let (seat, opponent) = (position.to_move, !position.to_move);
    let is_cut = |bridge: &Bridge| bridge.carrier.iter().all(|&it| next.stones[seat].contains(it));
    let missing = |position| Crossing { position, seat: opponent, joins: Joins::Solid }.missing();
    let deed = if let Some(bridge) = bridges_over(position, cell, opponent).find(is_cut) {
        phrase!("cuts {from} off from {end}", from = bridge.from, end = end(bridge.to, opponent))
    } else if missing(next)? > missing(position)? {
        phrase!("blocks the opponent's shortest way across")
    } else {
        return None;
    };
    Some((deed, Some(Motif::Block)))
}

/// How a stone joins up with its own side's stones and edges.
fn link(analyst: &mut Analyst, position: &Hex, next: &Hex, cell: Point) -> Option<Deed> {
    let seat = position.to_move;
    let is_entered = |it: &Bridge| it.carrier.iter().any(|&it| next.stones[!seat].contains(it));
    if let Some(bridge) = bridges_over(position, cell, seat).find(is_entered) {
        let (from, end) = (bridge.from, end(bridge.to, seat));
        let deed = phrase!("saves the bridge between {from} and {end}", from, end);
        return Some((deed, Some(Motif::Bridge)));
    }
    let bridges: Vec<_> =
        next.open_bridges(cell, seat).filter(|&it| next.needs(it, seat)).collect();
    let deed = match bridges[..] {
        [] => {
            let edge = end(End::Edge(template_edge(analyst, next, cell, seat)?), seat);
            let deed = phrase!("connects with {edge} by an edge template", edge);
            return Some((deed, Some(Motif::EdgeTemplate)));
        }
        [only] => phrase!("makes a bridge with {end}", end = end(only.to, seat)),
        [one, other, ..] => {
            let [one, other] = [one, other].map(|bridge| end(bridge.to, seat));
            phrase!("makes bridges with {one} and {other}", one, other)
        }
    };
    Some((deed, Some(Motif::Bridge)))
}

/// An edge that the stone on `cell` reaches with no help from any other stone.
fn template_edge(analyst: &mut Analyst, position: &Hex, cell: Point, seat: Seat) -> Option<Edge> {
    let (mut stones, lone) = (position.stones, CellSet::from(cell));
    let group = stones[seat].joined_to(lone);
    stones[!seat] = (stones[seat] | stones[!seat]) - lone;
    stones[seat] = lone;
    analyst.connections(stones, seat).into_iter().find_map(|connection| match connection.ends {
        [End::Edge(edge), End::Cell(_)] | [End::Cell(_), End::Edge(edge)] => {
            Some(edge).filter(|&edge| (group & position.edge(seat, edge)).is_empty())
        }
        _ => None,
    })
}

fn end(end: End, seat: Seat) -> Phrase {
    match (end, seat) {
        (End::Cell(cell), _) => Phrase::verbatim(cell),
        (End::Edge(Edge::Near), Seat::First) => phrase!("the top edge"),
        (End::Edge(Edge::Far), Seat::First) => phrase!("the bottom edge"),
        (End::Edge(Edge::Near), Seat::Second) => phrase!("the left edge"),
        (End::Edge(Edge::Far), Seat::Second) => phrase!("the right edge"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Evaluation, Settings};
    use crate::players::testing::{random_game, record, sized, solved, start};

    fn sentence(size: &str, moves: &str) -> String {
        let mut position: Hex = start(size);
        let mut said = None;
        for text in moves.split(' ') {
            let played = position.parse_move(text).unwrap();
            said = point(&position, played);
            position.play(played);
        }
        said.map(|reason| reason.sentence.to_string()).unwrap_or_default()
    }

    #[test]
    fn a_stone_gets_the_name_of_what_it_does() {
        for (size, moves, words) in [
            ("11", "f6 a1 g4", "g4 makes a bridge with f6."),
            ("11", "f3", "f3 connects with the top edge by an edge template."),
            ("11", "f6 a1 g4 f5 g5", "g5 saves the bridge between"),
            ("11", "f6 a1 g4 f5 a11 g5", "g5 cuts"),
            ("6", "f6 a2 f5 d4 b4 d6 a3 e4 c6 e1 c4", "c4 is the only cell that meets the threat"),
            ("3", "b2", "wins by force"),
            ("3", "b2 a1 b1 a2 b3", "b3 joins its edges and wins."),
        ] {
            let sentence = sentence(size, moves);
            assert!(sentence.contains(words), "{moves}: {sentence}");
        }
        assert_eq!(sentence("11", "f6"), "");
    }

    #[test]
    fn every_error_gets_a_cause() {
        let fault = |game: &str, played: &str, better: &str| {
            let record = record(start::<Hex>("11"), game);
            let line = |moves: &str| {
                let moves = moves.split(' ').map(|it| record.current().parse_move(it).unwrap());
                Line::new(Evaluation::Centipawns(0), moves.collect())
            };
            HexCoach::default().fault(&record, &line(played), &line(better)).sentence.to_string()
        };
        for (game, played, better, words) in [
            ("f2 a11", "f1", "f6", "f1 wastes a turn on a cell that is already dead or captured."),
            ("f6", "a1 g4", "e8", "a1 allows g4, which makes a bridge with f6."),
            ("a1", "k11 f6", "f6", "k11 is weaker than f6, which takes the cell that the opponent"),
            ("f6", "a1", "e8", "a1 is weaker than e8, which stands in the opponent's shortest way"),
        ] {
            let sentence = fault(game, played, better);
            assert!(sentence.starts_with(words), "{sentence}");
        }
    }

    #[test]
    fn an_error_about_the_swap_is_put_down_to_the_swap() {
        let empty = Hex::start(&Settings { swap: true, ..sized("11") }).unwrap();
        let [centre, edge, beside] =
            ["f6", "c10", "g4"].map(|cell| empty.parse_move(cell).unwrap());
        let fault = |game: &str, played: [Move; 2], better: Move| {
            let line = |moves: &[Move]| Line::new(Evaluation::Centipawns(0), moves.to_vec());
            let record = record(empty, game);
            HexCoach::default()
                .fault(&record, &line(&played), &line(&[better]))
                .sentence
                .to_string()
        };
        assert!(fault("", [centre, Move::Swap], edge).starts_with("f6 allows swap, which takes"));
        assert!(fault("f6", [edge, beside], Move::Swap).starts_with("c10 is weaker than swap"));
    }

    #[test]
    fn the_solver_agrees_with_every_proved_win() {
        let mut seen = Vec::new();
        for position in (0..12).flat_map(|seed| random_game::<Hex>(&start("4"), seed)) {
            let moves = position.legal_moves();
            if !(1..=10).contains(&moves.len()) {
                continue;
            }
            let (_, winning) = solved(&crate::hex::entry(), &position);
            let wins = |played| winning.split(' ').any(|text| text == position.move_text(played));
            for &played in &moves {
                let motifs = point(&position, played).map(|it| it.motifs).unwrap_or_default();
                assert!(!motifs.contains(&Motif::ProvedWin) || wins(played));
                seen.extend(motifs);
            }
        }
        assert!(seen.contains(&Motif::ProvedWin));
    }
}
