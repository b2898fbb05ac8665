//! Warnings about valid code that is probably a mistake. Nothing here changes the tree.
//!
//! A check that gives `Option<()>` uses `?` to stop as soon as the code is not what it looks for.

mod arithmetic;
mod comparison;
mod conversion;
mod declaration;
mod directive;
mod discarded;
mod expression;
mod extension;
mod format;
mod layout;
mod library;
mod operator;
mod pointer;
mod precedence;
mod range;
mod report;
mod sequence;
mod signature;
mod tautology;

pub use expression::looks_boolean;
pub use report::Lints;
