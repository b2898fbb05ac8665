//! Programs link where there is a toolchain or a sysroot, and run.

use std::{fs, os::unix::fs::symlink, path::Path, process::Command};

use super::check_mentions;
use crate::harness::{
    LEVELS, Outcome, Run, Scratch, Trial, check_same, ensure, recent_qemu, root, tool, trials,
};

pub fn tests() -> Vec<Trial> {
    let boards = [
        ("cortex-m0", "soft"),
        ("cortex-m4", "softfp"),
        ("cortex-m4", "hard"),
        ("cortex-m55", "hard"),
    ];
    let trial = |(cpu, float_abi): (&'static str, &'static str)| {
        let name = format!("targets::programs::matrices_run_on {cpu} {float_abi}");
        Trial::test(name, move || matrices_run_on(cpu, float_abi))
    };
    let others = trials![
        the_matrix_library_needs_no_c_library,
        a_static_musl_program_runs,
        lld_links_against_a_sysroot,
        bare_metal_programs_link_with_picolibc,
        android_and_apple_link_with_a_sysroot,
        a_missing_sysroot_is_explained,
    ];
    boards.into_iter().map(trial).chain(others).collect()
}

const BOARD_MEMORY: &str = "-Wl,--defsym=__flash_size=4M,--defsym=__ram_size=4M";
const OUTPUT: &str = "0 faults, 1.25\n";

fn with_matrices() -> Outcome<Scratch> {
    let scratch = Scratch::new()?;
    scratch.write("matrices.c", include_str!("matrices.c"))?;
    Ok(scratch)
}

/// A command that links the program `board` with picolibc, once it is given a target and inputs.
pub fn link_for_board(scratch: &Scratch) -> Command {
    let mut command = scratch.mcc("--specs=picolibc.specs --oslib=semihost -nostartfiles -o board");
    command.arg(BOARD_MEMORY);
    command.arg(root().join("tests/targets/start.c"));
    command
}

/// What `board` prints through the debugger's channel.
pub fn run_on_board(scratch: &Scratch, cpu: &str) -> Outcome<String> {
    let finished = recent_qemu("arm").args(["-cpu", cpu]).arg(scratch.join("board")).finish()?;
    ensure!(finished.status.success(), "{}: {}", finished.status, finished.stderr);
    Ok(finished.stderr)
}

fn matrices_run_on(cpu: &str, float_abi: &str) -> Outcome {
    let scratch = with_matrices()?;
    LEVELS.into_iter().try_for_each(|level| {
        let flags = format!("--target=arm-none-eabi -mcpu={cpu} -mfloat-abi={float_abi} {level}");
        link_for_board(&scratch).words(&flags).arg("matrices.c").succeed()?;
        check_same(OUTPUT, &run_on_board(&scratch, cpu)?)
    })
}

fn the_matrix_library_needs_no_c_library() -> Outcome {
    let scratch = Scratch::new()?;
    scratch.write("library.c", include_str!("matrix_library.c"))?;
    [
        ("cortex-m0", "-O2 -DELEMENT=float -DSIZE=3"),
        ("cortex-m4", "-mfloat-abi=hard -O0 -DELEMENT=double -DSIZE=4"),
        ("cortex-m4", "-mfloat-abi=hard -Os -DELEMENT=float -DSIZE=12"),
        ("cortex-m55", "-mfloat-abi=hard -O2 -DELEMENT=double -DSIZE=33"),
    ]
    .into_iter()
    .try_for_each(|(cpu, flags)| {
        let flags = format!("--target=arm-none-eabi -mcpu={cpu} {flags} -ffreestanding -nostdlib");
        scratch.mcc(&format!("{flags} library.c -lgcc -o board")).arg(BOARD_MEMORY).succeed()?;
        run_on_board(&scratch, cpu).map(drop)
    })
}

fn host_musl() -> String {
    format!("{}-linux-musl", std::env::consts::ARCH)
}

fn a_static_musl_program_runs() -> Outcome {
    let scratch = with_matrices()?;
    scratch.write("musl.c", "#include <stdio.h>\n#ifdef __GLIBC__\n#error\n#endif\n")?;
    scratch.mcc(&format!("--target={} -O2 -static matrices.c musl.c", host_musl())).succeed()?;
    let image = fs::read(scratch.join("a.out"))?;
    let holds = |text: &[u8]| image.windows(text.len()).any(|window| window == text);
    ensure!(!holds(b"GLIBC") && !holds(b"/ld-musl"), "the program is not static musl");
    check_same(OUTPUT, &tool(scratch.join("a.out")).succeed()?)
}

fn lld_links_against_a_sysroot() -> Outcome {
    let (scratch, musl) = (with_matrices()?, host_musl());
    fs::create_dir_all(scratch.join("a [root]/usr"))?;
    for folder in ["include", "lib"] {
        symlink(
            Path::new("/usr").join(folder).join(&musl),
            scratch.join("a [root]/usr").join(folder),
        )?;
    }
    ["-static", "-static-pie", "", "-no-pie -Wl,-z,now"].into_iter().try_for_each(|kind| {
        scratch
            .mcc(&format!("--target={musl} '--sysroot=a [root]' matrices.c -lm {kind}"))
            .succeed()?;
        check_same(OUTPUT, &tool(scratch.join("a.out")).succeed()?)
    })
}

/// With the start-up code of a real board, which only qemu's system emulators can run.
fn bare_metal_programs_link_with_picolibc() -> Outcome {
    let scratch = Scratch::new()?;
    scratch.write("main.c", "#include <stdio.h>\nint main(void) { puts(\"hello\"); }\n")?;
    let targets = [
        "aarch64-none-elf",
        "arm-none-eabi",
        "armv7a-none-eabihf -mfpu=neon",
        "thumbv8m.base-none-eabi",
        "arm-none-eabi -mcpu=cortex-m7 -mfloat-abi=hard",
        "arm-none-eabi -mcpu=cortex-m33 -mfloat-abi=softfp",
        "arm-none-eabi -mcpu=cortex-m85+nofp -mfloat-abi=hard",
    ];
    for target in targets {
        let flags = format!("--target={target} --specs=picolibc.specs --oslib=semihost main.c");
        let linked = scratch.mcc(&flags).finish()?;
        ensure!(linked.status.success() && linked.stderr.is_empty(), "{target}: {}", linked.stderr);
    }
    Ok(())
}

/// The sysroots are laid out as the NDK's and the SDK's are, with one function in each.
fn android_and_apple_link_with_a_sysroot() -> Outcome {
    let scratch = Scratch::new()?;
    scratch.write("main.c", "#include <stdio.h>\nint main(void) { return puts(\"hello\"); }\n")?;
    scratch.write("root/usr/include/stdio.h", "int puts(const char *);\n")?;
    scratch.write("libc.c", "int puts(const char *text) { return 0; }\n")?;
    scratch.write("start.c", "int main(void);\nvoid _start(void) { main(); }\n")?;
    scratch.write("empty.c", "")?;
    let describe =
        |flags: &str| tool("llvm-objdump-22").current_dir(scratch.path()).words(flags).succeed();

    let (android, folder) =
        ("--target=aarch64-linux-android24", "root/usr/lib/aarch64-linux-android/24");
    fs::create_dir_all(scratch.join(folder))?;
    let link = format!("{android} --sysroot=root main.c");
    check_mentions(&scratch.mcc(&link).fail()?, "'root' has no crtbegin_dynamic.o")?;
    for (flags, product) in [
        ("-shared -nostdlib libc.c -Wl,-soname,libc.so", "libc.so"),
        ("-shared -nostdlib empty.c", "libdl.so"),
        ("-c start.c", "crtbegin_dynamic.o"),
        ("-c empty.c", "crtend_android.o"),
    ] {
        scratch.mcc(&format!("{android} {flags} -o {folder}/{product}")).succeed()?;
    }
    scratch.mcc(&link).succeed()?;
    let description = describe("--private-headers -s -j .interp a.out")?;
    ["libc.so", "/system/bin/link"].iter().try_for_each(|it| check_mentions(&description, it))?;

    let stub = "--- !tapi-tbd\ntbd-version: 4\ntargets: [arm64-macos]\n\
        install-name: /usr/lib/libSystem.B.dylib\n\
        exports:\n  - targets: [arm64-macos]\n    symbols: [_puts, dyld_stub_binder]\n...\n";
    scratch.write("root/usr/lib/libSystem.tbd", stub)?;
    scratch.mcc("--target=arm64-apple-macos13.1 -isysroot root main.c").succeed()?;
    let description = describe("--macho --private-headers a.out")?;
    ["EXECUTE", "minos 13.1", "libSystem.B.dylib"]
        .iter()
        .try_for_each(|it| check_mentions(&description, it))?;
    scratch
        .mcc("--target=arm64-apple-macos --sysroot=root -shared libc.c -o libown.dylib")
        .succeed()?;
    check_mentions(&describe("--macho --dylib-id libown.dylib")?, "\nlibown.dylib")
}

fn a_missing_sysroot_is_explained() -> Outcome {
    let scratch = with_matrices()?;
    scratch.write("main.c", "int main(void) {}")?;
    for (triple, advice) in
        [("aarch64-linux-android", "Android's NDK"), ("arm64-apple-ios", "Apple's SDK")]
    {
        check_mentions(&scratch.mcc(&format!("--target={triple} -c matrices.c")).fail()?, advice)?;
        check_mentions(&scratch.mcc(&format!("--target={triple} main.c")).fail()?, advice)?;
    }
    Ok(())
}
