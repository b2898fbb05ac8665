//! Modules: their symbols, their data layout, and reading, checking and printing them.

use std::{fmt, iter, mem::ManuallyDrop, ptr};

use inkwell::llvm_sys::{core::*, ir_reader::LLVMParseIRInContext2, prelude::*, target::*};

use super::{
    Argument, Context, Function, Global, Linkage, Metadata, Type, TypeKind, Value, borrow_text,
    c_string, call, handle, take_text,
};

pub struct Module<'c> {
    /// The context frees it, so that handles into it stay valid.
    pub(super) owner: ManuallyDrop<inkwell::module::Module<'c>>,
    context: &'c Context,
}

impl Argument<LLVMModuleRef> for &Module<'_> {
    fn raw(self) -> LLVMModuleRef {
        self.owner.as_mut_ptr()
    }
}

handle! {
    /// A module, as a handle leads back to it.
    ModuleRef(LLVMModuleRef)
}

handle!(DataLayout(LLVMTargetDataRef));

impl<'c> ModuleRef<'c> {
    pub(super) fn function(self, name: &str) -> Option<Function<'c>> {
        Function::nullable(call!(LLVMGetNamedFunctionWithLength(self, [name])))
    }

    pub(super) fn add_function(self, name: &str, ty: Type<'c>) -> Function<'c> {
        assert_eq!(ty.kind(), TypeKind::Function);
        Function::wrap(call!(LLVMAddFunction(self, &*c_string(name), ty)))
    }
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
        Self { owner: ManuallyDrop::new(context.owner.create_module(name)), context }
    }

    /// Reads textual IR or bitcode, without verifying it. An error is LLVM's own message, which
    /// for text starts with `name:line:column: error: `.
    pub fn parse(context: &'c Context, name: &str, bytes: &[u8]) -> Result<Self, String> {
        let (mut module, mut error) = (ptr::null_mut(), ptr::null_mut());
        let (start, name) = (bytes.as_ptr().cast(), c_string(name));
        // SAFETY: the parser only borrows the buffer, and hands over either a module or a message.
        unsafe {
            let input =
                LLVMCreateMemoryBufferWithMemoryRangeCopy(start, bytes.len(), name.as_ptr());
            let failed = LLVMParseIRInContext2(context.raw(), input, &mut module, &mut error) != 0;
            LLVMDisposeMemoryBuffer(input);
            if failed {
                return Err(take_text(error));
            }
            Ok(Self { owner: ManuallyDrop::new(inkwell::module::Module::new(module)), context })
        }
    }

    fn data_layout(&self) -> DataLayout<'_> {
        DataLayout::wrap(call!(LLVMGetModuleDataLayout(self)))
    }

    pub fn duplicate(&self) -> Self {
        let copy = call!(LLVMCloneModule(self));
        // SAFETY: the copy is a new module of the same context, which frees it.
        let owner = unsafe { inkwell::module::Module::new(copy) };
        Self { owner: ManuallyDrop::new(owner), context: self.context }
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

    /// The distance in bytes between the elements of an array of `ty`: the least, if it is scalable.
    pub fn size_of(&self, ty: Type<'c>) -> u64 {
        let is_scalable = |ty: Type| ty.is_scalable() || ty.kind() == TypeKind::Target;
        if is_scalable(ty) {
            ty.bits().div_ceil(8).into()
        } else if ty.fields().next().is_some_and(is_scalable) {
            ty.fields().map(|part| self.size_of(part)).sum()
        } else {
            call!(LLVMABISizeOfType(self.data_layout(), ty))
        }
    }

    pub fn alignment_of(&self, ty: Type<'c>) -> u64 {
        call!(LLVMABIAlignmentOfType(self.data_layout(), ty)).into()
    }

    pub fn offset_of(&self, structure: Type<'c>, field: u32) -> u64 {
        assert!((field as usize) < structure.fields().len());
        // SAFETY: this is a structure that has the field.
        unsafe { LLVMOffsetOfElement(self.data_layout().0, structure.0, field) }
    }

    /// The current function may be erased along the way, but not the next.
    pub fn functions(&self) -> impl Iterator<Item = Function<'c>> + use<'c> {
        let first = Function::nullable(call!(LLVMGetFirstFunction(self)));
        iter::successors(first, |&each| Function::nullable(call!(LLVMGetNextFunction(each))))
    }

    pub fn variables(&self) -> impl Iterator<Item = Global<'c>> + use<'c> {
        let first = Global::nullable(call!(LLVMGetFirstGlobal(self)));
        // SAFETY: only variables are in this list.
        iter::successors(first, |each| Global::nullable(unsafe { LLVMGetNextGlobal(each.0) }))
    }

    pub fn function(&self, name: &str) -> Option<Function<'c>> {
        ModuleRef::wrap(self.raw()).function(name)
    }

    /// The function, variable or alias that has this name.
    pub fn global(&self, name: &str) -> Option<Global<'c>> {
        (self.function(name).map(Function::as_global))
            .or_else(|| Global::nullable(call!(LLVMGetNamedGlobalWithLength(self, [name]))))
            .or_else(|| Global::nullable(call!(LLVMGetNamedGlobalAlias(self, [name]))))
    }

    /// A name that is taken gets a numeric suffix, here and in the next two methods.
    pub fn add_function(&self, name: &str, ty: Type<'c>) -> Function<'c> {
        ModuleRef::wrap(self.raw()).add_function(name, ty)
    }

    pub fn add_variable(&self, name: &str, ty: Type<'c>) -> Global<'c> {
        Global::wrap(call!(LLVMAddGlobal(self, ty, &*c_string(name))))
    }

    pub fn add_alias(&self, name: &str, ty: Type<'c>, target: Value<'c>) -> Global<'c> {
        Global::wrap(call!(LLVMAddAlias2(self, ty, 0, target, &*c_string(name))))
    }

    /// A function whose address the loader gets by calling `resolver`.
    pub fn add_indirect_function(
        &self,
        name: &str,
        ty: Type<'c>,
        resolver: Value<'c>,
    ) -> Global<'c> {
        Global::wrap(call!(LLVMAddGlobalIFunc(self, [name], ty, 0, resolver)))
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
    pub fn assembly(&self) -> String {
        let mut length = 0;
        // SAFETY: the text is copied at once.
        unsafe { borrow_text(LLVMGetModuleInlineAsm(self.raw(), &mut length), length) }.to_owned()
    }

    pub fn append_assembly(&self, text: &[u8]) {
        call!(LLVMAppendModuleInlineAsm(self, [text]))
    }

    pub fn add_flag(&self, merge: FlagMerge, key: &str, value: u32) {
        let number = |number: u32| self.context.const_i32(number).as_metadata();
        let flag = [number(merge as u32), self.context.metadata_string(key), number(value)];
        self.add_named_metadata("llvm.module.flags", self.context.metadata_node(&flag));
    }

    pub fn has_flag(&self, key: &str) -> bool {
        !call!(LLVMGetModuleFlag(self, [key])).is_null()
    }

    pub fn named_metadata(&self, name: &str) -> Vec<Metadata<'c>> {
        let name = c_string(name);
        let mut nodes =
            vec![ptr::null_mut(); call!(LLVMGetNamedMetadataNumOperands(self, &*name)) as usize];
        // SAFETY: there is room for as many as LLVM has just said.
        unsafe { LLVMGetNamedMetadataOperands(self.raw(), name.as_ptr(), nodes.as_mut_ptr()) };
        nodes.into_iter().map(|node| Value::wrap(node).as_metadata()).collect()
    }

    pub fn add_named_metadata(&self, name: &str, node: Metadata<'c>) {
        let node = self.context.metadata_value(node);
        call!(LLVMAddNamedMetadataOperand(self, &*c_string(name), node))
    }
}

/// Textual IR.
impl fmt::Display for Module<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.owner.print_to_string().to_string_lossy())
    }
}
