//! `--check-builtin`.

use std::{fs, os::unix::fs::symlink};

use crate::harness::{Outcome, Run, Scratch, Trial, check_mentions, ensure, mcc, root, trials};

pub fn tests() -> Vec<Trial> {
    trials![
        each_wrong_body_is_found,
        a_reference_takes_vectors_or_lanes,
        a_reference_chooses_its_overloads,
        immediates_and_memory_are_covered,
        a_crash_shows_its_arguments,
        without_qemu_the_portable_stage_runs_a_body,
        built_in_rows_agree_across_machines,
    ]
}

fn project(rows: &str, reference: &str) -> Outcome<Scratch> {
    let scratch = Scratch::new()?;
    scratch.write("t.tbl", format!("mcc-table 2\n{rows}\n"))?;
    scratch.write("r.c", format!("#include <arm_neon.h>\n{reference}\n"))?;
    Ok(scratch)
}

fn each_wrong_body_is_found() -> Outcome {
    for (mark, site) in [("x86+sse3", "x86_64+sse3"), ("a64", "aarch64"), ("a32", "armhf")] {
        // Only one pair of values in 2^64 shows it.
        let wrong = "a == T.min && b == -1 ? b : a + b";
        let scratch =
            project(&format!("f | s32x4 | T a, T b -> T\n  a + b\n  {mark}: {wrong}"), "")?;
        let errors = scratch.mcc("--builtins t.tbl --check-builtin f").fail()?;
        ["t.tbl:2:1: error: ", site, "-2147483648", "^"]
            .iter()
            .try_for_each(|it| check_mentions(&errors, it))?;
    }
    Ok(())
}

const HERE: &str = "--builtins t.tbl --target=x86_64-linux-gnu --check-builtin f";

fn a_reference_takes_vectors_or_lanes() -> Outcome {
    let scratch = project(
        "f | f32x4 | T a, T b -> T | a < b ? a : b",
        "#include <stdio.h>\n\
         float lanes(float a, float b) { puts(\"noise\"); return a < b ? a : b; }\n\
         float32x4_t vectors(float32x4_t a, float32x4_t b) { return vbslq_f32(vcltq_f32(a, b), a, b); }\n\
         float zeros(float a, float b) { return a <= b ? a : b; }\n\
         int main(void) { return 1; }",
    )?;
    for name in ["lanes", "vectors"] {
        let report = scratch.mcc(HERE).args(["r.c", "--against", name]).succeed()?;
        check_mentions(&report, &format!("'{name}' and x86_64 agree"))?;
    }
    check_mentions(&scratch.mcc(HERE).words("r.c --against zeros").fail()?, "-0.0")?;
    check_mentions(
        &scratch.mcc(HERE).words("--against vminq_f32").fail()?,
        "differs from 'vminq_f32'",
    )?;
    check_mentions(&scratch.mcc(HERE).words("r.c").fail()?, "one of 'lanes', 'vectors', 'zeros'")?;
    check_mentions(&scratch.mcc(HERE).fail()?, "fewer than two")
}

fn a_reference_chooses_its_overloads() -> Outcome {
    let row = "f[] | any s8 u8 u16 | T a -> T | a >> 1";
    let scratch = project(row, "int8_t half(int8_t a) { return a >> 1; }")?;
    let report = scratch.mcc(HERE).arg("r.c").succeed()?;
    ensure!(report.contains("int8x4_t f(") && !report.contains("uint"), "{report}");
    Ok(())
}

fn immediates_and_memory_are_covered() -> Outcome {
    let scratch = project(
        "f | u16x4 | u16* p, T v, imm(0, 15) n | store(p, v >> n)",
        "void f_reference(uint16_t *p, uint16x4_t v, int n) {\n\
           for (int i = 0; i < 4; i++) p[i] = v[i] >> n;\n\
           if (n == WRONG) p[6] = 1;\n\
         }",
    )?;
    scratch.mcc(HERE).words("r.c -DWRONG=16").succeed()?;
    check_mentions(&scratch.mcc(HERE).words("r.c -DWRONG=13").fail()?, "lane 6 of *p")
}

fn a_crash_shows_its_arguments() -> Outcome {
    let reference = "int g(int a) { if (a == -2) __builtin_trap(); return a; }";
    let errors = project("f | | int a -> int | a", reference)?.mcc(HERE).arg("r.c").fail()?;
    ensure!(errors.contains("'g' crashed") && errors.ends_with("a  -2\n"), "{errors}");
    Ok(())
}

fn without_qemu_the_portable_stage_runs_a_body() -> Outcome {
    let table = fs::read_to_string(root().join("examples/checked_builtin.tbl"))?;
    let scratch = Scratch::new()?;
    symlink("/usr/bin/timeout", scratch.join("timeout"))?;
    let check = |table: &str| {
        scratch.write("t.tbl", table)?;
        scratch.mcc("--builtins t.tbl --check-builtin '*'").env("PATH", scratch.path()).finish()
    };
    check_mentions(&check(&table)?.require_status(0)?.stderr, "not run on armhf")?;
    check_mentions(&check(&table.replace("uabd", "sabd"))?.require_status(1)?.stderr, "aarch64")
}

fn built_in_rows_agree_across_machines() -> Outcome {
    for name in ["vld2q_lane_s16", "svqadd_s16", "svcmplt_f32", "_mm_maddubs_epi16"] {
        let report = mcc().args(["--check-builtin", name]).succeed()?;
        ensure!(report.contains("x86_64") && report.contains("aarch64"), "{report}");
    }
    Ok(())
}
