//! Expressions: the dispatch, and those that sequence or choose between others.

use super::{Address, FunctionEmitter, Operand};
use crate::{
    codegen::types::lives_in_memory,
    llvm::{BinaryOp, CastOp, Value},
    support::limits::recurse,
    tree::{AddressBase, Block, Callee, Constant, Expr, ExprKind, PlaceKind},
    types::Type,
};

impl<'c, 't> FunctionEmitter<'_, 'c, 't> {
    /// A struct or union may be built straight in `destination`, which nothing else can read yet.
    pub(super) fn evaluate(
        &mut self,
        expression: &'t Expr<'t>,
        destination: Option<Address<'c, 't>>,
    ) -> Operand<'c, 't> {
        let (outer, outer_span) = (self.builder.location(), self.span);
        self.locate(expression.span);
        let emit = |this: &mut Self| recurse(|| this.dispatch(expression, destination));
        let is_ordinary = self.float.rules.environment.is_default();
        let operand = if is_ordinary { emit(self) } else { self.in_environment(expression, emit) };
        self.builder.set_location(outer);
        self.span = outer_span;
        if let (Operand::Value(value), true) = (operand, self.unit.options.marks_shapes) {
            self.mark_shape(value, expression.ty);
        }
        if let (Operand::Value(value), true) = (operand, self.unit.options.names_values) {
            self.name(value, suggested_name(expression));
        }
        operand
    }

    pub(super) fn value(&mut self, expression: &'t Expr<'t>) -> Value<'c> {
        self.evaluate(expression, None).value()
    }

    pub(super) fn values(&mut self, expressions: &[&'t Expr<'t>]) -> Vec<Value<'c>> {
        expressions.iter().map(|expression| self.value(expression)).collect()
    }

    pub(super) fn discard(&mut self, expression: &'t Expr<'t>) {
        self.evaluate(expression, None);
    }

    /// Initializes an object that nothing else can read yet.
    pub(super) fn evaluate_into(&mut self, expression: &'t Expr<'t>, destination: Address<'c, 't>) {
        let is_ordinary = !destination.is_volatile && destination.align >= expression.ty.align();
        let operand = self.evaluate(expression, is_ordinary.then_some(destination));
        self.store(operand, expression.ty, destination);
    }

    fn dispatch(
        &mut self,
        expression: &'t Expr<'t>,
        destination: Option<Address<'c, 't>>,
    ) -> Operand<'c, 't> {
        let ty = expression.ty;
        match expression.kind {
            ExprKind::Load(place) => {
                let location = self.accessed_place(place, false);
                self.read(&location)
            }
            ExprKind::Assign(place, value) => {
                let value = self.evaluate(value, None);
                let location = self.accessed_place(place, true);
                self.write(value, &location)
            }
            ExprKind::Update { place, old, new, yields_old } => {
                let [before, after] = self.update(place, old, new);
                if yields_old { before } else { after }
            }
            ExprKind::Bind { slot, value, body } => {
                let value = self.evaluate(value, None);
                self.slots.insert(slot, value);
                self.evaluate(body, destination)
            }
            ExprKind::Bound(slot) => self.slots[&slot],
            ExprKind::Convert(value) if ty.is_void() => {
                self.discard(value);
                Operand::Void
            }
            ExprKind::Convert(value) if lives_in_memory(ty) => self.evaluate(value, destination),
            ExprKind::Conditional { condition, then, otherwise } => {
                self.conditional(condition, [then, otherwise], destination)
            }
            ExprKind::Comma(first, second) => {
                self.discard(first);
                self.evaluate(second, destination)
            }
            ExprKind::Statements(block, value) => {
                self.statement_expression(block, value, destination)
            }
            ExprKind::Call(call) => match call.callee {
                Callee::Row(row) => {
                    self.tracing_row(row, expression.span, |this| this.call(call, destination))
                }
                _ => self.call(call, destination),
            },
            ExprKind::Builtin(builtin, operands) => self.builtin(builtin, operands, ty),
            _ => Operand::Value(self.compute(expression)),
        }
    }

    /// The expressions that always give an IR value.
    fn compute(&mut self, expression: &'t Expr<'t>) -> Value<'c> {
        let (builder, ty) = (self.builder, expression.ty);
        match expression.kind {
            ExprKind::Constant(constant) => self.constant(constant, ty),
            ExprKind::Address(place) => {
                self.allow_end(place);
                self.address(place).pointer
            }
            ExprKind::Convert(from) => {
                let value = self.value(from);
                self.check_conversion(value, from.ty, ty);
                self.convert(value, from.ty, ty)
            }
            ExprKind::Bitcast(from) => {
                let value = self.value(from);
                self.reinterpret(value, from.ty, ty)
            }
            ExprKind::Splat(element) => {
                builder.splat_to(self.value(element), self.unit.value_type(ty))
            }
            ExprKind::Compose(parts) if ty.is_complex() => {
                let parts = self.values(parts);
                self.complex([parts[0], parts[1]])
            }
            ExprKind::Compose(lanes) => {
                (0..).zip(lanes).fold(self.unit.value_type(ty).poison(), |vector, (index, lane)| {
                    builder.insert_lane(vector, self.value(lane), index)
                })
            }
            ExprKind::Extract(whole, index) if whole.ty.is_complex() => {
                builder.extract_value(self.value(whole), u32::from(index.as_integer() != Some(0)))
            }
            ExprKind::Extract(vector, index) => {
                let (lanes, lane) = (self.value(vector), self.value(index));
                if let Some(fixed) = vector.ty.as_vector() {
                    self.check_index((lane, index), fixed.lanes.into(), || vector.ty.quoted());
                }
                builder.extract_element(lanes, lane)
            }
            ExprKind::MatrixExtract { matrix, row, column } => builder
                .extract_element(self.value(matrix), self.matrix_index(matrix.ty, ty, row, column)),
            ExprKind::Shuffle(first, second, lanes) => {
                let mask: Vec<_> =
                    lanes.iter().map(|lane| lane.map_or(-1, |lane| lane as i32)).collect();
                builder.shuffle(self.value(first), self.value(second), &mask)
            }
            ExprKind::Unary(..) | ExprKind::Binary(..) => self.arithmetic(expression),
            ExprKind::MatrixProduct(left, right) => self.matrix_product(left, right, ty),
            ExprKind::Compare(comparison, left, right) => self.compare(comparison, left, right, ty),
            ExprKind::Offset { pointer, index, step } => {
                let (pointer, index) = (self.value(pointer), self.value(index));
                self.check_offset(pointer, index, step.size());
                self.advance(pointer, step, index)
            }
            ExprKind::Distance { end, start, step } => {
                let integer = self.unit.size_type();
                let [end, start] =
                    [end, start].map(|it| builder.cast(CastOp::PtrToInt, self.value(it), integer));
                let bytes = builder.binary(BinaryOp::Sub, end, start);
                if step == 1 {
                    bytes
                } else {
                    builder.binary(BinaryOp::SDiv, bytes, self.size(step)).exact()
                }
            }
            ExprKind::And(left, right) => self.short_circuit(left, right, false),
            ExprKind::Or(left, right) => self.short_circuit(left, right, true),
            _ => unreachable!("`dispatch` takes the other kinds"),
        }
    }

    fn constant(&mut self, constant: &Constant<'t>, ty: Type<'t>) -> Value<'c> {
        // A label may be named before it is placed.
        match *constant {
            Constant::Address(AddressBase::Label(label), _) => _ = self.label_block(label),
            Constant::LabelDistance(end, start) => {
                _ = [end, start].map(|label| self.label_block(label))
            }
            _ => {}
        }
        self.unit.constant(constant, ty)
    }

    /// `&&` or `||`, whose result is `decisive` as soon as the left operand is.
    fn short_circuit(
        &mut self,
        left: &'t Expr<'t>,
        right: &'t Expr<'t>,
        decisive: bool,
    ) -> Value<'c> {
        let (rest, end) =
            (self.new_block(if decisive { "or" } else { "and" }), self.new_block("decided"));
        let (then, otherwise) = if decisive { (end, rest) } else { (rest, end) };
        self.branch(left, then, otherwise);
        let early = self.context.const_bool(decisive);
        let mut incoming: Vec<_> = end.predecessors().map(|block| (early, block)).collect();
        self.join(rest);
        if self.is_reachable() {
            incoming.push((self.value(right), self.builder.block()));
        }
        self.enter(end);
        self.builder.phi(early.ty(), &incoming)
    }

    fn conditional(
        &mut self,
        condition: &'t Expr<'t>,
        arms: [&'t Expr<'t>; 2],
        destination: Option<Address<'c, 't>>,
    ) -> Operand<'c, 't> {
        let ty = arms[0].ty;
        if let Some(known) = condition.as_integer() {
            return self.evaluate(arms[usize::from(known == 0)], destination);
        }
        if arms.iter().all(|arm| arm.as_constant().is_some()) {
            let [condition, then, otherwise] =
                [condition, arms[0], arms[1]].map(|it| self.value(it));
            return self.builder.select(condition, then, otherwise).into();
        }
        let memory = self.memory_for(ty, destination);
        let (blocks, end) =
            (["then", "else"].map(|name| self.new_block(name)), self.new_block("chosen"));
        self.branch(condition, blocks[0], blocks[1]);
        let mut incoming = Vec::new();
        for (arm, block) in arms.into_iter().zip(blocks) {
            self.join(block);
            if !self.is_reachable() {
                continue;
            }
            if let Operand::Value(value) = self.evaluate_to(arm, memory) {
                incoming.push((value, self.builder.block()));
            } else {
                self.abandon_dead_end();
            }
            self.jump(end);
        }
        self.enter(end);
        match memory {
            Some(memory) => Operand::Memory(memory),
            None if incoming.is_empty() => Operand::Void,
            None => self.builder.phi(self.unit.value_type(ty), &incoming).into(),
        }
    }

    fn statement_expression(
        &mut self,
        block: &'t Block<'t>,
        value: Option<&'t Expr<'t>>,
        destination: Option<Address<'c, 't>>,
    ) -> Operand<'c, 't> {
        let memory = value.and_then(|value| self.memory_for(value.ty, destination));
        let result = self.scoped(block, |this| {
            this.reopen();
            value.map_or(Operand::Void, |value| this.evaluate_to(value, memory))
        });
        if let Operand::Value(value) = result {
            // Contraction stays within one full expression.
            self.products.remove(&value);
        }
        result
    }

    /// Where a result of type `ty` is to be kept, if it is not an IR value.
    fn memory_for(
        &mut self,
        ty: Type<'t>,
        destination: Option<Address<'c, 't>>,
    ) -> Option<Address<'c, 't>> {
        lives_in_memory(ty).then(|| destination.unwrap_or_else(|| self.temporary(ty)))
    }

    fn evaluate_to(
        &mut self,
        expression: &'t Expr<'t>,
        memory: Option<Address<'c, 't>>,
    ) -> Operand<'c, 't> {
        let Some(memory) = memory else { return self.evaluate(expression, None) };
        self.evaluate_into(expression, memory);
        Operand::Memory(memory)
    }
}

fn suggested_name(expression: &Expr) -> &'static str {
    match expression.kind {
        ExprKind::Load(place) => match place.kind {
            PlaceKind::Global(global) => global.name.as_str(),
            _ => "loaded",
        },
        ExprKind::Unary(operator, _) => operator.into(),
        ExprKind::Binary(operator, ..) => operator.into(),
        ExprKind::Compare(..) | ExprKind::And(..) | ExprKind::Or(..) => "test",
        ExprKind::Convert(_) | ExprKind::Bitcast(_) => "converted",
        ExprKind::Splat(_) => "splat",
        ExprKind::Shuffle(..) => "shuffled",
        ExprKind::Extract(..) | ExprKind::MatrixExtract { .. } => "element",
        ExprKind::MatrixProduct(..) => "product",
        ExprKind::Offset { .. } => "pointer",
        ExprKind::Call(_) => "call",
        _ => "value",
    }
}
