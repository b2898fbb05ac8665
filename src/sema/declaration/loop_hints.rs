//! The pragmas that stand before a loop.

use crate::tree::LoopHints;

/// A hint changes no result, so one that is not understood is ignored without a warning.
pub fn add_loop_hints(hints: &mut LoopHints, words: &[&str]) {
    match *words {
        ["nounroll"] | ["GCC", "nounroll"] => hints.unroll = Some(1),
        ["unroll"] | ["GCC", "unroll"] => hints.unroll = Some(0),
        ["unroll", count]
        | ["unroll", "(", count, ")"]
        | ["GCC", "unroll", count]
        | ["GCC", "unroll", "(", count, ")"] => {
            hints.unroll = count.parse().ok().map(|count: u32| count.max(1));
        }
        ["clang", "loop", ref options @ ..] => {
            options.split_inclusive(|&word| word == ")").for_each(|it| add_option(hints, it));
        }
        ["omp", ref clauses @ ..] if is_simd_loop(clauses) => add_simd(hints, clauses),
        _ => {}
    }
}

fn add_option(hints: &mut LoopHints, option: &[&str]) {
    let [name, "(", value, ref rest @ ..] = *option else { return };
    let is_on = value != "disable";
    let count = value.parse().ok().filter(|&count| count > 0 && matches!(rest, [")" | ",", ..]));
    match name {
        "unroll" => {
            (hints.unroll, hints.unrolls_fully) = (Some(u32::from(!is_on)), value == "full")
        }
        "unroll_count" => hints.unroll = count,
        "vectorize" => {
            (hints.vectorize, hints.is_parallel) = (Some(is_on), value == "assume_safety")
        }
        "vectorize_width" => {
            (hints.width, hints.is_scalable) = (count, Some(option.contains(&"scalable")));
            hints.vectorize = hints.vectorize.or((count != Some(1)).then_some(true));
        }
        "vectorize_predicate" => {
            hints.is_predicated = Some(is_on);
            hints.vectorize = hints.vectorize.or(is_on.then_some(true));
        }
        "interleave" if is_on => hints.vectorize = hints.vectorize.or(Some(true)),
        "interleave" => hints.interleave = Some(1),
        "interleave_count" => hints.interleave = count,
        "distribute" => hints.distribute = Some(is_on),
        _ => {}
    }
}

/// `simd`, or a construct that ends in it, such as `parallel for simd`.
fn is_simd_loop(words: &[&str]) -> bool {
    let outer =
        ["target", "teams", "distribute", "parallel", "for", "taskloop", "master", "masked"];
    words.iter().find(|word| !outer.contains(word)) == Some(&"simd")
}

fn add_simd(hints: &mut LoopHints, clauses: &[&str]) {
    let length = |name| match *clauses.windows(4).find(|clause| clause[0] == name)? {
        [_, "(", count, ")"] => count.parse().ok().filter(|&count| count > 0),
        _ => None,
    };
    // The loop shares what these clauses would copy, so LLVM must find the dependences itself.
    let limits = ["safelen", "private", "lastprivate", "linear", "collapse", "if", "inscan", "["];
    hints.is_parallel = !clauses.iter().any(|word| limits.contains(word));
    (hints.vectorize, hints.width) = (Some(true), length("simdlen").or(length("safelen")));
}
