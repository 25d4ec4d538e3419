//! Who is linked to whom by games.

use std::cmp::Reverse;

use super::Encounter;

/// A partition of the players.
pub(super) struct Components {
    /// By player, the number of its component.
    pub of: Vec<usize>,
    pub sizes: Vec<usize>,
}

/// For each player, those that its arrows lead to.
type Arrows = Vec<Vec<u32>>;

impl Components {
    /// Players that a chain of games links, whatever the results. `tied` count as linked.
    pub fn linked(players: usize, encounters: &[Encounter], tied: &[usize]) -> Self {
        Self::reached(&arrows(players, encounters, tied, |_| [true; 2]), 0..players)
    }

    /// The strongly connected components, by Kosaraju's algorithm, where an arrow means "took
    /// points from". Only inside one is the likeliest difference of two ratings finite.
    pub fn with_finite_differences(
        players: usize,
        encounters: &[Encounter],
        tied: &[usize],
    ) -> Self {
        let scored = |it: &Encounter| [it.points() > 0.0, it.points() < it.games()];
        let order = postorder(&arrows(players, encounters, tied, scored));
        let conceded = arrows(players, encounters, tied, |it| [scored(it)[1], scored(it)[0]]);
        Self::reached(&conceded, order.into_iter().rev())
    }

    /// Each root in turn takes all that it reaches and that is not yet taken.
    fn reached(arrows: &Arrows, roots: impl Iterator<Item = usize>) -> Self {
        const UNTAKEN: usize = usize::MAX;
        let (mut of, mut sizes) = (vec![UNTAKEN; arrows.len()], Vec::new());
        for root in roots {
            let (mut pending, mut size) = (vec![root], 0);
            while let Some(player) = pending.pop() {
                if of[player] == UNTAKEN {
                    (of[player], size) = (sizes.len(), size + 1);
                    let next = arrows[player].iter().map(|&next| next as usize);
                    pending.extend(next.filter(|&next| of[next] == UNTAKEN));
                }
            }
            sizes.extend((size > 0).then_some(size));
        }
        Self { of, sizes }
    }

    /// Makes a component of its own of each chosen part of a finer partition.
    pub fn without(mut self, parts: &Self, is_chosen: impl Fn(usize) -> bool) -> Self {
        let first = self.sizes.len();
        self.sizes.resize(first + parts.sizes.len(), 0);
        for (component, &part) in self.of.iter_mut().zip(&parts.of).filter(|it| is_chosen(*it.1)) {
            self.sizes[*component] -= 1;
            *component = first + part;
            self.sizes[*component] += 1;
        }
        self
    }

    /// By player, the place of its component when the largest comes first.
    pub fn ranked_by_size(&self) -> Vec<usize> {
        let mut order: Vec<usize> = (0..self.sizes.len()).collect();
        order.sort_by_key(|&component| Reverse(self.sizes[component]));
        let mut ranks = vec![0; order.len()];
        order.into_iter().enumerate().for_each(|(rank, component)| ranks[component] = rank);
        self.of.iter().map(|&component| ranks[component]).collect()
    }
}

/// `directions` says whether an encounter has an arrow from its first player, and from its second.
fn arrows(
    players: usize,
    encounters: &[Encounter],
    tied: &[usize],
    directions: impl Fn(&Encounter) -> [bool; 2],
) -> Arrows {
    let mut arrows = vec![Vec::new(); players];
    let ties = tied.windows(2).map(|pair| ([pair[0], pair[1]], [true; 2]));
    let games = encounters.iter().map(|encounter| (encounter.indices(), directions(encounter)));
    for ([one, other], [forth, back]) in games.chain(ties) {
        arrows[one].extend(forth.then_some(other as u32));
        arrows[other].extend(back.then_some(one as u32));
    }
    arrows
}

/// The players in the order in which a depth-first search leaves them.
fn postorder(arrows: &Arrows) -> Vec<usize> {
    let (mut order, mut is_seen) = (Vec::new(), vec![false; arrows.len()]);
    let mut enter = |player: usize| {
        (!std::mem::replace(&mut is_seen[player], true)).then(|| (player, arrows[player].iter()))
    };
    for root in 0..arrows.len() {
        let mut path = Vec::from_iter(enter(root));
        while let Some((player, rest)) = path.last_mut() {
            match rest.next() {
                Some(&next) => path.extend(enter(next as usize)),
                None => {
                    order.push(*player);
                    path.pop();
                }
            }
        }
    }
    order
}
