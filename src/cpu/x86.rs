//! The tiers of x86-64.

use std::arch::x86_64::{__cpuid, _pdep_u64, _pext_u64};

use super::Cpu;

/// AVX2 and the bit instructions of its generation. `PEXT` says whether to use PEXT and PDEP.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Avx2<const PEXT: bool>(());

impl<const PEXT: bool> Avx2<PEXT> {
    pub fn detect() -> Option<Self> {
        let found = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("fma")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt");
        found.then_some(Self(()))
    }
}

impl<const PEXT: bool> Cpu for Avx2<PEXT> {
    #[inline(always)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,fma,bmi1,bmi2,lzcnt,popcnt")]
        #[inline]
        fn with_avx2<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: the token exists only where `detect` found each of these features.
        unsafe { with_avx2(work) }
    }

    #[inline(always)]
    fn extract_bits(self, value: u64, mask: u64) -> Option<u64> {
        // SAFETY: the token exists only where `detect` found BMI2.
        if PEXT { Some(unsafe { _pext_u64(value, mask) }) } else { None }
    }

    #[inline(always)]
    fn deposit_bits(self, value: u64, mask: u64) -> Option<u64> {
        // SAFETY: the token exists only where `detect` found BMI2.
        if PEXT { Some(unsafe { _pdep_u64(value, mask) }) } else { None }
    }
}

/// AVX-512 as its first server CPUs had it, with PEXT.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Avx512(Avx2<true>);

impl Avx512 {
    pub fn detect() -> Option<Self> {
        let found = is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512cd")
            && is_x86_feature_detected!("avx512dq")
            && is_x86_feature_detected!("avx512vl");
        Avx2::detect().filter(|_| found).map(Self)
    }
}

impl Cpu for Avx512 {
    const REGISTER_LINES: usize = 32;
    const HAS_MASKS: bool = true;

    #[inline(always)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx512f,avx512bw,avx512cd,avx512dq,avx512vl")]
        #[target_feature(enable = "avx2,fma,bmi1,bmi2,lzcnt,popcnt")]
        #[inline]
        fn with_avx512<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: the token exists only where `detect` found each of these features.
        unsafe { with_avx512(work) }
    }

    #[inline(always)]
    fn extract_bits(self, value: u64, mask: u64) -> Option<u64> {
        self.0.extract_bits(value, mask)
    }

    #[inline(always)]
    fn deposit_bits(self, value: u64, mask: u64) -> Option<u64> {
        self.0.deposit_bits(value, mask)
    }

    #[inline(always)]
    fn avx512(self) -> Option<Avx512> {
        Some(self)
    }
}

/// The byte and bit instructions that AVX-512 has had since Ice Lake and Zen 4. Only one function
/// needs them, so they are not a tier, which would cost a copy of the whole search.
#[derive(Clone, Copy, Debug)]
pub(crate) struct IceLake(pub Avx512, ());

impl IceLake {
    #[inline(always)]
    pub fn detect(tier: Avx512) -> Option<Self> {
        let found = is_x86_feature_detected!("avx512vbmi")
            && is_x86_feature_detected!("avx512vbmi2")
            && is_x86_feature_detected!("avx512vpopcntdq")
            && is_x86_feature_detected!("gfni");
        found.then_some(Self(tier, ()))
    }

    /// Like [`Cpu::enter`].
    #[inline(always)]
    pub fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx512vbmi,avx512vbmi2,avx512vpopcntdq,gfni")]
        #[target_feature(enable = "avx512f,avx512bw,avx512cd,avx512dq,avx512vl")]
        #[target_feature(enable = "avx2,fma,bmi1,bmi2,lzcnt,popcnt")]
        #[inline]
        fn with_ice_lake<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: the token exists only where `detect` and the tier's found each of these features.
        unsafe { with_ice_lake(work) }
    }
}

/// Whether PEXT runs in microcode, many times slower than a multiplication.
pub(super) fn has_slow_pext() -> bool {
    let maker = __cpuid(0);
    let name = [maker.ebx, maker.edx, maker.ecx].map(u32::to_le_bytes);
    is_slow_pext_model(name.as_flattened(), __cpuid(1).eax)
}

/// True of AMD's designs before Zen 3, which began family 0x19.
fn is_slow_pext_model(maker: &[u8], signature: u32) -> bool {
    let family = (signature >> 8 & 0xf) + (signature >> 20 & 0xff);
    matches!(maker, b"AuthenticAMD" | b"HygonGenuine") && family < 0x19
}

#[cfg(test)]
mod tests {
    use super::is_slow_pext_model;

    #[test]
    fn pext_is_slow_up_to_zen_2() {
        let (excavator, zen_2, zen_3, skylake) = (0x0066_0f01, 0x0083_0f10, 0x00a0_0f11, 0x5_0654);
        assert!(is_slow_pext_model(b"AuthenticAMD", excavator));
        assert!(is_slow_pext_model(b"AuthenticAMD", zen_2));
        assert!(!is_slow_pext_model(b"AuthenticAMD", zen_3));
        assert!(!is_slow_pext_model(b"GenuineIntel", skylake));
    }
}
