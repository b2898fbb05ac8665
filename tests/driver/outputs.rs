//! Outputs are whole or absent, whatever happens. And depfiles.

use std::{
    env,
    fs::{self, File, Permissions},
    os::unix::{
        fs::{FileTypeExt, PermissionsExt, symlink},
        process::ExitStatusExt,
    },
    thread,
};

use super::{HELLO, check_mentions};
use crate::harness::{MCC, Outcome, Run, Scratch, Trial, check_same, ensure, tool, trials};

pub fn tests() -> Vec<Trial> {
    trials![
        a_failure_keeps_the_earlier_output,
        an_interrupt_leaves_nothing_behind,
        special_files_are_written_through,
        a_reader_that_leaves_ends_mcc_quietly,
        outputs_have_ordinary_permissions,
        depfiles_list_the_headers,
        make_understands_odd_names_in_a_depfile,
    ]
}

/// A folder with `a.c` and an output from an earlier run. It also serves for temporary files.
fn earlier_build(source: &str) -> Outcome<Scratch> {
    let scratch = Scratch::new()?;
    scratch.write("a.c", source)?;
    scratch.write("out", "earlier")?;
    Ok(scratch)
}

fn check_untouched(scratch: &Scratch) -> Outcome {
    let entries = fs::read_dir(scratch.path())?.map(|entry| Ok(entry?.file_name()));
    let mut names = entries.collect::<Outcome<Vec<_>>>()?;
    names.sort();
    ensure!(names == ["a.c", "out"], "the folder holds {names:?}");
    check_same("earlier", &scratch.read("out")?)
}

/// Runs a line of bash in `scratch`, in which `mcc` is a function.
fn shell(scratch: &Scratch, line: &str) -> std::process::Command {
    let mut bash = tool("bash");
    bash.args(["-c", &format!("mcc() {{ exec \"$0\" \"$@\"; }}; {line}"), MCC]);
    bash.current_dir(scratch.path()).env("TMPDIR", scratch.path());
    bash
}

fn a_failure_keeps_the_earlier_output() -> Outcome {
    for (source, line, complaint) in [
        ("int a = ;", "mcc -c a.c -MD -o out", "a.c:1:9: error"),
        ("int f(void); int main(void) { f(); }", "mcc a.c -o out", "linking with 'cc' failed"),
        ("char a[1 << 20] = {1};", "ulimit -f 64; mcc -c a.c -o out", "'out': File too large"),
        ("int a;", "mcc -c a.c -o out -MD -MF absent/a.d", "cannot write 'absent/a.d'"),
        ("int a;", "mcc -c a.c -o .", "cannot write '.'"),
    ] {
        let scratch = earlier_build(source)?;
        check_mentions(&shell(&scratch, line).fail()?, complaint)?;
        check_untouched(&scratch)?;
    }
    Ok(())
}

/// The linker here is a script that interrupts mcc while it has temporary files.
fn an_interrupt_leaves_nothing_behind() -> Outcome {
    let tools = Scratch::new()?;
    tools.write("linker", "#!/bin/bash\necho linked >\"${*: -1}\"\nkill -TERM $PPID\n")?;
    // Copied by another process, so that no thread of this one can hold it open for writing.
    tool("install").arg(tools.join("linker")).arg(tools.join("cc")).succeed()?;
    let scratch = earlier_build(HELLO)?;
    let path = format!("{}:{}", tools.path().display(), env::var("PATH")?);
    let finished = shell(&scratch, "mcc a.c -o out").env("PATH", path).finish()?;
    ensure!(finished.status.signal() == Some(15), "{}: {}", finished.status, finished.stderr);
    check_untouched(&scratch)
}

fn special_files_are_written_through() -> Outcome {
    let scratch = earlier_build("int a;")?;
    tool("mkfifo").arg(scratch.join("pipe")).succeed()?;
    let pipe = scratch.join("pipe");
    let reader = thread::spawn(move || fs::read_to_string(pipe));
    scratch.mcc("-E -P a.c -o pipe").succeed()?;
    ensure!(fs::metadata(scratch.join("pipe"))?.file_type().is_fifo(), "the pipe was replaced");
    check_mentions(&reader.join().map_err(|_| "the reader panicked")??, "int a;")?;

    symlink("out", scratch.join("link"))?;
    scratch.mcc("-E -P a.c -o link").succeed()?;
    ensure!(scratch.join("link").is_symlink(), "the link was replaced");
    check_mentions(&scratch.read("out")?, "int a;")?;

    let full = File::options().write(true).open("/dev/full")?;
    check_mentions(&scratch.mcc("-S a.c -o -").stdout(full).fail()?, "No space left")
}

fn a_reader_that_leaves_ends_mcc_quietly() -> Outcome {
    let scratch = earlier_build(HELLO)?;
    let (reader, writer) = std::io::pipe()?;
    drop(reader);
    // More than a pipe holds, in case another test's child has inherited the reading end.
    scratch.write("a.c", "int a;\n".repeat(20_000))?;
    check_same("", &scratch.mcc("-E a.c").stdout(writer).fail()?)
}

fn outputs_have_ordinary_permissions() -> Outcome {
    let scratch = earlier_build(HELLO)?;
    fs::set_permissions(scratch.join("out"), Permissions::from_mode(0o600))?;
    for (flags, expected) in [("-c", 0o640), ("", 0o750)] {
        shell(&scratch, &format!("umask 027; mcc a.c {flags} -o out")).succeed()?;
        let mode = fs::metadata(scratch.join("out"))?.permissions().mode() & 0o777;
        ensure!(mode == expected, "'{flags}' gives mode {mode:o}");
    }
    Ok(())
}

fn depfiles_list_the_headers() -> Outcome {
    let scratch = Scratch::new()?;
    scratch.write("src/a.c", "#include \"a.h\"\n#include <errno.h>\n")?;
    scratch.write("src/a.h", "")?;
    scratch.write("build/.keep", "")?;
    let prerequisites = "src/a.c \\\n  src/a.h\n";
    for (flags, depfile, target) in [
        ("-c -MMD", "a.d", "a.o"),
        ("-c -MMD -o build/b.o", "build/b.d", "build/b.o"),
        ("-c -MMD -MF rule -MT '$(x)' -MQ '$(y)'", "rule", "$(x) $$(y)"),
        ("-c -Wp,-MMD,passed", "passed", "a.o"),
        ("-MM -o only", "only", "a.o"),
    ] {
        scratch.mcc(&format!("src/a.c {flags}")).succeed()?;
        check_same(&format!("{target}: {prerequisites}"), &scratch.read(depfile)?)?;
    }
    check_same(
        &format!("a.o: {prerequisites}src/a.h:\n"),
        &scratch.mcc("src/a.c -MM -MP").succeed()?,
    )?;
    check_mentions(&scratch.mcc("src/a.c -M").succeed()?, "/usr/include/errno.h")
}

fn make_understands_odd_names_in_a_depfile() -> Outcome {
    let scratch = Scratch::new()?;
    let header = scratch.write("my #1 $dir: é/a.h", "")?;
    scratch.write("a.c", "#include <a.h>\n")?;
    scratch.write("Makefile", "a.o:\n\t@echo stale\ninclude a.d\n")?;
    scratch.mcc("-c a.c -MMD -I 'my #1 $dir: é'").succeed()?;
    let make = || tool("make").arg("-s").current_dir(scratch.path()).succeed();
    check_same("", &make()?)?;
    tool("touch").words("-d tomorrow").arg(header).succeed()?;
    check_same("stale\n", &make()?)
}
