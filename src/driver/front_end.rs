//! From C to IR. Each stage's input is dropped as soon as the next stage is done with it.

use std::{env, path::PathBuf, time::SystemTime};

use bumpalo::Bump;
use itertools::Itertools;

use super::{
    Outcome, Reported,
    abilities::Abilities,
    console,
    input::{Source, read_file},
    precompiled,
    session::Session,
    unit::Unit,
};
use crate::{
    builtins::{self, Catalog},
    codegen::{self, Goal},
    diagnostics::Message,
    llvm::{self, FastMath},
    matrix,
    preprocess::{self, Dependency, Libc, Preprocessed, SearchPath},
    rows, sema,
    source::Text,
    syntax,
    target::{ControlFlow, MacroOptions, predefined_macros},
    tree,
};

impl Session<'_> {
    pub fn preprocess_to_text(&mut self, source: &Source, catalog: &Catalog) -> Outcome<Vec<u8>> {
        let text = self.options.text;
        let output = self.preprocess(source, catalog, |input, session| {
            preprocess::preprocess_to_text(
                input,
                text,
                &mut session.sources,
                &mut session.diagnostics,
            )
        })?;
        self.checkpoint().map(|()| output)
    }

    pub fn translate<'c>(
        &mut self,
        context: &'c llvm::Context,
        source: Source,
        catalog: &Catalog,
        names_values: bool,
    ) -> Outcome<Unit<'c>> {
        let (arena, path, language) = (Bump::new(), source.path.clone(), source.language);
        let module = llvm::Module::new(context, &path.to_string_lossy());
        let unit = self.analyze(source, catalog, &arena)?;
        let machine = self.machine_for(&module)?;
        context.discard_value_names(!names_values);
        let (target, dialect) = (self.target, self.dialect());
        let input = codegen::Input { unit: &unit, sources: &self.sources, target, dialect };
        if self.options.frame_limit.is_some()
            || self.options.refuses_floats
            || self.options.is_brief
        {
            let functions = unit.globals.iter().filter(|global| global.is_function());
            self.function_spans =
                functions.map(|it| (it.symbol().as_str(), it.span.get())).collect();
        }
        let control_flow = self.control_flow();
        let extra_features = self.options.register_features(target).unwrap_or_default();
        module.append_assembly(self.assembler_symbols().as_bytes());
        let options = codegen::Options {
            names_values,
            control_flow,
            extra_features,
            marks_shapes: catalog.user_rewrites().any(|it| it.from.is_element_wise()),
            ..self.options.code.clone()
        };
        self.sites = codegen::generate(&module, &input, &options);
        self.stopwatch.lap("codegen");
        Ok(Unit { module, machine, path, language, assembly: Vec::new() })
    }

    /// The built-in tables, and those of `--builtins`.
    pub fn load_tables(&mut self) -> Outcome<Catalog> {
        let mut catalog = Catalog::default();
        for path in &self.options.tables {
            let bytes = self.require(read_file(path))?;
            let added = Text::new(&bytes).and_then(|text| self.sources.add(path, text));
            let unusable =
                |error| Message::error(format!("cannot read '{}': {error}", path.display()));
            let file = self.require(added.map_err(unusable))?;
            catalog.load(&self.sources, file, &mut self.diagnostics);
            self.dependencies.push(Dependency { path: path.clone(), is_system: false });
            self.checkpoint()?;
        }
        if !self.options.tables.is_empty() {
            rows::verify(&catalog, &mut self.diagnostics);
            matrix::verify_rewrites(&catalog, &mut self.diagnostics);
            self.stopwatch.lap("tables");
            self.checkpoint()?;
        }
        self.require(self.check_portable_sets(&catalog))?;
        Ok(catalog)
    }

    fn check_portable_sets(&self, catalog: &Catalog) -> Result<(), Message> {
        for name in &self.options.portable_sets {
            let Some(set) = catalog.instruction_sets().find(|set| *set.name == **name) else {
                let known = catalog.instruction_sets().filter(|set| !set.portable.is_empty());
                let known = known.map(|set| format!("-m{}-portable", set.name)).join(", ");
                let message =
                    Message::error(format!("unknown instruction set in '-m{name}-portable'"));
                return Err(message.with_help(format!("the choices are {known}")));
            };
            if !set.runs_on(self.machine()) {
                let here = self.target.arch.name();
                return Err(Message::error(format!("'-m{name}-portable' does not work on {here}")));
            }
            if builtins::is_for_other_cores(set, self.target) {
                return Err(Message::error(format!(
                    "'-m{name}-portable' does not work on this CPU"
                )));
            }
        }
        Ok(())
    }

    pub fn analyze<'t>(
        &mut self,
        source: Source,
        catalog: &'t Catalog,
        arena: &'t Bump,
    ) -> Outcome<tree::Unit<'t>> {
        let tokens = self.preprocess(&source, catalog, |input, session| {
            preprocess::preprocess(input, &mut session.sources, &mut session.diagnostics)
        })?;
        drop(source);
        let (dialect, syntax_arena) = (self.dialect(), Bump::new());
        let (operators, diagnostics) = (catalog.new_operators(), &mut self.diagnostics);
        let ast =
            syntax::parse(&tokens, &dialect, &operators, &self.sources, &syntax_arena, diagnostics);
        drop(tokens);
        self.stopwatch.lap("parse");
        let infers_features = self.options.infers_features();
        let options = sema::Options { target: self.target, dialect, catalog, infers_features };
        let unit = sema::analyze(&ast, options, &self.sources, arena, &mut self.diagnostics);
        self.stopwatch.lap("sema");
        self.checkpoint().map(|()| unit)
    }

    fn preprocess<T>(
        &mut self,
        source: &Source,
        catalog: &Catalog,
        stage: impl Fn(preprocess::Input, &mut Self) -> Option<Preprocessed<T>>,
    ) -> Outcome<T> {
        let language = source.language.for_preprocessor().unwrap_or_default();
        let forced_includes = self.require(precompiled::forced_includes(self.options))?;
        let options = self.preprocessor_options(language, catalog, forced_includes);
        if self.options.is_verbose {
            console::log(describe(&options.search_path));
        }
        let (target, dialect, wishes) = (self.target, options.dialect, &self.options.wishes());
        let capabilities = &Abilities {
            sanitizers: self.options.code.sanitizing.enabled,
            target,
            dialect,
            catalog,
            wishes,
            missed: None.into(),
        };
        let Source { path, bytes, .. } = source;
        let result =
            stage(preprocess::Input { path, bytes, options: &options, capabilities }, self);
        self.stopwatch.lap("preprocess");
        let Some(Preprocessed { output, dependencies }) = result else {
            if capabilities.missed.get().is_some_and(|set| self.move_to_home_of(set)) {
                self.diagnostics = self.options.diagnostics();
                return self.preprocess(source, catalog, stage);
            }
            return self.checkpoint().and(Err(Reported));
        };
        self.dependencies.extend(dependencies);
        Ok(output)
    }

    fn preprocessor_options(
        &self,
        language: preprocess::Language,
        catalog: &Catalog,
        forced_includes: Vec<PathBuf>,
    ) -> preprocess::Options {
        let (options, dialect) = (self.options, self.dialect());
        // A set's macros announce its intrinsics, so they are defined only where tables have it.
        let sets = catalog.instruction_sets().filter_map(|set| set.name.parse().ok()).collect_vec();
        let portable_sets =
            options.portable_sets.iter().filter_map(|it| it.parse().ok()).collect_vec();
        let macros = MacroOptions {
            sets: &sets,
            portable_sets: &portable_sets,
            ..self.macro_options(language)
        };
        let mut predefined = predefined_macros(self.target, &dialect, &macros);
        if language == preprocess::Language::C {
            predefined += &catalog.predeclared_types(self.machine());
        }
        let now = || SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
        preprocess::Options {
            dialect,
            wchar_is_signed: self.target.abi().char_is_signed,
            language,
            search_path: self.search_path(),
            predefined,
            macro_flags: options.macro_flags.clone(),
            macro_includes: options.macro_includes.clone(),
            forced_includes,
            trigraphs: options.has_trigraphs(),
            time: env::var("SOURCE_DATE_EPOCH")
                .ok()
                .and_then(|it| it.parse().ok())
                .unwrap_or_else(now),
            prefix_map: options.macro_prefix_map.clone(),
            tolerates_missing_headers: options.depfile.tolerates_missing_headers,
        }
    }

    fn search_path(&self) -> SearchPath {
        let listed = |name| -> Vec<PathBuf> {
            let list = env::var_os(name).filter(|list| !list.is_empty());
            list.iter().flat_map(env::split_paths).collect()
        };
        let mut path = self.options.search_path.clone();
        path.user.extend(listed("CPATH"));
        path.system.extend(listed("C_INCLUDE_PATH"));
        if !self.options.omits_libc_headers {
            let own = self
                .options
                .gcc_toolchain
                .iter()
                .map(|it| it.join(self.target.record().name).join("include"));
            path.system.extend(own.filter(|folder| folder.is_dir()));
            let installation = self.options.installation(self.target);
            path.standard.splice(..0, installation.include_folders());
            path.libc = Some(Libc {
                witness: installation.witness_header(),
                advice: installation.libc_advice(),
            });
        }
        path
    }

    fn macro_options(&self, language: preprocess::Language) -> MacroOptions<'_> {
        let (options, code) = (self.options, &self.options.code);
        let liberties = code.fast_math | FastMath::CONTRACT;
        MacroOptions {
            optimize: code.goal != Goal::Unoptimized,
            optimize_size: matches!(code.goal, Goal::Size | Goal::LeastSize),
            no_inline: code.no_inline,
            fast_math: liberties.is_all() && code.ignores_errno,
            finite_math: liberties.contains(FastMath::NO_NANS | FastMath::NO_INFINITIES),
            no_math_errno: code.ignores_errno || options.freestanding,
            freestanding: options.freestanding,
            pthread: options.pthread,
            exceptions: code.unwinds,
            sanitizes_addresses: code.sanitizing.has(tree::Sanitizers::ADDRESS),
            sets: &[],
            portable_sets: &[],
            assembler: language == preprocess::Language::Assembly,
            position_independence: code.position_independence,
            stack_protector: code.stack_protector,
            control_flow: self.control_flow(),
            only_standard: options.omits_system_macros,
        }
    }

    pub fn control_flow(&self) -> ControlFlow {
        self.target.control_flow(self.options.code.control_flow).unwrap_or_default()
    }
}

/// The search path in the words that CMake and other tools look for.
fn describe(path: &SearchPath) -> String {
    let lines = |folders: &[PathBuf]| -> String {
        folders.iter().map(|folder| format!(" {}\n", folder.display())).collect()
    };
    let angled = [&path.user, &path.system, &path.standard].map(|it| lines(it)).concat();
    format!(
        "#include \"...\" search starts here:\n{}\
         #include <...> search starts here:\n{angled}End of search list.\n",
        lines(&path.quoted)
    )
}
