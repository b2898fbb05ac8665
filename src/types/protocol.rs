//! What a function's type promises about the machine's state across a call.

use std::fmt;

use super::MatrixType;
use crate::support::limits::MATRIX_ELEMENTS_IN_REGISTERS;

/// What one vector register holds on every target. More would be split lane by lane at `-O0`.
const PRIVATE_MATRIX_BYTES: u64 = 16;

/// Two function types are compatible only if these are equal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Protocol {
    pub convention: Convention,
    pub mode: Mode,
    /// How it shares each [`State`] with its caller, if it does.
    pub sharing: [Option<Sharing>; 2],
    /// `__arm_agnostic`: it works whatever SME state its caller has, and preserves it.
    pub is_agnostic: bool,
    /// An instance of a generic function, which no other compiler's code can call.
    pub is_private: bool,
}

/// Which vector registers a callee preserves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, strum::IntoStaticStr)]
pub enum Convention {
    #[default]
    Standard,
    #[strum(serialize = "aarch64_vector_pcs")]
    Vector,
    #[strum(serialize = "aarch64_sve_pcs")]
    Scalable,
}

/// Whether the processor is in SME's streaming mode.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Mode {
    #[default]
    NonStreaming,
    Streaming,
    /// Either, as the caller happens to be.
    Compatible,
}

/// SME's storage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum State {
    Za,
    Zt0,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Sharing {
    In,
    Out,
    InOut,
    Preserves,
}

impl State {
    pub const ALL: [Self; 2] = [Self::Za, Self::Zt0];
}

impl Protocol {
    /// Whether a matrix goes as one of LLVM's vectors, and not by its address.
    pub fn passes_directly(self, matrix: MatrixType) -> bool {
        let elements = matrix.rows * matrix.columns;
        if self.is_private {
            u64::from(elements) * matrix.element.size() <= PRIVATE_MATRIX_BYTES
        } else {
            elements <= MATRIX_ELEMENTS_IN_REGISTERS
        }
    }

    pub fn shares(self, state: State) -> bool {
        self.sharing[state as usize].is_some()
    }

    pub fn shared(self) -> impl Iterator<Item = (State, Sharing)> {
        State::ALL.into_iter().zip(self.sharing).filter_map(|(state, how)| Some((state, how?)))
    }
}

/// Spells it as keywords and attributes, each after a space.
impl fmt::Display for Protocol {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self.mode {
            Mode::NonStreaming => "",
            Mode::Streaming => " __arm_streaming",
            Mode::Compatible => " __arm_streaming_compatible",
        })?;
        for (state, how) in self.shared() {
            write!(f, " __arm_{how}(\"{state}\")")?;
        }
        if self.is_agnostic {
            f.write_str(" __arm_agnostic(\"sme_za_state\")")?;
        }
        match self.convention {
            Convention::Standard => Ok(()),
            other => write!(f, " __attribute__(({}))", <&str>::from(other)),
        }
    }
}
