//! Every number that shapes the search, declared once with the range in which it makes sense.
//!
//! Each is a constant, except in a build with the `tune` feature, where it is also an option.

#[cfg(feature = "tune")]
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

/// A number that a tuner may change while the engine runs.
#[cfg(feature = "tune")]
pub(crate) struct Tunable {
    pub name: &'static str,
    pub default: i32,
    pub range: std::ops::RangeInclusive<i32>,
    value: AtomicI32,
}

#[cfg(feature = "tune")]
impl Tunable {
    pub fn set(&self, value: i32) {
        self.value.store(value, Relaxed);
    }
}

macro_rules! tunables {
    ($($(#[$note:meta])* $name:ident = $default:literal in $low:literal..=$high:literal;)*) => {
        $(
            const _: () = assert!($low <= $default && $default <= $high);

            $(#[$note])*
            #[inline(always)]
            pub(super) fn $name() -> i32 {
                #[cfg(feature = "tune")]
                return ALL[Index::$name as usize].value.load(Relaxed);
                #[cfg(not(feature = "tune"))]
                $default
            }
        )*

        #[cfg(feature = "tune")]
        #[expect(non_camel_case_types, reason = "each variant is named after its function")]
        enum Index { $($name),* }

        #[cfg(feature = "tune")]
        pub(crate) static ALL: [Tunable; [$(Index::$name),*].len()] = [$(Tunable {
            name: stringify!($name),
            default: $default,
            range: $low..=$high,
            value: AtomicI32::new($default),
        }),*];
    };
}

// Margins, in centipawns.
tunables! {
    aspiration_window = 14 in 5..=40;
    razor_base = 250 in 50..=600;
    razor_per_square_ply = 220 in 50..=500;
    reverse_futility_per_ply = 70 in 30..=150;
    reverse_futility_improving = 60 in 0..=150;
    null_move_base = 140 in 0..=350;
    null_move_per_ply = 18 in 0..=50;
    /// The lead over beta that earns the null move one more ply of reduction.
    null_move_lead_per_ply = 190 in 80..=400;
    probcut_base = 210 in 80..=400;
    probcut_improving = 50 in 0..=120;
    futility_base = 110 in 20..=300;
    futility_per_ply = 95 in 40..=200;
    quiet_exchange_per_square_ply = 22 in 5..=60;
    noisy_exchange_per_ply = 95 in 40..=180;
    outright_stand_pat = 20 in 0..=200;
    quiescence_futility = 160 in 40..=400;
    quiescence_exchange = 40 in 0..=150;
    /// In sixteenths of a centipawn.
    singular_per_ply = 16 in 6..=40;
    double_extension = 14 in 0..=60;
    triple_extension = 85 in 30..=200;
    deeper_research = 45 in 10..=120;
    shallower_research = 10 in 0..=40;
    hindsight_gain = 90 in 20..=250;

    // Reductions, in 1024ths of a ply.
    reduction_base = 950 in 0..=2000;
    /// Multiplies the binary logarithms of the depth and of the move's number.
    reduction_slope = 200 in 100..=350;
    reduction_noisy = 1100 in 0..=2500;
    reduction_principal = 700 in 0..=2000;
    reduction_was_principal = 750 in 0..=2000;
    reduction_cut_node = 1600 in 0..=3000;
    reduction_not_improving = 600 in 0..=1500;
    reduction_gives_check = 900 in 0..=2000;
    reduction_noisy_hash_move = 800 in 0..=2000;
    reduction_many_cutoffs = 800 in 0..=2000;
    /// For each 1024 points of history.
    reduction_history = 100 in 30..=250;
    /// For each centipawn by which the evaluation was corrected.
    reduction_correction = 8 in 0..=25;

    // Histories, on their own scale of plus or minus 16,384.
    bonus_per_ply = 220 in 80..=500;
    bonus_limit = 2000 in 800..=4000;
    penalty_per_ply = 260 in 80..=600;
    penalty_limit = 1700 in 800..=4000;
    history_pruning_per_ply = 3500 in 1000..=8000;
    /// For each centipawn by which a quiet move raised the evaluation.
    swing_bonus = 6 in 0..=20;
    order_check = 9000 in 2000..=20000;
    order_escape = 8000 in 0..=20000;
    order_endangered = 9000 in 2000..=20000;

    // Corrections: the most centipawns that each table can add.
    correction_pawns = 64 in 10..=160;
    correction_pieces = 56 in 10..=160;
    correction_minors = 40 in 0..=160;
    correction_last_moves = 56 in 0..=160;

    // Time, in thousandths.
    time_share = 36 in 15..=80;
    time_increment_share = 580 in 300..=900;
    time_effort_base = 2300 in 1600..=3200;
    time_effort_slope = 1650 in 800..=2200;
}
