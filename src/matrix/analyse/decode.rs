//! Recognizes the instructions that the stage can lower. Row-major input ends here: it is read as
//! the column-major problem that has the same flat vectors.

use itertools::Itertools;
use smallvec::{SmallVec, smallvec};

use crate::{
    llvm::{BinaryOp, CastOp, Module, Opcode, Slot, Type, Value},
    matrix::{
        kernel::{Access, Operation, Overload, Reduction},
        shape::{Shape, is_large},
    },
};

/// The start of the functions that stand in for intrinsics which LLVM lacks.
pub const OWN: &str = "mcc.matrix.";
/// Intrinsics that work on each lane, without `llvm.`, whose overloaded type is their result's.
const UNIFORM: &str = "abs acos asin atan atan2 bitreverse bswap canonicalize ceil copysign cos \
    cosh ctlz ctpop cttz exp exp10 exp2 fabs floor fma fmuladd fshl fshr log log10 log2 maximum \
    maximumnum maxnum minimum minimumnum minnum nearbyint pow rint round roundeven sadd.sat sin \
    sinh smax smin sqrt ssub.sat tan tanh trunc uadd.sat umax umin usub.sat";
/// Those that are overloaded on their operand's type too.
const CONVERTING: &str = "fptosi.sat fptoui.sat llrint lrint";

#[derive(Clone, Debug)]
pub struct Node<'c> {
    pub action: Action<'c>,
    pub operands: SmallVec<[Value<'c>; 2]>,
}

#[derive(Clone, Debug)]
pub enum Action<'c> {
    Load(Access<'c>),
    Store(Access<'c>),
    Map(Operation),
    /// With its operand's shape.
    Transpose(Shape),
    /// With its operands' shapes.
    Product(Shape, Shape),
    Phi,
    Shuffle,
    /// A large `shufflevector` that repeats a row or a column. With that one's shape, and its own.
    Repeat(Shape, Shape),
    /// A call of `mcc.matrix.join.*`, with its operands' shapes and its own.
    Join([Shape; 2], Shape),
    /// A call of `mcc.matrix.reduce.*`, with its operand's shape and its own.
    Fold(Operation, Shape, Shape),
    /// A `bitcast` that changes the number of elements.
    Reinterpret,
    Insert {
        index: Value<'c>,
        element: Value<'c>,
    },
    Extract(Value<'c>),
    Reduce(Reduction<'c>),
}

#[derive(Clone, Copy)]
pub struct Decoder<'a, 'c> {
    pub module: &'a Module<'c>,
    pub row_major: bool,
}

/// The scalar that fills all of `value`, if there is one.
pub fn splat(value: Value) -> Option<Value> {
    let element = value.ty().scalar();
    if value.is_undefined() {
        return Some(element.undef());
    }
    if value.is_zero() {
        return Some(element.zero());
    }
    if value.is_constant() {
        return value.const_splat();
    }
    let seed = (value.opcode() == Some(Opcode::Shuffle)).then(|| value.operand(0))?;
    let seeds_first_lane =
        seed.opcode() == Some(Opcode::InsertElement) && seed.operand(2).as_unsigned() == Some(0);
    (seeds_first_lane && value.shuffle_mask().iter().all(|&lane| lane <= 0))
        .then(|| seed.operand(1))
}

/// Whether the elements of a vector of `element` lie in memory as those of an array do.
pub fn is_regular<'c>(module: &Module<'c>, element: Type<'c>) -> bool {
    u64::from(element.bits()) == 8 * module.size_of(element)
}

fn is_numeric_vector(value: Value) -> bool {
    value.ty().is_vector() && !value.ty().is_scalable() && value.ty().bits() > 0
}

impl<'c> Decoder<'_, 'c> {
    pub fn decode(self, instruction: Value<'c>) -> Option<Node<'c>> {
        let operand = |index| instruction.operand(index);
        let node = |action, operands| Some(Node { action, operands });
        let map = |operation| node(Action::Map(operation), instruction.operands().collect());
        match instruction.opcode()? {
            Opcode::Call => self.intrinsic(instruction).or_else(|| own_call(instruction)),
            Opcode::Store => {
                let access = self.plain_access(instruction, operand(0), operand(1))?;
                node(Action::Store(access), smallvec![operand(0)])
            }
            Opcode::ExtractElement if is_numeric_vector(operand(0)) => {
                node(Action::Extract(operand(1)), smallvec![operand(0)])
            }
            _ if !is_numeric_vector(instruction) => None,
            Opcode::Load => {
                let access = self.plain_access(instruction, instruction, operand(0))?;
                node(Action::Load(access), smallvec![])
            }
            Opcode::Binary(operator) => map(Operation::Binary(operator)),
            Opcode::FNeg => map(Operation::Negate),
            Opcode::Freeze => map(Operation::Freeze),
            Opcode::Select => map(Operation::Select),
            Opcode::Phi if has_plain_edges(instruction) => {
                node(Action::Phi, instruction.operands().collect())
            }
            Opcode::Compare(_) | Opcode::Cast(_) if !is_numeric_vector(operand(0)) => None,
            Opcode::Compare(predicate) => map(Operation::Compare(predicate)),
            Opcode::Cast(CastOp::Bitcast) if self.changes_lanes(instruction)? => {
                node(Action::Reinterpret, smallvec![operand(0)])
            }
            Opcode::Cast(cast) => map(Operation::Cast(cast)),
            Opcode::InsertElement if is_large(instruction.ty().lanes()) => {
                let action = Action::Insert { index: operand(2), element: operand(1) };
                node(action, smallvec![operand(0)]).filter(|_| !only_seeds_splats(instruction))
            }
            Opcode::Shuffle if !is_large(instruction.ty().lanes()) => {
                node(Action::Shuffle, instruction.operands().collect())
                    .filter(|_| splat(instruction).is_none())
            }
            Opcode::Shuffle => node(repeat(instruction)?, smallvec![operand(0)]),
            _ => None,
        }
    }

    /// `None` if the bits could not be reinterpreted through memory.
    fn changes_lanes(self, cast: Value<'c>) -> Option<bool> {
        let types = [cast.ty(), cast.operand(0).ty()];
        let regular = types.iter().all(|ty| is_regular(self.module, ty.scalar()));
        regular.then(|| types[0].lanes() != types[1].lanes())
    }

    fn plain_access(
        self,
        instruction: Value<'c>,
        value: Value<'c>,
        address: Value<'c>,
    ) -> Option<Access<'c>> {
        let volatile = instruction.is_volatile();
        let can_split = is_numeric_vector(value)
            && is_regular(self.module, value.ty().scalar())
            && !instruction.is_atomic()
            && (!volatile || is_large(value.ty().lanes()));
        let alignment = instruction.alignment().filter(|_| can_split)?;
        Some(Access { address, alignment, volatile, strided: None })
    }

    fn intrinsic(self, call: Value<'c>) -> Option<Node<'c>> {
        let name = call.intrinsic_name()?;
        let argument = |index| call.operand(index);
        let size = |index| argument(index).as_unsigned().unwrap_or_default() as u32;
        let shape = |first| Shape::new(size(first), size(first + 1));
        let strided = |first: u32, vector: Value<'c>| Access {
            address: argument(first),
            alignment: (call.call_attribute(Slot::Parameter(first), "align"))
                .unwrap_or_else(|| self.module.alignment_of(vector.ty().scalar())),
            volatile: size(first + 2) != 0,
            strided: Some((shape(first + 3), argument(first + 1))),
        };
        let listed = |list: &str| list.split(' ').any(|entry| Some(entry) == name.get(5..));
        let (action, operands) = match name {
            "llvm.matrix.column.major.load" => (Action::Load(strided(0, call)), smallvec![]),
            "llvm.matrix.column.major.store" => {
                (Action::Store(strided(1, argument(0))), smallvec![argument(0)])
            }
            "llvm.matrix.transpose" => {
                (Action::Transpose(shape(1).transposed_if(self.row_major)), smallvec![argument(0)])
            }
            "llvm.matrix.multiply" if self.row_major => (
                Action::Product(shape(3).transposed(), shape(2).transposed()),
                smallvec![argument(1), argument(0)],
            ),
            "llvm.matrix.multiply" => {
                (Action::Product(shape(2), shape(3)), smallvec![argument(0), argument(1)])
            }
            _ if name.starts_with("llvm.vector.reduce.") => {
                let vector = call.arguments().last().filter(|&last| is_numeric_vector(last))?;
                (Action::Reduce(reduction(call, name)?), smallvec![vector])
            }
            _ if !is_numeric_vector(call) => return None,
            _ if listed(UNIFORM) => {
                (Action::Map(Operation::uniform(name)), call.arguments().collect())
            }
            _ if listed(CONVERTING) => {
                let overloads = &[Overload::Result, Overload::Operand(0)];
                (Action::Map(Operation::Intrinsic(name, overloads)), call.arguments().collect())
            }
            _ => return None,
        };
        Some(Node { action, operands })
    }
}

fn repeat<'c>(shuffle: Value<'c>) -> Option<Action<'c>> {
    let (length, mask) = (shuffle.operand(0).ty().lanes(), shuffle.shuffle_mask());
    let copies = mask.len() as u32 / length;
    let takes =
        |source: &dyn Fn(u32) -> u32| mask.iter().zip(0..).all(|(&it, at)| it == source(at) as i32);
    if length < 2 || copies < 2 || length * copies != mask.len() as u32 {
        None
    } else if takes(&|at| at % length) {
        Some(Action::Repeat(Shape::column(length), Shape::new(length, copies)))
    } else {
        takes(&|at| at / copies)
            .then(|| Action::Repeat(Shape::new(1, length), Shape::new(copies, length)))
    }
}

/// A call of one of mcc's own functions. After the operands come the rows and columns of each, and
/// then those of the result.
pub fn own_call(call: Value) -> Option<Node> {
    let mut words = call.callee()?.name().strip_prefix(OWN)?.split('.');
    let (operands, sizes): (SmallVec<_>, SmallVec<_>) =
        call.arguments().partition(|it| it.ty().is_vector());
    let shape = |(of, (rows, columns)): (Value, (Value, Value))| {
        let (rows, columns) = (rows.as_unsigned()?, columns.as_unsigned()?);
        let fits = is_numeric_vector(of)
            && of.ty().scalar() == call.ty().scalar()
            && rows.checked_mul(columns) == Some(of.ty().lanes().into());
        fits.then(|| Shape::new(rows as u32, columns as u32))
    };
    let shapes = operands.iter().copied().chain([call]).zip(sizes.into_iter().tuples()).map(shape);
    let action = match (words.next()?, &shapes.collect::<Option<Vec<_>>>()?[..], operands.len()) {
        ("join", &[first, second, whole], 2) => {
            let beside = Shape::new(first.rows, first.columns + second.columns);
            let above = Shape::new(first.rows + second.rows, first.columns);
            let fits = whole == beside && second.rows == first.rows
                || whole == above && second.columns == first.columns;
            fits.then_some(Action::Join([first, second], whole))?
        }
        ("reduce", &[from, to], 1) => {
            let name = words.next()?;
            let is_float = matches!(name, "fadd" | "fmaximum" | "fminimum");
            let fits = [1, from.rows].contains(&to.rows)
                && [1, from.columns].contains(&to.columns)
                && (is_float || matches!(name, "add" | "smax" | "smin" | "umax" | "umin"))
                && is_float == call.ty().scalar().is_float();
            Action::Fold(combining(name).filter(|_| fits)?, from, to)
        }
        _ => return None,
    };
    Some(Node { action, operands })
}

/// The operation behind the name of a reduction.
fn combining(name: &str) -> Option<Operation> {
    Some(match name {
        "smax" => Operation::uniform("llvm.smax"),
        "smin" => Operation::uniform("llvm.smin"),
        "umax" => Operation::uniform("llvm.umax"),
        "umin" => Operation::uniform("llvm.umin"),
        "fmax" => Operation::uniform("llvm.maxnum"),
        "fmin" => Operation::uniform("llvm.minnum"),
        "fmaximum" => Operation::uniform("llvm.maximum"),
        "fminimum" => Operation::uniform("llvm.minimum"),
        operator => Operation::Binary(operator.parse::<BinaryOp>().ok()?),
    })
}

fn reduction<'c>(call: Value<'c>, intrinsic: &'static str) -> Option<Reduction<'c>> {
    let operation = combining(intrinsic.strip_prefix("llvm.vector.reduce.")?)?;
    let start = (call.arguments().len() == 2).then(|| call.operand(0));
    Some(Reduction { intrinsic, operation, start, flags: call.fast_math() })
}

fn only_seeds_splats(insertion: Value) -> bool {
    insertion.users().all(|user| splat(user).is_some())
}

/// Whether code can go on both ends of every edge into `phi`, as it cannot around an `invoke`.
fn has_plain_edges(phi: Value) -> bool {
    phi.incoming().filter_map(|(_, block)| block.terminator()).all(|terminator| {
        terminator.ty().is_void() && terminator.operands().all(|each| each.as_function().is_none())
    })
}
