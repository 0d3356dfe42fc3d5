//! Scalars and vectors at byte offsets in an array of words.

use chiaro_ir::{Builder, Scalar, Type, TypeKind, Value};
use smallvec::SmallVec;

use crate::Address;

type Parts = SmallVec<[Value; 4]>;

/// The bits of a 64-bit number, with the low half first.
const TWO_WORDS: Type = Type::vector(Scalar::U32, 2);

/// An array of `word`: `vec4<u32>`, `u32`, `u16` or `f16`.
#[derive(Clone, Copy)]
pub(crate) struct Words {
    /// The pointer to it, which is a variable unless that is a binding array.
    pub(crate) variable: Value,
    pub(crate) word: Type,
    /// Whether the bound memory is sure to hold all of the last word. Otherwise it may end right
    /// after the last member.
    pub(crate) ends_whole: bool,
}

impl Words {
    pub(crate) fn size(self) -> u32 {
        self.word.width() * scalar_size(self.word)
    }

    fn pointer(self, b: &Builder, address: Address) -> Value {
        b.index(self.variable, address.quotient(b, self.size()))
    }

    pub(crate) fn load(self, b: &Builder, address: Address, ty: Type) -> Value {
        if let Some((columns, rows)) = ty.matrix_shape() {
            let column =
                |at| self.load(b, address.plus(at * column_stride(ty)), ty.with_width(rows));
            return b.construct(ty, &(0..columns).map(column).collect::<Parts>());
        }
        let plain = unpacked(b, ty);
        let (part, size) = (plain.with_width(1), scalar_size(plain));
        let value = match size {
            2 => gather(b, plain, |at| self.load_short(b, address.plus(2 * at), part)),
            8 => gather(b, plain, |at| {
                b.bitcast(part, self.load_bits(b, address.plus(8 * at), TWO_WORDS.width()))
            }),
            _ => b.bitcast(plain, self.load_bits(b, address, plain.width())),
        };
        b.convert(ty, value)
    }

    /// Loads `width` words that follow one another, as a `u32` or a vector of them.
    fn load_bits(self, b: &Builder, address: Address, width: u32) -> Value {
        let (is_row, first) = (self.word.width() == 4, address.constant / 4 % 4);
        match width {
            4 if is_row => b.load(self.pointer(b, address)),
            2 | 3 if is_row && self.ends_whole && address.align >= 16 && first + width <= 4 => b
                .swizzle(
                    b.load(self.pointer(b, address)),
                    &[0, 1, 2, 3][first as usize..][..width as usize],
                ),
            _ => {
                gather(b, Type::U32.with_width(width), |at| self.load_u32(b, address.plus(4 * at)))
            }
        }
    }

    fn load_u32(self, b: &Builder, address: Address) -> Value {
        match self.word {
            Type::U32 => b.load(self.pointer(b, address)),
            short if short.is_scalar() => b.bitcast(
                Type::U32,
                gather(b, short.with_width(2), |at| {
                    self.load_short(b, address.plus(2 * at), short)
                }),
            ),
            _ => b.load(b.index(self.pointer(b, address), address.piece(b, 4, 4))),
        }
    }

    /// Loads a scalar of 16 bits.
    fn load_short(self, b: &Builder, address: Address, ty: Type) -> Value {
        if self.size() == 2 {
            return b.bitcast(ty, b.load(self.pointer(b, address)));
        }
        b.index(b.bitcast(ty.with_width(2), self.load_u32(b, address)), address.piece(b, 2, 2))
    }

    pub(crate) fn store(self, b: &Builder, address: Address, value: Value) {
        if let Some((columns, _)) = b.type_of(value).matrix_shape() {
            let stride = column_stride(b.type_of(value));
            return (0..columns)
                .for_each(|at| self.store(b, address.plus(at * stride), b.member(value, at)));
        }
        let ty = unpacked(b, b.type_of(value));
        let (value, size) = (b.convert(ty, value), scalar_size(ty));
        for at in 0..ty.width() {
            let (address, part) =
                (address.plus(size * at), if ty.is_scalar() { value } else { b.member(value, at) });
            if size > self.size() {
                let pieces = self.word.with_width(size / self.size());
                self.store(b, address, b.bitcast(pieces, part));
            } else {
                b.store(self.pointer(b, address), b.bitcast(self.word, part));
            }
        }
    }
}

/// The plain vector for a packed one. Any other type is returned as it is.
fn unpacked(b: &Builder, ty: Type) -> Type {
    if let TypeKind::PackedVec3(scalar) = b.kind(ty) { Type::vector(scalar, 3) } else { ty }
}

fn scalar_size(ty: Type) -> u32 {
    ty.scalar().map_or(0, Scalar::size)
}

fn column_stride(matrix: Type) -> u32 {
    matrix.matrix_shape().map_or(0, |(_, rows)| scalar_size(matrix) * rows.next_power_of_two())
}

/// Builds a scalar or vector, with `part` giving each component by its index.
fn gather(b: &Builder, ty: Type, part: impl Fn(u32) -> Value) -> Value {
    if ty.is_scalar() {
        part(0)
    } else {
        b.construct(ty, &(0..ty.width()).map(part).collect::<Parts>())
    }
}
