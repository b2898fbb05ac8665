//! Tests found as files: each directive in a file's leading comment becomes one or more trials.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use regex_lite::Regex;

use super::{
    LEVELS, Outcome, Platform, Run, Scratch, Trial, check_golden, check_same, clang, ensure, mcc,
    project_files, project_name, tool,
};

/// A line such as `// RUN(aarch64): -march=armv8.6-a`.
#[derive(Clone)]
struct Directive {
    source: PathBuf,
    keyword: String,
    /// What stands in parentheses: a name, or targets.
    argument: String,
    flags: String,
    /// What the file's `CPU` lines say: a target, and one of qemu's processors for it.
    cpus: Vec<(String, String)>,
}

pub fn file_tests() -> Vec<Trial> {
    let syntax = Regex::new(r"^(?://|;) *([A-Z]+)(?:\((.*?)\))?:(.*)").expect("a valid pattern");
    let patterns = ["tests/**/*.c", "tests/**/*.ll", "tests/**/*.S", "examples/**/*.c"];
    let sources = patterns.into_iter().flat_map(project_files);
    sources.flat_map(|source| directives(&source, &syntax)).flat_map(Directive::trials).collect()
}

fn directives(source: &Path, syntax: &Regex) -> Vec<Directive> {
    let bytes = fs::read(source).expect("the project is readable");
    let text = String::from_utf8_lossy(&bytes);
    let is_comment =
        |line: &&str| line.is_empty() || line.starts_with("//") || line.starts_with(';');
    let matches = text.lines().take_while(is_comment).filter_map(|line| syntax.captures(line));
    let directive = |parts: regex_lite::Captures| Directive {
        source: source.to_owned(),
        keyword: parts[1].to_owned(),
        argument: parts.get(2).map_or("", |argument| argument.as_str()).to_owned(),
        flags: parts[3].trim().to_owned(),
        cpus: Vec::new(),
    };
    let (cpus, others): (Vec<_>, Vec<_>) =
        matches.map(directive).partition(|it| it.keyword == "CPU");
    let cpus: Vec<_> = cpus.into_iter().map(|it| (it.argument, it.flags)).collect();
    others.into_iter().map(|it| Directive { cpus: cpus.clone(), ..it }).collect()
}

impl Directive {
    fn trials(self) -> Vec<Trial> {
        let name = format!("{} {}", project_name(&self.source), self.keyword.to_lowercase());
        let check = match self.keyword.as_str() {
            "GOLDEN" => |it: Self| it.compare_with_goldens(0),
            "ERRORS" => |it: Self| it.compare_with_goldens(1),
            "FILECHECK" => Self::file_check,
            "RUN" | "ORACLE" => return self.program_trials(&name),
            "CHECK" => return Vec::new(),
            _ => |it: Self| Err(format!("unknown directive {}", it.keyword).into()),
        };
        vec![Trial::test(format!("{name} {}", self.argument).trim_end(), move || check(self))]
    }

    fn program_trials(&self, name: &str) -> Vec<Trial> {
        let all = Platform::ALL.map(Platform::name).join(" ");
        let targets = if self.argument.is_empty() { &all } else { &self.argument };
        let trial = |target: &str| {
            let platform = Platform::ALL.into_iter().find(|platform| platform.name() == target);
            let directive = self.clone();
            Trial::test(format!("{name} {target} {}", self.flags).trim_end(), move || {
                directive
                    .check_program(platform.ok_or("the targets are aarch64, armhf and x86_64")?)
            })
        };
        targets.split([' ', ',']).filter(|target| !target.is_empty()).map(trial).collect()
    }

    /// Adds the file and the flags. Paths are relative, so that goldens hold on any machine.
    fn command(&self, mut compiler: Command) -> Command {
        compiler.current_dir(self.source.parent().expect("a file is in a folder"));
        compiler.args(self.source.file_name()).words(&self.flags);
        compiler
    }

    fn compare_with_goldens(&self, status: i32) -> Outcome {
        let finished = self.command(mcc()).finish()?.require_status(status)?;
        // mcc reports a bug of its own with the status of any other error.
        ensure!(!finished.stderr.contains("internal compiler error"), "{}", finished.stderr);
        let golden = |stream| match self.argument.as_str() {
            "" => self.source.with_extension(stream),
            name => self.source.with_extension(format!("{name}.{stream}")),
        };
        check_golden(&golden("stderr"), &finished.stderr)?;
        check_golden(&golden("stdout"), &finished.stdout)
    }

    fn file_check(self) -> Outcome {
        let scratch = Scratch::new()?;
        let output = scratch.write("output", self.command(mcc()).succeed()?)?;
        let prefix =
            if self.argument.is_empty() { "CHECK" } else { &format!("CHECK-{}", self.argument) };
        let mut checker = tool("FileCheck-22");
        checker.arg(&self.source).args(["--check-prefix", prefix, "--input-file"]).arg(output);
        checker.succeed().map(drop)
    }

    fn check_program(&self, platform: Platform) -> Outcome {
        let mut oracle = clang();
        oracle.args(["-w", "-fenable-matrix"]);
        let oracle =
            (self.keyword == "ORACLE").then(|| self.build_and_run(oracle, platform, "-O0"));
        let expected = oracle.transpose()?;
        for level in LEVELS {
            let outputs = self.build_and_run(mcc(), platform, level)?;
            let verdict = match expected.as_ref().map(|outputs| outputs.concat()) {
                Some(expected) => {
                    ensure!(!expected.is_empty(), "the program prints nothing to compare");
                    check_same(&expected, &outputs.concat())
                }
                None => {
                    let golden = self.source.with_extension("output");
                    outputs.iter().try_for_each(|output| check_golden(&golden, output))
                }
            };
            verdict
                .map_err(|error| format!("at {level}: {}", error.message().unwrap_or_default()))?;
        }
        Ok(())
    }

    /// What the program prints on each processor.
    fn build_and_run(
        &self,
        mut compiler: Command,
        platform: Platform,
        level: &str,
    ) -> Outcome<Vec<String>> {
        let scratch = Scratch::new()?;
        let program = scratch.join(format!("program{level}"));
        let chooses_unit = self.flags.contains("-march=armv8") || self.flags.contains("-mcpu=");
        let flags = platform.flags().into_iter();
        compiler.args(flags.filter(|flag| !(chooses_unit && flag.starts_with("-mfpu")))).arg(level);
        let text = String::from_utf8_lossy(&fs::read(&self.source)?).into_owned();
        let has_neon = ["neon", "acle", "fp16", "bf16"]
            .iter()
            .any(|it| text.contains(&format!("<arm_{it}.h>")));
        compiler.args((platform == Platform::X86_64 && has_neon).then_some("-mneon-portable"));
        self.command(compiler).args(["-lm", "-o"]).arg(&program).succeed()?;
        let cpus = self.cpus.iter().filter(|(target, _)| target == platform.name());
        let mut runs: Vec<_> = cpus.map(|(_, cpu)| platform.execute_on(cpu, &program)).collect();
        if runs.is_empty() {
            runs.push(platform.execute(&program));
        }
        runs.iter_mut().map(|run| run.current_dir(scratch.path()).succeed()).collect()
    }
}
