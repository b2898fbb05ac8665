//! Turns `grammar/c.pest`, which is written in tokens, into a pest parser over one byte per token.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt::Write,
    fs,
    path::Path,
};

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

    let mut grammar = pieces[0].to_owned();
    let mut expectations = BTreeMap::new();
    for choice in choices(&literals) {
        let mut alternatives = ranges(choice.iter().map(|literal| codes[literal.spelling]));
        // pest says which rules failed, but not which literals. So a literal that continues a
        // sequence is backed by a rule that fails with it.
        if let [literal] = choice
            && literal.before.trim_end().ends_with('~')
        {
            expectations.insert(codes[literal.spelling], literal.spelling);
            alternatives += &format!(" | expected_{}", codes[literal.spelling]);
        }
        write!(grammar, "({alternatives}){}", choice[choice.len() - 1].after)?;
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

fn without_comments(source: &str) -> String {
    let lines = source.lines().filter(|line| !line.trim_start().starts_with("//"));
    lines.flat_map(|line| [line, "\n"]).collect()
}

/// Splits the literals into runs such as `"+" | "-"`, in which each is a whole alternative.
fn choices<'l, 'a>(literals: &'l [Literal<'a>]) -> impl Iterator<Item = &'l [Literal<'a>]> {
    literals.chunk_by(|left, right| {
        left.after.trim() == "|"
            && left.before.trim_end().ends_with(['|', '(', '{'])
            && right.after.trim_start().starts_with(['|', ')', '}'])
    })
}

/// A choice of as few ranges as cover the codes.
fn ranges(codes: impl Iterator<Item = usize>) -> String {
    let codes = Vec::from_iter(BTreeSet::from_iter(codes));
    let runs = codes.chunk_by(|&left, &right| left + 1 == right);
    let ranges = runs.map(|run| format!(r"'\x{:02x}'..'\x{:02x}'", run[0], run[run.len() - 1]));
    Vec::from_iter(ranges).join(" | ")
}

/// Literals that appear only in one rule, which is a plain choice of literals, share a code: the
/// grammar cannot tell them apart.
fn assign_codes<'a>(literals: &[Literal<'a>]) -> BTreeMap<&'a str, usize> {
    let is_unique =
        |spelling| literals.iter().filter(|other| other.spelling == spelling).count() == 1;
    let mut codes = BTreeMap::new();
    let mut fresh_codes = 1..;
    for choice in choices(literals) {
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
