//! Modules: their symbols, their data layout, and reading, checking and printing them.

use std::{fmt, iter, ptr};

use inkwell::llvm_sys::{core::*, ir_reader::LLVMParseIRInContext2, prelude::*, target::*};

use super::{
    Context, Function, Global, Linkage, Metadata, Type, Value, borrow_text, c_string, take_text,
};

pub struct Module<'c> {
    pub(super) owner: inkwell::module::Module<'c>,
    context: &'c Context,
}

/// What linking two modules does with a flag that both have.
#[derive(Clone, Copy, Debug)]
pub enum FlagMerge {
    Error = 1,
    Warning = 2,
    Max = 7,
    Min = 8,
}

impl<'c> Module<'c> {
    pub fn new(context: &'c Context, name: &str) -> Self {
        Self { owner: context.owner.create_module(name), context }
    }

    /// Reads textual IR or bitcode, without verifying it. An error is LLVM's own message, which
    /// for text starts with `name:line:column: error: `.
    pub fn parse(context: &'c Context, name: &str, bytes: &[u8]) -> Result<Self, String> {
        let (mut module, mut error) = (ptr::null_mut(), ptr::null_mut());
        let (start, name) = (bytes.as_ptr().cast(), c_string(name));
        unsafe {
            let input =
                LLVMCreateMemoryBufferWithMemoryRangeCopy(start, bytes.len(), name.as_ptr());
            let failed = LLVMParseIRInContext2(context.raw(), input, &mut module, &mut error) != 0;
            LLVMDisposeMemoryBuffer(input);
            if failed {
                return Err(take_text(error));
            }
            Ok(Self { owner: inkwell::module::Module::new(module), context })
        }
    }

    pub(super) fn raw(&self) -> LLVMModuleRef {
        self.owner.as_mut_ptr()
    }

    pub fn context(&self) -> &'c Context {
        self.context
    }

    pub fn verify(&self) -> Result<(), String> {
        self.owner.verify().map_err(|report| report.to_string())
    }

    pub fn bitcode(&self) -> Vec<u8> {
        self.owner.write_bitcode_to_memory().as_slice().to_vec()
    }

    pub fn source_name(&self) -> String {
        self.owner.get_source_file_name().to_string_lossy().into_owned()
    }

    /// Empty if the module names none.
    pub fn triple(&self) -> String {
        self.owner.get_triple().as_str().to_string_lossy().into_owned()
    }

    /// The distance in bytes between the elements of an array of `ty`.
    pub fn size_of(&self, ty: Type<'c>) -> u64 {
        unsafe { LLVMABISizeOfType(LLVMGetModuleDataLayout(self.raw()), ty.0) }
    }

    pub fn alignment_of(&self, ty: Type<'c>) -> u64 {
        unsafe { LLVMABIAlignmentOfType(LLVMGetModuleDataLayout(self.raw()), ty.0) }.into()
    }

    pub fn offset_of(&self, structure: Type<'c>, field: u32) -> u64 {
        assert!((field as usize) < structure.fields().len());
        unsafe { LLVMOffsetOfElement(LLVMGetModuleDataLayout(self.raw()), structure.0, field) }
    }

    /// The current function may be erased along the way, but not the next.
    pub fn functions(&self) -> impl Iterator<Item = Function<'c>> + use<'c> {
        let first = Function::nullable(unsafe { LLVMGetFirstFunction(self.raw()) });
        iter::successors(first, |each| Function::nullable(unsafe { LLVMGetNextFunction(each.0) }))
    }

    pub(super) fn variables(&self) -> impl Iterator<Item = Global<'c>> + use<'c> {
        let first = Global::nullable(unsafe { LLVMGetFirstGlobal(self.raw()) });
        iter::successors(first, |each| Global::nullable(unsafe { LLVMGetNextGlobal(each.0) }))
    }

    pub fn function(&self, name: &str) -> Option<Function<'c>> {
        find_function(self.raw(), name)
    }

    /// The function, variable or alias that has this name.
    pub fn global(&self, name: &str) -> Option<Global<'c>> {
        let (module, start, length) = (self.raw(), name.as_ptr().cast(), name.len());
        (self.function(name).map(Function::as_global))
            .or_else(|| {
                Global::nullable(unsafe { LLVMGetNamedGlobalWithLength(module, start, length) })
            })
            .or_else(|| Global::nullable(unsafe { LLVMGetNamedGlobalAlias(module, start, length) }))
    }

    /// A name that is taken gets a numeric suffix, here and in the next two methods.
    pub fn add_function(&self, name: &str, ty: Type<'c>) -> Function<'c> {
        Function::wrap(unsafe { LLVMAddFunction(self.raw(), c_string(name).as_ptr(), ty.0) })
    }

    pub fn add_variable(&self, name: &str, ty: Type<'c>) -> Global<'c> {
        Global::wrap(unsafe { LLVMAddGlobal(self.raw(), ty.0, c_string(name).as_ptr()) })
    }

    pub fn add_alias(&self, name: &str, ty: Type<'c>, target: Value<'c>) -> Global<'c> {
        let name = c_string(name);
        Global::wrap(unsafe { LLVMAddAlias2(self.raw(), ty.0, 0, target.0, name.as_ptr()) })
    }

    /// A function whose address the loader gets by calling `resolver`.
    pub fn add_indirect_function(
        &self,
        name: &str,
        ty: Type<'c>,
        resolver: Value<'c>,
    ) -> Global<'c> {
        let (start, length) = (name.as_ptr().cast(), name.len());
        Global::wrap(unsafe { LLVMAddGlobalIFunc(self.raw(), start, length, ty.0, 0, resolver.0) })
    }

    /// A private, read-only variable whose address does not matter.
    pub fn add_constant(&self, name: &str, value: Value<'c>, alignment: u64) -> Global<'c> {
        let global = self.add_variable(name, value.ty());
        global.set_initializer(value);
        global.set_linkage(Linkage::Private);
        global.set_read_only();
        global.set_unnamed_address();
        global.as_value().set_alignment(alignment);
        global
    }

    /// The top-level assembly, which may define symbols of its own.
    pub(super) fn assembly(&self) -> &str {
        let mut length = 0;
        unsafe { borrow_text(LLVMGetModuleInlineAsm(self.raw(), &mut length), length) }
    }

    pub fn append_assembly(&self, text: &[u8]) {
        unsafe { LLVMAppendModuleInlineAsm(self.raw(), text.as_ptr().cast(), text.len()) }
    }

    pub fn add_flag(&self, merge: FlagMerge, key: &str, value: u32) {
        let number = |number: u32| self.context.const_i32(number).as_metadata();
        let flag = [number(merge as u32), self.context.metadata_string(key), number(value)];
        self.add_named_metadata("llvm.module.flags", self.context.metadata_node(&flag));
    }

    pub fn has_flag(&self, key: &str) -> bool {
        !unsafe { LLVMGetModuleFlag(self.raw(), key.as_ptr().cast(), key.len()) }.is_null()
    }

    pub fn add_named_metadata(&self, name: &str, node: Metadata<'c>) {
        let node = self.context.metadata_value(node);
        unsafe { LLVMAddNamedMetadataOperand(self.raw(), c_string(name).as_ptr(), node.0) }
    }
}

pub(super) fn find_function<'c>(module: LLVMModuleRef, name: &str) -> Option<Function<'c>> {
    let start = name.as_ptr().cast();
    Function::nullable(unsafe { LLVMGetNamedFunctionWithLength(module, start, name.len()) })
}

/// Textual IR.
impl fmt::Display for Module<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.owner.print_to_string().to_string_lossy())
    }
}
