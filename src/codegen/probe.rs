//! Answers `__builtin_cpu_supports` and `__builtin_cpu_is`. Each question is a function, which
//! asks the machine once, since `cpuid` takes microseconds under a hypervisor.

use super::UnitEmitter;
use crate::{
    llvm::{BinaryOp, Builder, Function, IntPredicate, Linkage, Ordering, Slot, Value},
    target::{Question, Source, Test},
};

/// The values of the byte that remembers an answer.
const UNKNOWN: u8 = 0;
const NO: u8 = 1;
const YES: u8 = 2;

impl<'c> UnitEmitter<'_, 'c, '_> {
    /// A function without parameters that yields an `i1`.
    pub(super) fn answer_to(&self, question: Question) -> Function<'c> {
        let name = match question {
            Question::Supports(names) => format!("cpu_supports.{names}"),
            Question::Is(cpu) => format!("cpu_is.{cpu}"),
        };
        if let Some(known) = self.module.function(&name) {
            return known;
        }
        let (builder, byte) = (Builder::new(self.context), self.context.int(8));
        let memory = self.module.add_variable(&format!("{name}.answer"), byte);
        memory.set_linkage(Linkage::Internal);
        memory.set_initializer(byte.const_int(UNKNOWN));
        let tests = self.input.target.tests_for(question).expect("sema checked the question");
        let ask = self.asking(&format!("{name}.ask"), &tests);

        let function = self.add_routine(&name, 1);
        let [entry, first_time, end] =
            ["entry", "first_time", "end"].map(|it| function.append_block(it));
        builder.position_at_end(entry);
        let known = builder.load(byte, memory.as_value(), 1).atomic(Ordering::Relaxed);
        builder.branch_if(
            builder.compare(IntPredicate::Eq, known, byte.const_int(UNKNOWN)),
            first_time,
            end,
        );
        builder.position_at_end(first_time);
        let found = builder.call_indirect(ask.ty(), ask.as_value(), &[]);
        builder.store(found, memory.as_value(), 1).atomic(Ordering::Relaxed);
        builder.branch(end);
        builder.position_at_end(end);
        let answer = builder.phi(byte, &[(known, entry), (found, first_time)]);
        builder.ret(Some(builder.compare(IntPredicate::Eq, answer, byte.const_int(YES))));
        function
    }

    fn asking(&self, name: &str, tests: &[Test]) -> Function<'c> {
        let (context, builder, function) =
            (self.context, Builder::new(self.context), self.add_routine(name, 8));
        for name in ["cold", "noinline"] {
            function.add_attribute(Slot::Function, context.attribute(name));
        }
        let [entry, no] = ["entry", "no"].map(|it| function.append_block(it));
        builder.position_at_end(entry);
        for Test { source, mask, ranges } in tests {
            let word = builder.resize(self.read(&builder, *source), context.int(64), false);
            let bits = builder.binary(BinaryOp::And, word, context.const_i64(*mask));
            let passes = ranges.iter().fold(context.const_bool(false), |passes, range| {
                let offset = builder.binary(BinaryOp::Sub, bits, context.const_i64(*range.start()));
                let length = context.const_i64(range.end() - range.start());
                builder.binary(
                    BinaryOp::Or,
                    passes,
                    builder.compare(IntPredicate::Ule, offset, length),
                )
            });
            let next = function.append_block("passed");
            builder.branch_if(passes, next, no);
            builder.position_at_end(next);
        }
        builder.ret(Some(context.int(8).const_int(YES)));
        builder.position_at_end(no);
        builder.ret(Some(context.int(8).const_int(NO)));
        function
    }

    fn read(&self, builder: &Builder<'c>, source: Source) -> Value<'c> {
        let (context, int) = (self.context, self.context.int(32));
        let instruction = |text: &[u8], constraints, results: usize, inputs: &[u32], chosen| {
            let ty =
                context.structure(&vec![int; results]).function(&vec![int; inputs.len()], false);
            let inputs: Vec<_> = inputs.iter().map(|&input| int.const_int(input)).collect();
            let results =
                builder.call_indirect(ty, ty.inline_assembly(text, constraints, true), &inputs);
            builder.extract_value(results, chosen)
        };
        match source {
            Source::Cpuid { leaf, subleaf, register } => instruction(
                b"cpuid",
                "={ax},={bx},={cx},={dx},{ax},{cx}",
                4,
                &[leaf, subleaf],
                register,
            ),
            Source::SavedState => instruction(b"xgetbv", "={ax},={dx},{cx}", 2, &[0], 0),
            Source::Auxiliary(entry) => {
                let (name, ty) =
                    ("getauxval", self.size_type().function(&[self.size_type()], false));
                let function = self
                    .module
                    .function(name)
                    .unwrap_or_else(|| self.module.add_function(name, ty));
                builder.call_indirect(ty, function.as_value(), &[self.size_type().const_int(entry)])
            }
        }
    }

    fn add_routine(&self, name: &str, result_bits: u32) -> Function<'c> {
        let function =
            self.module.add_function(name, self.context.int(result_bits).function(&[], false));
        function.as_global().set_linkage(Linkage::Internal);
        function.add_attribute(Slot::Function, self.context.attribute("nounwind"));
        for attribute in self.back_end_attributes(self.input.target) {
            function.add_attribute(Slot::Function, attribute);
        }
        function
    }
}
