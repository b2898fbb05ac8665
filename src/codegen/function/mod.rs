//! One function's body.
//!
//! Every local has a stack slot, and the optimizer moves what it can into registers. A struct or a
//! union is never an IR value: an expression of such a type gives an address (see [`Operand`]).

mod arithmetic;
mod assembly;
mod atomic;
mod builtin;
mod call;
mod complex;
mod convert;
mod environment;
mod expression;
mod fill;
mod flow;
mod hints;
mod initialize;
mod long_jump;
mod matrix;
mod memory;
mod passing;
mod place;
mod row_calls;
mod sanitize;
mod scope;
mod statement;
mod tail_call;
mod unwind;
mod variables;
mod variadic;

use memory::{Address, Operand};

use super::{UnitEmitter, debug};
use crate::{
    abi::Transfer,
    dialect::FloatPragmas,
    llvm::{self, Block, Builder, Context, Value},
    repair,
    source::Span,
    support::{HashMap, HashSet},
    target::Target,
    tree::{Body, Expr, Global, GlobalFlags, Linkage, Sanitizers, Slot},
};

pub(super) fn emit<'c, 't>(
    unit: &UnitEmitter<'_, 'c, 't>,
    global: &'t Global<'t>,
    body: &'t Body<'t>,
    function: llvm::Function<'c>,
) {
    let context = unit.context;
    let builder = Builder::new(context);
    builder.position_at_end(function.append_block("entry"));

    let plan = unit.plan_of(global);
    let mut emitter = FunctionEmitter {
        unit,
        context,
        builder: &builder,
        global,
        function,
        target: unit.target_of(global),
        float: environment::FloatState::default(),
        result: plan.result,
        frame: memory::Frame::new(context),
        locals: vec![None; body.local_count as usize],
        slots: HashMap::default(),
        flow: flow::Flow::new(body.label_count),
        scopes: scope::Scopes::default(),
        debug_scope: unit.debug.as_ref().map(|debug| debug.function_scope(global, body, function)),
        products: HashSet::default(),
        fused: Vec::new(),
        sanitizers: unit.checks_of(global),
        span: global.span.get(),
        end_index: None,
    };
    emitter.apply_pragmas(FloatPragmas::default());
    emitter.receive_parameters(body.parameters, &plan.arguments);
    emitter.statements(&body.block, |_| ());
    emitter.finish();
}

struct FunctionEmitter<'a, 'c, 't> {
    unit: &'a UnitEmitter<'a, 'c, 't>,
    context: &'c Context,
    builder: &'a Builder<'c>,
    global: &'t Global<'t>,
    function: llvm::Function<'c>,
    target: Target,
    float: environment::FloatState<'c>,
    result: Transfer<'t>,
    frame: memory::Frame<'c>,
    /// The address of each local that has been needed so far, by its id.
    locals: Vec<Option<Value<'c>>>,
    slots: HashMap<Slot, Operand<'c, 't>>,
    flow: flow::Flow<'c>,
    scopes: scope::Scopes<'c, 't>,
    debug_scope: Option<debug::Scope<'c>>,
    /// The multiplications that an addition may still be fused with.
    products: HashSet<Value<'c>>,
    /// The instructions that fusing has left unused, each before its operands.
    fused: Vec<Value<'c>>,
    sanitizers: Sanitizers,
    /// The innermost expression or statement that is being emitted.
    span: Span,
    /// The index that may be as large as its array's length, since only an address comes of it.
    end_index: Option<&'t Expr<'t>>,
}

impl<'c> FunctionEmitter<'_, 'c, '_> {
    /// Attributes the instructions to come to `span`.
    fn locate(&mut self, span: Span) {
        self.span = span;
        if let (Some(debug), Some(scope)) = (&self.unit.debug, self.debug_scope) {
            self.builder.set_location(Some(debug.location(scope, span)));
        }
    }

    /// Names `value` for a reader, unless it already has a name.
    fn name(&self, value: Value<'c>, name: &str) -> Value<'c> {
        if self.unit.options.names_values && value.name().is_empty() {
            value.named(name)
        } else {
            value
        }
    }

    fn size(&self, value: u64) -> Value<'c> {
        self.unit.size_type().const_int(value)
    }

    fn new_block(&self, name: &str) -> Block<'c> {
        self.function.append_block(name)
    }

    fn finish(mut self) {
        if self.is_reachable() {
            self.fall_off_the_end();
        }
        self.finish_labels();
        for redundant in self.fused.into_iter().filter(|value| !value.is_used()) {
            redundant.erase();
        }
        if !self.float.strictest.is_default() {
            repair::constrain(self.unit.module, self.function, self.float.strictest);
        }
    }

    fn fall_off_the_end(&mut self) {
        let is_main = self.global.name.as_str() == "main"
            && self.global.properties.get().linkage == Linkage::External;
        let ty = self.function.ty().result();
        if self.global.has(GlobalFlags::NAKED) {
            self.builder.unreachable();
        } else {
            // `main` returns 0. Any other may fall off its end, as long as the result goes unused.
            self.builder.ret((!ty.is_void()).then(|| if is_main { ty.zero() } else { ty.undef() }));
        }
    }
}
