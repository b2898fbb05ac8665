//! The typed tree becomes LLVM IR.
//!
//! Sema has made every decision that C asks for, so nothing here can fail. [`UnitEmitter`] holds
//! what functions share, and emits a global when something first refers to it. `function` walks
//! one body. Matrices are flat vectors and `llvm.matrix.*` calls, which a later stage lowers.

mod alias;
mod attributes;
mod constant;
mod debug;
mod forbidden;
mod function;
mod globals;
mod half_routines;
mod module_flags;
mod options;
mod probe;
mod protection;
mod protocol;
mod sites;
mod sme_routines;
mod types;

use std::cell::RefCell;

pub use half_routines::supply_half_routines;
pub use options::{
    DebugLevel, DebugOptions, Filling, FramePointer, Goal, Options, Tracing, UnwindTables,
};
pub use protection::{PROBES_STACK, mark_protections};
pub use sites::Sites;
pub use sme_routines::supply_sme_routines;

use crate::{
    dialect::Dialect,
    llvm::{self, Context, Module},
    source::SourceMap,
    support::HashMap,
    target::Target,
    tree::{Label, Unit},
    types::Record,
};

const PRODUCER: &str = concat!("mcc version ", env!("CARGO_PKG_VERSION"));

/// The module flag of IR from row-major C, whose matrix intrinsics are column-major all the same.
pub const TRANSPOSED_MATRICES: &str = "mcc.transposed-matrices";

/// A checked program, and what it was checked against.
#[derive(Clone, Copy)]
pub struct Input<'a, 't> {
    pub unit: &'a Unit<'t>,
    pub sources: &'a SourceMap,
    pub target: Target,
    pub dialect: Dialect,
}

/// Fills `module`, which is empty but has its triple and data layout.
pub fn generate(module: &Module, input: &Input, options: &Options) -> Sites {
    let context = module.context();
    let emitter = UnitEmitter {
        context,
        module,
        input: *input,
        options,
        symbols: globals::Symbols::new(input.unit),
        aliasing: (options.optimizes() && !options.lax_aliasing)
            .then(|| alias::Aliasing::new(context)),
        debug: debug::DebugInfo::new(module, input, options),
        record_types: RefCell::default(),
        target_attributes: RefCell::default(),
        label_blocks: RefCell::default(),
        check_texts: RefCell::default(),
        sites: RefCell::default(),
    };
    for &(text, span) in &input.unit.assembly {
        module.append_assembly(text);
        emitter.sites.borrow_mut().assembly.add(span, String::from_utf8_lossy(text).into_owned());
    }
    emitter.emit_globals();
    emitter.add_module_flags();
    emitter.sites.take()
}

struct UnitEmitter<'a, 'c, 't> {
    context: &'c Context,
    module: &'a Module<'c>,
    input: Input<'a, 't>,
    options: &'a Options,
    symbols: globals::Symbols<'c, 't>,
    aliasing: Option<alias::Aliasing<'c, 't>>,
    debug: Option<debug::DebugInfo<'a, 'c, 't>>,
    record_types: RefCell<HashMap<&'t Record<'t>, llvm::Type<'c>>>,
    target_attributes: RefCell<HashMap<Target, Vec<llvm::Attribute<'c>>>>,
    /// The constants that hold the sanitizers' file names and types, by their contents.
    check_texts: RefCell<HashMap<llvm::Value<'c>, llvm::Value<'c>>>,
    /// The blocks whose addresses are taken, which a static initializer may name.
    label_blocks: RefCell<HashMap<*const Label, llvm::Block<'c>>>,
    sites: RefCell<Sites>,
}
