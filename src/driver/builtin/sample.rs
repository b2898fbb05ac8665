//! C functions that do nothing but call a builtin, to see what code it becomes.

use itertools::Itertools;

use super::{Found, features};
use crate::{
    builtins::{self, Builtin, Catalog, Machine, Need, Parameter, Type},
    diagnostics::Message,
    driver::{
        listing::assembly::Assembly,
        options::Options,
        session::Session,
        session::{Product, compile_generated},
    },
    target::Target,
};

/// The start of each function's name. Its position follows.
const SAMPLE: &str = "sample_";

/// The session's target, with the features that the builtin needs unless flags have settled them.
/// They also decide which registers pass a wide vector.
pub fn target_for(builtin: &Builtin, session: &Session) -> Target {
    let inferred = features(builtin, session.target).into_iter();
    inferred
        .filter(|_| session.options.infers_features())
        .fold(session.target, Target::with_feature)
}

/// Compiles a file with one function for each builtin.
pub fn compile(
    found: &[Found],
    catalog: &Catalog,
    options: &Options,
    target: Target,
    product: Product,
) -> Result<String, Message> {
    let machine = builtins::machine(target, &options.dialect_for(target));
    let mut text = declarations(found, machine);
    text.extend(
        found.iter().enumerate().map(|(index, (_, builtin))| function(builtin, index, target)),
    );
    let bytes = compile_generated(&text, catalog, options, target, product)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// The instructions of each of the `count` functions in what [`compile`] gave.
pub fn instructions(assembly: &str, count: usize) -> Vec<Vec<String>> {
    let mut all = vec![Vec::new(); count];
    for function in Assembly::read(assembly).functions {
        if let Some(index) =
            function.name.strip_prefix(SAMPLE).and_then(|it| it.parse::<usize>().ok())
        {
            all[index] = function.instructions().map(|line| line.tidy()).collect();
        }
    }
    all
}

/// The C text after which the builtins and their types can be used.
pub fn declarations(found: &[Found], machine: Machine) -> String {
    let types = found.iter().flat_map(|(entry, builtin)| {
        let types =
            builtin.parameters.iter().map(|parameter| &parameter.c).chain([&builtin.c_result]);
        types.map(move |ty| (entry, ty))
    });
    let types = types
        .unique_by(|(_, ty)| &ty.name)
        .map(|(entry, ty)| entry.library.c_text_for(ty, machine));
    let headers = found.iter().filter_map(|(_, builtin)| builtin.header.as_ref()).unique();
    let headers = headers.map(|header| format!("#include <mcc/tables/{header}>\n"));
    "#include <stddef.h>\n#include <stdint.h>\n".to_owned()
        + &types.unique().chain(headers).join("")
}

pub fn call(builtin: &Builtin) -> String {
    let argument = |(parameter, number): (&Parameter, i128)| match &parameter.immediate {
        Some(_) => number.to_string(),
        None => parameter.name.to_string(),
    };
    let arguments = builtin.parameters.iter().zip(builtin.sample_immediates()).map(argument);
    format!("{}({})", builtin.name, arguments.format(", "))
}

fn function(builtin: &Builtin, index: usize, target: Target) -> String {
    let values = builtin.parameters.iter().filter(|parameter| parameter.immediate.is_none());
    let parameters = values.map(|parameter| parameter.c.declare(&parameter.name));
    let parameters = parameters.pad_using(1, |_| "void".to_owned()).join(", ");
    let keyword = if builtin.result == Type::Void { "" } else { "return " };
    let head = builtin.c_result.declare(&format!("{SAMPLE}{index}"));
    let needs = features(builtin, target).into_iter().filter_map(Need::of_tag);
    let modes = needs.map(Need::keyword).join(" ");
    format!("{head}({parameters}) {modes} {{ {keyword}{}; }}\n", call(builtin))
}
