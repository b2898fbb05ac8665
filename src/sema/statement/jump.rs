//! Labels and `goto`, and which jumps are allowed.

use std::cell::Cell;

use crate::{
    diagnostics::Warning,
    sema::{Checked, Reported, Sema, Value, declaration::Attributes, expression::Purpose},
    source::Span,
    support::{HashMap, Symbol, nearest},
    syntax::ast::{self, LabelKind, Name},
    tree::{AddressBase, Constant, Label, Local, Stmt, StmtKind},
    types::Qualifiers,
};

#[derive(Default)]
pub struct Jumps<'t> {
    label_count: u32,
    named: Vec<Named<'t>>,
    /// How many of those are placed so far.
    placed_count: usize,
    by_name: HashMap<Symbol, usize>,
    gotos: Vec<Goto>,
    /// A tree of the stretches of code that no jump may enter.
    regions: Vec<Region>,
    region: Option<usize>,
    blocks: Vec<OpenBlock>,
    /// The variables in scope whose lifetime is still simple, by rising id.
    simple: Vec<&'t Local<'t>>,
}

struct Named<'t> {
    label: &'t Label,
    name: Name,
    /// Where it is placed, and in which region.
    place: Option<(Span, Option<usize>)>,
    is_used: bool,
    is_excused: bool,
}

struct Goto {
    /// Absent for `goto *`.
    target: Option<usize>,
    region: Option<usize>,
    span: Span,
    /// Whether it can undo guards on the way.
    is_plain: bool,
}

struct Region {
    parent: Option<usize>,
    what: &'static str,
    span: Span,
    guards: u32,
}

struct OpenBlock {
    region: Option<usize>,
    placed_count: usize,
    last_simple: Option<u32>,
    /// What each `__label__` of the block hides.
    hidden: Vec<(Symbol, Option<usize>)>,
}

/// Where a `switch` jumps from.
#[derive(Clone, Copy)]
pub struct Position {
    region: Option<usize>,
    local_count: usize,
}

impl<'t> Jumps<'t> {
    pub fn label_count(&self) -> u32 {
        self.label_count
    }

    /// How many named labels are placed so far.
    pub fn placed_count(&self) -> usize {
        self.placed_count
    }

    pub fn position(&self, local_count: usize) -> Position {
        Position { region: self.region, local_count }
    }

    pub fn open_block(&mut self) {
        let last_simple = self.simple.last().map(|local| local.id);
        self.blocks.push(OpenBlock {
            region: self.region,
            placed_count: self.placed_count,
            last_simple,
            hidden: Vec::new(),
        });
    }

    pub fn close_block(&mut self) {
        let Some(block) = self.blocks.pop() else { return };
        self.region = block.region;
        while self.simple.pop_if(|local| Some(local.id) > block.last_simple).is_some() {}
        for (name, hidden) in block.hidden.into_iter().rev() {
            match hidden {
                Some(index) => self.by_name.insert(name, index),
                None => self.by_name.remove(&name),
            };
        }
    }

    pub fn enter_region(&mut self, what: &'static str, span: Span, is_guard: bool) {
        let guards = self.guards(self.region) + u32::from(is_guard);
        self.regions.push(Region { parent: self.region, what, span, guards });
        self.region = Some(self.regions.len() - 1);
    }

    /// A variable outlives a jump back to a label before it in its block, so it is not simple then.
    pub fn begin_lifetime(&mut self, local: &'t Local<'t>) {
        if self.blocks.last().is_some_and(|block| block.placed_count == self.placed_count) {
            local.has_simple_lifetime.set(true);
            self.simple.push(local);
        }
    }

    /// What must be undone before the function returns, and where that starts.
    pub fn innermost_guard(&self) -> Option<(&'static str, Span)> {
        let regions = std::iter::successors(self.region, |&region| self.regions[region].parent);
        let mut regions = regions.map(|region| &self.regions[region]);
        regions.find(|it| it.guards > self.guards(it.parent)).map(|it| (it.what, it.span))
    }

    fn guards(&self, region: Option<usize>) -> u32 {
        region.map_or(0, |region| self.regions[region].guards)
    }

    /// The region that a jump would enter, if any. A region comes after those that enclose it.
    fn entered(&self, mut from: Option<usize>, to: Option<usize>) -> Option<&Region> {
        while from > to {
            from = self.regions[from?].parent;
        }
        to.filter(|_| from != to).map(|region| &self.regions[region])
    }
}

impl<'t> Sema<'_, 't> {
    pub(super) fn label(&mut self, label: &ast::Label) {
        let mut attributes = Attributes::default();
        self.attributes(&mut attributes, label.attributes);
        let placed = match label.kind {
            LabelKind::Named(name) => self.named_label(name, attributes.is_unused),
            LabelKind::Case { first, last } => self.case_label(first, last, label.span),
            LabelKind::Default => self.default_label(label.span),
        };
        self.frame.has_errors |= placed.is_err();
    }

    fn new_label(&mut self, name: Option<Symbol>) -> &'t Label {
        let id = self.frame.jumps.label_count;
        self.frame.jumps.label_count += 1;
        self.arena.alloc(Label {
            id,
            name,
            guards: Cell::new(0),
            is_address_taken: Cell::new(false),
        })
    }

    /// Places a label that jumps may reach from before the local `first_skipped` was declared.
    fn place_label(&mut self, label: &'t Label, first_skipped: usize, span: Span) {
        let jumps = &mut self.frame.jumps;
        label.guards.set(jumps.guards(jumps.region));
        while let Some(skipped) = jumps.simple.pop_if(|local| local.id as usize >= first_skipped) {
            skipped.has_simple_lifetime.set(false);
        }
        self.frame.statements.push(Stmt { kind: StmtKind::Label(label), span, has_label: true });
    }

    pub(super) fn label_entered_from(&mut self, start: Position, span: Span) -> &'t Label {
        self.check_entry(start.region, self.frame.jumps.region, span);
        let label = self.new_label(None);
        self.place_label(label, start.local_count, span);
        label
    }

    fn declare_label(&mut self, name: Name) -> usize {
        let label = self.new_label(Some(name.symbol));
        self.frame.jumps.named.push(Named {
            label,
            name,
            place: None,
            is_used: false,
            is_excused: false,
        });
        self.frame.jumps.named.len() - 1
    }

    fn find_label(&mut self, name: Name) -> usize {
        self.frame.jumps.by_name.get(&name.symbol).copied().unwrap_or_else(|| {
            let index = self.declare_label(name);
            self.frame.jumps.by_name.insert(name.symbol, index);
            index
        })
    }

    pub(super) fn declare_local_labels(&mut self, names: &[Name]) {
        for &name in names {
            let index = self.declare_label(name);
            let jumps = &mut self.frame.jumps;
            let hidden = jumps.by_name.insert(name.symbol, index);
            if let Some(block) = jumps.blocks.last_mut() {
                block.hidden.push((name.symbol, hidden));
            }
        }
    }

    pub(super) fn excuse_labels(&mut self, names: &[Name]) {
        for &name in names {
            let index = self.find_label(name);
            self.frame.jumps.named[index].is_excused = true;
        }
    }

    fn named_label(&mut self, name: Name, may_be_unused: bool) -> Checked<()> {
        let index = self.find_label(name);
        let jumps = &mut self.frame.jumps;
        let named = &mut jumps.named[index];
        named.is_used |= may_be_unused;
        if let Some((earlier, _)) = named.place.replace((name.span, jumps.region)) {
            self.error(name.span, format!("redefinition of label '{}'", name.symbol))
                .label(earlier, "first defined here");
            return Err(Reported);
        }
        let label = named.label;
        jumps.placed_count += 1;
        self.place_label(label, 0, name.span);
        self.frame.is_reachable = true;
        Ok(())
    }

    fn use_label(&mut self, name: Name) -> usize {
        let index = self.find_label(name);
        self.frame.jumps.named[index].is_used = true;
        index
    }

    pub(super) fn jump_to(&mut self, name: Name, is_from_asm: bool) -> &'t Label {
        let index = self.use_label(name);
        let jumps = &mut self.frame.jumps;
        jumps.gotos.push(Goto {
            target: Some(index),
            region: jumps.region,
            span: name.span,
            is_plain: !is_from_asm,
        });
        jumps.named[index].label
    }

    pub(in crate::sema) fn label_address(&mut self, name: Name, span: Span) -> Checked<Value<'t>> {
        if self.frame.result.is_none() {
            return self.fail(span, "the address of a label can be taken only inside a function");
        }
        let index = self.use_label(name);
        let label = self.frame.jumps.named[index].label;
        label.is_address_taken.set(true);
        self.frame.takes_label_addresses = true;
        Ok(self.constant(
            Constant::Address(AddressBase::Label(label), 0),
            self.known.void_pointer,
            span,
        ))
    }

    pub(super) fn computed_goto(
        &mut self,
        address: &ast::Expr,
        span: Span,
    ) -> Checked<StmtKind<'t>> {
        let jumps = &mut self.frame.jumps;
        jumps.gotos.push(Goto { target: None, region: jumps.region, span, is_plain: false });
        let ty = self.types.pointer(self.types.qualify(self.known.void, Qualifiers::CONST));
        let address = self.value(address)?;
        self.assign_to(address, ty, Purpose::Argument).map(StmtKind::GotoAddress)
    }

    fn check_entry(&mut self, from: Option<usize>, to: Option<usize>, span: Span) -> bool {
        let Some(&Region { what, span: start, .. }) = self.frame.jumps.entered(from, to) else {
            return true;
        };
        self.error(span, format!("cannot jump into the scope of {what}"))
            .label(start, "the scope starts here");
        false
    }

    /// Reports the labels that are only used, or only placed.
    fn check_labels(&mut self, named: &[Named]) {
        let placed = || named.iter().filter(|named| named.place.is_some());
        for &Named { name, place, is_used, .. } in named.iter().filter(|named| !named.is_excused) {
            match place {
                None if is_used => {
                    let meant =
                        nearest(&name.symbol, placed().map(|named| named.name.symbol.as_str()));
                    let error =
                        self.error(name.span, format!("use of undeclared label '{}'", name.symbol));
                    error.help.extend(meant.map(|meant| format!("did you mean '{meant}'?")));
                }
                Some((span, _)) if !is_used => {
                    self.warn(
                        Warning::UnusedLabel,
                        span,
                        format!("unused label '{}'", name.symbol),
                    );
                }
                _ => {}
            }
        }
    }

    /// Checks every jump, now that all labels are placed.
    pub(super) fn check_jumps(&mut self) {
        let named = std::mem::take(&mut self.frame.jumps.named);
        self.check_labels(&named);
        let region_of = |named: &Named| named.place.map(|(_, region)| region);
        let mut addressed: Vec<_> = named
            .iter()
            .filter(|named| named.label.is_address_taken.get())
            .filter_map(region_of)
            .collect();
        addressed.dedup();
        for goto in std::mem::take(&mut self.frame.jumps.gotos) {
            let direct = goto.target.and_then(|index| region_of(&named[index]));
            for &to in if goto.target.is_some() { direct.as_slice() } else { &addressed } {
                let leaves_guard =
                    self.frame.jumps.guards(to) < self.frame.jumps.guards(goto.region);
                if self.check_entry(goto.region, to, goto.span) && leaves_guard && !goto.is_plain {
                    self.error(
                        goto.span,
                        "this jump cannot leave the scope of a variable-length array or a cleanup",
                    );
                }
            }
        }
    }
}
