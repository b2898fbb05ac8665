//! Runs the commands and compiles the examples that the manual shows, and follows its links.

use std::{
    env, fs,
    os::unix::fs::symlink,
    path::{Path, PathBuf},
    process::Command,
};

use regex_lite::Regex;

use crate::harness::{
    MCC, Outcome, Run, Scratch, Trial, check_same, ensure, project_files, project_name, root, tool,
    trials,
};

pub fn tests() -> Vec<Trial> {
    let pages = ["README.md", "docs/**/*.md"].into_iter().flat_map(project_files);
    let trial = |page: PathBuf| {
        Trial::test(format!("documentation::{}", project_name(&page)), move || check_page(&page))
    };
    trials![the_walk_throughs_compile].into_iter().chain(pages.map(trial)).collect()
}

const FENCE: &str = r"(?ms)^```([^\n]*)\n(.*?)^```$";

/// Applies the diffs of every page to one copy of the project, and has cargo check that.
fn the_walk_throughs_compile() -> Outcome {
    let (copy, fence) = (Scratch::new()?, Regex::new(FENCE)?);
    let parts = "build builtins-tables docs grammar include src build.rs";
    tool("cp").current_dir(root()).arg("-R").words(parts).arg(copy.path()).succeed()?;
    let mut steps = 0;
    for page in project_files("docs/**/*.md") {
        for block in fence.captures_iter(&fs::read_to_string(page)?).filter(|it| &it[1] == "diff") {
            apply(&block[2], &copy)?.current_dir(copy.path()).succeed()?;
            steps += 1;
        }
    }
    ensure!(steps > 0, "no page has a diff");
    // Under another version, the copy shares the dependencies' builds and overwrites none of mcc's.
    for name in ["Cargo.toml", "Cargo.lock"] {
        let own = concat!("name = \"mcc\"\nversion = \"", env!("CARGO_PKG_VERSION"));
        let text = fs::read_to_string(root().join(name))?;
        ensure!(text.contains(own), "{name} does not say {own}");
        copy.write(name, text.replace(own, &format!("{own}-walk-through")))?;
    }
    for unused in ["tests/main.rs", "tools/benchmarks/main.rs"] {
        copy.write(unused, "")?;
    }
    let mut cargo = tool(env!("CARGO"));
    cargo.current_dir(copy.path()).env("CARGO_INCREMENTAL", "0");
    cargo.words("check --lib --locked --offline --target-dir");
    cargo.arg(Path::new(env!("CARGO_TARGET_TMPDIR")).with_file_name("")).succeed().map(drop)
}

/// Checks a page's blocks in order, in one folder, so that later ones can use earlier files.
fn check_page(page: &Path) -> Outcome {
    let text = fs::read_to_string(page)?;
    let scratch = Scratch::new()?;
    for folder in ["examples", "builtins-tables", "tests"] {
        symlink(root().join(folder), scratch.join(folder))?;
    }
    let fence = Regex::new(FENCE)?;
    for block in fence.captures_iter(&text) {
        let (info, body) = (block[1].trim(), &block[2]);
        let verdict = match (info, info.split_once(" file=")) {
            (_, Some((_, name))) => show_file(name, body, &scratch),
            ("console", _) => run_session(body, &scratch),
            ("diff", _) => {
                apply(body, &scratch)?.current_dir(root()).arg("--check").succeed().map(drop)
            }
            ("c", _) => compile(body, &scratch),
            _ => Ok(()),
        };
        verdict.map_err(|error| format!("in\n{body}\n{}", error.message().unwrap_or_default()))?;
    }
    check_links(page, &fence.replace_all(&text, ""))
}

/// A block that names a file of the project quotes it. Any other creates the file.
fn show_file(name: &str, body: &str, scratch: &Scratch) -> Outcome {
    if !name.contains('/') {
        return scratch.write(name, body).map(drop);
    }
    ensure!(fs::read_to_string(root().join(name))?.contains(body), "{name} does not say this");
    Ok(())
}

/// The command that applies a step of a walk-through.
fn apply(diff: &str, scratch: &Scratch) -> Outcome<Command> {
    let mut git = tool("git");
    git.words("apply --recount --unidiff-zero").arg(scratch.write("step.diff", diff)?);
    Ok(git)
}

fn compile(body: &str, scratch: &Scratch) -> Outcome {
    scratch.write("block.c", body)?;
    scratch.mcc("block.c -emit-llvm").succeed().map(drop)
}

fn run_session(body: &str, scratch: &Scratch) -> Outcome {
    let folder = Path::new(MCC).parent().unwrap_or(root());
    let path = format!("{}:{}", folder.display(), env::var("PATH")?);
    for step in format!("\n{}", body.replace("\\\n", " ")).split("\n$ ").skip(1) {
        let (command, shown) = step.split_once('\n').unwrap_or((step, ""));
        let mut shell = tool("bash");
        shell.args(["-c", &format!("exec 2>&1\n{command}")]);
        let finished = shell.env("PATH", &path).current_dir(scratch.path()).finish()?;
        let output = finished.require_status(i32::from(shown.contains("error: ")))?.stdout;
        let [shown, output] = [shown, &output].map(tidy);
        if !wildcard(&shown)?.is_match(&output) {
            check_same(&shown, &output)?;
        }
    }
    Ok(())
}

/// Without the spaces and blank lines at the ends, which a page cannot show.
fn tidy(text: &str) -> String {
    text.trim_end().lines().map(|line| format!("{}\n", line.trim_end())).collect()
}

/// `...` stands for any lines when it is alone on its line, and otherwise for part of the line.
fn wildcard(shown: &str) -> Outcome<Regex> {
    let line = |line: &str| match line.trim() {
        "..." => "(?:.*\n)*?".to_owned(),
        _ => regex_lite::escape(line).replace(r"\.\.\.", ".*") + "\n",
    };
    Ok(Regex::new(&format!("^{}$", shown.lines().map(line).collect::<String>()))?)
}

fn check_links(page: &Path, prose: &str) -> Outcome {
    let prose = Regex::new("`[^`]*`")?.replace_all(prose, "");
    for link in Regex::new(r"\]\(([^):#]+)[)#]")?.captures_iter(&prose) {
        ensure!(page.with_file_name(&link[1]).exists(), "the link to {} is broken", &link[1]);
    }
    Ok(())
}
