//! `--explain` and `--list-builtins`, as text and as JSON.

use itertools::Itertools;
use serde_json::{Value, json};

use super::session::{Product, Session};
use crate::{
    builtins::{Builtin, Catalog, Intrinsic, Operation, Parameter, Shape, Type},
    diagnostics::Message,
    support::nearest,
    target::{Arch, Target},
};

/// The function that shows what a builtin becomes.
const SAMPLE: &str = "sample";

pub fn list(session: &Session, catalog: &Catalog, pattern: &str) -> Result<String, Message> {
    let arch = session.target.arch;
    let glob = glob::Pattern::new(pattern)
        .map_err(|error| Message::error(format!("invalid pattern '{pattern}': {}", error.msg)))?;
    let names = catalog.names().filter(|name| glob.matches(name)).sorted();
    let found = names.filter_map(|name| catalog.get(name, arch));
    let found = found.filter(|builtin| builtin.is_available()).collect_vec();
    if session.options.prints_json {
        return Ok(pretty(
            &found.iter().map(|builtin| summary(session, catalog, builtin)).collect(),
        ));
    }
    if found.is_empty() {
        let message = Message::error(format!("no builtin for {} matches '{pattern}'", arch.name()));
        return Err(message.with_help("a pattern covers the whole name, as in 'vqrdmlsh*'"));
    }
    Ok(found.iter().map(|builtin| format!("{builtin}\n")).collect())
}

pub fn explain(session: &Session, catalog: &Catalog, name: &str) -> Result<String, Message> {
    let explanation = Explanation::new(session, catalog, find(catalog, name, session.target.arch)?);
    Ok(if session.options.prints_json { pretty(&explanation.json()) } else { explanation.text() })
}

fn pretty(value: &Value) -> String {
    format!("{value:#}\n")
}

fn find<'c>(catalog: &'c Catalog, name: &str, arch: Arch) -> Result<&'c Builtin, Message> {
    const SHOWN: usize = 6;
    catalog.get(name, arch).filter(|_| !name.contains('.')).ok_or_else(|| {
        let message = Message::error(format!("no table defines a builtin named '{name}'"));
        let longer = catalog.names().filter(|known| known.starts_with(name));
        let longer = longer.sorted_by_key(|known| (known.len(), *known)).take(SHOWN).join("', '");
        match nearest(name, catalog.names()) {
            _ if !longer.is_empty() => message
                .with_help(format!("did you mean one of '{longer}'?"))
                .with_help(format!("--list-builtins '{name}*' lists them all")),
            Some(known) => message.with_help(format!("did you mean '{known}'?")),
            None => message.with_help("--list-builtins lists them all"),
        }
    })
}

fn features(builtin: &Builtin, target: Target) -> Vec<&str> {
    let body = builtin.body(|feature| target.has(feature));
    body.iter().flat_map(|body| &body.features).map(|feature| &**feature).collect()
}

/// What both commands say of a builtin in JSON.
fn summary(session: &Session, catalog: &Catalog, builtin: &Builtin) -> Value {
    let parameter = |parameter: &Parameter| {
        let ty = if parameter.immediate.is_some() { "int".into() } else { parameter.ty.c_name() };
        let range = parameter.immediate.as_ref().map(|range| [range.start(), range.end()]);
        json!({ "name": *parameter.name, "type": ty, "range": range })
    };
    let row = catalog.row(&builtin.name, &session.sources);
    json!({
        "name": builtin.name,
        "signature": builtin.to_string(),
        "result": builtin.result.c_name(),
        "parameters": builtin.parameters.iter().map(parameter).collect_vec(),
        "header": builtin.header.as_deref(),
        "features": features(builtin, session.target),
        "row": row.map(|row| json!({ "file": row.file, "line": row.line, "text": row.text })),
    })
}

struct Explanation<'a, 's> {
    session: &'a Session<'s>,
    catalog: &'a Catalog,
    builtin: &'a Builtin,
    intrinsics: Vec<&'a Intrinsic>,
    /// The lines of IR and of assembly, or why there are none.
    code: Result<[Vec<String>; 2], String>,
}

impl<'a, 's> Explanation<'a, 's> {
    fn new(session: &'a Session<'s>, catalog: &'a Catalog, builtin: &'a Builtin) -> Self {
        let intrinsics = intrinsics(builtin, session.target);
        let intrinsics = intrinsics.into_iter().unique_by(|intrinsic| intrinsic.name()).collect();
        let source = sample(builtin, session.target.arch);
        let compile =
            |product| session.compile_sample(catalog, &source, product).map_err(|e| e.text);
        let code = compile(Product::Ir)
            .and_then(|ir| Ok([function_ir(&ir), instructions(&compile(Product::Assembly)?)]));
        Self { session, catalog, builtin, intrinsics, code }
    }

    fn architectures(&self) -> Vec<&'static str> {
        self.catalog.architectures(&self.builtin.name).map(Arch::name).collect()
    }

    fn json(&self) -> Value {
        let intrinsic = |intrinsic: &&Intrinsic| {
            let types = intrinsic.overloads.iter().map(|ty| ty.mangled()).collect_vec();
            json!({ "name": intrinsic.base, "tys": types, "mangled": intrinsic.name() })
        };
        let mut object = summary(self.session, self.catalog, self.builtin);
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
        for parameter in &builtin.parameters {
            facts.extend(parameter.immediate.as_ref().map(|range| {
                (
                    "Immediate",
                    format!("{} from {} to {}", parameter.name, range.start(), range.end()),
                )
            }));
        }
        facts.extend(builtin.header.as_ref().map(|header| ("Header", format!("<{header}>"))));
        facts.push(("Targets", self.architectures().join(", ")));
        facts.extend(features(builtin, target).into_iter().map(|name| match target.has(name) {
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
        let mut parts = vec![builtin.to_string(), facts];
        if let Some(row) = self.catalog.row(&builtin.name, &self.session.sources) {
            parts.push(section(format!("Row at {}:{}", row.file, row.line), &row.text));
        }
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

/// A call with each immediate in the middle of its range, where the fewest cases are special.
fn call(builtin: &Builtin) -> String {
    let argument = |parameter: &Parameter| match &parameter.immediate {
        Some(range) => (range.start() + range.end() + 1).div_euclid(2).to_string(),
        None => parameter.name.to_string(),
    };
    format!("{}({})", builtin.name, builtin.parameters.iter().map(argument).join(", "))
}

/// A C file with one function, which calls the builtin.
fn sample(builtin: &Builtin, arch: Arch) -> String {
    let mut text =
        "#include <arm_neon.h>\n#include <arm_acle.h>\n#include <stdbool.h>\n".to_owned();
    if let Some(header) = &builtin.header {
        text += &format!("#pragma mcc builtins \"{header}\"\n");
    }
    let values = builtin.parameters.iter().filter(|parameter| parameter.immediate.is_none());
    let types = values.clone().map(|parameter| parameter.ty).chain([builtin.result]);
    for ty in types {
        if let Type::Value(shape) | Type::Pointer { to: Some(shape), .. } = ty
            && shape.lanes.is_some()
            && !shape.is_neon(arch == Arch::Arm)
        {
            let element = Shape::scalar(shape.element).c_name();
            let (bytes, name) = (shape.bits() / 8, shape.c_name());
            text += &format!("typedef {element} __attribute__((vector_size({bytes}))) {name};\n");
        }
    }
    let parameters =
        values.map(|parameter| format!("{} {}", parameter.ty.c_name(), parameter.name));
    let parameters = parameters.pad_using(1, |_| "void".to_owned()).join(", ");
    let keyword = if builtin.result == Type::Void { "" } else { "return " };
    let result = builtin.result.c_name();
    text + &format!("{result} {SAMPLE}({parameters}) {{ {keyword}{}; }}\n", call(builtin))
}

/// The instructions of the sample function.
fn function_ir(module: &str) -> Vec<String> {
    let body = module.lines().skip_while(|line| !line.starts_with("define ")).skip(1);
    let body = body.take_while(|line| *line != "}").filter(|line| line.starts_with(' '));
    body.map(|line| line.trim().to_owned()).collect()
}

fn instructions(assembly: &str) -> Vec<String> {
    let lines = assembly.lines().filter_map(|line| line.strip_prefix('\t'));
    let lines = lines.filter(|line| line.starts_with(|first: char| first.is_ascii_alphabetic()));
    lines.map(|line| line.split_whitespace().join(" ")).collect()
}
