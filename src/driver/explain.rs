//! `--explain` and `--list-builtins`.

use super::session::Session;
use crate::{builtins::Catalog, diagnostics::Message};

pub fn explain(_session: &Session, _catalog: &Catalog, _name: &str) -> Result<String, Message> {
    Err(Message::error("--explain is not wired in yet"))
}

pub fn list(_session: &Session, _catalog: &Catalog, _pattern: &str) -> Result<String, Message> {
    Err(Message::error("--list-builtins is not wired in yet"))
}
