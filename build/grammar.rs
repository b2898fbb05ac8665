//! Turns `grammar/c.pest`, which is written in tokens, into a pest parser over one byte per token.

use std::{collections::BTreeMap, fmt::Write, fs, path::Path};

use crate::Outcome;

const GRAMMAR: &str = "grammar/c.pest";

/// Code 0 is left for the tokens that the grammar does not mention. pest reads UTF-8, so the codes
/// end with ASCII.
const LAST_CODE: usize = 127;

/// A literal of the grammar, with the text on either side up to the neighbouring literals.
struct Literal<'a> {
    before: &'a str,
    spelling: &'a str,
    after: &'a str,
}

/// Writes `c_grammar.rs`: the parser, and the tables that lead to and from its codes.
pub fn generate(out_dir: &Path) -> Outcome {
    println!("cargo::rerun-if-changed={GRAMMAR}");
    let source = without_comments(&fs::read_to_string(GRAMMAR)?);
    let pieces: Vec<&str> = source.split('"').collect();
    let literals: Vec<Literal> = (pieces.windows(3).step_by(2))
        .map(|piece| Literal { before: piece[0], spelling: piece[1], after: piece[2] })
        .collect();
    let codes = assign_codes(&literals);
    if codes.values().any(|&code| code > LAST_CODE) {
        return Err(format!("{GRAMMAR}: more than {LAST_CODE} kinds of token").into());
    }

    // pest says which rules failed, but not which literals. So a literal that continues a sequence
    // is followed by a rule that never matches, and that stands for it in the error.
    let mut grammar = pieces[0].to_owned();
    let mut expectations = BTreeMap::new();
    for literal in &literals {
        let code = codes[literal.spelling];
        if literal.before.trim_end().ends_with('~') {
            expectations.insert(code, literal.spelling);
            write!(grammar, r#"("\x{code:02x}" | expected_{code})"#)?;
        } else {
            write!(grammar, r#""\x{code:02x}""#)?;
        }
        grammar += literal.after;
    }
    let mut expectation_arms = String::new();
    for (code, spelling) in expectations {
        writeln!(grammar, r#"expected_{code} = {{ "\x{code:02x}" }}"#)?;
        writeln!(expectation_arms, "Rule::expected_{code} => Some({spelling:?}),")?;
    }
    let mut code_arms = String::new();
    for (spelling, code) in codes {
        writeln!(code_arms, "{spelling:?} => {code},")?;
    }

    let module = format!(
        "#[derive(pest_derive::Parser)]
        #[grammar_inline = {grammar:?}]
        struct Grammar;

        /// The byte that stands for a literal of the grammar, or 0 if it has no such literal.
        pub fn code(spelling: &str) -> u8 {{
            match spelling {{ {code_arms} _ => 0 }}
        }}

        /// The literal that was missing, if that is what the failure of `rule` means.
        pub fn missing_literal(rule: Rule) -> Option<&'static str> {{
            match rule {{ {expectation_arms} _ => None }}
        }}"
    );
    Ok(fs::write(out_dir.join("c_grammar.rs"), module)?)
}

/// Keeps the lines, so that pest's own errors point at the right one.
fn without_comments(source: &str) -> String {
    let code = |line: &'_ str| !line.trim_start().starts_with("//");
    source.lines().flat_map(|line| [if code(line) { line } else { "" }, "\n"]).collect()
}

/// Literals that appear only in one rule, which is a plain choice of literals, share a code: the
/// grammar cannot tell them apart.
fn assign_codes<'a>(literals: &[Literal<'a>]) -> BTreeMap<&'a str, usize> {
    let is_unique =
        |spelling| literals.iter().filter(|other| other.spelling == spelling).count() == 1;
    let mut codes = BTreeMap::new();
    let mut fresh_codes = 1..;
    for choice in literals.chunk_by(|left, _| left.after.trim() == "|") {
        let is_whole_rule = choice[0].before.trim_end().ends_with('{')
            && choice[choice.len() - 1].after.trim_start().starts_with('}');
        let mut shared = None;
        for literal in choice {
            let mut fresh = || fresh_codes.next().unwrap_or(usize::MAX);
            codes.entry(literal.spelling).or_insert_with(|| {
                if is_whole_rule && is_unique(literal.spelling) {
                    *shared.get_or_insert_with(fresh)
                } else {
                    fresh()
                }
            });
        }
    }
    codes
}
