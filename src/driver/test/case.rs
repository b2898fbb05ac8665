//! One test: what a directive asks for on one target, and how that is carried out.

use std::{
    fmt,
    path::{Path, PathBuf},
    process::{Command, Output},
    time::Duration,
};

use super::{
    Failure,
    directive::{Directive, Keyword},
    golden::Observation,
};
use crate::{
    diagnostics::{Message, Position},
    driver::{
        child, console,
        options::{Options, Stop},
    },
    target::{InstructionSet, Platform, Target},
};

/// The optimization levels at which programs run.
const LEVELS: [&str; 2] = ["-O0", "-O2"];

const NEON_HEADERS: [&str; 4] = ["<arm_neon.h>", "<arm_acle.h>", "<arm_fp16.h>", "<arm_bf16.h>"];

pub struct Case {
    pub directive: Directive,
    pub position: Position,
    /// Where its program runs, if it has one.
    platform: Option<Platform>,
    /// qemu's processors for that platform, if the file names any.
    cpus: Vec<String>,
    includes_neon: bool,
}

impl Case {
    /// The tests of one of the `directives` in `text`.
    pub fn all(
        directive: &Directive,
        position: Position,
        text: &str,
        directives: &[Directive],
    ) -> Vec<Self> {
        let case = |platform: Option<Platform>| {
            let applies = |it: &&Directive| {
                it.keyword == Keyword::Cpu
                    && platform.is_some_and(|own| it.platforms.contains(&own))
            };
            Self {
                directive: directive.clone(),
                position: position.clone(),
                platform,
                cpus: directives.iter().filter(applies).flat_map(|it| it.words.clone()).collect(),
                includes_neon: NEON_HEADERS.iter().any(|header| text.contains(header)),
            }
        };
        match &directive.platforms[..] {
            [] => vec![case(None)],
            platforms => platforms.iter().map(|&it| case(Some(it))).collect(),
        }
    }

    pub fn source(&self) -> &Path {
        &self.position.path
    }

    /// All of a file's `RUN` cases have the same golden file.
    pub fn shares_golden(&self) -> bool {
        self.directive.keyword == Keyword::Run
    }

    /// The file that holds what is expected on `stream`.
    pub fn golden(&self, stream: &str) -> PathBuf {
        match self.directive.name.as_str() {
            "" => self.source().with_extension(stream),
            name => self.source().with_extension(format!("{name}.{stream}")),
        }
    }

    /// Carries it out, and gives what is still to be compared with golden files.
    pub fn run(&self, options: &Options) -> Result<Vec<Observation>, Failure> {
        let scratch = child::scratch_folder()?;
        let run = Run { case: self, scratch: scratch.path(), options };
        match (self.directive.keyword, self.platform) {
            (Keyword::Oracle, Some(platform)) => {
                run.compare_with_clang(platform).map(|()| Vec::new())
            }
            (_, Some(platform)) => run.observe_program(platform),
            (Keyword::FileCheck, None) => run.file_check().map(|()| Vec::new()),
            (keyword, None) => run.observe_compiler(i32::from(keyword == Keyword::Errors)),
        }
    }
}

/// Its name, such as `dot.c:1 RUN(aarch64)`.
impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let keyword: &str = self.directive.keyword.into();
        write!(f, "{}:{} {keyword}", self.source().display(), self.position.line)?;
        match self.platform.map_or(self.directive.name.as_str(), |platform| platform.name) {
            "" => Ok(()),
            argument => write!(f, "({argument})"),
        }
    }
}

struct Run<'a> {
    case: &'a Case,
    scratch: &'a Path,
    options: &'a Options,
}

impl Run<'_> {
    /// Names the file from its own folder, so that golden files hold wherever that is.
    fn add_source(&self, command: &mut Command) {
        let source = self.case.source();
        let name = Path::new(source.file_name().unwrap_or_default());
        let folder = source.parent().filter(|folder| !folder.as_os_str().is_empty());
        let reads_as_flag = name.to_string_lossy().starts_with(['-', '@']);
        command.current_dir(folder.unwrap_or(Path::new(".")));
        command.arg(if reads_as_flag { Path::new(".").join(name) } else { name.into() });
    }

    /// Runs `command`, which must exit with `status`.
    fn finish(&self, command: &mut Command, input: &[u8], status: i32) -> Result<Output, Failure> {
        let limit = Duration::from_secs(self.options.tests.time_limit.unwrap_or(60));
        let spelling = child::spelling(command);
        if self.options.is_verbose {
            console::log(format!("{spelling}\n"));
        }
        let output = child::run(command, input, limit)?;
        let name = child::name(command).display();
        let said = String::from_utf8_lossy(&output.stderr);
        let text = match output.status.code() {
            // mcc reports a bug of its own with the status of any other error.
            _ if said.contains(console::INTERNAL_ERROR) => format!("'{name}' crashed"),
            Some(code) if code == status => return Ok(output),
            Some(0) => format!("'{name}' reported no error"),
            _ => format!("'{name}' failed ({})", output.status),
        };
        let message = Message::error(text).with_help(format!("the command was: {spelling}"));
        Err(Failure::with_output(message, &output))
    }

    fn compile(&self, status: i32) -> Result<Output, Failure> {
        let mut mcc = child::mcc()?;
        self.add_source(&mut mcc);
        // Assembly is there to be compared, and no other product may litter the test's folder.
        match self.case.directive.options().and_then(Result::ok).filter(|it| it.writes_file()) {
            Some(options) if options.stop == Stop::Assembly => _ = mcc.args(["-o", "-"]),
            Some(_) => _ = mcc.arg("-o").arg(self.scratch.join("product")),
            None => {}
        }
        self.finish(mcc.args(&self.case.directive.words), &[], status)
    }

    fn observe_compiler(&self, status: i32) -> Result<Vec<Observation>, Failure> {
        let Output { stdout, stderr, .. } = self.compile(status)?;
        let observation = |(stream, bytes)| Observation {
            golden: self.case.golden(stream),
            bytes,
            subject: "what mcc prints".into(),
        };
        Ok([("stderr", stderr), ("stdout", stdout)].map(observation).into())
    }

    fn file_check(&self) -> Result<(), Failure> {
        let output = self.compile(0)?;
        let mut checker = installed(&["FileCheck-22", "FileCheck"], "llvm-22-tools")?;
        self.add_source(&mut checker);
        checker.arg(match self.case.directive.name.as_str() {
            "" => "--check-prefix=CHECK".to_owned(),
            name => format!("--check-prefix=CHECK-{name}"),
        });
        self.finish(&mut checker, &output.stdout, 0).map(drop)
    }

    fn observe_program(&self, platform: Platform) -> Result<Vec<Observation>, Failure> {
        let mut observations = Vec::new();
        for level in LEVELS {
            let outputs = self.build_and_run(self.mcc_for(platform)?, platform, level)?;
            observations.extend(outputs.into_iter().map(|(place, bytes)| Observation {
                golden: self.case.golden("output"),
                bytes,
                subject: format!("what the program prints on {place} at {level}"),
            }));
        }
        Ok(observations)
    }

    fn compare_with_clang(&self, platform: Platform) -> Result<(), Failure> {
        let mut clang = installed(&["clang-22", "clang"], "clang-22")?;
        clang.args(["-w", "-fenable-matrix"]);
        let expected = self.build_and_run(clang, platform, "-O0")?;
        if expected.iter().all(|(_, bytes)| bytes.is_empty()) {
            return Err(Message::error("the program prints nothing to compare").into());
        }
        for level in LEVELS {
            let outputs = self.build_and_run(self.mcc_for(platform)?, platform, level)?;
            if let Some(((place, ours), (_, theirs))) =
                outputs.iter().zip(&expected).find(|(a, b)| a != b)
            {
                let text =
                    format!("on {place} at {level}, the program prints other text than clang's");
                return Err(Failure::with_diff(
                    Message::error(text),
                    ("clang", theirs),
                    ("mcc", ours),
                ));
            }
        }
        Ok(())
    }

    fn mcc_for(&self, platform: Platform) -> Result<Command, Message> {
        let mut mcc = child::mcc()?;
        let is_foreign = !Target::new(platform.arch).is_home_of(InstructionSet::Neon);
        mcc.args((is_foreign && self.case.includes_neon).then_some("-mneon-portable"));
        Ok(mcc)
    }

    /// What the program prints on each processor.
    fn build_and_run(
        &self,
        mut compiler: Command,
        platform: Platform,
        level: &str,
    ) -> Result<Vec<(String, Vec<u8>)>, Failure> {
        let (program, words) =
            (self.scratch.join(format!("program{level}")), &self.case.directive.words);
        let chooses_unit = |word: &String| {
            ["-march=armv8", "-march=armv9", "-mcpu="].iter().any(|it| word.starts_with(it))
        };
        compiler.args([&format!("--target={}", platform.arch.triple()), level]);
        compiler.args(platform.neon_flag().filter(|_| !words.iter().any(chooses_unit)));
        self.add_source(&mut compiler);
        self.finish(compiler.args(words).args(["-lm", "-o"]).arg(&program), &[], 0)?;

        let cpus = self.case.cpus.iter().map(|cpu| Some(cpu.as_str()));
        let run = |cpu: Option<&str>| {
            let mut command = Command::new(&program);
            if cpu.is_some() || !platform.is_host() {
                command = installed(&[platform.emulator], "qemu-user").map_err(|message| {
                    message.with_help("'RUN(host):' runs a program on this machine alone")
                })?;
                command.args(platform.emulator_flags(cpu.unwrap_or("max"))).arg(&program);
            }
            let output = self.finish(command.current_dir(self.scratch), &[], 0)?;
            let place =
                cpu.map_or(platform.name.into(), |cpu| format!("{} ({cpu})", platform.name));
            Ok((place, output.stdout))
        };
        cpus.chain(self.case.cpus.is_empty().then_some(None)).map(run).collect()
    }
}

/// A command for the first of `names` that is installed.
fn installed(names: &[&str], package: &str) -> Result<Command, Message> {
    names.iter().find(|name| child::is_installed(name)).map(Command::new).ok_or_else(|| {
        Message::error(format!("cannot find '{}'", names[0]))
            .with_help(format!("install Debian's package {package}"))
    })
}
