//! Range analysis: what values an integer can have, so that a pass can leave out a check that
//! cannot fail.
//!
//! ```wgsl
//! for (var i = 0u; i < 8; i++) {
//!     table[2 * i + (n & 1)] = 0;  // the index is 0 to 15
//! }
//! ```

mod accesses;
mod counted_loops;
mod range;

use chiaro_ir::{BinaryOp, Builtin, BuiltinValue, Function, Io, Module, Op, Scalar, Value};
use rustc_hash::FxHashMap;

pub use range::Range;

/// The most instructions that one query may look at. This keeps the time of a pass linear.
const FUEL: u32 = 48;

/// The ranges of integers, worked out on demand during a walk.
///
/// It knows constants, arithmetic, masks, shifts, `min`, `max`, `clamp`, `select`, local invocation
/// ids, and the counters of the loops that it has been [shown](Self::enter_loop).
#[derive(Clone, Debug, Default)]
pub struct Ranges {
    function: Option<Function>,
    counter_loads: FxHashMap<Value, Range>,
    accesses: accesses::Accesses,
}

impl Ranges {
    /// Sets the function that the next queries are about, whose workgroup size bounds the local
    /// ids.
    pub fn enter_function(&mut self, function: Option<Function>) {
        self.function = function;
    }

    /// The range of an integer, or of all the components of a vector of integers.
    pub fn of(&self, module: &Module, value: Value) -> Range {
        let mut fuel = FUEL;
        self.search(module, value, &mut fuel)
    }

    fn search(&self, module: &Module, value: Value, fuel: &mut u32) -> Range {
        let value = module.resolve(value);
        let ty = module.type_of(value);
        let whole = Range::of_type(ty);
        if *fuel == 0 || !ty.is_integer() {
            return whole;
        }
        *fuel -= 1;
        // A result that does not fit has wrapped, and may be anything.
        self.derive(module, value, fuel).filter(|&range| whole.covers(range)).unwrap_or(whole)
    }

    /// The range that the result would have if arithmetic did not wrap, or `None` if nothing is
    /// known.
    #[expect(clippy::wildcard_enum_match_arm, reason = "to know nothing is always safe")]
    fn derive(&self, module: &Module, value: Value, fuel: &mut u32) -> Option<Range> {
        let mut of = |value| self.search(module, value, fuel);
        let is_integer = |value| module.type_of(value).is_integer();
        let bits = 8 * module.type_of(value).scalar()?.size();
        match module.op(value) {
            Op::Constant(_) => (0..module.type_of(value).width())
                .filter_map(|at| module.component(value, at))
                .map(|literal| literal.as_i64().unwrap_or(literal.to_bits() as i64))
                .map(|number| Range::new(number, number))
                .reduce(Range::hull),
            // Arithmetic on 64 bits does not fit a range.
            _ if bits == 64 => None,
            // A shift count is taken modulo the width.
            Op::Binary { op: BinaryOp::ShiftLeft | BinaryOp::ShiftRight, right, .. }
                if bits == 16 && !of(right).is_below(16) =>
            {
                None
            }
            Op::Param => self.local_id(module, value, None),
            Op::Member { base, index } if is_integer(base) => {
                self.local_id(module, base, Some(index)).or_else(|| Some(of(base)))
            }
            Op::Member { .. } => self.local_id(module, value, None),
            Op::Load(_) => self.counter_loads.get(&value).copied(),
            Op::Convert(from) if module.type_of(from).scalar() == Some(Scalar::Bool) => {
                Some(Range::new(0, 1))
            }
            // Scalars of another size are cut up or joined, so their range says nothing.
            Op::Bitcast(from) if module.type_of(from).width() != module.type_of(value).width() => {
                None
            }
            Op::Let(from)
            | Op::Splat(from)
            | Op::Convert(from)
            | Op::Bitcast(from)
            | Op::Swizzle { vector: from, .. }
            | Op::Index { base: from, .. } => is_integer(from).then(|| of(from)),
            Op::Construct(parts) => module.list(parts).iter().copied().map(of).reduce(Range::hull),
            Op::Binary { op, left, right } => of(left).binary(op, of(right)),
            Op::Builtin { function, args } => match (function, module.list(args)) {
                (Builtin::Min, &[a, b]) => Some(of(a).lesser(of(b))),
                (Builtin::Max, &[a, b]) => Some(of(a).greater(of(b))),
                (Builtin::Clamp, &[e, low, high]) => Some(of(e).greater(of(low)).lesser(of(high))),
                (Builtin::Select, &[a, b, _]) => Some(of(a).hull(of(b))),
                (
                    Builtin::CountOneBits
                    | Builtin::CountLeadingZeros
                    | Builtin::CountTrailingZeros,
                    _,
                ) => Some(Range::new(0, bits.into())),
                _ => None,
            },
            _ => None,
        }
    }

    /// The range of `local_invocation_index` or `local_invocation_id`, or of one component of the
    /// latter, from the workgroup's size. It is `None` for any other input.
    fn local_id(&self, module: &Module, input: Value, component: Option<u32>) -> Option<Range> {
        let function = self.function?;
        let size = module.workgroup_size(function)?.map(i64::from);
        let io = if let Op::Param = module.op(input) {
            module[function].params.iter().find(|param| param.value == input)?.io
        } else if let Op::Member { base, index } = module.op(input)
            && let Op::Param = module.op(base)
        {
            module.types.members(module.type_of(base)).get(index as usize)?.io
        } else {
            return None;
        };
        let count = match (io.and_then(Io::builtin)?, component) {
            (BuiltinValue::LocalInvocationIndex, _) => (size[0] * size[1]).checked_mul(size[2])?,
            (BuiltinValue::LocalInvocationId, Some(component)) => *size.get(component as usize)?,
            (BuiltinValue::LocalInvocationId, None) => size.into_iter().max()?,
            _ => return None,
        };
        Some(Range::new(0, count - 1))
    }
}
