//! Writes the C text that declares a table's types.

use std::collections::HashSet;

use super::{
    declared::{CType, is_keywords},
    index::Key,
    library::Library,
    machine::Machine,
    types::{Shape, Type},
};

impl Library {
    /// The C text that declares this library's types for one header, or for none.
    pub fn typedefs(&self, header: &str, machine: Machine) -> String {
        let wanted = (header, machine.isa, self.instruction_set.is_native(machine));
        let mut written = self.written_typedefs.iter();
        if let Some(typedefs) = written.find(|it| (it.header, it.isa, it.is_native) == wanted) {
            return typedefs.text.to_owned();
        }
        let items = self.index.find(Key::Declares, header).map(|position| position.item);
        let entries = items.flat_map(|item| self.members(item));
        let entries = entries.filter(|entry| entry.is_allowed(machine));
        let mut seen = HashSet::new();
        (entries.filter_map(|entry| entry.declared(machine).ok()))
            .filter(|it| !is_keywords(&it.c.name) && seen.insert(it.c.name.clone()))
            .map(|it| self.typedef(&it.c, it.attributes.as_deref(), machine))
            .collect()
    }

    /// The C text that makes a type's name usable: its header, or a typedef if it has none.
    pub fn c_text_for(&self, c: &CType, machine: Machine) -> String {
        let declaration = |name: &str| {
            let mut entries = self.scope().flat_map(|library| library.entries(Key::Type, name));
            let header = entries.find(|entry| entry.is_allowed(machine))?.domain().header.as_ref();
            Some(header.map(|header| format!("#include <{header}>\n")).unwrap_or_default())
        };
        let shape = if let Type::Pointer { to, .. } = c.held { to } else { c.held.shape() };
        let undeclared = || shape?.lanes.map(|_| self.typedef(c, None, machine));
        declaration(&c.name).or_else(undeclared).unwrap_or_default()
    }

    /// The line of C that declares a type. `attributes` replace those that give it its shape.
    fn typedef(&self, c: &CType, attributes: Option<&str>, machine: Machine) -> String {
        let name = &c.name;
        let (shape, parts) = match c.held {
            Type::Value(shape) | Type::Pointer { to: Some(shape), .. } => (shape.nominal(), 1),
            Type::Tuple(shape, count) if shape.nominal().is_scalable() => (shape.nominal(), count),
            Type::Tuple(shape, count) => {
                let vector = self.c_type(Type::Value(shape), machine).name;
                return format!("typedef struct {name} {{ {vector} val[{count}]; }} {name};\n");
            }
            Type::Opaque(it) => {
                return format!("typedef void __attribute__((opaque_type(\"{it}\"))) {name};\n");
            }
            _ => return String::new(),
        };
        // Another library's name for the element may be in a header that is not included.
        let scalar = Type::Value(Shape::scalar(shape.element));
        let is_own = self.index.find(Key::TypeOf, &scalar.to_string()).next().is_some();
        let named = self.name_of(scalar, machine).filter(|_| is_own);
        let named = named.filter(|it| shape.lanes.is_some() || is_keywords(&it.name));
        let element = named.map_or_else(|| shape.element.c_keyword(), |it| it.name.to_string());
        let shaping = match (shape.lanes, shape.dimensions()) {
            (None, _) => String::new(),
            (_, Some([rows, columns])) => format!("matrix_type({rows}, {columns})"),
            (Some(least), _) if shape.is_scalable() => {
                format!("scalable_vector_type({least}, {parts})")
            }
            _ => format!("vector_size({})", shape.bits() / 8),
        };
        match attributes.unwrap_or(&shaping) {
            "" => format!("typedef {element} {name};\n"),
            list => format!("typedef {element} __attribute__(({list})) {name};\n"),
        }
    }
}
