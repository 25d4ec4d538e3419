//! The playout policy: a softmax over local patterns, the rings of cells around a move and around
//! the move before it.

use bytemuck::{Pod, Zeroable};

use crate::game::Seat;

/// The six cells around one, clockwise, in two bits each: empty, Black, White or off the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::hex) struct Ring(u16);

impl Ring {
    const COUNT: usize = 1 << 12;
    /// Stands for a cell that cannot be played. Adding a stone leaves it as it is.
    pub const TAKEN: Self = Self(Self::COUNT as u16 - 1);

    /// From each neighbour's owner, or `None` where it is off the board.
    pub fn new(neighbours: [Option<Option<Seat>>; 6]) -> Self {
        Self::from_fields(|direction| match neighbours[direction] {
            Some(None) => 0,
            Some(Some(seat)) => seat as u16 + 1,
            None => 3,
        })
    }

    #[inline(always)]
    pub fn add_stone(&mut self, direction: usize, seat: Seat) {
        self.0 |= (seat as u16 + 1) << (2 * direction);
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        usize::from(self.0) % Self::COUNT
    }

    fn from_fields(field: impl Fn(usize) -> u16) -> Self {
        Self((0..6).fold(0, |bits, direction| bits | field(direction) << (2 * direction)))
    }

    fn field(self, direction: usize) -> u16 {
        self.0 >> (2 * (direction % 6)) & 3
    }
}

/// Steps from the opponent's last stone to the replies that a playout weighs: the six neighbours,
/// then the six cells a bridge away.
pub(super) const REPLIES: [(i8, i8); 12] = [
    (0, -1),
    (1, -1),
    (1, 0),
    (0, 1),
    (-1, 1),
    (-1, 0),
    (1, -2),
    (2, -1),
    (1, 1),
    (-1, 2),
    (-2, 1),
    (-1, -1),
];
/// The moves weighed at each turn. Those after the replies are empty cells drawn at random.
pub(in crate::hex) const OPTIONS: usize = 16;
/// The random options share their weights.
const KINDS: usize = REPLIES.len() + 1;
/// What each kind of option becomes when the board is transposed.
const TRANSPOSED: [usize; KINDS] = [5, 4, 3, 2, 1, 0, 10, 9, 8, 7, 6, 11, 12];
/// What each field of a ring becomes when the colours are exchanged.
const RECOLOURED: [u16; 4] = [0, 2, 1, 3];
/// The fixed-point scale of a logit.
pub(in crate::hex) const STEPS_PER_UNIT: f32 = 64.0;

/// Whose ring a weight goes by.
#[derive(Clone, Copy)]
pub(in crate::hex) enum Centre {
    LastStone,
    Option,
}

/// The logits, as they are learned and stored: for Black, and shared between a pattern and its 180°
/// rotation.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(in crate::hex) struct Patterns(pub [f32; 2 * Ring::COUNT * KINDS]);

impl Patterns {
    /// Which weight serves an option when `mover` sees `ring` around `centre`.
    pub fn place(mover: Seat, centre: Centre, ring: Ring, option: usize) -> usize {
        let is_reply = option < REPLIES.len();
        let (mut ring, mut kind) = (ring, option.min(REPLIES.len()));
        if mover == Seat::Second {
            ring =
                Ring::from_fields(|direction| RECOLOURED[usize::from(ring.field(5 - direction))]);
            kind = TRANSPOSED[kind];
        }
        let turned_ring = Ring::from_fields(|direction| ring.field(direction + 3));
        let turned_kind = if is_reply { kind / 6 * 6 + (kind + 3) % 6 } else { kind };
        let first = (ring.index() * KINDS + kind).min(turned_ring.index() * KINDS + turned_kind);
        centre as usize * Ring::COUNT * KINDS + first
    }

    /// The place of each entry of a [`Policy`], in the order of [`Policy::entry`].
    pub fn places() -> Vec<u32> {
        let mut places = Vec::new();
        for mover in Seat::ALL {
            for centre in [Centre::LastStone, Centre::Option] {
                for ring in (0..Ring::COUNT as u16).map(Ring) {
                    let row = (0..OPTIONS).map(|option| Self::place(mover, centre, ring, option));
                    places.extend(row.map(|place| place as u32));
                }
            }
        }
        places
    }
}

type RingWeights = [[i16; OPTIONS]; Ring::COUNT];

/// The logits laid out for playing, in fixed point.
pub(in crate::hex) struct Policy {
    tables: Box<[[RingWeights; 2]; 2]>,
}

impl Policy {
    /// Takes [`Patterns::places`], which a trainer keeps.
    pub fn new(patterns: &Patterns, places: &[u32]) -> Self {
        let mut tables: Box<[[RingWeights; 2]; 2]> = bytemuck::zeroed_box();
        let entries: &mut [i16] = bytemuck::cast_slice_mut(tables.as_mut_slice());
        for (entry, &place) in entries.iter_mut().zip(places) {
            *entry = (patterns.0[place as usize] * STEPS_PER_UNIT) as i16;
        }
        for tables in tables.iter_mut() {
            tables[Centre::Option as usize][Ring::TAKEN.index()][..REPLIES.len()].fill(i16::MIN);
        }
        Self { tables }
    }

    /// Where a weight is among all of this table's.
    pub fn entry(mover: Seat, centre: Centre, ring: Ring, option: usize) -> usize {
        ((mover as usize * 2 + centre as usize) * Ring::COUNT + ring.index()) * OPTIONS + option
    }

    #[inline(always)]
    pub fn weights(&self, mover: Seat, centre: Centre, ring: Ring) -> &[i16; OPTIONS] {
        &self.tables[mover as usize][centre as usize][ring.index()]
    }
}
