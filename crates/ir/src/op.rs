//! What a value is: the instruction set.

use crate::{BinaryOp, Block, Builtin, Constant, Function, Global, Name, UnaryOp, Value};

/// What a [`Value`] is or does. Its type is [`Module::type_of`](crate::Module::type_of).
///
/// Every operation has WGSL's meaning, even where targets leave it undefined: `x / 0` is `x`, and
/// an index out of range stays inside the variable. Passes bring operands into the range in which
/// the target agrees with WGSL.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
// Without a tag of its own, the variant would be worked out from the tag of `Constant` at each match.
#[repr(u8)]
pub enum Op {
    /// A constant. It stands in no block, and any instruction may use it.
    Constant(Constant),
    /// A pointer to a module-scope variable, or the texture or sampler itself. It stands in no
    /// block, and any function may use it.
    Global(Global),
    /// A parameter. It stands in no block, and only its own function may use it.
    Param,
    /// A constant whose value the host may give when it creates a pipeline. It stands in
    /// [`Module::overrides_block`](crate::Module::overrides_block).
    Override {
        /// Its value if the host gives none.
        default: Option<Value>,
        /// WGSL's `@id`. With one, the host knows it by this number and not by its name.
        id: Option<u16>,
    },

    /// A pointer to a function variable. The variable is set each time this is reached.
    Var {
        /// What it is set to. `None` is zero.
        init: Option<Value>,
    },
    /// The value that a pointer points to.
    Load(Value),
    /// Writes to memory.
    Store {
        /// Where to write.
        pointer: Value,
        /// What to write.
        value: Value,
    },
    /// A part of a struct, vector, matrix, or array or binding array of fixed size, at a constant index.
    Member {
        /// The whole. If it is a pointer, so is the result.
        base: Value,
        /// Which part. It is always in range.
        index: u32,
    },
    /// A part of a vector, matrix, array or binding array, at an index that is known only at run time.
    Index {
        /// The whole. If it is a pointer, so is the result.
        base: Value,
        /// An `i32` or `u32`, which may be out of range.
        index: Value,
    },
    /// Two to four components of a vector.
    Swizzle {
        /// A value, never a pointer.
        vector: Value,
        /// The components to take.
        swizzle: Swizzle,
    },
    /// A vector from scalars and vectors, a matrix from columns, or an array or struct from its parts.
    Construct(List),
    /// A vector with one scalar in every component.
    Splat(Value),
    /// A conversion to the type of the result. It changes the scalar of a number, vector or matrix,
    /// packs or unpacks a `vec3`, or makes a pointer to a `buffer` one to a shorter or unsized one.
    Convert(Value),
    /// The same bits as another type of the same size.
    Bitcast(Value),
    /// `-`, `!` or `~`, on each component.
    Unary {
        /// The operator.
        op: UnaryOp,
        /// A scalar or vector.
        value: Value,
    },
    /// An operator on each pair of components. Arithmetic may mix a scalar with a vector. With a
    /// matrix, `Multiply` is the product of linear algebra.
    Binary {
        /// The operator.
        op: BinaryOp,
        /// The operand before it.
        left: Value,
        /// The operand after it.
        right: Value,
    },
    /// A call to a builtin function.
    Builtin {
        /// The function.
        function: Builtin,
        /// The arguments, in WGSL's order. [`TextureArgs`](crate::TextureArgs) names those of a
        /// texture function.
        args: List,
    },
    /// A call to a function of the module.
    Call {
        /// The callee, which is no entry point.
        function: Function,
        /// One argument for each parameter.
        args: List,
    },
    /// wgpu's `debugPrintf`: writes a message to the driver's log.
    Print {
        /// The text itself, with no quotes or escapes. [`Piece`](crate::Piece) reads its conversions.
        format: Name,
        /// One scalar for each conversion.
        args: List,
    },
    /// A copy of a constructible value. It is not a constant, even if its operand is.
    Let(Value),
    /// Does nothing, but counts as a use of its operand, as WGSL's `_ = value` does.
    Use(Value),

    /// `&&` or `||`.
    ShortCircuit {
        /// `And` or `Or`.
        op: BinaryOp,
        /// A `bool`.
        left: Value,
        /// It runs only if `left` does not decide the result, and it ends in a `Yield`.
        right: Block,
    },
    /// Runs one of two blocks.
    If {
        /// A `bool`.
        condition: Value,
        /// Runs if the condition is true.
        accept: Block,
        /// Runs if it is false. This is empty if there is no `else`.
        reject: Block,
    },
    /// Runs `body` and then `continuing`, again and again, until something leaves the loop.
    Loop {
        /// The main part. A `Continue` skips the rest of it.
        body: Block,
        /// It may use the values of `body` that come before any `Continue`.
        continuing: Block,
    },
    /// Runs the one case that matches. No case falls through to the next.
    Switch {
        /// An `i32` or `u32`.
        selector: Value,
        /// Exactly one of them is the default.
        cases: Cases,
    },
    /// Stands after the last instruction of each block. Walks step over it, so passes do not meet it.
    BlockEnd,
    /// Leaves the innermost `Loop` or `Switch`.
    Break,
    /// Leaves the loop if the operand is true. It stands only at the end of `continuing`.
    BreakIf(Value),
    /// Goes to the `continuing` block of the innermost `Loop`.
    Continue,
    /// Leaves the function, with its result if it has one.
    Return(Option<Value>),
    /// Gives the value of a `ShortCircuit`'s right side.
    Yield(Value),
    /// WGSL's `discard`. The invocation writes nothing more, but it goes on running, because its
    /// neighbours need it for their derivatives.
    Discard,
    /// Ends the invocation at once, and drops the fragment.
    Kill,

    /// What [`Module::replace`](crate::Module::replace) leaves behind. Walks resolve it, so passes
    /// do not meet it.
    Alias(Value),
}

impl Op {
    /// Whether control never passes from it to the next instruction. What follows it in its block
    /// is dead code.
    pub fn is_terminator(self) -> bool {
        matches!(self, Self::Break | Self::Continue | Self::Return(_) | Self::Yield(_) | Self::Kill)
    }
}

/// A list of operands. [`Module::list`](crate::Module::list) gives the values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct List {
    pub(crate) start: u32,
    pub(crate) len: u32,
}

impl List {
    pub(crate) fn range(self) -> std::ops::Range<usize> {
        self.start as usize..self.start as usize + self.len as usize
    }
}

/// The cases of a switch. [`Module::cases`](crate::Module::cases) gives them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cases(pub(crate) u32);

/// One case of a switch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Case {
    /// Constants of the selector's type.
    pub values: List,
    /// Whether it also runs when no case has the selector's value.
    pub is_default: bool,
    /// What it runs.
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
    pub fn new(components: &[u8]) -> Option<Self> {
        let valid =
            matches!(components.len(), 1..=4) && components.iter().all(|&component| component < 4);
        let padded = std::array::from_fn(|at| components.get(at).copied().unwrap_or(0));
        valid.then_some(Self { components: padded, len: components.len() as u8 })
    }

    /// The components, counted from 0.
    pub fn components(&self) -> &[u8] {
        &self.components[..self.len as usize]
    }

    /// The components as `x`, `y`, `z` and `w`.
    pub fn letters(&self) -> impl Iterator<Item = char> {
        self.components().iter().map(|&component| ['x', 'y', 'z', 'w'][component as usize])
    }
}

#[test]
fn an_op_takes_16_bytes() {
    assert_eq!(size_of::<Op>(), 16);
    assert_eq!(size_of::<Option<Value>>(), 4);
}
