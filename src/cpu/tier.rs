//! Choosing the code path.

use std::{env, fmt};

use once_cell::sync::Lazy;

use super::Baseline;
#[cfg(target_arch = "aarch64")]
use super::arm::Neon;
#[cfg(target_arch = "wasm32")]
use super::wasm::Simd128;
#[cfg(target_arch = "x86_64")]
use super::x86::{Avx2, Avx512, has_slow_pext};

/// The paths of every native architecture, so that a foreign one is told apart from a misspelling.
const NAMES: [&str; 5] = ["baseline", "avx2-magic", "avx2", "avx512", "neon"];

/// A code path that this CPU can run, with the token that proves it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tier {
    #[cfg(not(target_arch = "wasm32"))]
    Baseline(Baseline),
    #[cfg(target_arch = "x86_64")]
    Avx2Magic(Avx2<false>),
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2<true>),
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512),
    #[cfg(target_arch = "aarch64")]
    Neon(Neon),
    #[cfg(target_arch = "wasm32")]
    Simd128(Simd128),
}

/// Evaluates an expression with the tier's token: `with_cpu!(tier, |cpu| work(cpu))`.
macro_rules! with_cpu {
    ($tier:expr, |$cpu:ident| $work:expr) => {
        match $tier {
            #[cfg(not(target_arch = "wasm32"))]
            $crate::cpu::Tier::Baseline($cpu) => $work,
            #[cfg(target_arch = "x86_64")]
            $crate::cpu::Tier::Avx2Magic($cpu) => $work,
            #[cfg(target_arch = "x86_64")]
            $crate::cpu::Tier::Avx2($cpu) => $work,
            #[cfg(target_arch = "x86_64")]
            $crate::cpu::Tier::Avx512($cpu) => $work,
            #[cfg(target_arch = "aarch64")]
            $crate::cpu::Tier::Neon($cpu) => $work,
            #[cfg(target_arch = "wasm32")]
            $crate::cpu::Tier::Simd128($cpu) => $work,
        }
    };
}
pub(crate) use with_cpu;

/// Why `MATCHBOX_CPU` cannot be obeyed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum TierError {
    #[error("MATCHBOX_CPU is {0:?}, which is not one of {names}", names = NAMES.join(", "))]
    Unknown(String),
    #[error("MATCHBOX_CPU is {name}, which this CPU cannot run; it can run {available}")]
    Lacking { name: String, available: String },
}

impl Tier {
    /// The paths that this CPU can run, the plainest first.
    pub fn available() -> Vec<Self> {
        let detected = [
            #[cfg(not(target_arch = "wasm32"))]
            Some(Self::Baseline(Baseline)),
            #[cfg(target_arch = "x86_64")]
            Avx2::detect().map(Self::Avx2Magic),
            #[cfg(target_arch = "x86_64")]
            Avx2::detect().map(Self::Avx2),
            #[cfg(target_arch = "x86_64")]
            Avx512::detect().map(Self::Avx512),
            #[cfg(target_arch = "aarch64")]
            Neon::detect().map(Self::Neon),
            #[cfg(target_arch = "wasm32")]
            Some(Self::Simd128(Simd128)),
        ];
        detected.into_iter().flatten().collect()
    }

    /// The path that `MATCHBOX_CPU` names, or else the fastest.
    pub fn select() -> Result<Self, TierError> {
        let forced = env::var_os("MATCHBOX_CPU").unwrap_or_default();
        match forced.to_string_lossy().trim() {
            "" => Ok(Self::fastest()),
            name => Self::named(name, &Self::available()),
        }
    }

    /// The path in use. The program refuses a bad `MATCHBOX_CPU` as it starts; a caller of the
    /// library gets a warning in the log, and the fastest path.
    pub fn current() -> Self {
        static CURRENT: Lazy<Tier> = Lazy::new(|| {
            let tier = Tier::select().unwrap_or_else(|error| {
                log::warn!("{error}");
                Tier::fastest()
            });
            log::info!("using the {tier} code path");
            tier
        });
        *CURRENT
    }

    fn fastest() -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(token) = Avx2::detect().filter(|_| has_slow_pext()) {
            return Self::Avx2Magic(token);
        }
        Self::available().pop().expect("every target has a path")
    }

    fn named(name: &str, available: &[Self]) -> Result<Self, TierError> {
        let known = (NAMES.into_iter().find(|known| known.eq_ignore_ascii_case(name)))
            .ok_or_else(|| TierError::Unknown(name.to_owned()))?;
        available.iter().copied().find(|tier| tier.name() == known).ok_or_else(|| {
            let names: Vec<_> = available.iter().map(|tier| tier.name()).collect();
            TierError::Lacking { name: known.to_owned(), available: names.join(", ") }
        })
    }

    fn name(self) -> &'static str {
        match self {
            #[cfg(not(target_arch = "wasm32"))]
            Self::Baseline(_) => "baseline",
            #[cfg(target_arch = "x86_64")]
            Self::Avx2Magic(_) => "avx2-magic",
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => "avx2",
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => "avx512",
            #[cfg(target_arch = "aarch64")]
            Self::Neon(_) => "neon",
            #[cfg(target_arch = "wasm32")]
            Self::Simd128(_) => "simd128",
        }
    }
}

impl fmt::Display for Tier {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_available_path_is_found_by_its_name() {
        let available = Tier::available();
        for &tier in &available {
            assert_eq!(Tier::named(&tier.to_string().to_uppercase(), &available), Ok(tier));
        }
    }

    #[test]
    fn a_path_that_is_lacking_or_unknown_is_refused_with_the_choices() {
        let refusal = |name| Tier::named(name, &[Tier::Baseline(Baseline)]).unwrap_err();
        assert!(refusal("avx2").to_string().ends_with("cannot run; it can run baseline"));
        assert!(refusal("sse").to_string().contains("not one of baseline, avx2-magic"));
    }
}
