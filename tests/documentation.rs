//! Runs the commands and compiles the examples that the manual shows, and follows its links.

use std::{
    env, fs,
    os::unix::fs::symlink,
    path::{Path, PathBuf},
};

use regex_lite::Regex;

use crate::harness::{
    MCC, Outcome, Run, Scratch, Trial, check_same, ensure, project_files, project_name, root, tool,
};

pub fn tests() -> Vec<Trial> {
    let pages = ["README.md", "docs/**/*.md"].into_iter().flat_map(project_files);
    let trial = |page: PathBuf| {
        Trial::test(format!("documentation::{}", project_name(&page)), move || check_page(&page))
    };
    pages.map(trial).collect()
}

/// Checks a page's blocks in order, in one folder, so that later ones can use earlier files.
fn check_page(page: &Path) -> Outcome {
    let text = fs::read_to_string(page)?;
    let scratch = Scratch::new()?;
    for folder in ["examples", "builtins-tables", "tests"] {
        symlink(root().join(folder), scratch.join(folder))?;
    }
    let fence = Regex::new(r"(?ms)^```([^\n]*)\n(.*?)^```$")?;
    for block in fence.captures_iter(&text) {
        let (info, body) = (block[1].trim(), &block[2]);
        let verdict = match (info, info.split_once(" file=")) {
            (_, Some((_, name))) => show_file(name, body, &scratch),
            ("console", _) => run_session(body, &scratch),
            ("diff", _) => still_applies(body, &scratch),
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

/// A walk-through's step must fit today's source.
fn still_applies(body: &str, scratch: &Scratch) -> Outcome {
    let mut git = tool("git");
    git.current_dir(root()).words("apply --check --recount --unidiff-zero");
    git.arg(scratch.write("step.diff", body)?).succeed().map(drop)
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
