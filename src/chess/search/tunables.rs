//! The search parameters, each declared once with its range for SPSA tuning.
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

    /// Its line of OpenBench's SPSA input. By the end of a run, it is tried a twentieth of its
    /// range to either side, though never by less than would round to another whole number.
    pub fn spsa_input(&self) -> String {
        const LEARNING_RATE: f64 = 0.002;
        let (low, high) = (self.range.start(), self.range.end());
        let step = (f64::from(high - low) / 20.0).max(0.5);
        format!("{}, int, {}, {low}, {high}, {step}, {LEARNING_RATE}", self.name, self.default)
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

tunables! {
    // Depths, in plies.
    /// Shallower scores jump about too much for a narrow window to hold them.
    aspiration_min_depth = 4 in 2..=8;
    /// The most that a re-search is reduced after failing high at the root.
    aspiration_max_reduction = 3 in 0..=5;
    razor_max_depth = 4 in 1..=8;
    rfp_max_depth = 9 in 4..=14;
    futility_max_depth = 9 in 4..=14;
    nmp_min_depth = 3 in 2..=6;
    nmp_verification_depth = 12 in 8..=18;
    nmp_base_reduction = 4 in 2..=6;
    /// The depth that earns the null move one more ply of reduction.
    nmp_depth_divisor = 3 in 2..=6;
    nmp_max_eval_reduction = 3 in 1..=6;
    probcut_reduction = 4 in 3..=6;
    singular_min_depth = 6 in 4..=10;
    /// How much shallower than the node the TT entry may be.
    singular_tt_depth_margin = 3 in 1..=5;
    negative_extension = 2 in 0..=3;
    /// The least reduction that hindsight may partly take back.
    hindsight_min_reduction = 3 in 2..=5;
    iir_min_depth = 4 in 2..=8;

    // Counts of moves.
    lmp_base = 3 in 2..=8;
    /// In sixteenths of a move.
    lmp_per_square_ply = 16 in 8..=32;
    /// A side that fends off mate with no more moves than this is searched a ply deeper.
    cornered_moves = 2 in 0..=4;
    lmr_cutoff_count = 3 in 1..=6;
    /// Move count pruning in quiescence search.
    qsearch_max_moves = 3 in 2..=6;

    // Margins, in centipawns.
    aspiration_window = 14 in 5..=40;
    /// The score that widens the window by one more centipawn.
    aspiration_score_divisor = 32 in 12..=96;
    /// In sixteenths of the window.
    aspiration_growth = 8 in 4..=20;
    razor_base = 250 in 50..=600;
    razor_per_square_ply = 220 in 50..=500;
    rfp_per_ply = 70 in 30..=150;
    rfp_improving = 60 in 0..=150;
    /// In sixteenths of the evaluation's correction.
    rfp_correction = 8 in 0..=24;
    nmp_margin_base = 140 in 0..=350;
    nmp_margin_per_ply = 18 in 0..=50;
    /// The lead over beta that earns the null move one more ply of reduction.
    nmp_eval_divisor = 190 in 80..=400;
    probcut_base = 210 in 80..=400;
    probcut_improving = 50 in 0..=120;
    futility_base = 110 in 20..=300;
    futility_per_ply = 95 in 40..=200;
    /// The history that is worth a centipawn.
    futility_history_divisor = 128 in 48..=320;
    see_quiet_per_square_ply = 22 in 5..=60;
    see_noisy_per_ply = 95 in 40..=180;
    /// The history that is worth a centipawn.
    see_noisy_history_divisor = 64 in 24..=160;
    qsearch_early_stand_pat = 20 in 0..=200;
    qsearch_futility = 160 in 40..=400;
    /// In sixteenths of what a capture takes.
    qsearch_material = 24 in 16..=36;
    qsearch_see = 40 in 0..=150;
    /// In sixteenths of a centipawn.
    singular_per_ply = 16 in 6..=40;
    double_extension_margin = 14 in 0..=60;
    triple_extension_margin = 85 in 30..=200;
    lmr_deeper_base = 45 in 10..=120;
    lmr_deeper_per_ply = 2 in 0..=6;
    lmr_shallower = 10 in 0..=40;
    hindsight_margin = 90 in 20..=250;
    /// Beyond this lead, the pruning that hides sacrifices and zugzwangs is left out.
    winning_lead = 400 in 200..=1200;

    // Late move reductions (LMR), in 1024ths of a ply.
    lmr_base = 950 in 0..=2000;
    /// Multiplies the binary logarithms of the depth and of the move's number.
    lmr_slope = 200 in 100..=350;
    lmr_noisy = 1100 in 0..=2500;
    lmr_pv = 700 in 0..=2000;
    lmr_tt_pv = 750 in 0..=2000;
    lmr_cut_node = 1600 in 0..=3000;
    lmr_not_improving = 600 in 0..=1500;
    lmr_gives_check = 900 in 0..=2000;
    lmr_noisy_tt_move = 800 in 0..=2000;
    lmr_many_cutoffs = 800 in 0..=2000;
    /// For each 1024 points of history.
    lmr_history = 100 in 30..=250;
    /// For each centipawn by which the evaluation was corrected.
    lmr_correction = 8 in 0..=25;

    // Histories, on their own scale of plus or minus 16,384.
    history_bonus_per_ply = 220 in 80..=500;
    history_bonus_max = 2000 in 800..=4000;
    history_malus_per_ply = 260 in 80..=600;
    history_malus_max = 1700 in 800..=4000;
    history_pruning_per_ply = 3500 in 1000..=8000;
    /// For each centipawn by which a quiet move raised the evaluation.
    eval_history_bonus = 6 in 0..=20;
    /// The most that one change of the evaluation adds to history.
    eval_history_max = 900 in 300..=2000;
    /// MVV: for each centipawn that a capture wins.
    order_mvv = 8 in 3..=13;
    order_killer = 12_000 in 2000..=20000;
    order_castling = 6000 in 0..=14000;
    order_check = 9000 in 2000..=20000;
    order_escape = 8000 in 0..=20000;
    order_threatened = 9000 in 2000..=20000;

    // Correction history: the most centipawns that each table can add.
    correction_pawns = 64 in 10..=160;
    correction_non_pawns = 56 in 10..=160;
    correction_minors = 40 in 0..=160;
    correction_continuation = 56 in 0..=160;
    /// In eighths of a point of history, for each centipawn of error and each ply.
    correction_rate = 16 in 6..=40;
    /// The largest update.
    correction_max_bonus = 4096 in 1500..=8000;
    /// The fifty-move count, in half-moves, at which the evaluation would fade to nothing.
    fifty_move_horizon = 256 in 150..=400;

    // Time, in thousandths.
    time_share = 36 in 15..=80;
    time_increment_share = 580 in 300..=900;
    /// With `movestogo`, the part of the clock that is shared evenly among those moves.
    time_period_share = 750 in 500..=950;
    /// The hard limit, as a multiple of the soft one.
    time_hard_factor = 5000 in 2500..=8000;
    /// The hard limit's largest share of the clock less its reserve, without `movestogo` and with it.
    time_hard_max = 550 in 300..=800;
    time_period_hard_max = 800 in 500..=900;
    /// The soft limit's largest share of the hard one.
    time_soft_max = 500 in 300..=900;
    time_nodes_base = 2300 in 1600..=3200;
    time_nodes_slope = 1650 in 800..=2200;
    time_nodes_min = 300 in 100..=800;
    time_stability_base = 1250 in 1000..=1800;
    time_stability_slope = 50 in 0..=75;
    time_fall_min = 850 in 600..=1000;
    time_fall_max = 1500 in 1000..=2200;

    // Time, in other units.
    /// The moves to come whose overhead is kept back.
    time_overhead_moves = 10 in 2..=20;
    /// The same for the part of the overhead that the increment does not repay.
    time_unpaid_moves = 50 in 20..=100;
    /// The iterations after which an unchanged best move saves no more time.
    time_stability_max = 8 in 4..=12;
    /// The fall, in centipawns, that would double the time.
    time_fall_to_double = 80 in 30..=200;
    time_scaling_min_depth = 6 in 3..=10;
}
