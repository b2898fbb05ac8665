//! `--cycles`: has `llvm-mca` time each loop on a model of the CPU, and says what limits it.

use std::fmt::Write;

use itertools::Itertools;
use regex_lite::Regex;

use super::{
    Outcome, console,
    input::Source,
    listing::assembly::{Assembly, Function, Kind, Line},
    session::{Product, Session},
    tool,
};
use crate::diagnostics::Message;

/// Enough that filling the pipeline hardly counts.
const ITERATIONS: u32 = 400;

/// A limit is the bottleneck if it alone takes this share of the time.
const DOMINANT_SHARE: f64 = 0.85;

/// The instructions that are timed together: a loop, or a function that has none.
struct Region<'a> {
    function: &'a Function<'a>,
    /// The label of the loop.
    header: Option<&'a Line<'a>>,
    instructions: Vec<&'a Line<'a>>,
}

/// What `llvm-mca` says of a region. Times are in cycles for one pass.
struct Estimate {
    cycles: f64,
    micro_operations: f64,
    issue_width: f64,
    /// Each execution unit's name, and how long it is busy.
    units: Vec<(String, f64)>,
    /// The instructions that most often wait for each other's results.
    chain: Vec<String>,
}

pub fn report(session: &mut Session, source: Source) -> Outcome<String> {
    let path = source.path.display().to_string();
    let text = session.compile(source, Product::Assembly)?;
    let text = String::from_utf8_lossy(&text);
    let assembly = Assembly::read(&text);
    let regions = assembly.functions.iter().flat_map(regions).collect_vec();
    if regions.is_empty() {
        return session.fail(Message::error(format!("'{path}' has no function to time")));
    }
    let estimates = estimate(session, &regions, &assembly);
    let (estimates, cpu) = (session.require(estimates)?, session.target.scheduled_cpu());
    let describe = |(region, estimate): (&Region, &Estimate)| region.describe(estimate, &path, cpu);
    Ok(regions.iter().zip(&estimates).map(describe).collect())
}

fn regions<'a>(function: &'a Function<'a>) -> Vec<Region<'a>> {
    let mut members = function.instructions().into_group_map_by(|line| line.in_loop);
    let is_header = |line: &&Line| line.in_loop.is_some_and(|name| line.text.ends_with(name));
    let labels = function.lines.iter().filter(|line| line.is_label());
    let headers = labels.filter(is_header).map(Some).pad_using(1, |_| None);
    let region = |header: Option<&'a Line<'a>>| {
        let instructions = members.remove(&header.and_then(|it| it.in_loop))?;
        Some(Region { function, header, instructions })
    };
    headers.filter_map(region).collect()
}

fn estimate(
    session: &Session,
    regions: &[Region],
    assembly: &Assembly,
) -> Result<Vec<Estimate>, Message> {
    let (target, comment) = (session.target, assembly.comment);
    // The models let the new address wait for the stored value, which no core does. That would
    // chain each iteration to the last, so such a store is timed as a store and an addition.
    let advancing_store =
        Regex::new(r"^((?:st\w+\t.*\[(x\d+)|vst[1-4]\..*\[(r\d+))[^\]]*\])(?:!|, .*)$");
    let advancing_store = advancing_store.expect("the pattern is well formed");
    let split =
        |line: &&Line| advancing_store.replace(line.text, "$1\nadd $2$3, $2$3, #16").into_owned();
    let code = regions.iter().map(|region| {
        let lines = region.instructions.iter().map(split).join("\n");
        format!("{comment} LLVM-MCA-BEGIN\n{lines}\n{comment} LLVM-MCA-END\n")
    });
    let input = assembly.private_labels().map(|label| format!("{label}:\n")).chain(code);
    let arguments = [
        format!("--mtriple={}", target.triple()),
        format!("--mcpu={}", target.scheduled_cpu()),
        format!("--mattr={}", target.llvm_features()),
        format!("--iterations={ITERATIONS}"),
        "--call-latency=1".into(),
        "--bottleneck-analysis".into(),
        "--instruction-info=false".into(),
    ];
    // It warns that it cannot follow calls and returns, nor trace the bottleneck of every CPU.
    let (arguments, input) = (arguments.map(Into::into), input.collect::<String>());
    let ([output], _) =
        tool::run_quietly("llvm-mca", &arguments, input.as_bytes(), ["-o="], session.options)?;
    let output = String::from_utf8_lossy(&output);
    let estimates: Option<Vec<_>> =
        output.split("] Code Region").skip(1).map(Estimate::read).collect();
    estimates
        .filter(|estimates| estimates.len() == regions.len())
        .ok_or_else(|| console::internal_error("the report of llvm-mca cannot be read"))
}

impl Estimate {
    fn read(report: &str) -> Option<Self> {
        let number = |title| {
            report.lines().find_map(|line| line.strip_prefix(title)?.trim().parse::<f64>().ok())
        };
        let after =
            |title: &'static str| report.lines().skip_while(move |line| *line != title).skip(1);
        let names = after("Resources:").map_while(|line| Some(line.split_once("- ")?.1.to_owned()));
        let times = after("Resource pressure per iteration:").nth(1)?.split_whitespace();
        // A line of the critical sequence reads ` +----> 4.  fmla v0.4s, ...  ## REGISTER dependency: q0`.
        let link = |line: &str| {
            let (start, _) = line.split_once("## REGISTER dependency")?;
            Some(start.split_once('.')?.1.split_whitespace().join(" "))
        };
        Some(Self {
            cycles: number("Total Cycles:")? / f64::from(ITERATIONS),
            micro_operations: number("Total uOps:")? / f64::from(ITERATIONS),
            issue_width: number("Dispatch Width:")?,
            units: names.zip(times.map(|time| time.parse().unwrap_or(0.0))).collect(),
            chain: report.lines().filter_map(link).unique().collect(),
        })
    }

    /// The time if no instruction waited for another's result, and what sets it.
    fn throughput_limit(&self) -> (f64, String) {
        let issue = self.micro_operations / self.issue_width;
        let busiest = self.units.iter().map(|&(_, time)| time).fold(0.0, f64::max);
        if issue > busiest {
            let (count, width) = (self.micro_operations, self.issue_width);
            return (issue, format!("issuing {count:.0} micro-operations, {width} a cycle"));
        }
        let units = self.units.iter().filter(|(_, time)| *time >= DOMINANT_SHARE * busiest);
        let names = units.map(|(name, _)| name).unique().collect_vec();
        let noun = if names.len() == 1 { "unit" } else { "units" };
        (busiest, format!("the execution {noun} {}", names.iter().join(", ")))
    }

    fn latency_limit(&self) -> String {
        // A load often starts the sequence without being part of the cycle.
        match &self.chain.iter().min_set_by_key(|it| it.starts_with("ld"))[..] {
            [] => "the latency of instructions that wait for earlier results".to_owned(),
            [only] => format!("the latency of '{only}'"),
            [first, second] => format!("the latency of '{first}' and '{second}'"),
            [first, second, ..] => {
                format!("the latency of a chain through '{first}' and '{second}'")
            }
        }
    }
}

impl Region<'_> {
    fn describe(&self, estimate: &Estimate, path: &str, cpu: &str) -> String {
        // The branch back to a loop's start stands for its `for` or `while`.
        let goes_back = |line: &&&Line| self.header.is_some_and(|it| line.text.ends_with(it.text));
        let lines = self.instructions.iter().filter(goes_back).chain(&self.instructions);
        let place = lines.filter_map(|line| line.place).next();
        let place = place.map_or(path.to_owned(), |it| format!("{}:{}", it.file, it.line));
        let (name, count, cycles) = (self.function.name, self.instructions.len(), estimate.cycles);
        let size = format!("{count} instruction{}", if count == 1 { "" } else { "s" });
        let (least, limit) = estimate.throughput_limit();
        let mut text = match self.header {
            Some(_) => format!(
                "{place}: loop in {name}: {size}, {cycles:.1} cycles an iteration on {cpu}\n"
            ),
            None => format!(
                "{place}: {name} has no loop: {size}, at least {least:.1} cycles a call on {cpu}\n"
            ),
        };
        _ = if self.header.is_none() || least >= DOMINANT_SHARE * cycles {
            writeln!(text, "  bottleneck: {limit}")
        } else {
            let latency = estimate.latency_limit();
            writeln!(text, "  bottleneck: {latency}\n  next limit: {least:.1} cycles, from {limit}")
        };
        let mnemonics =
            self.instructions.iter().filter_map(|line| line.text.split_whitespace().next());
        let calls = mnemonics.into_iter().any(|it| ["bl", "blr", "blx", "callq"].contains(&it));
        let caveats = [
            (self.header.is_some_and(|it| it.kind == Kind::OuterLoop), "its inner loops"),
            (calls, "the functions that it calls"),
        ];
        for (_, caveat) in caveats.iter().filter(|(holds, _)| *holds) {
            _ = writeln!(text, "  not counted: {caveat}");
        }
        text
    }
}
