//! What a value is: the instruction set.

use crate::keyword::keywords;
use crate::{
    Block, Builtin, BuiltinClass, Constant, Function, Global, Module, TextureClass, Value,
};

/// What a [`Value`] is or does. Its type is [`Module::type_of`].
///
/// Every operation has WGSL's meaning, also where targets leave it undefined: `x / 0` is `x`, and an
/// index out of range stays inside the variable. Transforms bring operands into the range in which
/// the target agrees.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
// The numbers are no promise. They put operations of one shape side by side, and the order of the fields
// puts first operands at one offset, so that most matches are one comparison.
#[repr(u8)]
pub enum Op {
    /// In no block; usable anywhere.
    Constant(Constant) = 0,
    /// In no block; usable anywhere. A pointer to the variable, or the texture or sampler itself.
    Global(Global) = 1,
    /// In no block; usable in its function.
    Param = 9,
    /// A pipeline-overridable constant. Only in [`Module::overrides_block`].
    Override {
        default: Option<Value>,
        id: Option<u16>,
    } = 14,

    /// A pointer to function memory, set each time this is reached: to `init`, or to zero.
    Var {
        init: Option<Value>,
    } = 15,
    Load(Value) = 27,
    Store {
        pointer: Value,
        value: Value,
    } = 29,
    /// A part at a constant index that is known to be in range: of a struct, vector, matrix or
    /// fixed-size array. From a pointer it makes a pointer, from a value a value.
    Member {
        base: Value,
        index: u32,
    } = 28,
    /// As `Member`, at an `i32` or `u32` index that may be out of range. Not for structs.
    Index {
        base: Value,
        index: Value,
    } = 30,
    /// Two to four components of a vector value.
    Swizzle {
        vector: Value,
        swizzle: Swizzle,
    } = 21,
    /// A vector from scalars and vectors, a matrix from columns, an array or a struct from its parts.
    Construct(List) = 2,
    /// A vector with one scalar in every component.
    Splat(Value) = 22,
    /// The same shape with another scalar; between a packed vector and a plain one of the same scalar;
    /// or a pointer to a `buffer` as one to a shorter or unsized `buffer`.
    Convert(Value) = 26,
    Bitcast(Value) = 23,
    Unary {
        op: UnaryOp,
        value: Value,
    } = 24,
    /// Arithmetic may mix a scalar with a vector, and `Multiply` is also the product of matrices.
    Binary {
        op: BinaryOp,
        left: Value,
        right: Value,
    } = 31,
    /// `&&` (`And`) or `||` (`Or`). `right` runs only if `left` leaves the result open, and ends in `Yield`.
    ShortCircuit {
        op: BinaryOp,
        left: Value,
        right: Block,
    } = 13,
    /// The arguments are in WGSL's order. See [`TextureArgs`](crate::TextureArgs).
    Builtin {
        function: Builtin,
        args: List,
    } = 3,
    Call {
        args: List,
        function: Function,
    } = 4,
    /// A copy of a constructible value. It is no constant, even if its operand is.
    Let(Value) = 20,
    /// Does nothing, but counts as a use: WGSL's `_ = value`.
    Use(Value) = 25,

    If {
        condition: Value,
        accept: Block,
        reject: Block,
    } = 11,
    /// `body`, then `continuing`, for ever. `continuing` may use the values of `body` that come
    /// before any `Continue`.
    Loop {
        body: Block,
        continuing: Block,
    } = 10,
    /// One case has the default. None falls through.
    Switch {
        selector: Value,
        cases: Cases,
    } = 12,
    /// Leaves the innermost `Loop` or `Switch`.
    Break = 5,
    /// Leaves the loop if true. Only as the last instruction of `continuing`.
    BreakIf(Value) = 17,
    Continue = 6,
    Return(Option<Value>) = 16,
    /// The value of a `ShortCircuit`'s right side.
    Yield(Value) = 18,
    /// WGSL's `discard`: the invocation goes on, for its neighbours' derivatives, but writes nothing more.
    Discard = 7,
    /// Ends the invocation at once, and drops the fragment.
    Kill = 8,

    /// What [`Module::replace`] leaves behind. Walks resolve it, so passes do not meet it.
    Alias(Value) = 19,
    /// Stands after the last instruction of each block. Walks step over it, so passes do not meet it.
    BlockEnd = 32,
}

keywords! {
    /// An operator with one operand. The names are those of the text form.
    UnaryOp {
        Negate = "neg",
        /// `!`, on booleans.
        Not = "not",
        /// `~`, on integers.
        Complement = "complement",
    }
}

keywords! {
    /// An operator with two operands. The names are those of the text form.
    BinaryOp {
        Add = "add",
        Subtract = "sub",
        Multiply = "mul",
        Divide = "div",
        Remainder = "rem",
        /// `&`, on integers or booleans.
        And = "and",
        /// `|`, on integers or booleans.
        Or = "or",
        Xor = "xor",
        ShiftLeft = "shl",
        ShiftRight = "shr",
        Equal = "eq",
        NotEqual = "ne",
        Less = "lt",
        LessEqual = "le",
        Greater = "gt",
        GreaterEqual = "ge",
    }
}

impl UnaryOp {
    /// Its symbol in WGSL and C.
    pub const fn symbol(self) -> &'static str {
        ["-", "!", "~"][self as usize]
    }
}

impl BinaryOp {
    /// Its symbol in WGSL and C.
    pub const fn symbol(self) -> &'static str {
        ["+", "-", "*", "/", "%", "&", "|", "^", "<<", ">>", "==", "!=", "<", "<=", ">", ">="]
            [self as usize]
    }

    /// `+`, `-`, `*`, `/` or `%`.
    #[inline]
    pub const fn is_arithmetic(self) -> bool {
        self as u8 <= Self::Remainder as u8
    }

    #[inline]
    pub const fn is_shift(self) -> bool {
        matches!(self, Self::ShiftLeft | Self::ShiftRight)
    }

    #[inline]
    pub const fn is_comparison(self) -> bool {
        self as u8 >= Self::Equal as u8
    }
}

/// A list of operands. [`Module::list`] gives the values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct List {
    pub(crate) start: u32,
    pub(crate) len: u32,
}

impl List {
    #[inline]
    pub(crate) fn range(self) -> std::ops::Range<usize> {
        self.start as usize..self.start as usize + self.len as usize
    }
}

/// The cases of a switch. [`Module::cases`] gives them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cases(pub(crate) u32);

/// One case of a switch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Case {
    /// Constants of the selector's type.
    pub values: List,
    pub is_default: bool,
    pub body: Block,
}

/// Which components of a vector to take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Swizzle {
    components: [u8; 4],
    len: u8,
}

impl Swizzle {
    /// `None` unless there are one to four components, each below 4.
    #[inline]
    pub fn new(components: &[u8]) -> Option<Self> {
        let valid =
            matches!(components.len(), 1..=4) && components.iter().all(|&component| component < 4);
        let padded = std::array::from_fn(|at| components.get(at).copied().unwrap_or(0));
        valid.then_some(Self { components: padded, len: components.len() as u8 })
    }

    #[inline]
    pub fn components(&self) -> &[u8] {
        &self.components[..self.len as usize]
    }

    /// As `x`, `y`, `z` and `w`.
    pub fn letters(&self) -> impl Iterator<Item = char> {
        self.components().iter().map(|&component| ['x', 'y', 'z', 'w'][component as usize])
    }
}

/// How free an instruction is to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effect {
    /// Its result depends on its operands alone.
    Pure,
    /// It reads memory that may change, or the values of other invocations.
    Read,
    /// It writes, synchronises or branches.
    Write,
}

impl Op {
    /// Whether control never passes to the next instruction. What follows in its block is dead.
    #[inline]
    pub fn is_terminator(self) -> bool {
        matches!(self, Self::Break | Self::Continue | Self::Return(_) | Self::Yield(_) | Self::Kill)
    }
}

impl Module {
    /// What an instruction may do besides making its result. Anything with blocks counts as a write.
    #[inline]
    pub fn effect(&self, inst: Value) -> Effect {
        match self.op(inst) {
            Op::Load(pointer) if self.type_of(pointer).access().can_write() => Effect::Read,
            Op::Builtin { function, args } => self.builtin_effect(function, args),
            Op::Constant(_)
            | Op::Global(_)
            | Op::Param
            | Op::Override { .. }
            | Op::Load(_)
            | Op::Member { .. }
            | Op::Index { .. }
            | Op::Swizzle { .. }
            | Op::Construct(_)
            | Op::Splat(_)
            | Op::Convert(_)
            | Op::Bitcast(_)
            | Op::Unary { .. }
            | Op::Binary { .. }
            | Op::Let(_)
            | Op::Use(_)
            | Op::Alias(_)
            | Op::BlockEnd => Effect::Pure,
            _ => Effect::Write,
        }
    }

    fn builtin_effect(&self, function: Builtin, args: List) -> Effect {
        let texture = || self.types.as_texture(self.type_of(*self.list(args).first()?));
        let is_storage = || {
            texture().is_some_and(|texture| matches!(texture.class, TextureClass::Storage { .. }))
        };
        match function.class() {
            _ if function == Builtin::TextureStore => Effect::Write,
            _ if function == Builtin::TextureLoad && is_storage() => Effect::Read,
            BuiltinClass::Math | BuiltinClass::Texture | BuiltinClass::Buffer => Effect::Pure,
            BuiltinClass::Derivative | BuiltinClass::Sample | BuiltinClass::Subgroup => {
                Effect::Read
            }
            BuiltinClass::Atomic | BuiltinClass::Barrier | BuiltinClass::Interlock => Effect::Write,
        }
    }
}

#[test]
fn an_op_takes_16_bytes() {
    assert_eq!(size_of::<Op>(), 16);
    assert_eq!(size_of::<Option<Value>>(), 4);
}
