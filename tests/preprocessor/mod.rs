//! The preprocessor: its tokens against clang's, its search for headers, and its limits.

mod headers;
mod limits;
mod oracle;

use crate::harness::Trial;

pub fn tests() -> Vec<Trial> {
    [oracle::tests(), headers::tests(), limits::tests()].into_iter().flatten().collect()
}
