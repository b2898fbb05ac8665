//! `--instruction`, `--print-needed-march`, `--cycles`, and the examples of `--explain`.

use itertools::Itertools;
use regex_lite::Regex;
use serde_json::Value;

use crate::harness::{
    Outcome, Run, Scratch, Trial, check_mentions, check_same, clang, ensure, mcc, trials,
};

pub fn tests() -> Vec<Trial> {
    trials![
        an_instruction_leads_to_its_builtins,
        the_needed_march_is_enough_and_no_more,
        only_calls_that_would_stop_a_build_count,
        cycles_tell_latency_from_throughput,
        each_loop_gets_an_estimate,
        an_example_is_what_the_builtin_computes,
    ]
}

fn an_instruction_leads_to_its_builtins() -> Outcome {
    for (arguments, expected) in [
        ("'vq*dmulhq_s16' --instruction SQRDMULH", "vqrdmulhq_s16"),
        ("'vmull*_s8' --instruction smull", "vmull_s8"),
        ("'_mm*_maddubs_epi16' --instruction=pmaddubsw --json", "_mm_maddubs_epi16"),
        ("'vq*dmulhq_s16' --instruction vqrdmulh --target=arm-linux-gnueabihf", "vqrdmulhq_s16"),
    ] {
        let listed = mcc().arg("--list-builtins").words(arguments).succeed()?;
        check_mentions(&listed, expected)?;
        ensure!(!listed.contains("vqdmulhq") && !listed.contains("_high"), "{listed}");
    }
    check_mentions(
        &mcc().words("--list-builtins 'vabd_*' --instruction sdot").fail()?,
        "becomes 'sdot'",
    )
}

fn the_needed_march_is_enough_and_no_more() -> Outcome {
    let scratch = Scratch::new()?;
    let dot = "int32x4_t f(int32x4_t s, int8x16_t a) { return vdotq_s32(s, a, a); }";
    let both =
        format!("{dot} int32x4_t g(int32x4_t s, int8x16_t a) {{ return vmmlaq_s32(s, a, a); }}");
    let fused = "float32x4_t f(float32x4_t a) { return vfmaq_f32(a, a, a); }";
    let (a64, a32, x86) = ("aarch64-linux-gnu", "arm-linux-gnueabihf", "x86_64-linux-gnu");
    for (target, header, source, expected) in [
        (a64, "arm_neon.h", fused, "-march=armv8-a"),
        (a64, "arm_neon.h", &both, "-march=armv8-a+dotprod+i8mm"),
        (
            a64,
            "arm_sve.h",
            "svint8_t f(svint8_t a) { return svbcax(a, a, a); }",
            "-march=armv8-a+sve2",
        ),
        (a32, "arm_neon.h", fused, "-march=armv7-a -mfpu=neon-vfpv4"),
        (a32, "arm_neon.h", dot, "-march=armv8.2-a+dotprod"),
        ("thumbv8.1m.main-none-eabihf", "arm_mve.h", fused, "-march=armv8.1-m.main+mve.fp"),
        (
            x86,
            "immintrin.h",
            "__m128i f(__m128i a) { return _mm_abs_epi8(a); }",
            "-march=x86-64-v2",
        ),
        (
            x86,
            "immintrin.h",
            "__m128i f(__m128i a) { return _mm_aesimc_si128(_mm_sllv_epi32(a, a)); }",
            "-march=x86-64-v3 -maes",
        ),
    ] {
        scratch.write("a.c", format!("#include <{header}>\n{source}\n"))?;
        let flags = format!("a.c -ffreestanding --target={target}");
        let needed = scratch.mcc("--print-needed-march").words(&flags).succeed()?;
        check_same(expected, needed.trim_end())?;
        for mut compiler in [mcc(), clang()] {
            compiler
                .current_dir(scratch.path())
                .arg("-S")
                .words(&flags)
                .words(&needed)
                .succeed()?;
        }
    }
    Ok(())
}

fn only_calls_that_would_stop_a_build_count() -> Outcome {
    let scratch = Scratch::new()?;
    let source = "#include <arm_acle.h>\n#include <arm_neon.h>\n\
        static inline uint8x16_t unused(uint8x16_t a) { return vaesmcq_u8(a); }\n\
        __attribute__((target(\"sha3\"))) uint8x16_t chosen(uint8x16_t a) { return veor3q_u8(a, a, a); }\n\
        unsigned sum(unsigned a) { return __crc32w(a, a); }\n\
        #ifdef __ARM_FEATURE_CRC32\nfloat16x4_t then(float16x4_t a) { return vsqrt_f16(a); }\n#endif\n";
    scratch.write("a.c", source)?;
    let finished = scratch.mcc("--print-needed-march a.c").finish()?.require_status(0)?;
    check_same("-march=armv8-a+crc+fp16\n", &finished.stdout)?;
    check_mentions(&finished.stderr, "a.c:5:35: note: '__crc32w' needs")?;
    scratch.write("b.c", "int broken = nothing;\n")?;
    check_mentions(&scratch.mcc("--print-needed-march a.c b.c").fail()?, "b.c:1:14: error: ")
}

fn cycles_tell_latency_from_throughput() -> Outcome {
    let scratch = Scratch::new()?;
    let source = "double chain(double x, long n) { while (n--) x = 3 / x; return x; }\n\
        void apart(double *restrict p, long n) { while (n--) p[n] = 3 / p[n]; }\n";
    scratch.write("a.c", source)?;
    for cpu in ["neoverse-v2", "znver4", "skylake"] {
        let report = scratch.mcc("--cycles -O1 a.c").arg(format!("-mcpu={cpu}")).succeed()?;
        let (chain, apart) = report.split_once("a.c:2: loop in apart").ok_or(report.clone())?;
        ensure!(chain.contains("bottleneck: the latency of") && chain.contains("div"), "{report}");
        check_mentions(apart, "bottleneck: the execution unit")?;
    }
    check_mentions(&scratch.mcc("--cycles a.c").fail()?, "needs a CPU")
}

fn each_loop_gets_an_estimate() -> Outcome {
    let scratch = Scratch::new()?;
    let source = "void act(long);\nvoid nest(long n) {\n  for (long i = 0; i < n; i++)\n    \
        for (long j = 0; j < n; j++)\n      act(i * j);\n}\nlong flat(long n) { return n * n; }\n";
    scratch.write("a.c", source)?;
    for cpu in ["cortex-a55", "haswell", "cortex-m55", "apple-m1 --target=arm64-apple-macos"] {
        let report = scratch.mcc(&format!("--cycles a.c -mcpu={cpu}")).succeed()?;
        let facts = Regex::new(r"a\.c:\d: (loop in \w+|\w+ has no loop)|not counted: .*")?;
        let expected = "a.c:3: loop in nest, not counted: its inner loops, a.c:4: loop in nest, \
            not counted: the functions that it calls, a.c:7: flat has no loop";
        check_same(expected, &facts.find_iter(&report).map(|it| it.as_str()).join(", "))?;
    }
    Ok(())
}

fn an_example_is_what_the_builtin_computes() -> Outcome {
    type Meaning = fn(i64, i64) -> i64;
    let cases: [(&str, Meaning); 3] = [
        ("vqrdmulhq_s16", |a, b| (2 * a * b + (1 << 15)) >> 16),
        ("svqadd_u8", |a, b| (a + b).min(255)),
        ("_mm_sub_epi32", |a, b| a - b),
    ];
    for (name, meaning) in cases {
        let facts: Value =
            serde_json::from_str(&mcc().args(["--explain", name, "--json"]).succeed()?)?;
        let row = |index: usize| {
            let lanes = facts["example"][index]["lanes"].as_array().into_iter().flatten();
            lanes.filter_map(|lane| lane.as_str()?.parse::<i64>().ok()).collect_vec()
        };
        let expected = row(0).into_iter().zip(row(1)).map(|(a, b)| meaning(a, b)).collect_vec();
        ensure!(expected.len() >= 4 && row(2) == expected, "{:#}", facts["example"]);
    }
    Ok(())
}
