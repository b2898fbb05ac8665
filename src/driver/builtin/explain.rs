//! `--explain`, as text and as JSON.

use itertools::Itertools;
use serde_json::{Value, json};

use super::{
    Found, example, features,
    lane::Table,
    nearest_to_target, pretty,
    sample::{self, call},
    summary, unknown,
};
use crate::{
    builtins::{self, Builtin, Catalog, Entry, Intrinsic, Need, Operation, Parameter},
    diagnostics::Message,
    driver::session::{Product, Session},
    target::Target,
};

pub fn explain(session: &mut Session, catalog: &Catalog, name: &str) -> Result<String, Message> {
    let found = nearest_to_target(session, catalog, catalog.find_anywhere(name));
    let Some(&(_, first)) = found.first() else { return Err(unknown(catalog, name)) };
    if found.iter().any(|(_, other)| other.name != first.name) {
        let message = Message::error(format!("'{name}' is overloaded: choose a full name"));
        let names = found.iter().map(|(_, builtin)| &builtin.name).join("', '");
        return Err(message.with_help(format!("it stands for '{names}'")));
    }
    // Of the samples of a row for many types, a vector of 32-bit lanes tells most.
    let rarity = |(_, builtin): &&Found| {
        let shape = builtin.parameters.first().and_then(|parameter| parameter.ty.shape());
        shape.map(|it| (it.lanes.is_none(), it.element.bits != 32))
    };
    let explanation =
        Explanation::new(session, catalog, *found.iter().min_by_key(rarity).unwrap_or(&found[0]));
    Ok(if session.options.prints_json { pretty(&explanation.json()) } else { explanation.text() })
}

struct Explanation<'a, 's> {
    session: &'a Session<'s>,
    entry: Entry<'a>,
    builtin: &'a Builtin,
    intrinsics: Vec<&'a Intrinsic>,
    /// The lines of IR and of assembly, or why there are none.
    code: Result<[Vec<String>; 2], String>,
    example: Option<Table>,
}

impl<'a, 's> Explanation<'a, 's> {
    fn new(session: &'a Session<'s>, catalog: &Catalog, (entry, builtin): Found<'a>) -> Self {
        let intrinsics = intrinsics(builtin, session.target);
        let intrinsics = intrinsics.into_iter().unique_by(|intrinsic| intrinsic.name()).collect();
        let (found, target) = ([(entry, builtin)], sample::target_for(builtin, session));
        let compile = |product| sample::compile(&found, catalog, session.options, target, product);
        let code = || {
            let ir = function_ir(&compile(Product::Ir)?);
            Ok([ir, sample::instructions(&compile(Product::Assembly)?, 1).concat()])
        };
        let code = code().map_err(|error: Message| error.text);
        let example = example::work_out(entry, catalog, session.options);
        Self { session, entry, builtin, intrinsics, code, example }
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
        object["example"] = json!(self.example.as_ref().map(Table::json));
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
            let indent = |line: &str| format!("    {line}").trim_end().to_owned();
            format!("{title}\n{}", body.lines().map(indent).join("\n"))
        };
        let mut parts = vec![builtin.prototype.to_string(), facts];
        parts
            .extend(self.example.as_ref().map(|it| section("Example".to_owned(), &it.to_string())));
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

/// The instructions of the sample function.
fn function_ir(module: &str) -> Vec<String> {
    let body = module.lines().skip_while(|line| !line.starts_with("define ")).skip(1);
    let body = body.take_while(|line| *line != "}").filter(|line| line.starts_with(' '));
    body.map(|line| line.trim().to_owned()).collect()
}
