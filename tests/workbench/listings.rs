//! `--brief` and `--source`.

use itertools::Itertools;

use crate::harness::{Outcome, Run, Scratch, Trial, check_mentions, check_same, ensure, trials};

pub fn tests() -> Vec<Trial> {
    trials![
        a_function_does_not_depend_on_its_neighbours,
        ir_has_only_functions,
        assembly_keeps_every_instruction,
        source_lines_change_nothing_else,
    ]
}

const MODES: [&str; 7] = [
    "-emit-llvm",
    "-emit-llvm -O2 -g",
    "-S --target=x86_64-linux-gnu",
    "-S -O2 --target=x86_64-linux-gnu -fPIC",
    "-S -O2 --target=aarch64-linux-gnu -g",
    "-S -O2 --target=arm-linux-gnueabihf",
    "-S -O2 --target=arm64-apple-macos",
];

const START: &str =
    "int puts(const char *), act(int);\ntypedef float V __attribute__((vector_size(16)));\n";

/// A function with all that LLVM numbers across a module: strings, constants, tables, labels,
/// attributes, metadata and static variables of one name.
fn function(name: &str) -> String {
    format!(
        "V {name}(V v, float *restrict p, int n) {{\n\
           puts(\"{name} #0, !dbg !1 // ; @ .LBB0_1\");\n\
           for (int i = 0; i < n; i++)\n\
             p[i] = act(i) * 1.7f;\n\
           switch (n) {{\n\
             case 0: act(5); case 1: act(6); case 2: act(9); case 3: act(1); case 4: act(0);\n\
           }}\n\
           {{ static int calls; act(calls++); }}\n\
           {{ static int calls; act(calls--); }}\n\
           return v * (V){{1, 2, 3, {}}};\n\
         }}\n",
        name.len()
    )
}

fn listing(source: &str, flags: &str) -> Outcome<String> {
    let scratch = Scratch::new()?;
    scratch.write("some_file.c", format!("{START}{source}"))?;
    scratch.mcc("some_file.c").words(flags).succeed()
}

fn a_function_does_not_depend_on_its_neighbours() -> Outcome {
    let [first, second] = ["newcomer", "kept"].map(function);
    for (mode, style) in MODES.iter().cartesian_product(["--brief", "--source"]) {
        let flags = format!("{mode} {style}");
        let alone = listing(&second, &flags)?;
        let both = listing(&format!("__attribute__((cold)) {first}{second}"), &flags)?;
        let own = both.split_once("\n\n").map_or("", |(_, own)| own);
        check_same(&alone, own)
            .map_err(|error| format!("{flags}: {}", error.message().unwrap_or_default()))?;
    }
    Ok(())
}

fn ir_has_only_functions() -> Outcome {
    let text = listing(&function("f"), "-O2 -g --brief")?;
    let string = "@\"f #0, !dbg !1 // ; @ .LBB0_1\"";
    check_mentions(&text, string)?;
    for noise in
        ["some_file", "#", "!", "declare", "dso_local", "noalias", "nonnull", "target", ";"]
    {
        ensure!(!text.replace(string, "").contains(noise), "'{noise}' is in:\n{text}");
    }
    ensure!(
        text.starts_with("define <4 x float> @f(<4 x float> %v, ptr %p, i32 %n) {\n"),
        "{text}"
    );
    Ok(())
}

fn assembly_keeps_every_instruction() -> Outcome {
    let mnemonics = |text: &str, indent: &str| {
        let words =
            text.lines().filter_map(|line| line.strip_prefix(indent)?.split_whitespace().next());
        words.filter(|word| word.starts_with(char::is_alphabetic)).join("\n")
    };
    for mode in MODES.iter().filter(|mode| mode.starts_with("-S")) {
        let whole = listing(&function("f"), &format!("{mode} -o -"))?;
        let brief = listing(&function("f"), &format!("{mode} --brief"))?;
        check_same(&mnemonics(&whole, "\t"), &mnemonics(&brief, "  "))?;
        check_mentions(&brief, ".asciz \"f #0, !dbg !1 // ; @ .LBB0_1\"")?;
    }
    Ok(())
}

fn source_lines_change_nothing_else() -> Outcome {
    let source = function("f");
    let is_c = |line: &&str| {
        line.trim().split_once(' ').is_some_and(|(_, text)| source.lines().any(|own| own == text))
    };
    for mode in MODES {
        let annotated = listing(&source, &format!("{mode} --source"))?;
        let code = annotated.lines().filter(|line| !is_c(line)).join("\n");
        check_same(listing(&source, &format!("{mode} --brief"))?.trim_end(), &code)?;
        let before_call = annotated.lines().take_while(|line| is_c(line) || !line.contains("puts"));
        check_mentions(before_call.filter(is_c).last().unwrap_or_default(), "puts(")?;
    }
    Ok(())
}
