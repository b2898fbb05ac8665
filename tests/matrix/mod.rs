//! The matrix stage against plain loops, on seeded random programs, and its size on large matrices.

mod program;

use crate::harness::{LEVELS, Outcome, Platform, Run, Scratch, Trial, clang, ensure, root, trials};

const CASES: usize = 40;

/// Each takes other paths through the planner: widths, masks, layouts, instructions and tilings.
const VARIANTS: [(Platform, &str); 16] = [
    (Platform::X86_64, ""),
    (Platform::X86_64, "-march=native"),
    (Platform::X86_64, "-march=native -mno-avx512f"),
    (Platform::X86_64, "-march=native -ffast-math"),
    (Platform::X86_64, "-march=native -fmatrix-memory-layout=row-major"),
    (Platform::X86_64, "-fmatrix-loops=always -fmatrix-tile=4x3"),
    (Platform::X86_64, "-fno-matrix-fusion -ffp-contract=off"),
    (Platform::Aarch64, ""),
    (Platform::Aarch64, "-march=armv8.2-a+dotprod -fmatrix-memory-layout=row-major"),
    (Platform::Aarch64, "-march=armv8.6-a -ffast-math"),
    (Platform::Aarch64, "-mcpu=neoverse-v1"),
    (Platform::Aarch64, "-march=armv9-a+sme+sme-f64f64 -mtune=cortex-a53"),
    (Platform::Armhf, ""),
    (Platform::Armhf, "-mfpu=vfpv3-d16"),
    (Platform::Armhf, "-march=armv8.6-a -mfpu=neon-fp-armv8"),
    (Platform::X86_64, "--builtins identities.tbl -fmatrix-memory-layout=row-major"),
];

pub fn tests() -> Vec<Trial> {
    let random = VARIANTS.into_iter().zip(1..).map(|((platform, flags), seed)| {
        let name = format!("matrix::agrees_with_loops {} {flags}", platform.name());
        Trial::test(name.trim_end(), move || agrees_with_loops(platform, flags, seed))
    });
    random
        .chain(trials![
            no_inner_loop_spills,
            code_does_not_grow_with_the_matrix,
            clangs_unlowered_ir_runs
        ])
        .collect()
}

fn agrees_with_loops(platform: Platform, flags: &str, seed: u64) -> Outcome {
    let scratch = Scratch::new()?;
    let source = program::generate(seed, CASES, flags.contains("row-major"));
    scratch.write("cases.c", &source)?;
    scratch.write("identities.tbl", include_str!("identities.tbl"))?;
    for level in LEVELS {
        let mut compile = scratch.mcc(&format!("cases.c {level} -c -I"));
        compile.arg(root().join("tests/matrix")).args(platform.flags()).words(flags).succeed()?;
        run_cases(&scratch, platform, &source)?;
    }
    Ok(())
}

/// Links `cases.o` with the plain loops, which clang builds, and shows a case that fails.
fn run_cases(scratch: &Scratch, platform: Platform, source: &str) -> Outcome {
    let mut link = clang();
    link.current_dir(scratch.path()).args(platform.flags()).words("-O1 cases.o -o cases");
    link.arg(root().join("tests/matrix/reference.c")).succeed()?;
    let run = platform.execute(scratch.join("cases")).finish()?;
    let started = run.stdout.lines().count();
    let last = source.split("\n\n").nth(started).unwrap_or_default();
    ensure!(run.status.success() && started == CASES, "{}{}\n{last}", run.stderr, run.status);
    Ok(())
}

fn clangs_unlowered_ir_runs() -> Outcome {
    let scratch = Scratch::new()?;
    let source = program::generate(0, CASES, false);
    scratch.write("cases.c", &source)?;
    let mut compile = clang();
    compile.current_dir(scratch.path()).arg("-I").arg(root().join("tests/matrix"));
    compile
        .words("-fenable-matrix -O1 -Xclang -disable-llvm-passes -emit-llvm -c cases.c")
        .succeed()?;
    scratch.mcc("-O2 -c cases.bc").succeed()?;
    run_cases(&scratch, Platform::X86_64, &source)
}

fn code_does_not_grow_with_the_matrix() -> Outcome {
    const MOST_BYTES: u64 = 8 << 10;
    let scratch = Scratch::new()?;
    for expression in ["*a * *b", "*a + *b", "__builtin_matrix_transpose(*a)"] {
        let source = format!(
            "typedef float M __attribute__((matrix_type(256, 256)));\n\
             void f(M *a, M *b, M *c) {{ *c = {expression}; }}"
        );
        scratch.write("large.c", source)?;
        for (platform, level) in itertools::iproduct!(Platform::ALL, LEVELS) {
            scratch.mcc(&format!("-c large.c {level}")).args(platform.flags()).succeed()?;
            let bytes = scratch.join("large.o").metadata()?.len();
            ensure!(bytes < MOST_BYTES, "{expression} is {bytes} bytes on {platform:?} at {level}");
        }
    }
    Ok(())
}

/// LLVM marks each spill and each innermost loop with a comment.
fn no_inner_loop_spills() -> Outcome {
    const CORES: [&str; 4] = [
        "--target=x86_64-linux-gnu -march=haswell",
        "--target=x86_64-linux-gnu -march=sapphirerapids",
        "--target=aarch64-linux-gnu -mcpu=cortex-a55",
        "--target=aarch64-linux-gnu -mcpu=neoverse-v2",
    ];
    let (scratch, mut random) = (Scratch::new()?, fastrand::Rng::with_seed(1));
    let product = |number: usize| {
        let element = ["float", "double"][number % 2];
        let [m, k, n] = [(); 3].map(|()| random.u32(9..80));
        let matrix =
            |rows, columns| format!("{element} __attribute__((matrix_type({rows}, {columns})))");
        let [a, b, c] = [matrix(m, k), matrix(k, n), matrix(m, n)];
        format!(
            "typedef {a} A{number}; typedef {b} B{number}; typedef {c} C{number};\n\
             void f{number}(A{number} *a, B{number} *b, C{number} *restrict c) {{ *c = *a * *b; }}\n"
        )
    };
    scratch.write("products.c", (0..12).map(product).collect::<String>())?;
    for core in CORES {
        let assembly = scratch.mcc("products.c -O2 -S -o -").words(core).succeed()?;
        let blocks = assembly.split("\n.LBB").flat_map(|it| it.split(" %bb."));
        let loops: Vec<_> = blocks.filter(|it| it.contains("Inner Loop Header")).collect();
        ensure!(!loops.is_empty(), "no loops for {core}");
        let spills = |block: &&str| {
            ["16", "32", "64"]
                .iter()
                .any(|bytes| block.lines().any(|line| line.contains(&format!(" {bytes}-byte "))))
        };
        let spilling = loops.into_iter().find(spills);
        ensure!(spilling.is_none(), "{core}: {}", spilling.unwrap_or_default());
    }
    Ok(())
}
