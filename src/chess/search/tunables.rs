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
    capture_futility_max_depth = 6 in 2..=10;
    nmp_verification_depth = 12 in 8..=18;
    nmp_base_reduction = 5 in 2..=7;
    /// The depth that earns the null move one more ply of reduction.
    nmp_depth_divisor = 3 in 2..=6;
    nmp_max_eval_reduction = 3 in 1..=6;
    probcut_reduction = 4 in 3..=6;
    singular_min_depth = 6 in 4..=10;
    /// How much shallower than the node the TT entry may be.
    singular_tt_depth_margin = 3 in 1..=5;
    negative_extension = 3 in 0..=4;
    /// The least reduction that hindsight may partly take back.
    hindsight_min_reduction = 3 in 2..=5;
    /// At a PV node, and then at a cut node.
    iir_min_depth = 4 in 2..=8;
    iir_cut_node_min_depth = 7 in 2..=10;
    /// How far LMR must go past the depth before a move drops into quiescence search.
    lmr_qsearch_excess = 2 in 0..=6;
    /// The least depth at which a fail low inherits its parent's mark of a former PV node.
    tt_pv_min_depth = 6 in 2..=30;

    // Counts of moves.
    /// A side that fends off mate with no more moves than this is searched a ply deeper.
    cornered_moves = 2 in 0..=4;
    lmr_cutoff_count = 3 in 1..=6;
    /// Move count pruning in quiescence search.
    qsearch_max_moves = 3 in 2..=6;

    // Margins, in centipawns.
    aspiration_window = 5 in 3..=24;
    /// The score that widens the window by one more centipawn.
    aspiration_score_divisor = 38 in 12..=96;
    /// In sixteenths of the window.
    aspiration_growth = 7 in 4..=20;
    razor_base = 161 in 40..=400;
    razor_per_square_ply = 161 in 40..=320;
    /// The least margin, whatever is taken off it.
    rfp_min = 6 in 0..=40;
    rfp_per_ply = 42 in 15..=90;
    /// In sixteenths of a centipawn.
    rfp_per_square_ply = 16 in 0..=80;
    rfp_improving = 43 in 0..=90;
    /// Less where no piece is attacked.
    rfp_calm = 11 in 0..=50;
    /// In sixteenths of the evaluation's correction.
    rfp_correction = 11 in 0..=24;
    /// Less for each doubling of the number of the opponent's move.
    rfp_refutation = 7 in 0..=24;
    nmp_margin_base = 78 in 0..=220;
    nmp_margin_per_ply = 11 in 0..=30;
    nmp_improving = 11 in 0..=70;
    /// The lead over beta that earns the null move one more ply of reduction.
    nmp_eval_divisor = 128 in 50..=260;
    probcut_base = 129 in 50..=260;
    probcut_improving = 30 in 0..=80;
    /// A lead over beta that counts as improving, for the node's moves.
    improving_lead = 3 in 0..=250;
    capture_futility_base = 96 in 20..=250;
    capture_futility_per_ply = 44 in 20..=150;
    see_quiet_base = 100 in 0..=240;
    see_quiet_per_square_ply = 33 in 5..=60;
    see_noisy_per_ply = 104 in 40..=180;
    /// The history that is worth a centipawn.
    see_noisy_history_divisor = 79 in 24..=160;
    qsearch_futility = 105 in 30..=240;
    /// In sixteenths of what a capture takes.
    qsearch_material = 38 in 16..=56;
    qsearch_see = 36 in 0..=150;
    /// In sixteenths of a centipawn.
    singular_per_ply = 9 in 4..=32;
    /// The same, more at a former PV node.
    singular_former_pv = 7 in 0..=32;
    /// Below alpha, for a singular extension without a singular search.
    low_singular_margin = 29 in 0..=200;
    /// What a double extension needs besides at a PV node.
    pv_extension_margin = 90 in 10..=300;
    double_extension_margin = 4 in 0..=40;
    triple_extension_margin = 40 in 20..=160;
    lmr_deeper_base = 24 in 5..=80;
    lmr_deeper_per_ply = 2 in 0..=6;
    lmr_shallower = 7 in 0..=24;
    hindsight_margin = 49 in 10..=150;
    /// Beyond this lead, the pruning that hides sacrifices and zugzwangs is left out.
    winning_lead = 400 in 200..=1200;

    // Late move reductions (LMR), in 1024ths of a ply.
    lmr_base = 810 in 0..=2000;
    /// Multiplies the binary logarithms of the depth and of the move's number.
    lmr_slope = 149 in 100..=350;
    lmr_noisy = 1010 in 0..=2500;
    lmr_pv = 630 in 0..=2000;
    /// Less again at the root, where only a late move can change what is played.
    lmr_root = 600 in 0..=2500;
    lmr_tt_pv = 1000 in 0..=2000;
    lmr_cut_node = 1900 in 0..=3000;
    /// More at a cut node without a TT move, and half as much less with one.
    lmr_no_tt_move = 510 in 0..=1500;
    /// At a former PV node: less if its TT score beats alpha, and more if not.
    lmr_tt_score = 450 in 0..=1200;
    /// Less at a former PV node whose TT entry is deep enough.
    lmr_tt_depth = 600 in 0..=1500;
    lmr_not_improving = 730 in 0..=1500;
    lmr_gives_check = 880 in 0..=2000;
    lmr_noisy_tt_move = 870 in 0..=2000;
    lmr_many_cutoffs = 710 in 0..=2000;
    /// For each doubling of the number of the opponent's move.
    lmr_refutation = 240 in 0..=800;
    lmr_killer = 240 in 0..=1500;
    /// For each move that has raised alpha.
    lmr_alpha_raise = 360 in 0..=1200;
    /// For each 16 centipawns by which the evaluation is below alpha.
    lmr_deficit = 34 in 0..=200;
    /// Less for each move's number.
    lmr_per_move = 11 in 0..=80;
    /// For each 1024 points of history, as is the next.
    lmr_history = 125 in 30..=250;
    lmr_noisy_history = 92 in 20..=250;
    /// For each centipawn by which the evaluation was corrected.
    lmr_correction = 16 in 0..=40;

    // Histories, on their own scale of plus or minus 16,384.
    history_bonus_per_ply = 440 in 100..=800;
    history_bonus_max = 3300 in 1000..=6000;
    history_malus_per_ply = 430 in 150..=1000;
    history_malus_max = 2300 in 1000..=6000;
    /// In sixteenths: what is left of the malus for each next quiet move.
    history_malus_decay = 14 in 10..=16;
    /// In sixteenths of the bonus or malus, as are the next six.
    noisy_malus = 16 in 6..=28;
    continuation_bonus = 18 in 6..=28;
    refutation_malus = 5 in 0..=20;
    fail_low_base = 4 in 0..=12;
    fail_low_late_move = 6 in 0..=10;
    fail_low_below_eval = 4 in 0..=10;
    fail_low_below_parent = 5 in 0..=10;
    /// The centipawns below an evaluation at which a fail low counts as below it.
    fail_low_surprise = 28 in 0..=120;
    /// The bonus for a quiet move that beats alpha in a reduced search.
    lmr_bonus = 860 in 0..=2500;
    /// The sixteenths of a move's other continuation histories that add to an entry's gravity.
    continuation_gravity = 5 in 0..=16;
    /// The sixteenths of butterfly history that last from one search to the next.
    history_kept = 14 in 6..=16;
    /// A cutoff this many centipawns above beta counts as one from a ply deeper.
    history_surprise = 62 in 20..=200;
    /// For each 1024 points of history, the 1024ths of a ply that SEE pruning adds to the depth.
    history_pruning_depth = 147 in 0..=300;
    /// For each centipawn by which a quiet move raised the evaluation.
    eval_history_bonus = 25 in 0..=50;
    /// The centipawns that a move is expected to lose by handing over the turn.
    eval_history_tempo = 13 in 0..=50;
    /// The most that one change of the evaluation adds to history.
    eval_history_max = 1500 in 300..=3000;
    /// The sixteenths of that which pawn history gets.
    eval_history_pawns = 13 in 0..=40;
    /// MVV: for each centipawn that a capture wins.
    order_mvv = 7 in 3..=13;
    /// For a capture by a piece that is attacked, and so flees as well.
    order_capture_escape = 470 in 0..=2000;

    // The ordering of quiet moves. About 2,600 multiplies the odds of raising alpha by e.
    order_killer = 1200 in 0..=4000;
    order_castling = 780 in 0..=4000;
    order_discovered_check = 3200 in 0..=5000;
    /// For a king's move, once a king is bare.
    order_mating_king = 600 in 0..=3000;
    order_pawn = 500 in 0..=2000;
    /// More on the sixth or seventh rank.
    order_advanced_pawn = 1300 in 0..=4000;
    /// Square values: the bonuses for what a square attacks or defends.
    order_check = 2480 in 0..=5000;
    order_attacks_greater = 1250 in 0..=3000;
    order_attacks_piece = 440 in 0..=2000;
    order_attacks_undefended = 700 in 0..=2000;
    order_attacks_king_ring = 370 in 0..=2000;
    order_defends_piece = 2030 in 0..=4000;
    order_defends_pawn = 830 in 0..=2000;
    order_defends_again = 690 in 0..=2000;
    /// Maluses, as are the rest.
    order_en_prise = 2000 in 0..=4000;
    order_attacked_by_lesser = 1660 in 0..=4000;
    order_attacked_twice = 550 in 0..=2000;
    order_king = 770 in 0..=2000;
    /// For every move while a piece is en prise, and more while two are.
    order_threatened = 1860 in 0..=4000;
    order_threatened_again = 1280 in 0..=3000;

    // The score on that scale below which a quiet move is pruned.
    /// How far below zero it lies at depth 1 with no deficit, and what each further ply takes off.
    futility_base = 4020 in 1000..=7000;
    futility_per_ply = 1900 in 800..=2800;
    /// For each doubling of the deficit, and what each ply takes off that.
    futility_slope = 2220 in 0..=4000;
    futility_slope_per_ply = 55 in 0..=400;
    /// For each centipawn of the deficit.
    futility_deficit = 19 in 0..=50;
    /// For each ply by which the TT entry is deeper than the node.
    futility_tt_depth = 340 in 0..=1500;
    /// For each doubling of the number of the opponent's move.
    futility_refutation = 640 in 0..=2000;
    /// More in a singular search.
    futility_singular = 750 in 0..=3000;
    futility_improving = 830 in 0..=3000;
    /// For each doubling of the move's number, and what each ply takes off that.
    lmp_slope = 2030 in 1000..=3600;
    lmp_slope_per_ply = 150 in 0..=400;
    lmp_per_move = 215 in 0..=400;
    /// Above this threshold, no quiet moves are generated but checks.
    early_futility = 550 in -4000..=6000;

    // Correction history: the most centipawns that each table can add.
    correction_pawns = 52 in 10..=160;
    correction_non_pawns = 57 in 10..=160;
    correction_minors = 30 in 0..=160;
    correction_threats = 38 in 0..=120;
    correction_continuation = 54 in 0..=160;
    correction_follow_up = 25 in 0..=120;
    /// In eighths of a point of history, for each centipawn of error and each ply.
    correction_rate = 26 in 6..=60;
    /// The plies added to the depth for that, since even the shallowest search tells something.
    correction_base_depth = 3 in 0..=10;
    /// The largest error that counts. Beyond it a gap is mostly tactics, which don't carry over.
    correction_max_error = 66 in 16..=240;
    /// The largest update.
    correction_max_bonus = 3800 in 1500..=8000;

    // Scaling of the evaluation.
    /// Material scaling: the evaluation is in proportion to this plus the pieces, of which a game
    /// starts with 64.
    material_scale_base = 112 in 64..=512;
    /// The fifty-move count, in half-moves, at which the evaluation would fade to nothing.
    fifty_move_horizon = 250 in 150..=400;

    // Time, in thousandths.
    /// Of the clock, at the first move.
    time_share = 29 in 10..=60;
    /// What that share grows by with each move, as a part of itself.
    time_share_growth = 30 in 0..=50;
    time_increment_share = 900 in 300..=1000;
    /// With `movestogo`, the part of the clock that is shared evenly among those moves.
    time_period_share = 750 in 500..=950;
    /// The hard limit, as a multiple of the soft one.
    time_hard_factor = 9000 in 4000..=14000;
    /// The hard limit's largest share of the clock less its reserve, without `movestogo` and with it.
    time_hard_max = 700 in 300..=800;
    time_period_hard_max = 800 in 500..=900;
    /// The soft limit's largest share of the hard one.
    time_soft_max = 500 in 300..=900;
    /// What is added to the share of the nodes that went to moves other than the best.
    time_rivals_base = 100 in 0..=400;
    /// For each recent change of the best move.
    time_changes_slope = 500 in 0..=1500;
    /// The least factor on the soft limit.
    time_factor_min = 400 in 100..=700;

    // Time, in other units.
    /// The moves to come whose overhead is kept back.
    time_overhead_moves = 10 in 2..=20;
    /// The same for the part of the overhead that the increment does not repay.
    time_unpaid_moves = 50 in 20..=100;
    /// The move at which the share of the clock stops growing.
    time_growth_moves = 50 in 20..=80;
    /// The volatility, in centipawns, that doubles the time.
    time_swing_to_double = 7 in 3..=20;
    /// The fall, in centipawns, that would double the time.
    time_fall_to_double = 80 in 30..=200;
    time_scaling_min_depth = 6 in 3..=10;
}
