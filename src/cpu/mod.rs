//! One binary at full speed on every CPU: the hot code is compiled once per tier, and a tier is
//! picked when the program runs.
//!
//! Target features belong to a function, not to a call tree. So a hot function takes a [`Cpu`]
//! token and is of one of two kinds: it is `#[inline(always)]`, or its whole body sits inside
//! [`Cpu::enter`]. Anything else on the hot path silently falls back to baseline instructions.

#[cfg(target_arch = "aarch64")]
mod arm;
mod huge_pages;
#[cfg(target_arch = "x86_64")]
mod lanes;
mod tier;
mod vector;
#[cfg(target_arch = "wasm32")]
mod wasm;
#[cfg(target_arch = "x86_64")]
mod x86;
#[cfg(target_arch = "x86_64")]
mod x86_vectors;

pub(crate) use huge_pages::HugePages;
#[cfg(target_arch = "x86_64")]
pub(crate) use lanes::Lanes;
pub(crate) use tier::{Tier, with_cpu};
pub(crate) use vector::{BytePairs, Floats, Halves, Shorts, Sums, Vectors};
#[cfg(target_arch = "x86_64")]
pub(crate) use x86::{Avx512, IceLake};

/// Proof that the running CPU has a tier's instructions. It takes no space.
pub(crate) trait Cpu: Vectors + Send + Sync + 'static {
    /// How many cache lines its vector registers hold together, at the least.
    const REGISTER_LINES: usize = 4;

    /// Whether one instruction selects or packs the lanes under a mask.
    const HAS_MASKS: bool = false;

    /// Runs `work` in a function compiled for this tier. Mark the closure `#[inline(always)]`.
    fn enter<R>(self, work: impl FnOnce() -> R) -> R;

    /// Packs the bits of `value` under `mask` into the low end, where one fast instruction can.
    #[inline(always)]
    fn extract_bits(self, _value: u64, _mask: u64) -> Option<u64> {
        None
    }

    /// The reverse: spreads the low bits of `value` over the places of `mask`.
    #[inline(always)]
    fn deposit_bits(self, _value: u64, _mask: u64) -> Option<u64> {
        None
    }

    /// The token for [`Lanes`], on the one tier that has them.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    fn avx512(self) -> Option<Avx512> {
        None
    }
}

/// The instructions that every CPU of the target has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Baseline;

#[cfg(not(target_arch = "x86_64"))]
impl Vectors for Baseline {}

impl Cpu for Baseline {
    #[inline]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }
}

/// Starts loading `value` into the cache.
#[inline(always)]
pub(crate) fn prefetch<T>(value: &T) {
    let address = std::ptr::from_ref(value);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 CPU has this instruction, and it changes nothing that a program sees.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address.cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: every AArch64 CPU has this instruction, and it changes nothing that a program sees.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) address, options(nostack, readonly));
    }
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    let _ = address;
}
