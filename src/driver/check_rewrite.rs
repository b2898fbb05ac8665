//! `--check-rewrite`.

use itertools::Itertools;

use super::{Outcome, session::Session};
use crate::{diagnostics::Message, matrix};

impl Session<'_> {
    /// Tries each rewrite whose name matches `pattern`, and returns a line for each.
    pub fn check_rewrites(&mut self, pattern: &str) -> Outcome<String> {
        let catalog = self.load_tables()?;
        let glob = glob::Pattern::new(pattern).ok();
        let is_wanted = |name: &str| glob.as_ref().is_some_and(|glob| glob.matches(name));
        let wanted =
            catalog.rewrites().filter(|(rewrite, _)| is_wanted(&rewrite.name)).collect_vec();
        if wanted.is_empty() {
            let names = catalog.rewrites().map(|(rewrite, _)| &rewrite.name).join("', '");
            let message = Message::error(format!("no table has a rewrite named '{pattern}'"));
            return self.fail(message.with_help(format!("the rewrites are '{names}'")));
        }
        let mut report = String::new();
        for (rewrite, is_users) in wanted {
            match matrix::try_rewrite(rewrite, is_users) {
                Ok(summary) => report += &summary,
                Err(difference) => _ = self.diagnostics.report(*difference),
            }
        }
        self.checkpoint().map(|()| report)
    }
}
