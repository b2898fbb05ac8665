//! The flags that say what mcc is to make, or to answer.

use crate::{
    driver::input::Language,
    driver::options::{
        IrStage, Query, Stop,
        flag::{Effect::*, Flag},
        values as read,
    },
};

#[rustfmt::skip]
pub const ACTIONS: &[Flag] = &[
    Flag("-emit-llvm", "Print LLVM IR; with -S or -c, write a .ll or .bc file",
        Set(|o| o.emits_llvm = true)),
    Flag("--run", "Compile in memory and run; the program's arguments follow --",
        Set(|o| o.stop_at(Stop::Run))),
    Flag("-c", "Write an object file", Set(|o| o.stop_at(Stop::Object))),
    Flag("-S", "Write assembly", Set(|o| o.stop_at(Stop::Assembly))),
    Flag("-E", "Print the preprocessed source", Set(|o| o.stop_at(Stop::Preprocess))),
    Flag("-fsyntax-only", "Only check the source", Set(|o| o.stop_at(Stop::Check))),
    Flag("--dump-ast", "Print the typed tree", Set(|o| o.stop_at(Stop::DumpAst))),
    Flag("--dump-ir <stage>", "Print the IR: {before,after}-matrix, {before,after}-portable",
        Text(read::dumped_stage)),
    Flag("--dump-plan", "Print the candidate plans of each matrix expression, with costs",
        Set(|o| (o.matrix.explains, o.emits_llvm, o.dumped_stage) = (true, true, Some(IrStage::AfterMatrix)))),
    Flag("--brief", "Print only the functions, as IR or with -S as assembly", Set(|o| o.is_brief = true)),
    Flag("--source", "The same, with each line of C above what it became",
        Set(|o| (o.is_brief, o.shows_source) = (true, true))),
    Flag("--cycles", "Estimate each loop on the -mcpu, and name its bottleneck",
        Set(|o| o.query = Some(Query::Cycles))),
    Flag("--print-needed-march", "Print the least -march, and the call that needs each extension",
        Set(|o| o.query = Some(Query::NeededMarch))),
    Flag("-o <file>", "Name the output; - is standard output",
        Path(|o, path| o.output = Some(path.into()))),
    Flag("-x <language>", "Say what the inputs that follow are, whatever their names",
        Text(|o, name| Language::named(name).map(|language| o.language = language))),
];

#[rustfmt::skip]
pub const BUILTINS: &[Flag] = &[
    Flag("--builtins <file>", "Load a table that adds or overrides builtins",
        Path(|o, path| o.tables.push(path.into()))),
    Flag("--explain <name>", "Show a builtin's signature, an example, its row and its code",
        Path(|o, name| o.query = Some(Query::Explain(name.display().to_string())))),
    Flag("--list-builtins [<pattern>]", "List the signatures of the builtins that match a glob",
        Path(|o, glob| o.query = Some(Query::ListBuiltins(glob.display().to_string())))),
    Flag("--check-rewrite <name>", "Compute both sides of the matrix rewrites that match a glob",
        Path(|o, glob| o.query = Some(Query::CheckRewrite(glob.display().to_string())))),
    Flag("--json", "Print an explanation or a list as JSON", Set(|o| o.prints_json = true)),
    Flag("--instruction <mnemonic>", "List the builtins that become this instruction",
        Path(|o, name| o.instruction = Some(read::lowercase(name)))),
    Flag("--check-builtin <name>", "Run a row's bodies against each other, or against a C function",
        Path(|o, name| o.query = Some(Query::CheckBuiltin(name.display().to_string())))),
    Flag("--against <function>", "Name that function, or another builtin",
        Path(|o, name| o.reference = Some(name.display().to_string()))),
];

#[rustfmt::skip]
pub const TESTS: &[Flag] = &[
    Flag("--test", "Run the tests in the files and folders that follow", Set(|o| o.query = Some(Query::Test))),
    Flag("--bless", "Rewrite their golden files", Set(|o| o.tests.blesses = true)),
    Flag("--list-tests", "Only print their names",
        Set(|o| (o.query, o.tests.only_lists) = (Some(Query::Test), true))),
    Flag("--filter <text>", "Take only those whose names hold this text",
        Path(|o, text| o.tests.filter = Some(text.display().to_string()))),
    Flag("--jobs <count>", "Run so many at a time (one for each core)",
        Text(|o, count| read::positive(count).map(|count| o.jobs = Some(count)))),
    Flag("--timeout <seconds>", "Stop a command that takes longer (60)",
        Text(|o, count| read::positive(count).map(|count| o.tests.time_limit = Some(count.get() as u64)))),
];

#[rustfmt::skip]
pub const ABOUT: &[Flag] = &[
    Flag("--help, -help, -h", "Show this", Set(|o| o.query = Some(Query::Help))),
    Flag("--version", "Show the version", Set(|o| o.query = Some(Query::Version))),
    Flag("-dumpversion", "Show the version of clang that mcc stands in for",
        Set(|o| o.query = Some(Query::VersionNumber))),
    Flag("--print-targets, -print-targets", "List the targets", Set(|o| o.query = Some(Query::Targets))),
    Flag("-dumpmachine, -print-target-triple", "Show the target's triple",
        Set(|o| o.query = Some(Query::Triple))),
    Flag("-print-<question>, --print-<question>", "Ask GCC, as in -print-file-name=libc.a",
        Path(|o, question| o.query = Some(Query::Toolchain(question.into())))),
];
