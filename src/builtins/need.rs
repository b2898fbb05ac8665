//! The tags that ask for one of SME's modes or for its state, and not for a target feature.

/// What a builtin, or a function, needs of its caller.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Need {
    Streaming,
    NonStreaming,
    Za,
    Zt0,
}

impl Need {
    pub fn of_tag(tag: &str) -> Option<Self> {
        tag.parse().ok()
    }

    /// The keyword that gives a function this mode or state.
    pub fn keyword(self) -> &'static str {
        match self {
            Self::Streaming => "__arm_streaming",
            Self::NonStreaming => "",
            Self::Za => "__arm_inout(\"za\")",
            Self::Zt0 => "__arm_inout(\"zt0\")",
        }
    }

    pub fn describe(self) -> &'static str {
        match self {
            Self::Streaming => "streaming mode",
            Self::NonStreaming => "non-streaming mode",
            Self::Za => "ZA state",
            Self::Zt0 => "ZT0 state",
        }
    }
}
