//! Interned names.

use std::{fmt, ops::Deref};

use internment::Intern;

/// A string that is copied, compared and hashed as one pointer.
///
/// The hash differs between runs, so output must never follow the order of a map of symbols.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Symbol(Intern<String>);

impl Symbol {
    pub fn new(text: &str) -> Self {
        Self(Intern::from_ref(text))
    }

    pub fn as_str(self) -> &'static str {
        self.0.as_ref()
    }
}

impl Deref for Symbol {
    type Target = str;

    fn deref(&self) -> &str {
        self.as_str()
    }
}

impl fmt::Display for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.as_str().fmt(f)
    }
}

impl fmt::Debug for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.as_str().fmt(f)
    }
}
