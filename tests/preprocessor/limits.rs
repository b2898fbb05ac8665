//! Input past a limit gets an error that names the limit; input just below it works.

use crate::harness::{Outcome, Run, Scratch, Trial, ensure, trials};

pub fn tests() -> Vec<Trial> {
    trials![
        nesting_is_limited,
        expansion_is_limited,
        inclusion_is_limited,
        flat_chains_have_no_limit
    ]
}

fn refuses(source: &str, limit: &str) -> Outcome {
    let scratch = Scratch::new()?;
    scratch.write("in.c", source)?;
    let errors = scratch.mcc("-E in.c").fail()?;
    ensure!(errors.contains(&format!("limit of {limit}")), "{errors}");
    Ok(())
}

fn ends_with(source: &str, ending: &str) -> Outcome {
    let scratch = Scratch::new()?;
    scratch.write("in.c", source)?;
    let text = scratch.mcc("-E -P in.c").succeed()?;
    ensure!(text.trim_end().ends_with(ending), "{text}");
    Ok(())
}

fn nest(opening: &str, depth: usize) -> String {
    format!("{}1{}", opening.repeat(depth), ")".repeat(depth))
}

fn nesting_is_limited() -> Outcome {
    let calls = |depth| format!("#define F(v) v\n{}", nest("F(", depth));
    let condition = |depth| format!("#if {}\nyes\n#endif", nest("(", depth));
    ends_with(&calls(2048), "1")?;
    refuses(&calls(2049), "2048")?;
    ends_with(&condition(2048), "yes")?;
    refuses(&condition(2049), "2048")
}

fn expansion_is_limited() -> Outcome {
    let doubling: String = (0..40).map(|i| format!("#define E{} E{i} E{i}\n", i + 1)).collect();
    refuses(&format!("#define E0\n{doubling}E40"), "10000000")?;
    for body in ["v v", "P(v, v)", "S(v v)"] {
        let helpers = "#define P(a, b) a ## b\n#define S(a) #a";
        refuses(&format!("{helpers}\n#define T(v) {body}\n{}", nest("T(", 40)), "10000000")?;
    }
    Ok(())
}

fn inclusion_is_limited() -> Outcome {
    refuses("#include __FILE__\n#include __FILE__\n", "200")
}

fn flat_chains_have_no_limit() -> Outcome {
    const LENGTH: usize = 20_000;
    let chain: String = (0..LENGTH).map(|i| format!("#define D{i} D{}\n", i + 1)).collect();
    ends_with(&format!("{chain}D0"), &format!("D{LENGTH}"))?;
    ends_with(&format!("#if 0{} == {LENGTH}\nyes\n#endif", " + 1".repeat(LENGTH)), "yes")?;
    ends_with(&format!("#if 0\n{}#else\nyes\n#endif", "#elif 0\n".repeat(LENGTH)), "yes")
}
