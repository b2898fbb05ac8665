//! Finding headers, reading them once, and the compiler's own headers beside glibc's.

use itertools::Itertools;

use crate::harness::{Outcome, Platform, Run, Scratch, Trial, check_same, ensure, trials};

pub fn tests() -> Vec<Trial> {
    trials![
        directories_are_searched_in_order,
        a_file_is_known_by_any_path,
        only_a_whole_guard_skips_a_file,
        forced_includes_come_first,
        files_as_people_save_them_read_alike,
        printed_text_keeps_places_and_system_headers,
        a_missing_c_library_names_its_package,
        own_headers_need_no_c_library,
        own_headers_mix_with_glibc_in_any_order,
    ]
}

fn folder_with(files: &[(&str, &str)]) -> Outcome<Scratch> {
    let scratch = Scratch::new()?;
    files.iter().try_for_each(|(name, text)| scratch.write(name, text).map(drop))?;
    Ok(scratch)
}

fn prints(scratch: &Scratch, flags: &str, expected: &str) -> Outcome {
    let text = scratch.mcc(&format!("-E -P {flags} in.c")).succeed()?;
    check_same(expected, &text.split_whitespace().join(" "))
}

fn directories_are_searched_in_order() -> Outcome {
    let scratch = folder_with(&[("in.c", "#include \"h.h\"\n/\n#include <h.h>")])?;
    for folder in ["quote", "user", "system", "after"] {
        let next = "#if __has_include_next(<h.h>)\n#include_next <h.h>\n#endif";
        scratch.write(format!("{folder}/h.h"), format!("{folder}\n{next}"))?;
    }
    // A system directory keeps its place even if -I names it too.
    let flags = "-idirafter after -I system -isystem system -I user -I ./user -iquote quote";
    prints(&scratch, flags, "quote user system after / user system after")
}

fn a_file_is_known_by_any_path() -> Outcome {
    let source = "#include \"a/h.h\"\n#include \"a/../a/h.h\"\n#include \"link.h\"\n#include <h.h>";
    let scratch = folder_with(&[("in.c", source), ("a/h.h", "#pragma once\nonce")])?;
    std::os::unix::fs::symlink("a/h.h", scratch.join("link.h"))?;
    prints(&scratch, "-I a", "once")
}

fn only_a_whole_guard_skips_a_file() -> Outcome {
    let source = "#include \"h.h\"\n#include \"h.h\"\n#undef G\n#include \"h.h\"";
    for (header, expected) in [
        ("/**/\n#ifndef G\n#define G\nin\n#endif // G\n", "in in"),
        ("pre\n#ifndef G\n#define G\nin\n#endif", "pre in pre pre in"),
        ("#ifndef G\n#define G\nin\n#endif\npost", "in post post in post"),
        ("#ifndef G\n#define G\nin\n#else\nelse\n#endif", "in else in"),
        ("#ifndef G\nin\n#endif", "in in in"),
    ] {
        prints(&folder_with(&[("in.c", source), ("h.h", header)])?, "", expected)?;
    }
    Ok(())
}

fn forced_includes_come_first() -> Outcome {
    let scratch =
        folder_with(&[("in.c", "M F(1) U E"), ("a.h", "a D"), ("m.h", "m\n#define M 3")])?;
    prints(&scratch, "-include a.h -imacros m.h -DD -D'F(x)=x=x' -DU -UU -DE=", "a 1 3 1=1 U")
}

fn files_as_people_save_them_read_alike() -> Outcome {
    let source =
        "#define TWO(a) a \\\n a\nTW\\\nO(x) // \\\nhidden\n#if 1 /*\n*/\n__LINE__\n#endif\n";
    for saved in [
        source.replace('\n', "\r\n"),
        source.replace('\n', "\r"),
        source.replace("\\\n", "\\ \t\n"),
        format!("\u{feff}{}", source.trim_end()),
    ] {
        prints(&folder_with(&[("in.c", "#include \"h.h\""), ("h.h", &saved)])?, "", "x x 8")?;
    }
    let scratch = folder_with(&[("in.c", "#include \"h.h\"")])?;
    scratch.write("h.h", b"\xff\xfex\0")?;
    let errors = scratch.mcc("-E in.c").fail()?;
    ensure!(errors.contains("in.c:1:10") && errors.contains("UTF-16"), "{errors}");
    Ok(())
}

fn printed_text_keeps_places_and_system_headers() -> Outcome {
    let scratch = folder_with(&[
        (
            "in.c",
            "#include <s.h>\n#include \"odd \\name.h\"\n#line 70 \"other.c\"\n\n  int c = 'cc';",
        ),
        ("system/s.h", "int a = 'aa';"),
        ("odd \\name.h", "#define X \\\n\n\nint b = 'bb';"),
    ])?;
    scratch.mcc("-isystem system -E in.c -o in.i").succeed()?;
    let warnings = scratch.mcc("-fsyntax-only in.i").finish()?.stderr;
    let places = warnings.lines().filter_map(|line| Some(line.split_once(": warning")?.0));
    check_same("./odd \\name.h:4:9 other.c:71:11", &{ places }.join(" "))
}

fn a_missing_c_library_names_its_package() -> Outcome {
    let scratch = folder_with(&[("in.c", "#include <stdio.h>")])?;
    let errors = scratch.mcc("--target=aarch64-linux-gnu --sysroot=. -E in.c").fail()?;
    ensure!(errors.contains("libc6-dev-arm64-cross"), "{errors}");
    Ok(())
}

const OWN: &str = "float iso646 limits stdalign stdarg stdatomic stdbool stdckdint stddef stdint \
                   stdnoreturn unwind arm_neon";

fn including<'n>(names: impl IntoIterator<Item = &'n str>) -> Outcome<Scratch> {
    let source = names.into_iter().map(|name| format!("#include <{name}.h>\n")).join("");
    folder_with(&[("in.c", &format!("{source}uint_fast16_t size = sizeof(size_t) * CHAR_BIT;"))])
}

fn own_headers_need_no_c_library() -> Outcome {
    let scratch = including(OWN.split(' '))?;
    for (platform, standard) in Platform::ALL.into_iter().cartesian_product(["c99", "c17", "c23"]) {
        let flags =
            format!("--sysroot=. -std={standard} -mneon-portable -Wall -Werror -M -MF - in.c");
        let dependencies = scratch.mcc(&flags).args(platform.flags()).succeed()?;
        check_same("in.o: in.c\n", &dependencies)?;
        scratch
            .mcc(&flags.replace("-M -MF -", "-fsyntax-only"))
            .args(platform.flags())
            .succeed()?;
    }
    Ok(())
}

fn own_headers_mix_with_glibc_in_any_order() -> Outcome {
    const GLIBC: &str = "stdio stdlib wchar inttypes signal sys/types sys/eventfd pthread tgmath";
    // `noreturn` is a name that glibc's headers are free to use.
    let own = OWN.split(' ').filter(|&name| name != "stdnoreturn");
    let mut names = own.chain(GLIBC.split(' ')).collect_vec();
    let mut rng = fastrand::Rng::with_seed(1);
    for platform in Platform::ALL.repeat(4) {
        rng.shuffle(&mut names);
        let scratch = including(names.iter().copied())?;
        scratch
            .mcc("-mneon-portable -Wall -Werror -fsyntax-only in.c")
            .args(platform.flags())
            .succeed()?;
    }
    Ok(())
}
