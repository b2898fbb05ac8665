//! The flags that build systems and distributions pass, and link-time optimization.

use std::fs;

use crate::harness::{Outcome, Platform, Run, Scratch, Trial, check_same, ensure, tool, trials};

pub fn tests() -> Vec<Trial> {
    trials![
        the_flags_of_debian_and_fedora_build_a_hardened_program,
        a_call_across_files_is_inlined,
        link_time_optimization_keeps_what_others_need,
        a_precompiled_header_stands_for_its_sources,
        assembler_options_arrive,
        debug_information_is_compressed_or_split,
        a_compilation_tells_of_itself,
        another_gcc_links,
    ]
}

fn output_of(scratch: &Scratch, program: &str, arguments: &str) -> Outcome<String> {
    tool(program).current_dir(scratch.path()).words(arguments).succeed()
}

fn require(text: &str, parts: &[&str]) -> Outcome {
    let missing = parts.iter().find(|part| !text.contains(**part));
    ensure!(missing.is_none(), "expected {missing:?} in:\n{text}");
    Ok(())
}

fn the_flags_of_debian_and_fedora_build_a_hardened_program() -> Outcome {
    let scratch = Scratch::new()?;
    let source = "#include <stdio.h>\n#include <string.h>
        int main(int count, char **words) { char name[200]; return puts(strcpy(name, words[count - 1])) < 0; }";
    scratch.write("a.c", source)?;
    scratch.write("hardened.cfg", "# As Fedora's\n-fPIE\n")?;
    let shared = "--target=x86_64-linux-gnu -g -O2 -Werror -Werror=format-security -flto=auto \
        -ffat-lto-objects -fstack-protector-strong -fstack-clash-protection -fcf-protection \
        -fno-omit-frame-pointer -mno-omit-leaf-frame-pointer -Wl,-z,relro -Wl,-z,now";
    for own in [
        "-Wdate-time -D_FORTIFY_SOURCE=2 -ffile-prefix-map=/build=. -Wformat \
         -Werror=implicit-function-declaration",
        "-fexceptions -grecord-gcc-switches -pipe -Wall -Wp,-U_FORTIFY_SOURCE,-D_FORTIFY_SOURCE=3 \
         --config=hardened.cfg -m64 -march=x86-64 -mtune=generic -fasynchronous-unwind-tables \
         -mtls-dialect=gnu2 -Wl,--as-needed -Wl,--build-id=sha1",
    ] {
        check_same(
            "",
            &scratch.mcc(&format!("a.c {shared} {own}")).finish()?.require_status(0)?.stderr,
        )?;
        let described = output_of(&scratch, "readelf", "-W --dyn-syms -l -d a.out")?;
        require(&described, &["__strcpy_chk", "__stack_chk_fail", "GNU_RELRO", "BIND_NOW", "PIE"])?;
    }
    Ok(())
}

fn a_call_across_files_is_inlined() -> Outcome {
    let scratch = Scratch::new()?;
    scratch.write(
        "main.c",
        "int triple(int), halve(int);\nint main(int n) { return halve(triple(n) + 1) - 2; }",
    )?;
    scratch.write("triple.c", "int triple(int x) { return 3 * x; }")?;
    scratch.write("halve.c", "int halve(int x) { return x / 2; }")?;
    let builds = Platform::ALL.map(|it| (it, "-flto")).into_iter().chain([(Platform::X86_64, LLD)]);
    for (platform, flags) in builds {
        let mcc = |arguments| scratch.mcc(arguments).args(platform.flags()).words(flags).succeed();
        mcc("-O2 -c triple.c halve.c")?;
        output_of(&scratch, "llvm-ar-22", "rcs libhalve.a halve.o")?;
        mcc("-O2 main.c triple.o -L. -lhalve")?;
        platform.execute(scratch.join("a.out")).succeed()?;
        let symbols = output_of(&scratch, "readelf", "-W -s -S a.out")?;
        ensure!(
            !symbols.contains("triple\n") && !symbols.contains("halve\n"),
            "{flags}:\n{symbols}"
        );
        ensure!(!symbols.contains(".llvm.lto"), "the program holds IR");
    }
    Ok(())
}

const LLD: &str = "-flto=thin -fuse-ld=lld";

fn link_time_optimization_keeps_what_others_need() -> Outcome {
    let scratch = Scratch::new()?;
    let main = "#include <stdio.h>\nint plain(void), count;\nint called_back(void) { return 7; }
        __attribute__((weak)) int chosen(void) { return 1; }
        int main(void) { printf(\"%d %d %d\\n\", plain(), chosen(), count); }";
    scratch.write("main.c", main)?;
    scratch.write("plain.c", "int called_back(void); int plain(void) { return called_back(); } int chosen(void) { return 2; }")?;
    scratch.write(
        "start.c",
        "extern int count; __attribute__((constructor)) void start(void) { count++; }",
    )?;
    scratch.mcc("-c plain.c").succeed()?;
    scratch.mcc("-O2 -g -flto -c main.c start.c").succeed()?;
    output_of(&scratch, "ar", "rcs libstart.a start.o")?;
    let whole = "-Wl,--whole-archive libstart.a -Wl,--no-whole-archive";
    for flags in [
        "start.o",
        "start.o -flto",
        &format!("start.o {LLD}"),
        &format!("-flto {whole}"),
        "-flto -u start libstart.a",
    ] {
        scratch.mcc(&format!("main.o plain.o {flags}")).succeed()?;
        check_same("7 2 1\n", &output_of(&scratch, "./a.out", "")?)?;
    }
    scratch.mcc("-flto -shared -fPIC -O2 plain.c -o libplain.so").succeed()?;
    scratch.mcc("-flto main.o start.o ./libplain.so").succeed()?;
    check_same("7 1 1\n", &output_of(&scratch, "./a.out", "")?)?;
    require(&scratch.mcc("-flto main.o").fail()?, &["plain"])
}

fn a_precompiled_header_stands_for_its_sources() -> Outcome {
    let scratch = Scratch::new()?;
    scratch.write("first.h", "enum { FIRST };")?;
    scratch.write("second.h", "enum { SECOND };")?;
    scratch.write("sub/a.c", "int a = FIRST + SECOND;")?;
    scratch.mcc("-include first.h second.h").succeed()?;
    let compile =
        |flags| scratch.mcc(flags).current_dir(scratch.join("sub")).words("-c -MD a.c").finish();
    compile("-include-pch ../second.h.gch")?.require_status(0)?;
    require(&scratch.read("sub/a.d")?, &["first.h", "second.h"])?;
    compile("-Xclang -include-pch -Xclang ../second.h.gch -Xclang -include -Xclang ../first.h")?
        .require_status(0)?;
    require(&compile("-include-pch ../first.h")?.stderr, &["was not precompiled by mcc"])?;
    scratch.write("bad.h", "int bad = ;")?;
    require(&scratch.mcc("-c bad.h -o bad.pch").fail()?, &["bad.h:1:"])
}

fn assembler_options_arrive() -> Outcome {
    let scratch = Scratch::new()?;
    scratch.write("folder/part.s", ".globl included\nincluded:")?;
    scratch.write(
        "a.s",
        ".if FAST\n.globl fast\nfast:\n.endif\n.ifdef PART\n.include \"part.s\"\n.endif\n",
    )?;
    scratch.write("a.c", "__asm__(\".if FAST\\n.globl fast\\nfast:\\n.endif\");")?;
    for (flags, symbol) in [
        ("a.s -Wa,--defsym,FAST=1", "T fast"),
        ("a.c -Xassembler --defsym -Xassembler FAST=1", "T fast"),
        ("a.s -Wa,--defsym=FAST=0,--defsym=PART=1,-Ifolder,--noexecstack", "T included"),
    ] {
        scratch.mcc(&format!("-c {flags}")).succeed()?;
        require(&output_of(&scratch, "nm", "a.o")?, &[symbol])?;
    }
    scratch.write("b.s", "\n.warning \"hm\"\nsdot v0.4s, v1.16b, v2.16b\n")?;
    let assemble = |flags| scratch.mcc("--target=aarch64-linux-gnu -c b.s").words(flags).finish();
    for flags in ["", "-g", "-Wa,--defsym,A=1"] {
        require(&assemble(flags)?.require_status(1)?.stderr, &["b.s:3:"])?;
    }
    check_same("", &assemble("-Wa,-march=armv8.4-a,-W")?.require_status(0)?.stderr)?;
    assemble("-Wa,-march=armv8.4-a,--fatal-warnings")?.require_status(1).map(drop)
}

fn debug_information_is_compressed_or_split() -> Outcome {
    let scratch = Scratch::new()?;
    scratch.write("a.c", "#include <stdio.h>\nFILE file;\nint answer = 42;\nint main(void) {}")?;
    for (flags, section) in [("-gz", "COMPRESSED"), ("-gsplit-dwarf", ".debug_addr")] {
        scratch.mcc(&format!("-g -c a.c {flags}")).succeed()?;
        scratch.mcc(&format!("a.o {flags}")).succeed()?;
        for file in ["a.o", "a.out"] {
            require(&output_of(&scratch, "readelf", &format!("-W -t {file}"))?, &[section])?;
        }
        require(
            &output_of(&scratch, "gdb", "-nx -batch a.out -ex 'ptype file'")?,
            &["struct _IO_FILE"],
        )?;
    }
    fs::remove_file(scratch.join("a.dwo"))?;
    let lost = output_of(&scratch, "gdb", "-nx -batch a.out -ex 'ptype file' -ex 'print 1'")?;
    ensure!(!lost.contains("_IO_FILE"), "the types were not in the .dwo file");
    Ok(())
}

fn a_compilation_tells_of_itself() -> Outcome {
    let scratch = Scratch::new()?;
    scratch.write("outer.h", "#include \"inner.h\"\n")?;
    scratch.write("inner.h", "int inner;")?;
    scratch.write("a \"b\".c", "#include \"outer.h\"\nint main(void) {}")?;
    let finished = scratch
        .mcc("-H -MJ entry.json -save-temps -DA=1 'a \"b\".c'")
        .finish()?
        .require_status(0)?;
    check_same(". ./outer.h\n.. ./inner.h\n", &finished.stderr)?;
    for extension in ["i", "bc", "s", "o"] {
        scratch.mcc(&format!("'a \"b\".{extension}' -o again")).succeed()?;
    }
    let entry: serde_json::Value =
        serde_json::from_str(scratch.read("entry.json")?.trim_end_matches(",\n"))?;
    ensure!(entry["file"] == "a \"b\".c" && entry["arguments"][3] == "-DA=1", "{entry}");
    Ok(())
}

fn another_gcc_links() -> Outcome {
    let scratch = Scratch::new()?;
    scratch.write("a.c", "int main(void) {}")?;
    require(&scratch.mcc("a.c --gcc-toolchain=own").fail()?, &["has no 'gcc'"])?;
    scratch.write("own/bin/gcc", "#!/bin/sh\necho own\nexec cc \"$@\"\n")?;
    output_of(&scratch, "chmod", "+x own/bin/gcc")?;
    check_same("own\n", &scratch.mcc("a.c --gcc-toolchain=own").succeed()?)
}
