//! What gdb and LLVM's own checker make of the DWARF that `-g` writes.

use crate::harness::{Outcome, Platform, Run, Scratch, Trial, ensure, tool, trials};

const PROGRAM: &str = include_str!("program.c");

pub fn tests() -> Vec<Trial> {
    trials![
        no_variable_is_lost,
        the_printer_shows_rows_and_columns,
        assembly_files_have_lines,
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
            ("print whole", "= {3, 4}"),
            ("print wide", "= 1267650600228229401496703205375"),
            ("print shadowed", "= 2"),
            ("print visits", "= 41"),
            ("print table", "= {{1, 2}, {3, 4}}"),
            ("backtrace", "in main () at program.c:33"),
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

fn gdb(scratch: &Scratch, commands: &[&str]) -> Outcome<String> {
    let mut gdb = tool("gdb");
    gdb.current_dir(scratch.path()).words("-nx -batch a.out");
    gdb.args(commands.iter().flat_map(|command| ["-ex", command])).succeed()
}

fn no_variable_is_lost() -> Outcome {
    let scratch = Scratch::new()?;
    scratch.write("a.c", include_str!("lengths.c"))?;
    scratch.mcc("-g a.c").succeed()?;
    let output = gdb(
        &scratch,
        &[
            "break 13",
            "run",
            "output row",
            "output grid[1]",
            "output *pointer",
            "output never",
            "output unused_global",
            "output folded",
            "output large.word[1]",
        ],
    )?;
    ensure!(output.ends_with("{1, 2, 3}{0, 10, 20, 20}{1, 2, 3}9342"), "{output}");
    // AArch64 passes the struct's address in a register.
    scratch.mcc("-g -c a.c --target=aarch64-linux-gnu").succeed()?;
    let dump = tool("llvm-dwarfdump-22").arg("--name=large").arg(scratch.join("a.o")).succeed()?;
    ensure!(dump.contains("DW_OP_deref)"), "the parameter is not found through the frame:\n{dump}");
    Ok(())
}

fn the_printer_shows_rows_and_columns() -> Outcome {
    let scratch = with_program()?;
    scratch.mcc("--gdb-printer -o printer.py").succeed()?;
    let line = 1 + PROGRAM.lines().position(|line| line.ends_with("STOP")).unwrap_or_default();
    for layout in ["column-major", "row-major"] {
        scratch.mcc(&format!("-g program.c -fmatrix-memory-layout={layout}")).succeed()?;
        let output =
            gdb(&scratch, &["source printer.py", &format!("break {line}"), "run", "print grid"])?;
        ensure!(output.ends_with("= 2x3 matrix\n  [1 2 3]\n  [4 5 6]\n"), "{layout}: {output}");
    }
    Ok(())
}

fn assembly_files_have_lines() -> Outcome {
    let scratch = Scratch::new()?;
    scratch.write(
        "main.c",
        "void first(void), second(void);\nint main(void) { first(), second(); }",
    )?;
    scratch.write("a.s", ".globl first\nfirst:\n  nop\n  ret\n")?;
    scratch.write(
        "b.S",
        "#include <stdbool.h>\n#define NAME second\n.globl NAME\n\nNAME: nop\n  ret\n",
    )?;
    scratch.mcc("-g main.c a.s b.S").succeed()?;
    let output = gdb(&scratch, &["break *first", "break *second", "run", "continue"])?;
    ensure!(
        output.contains("first () at a.s:3") && output.contains("second () at b.S:5"),
        "{output}"
    );
    Ok(())
}
