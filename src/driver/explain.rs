//! `--explain` and `--list-builtins`, as text and as JSON.

use itertools::Itertools;
use serde_json::{Value, json};

use super::session::{Product, Session};
use crate::{
    builtins::{
        self, Builtin, Catalog, Entry, Intrinsic, Need, Operation, Parameter, Type, Wishes,
    },
    diagnostics::Message,
    support::nearest,
    target::Target,
};

/// The function that shows what a builtin becomes.
const SAMPLE: &str = "sample";

/// A builtin, with the row that it comes from.
type Found<'c> = (Entry<'c>, &'c Builtin);

pub fn list(session: &mut Session, catalog: &Catalog, pattern: &str) -> Result<String, Message> {
    let glob = glob::Pattern::new(pattern)
        .map_err(|error| Message::error(format!("invalid pattern '{pattern}': {}", error.msg)))?;
    let entries = catalog.search(|name| glob.matches(name)).into_iter().map(|(_, entry)| entry);
    let mut found = nearest_to_target(session, catalog, entries);
    found.retain(|(_, builtin)| builtin.is_available());
    if session.options.prints_json {
        return Ok(pretty(&found.iter().map(|&found| summary(session, found)).collect()));
    }
    if found.is_empty() {
        let arch = session.target.arch.name();
        let message = Message::error(format!("no builtin for {arch} matches '{pattern}'"));
        return Err(message.with_help("a pattern covers the whole name, as in 'vqrdmlsh*'"));
    }
    Ok(found.iter().map(|(_, builtin)| format!("{}\n", builtin.prototype)).collect())
}

pub fn explain(session: &mut Session, catalog: &Catalog, name: &str) -> Result<String, Message> {
    let found = nearest_to_target(session, catalog, catalog.find_anywhere(name));
    let Some(&(first, _)) = found.first() else { return Err(unknown(catalog, name)) };
    if found.len() > 1 && !first.is_open() {
        let message = Message::error(format!("'{name}' is overloaded: choose a full name"));
        let names = found.iter().map(|(_, builtin)| &builtin.name).join("', '");
        return Err(message.with_help(format!("it stands for '{names}'")));
    }
    let explanation = Explanation::new(session, catalog, found[found.len() - 1]);
    Ok(if session.options.prints_json { pretty(&explanation.json()) } else { explanation.text() })
}

/// Those of `entries` whose instruction sets the target has, or else those of any other, by name.
/// If no flag chose the target, it becomes one that has them.
fn nearest_to_target<'c>(
    session: &mut Session,
    catalog: &Catalog,
    entries: impl Iterator<Item = Entry<'c>>,
) -> Vec<Found<'c>> {
    let entries = entries.collect_vec();
    let sets = entries.iter().map(|entry| &*entry.library.instruction_set);
    session.move_to_any_of(catalog, &sets.unique_by(|set| &set.name).collect_vec());
    let (machine, wishes) =
        (session.machine(), Wishes { has_all: false, ..session.options.wishes() });
    let remoteness = |entry: &Entry| {
        let set = &entry.library.instruction_set;
        let is_elsewhere = builtins::is_for_other_cores(set, session.target);
        (!catalog.offers(set, machine, &wishes), is_elsewhere, !set.runs_on(machine))
    };
    let checked = |entry: Entry<'c>| Some((entry, &**entry.builtin(machine, &[]).ok()?));
    let found = entries.into_iter().min_set_by_key(remoteness).into_iter().filter_map(checked);
    // Of two sets that share a name, the one that was asked for, or whose features are there, is meant.
    let is_unasked =
        |entry: &Entry| !wishes.named.iter().any(|it| **it == *entry.library.instruction_set.name);
    let lacks = |builtin: &Builtin| {
        !features(builtin, session.target).iter().all(|it| session.target.has(*it))
    };
    let found = found.sorted_by_cached_key(|(entry, it)| {
        (&it.name, !it.is_available(), is_unasked(entry), lacks(it))
    });
    found.dedup_by(|a, b| a.1.name == b.1.name && !(a.0.is_open() && b.0.is_open())).collect()
}

fn pretty(value: &Value) -> String {
    format!("{value:#}\n")
}

fn unknown(catalog: &Catalog, name: &str) -> Message {
    const SHOWN: usize = 6;
    let message = Message::error(format!("no table defines a builtin named '{name}'"));
    let longer = catalog.all_names().filter(|known| known.starts_with(name)).unique();
    let longer = longer.sorted_by_key(|known| (known.len(), *known)).take(SHOWN).join("', '");
    match nearest(name, catalog.all_names()) {
        _ if !longer.is_empty() => message
            .with_help(format!("did you mean one of '{longer}'?"))
            .with_help(format!("--list-builtins '{name}*' lists them all")),
        Some(known) => message.with_help(format!("did you mean '{known}'?")),
        None => message.with_help("--list-builtins lists them all"),
    }
}

fn features(builtin: &Builtin, target: Target) -> Vec<&str> {
    let body = builtin.body(|feature| target.has(feature));
    let choose = |either: &'_ str| either.split('/').position(|it| target.has(it)).unwrap_or(0);
    let features = body.iter().flat_map(|body| &body.features);
    features.filter_map(|either| either.split('/').nth(choose(either))).collect()
}

/// What both commands say of a builtin in JSON.
fn summary(session: &Session, (entry, builtin): Found) -> Value {
    let parameter = |parameter: &Parameter| {
        let range = parameter.immediate.as_ref().map(|it| [it.range.start(), it.range.end()]);
        json!({ "name": *parameter.name, "type": parameter.c.to_string(), "range": range })
    };
    let row = entry.source(&session.sources);
    json!({
        "name": builtin.name,
        "short_name": builtin.short_name,
        "signature": builtin.prototype.to_string(),
        "result": builtin.c_result.to_string(),
        "parameters": builtin.parameters.iter().map(parameter).collect_vec(),
        "header": builtin.header.as_deref(),
        "features": features(builtin, session.target),
        "row": { "file": row.file, "line": row.line, "text": row.text },
    })
}

struct Explanation<'a, 's> {
    session: &'a Session<'s>,
    entry: Entry<'a>,
    builtin: &'a Builtin,
    intrinsics: Vec<&'a Intrinsic>,
    /// The lines of IR and of assembly, or why there are none.
    code: Result<[Vec<String>; 2], String>,
}

impl<'a, 's> Explanation<'a, 's> {
    fn new(session: &'a Session<'s>, catalog: &Catalog, (entry, builtin): Found<'a>) -> Self {
        let intrinsics = intrinsics(builtin, session.target);
        let intrinsics = intrinsics.into_iter().unique_by(|intrinsic| intrinsic.name()).collect();
        let source = sample(entry, builtin, session);
        // The features also decide which registers pass a wide vector.
        let inferred = features(builtin, session.target).into_iter();
        let inferred = inferred.filter(|_| session.options.infers_features());
        let target = inferred.fold(session.target, Target::with_feature);
        let compile =
            |product| session.compile_sample(catalog, target, &source, product).map_err(|e| e.text);
        let code = compile(Product::Ir)
            .and_then(|ir| Ok([function_ir(&ir), instructions(&compile(Product::Assembly)?)]));
        Self { session, entry, builtin, intrinsics, code }
    }

    fn architectures(&self) -> Vec<&'static str> {
        self.entry.architectures().map(|isa| builtins::arch(isa).name()).collect()
    }

    fn json(&self) -> Value {
        let intrinsic = |intrinsic: &&Intrinsic| {
            let types = intrinsic.overloads.iter().map(|ty| ty.mangled()).collect_vec();
            json!({ "name": intrinsic.base, "tys": types, "mangled": intrinsic.name() })
        };
        let mut object = summary(self.session, (self.entry, self.builtin));
        object["architectures"] = json!(self.architectures());
        object["target"] = json!(self.session.target.record().name);
        object["intrinsics"] = self.intrinsics.iter().map(intrinsic).collect();
        object["call"] = json!(call(self.builtin));
        object["ir"] = json!(self.code.as_ref().ok().map(|[ir, _]| ir));
        object["instructions"] = json!(self.code.as_ref().ok().map(|[_, assembly]| assembly));
        object["error"] = json!(self.code.as_ref().err());
        object
    }

    fn text(&self) -> String {
        let (builtin, target) = (self.builtin, self.session.target);
        let mut facts = Vec::new();
        let short_name = builtin.short_name.as_ref().filter(|it| **it != builtin.name);
        facts.extend(short_name.map(|name| ("Short name", name.clone())));
        for Parameter { name, immediate, .. } in &builtin.parameters {
            facts
                .extend(immediate.as_ref().map(|wanted| ("Immediate", format!("{name} {wanted}"))));
        }
        facts.extend(builtin.header.as_ref().map(|header| ("Header", format!("<{header}>"))));
        facts.push(("Targets", self.architectures().join(", ")));
        facts.extend(features(builtin, target).into_iter().map(|name| match target.has(name) {
            _ if let Some(need) = Need::of_tag(name) => ("Needs", need.describe().to_owned()),
            true => ("Feature", name.to_owned()),
            false => ("Feature", format!("{name}: {}", target.advice(&[name]))),
        }));
        for intrinsic in &self.intrinsics {
            let types = intrinsic.overloads.iter().map(|ty| ty.mangled()).join(", ");
            facts.push(("Intrinsic", format!("{}, with Tys = [{types}]", intrinsic.base)));
            facts.push(("Mangled", intrinsic.name()));
        }
        let facts = facts.iter().map(|(label, fact)| format!("{label:<10} {fact}")).join("\n");

        let section = |title: String, body: &str| {
            format!("{title}\n{}", body.lines().map(|line| format!("    {line}")).join("\n"))
        };
        let mut parts = vec![builtin.prototype.to_string(), facts];
        let row = self.entry.source(&self.session.sources);
        parts.push(section(format!("Row at {}:{}", row.file, row.line), &row.text));
        match &self.code {
            Ok([ir, assembly]) => parts.extend([
                section(
                    format!("IR of {} for {}", call(builtin), target.record().name),
                    &ir.join("\n"),
                ),
                section("Instructions".to_owned(), &assembly.join("\n")),
            ]),
            Err(reason) => parts.push(format!("No code for {}: {reason}", target.record().name)),
        }
        parts.join("\n\n") + "\n"
    }
}

/// The LLVM intrinsics that a builtin calls, itself or through other builtins.
fn intrinsics(builtin: &Builtin, target: Target) -> Vec<&Intrinsic> {
    let steps =
        builtin.body(|feature| target.has(feature)).into_iter().flat_map(|body| &body.steps);
    steps
        .flat_map(|step| match &step.operation {
            Operation::Intrinsic(intrinsic) => vec![intrinsic],
            Operation::Call(callee, _) => intrinsics(callee, target),
            _ => Vec::new(),
        })
        .collect()
}

fn call(builtin: &Builtin) -> String {
    let argument = |(parameter, number): (&Parameter, i128)| match &parameter.immediate {
        Some(_) => number.to_string(),
        None => parameter.name.to_string(),
    };
    let arguments = builtin.parameters.iter().zip(builtin.sample_immediates()).map(argument);
    format!("{}({})", builtin.name, arguments.format(", "))
}

/// A C file with one function, which calls the builtin.
fn sample(entry: Entry, builtin: &Builtin, session: &Session) -> String {
    let machine = session.machine();
    let values = builtin.parameters.iter().filter(|parameter| parameter.immediate.is_none());
    let types = values.clone().map(|parameter| &parameter.c).chain([&builtin.c_result]);
    let mut text = "#include <stddef.h>\n#include <stdint.h>\n".to_owned();
    text.extend(types.unique_by(|ty| &ty.name).map(|ty| entry.library.c_text_for(ty, machine)));
    text.extend(builtin.header.as_ref().map(|header| format!("#include <mcc/tables/{header}>\n")));
    let parameters = values.map(|parameter| parameter.c.declare(&parameter.name));
    let parameters = parameters.pad_using(1, |_| "void".to_owned()).join(", ");
    let keyword = if builtin.result == Type::Void { "" } else { "return " };
    let head = builtin.c_result.declare(SAMPLE);
    let needs = features(builtin, session.target).into_iter().filter_map(Need::of_tag);
    let modes = needs.map(Need::keyword).join(" ");
    text + &format!("{head}({parameters}) {modes} {{ {keyword}{}; }}\n", call(builtin))
}

/// The instructions of the sample function.
fn function_ir(module: &str) -> Vec<String> {
    let body = module.lines().skip_while(|line| !line.starts_with("define ")).skip(1);
    let body = body.take_while(|line| *line != "}").filter(|line| line.starts_with(' '));
    body.map(|line| line.trim().to_owned()).collect()
}

fn instructions(assembly: &str) -> Vec<String> {
    // SME's support routines may come first.
    let lines = assembly
        .lines()
        .skip_while(|line| !line.contains(&format!("{SAMPLE}:")))
        .filter_map(|line| line.strip_prefix('\t'));
    let lines = lines.filter(|line| line.starts_with(|first: char| first.is_ascii_alphabetic()));
    lines.map(|line| line.split_whitespace().join(" ")).collect()
}
