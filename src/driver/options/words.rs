//! Turns the arguments into the words that flags are read from.

use std::{
    ffi::{OsStr, OsString},
    os::unix::ffi::{OsStrExt, OsStringExt},
    path::Path,
};

use crate::{diagnostics::Message, driver::input::read_file, source::Text};

/// Deeper than this, a response file must be naming itself.
const RESPONSE_DEPTH: usize = 16;

/// The words before any `--`, with response files, `--config` and `-Wp,` unpacked, and those after it.
pub fn expand(
    arguments: impl IntoIterator<Item = OsString>,
) -> Result<(Vec<OsString>, Vec<OsString>), Message> {
    let mut arguments = arguments.into_iter();
    let mut words = Vec::new();
    for argument in arguments.by_ref().take_while(|argument| argument != "--") {
        unpack(argument, 0, &mut words)?;
    }
    while let Some(at) = words
        .iter()
        .position(|word| word.as_bytes().split(|&it| it == b'=').next() == Some(b"--config"))
    {
        let mut flag = words.remove(at).into_vec();
        let path = match flag.split_off("--config".len()).split_first() {
            Some((_, joined)) => joined.to_vec(),
            None if at < words.len() => words.remove(at).into_vec(),
            None => return Err(Message::error("'--config' needs a value")),
        };
        let mut configured = Vec::new();
        unpack(OsString::from_vec([b"@", &path[..]].concat()), 0, &mut configured)?;
        if configured.iter().any(|word| word.as_bytes().starts_with(b"--config")) {
            return Err(Message::error("one '--config' file cannot name another; use @FILE"));
        }
        // The command line overrides them.
        words.splice(..0, configured);
    }
    // What clang's driver would hand to its compiler, mcc's one table reads.
    words.retain(|word| word != "-Xclang" && word != "-Xpreprocessor");
    Ok((words, arguments.collect()))
}

fn unpack(word: OsString, depth: usize, words: &mut Vec<OsString>) -> Result<(), Message> {
    if let Some(list) = word.as_bytes().strip_prefix(b"-Wp,") {
        for item in list.split(|&byte| byte == b',') {
            words.push(OsStr::from_bytes(item).to_owned());
            // To the preprocessor, these two take the depfile's name.
            words.extend(matches!(item, b"-MD" | b"-MMD").then(|| "-MF".into()));
        }
    } else if let Some(path) = word.as_bytes().strip_prefix(b"@")
        // `@` and `@@` are operators, as in `--explain @`.
        && !path.iter().all(|byte| byte.is_ascii_punctuation() && *byte != b'_')
    {
        let path = Path::new(OsStr::from_bytes(path));
        let fault = |reason: &str| Message::error(format!("in '@{}': {reason}", path.display()));
        if depth == RESPONSE_DEPTH {
            return Err(fault("response files name each other in a circle"));
        }
        let text = Text::new(&read_file(path)?).map_err(|error| fault(&error.to_string()))?;
        for inner in split(&text).ok_or_else(|| fault("a quotation is not closed"))? {
            unpack(OsString::from_vec(inner), depth + 1, words)?;
        }
    } else {
        words.push(word);
    }
    Ok(())
}

fn split(text: &[u8]) -> Option<Vec<Vec<u8>>> {
    let without_returns: Vec<u8> = text.iter().copied().filter(|&byte| byte != b'\r').collect();
    shlex::bytes::split(&without_returns)
}
