//! The kinds of input, linking, and `--run`.

use std::{fs::File, os::unix::process::ExitStatusExt, process::Command};

use super::{HELLO, check_mentions};
use crate::harness::{
    MCC, Outcome, Platform, Run, Scratch, Trial, check_same, ensure, tool, trials,
};

pub fn tests() -> Vec<Trial> {
    trials![
        every_product_compiles_again,
        sources_objects_and_libraries_link_together,
        standard_input_is_a_source,
        faulty_ir_and_assembly_are_located,
        an_instruction_that_the_target_lacks_is_an_ordinary_error,
        ir_keeps_its_own_target,
        a_missing_linker_names_its_package,
        run_behaves_like_a_process,
        run_starts_and_ends_as_libc_does,
        own_row_major_ir_reads_back,
        run_refuses_what_it_cannot_do,
    ]
}

fn every_product_compiles_again() -> Outcome {
    let scratch = Scratch::new()?;
    scratch.write("hello.c", HELLO)?;
    let products = [
        ("-E -o hello.i", "hello.i"),
        ("-S -emit-llvm", "hello.ll"),
        ("-c -emit-llvm", "hello.bc"),
        ("-S -g", "hello.s"),
        ("-c", "hello.o"),
    ];
    for platform in Platform::ALL {
        for (flags, product) in products {
            scratch.mcc(&format!("hello.c {flags}")).args(platform.flags()).succeed()?;
            scratch.mcc(product).args(platform.flags()).succeed()?;
            check_same("hello\n", &platform.execute(scratch.join("a.out")).succeed()?)?;
        }
    }
    Ok(())
}

fn sources_objects_and_libraries_link_together() -> Outcome {
    let scratch = Scratch::new()?;
    let main = "#include <stdio.h>\nint one(void), two(void), three(void); extern int four;
        int main(void) { printf(\"%d\\n\", one() + two() + three() + four); }";
    scratch.write("main.c", main)?;
    scratch.write("other/main.c", "int one(void) { return 1; }")?;
    scratch.write("two.c", "int two(void) { return 20; }")?;
    scratch.write("three.c", "int value = 300; int three(void) { return value; }")?;
    scratch.write("four.S", "# A comment.\n.data\n.globl four\nfour: .long FOUR\n")?;
    scratch.mcc("-c two.c three.c -fPIC").succeed()?;
    tool("ar").words("rc libtwo.a two.o").current_dir(scratch.path()).succeed()?;
    scratch.mcc("-shared three.o -o libthree.so").succeed()?;
    let link =
        "main.c other/main.c four.S -DFOUR=4000 libtwo.a -L . -lthree '-Wl,-rpath,$ORIGIN' -o sum";
    scratch.mcc(link).succeed()?;
    check_same("4321\n", &tool(scratch.join("sum")).succeed()?)?;
    check_mentions(&scratch.mcc("-c two.c two.o").finish()?.stderr, "'two.o' is for the linker")
}

fn standard_input_is_a_source() -> Outcome {
    let scratch = Scratch::new()?;
    let source = scratch.write("text", HELLO)?;
    scratch.mcc("-x c - -o hello").stdin(File::open(source)?).succeed()?;
    check_same("hello\n", &tool(scratch.join("hello")).succeed()?)?;
    let source = scratch.write("text", "int a = ;")?;
    check_mentions(
        &scratch.mcc("-fsyntax-only -").stdin(File::open(source)?).fail()?,
        "<stdin>:1:9: error:",
    )
}

fn faulty_ir_and_assembly_are_located() -> Outcome {
    let scratch = Scratch::new()?;
    for (name, text, complaint) in [
        ("a.ll", "\ndefine bogus", "a.ll:2:8: error: expected type"),
        ("a.ll", "define i32 @f() {\n%a = add i32 %a, 1\nret i32 %a\n}", "invalid IR"),
        ("a.ll", "declare void @llvm.matrix.columnwise.load()", "LLVM 22 has no intrinsic"),
        ("a.bc", "BC\u{c0}\u{de}junk", "a.bc"),
        ("a.s", "nop\n  bogus\n", "a.s:2:3: error: "),
        ("a.S", "#include <stdbool.h>\n#if 0\n#endif\n  bogus\n", "a.S:4:"),
        ("a.c", "void f(void) {\n  __asm__(\"bogus\");\n}", "a.c:2:"),
    ] {
        scratch.write(name, text)?;
        let errors = scratch.mcc(&format!("-c {name}")).fail()?;
        check_mentions(&errors, complaint)?;
        ensure!(!errors.contains("internal") && !scratch.join("a.o").exists(), "{errors}");
    }
    Ok(())
}

const DOT_PRODUCT: &str = r#"target triple = "aarch64-unknown-linux-gnu"
define <4 x i32> @dot(<4 x i32> %r, <16 x i8> %a) {
  %sum = call <4 x i32> @llvm.aarch64.neon.sdot.v4i32.v16i8(<4 x i32> %r, <16 x i8> %a, <16 x i8> %a)
  ret <4 x i32> %sum
}
"#;

fn an_instruction_that_the_target_lacks_is_an_ordinary_error() -> Outcome {
    let scratch = Scratch::new()?;
    scratch.write("dot.ll", DOT_PRODUCT)?;
    let errors = scratch.mcc("-c dot.ll").fail()?;
    check_mentions(&errors, "mcc: error: LLVM cannot generate code")?;
    check_mentions(&errors, "-march")?;
    ensure!(!scratch.join("dot.o").exists(), "there is an output");
    Ok(())
}

fn ir_keeps_its_own_target() -> Outcome {
    let scratch = Scratch::new()?;
    scratch.write("dot.ll", DOT_PRODUCT)?;
    check_mentions(&scratch.mcc("-S dot.ll -march=armv8.4-a -o -").succeed()?, "sdot\tv0.4s")?;
    let moved =
        scratch.mcc("-S dot.ll --target=x86_64-linux-gnu -o -").finish()?.require_status(0)?;
    check_mentions(&moved.stdout, "%xmm0")?;
    check_mentions(&moved.stderr, "[-Woverride-module]")
}

fn a_missing_linker_names_its_package() -> Outcome {
    let scratch = Scratch::new()?;
    scratch.write("a.c", "int main(void) {}")?;
    let mut command = Command::new(MCC);
    command
        .words("--target=arm-linux-gnueabihf a.c")
        .current_dir(scratch.path())
        .env("PATH", scratch.path());
    check_mentions(&command.fail()?, "gcc-arm-linux-gnueabihf and libc6-dev-armhf-cross")
}

fn run_behaves_like_a_process() -> Outcome {
    let scratch = Scratch::new()?;
    let source = r#"#include <math.h>
        #include <signal.h>
        #include <stdio.h>
        #include <stdlib.h>
        _Thread_local int status = 7;
        extern void optional(void) __attribute__((weak));
        static void farewell(void) { printf("atexit "); }
        __attribute__((constructor(200))) static void second(void) { printf("second "); }
        __attribute__((constructor(101))) static void first(void) { printf("first "); }
        __attribute__((destructor)) static void last(void) { printf("last"); }
        int main(int count, char **words) {
            atexit(farewell);
            if (optional) optional();
            if (count == 1) raise(SIGSEGV);
            fprintf(stdout, "%s %g ", words[1], cbrt(count * 9.0));
            if (words[2][0] == 'x') exit(status + 1);
            return status;
        }"#;
    scratch.write("a.c", source)?;
    for (flags, status) in [("-- -O2 r", 7), ("-O2 -lm -- -O2 x", 8)] {
        let finished =
            scratch.mcc(&format!("--run a.c {flags}")).finish()?.require_status(status)?;
        check_same("first second -O2 3 atexit last", &finished.stdout)?;
    }
    let crashed = scratch.mcc("--run a.c").finish()?;
    ensure!(crashed.status.signal() == Some(11), "{}: {}", crashed.status, crashed.stderr);
    Ok(())
}

fn run_starts_and_ends_as_libc_does() -> Outcome {
    let scratch = Scratch::new()?;
    let source = r#"#include <pthread.h>
        #include <stdio.h>
        #include <stdlib.h>
        static pthread_t first_thread;
        static void early(int count, char **words) { printf("%d %s ", count, words[1]); }
        __attribute__((section(".init_array"), used)) static void (*hook)(int, char **) = early;
        static void *outlive(void *unused) { pthread_join(first_thread, 0), printf("last"); return 0; }
        int main(void) {
            pthread_t thread;
            first_thread = pthread_self();
            at_quick_exit(abort);
            pthread_create(&thread, 0, outlive, 0);
            pthread_exit(0);
        }"#;
    scratch.write("a.c", source)?;
    check_same(
        "2 word last",
        &scratch.mcc("--run -g -O1 a.c -- word").finish()?.require_status(0)?.stdout,
    )
}

fn own_row_major_ir_reads_back() -> Outcome {
    let scratch = Scratch::new()?;
    let source = "typedef int M __attribute__((matrix_type(2, 2)));
        int main(void) { M a = {{1, 2}, {3, 4}}, b = {{5, 6}, {7, 8}}; return (a * b)[0][1]; }";
    scratch.write("a.c", source)?;
    let layout = "-fmatrix-memory-layout=row-major";
    scratch.mcc(&format!("{layout} -S -emit-llvm -fno-lower-matrix a.c")).succeed()?;
    for flags in ["", layout] {
        scratch.mcc(&format!("--run a.ll {flags}")).finish()?.require_status(22)?;
    }
    Ok(())
}

fn run_refuses_what_it_cannot_do() -> Outcome {
    let scratch = Scratch::new()?;
    scratch.write("a.c", "int helper(void); int main(void) { return helper(); }")?;
    scratch.write("b.c", "int helper(void) { return 0; }")?;
    for (flags, reason) in [
        ("a.c", "'helper' is defined neither here nor in libc or libm"),
        ("b.c", "no 'main' function"),
        ("b.c -lz", "no library but libc and libm"),
        ("a.c --target=arm-linux-gnueabihf", "cannot run arm-linux-gnueabihf code"),
    ] {
        check_mentions(&scratch.mcc(&format!("--run {flags}")).fail()?, reason)?;
    }
    Ok(())
}
