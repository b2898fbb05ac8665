//! What gdb and LLVM's own checker make of the DWARF that `-g` writes.

use crate::harness::{Outcome, Platform, Run, Scratch, Trial, ensure, tool, trials};

const PROGRAM: &str = include_str!("program.c");

pub fn tests() -> Vec<Trial> {
    trials![
        gdb_shows_arguments_lanes_and_elements,
        gdb_shows_rows_under_the_row_major_layout,
        dwarf_is_valid_on_every_target,
        line_tables_hold_no_variables,
        a_prefix_map_hides_the_folder,
    ]
}

fn with_program() -> Outcome<Scratch> {
    let scratch = Scratch::new()?;
    scratch.write("program.c", PROGRAM)?;
    Ok(scratch)
}

/// Stops at the marked line, and requires that each gdb command print the given text.
fn check_session(flags: &str, session: &[(&str, &str)]) -> Outcome {
    let scratch = with_program()?;
    scratch.mcc(&format!("-g {flags} program.c -o program")).succeed()?;
    let line =
        1 + PROGRAM.lines().position(|line| line.ends_with("STOP")).ok_or("no line is marked")?;
    let mut gdb = tool("gdb");
    gdb.current_dir(scratch.path())
        .words(&format!("-nx -batch program -ex 'break program.c:{line}' -ex run"));
    for (command, _) in session {
        gdb.args(["-ex", "echo \\n====\\n", "-ex", command]);
    }
    let output = gdb.succeed()?;
    let mut answers = output.split("====").skip(1);
    for (command, expected) in session {
        let answer = answers.next().unwrap_or_default();
        ensure!(answer.contains(expected), "`{command}` does not print `{expected}`:\n{output}");
    }
    Ok(())
}

fn gdb_shows_arguments_lanes_and_elements() -> Outcome {
    check_session(
        "",
        &[
            ("frame", "inspect (count=7, "),
            ("print lanes", "= {1, 2, 3, 4.5}"),
            ("print grid", "= {{1, 4}, {2, 5}, {3, 6}}"),
            ("whatis grid", "type = mat2x3"),
            ("print list.next->name", "\"last\""),
            ("print list", "low = 5, high = 100, {half = 258, bytes = \"\\002\\001\"}}"),
            ("print colour", "= GREEN"),
            ("print z", "= 1 + 2i"),
            ("print shadowed", "= 2"),
            ("print visits", "= 41"),
            ("print table", "= {{1, 2}, {3, 4}}"),
            ("backtrace", "in main () at program.c:31"),
            ("next", "return count + shadowed;"),
            ("print shadowed", "= 1"),
            ("finish", "= 8"),
        ],
    )
}

fn gdb_shows_rows_under_the_row_major_layout() -> Outcome {
    check_session("-fmatrix-memory-layout=row-major", &[("print grid", "= {{1, 2, 3}, {4, 5, 6}}")])
}

fn dump(scratch: &Scratch, flags: &str, dump_flags: &str) -> Outcome<String> {
    scratch.mcc(&format!("{flags} -c program.c")).succeed()?;
    tool("llvm-dwarfdump-22").words(dump_flags).arg(scratch.join("program.o")).succeed()
}

fn dwarf_is_valid_on_every_target() -> Outcome {
    let scratch = with_program()?;
    for platform in Platform::ALL {
        for flags in ["-g -O0", "-gdwarf-4 -O2"] {
            let flags = format!("{flags} {}", platform.flags().join(" "));
            let report = dump(&scratch, &flags, "--verify --debug-info")?;
            ensure!(
                report.contains("\"program.c\"") && report.contains("No errors"),
                "{flags}: {report}"
            );
        }
    }
    Ok(())
}

fn line_tables_hold_no_variables() -> Outcome {
    let dwarf = dump(&with_program()?, "-gline-tables-only", "--debug-info --debug-line")?;
    ensure!(dwarf.contains("prologue_end") && !dwarf.contains("DW_TAG_variable"), "{dwarf}");
    Ok(())
}

fn a_prefix_map_hides_the_folder() -> Outcome {
    let scratch = with_program()?;
    let flags = format!("-g '-fdebug-prefix-map={}=/source'", scratch.path().display());
    let dwarf = dump(&scratch, &flags, "--debug-info")?;
    ensure!(dwarf.contains("DW_AT_comp_dir\t(\"/source\")"), "{dwarf}");
    Ok(())
}
