//! What `--check-builtin` holds a row to: a function in a C file, or another builtin.

use std::path::{Path, PathBuf};

use bumpalo::Bump;
use itertools::Itertools;

use super::sample;
use crate::{
    builtins::{self, Builtin, Catalog, Element, Type},
    diagnostics::Message,
    driver::{
        Outcome,
        input::{Language, Source},
        options::Options,
        session::Session,
    },
    preprocess::MacroFlag,
    target::{Platform, Target},
    tree::Definition,
};

pub struct Reference {
    pub name: String,
    /// The C text that makes a builtin callable.
    pub declarations: String,
    /// Whether it takes one lane of each vector, and gives one.
    pub is_by_lane: bool,
    file: Option<PathBuf>,
}

/// The C file that the command line names.
pub struct File {
    path: PathBuf,
    functions: Vec<Function>,
}

struct Function {
    name: String,
    parameters: usize,
    takes_scalars: bool,
    /// Of the first parameter's lanes: their bits, and whether they are floats and signed.
    lanes: Option<(u64, bool, bool)>,
}

impl File {
    /// Checks the file, which reports its mistakes once, at their own lines.
    pub fn read(path: &Path, session: &mut Session, catalog: &Catalog) -> Outcome<Self> {
        let (source, arena) = (session.require(Source::read(path, Language::C))?, Bump::new());
        let unit = session.analyze(source, catalog, &arena)?;
        let functions = unit.globals.iter().filter_map(|global| {
            let Definition::Function(body) = global.definition.get()? else { return None };
            let signature = body.ty.as_function()?;
            let is_own = session
                .sources
                .include_chain(session.sources.user_span(global.span.get()))
                .next()
                .is_none();
            (is_own && &*global.name != "main").then(|| Function {
                name: global.name.to_string(),
                parameters: signature.parameters.len(),
                lanes: signature.parameters.first().map(|ty| {
                    let lane = ty.element();
                    (8 * lane.size(), lane.is_float(), lane.is_signed())
                }),
                takes_scalars: signature
                    .parameters
                    .iter()
                    .chain([&signature.result])
                    .all(|it| it.is_scalar()),
            })
        });
        Ok(Self { path: path.to_owned(), functions: functions.collect() })
    }

    /// Whether its function for `builtin` has the same kind of lanes, and so is for this overload.
    pub fn is_for(&self, builtin: &Builtin, options: &Options) -> bool {
        let element = builtin.parameters.first().and_then(|it| it.ty.shape()).map(|it| it.element);
        let lanes = element.map(|it| (it.bits.into(), it.is_float(), it.is_signed()));
        self.function_for(builtin, options.reference.as_deref()).is_ok_and(|it| it.lanes == lanes)
    }

    /// The function that `--against` names, or else `NAME_reference`, or else the only one.
    fn function_for(&self, builtin: &Builtin, wanted: Option<&str>) -> Result<&Function, Message> {
        let usual = format!("{}_reference", builtin.name);
        let (name, path) = (wanted.unwrap_or(&usual), self.path.display());
        let only = self.functions.iter().exactly_one().ok().filter(|_| wanted.is_none());
        self.functions.iter().find(|function| function.name == name).or(only).ok_or_else(|| {
            let message = Message::error(format!("'{path}' defines no function '{name}'"));
            match self.functions.iter().map(|function| &function.name).join("', '") {
                names if names.is_empty() => message,
                names => message.with_help(format!("--against chooses one of '{names}'")),
            }
        })
    }
}

impl Reference {
    /// Nothing if the command line names neither a file nor a function.
    pub fn of(
        builtin: &Builtin,
        file: Option<&File>,
        catalog: &Catalog,
        options: &Options,
    ) -> Result<Option<Self>, Message> {
        let wanted = options.reference.as_deref();
        let Some(file) = file else {
            return wanted.map(|name| Self::of_builtin(name, catalog, options)).transpose();
        };
        let Function { name, parameters, takes_scalars, .. } =
            file.function_for(builtin, wanted)?;
        let misfit = |text| {
            Err(Message::error(text).with_help(format!("the builtin is '{}'", builtin.prototype)))
        };
        if *parameters != builtin.parameters.len() {
            return misfit(format!("'{name}' must have as many parameters as '{}'", builtin.name));
        }
        let types = builtin.parameters.iter().map(|it| it.ty).chain([builtin.result]).collect_vec();
        let lanes = |ty: &Type| match *ty {
            Type::Value(shape) | Type::Tuple(shape, _) => shape.lanes,
            _ => None,
        };
        let is_by_lane = *takes_scalars && types.iter().any(|ty| lanes(ty).is_some());
        let is_plain = |ty: &Type| {
            ty.shape().is_some_and(|it| it.lanes.is_none() || it.element != Element::BOOL)
        };
        let has_like_lanes =
            types.iter().filter_map(lanes).all(|it| Some(it) == lanes(&builtin.result));
        if is_by_lane && !(has_like_lanes && types.iter().all(is_plain)) {
            return misfit(format!(
                "'{name}' takes scalars, but '{}' does not work lane by lane",
                builtin.name
            ));
        }
        let (name, file) = (name.clone(), Some(file.path.clone()));
        Ok(Some(Self { name, declarations: String::new(), is_by_lane, file }))
    }

    fn of_builtin(name: &str, catalog: &Catalog, options: &Options) -> Result<Self, Message> {
        let target = Target::new(Platform::host().arch);
        let machine = builtins::machine(target, &options.dialect_for(target));
        let mut found = catalog
            .find_anywhere(name)
            .filter_map(|it| Some((it, &**it.builtin(machine, &[]).ok()?)));
        let found = found.find(|(_, builtin)| builtin.is_available()).ok_or_else(|| {
            Message::error(format!("--against names '{name}', which is no builtin that runs here"))
                .with_help("for a C function, also name the file that defines it")
        })?;
        let declarations = sample::declarations(&[found], machine);
        Ok(Self { name: name.to_owned(), declarations, is_by_lane: false, file: None })
    }

    /// `options`, with the file included and any `main` of its own put aside.
    pub fn options(&self, options: &Options) -> Options {
        let mut options = options.clone();
        options.forced_includes.extend(self.file.clone());
        options.macro_flags.push(MacroFlag::Define("main=mcc_main".as_bytes().into()));
        options
    }
}
