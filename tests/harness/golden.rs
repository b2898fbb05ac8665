//! Comparing text with what is expected of it.

use std::{env, fs, path::Path};

use similar::TextDiff;

use super::{Outcome, ensure, project_name};

/// Fails with a diff unless the texts are equal.
pub fn check_same(expected: &str, actual: &str) -> Outcome {
    if expected == actual {
        return Ok(());
    }
    let diff = TextDiff::from_lines(expected, actual);
    Err(diff.unified_diff().header("expected", "actual").to_string().into())
}

pub fn check_mentions(text: &str, part: &str) -> Outcome {
    ensure!(text.contains(part), "expected `{part}` in:\n{text}");
    Ok(())
}

pub fn is_blessing() -> bool {
    env::var_os("BLESS").is_some_and(|value| value == "1")
}

/// Compares `actual` with a golden file, or rewrites the file under `BLESS=1`.
///
/// An absent file stands for empty text.
pub fn check_golden(golden: &Path, actual: &str) -> Outcome {
    let expected = if golden.exists() { fs::read_to_string(golden)? } else { String::new() };
    if expected != actual && is_blessing() {
        return Ok(if actual.is_empty() {
            fs::remove_file(golden)
        } else {
            fs::write(golden, actual)
        }?);
    }
    check_same(&expected, actual).map_err(|diff| {
        let (name, diff) = (project_name(golden), diff.message().unwrap_or_default());
        format!("{name} differs:\n{diff}If the change is right, run the test with BLESS=1.").into()
    })
}
