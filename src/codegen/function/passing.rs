//! Following a passing plan: C's values become IR arguments and results, and come back.

use smallvec::{SmallVec, smallvec};

use super::{Address, FunctionEmitter, Operand, convert::is_bitcast};
use crate::{
    abi::{Passing, Piece, Transfer},
    codegen::types::lives_in_memory,
    llvm::{Slot, Value},
    target::Feature,
    tree::{Expr, GlobalFlags, Local},
    types::{Qualifiers, Type},
};

pub type Values<'c> = SmallVec<[Value<'c>; 2]>;

impl<'c, 't> FunctionEmitter<'_, 'c, 't> {
    /// The IR values that carry `operand`.
    pub(super) fn pack(
        &mut self,
        mut operand: Operand<'c, 't>,
        transfer: &Transfer<'t>,
    ) -> Values<'c> {
        let ty = transfer.ty;
        match &transfer.passing {
            Passing::Ignored => Values::new(),
            Passing::Direct | Passing::Extended => {
                // A transparent union goes as its first member.
                if let Operand::Memory(union) = operand {
                    operand = self.load(ty, union.untyped());
                }
                smallvec![operand.value()]
            }
            Passing::Pieces(pieces) => self.split(operand, ty, pieces),
            Passing::Reference => smallvec![self.spill(operand, ty).pointer],
            &Passing::Stack { align } => match operand {
                Operand::Memory(object) if object.align >= align => smallvec![object.pointer],
                _ => {
                    let copy = self.scratch(self.unit.memory_type(ty), align);
                    self.store(operand, ty, copy);
                    smallvec![copy.pointer]
                }
            },
        }
    }

    fn split(&mut self, operand: Operand<'c, 't>, ty: Type<'t>, pieces: &[Piece]) -> Values<'c> {
        if let (Operand::Value(value), [only]) = (operand, pieces)
            && is_bitcast(value.ty(), self.unit.piece_type(only))
        {
            return smallvec![self.builder.bitcast(value, self.unit.piece_type(only))];
        }
        let source = match self.padded_memory(ty, pieces) {
            Some(padded) => {
                self.store(operand, ty, padded);
                padded
            }
            None => self.in_memory(operand, ty),
        };
        let load = |piece: &Piece| {
            self.load_raw(self.unit.piece_type(piece), self.offset(source, piece.offset))
        };
        pieces.iter().map(load).collect()
    }

    /// The operand that `values` carry. A struct or union is put in `destination` if that suits.
    pub(super) fn unpack(
        &mut self,
        values: &[Value<'c>],
        transfer: &Transfer<'t>,
        destination: Option<Address<'c, 't>>,
    ) -> Operand<'c, 't> {
        let ty = transfer.ty;
        let memory = match &transfer.passing {
            Passing::Ignored if ty.is_void() => return Operand::Void,
            Passing::Direct | Passing::Extended => return Operand::Value(values[0]),
            Passing::Ignored => destination.unwrap_or_else(|| self.temporary(ty)),
            Passing::Reference => Address::raw(values[0], ty.align().min(ty.natural_align())),
            &Passing::Stack { align } => Address::raw(values[0], align),
            Passing::Pieces(pieces) => {
                if let ([only], false) = (values, lives_in_memory(ty))
                    && is_bitcast(only.ty(), self.unit.value_type(ty))
                {
                    return self.builder.bitcast(*only, self.unit.value_type(ty)).into();
                }
                let memory = self
                    .padded_memory(ty, pieces)
                    .or(destination)
                    .unwrap_or_else(|| self.temporary(ty));
                for (piece, &value) in pieces.iter().zip(values) {
                    self.store_raw(value, self.offset(memory, piece.offset));
                }
                memory
            }
        };
        self.load(ty, memory)
    }

    /// Room for `pieces`, if they reach past the end of an object of type `ty`.
    fn padded_memory(&mut self, ty: Type<'t>, pieces: &[Piece]) -> Option<Address<'c, 't>> {
        let last = pieces.last().filter(|last| !last.unit.is_scalable())?;
        let end = last.offset + self.unit.module.size_of(self.unit.piece_type(last));
        (end > ty.size()).then(|| self.scratch(self.unit.padding(end), ty.align().max(8)))
    }

    pub(super) fn receive_parameters(
        &mut self,
        locals: &[&'t Local<'t>],
        transfers: &[Transfer<'t>],
    ) {
        if self.global.has(GlobalFlags::NAKED) {
            return;
        }
        let mut incoming = (0..).map(Slot::Parameter).zip(self.function.parameters());
        if let Some((slot, result)) =
            (self.result.passing == Passing::Reference).then(|| incoming.next()).flatten()
        {
            self.function.add_attribute(slot, self.context.attribute("noalias"));
            self.name(result, "result");
        }
        for ((position, &local), transfer) in (1..).zip(locals).zip(transfers) {
            let count = match &transfer.passing {
                Passing::Ignored => 0,
                Passing::Pieces(pieces) => pieces.len(),
                _ => 1,
            };
            let is_restricted = local.ty.get().is_pointer()
                && local.ty.get().qualifiers().contains(Qualifiers::RESTRICT);
            let values = incoming.by_ref().take(count).map(|(slot, value)| {
                if is_restricted {
                    self.function.add_attribute(slot, self.context.attribute("noalias"));
                }
                self.name(value, local.name.as_deref().unwrap_or("unnamed"))
            });
            self.receive(local, &values.collect::<Values>(), transfer);
            self.describe_local(local, Some(position));
        }
    }

    fn receive(&mut self, local: &'t Local<'t>, values: &[Value<'c>], transfer: &Transfer<'t>) {
        let ty = local.ty.get();
        let given_align = match transfer.passing {
            Passing::Reference => transfer.ty.natural_align(),
            Passing::Stack { align } => align,
            _ => 0,
        };
        if given_align >= local.align() && ty.size() == transfer.ty.size() {
            self.locals[local.id as usize] = Some(values[0]);
            return;
        }
        let name = local
            .name
            .filter(|_| self.unit.options.names_values)
            .map(|name| format!("{name}.slot"));
        // On AArch32's stack LLVM widens narrow lanes: each to a word, or under MVE a short vector
        // to 16 bytes. It would take the first part for the whole, if that were the slot's size.
        let is_mistaken = ty.as_matrix().is_some() && ty.size() == 4
            || ty.as_record().is_some() && ty.size() == 16 && self.target.has(Feature::Mve);
        let storage =
            if is_mistaken { self.unit.padding(2 * ty.size()) } else { self.unit.memory_type(ty) };
        let slot = self.stack_slot(storage, local.align(), &name.unwrap_or_default());
        self.locals[local.id as usize] = Some(slot);
        let address = Address::raw(slot, local.align());
        let operand = self.unpack(values, transfer, Some(address));
        self.store(operand, transfer.ty, address);
    }

    /// Evaluates the operand of `return`, and gives what `ret` is to return.
    pub(super) fn prepare_result(&mut self, value: &'t Expr<'t>) -> Option<Value<'c>> {
        let transfer = self.result.clone();
        if transfer.passing == Passing::Reference {
            let pointer = self.function.parameters().next()?;
            self.evaluate_into(value, Address::raw(pointer, transfer.ty.align()));
            return None;
        }
        let operand = self.evaluate(value, None);
        match self.pack(operand, &transfer)[..] {
            ref values @ ([] | [_]) => values.first().copied(),
            ref values => {
                let insert = |all, (index, &value)| self.builder.insert_value(all, value, index);
                Some((0..).zip(values).fold(self.function.ty().result().poison(), insert))
            }
        }
    }
}
