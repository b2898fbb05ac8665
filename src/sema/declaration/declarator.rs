//! Declarators: pointers, arrays and functions derived from the specifiers' type.

use std::ptr;

use super::{
    Attributes,
    attribute::is_condition,
    specifiers::{self, Context, Specifiers},
};
use crate::{
    dialect::Standard,
    sema::{Checked, Reported, Sema, scalable::SizedUse, scope::Entity},
    source::Span,
    support::limits::recurse,
    syntax::ast::{self, ArrayLength, DerivationKind, SpecifierKind},
    tree::{Builtin, GlobalFlags, Local, PlaceKind},
    types::{Length, Protocol, Qualifiers, Signature, Type, TypeKind},
};

/// A parameter list whose scope is still open.
pub struct Parameters<'t> {
    pub locals: Vec<&'t Local<'t>>,
    pub is_variadic: bool,
    pub has_prototype: bool,
}

impl<'t> Sema<'_, 't> {
    pub(in crate::sema) fn type_name(&mut self, name: &ast::TypeName) -> Checked<Type<'t>> {
        let specifiers = recurse(|| self.specifiers(name.specifiers, Context::TypeOnly, name.span));
        let (ty, _) = self.declarator(&specifiers, &name.declarator);
        if ty.is_error() { Err(Reported) } else { Ok(ty) }
    }

    /// The declared type, and all the attributes that apply to the declaration.
    pub(super) fn declarator(
        &mut self,
        specifiers: &Specifiers<'t>,
        declarator: &ast::Declarator,
    ) -> (Type<'t>, Attributes<'t>) {
        let (ty, attributes) = self.derived_type(specifiers, declarator, declarator.derivations);
        (self.with_convention(ty, attributes.convention), attributes)
    }

    /// The same for only some of the declarator's derivations.
    pub(super) fn derived_type(
        &mut self,
        specifiers: &Specifiers<'t>,
        declarator: &ast::Declarator,
        derivations: &[ast::Derivation],
    ) -> (Type<'t>, Attributes<'t>) {
        self.lint_result_qualifiers(specifiers.qualifiers, declarator);
        let mut attributes = specifiers.attributes;
        let own = declarator.derivations.first();
        // A function's conditions wait for its parameters.
        let is_function = own.is_some_and(|it| matches!(it.kind, DerivationKind::Function(_)));
        for attribute in
            declarator.attributes.iter().filter(|it| !(is_function && is_condition(it)))
        {
            self.attribute(&mut attributes, attribute);
        }
        let mut ty = specifiers.ty.unwrap_or(self.known.error);
        if let Some((shape, span)) = attributes.shape.filter(|_| !ty.is_error()) {
            ty = self.reshape(ty, shape, span).unwrap_or(self.known.error);
        }
        for derivation in derivations.iter().rev() {
            let of = own.is_some_and(|own| ptr::eq(own, derivation)).then_some(declarator);
            let derived = recurse(|| self.derive(ty, derivation, of, &mut attributes));
            ty = derived.unwrap_or(self.known.error);
        }
        if attributes.flags.contains(GlobalFlags::NORETURN) {
            self.remembered.may_not_return.extend(ty.pointee());
        }
        self.remembered.nonstrings.extend(attributes.is_nonstring.then_some(ty));
        let constant = declarator.name.filter(|_| attributes.is_constexpr);
        self.remembered.constexprs.extend(constant.map(|name| name.span));
        (ty, attributes)
    }

    /// `declarator` is present for the derivation that is next to its name.
    fn derive(
        &mut self,
        ty: Type<'t>,
        derivation: &ast::Derivation,
        declarator: Option<&ast::Declarator>,
        attributes: &mut Attributes<'t>,
    ) -> Checked<Type<'t>> {
        let span = derivation.span;
        match derivation.kind {
            DerivationKind::Function(list) => {
                let lengths = self.frame.pending_lengths.len();
                let parameters = self.open_parameters(list, &[]);
                match declarator {
                    Some(declarator) => self.read_contract(attributes, declarator, &parameters),
                    None if parameters.locals.iter().any(|it| self.passed_size(it).is_some()) => {
                        self.error(span, "a pointer's function cannot have 'pass_object_size'");
                    }
                    None => {}
                }
                drop(self.scopes.close());
                self.frame.pending_lengths.truncate(lengths);
                let protocol = self.protocol(derivation.keywords);
                self.function_type(ty, &parameters, protocol, span)
            }
            _ if ty.is_error() => Err(Reported),
            DerivationKind::Pointer(words) => {
                let qualifiers = self.qualifiers_among(words, attributes);
                self.qualified(self.types.pointer(ty), qualifiers, span)
            }
            DerivationKind::Array(array) => {
                let (length, reads_variable) =
                    self.with_origin(|sema| sema.array_length(array.length));
                let length = length?;
                self.lint_array(ty, length, span);
                let array = self.array_type(ty, length, span)?;
                let is_variable =
                    reads_variable && !self.scopes.is_file() && matches!(length, Length::Fixed(_));
                Ok(if is_variable { self.types.with_folded_length(array) } else { array })
            }
        }
    }

    fn qualifiers_among(
        &mut self,
        words: &[ast::Specifier],
        attributes: &mut Attributes<'t>,
    ) -> Qualifiers {
        let mut qualifiers = Qualifiers::empty();
        for word in words {
            match word.kind {
                SpecifierKind::Qualifier(qualifier) => {
                    qualifiers |= specifiers::qualifier(qualifier)
                }
                SpecifierKind::Attribute(attribute) => self.attribute(attributes, attribute),
                SpecifierKind::Storage(ast::StorageClass::Static) => {}
                _ => drop(self.error(word.span, "only qualifiers and attributes are allowed here")),
            }
        }
        qualifiers
    }

    pub(in crate::sema) fn array_type(
        &mut self,
        element: Type<'t>,
        length: Length,
        span: Span,
    ) -> Checked<Type<'t>> {
        if element.as_function().is_some() {
            self.error(span, "an array cannot hold functions").help("use pointers to them");
            return Err(Reported);
        }
        if !element.is_complete() {
            return self
                .fail(span, format!("array has incomplete element type {}", element.quoted()));
        }
        self.require_sized(element, SizedUse::Element, span)?;
        if !element.size().is_multiple_of(element.align()) {
            let message =
                format!("array element {} is more aligned than it is large", element.quoted());
            return self.fail(span, message);
        }
        let array = self.types.array(element, length);
        if array.size() > self.types.largest_object() {
            return self.fail(span, "array is too large");
        }
        Ok(array)
    }

    /// A length that is not a constant is stored in a hidden local when the declaration is reached.
    fn array_length(&mut self, length: ArrayLength) -> Checked<Length> {
        let value = match length {
            ArrayLength::Omitted => return Ok(Length::Unknown),
            ArrayLength::Star if self.frame.open_prototypes > 0 => {
                return Ok(Length::Variable(None));
            }
            ArrayLength::Star => return Ok(Length::Unknown),
            ArrayLength::Expr(length) => self.value(length)?,
        };
        let span = value.span;
        if !value.ty.is_integer() {
            return self
                .fail(span, format!("array length has non-integer type {}", value.ty.quoted()));
        }
        let fixed = if self.scopes.is_file() {
            Some(self.constant_integer(value, "this array length")?)
        } else {
            value.as_integer()
        };
        match fixed {
            Some(..0) if value.ty.is_signed() => self.fail(span, "array has a negative size"),
            Some(fixed) => u64::try_from(fixed)
                .map(Length::Fixed)
                .or_else(|_| self.fail(span, "array is too large")),
            None => {
                let local = self.temporary(self.known.size, span);
                let place = self.place(PlaceKind::Local(local), self.known.size, span);
                let value = self.builtin(Builtin::ArrayLength, &[value], value.ty, span);
                let store = self.store(place, self.convert(value, self.known.size), span);
                self.frame.pending_lengths.push(store);
                Ok(Length::Variable(Some(local.id)))
            }
        }
    }

    pub(super) fn function_type(
        &mut self,
        result: Type<'t>,
        parameters: &Parameters<'t>,
        protocol: Protocol,
        span: Span,
    ) -> Checked<Type<'t>> {
        if matches!(result.kind(), TypeKind::Array(..) | TypeKind::Function(_)) {
            return self.fail(span, format!("a function cannot return {}", result.quoted()));
        }
        let Parameters { ref locals, is_variadic, has_prototype } = *parameters;
        let types = locals.iter().map(|local| local.ty.get().unqualified());
        let parameters = self.arena.alloc_slice_fill_iter(types);
        let result = result.unqualified();
        Ok(self.types.function(Signature {
            result,
            parameters,
            is_variadic,
            has_prototype,
            protocol,
        }))
    }

    /// Opens a scope and declares a prototype's parameters in it. Each `auto` takes one of `inferred`.
    pub(super) fn open_parameters(
        &mut self,
        list: ast::Parameters,
        inferred: &[Type<'t>],
    ) -> Parameters<'t> {
        let mut inferred = inferred.iter();
        self.scopes.open();
        let ast::Parameters::Prototype { parameters, is_variadic } = list else {
            let has_prototype = self.options.dialect.standard >= Standard::C23;
            return Parameters { locals: Vec::new(), is_variadic: false, has_prototype };
        };
        self.frame.open_prototypes += 1;
        let mut locals = Vec::with_capacity(parameters.len());
        for parameter in parameters {
            let mut specifiers =
                self.specifiers(parameter.specifiers, Context::Parameter, parameter.span);
            if specifiers.ty.is_none() {
                specifiers.ty =
                    inferred.next().map(|&ty| self.types.qualify(ty, specifiers.qualifiers));
            }
            let declarator = &parameter.declarator;
            let is_lone_void = parameters.len() == 1
                && !is_variadic
                && declarator.name.is_none()
                && declarator.derivations.is_empty()
                && specifiers.ty == Some(self.known.void);
            if !is_lone_void {
                locals.push(self.parameter(&specifiers, declarator));
            }
        }
        self.frame.open_prototypes -= 1;
        Parameters { locals, is_variadic, has_prototype: true }
    }

    pub(super) fn parameter(
        &mut self,
        specifiers: &Specifiers<'t>,
        declarator: &ast::Declarator,
    ) -> &'t Local<'t> {
        let (written, mut attributes) = self.declarator(specifiers, declarator);
        let span = declarator.name.map_or(declarator.span, |name| name.span);
        if specifiers.ty.is_none() {
            self.error(span, "only a function's definition can have an 'auto' parameter")
                .help("define a generic function before its first call, without a prototype");
        }
        let ty = match written.kind() {
            TypeKind::Array(element, _) => {
                let qualifiers = match declarator.derivations.first().map(|first| first.kind) {
                    Some(DerivationKind::Array(array)) => {
                        self.qualifiers_among(array.qualifiers, &mut attributes)
                    }
                    _ => Qualifiers::empty(),
                };
                self.types.qualify(self.types.pointer(element), qualifiers)
            }
            TypeKind::Function(_) => self.types.pointer(written),
            TypeKind::Void => {
                self.error(span, "'void' must be the only parameter, without a name or qualifiers");
                self.known.error
            }
            _ => written,
        };
        let local = self.new_local(
            declarator.name.map(|name| name.symbol),
            span,
            ty,
            attributes.aligned,
            None,
        );
        self.mark_parameter(local, &attributes);
        self.mark_array_parameter(local, written, declarator);
        self.restrict(span, &attributes);
        if let Some(name) = declarator.name
            && self.require_new(name).is_ok()
        {
            let entity = if ty.is_error() { Entity::Invalid } else { Entity::Local(local) };
            self.scopes.declare(name.symbol, span, entity);
            if attributes.is_unused {
                self.scopes.refer_to(name.symbol);
            }
            if written.as_array().is_some() && self.frame.function_name.is_some() {
                self.frame.array_parameters.insert(local.id);
            }
        }
        local
    }
}
