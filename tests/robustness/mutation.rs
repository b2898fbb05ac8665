//! A quick, seeded cousin of `fuzz/`: damaged copies of the project's own files never crash mcc.

use std::{fs, path::PathBuf};

use fastrand::Rng;

use crate::harness::{Outcome, Run, Scratch, Trial, ensure, project_files, project_name, trials};

const MUTANTS: usize = 250;

pub fn tests() -> Vec<Trial> {
    trials![preprocessor, compiler, table_reader]
}

fn preprocessor() -> Outcome {
    survives(&project_files("tests/preprocessor/**/*.c"), "mutant.c", "-E mutant.c")
}

fn compiler() -> Outcome {
    let folders = ["examples", "tests/sema", "tests/syntax"];
    let files = folders.map(|folder| project_files(&format!("{folder}/**/*.c"))).concat();
    survives(&files, "mutant.c", "-w -emit-llvm mutant.c")
}

fn table_reader() -> Outcome {
    let files = project_files("builtins-tables/**/*.tbl");
    survives(&files, "mutant.tbl", "--builtins mutant.tbl -fsyntax-only -x c -")
}

/// Runs mcc on mutants of `originals`. It may accept or refuse each, but only in an orderly way.
fn survives(originals: &[PathBuf], name: &str, arguments: &str) -> Outcome {
    let scratch = Scratch::new()?;
    let mut rng = Rng::with_seed(1);
    let mut refusals = 0;
    for _ in 0..MUTANTS {
        let original = rng.choice(originals).ok_or("no files to mutate")?;
        let mutant = mutate(&fs::read(original)?, &mut rng);
        scratch.write(name, &mutant)?;
        let finished = scratch.mcc(arguments).finish()?;
        let is_refusal = finished.status.code() == Some(1)
            && finished.stderr.contains("error: ")
            && !finished.stderr.contains("bug in mcc");
        ensure!(
            finished.status.success() || is_refusal,
            "{} on a mutant of {}:\n{}\n{}",
            finished.status,
            project_name(original),
            finished.stderr,
            String::from_utf8_lossy(&mutant)
        );
        refusals += usize::from(is_refusal);
    }
    ensure!(refusals > 0, "no mutant was refused, so mcc cannot have read them");
    Ok(())
}

/// Edits whole words and single marks, so that most mutants get past the lexer.
fn mutate(original: &[u8], rng: &mut Rng) -> Vec<u8> {
    let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
    let words: Vec<&[u8]> = original.chunk_by(|a, b| is_word(a) && is_word(b)).collect();
    let mut mutant = words.clone();
    for _ in 0..rng.usize(1..4) {
        let at = rng.usize(..=mutant.len());
        let span = at..mutant.len().min(at + rng.usize(1..4));
        let borrowed = words.iter().skip(rng.usize(..=words.len())).take(rng.usize(1..8)).copied();
        match rng.u8(..10) {
            0 => mutant.truncate(at),
            1 => mutant.insert(at, [b"\0", b"\xff", b"\\", b"\""][rng.usize(..4)]),
            2..5 => _ = mutant.drain(span),
            5..7 => _ = mutant.splice(at..at, borrowed),
            _ => _ = mutant.splice(span, borrowed),
        }
    }
    mutant.concat()
}
