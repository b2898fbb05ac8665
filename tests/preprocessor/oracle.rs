//! `mcc -E` must give the tokens that `clang -E` gives, on written and on random macros.

use std::{fs, path::Path, process::Command};

use fastrand::Rng;
use itertools::Itertools;
use regex_lite::Regex;

use crate::harness::{
    Outcome, Run, Scratch, Trial, check_same, clang, mcc, project_files, project_name, trials,
};

pub fn tests() -> Vec<Trial> {
    let written = project_files("tests/preprocessor/like_clang/*.*").into_iter();
    let written = written.map(|path| Trial::test(project_name(&path), move || agrees(&path)));
    written.chain(trials![random_macros_expand_alike, random_conditions_hold_alike]).collect()
}

/// Compares the two on a file, whose first line may give `flags:` for both.
fn agrees(path: &Path) -> Outcome {
    let source = fs::read_to_string(path)?;
    let flags = source.lines().next().and_then(|line| line.strip_prefix("// flags:")).unwrap_or("");
    let token = Regex::new(r#""(\\.|[^"\\\n])*"|'(\\.|[^'\\\n])*'|[\w.]+|\+\+|--|<<|->|##|;|\S"#)?;
    let tokens = |mut compiler: Command| -> Outcome<String> {
        compiler.env("SOURCE_DATE_EPOCH", "1709210096").words("-E -P -w").words(flags);
        let text = compiler.arg(path).succeed()?;
        Ok(token.find_iter(&text).map(|found| found.as_str()).join(" ").replace("; ", ";\n"))
    };
    check_same(&tokens(clang())?, &tokens(mcc())?)
}

/// Balanced text over the macros of one group, in which `#` and `##` are always valid.
fn random_text(rng: &mut Rng, group: usize, parameters: &[&str], depth: usize) -> String {
    let operand = |rng: &mut Rng| rng.choice(parameters).copied().unwrap_or("x");
    let piece = |rng: &mut Rng| match rng.usize(..10) {
        0 | 1 => format!("{}{group}", rng.choice(["A", "B", "F", "G", "V"]).unwrap_or_default()),
        2..5 if depth > 0 => {
            let name = rng.choice(["A", "F", "G", "V"]).unwrap_or_default();
            let [first, second] = [(); 2].map(|()| random_text(rng, group, parameters, depth - 1));
            format!("{name}{group}({first}, {second})")
        }
        5 if !parameters.is_empty() && depth == 2 => format!("#{}", operand(rng)),
        6 if parameters.contains(&"__VA_ARGS__") && depth == 2 => {
            format!("__VA_OPT__({})", random_text(rng, group, parameters, 1))
        }
        7 => format!("{} ## {group}", rng.choice(["A", "F", "y"]).unwrap_or_default()),
        _ => operand(rng).to_owned(),
    };
    (0..rng.usize(..4)).map(|_| piece(rng)).join(" ")
}

fn random_macros_expand_alike() -> Outcome {
    let (mut rng, mut source) = (Rng::with_seed(1), String::new());
    for group in 0..400 {
        for (name, list, parameters) in [
            ("A", "", &[][..]),
            ("B", "", &[]),
            ("F", "(a, b, ...)", &["a", "b"]),
            ("G", "(a, ...)", &["a", "__VA_ARGS__"]),
            ("V", "(...)", &["__VA_ARGS__"]),
        ] {
            let body = random_text(&mut rng, group, parameters, 2);
            source += &format!("#define {name}{group}{list} {body}\n");
        }
        source += &format!("{group}: {};\n", random_text(&mut rng, group, &[], 2));
    }
    agrees(&Scratch::new()?.write("random.c", source)?)
}

fn random_expression(rng: &mut Rng, depth: usize) -> String {
    const VALUES: &str =
        "0 1 2 7 63 1u 0x7fffffffffffffff 0xffffffffffffffff 'a' absent defined(X)";
    const OPERATORS: &str = "+ - * & | ^ && || < > <= >= == !=";
    let pick = |rng: &mut Rng, words: &'static str| {
        rng.choice(words.split(' ').collect_vec()).unwrap_or_default()
    };
    if depth == 0 {
        return pick(rng, VALUES).to_owned();
    }
    let [a, b, c] = [(); 3].map(|()| random_expression(rng, depth - 1));
    match rng.usize(..8) {
        0 => format!("{} {a}", pick(rng, "- + ~ !")),
        1 => format!("{a} ? {b} : {c}"),
        2 => format!("(({a}) {} (({b}) & 63))", pick(rng, "<< >>")),
        3 => format!("{a} {} (({b}) | 1)", pick(rng, "/ %")),
        _ => format!("{a} {} {b}", pick(rng, OPERATORS)),
    }
}

fn random_conditions_hold_alike() -> Outcome {
    let mut rng = Rng::with_seed(1);
    let case = |index| {
        let expression = random_expression(&mut rng, 3);
        let tests = ["< 0", "& 1", "& 4", "> 63"]
            .map(|test| format!("#if ({expression}) {test}\n{test}\n#endif\n"));
        format!("{index}:\n{};\n", tests.concat())
    };
    agrees(&Scratch::new()?.write("random.c", (0..500).map(case).collect::<String>())?)
}
