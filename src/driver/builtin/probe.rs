//! A program that reads records, calls a builtin or a C function on each, and writes them back.
//!
//! It runs in another process, since what it calls may crash.

use std::{
    os::unix::process::ExitStatusExt,
    path::Path,
    process::{Command, Output},
    time::Duration,
};

use itertools::Itertools;

use super::{
    features_of,
    record::{ALIGNMENT, Layout},
    reference::Reference,
    sample,
};
use crate::{
    builtins::{self, Builtin, Catalog, Entry, Need, Type},
    diagnostics::Message,
    driver::{
        child,
        options::Options,
        output::{self, Artifact},
        session::{Product, compile_generated},
    },
    target::{Platform, Target},
};

const TIME_LIMIT: Duration = Duration::from_secs(60);

/// The records go to a copy of the standard output, so that a C function may print as it likes.
const MAIN: &str = r#"
long mcc_read(int, void *, unsigned long) __asm__("read");
long mcc_write(int, const void *, unsigned long) __asm__("write");
int mcc_dup(int) __asm__("dup"), mcc_dup2(int, int) __asm__("dup2");
#undef main
int main(void) {
  int results = mcc_dup(1);
  mcc_dup2(2, 1);
  while (mcc_read(0, mcc_record, sizeof mcc_record) == sizeof mcc_record) {
    mcc_call();
    mcc_write(results, mcc_record, sizeof mcc_record);
  }
  return 0;
}
"#;

/// A machine with just the features that make it use one of a row's bodies.
pub struct Site<'c> {
    pub entry: Entry<'c>,
    pub builtin: &'c Builtin,
    platform: Platform,
    target: Target,
    /// What the body needs beyond the platform's least machine.
    extras: Vec<&'c str>,
    options: Options,
}

impl<'c> Site<'c> {
    /// One for each body that serves `platform`, best first.
    pub fn all(entry: Entry<'c>, platform: Platform, options: &Options) -> Vec<Self> {
        let (set, least) = (&entry.library.instruction_set, Target::new(platform.arch));
        let mut options = options.clone();
        let machine = builtins::machine(least, &options.dialect_for(least));
        // A set that can be emulated is, except where qemu may have the real thing.
        let is_emulated = set.portable.contains(&machine.isa)
            && (platform.is_host() || !set.native.contains(&machine.isa));
        options.portable_sets = is_emulated.then(|| set.name.to_string()).into_iter().collect();
        let machine = builtins::machine(least, &options.dialect_for(least));
        let Ok(builtin) = entry.builtin(machine, &[]) else { return Vec::new() };
        let site = |body| {
            let mut extras = features_of(body, least);
            extras.retain(|&it| !least.has(it) && Need::of_tag(it) != Some(Need::NonStreaming));
            let target = extras.iter().fold(least, |target, &feature| target.with_feature(feature));
            let is_chosen =
                builtin.body(|it| target.has(it)).is_some_and(|it| std::ptr::eq(it, body));
            is_chosen.then(|| Self {
                entry,
                builtin,
                platform,
                target,
                extras,
                options: options.clone(),
            })
        };
        builtin.bodies.iter().filter_map(site).collect()
    }

    /// Such as `x86_64+ssse3`.
    pub fn name(&self) -> String {
        [self.platform.name].iter().chain(&self.extras).join("+")
    }

    pub fn layout(&self) -> Result<Layout, String> {
        Layout::of(self.builtin, self.vector_bits())
    }

    fn vector_bits(&self) -> u32 {
        self.options.dialect.scalable_length.exact_bits().expect("the options are for probes")
    }

    fn is_host(&self) -> bool {
        self.platform.is_host()
    }
}

pub enum Failure {
    /// The program could not be made or started.
    Unfit(Message),
    /// It ended after it had answered so many records.
    Crash { answered: usize, status: String },
}

impl From<Message> for Failure {
    fn from(message: Message) -> Self {
        Self::Unfit(message)
    }
}

#[derive(Clone, Copy)]
pub struct Probe<'a> {
    pub site: &'a Site<'a>,
    pub layout: &'a Layout,
    /// The sets of immediates.
    pub variants: &'a [Vec<i128>],
    pub catalog: &'a Catalog,
}

impl Probe<'_> {
    /// The `records` after the calls of the builtin, or else of the `reference`.
    pub fn run(&self, reference: Option<&Reference>, records: &[u8]) -> Result<Vec<u8>, Failure> {
        let Site { entry, target, options, extras, .. } = self.site;
        if let Some(need) = extras.iter().find_map(|tag| Need::of_tag(tag)) {
            return Err(Message::error(format!("it needs {}", need.describe())).into());
        } else if builtins::is_for_other_cores(&entry.library.instruction_set, *target) {
            return Err(Message::error("it is for cores that do not run Linux programs").into());
        } else if self.site.is_host() && !Options::this_machine()?.includes(*target) {
            return Err(Message::error("this machine lacks the feature").into());
        }
        let options = reference.map_or_else(|| options.clone(), |it| it.options(options));
        let bitcode = compile_generated(
            &self.text(reference),
            self.catalog,
            &options,
            *target,
            Product::Bitcode,
        )?;
        let ended = output::deferring_interrupts(|| {
            let scratch = child::scratch_folder()?;
            let module = scratch.path().join("probe.bc");
            output::write(&[Artifact::new(&module, bitcode)])?;
            child::run(&mut self.command(&module)?, records, TIME_LIMIT)
        })?;
        match ended.status.signal() {
            _ if ended.stdout.len() == records.len() => Ok(ended.stdout),
            None if ended.stdout.is_empty() && !ended.stderr.is_empty() => {
                Err(complaint(&ended).into())
            }
            Some(libc::SIGILL) if !self.site.is_host() => {
                Err(Message::error("this qemu lacks one of its instructions").into())
            }
            _ => {
                let answered = ended.stdout.len() / self.layout.size;
                Err(Failure::Crash { answered, status: ended.status.to_string() })
            }
        }
    }

    /// Without qemu, the portable stage runs another machine's code if its pointers are as wide.
    fn command(&self, module: &Path) -> Result<Command, Message> {
        let Site { platform, target, options, entry, .. } = self.site;
        let mut mcc = child::mcc()?;
        mcc.args(["-O1", "-w"]).arg(module);
        let gcc = options.installation(*target).gcc();
        let has_tools = child::is_installed(platform.emulator)
            && gcc.as_ref().is_some_and(|it| child::is_installed(&it.program));
        if !platform.is_host() && has_tools {
            let program = module.with_extension("");
            let linked = child::run(mcc.args(["-lm", "-o"]).arg(&program), &[], TIME_LIMIT)?;
            if !linked.status.success() {
                return Err(complaint(&linked));
            }
            let mut qemu = Command::new(platform.emulator);
            qemu.args(platform.emulator_flags(&platform.largest_cpu(self.site.vector_bits())))
                .arg(program);
            return Ok(qemu);
        }
        let is_alike = target.abi().pointer_bytes == size_of::<usize>() as u64;
        if !platform.is_host() && (!is_alike || entry.library.instruction_set.is_scalable) {
            let packages = gcc.into_iter().flat_map(|gcc| gcc.packages).join(" ");
            return Err(Message::error(format!("it needs Debian's packages qemu-user {packages}")));
        }
        mcc.arg("--run")
            .args(options.tables.iter().flat_map(|it| ["--builtins".as_ref(), it.as_os_str()]));
        Ok(mcc)
    }

    fn text(&self, reference: Option<&Reference>) -> String {
        let Site { entry, builtin, target, options, .. } = self.site;
        let machine = builtins::machine(*target, &options.dialect_for(*target));
        let cases = self.variants.iter().enumerate().map(|(index, immediates)| {
            format!("  case {index}: {} break;\n", self.statement(reference, immediates))
        });
        format!(
            "{}{}static _Alignas({ALIGNMENT}) unsigned char mcc_record[{}];\n\
             static void mcc_call(void) {{\n  switch (*(int *)mcc_record) {{\n{}  }}\n}}{MAIN}",
            sample::declarations(&[(*entry, builtin)], machine),
            reference.map_or("", |it| &it.declarations),
            self.layout.size,
            cases.collect::<String>(),
        )
    }

    /// One call, or one for each lane if the reference takes scalars.
    fn statement(&self, reference: Option<&Reference>, immediates: &[i128]) -> String {
        let builtin = self.site.builtin;
        let is_by_lane = reference.is_some_and(|it| it.is_by_lane);
        let value = |position: usize, ty: Type, c: &builtins::CType| {
            let address = format!("(mcc_record + {})", self.layout.offsets[position]);
            match ty {
                Type::Pointer { .. } => format!("({c}){address}"),
                Type::Value(shape) if is_by_lane && shape.lanes.is_some() => {
                    format!("(({} *){address})[mcc_lane]", shape.element.c_keyword())
                }
                _ => format!("*({c} *){address}"),
            }
        };
        let arguments =
            builtin.parameters.iter().enumerate().map(|(position, it)| match it.immediate {
                Some(_) => format!("{}", immediates[position]),
                None => value(position, it.ty, &it.c),
            });
        let call = format!(
            "{}({});",
            reference.map_or(&builtin.name, |it| &it.name),
            arguments.format(", ")
        );
        if builtin.result == Type::Void {
            return call;
        }
        let assignment = format!(
            "{} = {call}",
            value(builtin.parameters.len(), builtin.result, &builtin.c_result)
        );
        match self.layout.fields.last().filter(|_| is_by_lane) {
            Some(result) => format!(
                "for (int mcc_lane = 0; mcc_lane < {}; mcc_lane++) {assignment}",
                result.lanes
            ),
            None => assignment,
        }
    }
}

/// The first thing that a failed mcc said.
fn complaint(output: &Output) -> Message {
    let said = String::from_utf8_lossy(&output.stderr);
    let line = said.lines().next().unwrap_or_default();
    Message::error(line.rsplit_once("error: ").map_or(line, |(_, text)| text))
}
