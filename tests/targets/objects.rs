//! What the object format and the system's loader ask of an object.

use super::{check_mentions, clang_for};
use crate::harness::{Outcome, Platform, Run, Scratch, Trial, check_same, ensure, tool, trials};

pub fn tests() -> Vec<Trial> {
    trials![
        mach_o_symbols_and_sections_are_clangs,
        a_mach_o_section_needs_its_segment,
        old_android_emulates_thread_locals,
    ]
}

fn mach_o_symbols_and_sections_are_clangs() -> Outcome {
    let scratch = Scratch::new()?;
    scratch.write(
        "a.c",
        r#"int open(const char *, int, ...) __asm("_open$NOCANCEL"), raw(void) __asm("raw");
        int data = 1, blank;
        const int table[] = {1, 2, 3, 4, 5};
        int *const pointer = &data;
        _Thread_local int own = 2, own_blank;
        __attribute__((section("__DATA,__mine"), used)) static int kept = 3;
        __attribute__((visibility("hidden"))) int hidden = 4;
        __attribute__((weak)) int weak(void) { return open("a", 0) + raw() + own; }
        __attribute__((constructor)) static void early(void) { data++; }"#,
    )?;
    let symbols = |object: &str| -> Outcome<String> {
        let listing = tool("llvm-nm-22").arg("-m").arg(scratch.join(object)).succeed()?;
        // Without the addresses, and the names that only the assembler knows.
        let lines = listing.lines().filter(|line| !line.contains(" ltmp") && !line.contains(" l_"));
        Ok(lines.map(|line| format!("{}\n", &line[17..])).collect())
    };
    let flags = "--target=arm64-apple-macos14 -ffunction-sections -fdata-sections -g -c a.c";
    scratch.mcc(flags).words("-o mcc.o").succeed()?;
    clang_for(flags).current_dir(scratch.path()).words("-o clang.o").succeed()?;
    check_same(&symbols("clang.o")?, &symbols("mcc.o")?)
}

fn a_mach_o_section_needs_its_segment() -> Outcome {
    let scratch = Scratch::new()?;
    for name in ["mine", "__DATA,", "__DATA,__a_name_of_seventeen"] {
        scratch.write("a.c", format!("__attribute__((section(\"{name}\"))) int a = 1;"))?;
        check_mentions(&scratch.mcc("--target=arm64-apple-ios -c a.c").fail()?, "a.c:1:")?;
    }
    Ok(())
}

/// The objects run under glibc too, whose libgcc has `__emutls_get_address`.
fn old_android_emulates_thread_locals() -> Outcome {
    let scratch = Scratch::new()?;
    scratch.write(
        "own.c",
        "_Thread_local int shared = 5;
        extern _Thread_local int peers;
        static _Thread_local _Alignas(64) char blank[100];
        int step(void) { return ++shared * 100 + ++peers * 10 + ++blank[99] + (long)blank % 64; }",
    )?;
    scratch.write(
        "main.c",
        r#"int pthread_create(long *, void *, void *(*)(void *), void *), pthread_join(long, void **);
        int printf(const char *, ...), step(void);
        extern _Thread_local int shared;
        _Thread_local int peers = 2;
        static void *work(void *unused) { step(); int last = step(); printf("%d %d\n", last, shared); return 0; }
        int main(void) { long thread; work(0); pthread_create(&thread, 0, work, 0); pthread_join(thread, 0); }"#,
    )?;
    for (level, is_emulated) in [(28, true), (29, false)] {
        let flags = format!("--target=aarch64-linux-android{level} -O1 -g -c");
        scratch.mcc(&flags).arg("own.c").succeed()?;
        clang_for(&flags).current_dir(scratch.path()).arg("main.c").succeed()?;
        let symbols = tool("llvm-nm-22").arg(scratch.join("own.o")).succeed()?;
        ensure!(symbols.contains("__emutls_get_address") == is_emulated, "{level}: {symbols}");
        scratch.mcc("--target=aarch64-linux-gnu own.o main.o").succeed()?;
        check_same("742 7\n742 7\n", &Platform::Aarch64.execute(scratch.join("a.out")).succeed()?)?;
    }
    Ok(())
}
