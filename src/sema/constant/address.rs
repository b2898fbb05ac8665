//! Addresses that the linker can compute, and the contents of objects that never change.

use std::ptr;

use crate::{
    sema::{Sema, Value},
    support::limits::recurse,
    tree::{
        AddressBase, BinaryOperator, Builtin, Comparison, Constant, Definition, ExprKind, Global,
        GlobalFlags, Initializer, Linkage, Part, Place, PlaceKind,
    },
};

impl<'t> Sema<'_, 't> {
    /// The value of an expression as the initializer of a static object.
    pub(in crate::sema) fn static_value(&self, value: Value<'t>) -> Option<Constant<'t>> {
        recurse(|| match value.kind {
            ExprKind::Constant(&constant) => Some(constant),
            // Where a constant is needed, there is no waiting for the optimizer's answer.
            ExprKind::Builtin(Builtin::IsConstant, _) => Some(Constant::Int(0)),
            ExprKind::Builtin(Builtin::ObjectSize(kind), _) => {
                Some(Constant::Int(value.ty.as_int()?.wrap(kind.unknown().into())))
            }
            ExprKind::Address(place) => self.static_address(place),
            ExprKind::Load(place) => {
                let (initializer, offset) = self.fixed_contents(place)?;
                self.scalar_at(initializer, offset, place)
            }
            ExprKind::Offset { pointer, index, step } => {
                displace(self.static_value(pointer)?, index.as_integer()?, step.size())
            }
            ExprKind::Distance { end, start, step } => {
                distance(self.static_value(end)?, self.static_value(start)?, step)
            }
            ExprKind::Convert(operand) => match self.static_value(operand)? {
                Constant::Address(..) if value.ty.is_bool() => {
                    self.is_never_null(operand).then_some(Constant::Int(1))
                }
                address @ Constant::Address(..) => {
                    let is_wide = value.ty.size() == self.known.size.size();
                    (is_wide && !value.ty.is_float()).then_some(address)
                }
                distance @ Constant::LabelDistance(..) => value.ty.is_integer().then_some(distance),
                other => super::convert(
                    self.arena,
                    other,
                    operand.ty,
                    value.ty,
                    self.constant_direction(),
                ),
            },
            ExprKind::Bitcast(operand) => {
                let bytes = super::to_bytes(self.static_value(operand)?, operand.ty)?;
                super::from_bytes(self.arena, &bytes, value.ty)
            }
            ExprKind::Unary(operator, operand) => {
                super::unary(self.arena, operator, self.static_value(operand)?, value.ty)
            }
            ExprKind::Binary(operator, left, right) => {
                match (operator, self.static_value(left)?, self.static_value(right)?) {
                    (BinaryOperator::Add, base @ Constant::Address(..), Constant::Int(n))
                    | (BinaryOperator::Add, Constant::Int(n), base @ Constant::Address(..)) => {
                        displace(base, n, 1)
                    }
                    (BinaryOperator::Subtract, base @ Constant::Address(..), Constant::Int(n)) => {
                        displace(base, n.wrapping_neg(), 1)
                    }
                    (BinaryOperator::Subtract, end @ Constant::Address(..), start) => {
                        distance(end, start, 1)
                    }
                    (_, a, b) => super::binary(
                        self.arena,
                        operator,
                        a,
                        b,
                        value.ty,
                        self.constant_direction(),
                    ),
                }
            }
            ExprKind::Compare(how, left, right) if value.ty.is_bool() => {
                Some(Constant::Int(self.static_comparison(how, left, right)?.into()))
            }
            ExprKind::And(left, right) | ExprKind::Or(left, right) => {
                let decides = matches!(value.kind, ExprKind::Or(..));
                let Constant::Int(truth) = self.static_value(left)? else { return None };
                if (truth != 0) == decides {
                    Some(Constant::Int(truth))
                } else {
                    self.static_value(right)
                }
            }
            ExprKind::Conditional { condition, then, otherwise } => {
                let Constant::Int(truth) = self.static_value(condition)? else { return None };
                self.static_value(if truth == 0 { otherwise } else { then })
            }
            ExprKind::Comma(first, second) if !first.has_side_effects() => {
                self.static_value(second)
            }
            ExprKind::Call(call) => self.static_row_value(call),
            ExprKind::Splat(element) => {
                let lanes = value.ty.as_vector()?.lanes as usize;
                super::elements(self.arena, vec![self.static_value(element); lanes])
            }
            ExprKind::Compose(parts) => {
                super::elements(self.arena, parts.iter().map(|part| self.static_value(part)))
            }
            _ => None,
        })
    }

    fn static_comparison(
        &self,
        how: Comparison,
        left: Value<'t>,
        right: Value<'t>,
    ) -> Option<bool> {
        let is_equality = matches!(how, Comparison::Equal | Comparison::NotEqual);
        match (self.static_value(left)?, self.static_value(right)?) {
            (Constant::Address(base, _), Constant::Int(0))
            | (Constant::Int(0), Constant::Address(base, _)) => {
                (is_equality && !is_weak(base)).then_some(how == Comparison::NotEqual)
            }
            (a @ Constant::Address(..), b) => {
                super::compare(how, distance(a, b, 1)?, Constant::Int(0), self.known.ptrdiff)
            }
            (a, b) => super::compare(how, a, b, left.ty),
        }
    }

    pub(in crate::sema) fn static_address(&self, place: &'t Place<'t>) -> Option<Constant<'t>> {
        let (root, offset) = root_of(place)?;
        let base = match root.kind {
            PlaceKind::Global(global) if !global.has(GlobalFlags::THREAD_LOCAL) => {
                Constant::Address(AddressBase::Global(global), 0)
            }
            PlaceKind::Deref(pointer) => self.static_value(pointer)?,
            _ => return None,
        };
        displace(base, offset, 1)
    }

    /// The address of a place under a constant pointer, as in the classic `offsetof` macro.
    pub(in crate::sema) fn absolute_address(&self, place: &'t Place<'t>) -> Option<Constant<'t>> {
        let (root, offset) = root_of(place)?;
        let PlaceKind::Deref(pointer) = root.kind else { return None };
        let address = Constant::Int(pointer.as_integer()?.wrapping_add(offset));
        super::convert(self.arena, address, self.known.size, pointer.ty, self.constant_direction())
    }

    pub(in crate::sema) fn is_never_null(&self, pointer: Value<'t>) -> bool {
        matches!(self.static_value(pointer), Some(Constant::Address(base, _)) if !is_weak(base))
    }

    /// The value of a `const` arithmetic variable that was initialized with a constant.
    pub(in crate::sema) fn constant_in(&self, place: &'t Place<'t>) -> Option<&'t Constant<'t>> {
        if !place.ty.is_const() || place.ty.is_volatile() || !place.ty.is_arithmetic() {
            return None;
        }
        let initializer = match place.kind {
            PlaceKind::Local(local) => self.frame.constants.get(&local.id)?,
            PlaceKind::Global(global) => fixed_initializer(global)?,
            _ => return None,
        };
        let [Part { value, .. }] = initializer.parts else { return None };
        value.as_constant().filter(|constant| !matches!(constant, Constant::Address(..)))
    }

    /// The initializer that a place still holds when read, and the place's offset in it.
    pub(in crate::sema) fn fixed_contents(
        &self,
        place: &'t Place<'t>,
    ) -> Option<(&'t Initializer<'t>, u64)> {
        let (root, mut offset) = root_of(place).filter(|_| !place.ty.is_volatile())?;
        let initializer = match root.kind {
            PlaceKind::Temporary(_, initializer) => initializer,
            PlaceKind::Local(local) => self.frame.constants.get(&local.id)?,
            _ => {
                let Constant::Address(AddressBase::Global(global), start) =
                    self.static_address(root)?
                else {
                    return None;
                };
                offset += i128::from(start);
                fixed_initializer(global)?
            }
        };
        let offset = u64::try_from(offset).ok()?;
        (offset.checked_add(place.ty.size())? <= initializer.size).then_some((initializer, offset))
    }

    fn scalar_at(
        &self,
        initializer: &Initializer<'t>,
        offset: u64,
        place: &Place<'t>,
    ) -> Option<Constant<'t>> {
        let (ty, end) = (place.ty.unqualified(), offset + place.ty.size());
        if place.bit_field().is_some() || !(ty.is_scalar() || ty.as_vector().is_some()) {
            return None;
        }
        let overlaps =
            |part: &&Part| part.offset < end && offset < part.offset + part.value.ty.size();
        let mut bytes = vec![0; ty.size() as usize];
        for part in initializer.parts.iter().filter(overlaps) {
            let constant = self.static_value(part.value).filter(|_| part.bit_field.is_none())?;
            if part.offset == offset && part.value.ty == ty {
                return Some(constant);
            }
            let stored = (part.offset..).zip(super::to_bytes(constant, part.value.ty)?);
            for (at, byte) in stored.filter(|(at, _)| (offset..end).contains(at)) {
                bytes[(at - offset) as usize] = byte;
            }
        }
        super::from_bytes(self.arena, &bytes, ty)
    }
}

/// The variable or dereference that a place is part of, and its constant offset in it.
fn root_of<'t>(mut place: &'t Place<'t>) -> Option<(&'t Place<'t>, i128)> {
    let mut offset: i128 = 0;
    loop {
        let (base, step) = match place.kind {
            PlaceKind::Field(base, field) => (base, field.offset.into()),
            PlaceKind::Element(base, index) => {
                (base, index.as_integer()?.checked_mul(place.ty.size().into())?)
            }
            PlaceKind::MatrixElement { .. }
            | PlaceKind::MatrixBlock { .. }
            | PlaceKind::Swizzle(..) => return None,
            _ => return Some((place, offset)),
        };
        (place, offset) = (base, offset.checked_add(step)?);
    }
}

fn fixed_initializer<'t>(global: &Global<'t>) -> Option<&'t Initializer<'t>> {
    let Definition::Object(initializer) = global.definition.get()? else { return None };
    let is_literal = global.properties.get().linkage == Linkage::Private;
    (is_literal || (global.has(GlobalFlags::READ_ONLY) && !global.has(GlobalFlags::WEAK)))
        .then_some(initializer)
}

fn is_weak(base: AddressBase) -> bool {
    matches!(base, AddressBase::Global(global) if global.has(GlobalFlags::WEAK))
}

fn displace(address: Constant, count: i128, step: u64) -> Option<Constant> {
    let bytes = count.wrapping_mul(step.into());
    match address {
        Constant::Address(base, offset) => {
            Some(Constant::Address(base, offset.wrapping_add(bytes as i64)))
        }
        Constant::Int(address) => Some(Constant::Int(address.wrapping_add(bytes))),
        _ => None,
    }
}

fn distance<'t>(end: Constant<'t>, start: Constant<'t>, step: u64) -> Option<Constant<'t>> {
    use AddressBase::{Global, Label};
    let bytes = match (end, start) {
        (Constant::Int(end), Constant::Int(start)) => end.wrapping_sub(start) as i64,
        (Constant::Address(Global(a), end), Constant::Address(Global(b), start))
            if ptr::eq(a, b) =>
        {
            end.wrapping_sub(start)
        }
        (Constant::Address(Label(a), 0), Constant::Address(Label(b), 0)) if step == 1 => {
            return Some(Constant::LabelDistance(a, b));
        }
        _ => return None,
    };
    Some(Constant::Int(i128::from(bytes) / i128::from(step)))
}
