//! The names of the ideas behind moves.

use serde::{Serialize, Serializer};

use super::Phrase;

macro_rules! motifs {
    ($($motif:ident $key:literal $name:expr,)*) => {
        /// A tactical idea, or a pattern of mate. The more telling ones come first.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        #[expect(missing_docs, reason = "each is what its name says")]
        pub enum Motif {
            $($motif,)*
        }

        impl Motif {
            /// Its key for programs. In chess, that of lichess's puzzle theme, such as `fork`.
            pub fn key(self) -> &'static str {
                match self {
                    $(Self::$motif => $key,)*
                }
            }

            /// Its name for people.
            pub fn name(self) -> Phrase {
                match self {
                    $(Self::$motif => $name,)*
                }
            }
        }
    };
}

motifs! {
    BackRankMate "backRankMate" Phrase::new("back-rank mate"),
    SmotheredMate "smotheredMate" Phrase::new("smothered mate"),
    AnastasiaMate "anastasiaMate" Phrase::new("Anastasia's mate"),
    ArabianMate "arabianMate" Phrase::new("Arabian mate"),
    BodenMate "bodenMate" Phrase::new("Boden's mate"),
    DoubleBishopMate "doubleBishopMate" Phrase::new("double bishop mate"),
    DovetailMate "dovetailMate" Phrase::new("dovetail mate"),
    HookMate "hookMate" Phrase::new("hook mate"),
    Mate "mate" Phrase::new("mate"),
    MateIn1 "mateIn1" Phrase::new("mate in one"),
    MateIn2 "mateIn2" Phrase::new("mate in two"),
    MateIn3 "mateIn3" Phrase::new("mate in three"),
    MateIn4 "mateIn4" Phrase::new("mate in four"),
    MateIn5 "mateIn5" Phrase::new("mate in five or more"),
    HangingPiece "hangingPiece" Phrase::new("hanging piece"),
    Fork "fork" Phrase::new("fork"),
    Skewer "skewer" Phrase::new("skewer"),
    DoubleCheck "doubleCheck" Phrase::new("double check"),
    DiscoveredAttack "discoveredAttack" Phrase::new("discovered attack"),
    Pin "pin" Phrase::new("pin"),
    TrappedPiece "trappedPiece" Phrase::new("trapped piece"),
    CapturingDefender "capturingDefender" Phrase::new("removing the defender"),
    Deflection "deflection" Phrase::new("deflection"),
    Promotion "promotion" Phrase::new("promotion"),
    UnderPromotion "underPromotion" Phrase::new("underpromotion"),
    Sacrifice "sacrifice" Phrase::new("sacrifice"),
    PerpetualCheck "perpetualCheck" Phrase::new("perpetual check"),
    Stalemate "stalemate" Phrase::new("stalemate"),
    ProvedWin "provedWin" Phrase::new("proved win"),
    MustPlay "mustPlay" Phrase::new("forced reply"),
    Bridge "bridge" Phrase::new("bridge"),
    EdgeTemplate "edgeTemplate" Phrase::new("edge template"),
    Block "block" Phrase::new("block"),
}

impl Serialize for Motif {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.key())
    }
}
