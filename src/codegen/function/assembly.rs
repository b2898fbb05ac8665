//! Extended inline assembly.
//!
//! LLVM numbers the operands as GCC does: outputs, inputs, one more input for each `+` output, and
//! labels. Outputs in registers are the call's results, and all others are its arguments.

use super::{Address, FunctionEmitter, Operand, convert::is_bitcast, place::Location};
use crate::{
    codegen::{attributes::memory, sites::AssemblySites, types::lives_in_memory},
    llvm::{self, CastOp, Slot, Value},
    source::Span,
    target::{Class, FloatFormat},
    tree::{Asm, AsmArgument, AsmOperand, AsmPiece, ExprKind, Place, PlaceKind},
    types::Type,
};

/// One of the constraints that take an argument.
struct Argument<'c> {
    constraint: String,
    value: Value<'c>,
    /// The type of the object, if the value is its address.
    pointee: Option<llvm::Type<'c>>,
}

struct Output<'c, 't> {
    /// Its position among all the operands.
    number: usize,
    location: Location<'c, 't>,
    ty: llvm::Type<'c>,
}

/// The operands of one statement, in LLVM's order.
#[derive(Default)]
struct Operands<'c, 't> {
    constraints: Vec<String>,
    arguments: Vec<Argument<'c>>,
    outputs: Vec<Output<'c, 't>>,
    writes_memory: bool,
}

impl<'c> Operands<'c, '_> {
    fn push(&mut self, argument: Argument<'c>) {
        self.constraints.push(argument.constraint.clone());
        self.arguments.push(argument);
    }
}

impl<'c, 't> FunctionEmitter<'_, 'c, 't> {
    pub(super) fn assembly(&mut self, statement: &Asm<'t>, span: Span) {
        let context = self.context;
        let mut operands = Operands::default();
        let read_back: Vec<_> =
            statement.outputs.iter().filter_map(|it| self.add_output(it, &mut operands)).collect();
        let hidden_inputs = read_back.len();
        for input in statement.inputs {
            let argument = self.input(input, &mut operands.outputs);
            operands.push(argument);
        }
        read_back.into_iter().for_each(|argument| operands.push(argument));
        let Operands { mut constraints, arguments, outputs, writes_memory } = operands;
        constraints.extend(statement.labels.iter().map(|_| "!i".to_owned()));
        let clobbers = statement.clobbers.iter().chain(self.target.assembly().implicit_clobbers);
        constraints.extend(clobbers.map(|name| format!("~{{{name}}}")));

        let result = match &outputs[..] {
            [] => context.void(),
            [only] => only.ty,
            _ => context.structure(&outputs.iter().map(|output| output.ty).collect::<Vec<_>>()),
        };
        let values: Vec<_> = arguments.iter().map(|argument| argument.value).collect();
        let ty = result.function(&values.iter().map(|value| value.ty()).collect::<Vec<_>>(), false);
        let has_effects = statement.is_volatile || !statement.labels.is_empty();
        let callee = ty.inline_assembly(
            &template(statement, hidden_inputs),
            &constraints.join(","),
            has_effects,
        );
        let call = self.call_assembly(statement, ty, callee, &values, &outputs);

        for (index, argument) in (0..).zip(&arguments) {
            if let Some(pointee) = argument.pointee {
                call.add_call_attribute(
                    Slot::Parameter(index),
                    context.type_attribute("elementtype", pointee),
                );
            }
        }
        call.add_call_attribute(Slot::Function, context.attribute("nounwind"));
        if !has_effects && !writes_memory && !statement.clobbers.contains(&"memory") {
            let reads = arguments.iter().any(|argument| argument.pointee.is_some());
            let effects = if reads { memory::READ } else { memory::NONE };
            call.add_call_attribute(Slot::Function, context.int_attribute("memory", effects));
        }
        let site = self.unit.sites.borrow_mut().assembly.add(span, pattern(statement));
        call.set_metadata(
            "srcloc",
            context.metadata_node(&[context.const_i64(site as u64).as_metadata()]),
        );
    }

    /// Calls the assembly, and stores its outputs on each way out of it.
    fn call_assembly(
        &mut self,
        statement: &Asm<'t>,
        ty: llvm::Type<'c>,
        callee: Value<'c>,
        arguments: &[Value<'c>],
        outputs: &[Output<'c, 't>],
    ) -> Value<'c> {
        if statement.labels.is_empty() {
            let call = self.builder.call_indirect(ty, callee, arguments);
            self.store_outputs(call, outputs);
            return call;
        }
        let next = self.new_block("fallthrough");
        let landings: Vec<_> = statement.labels.iter().map(|_| self.new_block("jumped")).collect();
        let call = self.builder.call_branch(ty, callee, arguments, next, &landings);
        self.close();
        for (landing, label) in landings.into_iter().zip(statement.labels) {
            self.enter(landing);
            self.store_outputs(call, outputs);
            let target = self.label_block(label);
            self.jump(target);
        }
        self.enter(next);
        self.store_outputs(call, outputs);
        call
    }

    /// Gives the input that a `+` implies.
    fn add_output(
        &mut self,
        operand: &AsmOperand<'t>,
        operands: &mut Operands<'c, 't>,
    ) -> Option<Argument<'c>> {
        let (is_read, is_early) =
            (operand.constraint.contains('+'), operand.constraint.contains('&'));
        let AsmArgument::Output(place) = operand.argument else {
            let input = self.input(operand, &mut []);
            operands.push(Argument { constraint: format!("={}", input.constraint), ..input });
            operands.writes_memory = true;
            return is_read.then_some(input);
        };
        let (number, location) = (operands.constraints.len(), self.place(place));
        let early = if is_early { "&" } else { "" };
        operands
            .constraints
            .push(format!("={early}{}", self.register_constraint(operand, Some(place))));
        let ty = self.widened(self.register_type(place.ty), operand);
        let input = is_read.then(|| {
            let old = self.read(&location);
            let old = self.in_register(old, place.ty);
            Argument { constraint: number.to_string(), value: self.fit(old, ty), pointee: None }
        });
        operands.outputs.push(Output { number, location, ty });
        input
    }

    fn input(&mut self, operand: &AsmOperand<'t>, outputs: &mut [Output<'c, 't>]) -> Argument<'c> {
        let expression = match operand.argument {
            AsmArgument::Input(expression) => expression,
            AsmArgument::Memory(place) | AsmArgument::Output(place) => {
                let constraint = format!("*{}", self.translate(operand, false));
                let pointee = Some(self.unit.memory_type(place.ty));
                return Argument { constraint, value: self.address(place).pointer, pointee };
            }
        };
        let evaluated = self.evaluate(expression, None);
        let mut value = self.in_register(evaluated, expression.ty);
        value = self.fit(value, self.widened(value.ty(), operand));
        let tied = outputs
            .iter_mut()
            .find(|output| operand.constraint.trim_start_matches('%').parse() == Ok(output.number));
        if let Some(output) = tied.filter(|output| output.ty != value.ty()) {
            // The two share a register, which LLVM wants to see with one type.
            if self.unit.module.size_of(output.ty) < self.unit.module.size_of(value.ty()) {
                output.ty = value.ty();
            }
            value = self.fit(value, output.ty);
        }
        let variable = if let ExprKind::Load(place) = expression.kind { Some(place) } else { None };
        Argument { constraint: self.register_constraint(operand, variable), value, pointee: None }
    }

    fn register_constraint(
        &self,
        operand: &AsmOperand<'t>,
        variable: Option<&Place<'t>>,
    ) -> String {
        let is_tied = operand.constraint.contains(|letter: char| letter.is_ascii_digit());
        match variable.map(|place| place.kind) {
            Some(PlaceKind::Local(local))
                if let Some(register) = local.register
                    && !is_tied =>
            {
                format!("{{{}}}", self.target.assembly().register(&register).unwrap_or(&register))
            }
            _ => self.translate(operand, true),
        }
    }

    /// LLVM takes memory whenever it may, so `wants_register` drops that choice if there is another.
    fn translate(&self, operand: &AsmOperand, wants_register: bool) -> String {
        let assembly = self.target.assembly();
        let mut codes = assembly.codes(operand.constraint).unwrap_or_default();
        if wants_register && codes.iter().any(|code| code.class.is_register()) {
            codes.retain(|code| code.class != Class::Memory);
        }
        codes.into_iter().map(|code| assembly.llvm_code(code)).collect()
    }

    /// On every target, LLVM puts a `float` in a vector register, and not always a small integer.
    fn widened(&self, ty: llvm::Type<'c>, operand: &AsmOperand) -> llvm::Type<'c> {
        let codes = self.target.assembly().codes(operand.constraint).unwrap_or_default();
        let is_narrow = [8, 16, 32].into_iter().any(|bits| ty == self.context.int(bits));
        let is_in_vector = codes.iter().all(|code| code.class != Class::General)
            && codes.iter().any(|code| code.class == Class::Vector);
        if is_narrow && is_in_vector { self.context.float(FloatFormat::Single) } else { ty }
    }

    /// A struct, a union or a complex number goes in a register as an integer.
    fn register_type(&self, ty: Type<'t>) -> llvm::Type<'c> {
        if lives_in_memory(ty) || ty.is_complex() || ty.has_spare_bits() {
            self.unit.bytes_type(ty.size().max(1))
        } else {
            self.unit.value_type(ty)
        }
    }

    fn in_register(&mut self, operand: Operand<'c, 't>, ty: Type<'t>) -> Value<'c> {
        if let (Operand::Value(value), false) = (operand, ty.is_complex()) {
            return self.as_stored(value, ty);
        }
        let bytes: Address = self.in_memory(operand, ty);
        self.load_raw(self.register_type(ty), bytes)
    }

    fn store_outputs(&mut self, call: Value<'c>, outputs: &[Output<'c, 't>]) {
        for (index, Output { location, .. }) in (0..).zip(outputs) {
            let ty = location.ty;
            let value =
                if outputs.len() == 1 { call } else { self.builder.extract_value(call, index) };
            if lives_in_memory(ty) || ty.is_complex() {
                self.store_raw(self.fit(value, self.register_type(ty)), location.address);
            } else {
                self.write(self.fit(value, self.unit.value_type(ty)).into(), location);
            }
        }
    }

    /// What a register that holds `value` holds as type `to`.
    fn fit(&self, value: Value<'c>, to: llvm::Type<'c>) -> Value<'c> {
        let (builder, from) = (self.builder, value.ty());
        if from == to {
            return value;
        }
        if is_bitcast(from, to) {
            return builder.bitcast(value, to);
        }
        if from.is_float() && to.is_float() && from.lanes() == to.lanes() {
            return self.resize_float(value, to);
        }
        let as_integer = |ty: llvm::Type| {
            if ty.is_pointer() { self.unit.size_type() } else { self.context.int(ty.bits()) }
        };
        let integer = builder.cast(
            if from.is_pointer() { CastOp::PtrToInt } else { CastOp::Bitcast },
            value,
            as_integer(from),
        );
        let integer = builder.resize(integer, as_integer(to), false);
        builder.cast(if to.is_pointer() { CastOp::IntToPtr } else { CastOp::Bitcast }, integer, to)
    }
}

fn template(statement: &Asm, hidden_inputs: usize) -> Vec<u8> {
    let first_label = statement.outputs.len() + statement.inputs.len();
    let mut text = Vec::new();
    for piece in statement.template {
        match *piece {
            AsmPiece::Text(bytes) => {
                // LLVM marks operands with `$`, so a plain one is doubled.
                let copies = |byte| if byte == b'$' { 2 } else { 1 };
                text.extend(bytes.iter().flat_map(|&byte| std::iter::repeat_n(byte, copies(byte))));
            }
            AsmPiece::Operand { index, modifier } => {
                let number = if index < first_label { index } else { index + hidden_inputs };
                let modifier = modifier.map(|letter| format!(":{letter}")).unwrap_or_default();
                text.extend(format!("${{{number}{modifier}}}").bytes());
            }
            AsmPiece::UniqueNumber => text.extend(b"${:uid}"),
        }
    }
    text
}

fn pattern(statement: &Asm) -> String {
    let piece = |piece: &AsmPiece| match piece {
        AsmPiece::Text(bytes) => String::from_utf8_lossy(bytes).into_owned(),
        _ => AssemblySites::OPERAND.to_string(),
    };
    statement.template.iter().map(piece).collect()
}
