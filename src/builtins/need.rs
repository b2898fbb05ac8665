//! The tags that ask for a mode or for state, and not for a feature.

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

    pub fn describe(self) -> &'static str {
        match self {
            Self::Streaming => "streaming mode",
            Self::NonStreaming => "non-streaming mode",
            Self::Za => "ZA state",
            Self::Zt0 => "ZT0 state",
        }
    }
}
