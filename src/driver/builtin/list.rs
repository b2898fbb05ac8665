//! `--list-builtins`, as text and as JSON.

use serde_json::json;

use super::{Found, instruction, matching, nearest_to_target, pretty, summary};
use crate::{builtins::Catalog, diagnostics::Message, driver::session::Session};

pub fn list(session: &mut Session, catalog: &Catalog, pattern: &str) -> Result<String, Message> {
    let mnemonic = session.options.instruction.as_deref();
    if let Some(mnemonic) = mnemonic {
        instruction::move_to_machine_of(mnemonic, session, catalog)?;
    }
    let mut found = nearest_to_target(session, catalog, matching(catalog, pattern)?.into_iter());
    found.retain(|(_, builtin)| builtin.is_available());
    let found: Vec<(Found, Option<String>)> = match mnemonic {
        Some(mnemonic) => {
            let users = instruction::users(mnemonic, &found, session, catalog);
            users.into_iter().map(|(found, line)| (found, Some(line))).collect()
        }
        None => found.into_iter().map(|found| (found, None)).collect(),
    };
    if session.options.prints_json {
        let object = |(found, line): &(Found, Option<String>)| {
            let mut object = summary(session, *found);
            line.iter().for_each(|line| object["instruction"] = json!(line));
            object
        };
        return Ok(pretty(&found.iter().map(object).collect()));
    }
    let arch = session.target.arch.name();
    match mnemonic {
        _ if !found.is_empty() => {}
        Some(mnemonic) => {
            let own = if session.options.infers_features() {
                String::new()
            } else {
                format!(" for {arch}")
            };
            let among =
                if pattern == "*" { String::new() } else { format!(" that matches '{pattern}'") };
            let message = Message::error(format!("no builtin{own}{among} becomes '{mnemonic}'"));
            return Err(message
                .with_help("--target chooses the machine, and -mcpu=cortex-m55 searches MVE"));
        }
        None => {
            let message = Message::error(format!("no builtin for {arch} matches '{pattern}'"));
            return Err(message.with_help("a pattern covers the whole name, as in 'vqrdmlsh*'"));
        }
    }
    let line = |((_, builtin), line): &(Found, Option<String>)| match line {
        Some(line) => format!("{}  // {line}\n", builtin.prototype),
        None => format!("{}\n", builtin.prototype),
    };
    Ok(found.iter().map(line).collect())
}
