//! Pairs a round of a Swiss tournament, by the Monrad system: neighbours in the standings meet,
//! unless they have met before.

use std::cmp::Reverse;

/// The search for a round without a rematch gives up after this many tries.
const MOST_TRIES: u32 = 100_000;

/// `scores` are each entrant's share of its points, so a bye neither helps nor harms. `earlier`
/// has all pairings so far. Each pairing starts with the one that moves first in its first game.
pub(super) fn pair(scores: &[f64], earlier: &[[usize; 2]]) -> Vec<[usize; 2]> {
    let count = scores.len();
    let mut have_met = vec![vec![false; count]; count];
    let (mut rounds_played, mut starts) = (vec![0; count], vec![0; count]);
    for &[one, other] in earlier {
        (have_met[one][other], have_met[other][one]) = (true, true);
        [one, other].into_iter().for_each(|entrant| rounds_played[entrant] += 1);
        starts[one] += 1;
        starts[other] -= 1;
    }
    let mut order: Vec<usize> = (0..count).collect();
    order.sort_by(|&one, &other| scores[other].total_cmp(&scores[one]));

    // The bye goes to the lowest of those that have had fewest.
    let mut byes: Vec<Option<usize>> = order.iter().rev().copied().map(Some).collect();
    byes.sort_by_key(|bye| bye.map(|entrant| Reverse(rounds_played[entrant])));
    if count.is_multiple_of(2) {
        byes = vec![None];
    }
    let without = |bye| order.iter().copied().filter(|&it| Some(it) != bye).collect::<Vec<_>>();
    let mut tries = MOST_TRIES;
    let fresh = byes.iter().find_map(|&bye| {
        let mut seating = without(bye);
        seat_afresh(&mut seating, &have_met, &mut tries).then_some(seating)
    });
    let seating = fresh.unwrap_or_else(|| {
        let mut seating = without(byes[0]);
        for top in (0..seating.len()).step_by(2) {
            let is_new = |&other: &usize| !have_met[seating[top]][other];
            let offset = seating[top + 1..].iter().position(is_new).unwrap_or(0);
            seating[top + 1..=top + 1 + offset].rotate_right(1);
        }
        seating
    });
    let sides = |&[one, other]: &[usize; 2]| {
        if starts[one] <= starts[other] { [one, other] } else { [other, one] }
    };
    seating.as_chunks().0.iter().map(sides).collect()
}

/// Reorders `seating` as little as it can, by backtracking, so that no two at a table have met.
fn seat_afresh(seating: &mut [usize], have_met: &[Vec<bool>], tries: &mut u32) -> bool {
    let Some((&mut top, rest)) = seating.split_first_mut() else { return true };
    (0..rest.len()).any(|index| {
        if have_met[top][rest[index]] || *tries == 0 {
            return false;
        }
        *tries -= 1;
        rest[..=index].rotate_right(1);
        let is_seated = seat_afresh(&mut rest[1..], have_met, tries);
        if !is_seated {
            rest[..=index].rotate_left(1);
        }
        is_seated
    })
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn leaders_meet_unless_they_have_met() {
        let scores = [0.0, 1.0, 0.25, 0.75];
        assert_eq!(pair(&scores, &[[1, 0], [3, 2]]), [[1, 3], [2, 0]]);
        assert_eq!(pair(&scores, &[[1, 3], [0, 2]]), [[2, 1], [3, 0]]);
    }

    #[test]
    fn nobody_meets_twice_or_has_two_byes_in_half_a_round_robin() {
        let mut rng = fastrand::Rng::with_seed(1);
        for count in [5, 8, 17, 64] {
            let (mut earlier, mut byes) = (Vec::new(), HashSet::new());
            for _ in 0..count / 2 {
                let round = pair(&Vec::from_iter((0..count).map(|_| rng.f64())), &earlier);
                let idle = (0..count).filter(|entrant| !round.as_flattened().contains(entrant));
                assert_eq!(idle.filter(|&entrant| byes.insert(entrant)).count(), count % 2);
                earlier.extend(round);
            }
            let met: HashSet<_> = earlier.iter().map(|&[a, b]| (a.min(b), a.max(b))).collect();
            assert_eq!(met.len(), earlier.len());
        }
    }

    #[test]
    fn where_all_have_met_neighbours_meet_again() {
        assert_eq!(pair(&[0.0, 1.0], &[[1, 0]]), [[0, 1]]);
    }
}
