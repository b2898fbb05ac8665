//! Calls of functions, of run-time routines and of the builtins that tables define.

use smallvec::{SmallVec, smallvec};

use super::{Address, FunctionEmitter, Operand, passing::Values};
use crate::{
    abi::{Passing, Plan},
    builtins::Builtin,
    codegen::{protocol, types::lives_in_memory},
    dialect::Contraction,
    dialect::MatrixLayout,
    llvm::{Slot, Value},
    rows,
    tree::{Call, Callee, Definition, Expr, GlobalFlags},
    types::{Signature, Type},
};

/// A callee that returns a matrix through memory may store it in aligned vectors of this size.
const WIDEST_VECTOR_BYTES: u64 = 64;

impl<'c, 't> FunctionEmitter<'_, 'c, 't> {
    pub(super) fn call(
        &mut self,
        call: &Call<'t>,
        destination: Option<Address<'c, 't>>,
    ) -> Operand<'c, 't> {
        let (callee, global) = match call.callee {
            Callee::Row(builtin) => return self.call_row(builtin, call, destination),
            Callee::Direct(global) => (self.unit.callee(global, self.global), Some(global)),
            Callee::Indirect(pointer) => (self.value(pointer), None),
        };
        let types: SmallVec<[_; 8]> = call.arguments.iter().map(|argument| argument.ty).collect();
        let mut plan = self.unit.plan(call.signature, &types);
        if let Some(global) = global
            && !call.signature.has_prototype
            && matches!(global.definition.get(), Some(Definition::Function(_)))
        {
            // Only a call of the definition's own type can be inlined.
            plan.named = self.unit.plan_of(global).named.map(|named| named.min(types.len()));
        }
        let (mut arguments, mut copies) = (Vec::with_capacity(types.len() + 1), Vec::new());
        for ((position, argument), transfer) in (0..).zip(call.arguments).zip(&plan.arguments) {
            if transfer.passing == Passing::Reference {
                let copy = self.temporary(argument.ty);
                self.evaluate_into(argument, copy);
                arguments.push(copy.pointer);
                copies.push(copy.pointer);
            } else {
                let operand = self.evaluate(argument, None);
                if let Operand::Value(value) = operand {
                    self.check_argument(global, position, (value, argument));
                }
                arguments.extend(self.pack(operand, transfer));
            }
        }
        let result = self.finish_call(callee, &plan, arguments, destination);
        copies.into_iter().for_each(|copy| self.release_temporary(copy));
        if global.is_some_and(|global| global.has(GlobalFlags::NORETURN)) {
            self.diverge();
        }
        result
    }

    pub(super) fn call_runtime(
        &mut self,
        name: &str,
        result: Type<'t>,
        operands: &[(Operand<'c, 't>, Type<'t>)],
    ) -> Operand<'c, 't> {
        let types: Vec<_> = operands.iter().map(|&(_, ty)| ty).collect();
        let signature = Signature::new(result, &[]);
        let plan = self.unit.plan(&signature, &types);
        let callee = self.unit.runtime_function(name, self.unit.function_type(&plan));
        let packed = operands
            .iter()
            .zip(&plan.arguments)
            .flat_map(|(&(operand, _), transfer)| self.pack(operand, transfer));
        let arguments = packed.collect();
        self.finish_call(callee, &plan, arguments, None)
    }

    fn finish_call(
        &mut self,
        callee: Value<'c>,
        plan: &Plan<'t>,
        mut arguments: Vec<Value<'c>>,
        destination: Option<Address<'c, 't>>,
    ) -> Operand<'c, 't> {
        let ty = plan.result.ty;
        let destination = destination.filter(|_| lives_in_memory(ty));
        if plan.result.passing == Passing::Reference {
            let memory = destination.unwrap_or_else(|| match ty.as_matrix() {
                Some(_) => self.scratch(self.unit.memory_type(ty), WIDEST_VECTOR_BYTES),
                None => self.temporary(ty),
            });
            arguments.insert(0, memory.pointer);
        }
        let call = self.call_or_invoke(self.unit.function_type(plan), callee, &arguments);
        self.unit
            .passing_attributes(plan, |slot, attribute| call.add_call_attribute(slot, attribute));
        call.set_calling_convention(protocol::calling_convention(plan.protocol));
        if self.global.has(GlobalFlags::FLATTEN) && self.may_flatten(callee) {
            call.add_call_attribute(Slot::Function, self.context.attribute("alwaysinline"));
        }
        let values: Values = match &plan.result.passing {
            Passing::Reference => smallvec![arguments[0]],
            Passing::Pieces(pieces) if pieces.len() > 1 => (0..pieces.len() as u32)
                .map(|index| self.builder.extract_value(call, index))
                .collect(),
            _ => smallvec![call],
        };
        self.unpack(&values, &plan.result, destination)
    }

    fn may_flatten(&self, callee: Value<'c>) -> bool {
        let global = self.unit.global_named(&callee.name());
        global.is_some_and(|it| {
            !it.has(GlobalFlags::NOINLINE)
                && self.target.includes(self.unit.target_of(it))
                && it.can_run_within(self.global)
        })
    }

    fn call_row(
        &mut self,
        builtin: &Builtin,
        call: &Call<'t>,
        destination: Option<Address<'c, 't>>,
    ) -> Operand<'c, 't> {
        let (unit, ty) = (self.unit, call.signature.result);
        // A row expects its matrices column by column, unless it treats all lanes alike.
        let is_blind = || builtin.bodies.iter().all(|body| body.ignores_lane_order());
        let layout = if self.layout() == MatrixLayout::RowMajor && is_blind() {
            self.layout()
        } else {
            MatrixLayout::ColumnMajor
        };
        let arguments: Vec<_> =
            call.arguments.iter().map(|argument| self.row_argument(argument, layout)).collect();
        self.check_counted_bits(builtin, &arguments);
        let options = rows::Options {
            target: self.target,
            contract: self.float.rules.contraction != Contraction::Off,
        };
        let Some(result) = rows::evaluate(self.builder, unit.module, builtin, &arguments, options)
        else {
            return Operand::Void;
        };
        if !lives_in_memory(ty) {
            let result = self.builder.bitcast(result, unit.value_type(ty));
            return self.laid_out(result, ty, layout, self.layout()).into();
        }
        let tuple = destination.unwrap_or_else(|| self.temporary(ty));
        for (index, (offset, _)) in (0..).zip(tuple_members(ty)) {
            self.store_raw(self.builder.extract_value(result, index), self.offset(tuple, offset));
        }
        Operand::Memory(tuple)
    }

    fn row_argument(&mut self, argument: &'t Expr<'t>, layout: MatrixLayout) -> Value<'c> {
        let tuple = match self.evaluate(argument, None) {
            Operand::Memory(tuple) => tuple,
            operand => {
                let (value, ty) = (operand.value(), argument.ty);
                return self.laid_out(value, ty, self.layout(), layout);
            }
        };
        let load =
            |(offset, ty)| self.load_raw(self.unit.value_type(ty), self.offset(tuple, offset));
        let members: Vec<_> = tuple_members(argument.ty).map(load).collect();
        let ty =
            self.context.structure(&members.iter().map(|member| member.ty()).collect::<Vec<_>>());
        (0..).zip(members).fold(ty.poison(), |whole, (index, member)| {
            self.builder.insert_value(whole, member, index)
        })
    }
}

/// The offset and the type of each vector in a struct that holds one array of them.
fn tuple_members(tuple: Type) -> impl Iterator<Item = (u64, Type)> {
    let fields = tuple.as_record().map_or(&[][..], |record| record.fields());
    let vector = fields.first().map_or(tuple, |field| field.ty.array_base());
    (0..tuple.size()).step_by(vector.size() as usize).map(move |offset| (offset, vector))
}
