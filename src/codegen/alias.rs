//! Type-based alias analysis: the metadata that says which accesses cannot overlap.
//!
//! The types form a tree under `char`, which aliases everything. An access to a member also names
//! the outermost struct and the offset in it, so that two `int` members stay apart.

use std::{cell::RefCell, iter};

use crate::{
    llvm::{Context, Metadata},
    support::{HashMap, limits::recurse},
    types::{Field, IntRank, IntType, Record, Type, TypeKind},
};

/// What is known of the object at an address.
#[derive(Clone, Copy)]
pub enum Access<'t> {
    /// Nothing: it may overlap an object of any type.
    Any,
    /// It has the type with which it is accessed.
    Typed,
    Member {
        of: &'t Record<'t>,
        offset: u64,
    },
}

impl<'t> Access<'t> {
    /// The access to a whole object of this type.
    pub fn to(ty: Type<'t>) -> Self {
        if may_alias(ty) { Self::Any } else { Self::Typed }
    }

    pub fn member(self, record: &'t Record<'t>, field: &Field<'t>) -> Self {
        match self {
            _ if record.is_union || may_alias(field.ty) => Self::Any,
            Self::Any => Self::Any,
            Self::Typed => Self::Member { of: record, offset: field.offset },
            Self::Member { of, offset } => Self::Member { of, offset: offset + field.offset },
        }
    }

    /// The access to an element of an array or a matrix.
    pub fn element(self, element: Type<'t>) -> Self {
        if matches!(self, Self::Any) { self } else { Self::to(element) }
    }
}

fn may_alias(ty: Type) -> bool {
    ty.alias().is_some_and(|alias| alias.may_alias)
        || ty.as_record().and_then(Record::body).is_some_and(|body| body.may_alias)
}

pub struct Aliasing<'c, 't> {
    context: &'c Context,
    character: Metadata<'c>,
    nodes: RefCell<HashMap<Type<'t>, Metadata<'c>>>,
    structures: RefCell<HashMap<&'t Record<'t>, Metadata<'c>>>,
}

impl<'c, 't> Aliasing<'c, 't> {
    pub fn new(context: &'c Context) -> Self {
        // These are clang's names, so that modules from the two compilers can be optimized together.
        let root = context.metadata_node(&[context.metadata_string("Simple C/C++ TBAA")]);
        let character = child(context, root, "omnipotent char");
        Self { context, character, nodes: RefCell::default(), structures: RefCell::default() }
    }

    /// The `!tbaa` of a load or store, unless it may alias anything.
    pub fn tag(&self, access: Access<'t>, ty: Type<'t>) -> Option<Metadata<'c>> {
        let scalar = self.node(ty);
        let (base, offset) = match access {
            Access::Any => return None,
            Access::Typed if scalar == self.character => return None,
            Access::Typed => (scalar, 0),
            Access::Member { of, offset } => (self.structure(of), offset),
        };
        let offset = self.context.const_i64(offset).as_metadata();
        Some(self.context.metadata_node(&[base, scalar, offset]))
    }

    /// The tag for `errno`, which is all that the math functions write.
    pub fn errno_tag(&self) -> Metadata<'c> {
        let int = child(self.context, self.character, "int");
        self.context.metadata_node(&[int, int, self.context.const_i64(0).as_metadata()])
    }

    fn node(&self, ty: Type<'t>) -> Metadata<'c> {
        if let Some(&known) = self.nodes.borrow().get(&ty) {
            return known;
        }
        let node = match ty.kind() {
            TypeKind::Pointer(_) => self.pointer(ty),
            TypeKind::Record(record) if !record.is_union => self.structure(record),
            TypeKind::Matrix(matrix) => self.node(matrix.element),
            _ => match scalar_name(ty).as_deref() {
                None | Some("char") => self.character,
                Some(name) => child(self.context, self.character, name),
            },
        };
        self.nodes.borrow_mut().insert(ty, node);
        node
    }

    /// Pointers differ by their depth and by what they finally point to, if that has a name.
    fn pointer(&self, ty: Type<'t>) -> Metadata<'c> {
        let pointees = iter::successors(ty.pointee(), |pointee| pointee.array_base().pointee());
        let (depth, base) = (1..).zip(pointees).last().unwrap_or((1, ty));
        let any = (2..=depth)
            .fold(child(self.context, self.character, "any pointer"), |parent, depth| {
                child(self.context, parent, &format!("any p{depth} pointer"))
            });
        let base = base.array_base();
        let name = match base.as_record() {
            Some(record) => record.tag.map(|tag| format!("_ZTS{}{tag}", tag.len())),
            None => scalar_name(base).map(|name| name.replace("char", "omnipotent char")),
        };
        name.map_or(any, |name| child(self.context, any, &format!("p{depth} {name}")))
    }

    fn structure(&self, record: &'t Record<'t>) -> Metadata<'c> {
        if let Some(&known) = self.structures.borrow().get(record) {
            return known;
        }
        let mut operands = vec![self.context.metadata_string(record.tag.as_deref().unwrap_or(""))];
        for field in record.fields() {
            if field.bit_field.is_none() && field.ty.size() > 0 {
                let node = if may_alias(field.ty) {
                    self.character
                } else {
                    recurse(|| self.node(field.ty))
                };
                operands.extend([node, self.context.const_i64(field.offset).as_metadata()]);
            }
        }
        let node =
            if operands.len() > 1 { self.context.metadata_node(&operands) } else { self.character };
        self.structures.borrow_mut().insert(record, node);
        node
    }
}

fn child<'c>(context: &'c Context, parent: Metadata<'c>, name: &str) -> Metadata<'c> {
    context.metadata_node(&[
        context.metadata_string(name),
        parent,
        context.const_i64(0).as_metadata(),
    ])
}

/// One name for the signed and the unsigned variant of a type.
fn scalar_name(ty: Type) -> Option<String> {
    match ty.as_int() {
        Some(int) if matches!(int.rank, IntRank::PlainChar | IntRank::Char) => Some("char".into()),
        Some(int) => Some(IntType { is_signed: true, ..int }.to_string()),
        None => ty.as_float().map(|float| float.name().into()),
    }
}
