//! `va_arg`: walking the register save areas and the stack, as each ABI's `va_list` describes them.

use super::{Address, FunctionEmitter, Operand};
use crate::{
    abi::{self, Bank, Fetch, SaveArea},
    llvm::{BinaryOp, IntPredicate, Value},
    types::Type,
};

/// The size of a general register, and the alignment of every saved register.
const WORD_BYTES: u64 = 8;

/// The registers that an argument would take from one bank.
struct Claim<'c> {
    bank: Bank,
    area: SaveArea,
    start: Value<'c>,
    end: Value<'c>,
}

impl<'c, 't> FunctionEmitter<'_, 'c, 't> {
    pub(super) fn next_argument(&mut self, list: Value<'c>, ty: Type<'t>) -> Operand<'c, 't> {
        let word = self.target.abi().pointer_bytes;
        let (list, fetch) = (Address::raw(list, word), abi::fetch(self.unit.input.target, ty));
        if fetch.stack_size == 0 {
            return Operand::Memory(self.temporary(ty));
        }
        let mut address = match fetch.registers.is_empty() {
            true => self.take_from_stack(list, &fetch),
            false => self.take_from_registers_or_stack(list, &fetch),
        };
        if fetch.is_reference {
            address =
                Address::raw(self.load_raw(self.context.pointer(), address), ty.natural_align());
        }
        self.load(ty, address)
    }

    fn take_from_stack(&self, list: Address<'c, 't>, fetch: &Fetch) -> Address<'c, 't> {
        let (builder, byte) = (self.builder, self.context.int(8));
        let field = self.offset(list, fetch.list.stack);
        let mut next = self.load_raw(self.context.pointer(), field);
        if fetch.stack_align > list.align {
            let past = builder.gep(byte, next, &[self.size(fetch.stack_align - 1)]);
            let mask = self.size(fetch.stack_align.wrapping_neg());
            next = builder.intrinsic(
                "llvm.ptrmask",
                &[next.ty(), mask.ty()],
                next.ty(),
                &[past, mask],
            );
        }
        self.store_raw(builder.gep(byte, next, &[self.size(fetch.stack_size)]), field);
        Address::raw(next, fetch.stack_align)
    }

    fn take_from_registers_or_stack(
        &mut self,
        list: Address<'c, 't>,
        fetch: &Fetch,
    ) -> Address<'c, 't> {
        let builder = self.builder;
        let claims: Vec<_> = [Bank::General, Bank::Vector]
            .into_iter()
            .filter_map(|bank| self.claim(list, fetch, bank))
            .collect();
        let commit = |this: &Self| {
            for claim in &claims {
                this.store_raw(claim.end, this.offset(list, claim.area.cursor));
            }
        };
        let is_greedy = fetch.list.is_greedy;
        if is_greedy {
            commit(self);
        }
        let fits = claims.iter().map(|it| {
            builder.compare(IntPredicate::Sle, it.end, self.context.const_i32(it.area.limit))
        });
        let fits =
            fits.reduce(|a, b| builder.binary(BinaryOp::And, a, b)).expect("it takes a register");
        // A lone register that holds all of the argument can be read where it is saved.
        let is_scattered =
            fetch.registers.len() > 1 || fetch.registers[0].bytes + WORD_BYTES <= fetch.stack_size;
        let gathered = is_scattered
            .then(|| self.scratch(self.unit.padding(fetch.stack_size), fetch.stack_align));
        let [registers, stack, end] =
            ["in_registers", "on_stack", "fetched"].map(|name| self.new_block(name));
        builder.branch_if(fits, registers, stack);
        self.close();

        self.enter(registers);
        if !is_greedy {
            commit(self);
        }
        let saved = self.take_from_registers(list, fetch, &claims, gathered).pointer;
        self.jump(end);

        self.enter(stack);
        let stacked = self.take_from_stack(list, fetch).pointer;
        self.enter(end);
        Address::raw(builder.phi(saved.ty(), &[(saved, registers), (stacked, stack)]), WORD_BYTES)
    }

    /// The argument's address: `gathered`, with the registers copied to it, or else its one register.
    fn take_from_registers(
        &self,
        list: Address<'c, 't>,
        fetch: &Fetch,
        claims: &[Claim<'c>],
        gathered: Option<Address<'c, 't>>,
    ) -> Address<'c, 't> {
        let first_register = |claim: &Claim<'c>| {
            let base = self.load_raw(self.context.pointer(), self.offset(list, claim.area.base));
            Address::raw(self.builder.gep(self.context.int(8), base, &[claim.start]), WORD_BYTES)
        };
        let Some(gathered) = gathered else { return first_register(&claims[0]) };
        for claim in claims {
            let first = first_register(claim);
            let registers = fetch.registers.iter().filter(|it| it.bank == claim.bank);
            for (index, register) in (0..).zip(registers) {
                let source = self.offset(first, index * claim.area.register_bytes);
                self.copy(self.offset(gathered, register.offset), source, register.bytes);
            }
        }
        gathered
    }

    fn claim(&self, list: Address<'c, 't>, fetch: &Fetch, bank: Bank) -> Option<Claim<'c>> {
        let count = fetch.registers.iter().filter(|register| register.bank == bank).count() as u64;
        if count == 0 {
            return None;
        }
        let (builder, int, area) = (self.builder, self.context.int(32), fetch.list.area(bank));
        let mut start = self.load_raw(int, self.offset(list, area.cursor));
        if fetch.list.aligns_registers && fetch.stack_align > area.register_bytes {
            // It starts at an even register.
            start = builder.binary(BinaryOp::Add, start, int.const_int(fetch.stack_align - 1));
            start = builder.binary(
                BinaryOp::And,
                start,
                int.const_int(fetch.stack_align.wrapping_neg()),
            );
        }
        let end = builder.binary(BinaryOp::Add, start, int.const_int(count * area.register_bytes));
        Some(Claim { bank, area, start, end })
    }
}
