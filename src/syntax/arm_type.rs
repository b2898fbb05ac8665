//! The type names that the AAPCS64 gives a compiler, such as `__Float32x4_t` and `__SVBool_t`.
//!
//! They are recognized by their spelling, so a file that uses none pays for none.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ArmType {
    Neon {
        lane: Lane,
        lanes: u32,
    },
    Scalable {
        lane: Lane,
        parts: u32,
    },
    Predicate {
        parts: u32,
    },
    /// A predicate as a counter.
    Count,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lane {
    pub kind: LaneKind,
    pub bits: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LaneKind {
    Int,
    Uint,
    Poly,
    Float,
    Bfloat,
    Mfloat,
}

/// Each kind as a vector's name spells it, and as a tuple's does, with the widths that it has.
const KINDS: [(LaneKind, &str, &str, &[&str]); 6] = [
    (LaneKind::Int, "Int", "int", &["8", "16", "32", "64"]),
    (LaneKind::Uint, "Uint", "uint", &["8", "16", "32", "64"]),
    (LaneKind::Poly, "Poly", "poly", &["8", "16", "64"]),
    (LaneKind::Float, "Float", "float", &["16", "32", "64"]),
    (LaneKind::Bfloat, "Bfloat", "bfloat", &["16"]),
    (LaneKind::Mfloat, "Mfloat", "mfloat", &["8"]),
];

impl ArmType {
    pub fn named(name: &[u8]) -> Option<Self> {
        let stem = str::from_utf8(name.strip_prefix(b"__")?.strip_suffix(b"_t")?).ok()?;
        let scalable = |lane: Lane, parts| {
            (lane.kind != LaneKind::Poly).then_some(Self::Scalable { lane, parts })
        };
        if let Some(tuple) = stem.strip_prefix("clang_sv") {
            return match tuple.split_once('x')? {
                ("bool", parts @ ("2" | "4")) => {
                    Some(Self::Predicate { parts: parts.parse().ok()? })
                }
                (lane, parts @ ("2" | "3" | "4")) => {
                    scalable(Lane::named(lane, true)?, parts.parse().ok()?)
                }
                _ => None,
            };
        }
        match stem.strip_prefix("SV") {
            Some("Bool") => Some(Self::Predicate { parts: 1 }),
            Some("Count") => Some(Self::Count),
            Some(lane) => scalable(Lane::named(lane, false)?, 1),
            None => {
                let (lane, count) = stem.split_once('x')?;
                let lane = Lane::named(lane, false)?;
                let mut filling = [64, 128].into_iter().map(|bits| bits / lane.bits);
                filling.find(|it| it.to_string() == count).map(|lanes| Self::Neon { lane, lanes })
            }
        }
    }
}

impl Lane {
    fn named(name: &str, is_in_tuple: bool) -> Option<Self> {
        KINDS.into_iter().find_map(|(kind, alone, in_tuple, widths)| {
            let width = name.strip_prefix(if is_in_tuple { in_tuple } else { alone })?;
            Some(Self { kind, bits: widths.contains(&width).then(|| width.parse().ok())?? })
        })
    }
}
