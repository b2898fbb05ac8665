//! Imports go one way: each module of `src/` uses only those before it.

use std::fs;

use regex_lite::Regex;

use crate::harness::{Outcome, Trial, ensure, project_files, project_name, trials};

/// The modules in order, each with the earlier ones and the crates that it must not know.
const LAYERS: &[(&str, &[&str])] = &[
    ("support", &[]),
    ("dialect", &[]),
    ("source", &["dialect"]),
    ("diagnostics", &[]),
    ("target", &[]),
    ("builtins", &[]),
    ("literal", &[]),
    ("preprocess", &[]),
    ("syntax", &[]),
    ("types", &["preprocess", "syntax"]),
    ("tree", &["preprocess", "syntax"]),
    ("sema", &[]),
    ("abi", &["syntax", "tree", "sema"]),
    ("llvm", &["preprocess", "syntax", "types", "tree", "sema", "abi"]),
    ("rows", &["syntax", "tree", "sema"]),
    ("repair", &["preprocess", "syntax", "types", "tree", "sema", "rows"]),
    ("codegen", &["preprocess", "syntax", "sema"]),
    ("matrix", &["preprocess", "syntax", "types", "tree", "sema", "codegen"]),
    ("portable", &["preprocess", "syntax", "types", "tree", "sema", "codegen"]),
    ("instrument", &["preprocess", "syntax", "types", "tree", "sema", "codegen"]),
    ("driver", &[]),
];

/// Text that only one module may hold.
const PRIVILEGES: &[(&str, &str)] = &[
    ("inkwell::", "llvm"),
    ("unsafe {", "llvm"),
    ("println!", "driver"),
    ("process::exit", "driver"),
];

pub fn tests() -> Vec<Trial> {
    trials![
        imports_go_one_way,
        few_files_ask_for_the_architecture,
        the_import_reader_sees_every_form
    ]
}

fn imports_go_one_way() -> Outcome {
    let mut faults = Vec::new();
    for file in project_files("src/**/*.rs") {
        let name = project_name(&file);
        let module = name.split(['/', '.']).nth(1).unwrap_or_default();
        if matches!(module, "lib" | "main") {
            continue;
        }
        let layer = LAYERS.iter().position(|&(layer, _)| layer == module);
        let layer = layer.ok_or_else(|| format!("give `{module}` its place in LAYERS"))?;
        let text = fs::read_to_string(&file)?;
        for used in imports(&text) {
            let is_earlier = LAYERS[..=layer].iter().any(|&(earlier, _)| earlier == used);
            if !is_earlier || LAYERS[layer].1.contains(&used.as_str()) {
                faults.push(format!("{name} must not use `{used}`"));
            }
        }
        let misused =
            PRIVILEGES.iter().filter(|&&(it, owner)| owner != module && text.contains(it));
        faults.extend(misused.map(|(it, owner)| format!("{name}: `{it}` belongs in `{owner}`")));
    }
    ensure!(faults.is_empty(), "{}", faults.join("\n"));
    Ok(())
}

/// The others ask the target for a fact, so that a new target changes none of them.
fn few_files_ask_for_the_architecture() -> Outcome {
    const MOST: usize = 8;
    let question =
        Regex::new(r"\bArch::(\*|\{|[A-Z][a-z0-9])|\barch(\(\))? (==|!=)|abi\(\)\.convention")?;
    let mut asking = Vec::new();
    for file in project_files("src/**/*.rs") {
        let name = project_name(&file);
        let is_home = name.starts_with("src/target/") || name.starts_with("src/abi/");
        if !is_home && question.is_match(&fs::read_to_string(&file)?) {
            asking.push(name);
        }
    }
    // LLVM's back ends have to be started by name, so one file at least is found.
    ensure!((1..=MOST).contains(&asking.len()), "these ask for the architecture: {asking:#?}");
    Ok(())
}

fn the_import_reader_sees_every_form() -> Outcome {
    let text = "use crate::{a::{b, c}, d,\n e::f};\n// crate::g\nfn h() { crate::i::j(); }";
    let found = imports(text);
    ensure!(found == ["a", "d", "e", "i"], "found {found:?}");
    Ok(())
}

/// The top-level modules that `text` names after `crate::`.
fn imports(text: &str) -> Vec<String> {
    let regex = |pattern| Regex::new(pattern).expect("a valid pattern");
    let code = regex("//.*").replace_all(text, "");
    let token = regex(r"\w+|[{},;]");
    let mut modules = Vec::new();
    for path in code.split("crate::").skip(1) {
        let (mut depth, mut starts_item) = (0, true);
        for token in token.find_iter(path).map(|token| token.as_str()) {
            match token {
                "{" => depth += 1,
                "}" => depth -= 1,
                "," => starts_item = depth == 1,
                _ if std::mem::take(&mut starts_item) => modules.push(token.to_owned()),
                _ => {}
            }
            if depth == 0 {
                break;
            }
        }
    }
    modules
}
