//! Building the descriptions from which LLVM writes DWARF. Sizes and offsets are in bits.

use std::ptr::null_mut;

use inkwell::llvm_sys::{debuginfo::*, prelude::*};

use super::{Block, Context, Function, Global, Location, Metadata, Module, Value, array, count};

pub struct DebugBuilder<'c> {
    raw: LLVMDIBuilderRef,
    context: &'c Context,
    is_optimized: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Emission {
    Nothing,
    LineTables,
    Everything,
}

/// A name, and where it is declared.
#[derive(Clone, Copy)]
pub struct Declared<'a, 'c> {
    pub name: &'a str,
    pub file: Metadata<'c>,
    pub line: u32,
}

/// `DW_ATE_*`
#[derive(Clone, Copy)]
pub enum Encoding {
    Boolean = 2,
    Complex = 3,
    Float = 4,
    Signed = 5,
    SignedChar = 6,
    Unsigned = 7,
    UnsignedChar = 8,
}

/// `DW_TAG_*`
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tag {
    Enumeration = 0x04,
    Structure = 0x13,
    Union = 0x17,
    Const = 0x26,
    Volatile = 0x35,
    Restrict = 0x37,
    Atomic = 0x47,
}

/// A type's description, where `None` is `void`.
pub type DebugType<'c> = Option<Metadata<'c>>;

fn raw(ty: DebugType) -> LLVMMetadataRef {
    ty.map_or(null_mut(), |ty| ty.0)
}

/// Calls one of LLVM's `DIBuilder` functions. `[text]` stands for a pointer and a length.
macro_rules! describe {
    ($builder:ident, $function:ident($($argument:tt),*)) => {
        describe!(@ $function($builder.raw) $($argument)*)
    };
    (@ $function:ident($($done:expr),*) [$text:expr] $($rest:tt)*) => {
        describe!(@ $function($($done,)* $text.as_ptr().cast(), $text.len()) $($rest)*)
    };
    (@ $function:ident($($done:expr),*) $next:tt $($rest:tt)*) => {
        describe!(@ $function($($done,)* $next) $($rest)*)
    };
    (@ $function:ident($($done:expr),*)) => {
        Metadata::wrap(unsafe { $function($($done),*) })
    };
}

const NONE: LLVMMetadataRef = null_mut();

impl<'c> DebugBuilder<'c> {
    pub fn new(module: &Module<'c>, is_optimized: bool) -> Self {
        let raw = unsafe { LLVMCreateDIBuilder(module.raw()) };
        Self { raw, context: module.context(), is_optimized }
    }

    /// The value of the "Debug Info Version" module flag.
    pub fn format_version() -> u32 {
        unsafe { LLVMDebugMetadataVersion() }
    }

    pub fn file(&self, name: &str, directory: &str) -> Metadata<'c> {
        describe!(self, LLVMDIBuilderCreateFile([name], [directory]))
    }

    pub fn compile_unit(
        &self,
        file: Metadata<'c>,
        producer: &str,
        emission: Emission,
    ) -> Metadata<'c> {
        let language = LLVMDWARFSourceLanguage::LLVMDWARFSourceLanguageC11;
        let kind = match emission {
            Emission::Nothing => LLVMDWARFEmissionKind::LLVMDWARFEmissionKindNone,
            Emission::LineTables => LLVMDWARFEmissionKind::LLVMDWARFEmissionKindLineTablesOnly,
            Emission::Everything => LLVMDWARFEmissionKind::LLVMDWARFEmissionKindFull,
        };
        let (file, optimized) = (file.0, self.is_optimized.into());
        describe!(
            self,
            LLVMDIBuilderCreateCompileUnit(
                language,
                file,
                [producer],
                optimized,
                [""],
                0,
                [""],
                kind,
                0,
                0,
                0,
                [""],
                [""]
            )
        )
    }

    /// Describes `function`, whose body opens at `body_line`, and gives its outermost scope.
    pub fn function(
        &self,
        function: Function<'c>,
        Declared { name, file, line }: Declared<'_, 'c>,
        ty: Metadata<'c>,
        body_line: u32,
    ) -> Metadata<'c> {
        let (file, ty, is_local) = (file.0, ty.0, function.as_global().is_local().into());
        let (flags, optimized) = (LLVMDIFlagPrototyped, self.is_optimized.into());
        let scope = describe!(
            self,
            LLVMDIBuilderCreateFunction(
                file,
                [name],
                [""],
                file,
                line,
                ty,
                is_local,
                1,
                body_line,
                flags,
                optimized
            )
        );
        unsafe { LLVMSetSubprogram(function.0, scope.0) };
        scope
    }

    pub fn lexical_block(
        &self,
        parent: Metadata<'c>,
        file: Metadata<'c>,
        line: u32,
        column: u32,
    ) -> Metadata<'c> {
        let (parent, file) = (parent.0, file.0);
        describe!(self, LLVMDIBuilderCreateLexicalBlock(parent, file, line, column))
    }

    /// The part of `scope` that another file holds.
    pub fn scope_in_file(&self, scope: Metadata<'c>, file: Metadata<'c>) -> Metadata<'c> {
        let (scope, file) = (scope.0, file.0);
        describe!(self, LLVMDIBuilderCreateLexicalBlockFile(scope, file, 0))
    }

    pub fn location(&self, scope: Metadata<'c>, line: u32, column: u32) -> Location<'c> {
        let context = self.context.raw();
        Location::wrap(unsafe {
            LLVMDIBuilderCreateDebugLocation(context, line, column, scope.0, NONE)
        })
    }

    /// A variable of a function. Parameters have a `position`, which counts from 1.
    pub fn local(
        &self,
        scope: Metadata<'c>,
        Declared { name, file, line }: Declared<'_, 'c>,
        ty: DebugType<'c>,
        position: Option<u32>,
    ) -> Metadata<'c> {
        let (scope, file, ty, keep) = (scope.0, file.0, raw(ty), self.is_optimized.into());
        match position {
            Some(position) => describe!(
                self,
                LLVMDIBuilderCreateParameterVariable(
                    scope,
                    [name],
                    position,
                    file,
                    line,
                    ty,
                    keep,
                    0
                )
            ),
            None => describe!(
                self,
                LLVMDIBuilderCreateAutoVariable(scope, [name], file, line, ty, keep, 0, 0)
            ),
        }
    }

    /// Says, at the end of `block`, that `variable` lives at `address`.
    pub fn declare(
        &self,
        variable: Metadata<'c>,
        address: Value<'c>,
        at: Location<'c>,
        block: Block<'c>,
    ) {
        let (builder, address, variable, plain) =
            (self.raw, address.0, variable.0, self.empty_expression());
        match block.terminator() {
            Some(end) => unsafe {
                LLVMDIBuilderInsertDeclareRecordBefore(
                    builder, address, variable, plain, at.0, end.0,
                )
            },
            None => unsafe {
                LLVMDIBuilderInsertDeclareRecordAtEnd(
                    builder, address, variable, plain, at.0, block.0,
                )
            },
        };
    }

    pub fn global(
        &self,
        global: Global<'c>,
        scope: Metadata<'c>,
        Declared { name, file, line }: Declared<'_, 'c>,
        ty: DebugType<'c>,
    ) {
        let (scope, file, ty, is_local) = (scope.0, file.0, raw(ty), global.is_local().into());
        let plain = self.empty_expression();
        let variable = describe!(
            self,
            LLVMDIBuilderCreateGlobalVariableExpression(
                scope,
                [name],
                [""],
                file,
                line,
                ty,
                is_local,
                plain,
                NONE,
                0
            )
        );
        global.as_value().set_metadata("dbg", variable);
    }

    fn empty_expression(&self) -> LLVMMetadataRef {
        unsafe { LLVMDIBuilderCreateExpression(self.raw, null_mut(), 0) }
    }

    pub fn basic_type(&self, name: &str, size: u64, encoding: Encoding) -> Metadata<'c> {
        let encoding = encoding as u32;
        describe!(self, LLVMDIBuilderCreateBasicType([name], size, encoding, 0))
    }

    pub fn pointer_type(&self, pointee: DebugType<'c>, size: u64) -> Metadata<'c> {
        let pointee = raw(pointee);
        describe!(self, LLVMDIBuilderCreatePointerType(pointee, size, 0, 0, [""]))
    }

    pub fn qualified_type(&self, qualifier: Tag, ty: DebugType<'c>) -> Metadata<'c> {
        let (qualifier, ty) = (qualifier as u32, raw(ty));
        describe!(self, LLVMDIBuilderCreateQualifiedType(qualifier, ty))
    }

    pub fn typedef(
        &self,
        Declared { name, file, line }: Declared<'_, 'c>,
        ty: DebugType<'c>,
    ) -> Metadata<'c> {
        let (file, ty) = (file.0, raw(ty));
        describe!(self, LLVMDIBuilderCreateTypedef(ty, [name], file, line, NONE, 0))
    }

    /// `lengths` go from the outermost dimension in, with -1 for one that is unknown.
    pub fn array_type(
        &self,
        element: DebugType<'c>,
        lengths: &[i64],
        size: u64,
        is_vector: bool,
    ) -> Metadata<'c> {
        let range = |&length: &i64| describe!(self, LLVMDIBuilderGetOrCreateSubrange(0, length));
        let ranges: Vec<Metadata> = lengths.iter().map(range).collect();
        let (element, start, length) = (raw(element), array(&ranges), count(&ranges));
        let create =
            if is_vector { LLVMDIBuilderCreateVectorType } else { LLVMDIBuilderCreateArrayType };
        describe!(self, create(size, 0, element, start, length))
    }

    /// `types` are the result and the parameters. A final `None` stands for `...`.
    pub fn function_type(&self, types: &[DebugType<'c>]) -> Metadata<'c> {
        let types: Vec<_> = types.iter().copied().map(raw).collect();
        let (start, length) = (array(&types), count(&types));
        describe!(self, LLVMDIBuilderCreateSubroutineType(NONE, start, length, 0))
    }

    pub fn enumerator(&self, name: &str, value: i64, is_signed: bool) -> Metadata<'c> {
        let is_unsigned = (!is_signed).into();
        describe!(self, LLVMDIBuilderCreateEnumerator([name], value, is_unsigned))
    }

    pub fn enumeration_type(
        &self,
        Declared { name, file, line }: Declared<'_, 'c>,
        underlying: Metadata<'c>,
        size: u64,
        enumerators: &[Metadata<'c>],
    ) -> Metadata<'c> {
        let (file, base, start, length) =
            (file.0, underlying.0, array(enumerators), count(enumerators));
        describe!(
            self,
            LLVMDIBuilderCreateEnumerationType(
                NONE,
                [name],
                file,
                line,
                size,
                0,
                start,
                length,
                base
            )
        )
    }

    pub fn incomplete_type(
        &self,
        tag: Tag,
        Declared { name, file, line }: Declared<'_, 'c>,
    ) -> Metadata<'c> {
        let (tag, file) = (tag as u32, file.0);
        describe!(
            self,
            LLVMDIBuilderCreateForwardDecl(tag, [name], NONE, file, line, 0, 0, 0, [""])
        )
    }

    /// A stand-in for a struct or union, to which its members can refer.
    pub fn start_record(
        &self,
        tag: Tag,
        Declared { name, file, line }: Declared<'_, 'c>,
    ) -> Metadata<'c> {
        let (tag, file) = (tag as u32, file.0);
        describe!(
            self,
            LLVMDIBuilderCreateReplaceableCompositeType(
                tag,
                [name],
                NONE,
                file,
                line,
                0,
                0,
                0,
                0,
                [""]
            )
        )
    }

    /// A bit-field also has the offset of its `storage` unit.
    pub fn member(
        &self,
        record: Metadata<'c>,
        Declared { name, file, line }: Declared<'_, 'c>,
        ty: DebugType<'c>,
        bits: std::ops::Range<u64>,
        storage: Option<u64>,
    ) -> Metadata<'c> {
        let (record, file, ty) = (record.0, file.0, raw(ty));
        let (offset, size) = (bits.start, bits.end - bits.start);
        match storage {
            Some(storage) => describe!(
                self,
                LLVMDIBuilderCreateBitFieldMemberType(
                    record,
                    [name],
                    file,
                    line,
                    size,
                    offset,
                    storage,
                    0,
                    ty
                )
            ),
            None => describe!(
                self,
                LLVMDIBuilderCreateMemberType(record, [name], file, line, size, 0, offset, 0, ty)
            ),
        }
    }

    /// Replaces and deletes the stand-in from [`Self::start_record`].
    pub fn finish_record(
        &self,
        stand_in: Metadata<'c>,
        tag: Tag,
        Declared { name, file, line }: Declared<'_, 'c>,
        size: u64,
        members: &[Metadata<'c>],
    ) -> Metadata<'c> {
        let (file, start, length) = (file.0, array(members), count(members));
        let record: Metadata = if tag == Tag::Union {
            describe!(
                self,
                LLVMDIBuilderCreateUnionType(
                    NONE,
                    [name],
                    file,
                    line,
                    size,
                    0,
                    0,
                    start,
                    length,
                    0,
                    [""]
                )
            )
        } else {
            describe!(
                self,
                LLVMDIBuilderCreateStructType(
                    NONE,
                    [name],
                    file,
                    line,
                    size,
                    0,
                    0,
                    NONE,
                    start,
                    length,
                    0,
                    NONE,
                    [""]
                )
            )
        };
        unsafe { LLVMMetadataReplaceAllUsesWith(stand_in.0, record.0) };
        record
    }
}

/// Completes the descriptions.
impl Drop for DebugBuilder<'_> {
    fn drop(&mut self) {
        unsafe { LLVMDIBuilderFinalize(self.raw) };
        unsafe { LLVMDisposeDIBuilder(self.raw) }
    }
}
