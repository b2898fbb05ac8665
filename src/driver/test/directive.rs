//! Reads the directives in a file's leading comment, such as `// RUN(aarch64): -march=armv9-a`.

use std::ffi::OsString;

use itertools::Itertools;
use strum::{EnumString, IntoStaticStr, VariantNames};

use crate::{
    diagnostics::Diagnostics,
    driver::options::{Options, Query},
    source::{File, Span},
    support::nearest,
    target::Platform,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "UPPERCASE")]
pub enum Keyword {
    Golden,
    Errors,
    FileCheck,
    Run,
    Oracle,
    /// No test: it chooses the processors for `Run` and `Oracle`.
    Cpu,
}

#[derive(Clone, Debug)]
pub struct Directive {
    pub keyword: Keyword,
    /// What stands in parentheses, for the keywords that take a name.
    pub name: String,
    /// What stands there, for those that take targets.
    pub platforms: Vec<Platform>,
    /// What follows the colon, split as a shell would.
    pub words: Vec<String>,
    pub span: Span,
}

impl Keyword {
    pub fn runs_program(self) -> bool {
        matches!(self, Self::Run | Self::Oracle)
    }
}

impl Directive {
    /// What its flags say, unless it takes a file to tell.
    pub fn options(&self) -> Option<Result<Options, String>> {
        let names_file = |word: &String| word.starts_with('@') || word.starts_with("--config");
        let words = self.words.iter().map(OsString::from);
        (!self.words.iter().any(names_file)).then(|| Options::parse(words).map_err(|it| it.text))
    }
}

/// The well-formed directives of `file`. Any others are reported.
pub fn read(file: &File, diagnostics: &mut Diagnostics) -> Vec<Directive> {
    let (mut directives, mut comments) = (Vec::new(), Comments::default());
    let lines = (0..).map(|index| file.line_range(index)).take_while(|range| !range.is_empty());
    for range in lines {
        let line = String::from_utf8_lossy(&file.text()[range.clone()]);
        let Some(text) = comments.text_of(&line) else { continue };
        let start = file.span().start + (range.start + line.find(text).unwrap_or(0)) as u32;
        let span = Span::new(start, start + text.len() as u32);
        match parse(text, span) {
            None => {}
            Some(Ok(directive)) if !comments.has_seen_code => directives.push(directive),
            Some(Err(mistake)) if !comments.has_seen_code => _ = diagnostics.error(span, mistake),
            Some(Ok(_)) => _ = diagnostics.error(span, "a directive must stand before any code"),
            // Among code, this is more likely prose.
            Some(Err(_)) => {}
        }
    }
    for cpu in directives.iter().filter(|it| it.keyword == Keyword::Cpu) {
        let programs = directives.iter().filter(|it| it.keyword.runs_program());
        let used = programs.flat_map(|it| &it.platforms).collect_vec();
        if let Some(unused) = cpu.platforms.iter().find(|it| !used.contains(it)) {
            diagnostics.error(cpu.span, format!("no RUN or ORACLE is for {}", unused.name));
        }
    }
    directives
}

/// Follows a file's comments from line to line.
#[derive(Default)]
struct Comments {
    is_in_block: bool,
    has_seen_code: bool,
}

impl Comments {
    /// What a line says, if it starts with a comment or inside one.
    fn text_of<'l>(&mut self, line: &'l str) -> Option<&'l str> {
        let line = line.trim();
        let in_block = if self.is_in_block { Some(line) } else { line.strip_prefix("/*") };
        if let Some(rest) = in_block {
            let (text, after) = rest.split_once("*/").map_or((rest, None), |it| (it.0, Some(it.1)));
            self.is_in_block = after.is_none();
            return Some(text.trim_start_matches('*').trim());
        }
        let text = line.strip_prefix("//").or_else(|| line.strip_prefix(';'));
        self.has_seen_code |= text.is_none() && !line.is_empty();
        text.map(|text| text.trim_start_matches(['/', ';']).trim())
    }
}

/// Nothing if `text` is prose, or one of FileCheck's lines.
fn parse(text: &str, span: Span) -> Option<Result<Directive, String>> {
    let (word, rest) =
        text.split_at(text.find(|it: char| !it.is_ascii_alphabetic()).unwrap_or(text.len()));
    let (argument, rest) =
        match rest.trim_start().strip_prefix('(').and_then(|it| it.split_once(')')) {
            Some((argument, rest)) => (Some(argument.trim()), rest),
            None => (None, rest),
        };
    let flags = rest.trim_start().strip_prefix(':');
    // A flag, unlike a dash in a sentence, runs on into a word.
    let has_flag = |text: &str| {
        text.split_whitespace()
            .next()
            .is_some_and(|it| it.starts_with('-') && it.contains(char::is_alphabetic))
    };
    let Ok(keyword) = word.parse() else {
        let capitals = word.to_ascii_uppercase();
        let same = Keyword::VARIANTS.iter().copied().find(|it| *it == capitals);
        let meant = same.or_else(|| nearest(&capitals, Keyword::VARIANTS.iter().copied()));
        let is_meant = match (word == capitals, flags?) {
            _ if word.is_empty() || word == "CHECK" => false,
            (true, flags) => meant.is_some() || has_flag(flags),
            (false, flags) => meant.is_some() && has_flag(flags),
        };
        return is_meant.then(|| Err(unknown(word, meant)));
    };
    let Some(flags) = flags else {
        let is_meant = rest.is_empty()
            || rest.starts_with(['(', ';'])
            || rest.starts_with(' ') && has_flag(rest);
        let form = format!("a directive is written '{word}: FLAGS' or '{word}(...): FLAGS'");
        return is_meant.then_some(Err(form));
    };
    Some(directive(keyword, argument, flags, span))
}

fn unknown(word: &str, meant: Option<&str>) -> String {
    match meant {
        Some(meant) => format!("unknown directive '{word}'; did you mean '{meant}'?"),
        None => format!("unknown directive '{word}'; there are {}", Keyword::VARIANTS.join(", ")),
    }
}

fn directive(
    keyword: Keyword,
    argument: Option<&str>,
    flags: &str,
    span: Span,
) -> Result<Directive, String> {
    let words = shlex::split(flags).ok_or("a quotation is not closed")?;
    let mut directive =
        Directive { keyword, name: String::new(), platforms: Vec::new(), words, span };
    let is_name = |text: &str| text.chars().all(|it| it.is_alphanumeric() || "-_.+".contains(it));
    match (keyword, argument) {
        (_, Some("")) => return Err("the parentheses are empty".into()),
        (Keyword::Cpu, Some(list)) if directive.words.len() == 1 => {
            return Ok(Directive { platforms: platforms(list)?, ..directive });
        }
        (Keyword::Cpu, _) => {
            return Err("write a target and one of qemu's processors: 'CPU(aarch64): a64fx'".into());
        }
        (Keyword::Run | Keyword::Oracle, Some(list)) => directive.platforms = platforms(list)?,
        (Keyword::Run | Keyword::Oracle, None) => directive.platforms = Platform::ALL.into(),
        (_, Some(name)) if is_name(name) => directive.name = name.to_owned(),
        (_, Some(name)) => {
            return Err(format!("'{name}' is no name: use letters, digits and '-_.+'"));
        }
        (_, None) => {}
    }
    if let Some(word) =
        directive.words.iter().find(|it| ["|", "&&", ">", "%s"].contains(&it.as_str()))
    {
        return Err(format!("'{word}' means nothing here: a directive takes only mcc's flags"));
    }
    match directive.options().transpose()? {
        Some(options) if options.asks(Query::Test) => Err("a test cannot run tests".into()),
        Some(options) if keyword.runs_program() && options.names_target() => {
            Err("a program's targets go in parentheses, as in 'RUN(aarch64):'".into())
        }
        Some(options)
            if keyword.runs_program() && (!options.links() || options.output.is_some()) =>
        {
            Err("these flags give no program to run; GOLDEN tests what mcc prints".into())
        }
        _ => Ok(directive),
    }
}

fn platforms(list: &str) -> Result<Vec<Platform>, String> {
    let platform = |name| {
        let found = Platform::ALL.into_iter().find(|it| it.name == name);
        found.or_else(|| (name == "host").then(Platform::host)).ok_or_else(|| {
            let known = Platform::ALL.map(|it| it.name).join(", ");
            format!("unknown target '{name}'; there are {known} and host")
        })
    };
    let names = list.split([' ', ',']).filter(|name| !name.is_empty());
    let platforms: Vec<_> = names.map(platform).try_collect()?;
    if platforms.is_empty() {
        return Err("the parentheses name no target".into());
    }
    Ok(platforms.into_iter().unique_by(|it| it.name).collect())
}
