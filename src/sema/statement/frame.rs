//! What sema tracks while it is inside one function.

use std::cell::RefCell;

use super::{jump::Jumps, switch::OpenSwitch};
use crate::{
    sema::{
        Sema, Value,
        declaration::{Instance, MarkedParameter, OpenResult},
    },
    source::Span,
    support::{HashMap, HashSet, Symbol},
    target::Target,
    tree::{Constant, Global, Initializer, Local, LoopHints, Slot, Stmt},
    types::Type,
};

pub struct Frame<'t> {
    /// Absent outside a function, and in one whose declaration had an error.
    pub function: Option<&'t Global<'t>>,
    pub function_name: Option<Symbol>,
    /// Present inside a function's body.
    pub result: Option<Type<'t>>,
    /// While this is present, `result` is the error type.
    pub open_result: Option<OpenResult>,
    pub has_inferred_result: bool,
    /// Present in a generic function.
    pub instance: Option<Instance<'t>>,
    pub target: Target,
    /// After an error, control flow and uses are not known well enough to warn about.
    pub has_errors: bool,
    /// False after a jump or a call that never returns, and where a constant rules a branch out.
    pub is_reachable: bool,
    /// The end may only seem reachable: past a `switch` over every enumerator, or a `noreturn` pointer.
    pub may_stop_short: bool,
    pub takes_label_addresses: bool,

    /// By id.
    pub locals: Vec<&'t Local<'t>>,
    /// The initializers of `const` locals, by id.
    pub constants: HashMap<u32, &'t Initializer<'t>>,
    /// What each part of those initializers has been found to be, by its address.
    pub folded_parts: RefCell<HashMap<usize, Option<Constant<'t>>>>,
    /// The values of the slots in the constant that is being evaluated.
    pub bound_constants: RefCell<HashMap<Slot, Constant<'t>>>,
    /// The ids of parameters that were written as arrays.
    pub array_parameters: HashSet<u32>,
    /// The ids of the `nonnull` parameters that still have their first value.
    pub nonnull_parameters: Vec<u32>,
    pub last_parameter: Option<&'t Local<'t>>,
    /// By id.
    pub marked_parameters: HashMap<u32, MarkedParameter<'t>>,
    /// In an `enable_if` or a `diagnose_if`, what is known of a parameter waits for each call.
    pub reads_condition: bool,
    /// Computations of array lengths that the enclosing declaration or cast has yet to take.
    pub pending_lengths: Vec<Value<'t>>,
    pub open_prototypes: u32,
    /// The records and enums whose bodies are being read.
    pub open_tags: HashSet<Type<'t>>,
    /// For the next loop.
    pub loop_hints: LoopHints,

    /// The statements of all open blocks, outermost first.
    pub(super) statements: Vec<Stmt<'t>>,
    pub(super) jumps: Jumps<'t>,
    pub(super) switches: Vec<OpenSwitch<'t>>,
    /// For each open loop and switch, whether `break` and `continue` can reach their targets.
    pub(super) exits: Vec<Exits>,
    slot_count: u32,
}

#[derive(Clone, Copy, Default)]
pub struct Exits {
    pub is_loop: bool,
    pub is_broken: bool,
    pub is_continued: bool,
}

impl<'t> Frame<'t> {
    pub fn new(target: Target) -> Self {
        Self {
            function: None,
            function_name: None,
            result: None,
            open_result: None,
            has_inferred_result: false,
            instance: None,
            target,
            has_errors: false,
            is_reachable: true,
            may_stop_short: false,
            takes_label_addresses: false,
            locals: Vec::new(),
            constants: HashMap::default(),
            folded_parts: RefCell::default(),
            bound_constants: RefCell::default(),
            array_parameters: HashSet::default(),
            nonnull_parameters: Vec::new(),
            last_parameter: None,
            marked_parameters: HashMap::default(),
            reads_condition: false,
            pending_lengths: Vec::new(),
            open_prototypes: 0,
            open_tags: HashSet::default(),
            loop_hints: LoopHints::default(),
            statements: Vec::new(),
            jumps: Jumps::default(),
            switches: Vec::new(),
            exits: Vec::new(),
            slot_count: 0,
        }
    }

    pub fn new_slot(&mut self) -> Slot {
        self.slot_count += 1;
        Slot(self.slot_count - 1)
    }

    pub fn label_count(&self) -> u32 {
        self.jumps.label_count()
    }

    /// Starts something that has to be undone when control leaves the rest of the block.
    pub fn enter_guard(&mut self, what: &'static str, span: Span) {
        self.jumps.enter_region(what, span, true);
    }

    /// Forbids jumps from outside into the rest of the block.
    pub fn enter_barrier(&mut self, what: &'static str, span: Span) {
        self.jumps.enter_region(what, span, false);
    }

    pub fn begin_lifetime(&mut self, local: &'t Local<'t>) {
        self.jumps.begin_lifetime(local);
    }
}

impl Sema<'_, '_> {
    /// Checks the two ways on from a condition, which may be `known` to be true or false.
    pub(in crate::sema) fn branches<A, B>(
        &mut self,
        known: Option<bool>,
        then: impl FnOnce(&mut Self) -> A,
        otherwise: impl FnOnce(&mut Self) -> B,
    ) -> (A, B) {
        let is_entered = self.frame.is_reachable;
        self.frame.is_reachable = is_entered && known != Some(false);
        let first = then(self);
        let is_left =
            std::mem::replace(&mut self.frame.is_reachable, is_entered && known != Some(true));
        let second = otherwise(self);
        self.frame.is_reachable |= is_left;
        (first, second)
    }
}
