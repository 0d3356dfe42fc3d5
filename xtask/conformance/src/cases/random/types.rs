//! Types, their layouts and their literals.

use std::fmt;
use std::rc::Rc;

use chiaro_ir::Scalar;

use super::{EDGES, Generator};

pub(super) const I32: Type = Type::Vector(1, Scalar::I32);
pub(super) const U32: Type = Type::Vector(1, Scalar::U32);
pub(super) const BOOL: Type = Type::Vector(1, Scalar::Bool);

/// The limit on the scalars in a type from `any_type`, so that copies of whole values stay small.
const MOST_LEAVES: u32 = 24;

#[derive(Clone, PartialEq, Eq)]
pub(super) enum Type {
    /// A vector's width and component type. A scalar is a vector of width 1.
    Vector(u32, Scalar),
    /// A matrix of `f32`, with its numbers of columns and rows.
    Matrix(u32, u32),
    Array(u32, Rc<Type>),
    /// A struct, with the number in its name and its members.
    Struct(usize, Rc<[Member]>),
}

#[derive(PartialEq, Eq)]
pub(super) struct Member {
    ty: Type,
    align: Option<u32>,
    size: Option<u32>,
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Vector(1, scalar) => f.write_str(scalar.name()),
            Self::Vector(width, scalar) => write!(f, "vec{width}<{}>", scalar.name()),
            Self::Matrix(columns, rows) => write!(f, "mat{columns}x{rows}f"),
            Self::Array(length, element) => write!(f, "array<{element}, {length}>"),
            Self::Struct(number, _) => write!(f, "S{number}"),
        }
    }
}

impl Type {
    pub(super) fn is_vector(&self) -> bool {
        matches!(self, Self::Vector(2.., _))
    }

    /// The type of the components, or `None` for an array or struct.
    pub(super) fn scalar(&self) -> Option<Scalar> {
        match *self {
            Self::Vector(_, scalar) => Some(scalar),
            Self::Matrix(..) => Some(Scalar::F32),
            _ => None,
        }
    }

    pub(super) fn parts(&self) -> Vec<Self> {
        match self {
            Self::Vector(1, _) => Vec::new(),
            &Self::Vector(width, scalar) => vec![Self::Vector(1, scalar); width as usize],
            &Self::Matrix(columns, rows) => vec![Self::Vector(rows, Scalar::F32); columns as usize],
            Self::Array(length, element) => vec![Self::clone(element); *length as usize],
            Self::Struct(_, members) => members.iter().map(|member| member.ty.clone()).collect(),
        }
    }

    /// Whether it is the other type, or has a part that is.
    pub(super) fn holds(&self, other: &Self) -> bool {
        self == other || self.parts().iter().any(|part| part.holds(other))
    }

    pub(super) fn leaves(&self) -> u32 {
        self.parts().iter().map(Self::leaves).sum::<u32>().max(1)
    }

    /// Its alignment and size.
    pub(super) fn layout(&self) -> (u32, u32) {
        match self {
            Self::Vector(width, _) => (4 * width.next_power_of_two(), 4 * width),
            Self::Matrix(count, _) | Self::Array(count, _) => {
                let (align, size) = self.parts()[0].layout();
                (align, count * size.next_multiple_of(align))
            }
            Self::Struct(_, members) => {
                let (mut most, mut end) = (1, 0u32);
                for member in members.iter() {
                    let (align, size) = member.ty.layout();
                    let align = member.align.unwrap_or(align);
                    end = end.next_multiple_of(align) + member.size.unwrap_or(size);
                    most = align.max(most);
                }
                (most, end.next_multiple_of(most))
            }
        }
    }

    /// The WGSL that declares a struct. It is empty for any other type.
    pub(super) fn declaration(&self) -> String {
        let Self::Struct(_, members) = self else { return String::new() };
        let member = |(at, member): (usize, &Member)| {
            let align = member.align.map(|align| format!("@align({align}) ")).unwrap_or_default();
            let size = member.size.map(|size| format!("@size({size}) ")).unwrap_or_default();
            format!("{align}{size}m{at}: {}", member.ty)
        };
        let members: Vec<_> = members.iter().enumerate().map(member).collect();
        format!("struct {self} {{ {} }}\n", members.join(", "))
    }
}

impl Generator {
    /// Picks a random type. With `is_shared` it is host-shareable, so that a buffer may hold it.
    pub(super) fn any_type(&mut self, depth: u32, is_shared: bool) -> Type {
        use Scalar::{Bool, F32, I32, U32};
        let scalar = self.pick(&[I32, I32, U32, U32, F32, Bool][..if is_shared { 5 } else { 6 }]);
        let mut structs = self.structs.clone();
        structs.retain(|ty| !(is_shared && ty.holds(&BOOL)));
        let ty = match self.random.u32(..100) {
            ..35 => Type::Vector(1, scalar),
            roll if roll < 60 || depth == 0 => Type::Vector(self.pick(&[2, 3, 3, 4]), scalar),
            60..70 => Type::Matrix(self.random.u32(2..=4), self.random.u32(2..=4)),
            70..82 if !structs.is_empty() => self.pick(&structs),
            _ => Type::Array(self.random.u32(1..=4), self.any_type(depth - 1, is_shared).into()),
        };
        if ty.leaves() < MOST_LEAVES { ty } else { Type::Vector(1, scalar) }
    }

    pub(super) fn new_struct(&mut self, count: u32, is_shared: bool) -> Type {
        let member = |_| {
            let ty = self.any_type(2, is_shared);
            let (align, size) = ty.layout();
            let align = self.chance(20).then(|| align.max(self.pick(&[8, 16, 32])));
            Member { ty, align, size: self.chance(20).then(|| size + 4 * self.random.u32(..6)) }
        };
        let members = (0..count).map(member).collect();
        let ty = Type::Struct(self.structs.len(), members);
        self.structs.push(ty.clone());
        ty
    }

    /// Generates a constant of type `ty`. With `is_divisor`, no integer in it is zero.
    pub(super) fn literal(&mut self, ty: &Type, is_divisor: bool) -> String {
        let edge = self.pick(&EDGES[usize::from(is_divisor)..]);
        match ty {
            Type::Vector(1, Scalar::U32) => format!("{edge}u"),
            Type::Vector(1, Scalar::I32) => format!("i32({})", edge as i32),
            Type::Vector(1, Scalar::F32) => format!("f32({})", self.random.i32(-4..=4)),
            Type::Vector(1, _) => self.random.bool().to_string(),
            _ if !is_divisor && self.chance(20) => format!("{ty}()"),
            _ => {
                let parts: Vec<_> =
                    ty.parts().iter().map(|part| self.literal(part, is_divisor)).collect();
                format!("{ty}({})", parts.join(", "))
            }
        }
    }

    /// Generates a `u32` expression that depends on every scalar of `value`, but not on the sign of
    /// a zero.
    pub(super) fn hash(&mut self, ty: &Type, value: &str) -> String {
        match ty {
            Type::Vector(1, Scalar::F32) => format!("u32(i32({value}))"),
            Type::Vector(1, _) => format!("u32({value})"),
            _ => self.helper("hash", ty, &U32, value, |this, parts| {
                let terms = (0..).zip(parts).map(|(at, (ty, part)): (u32, _)| {
                    format!("{} * {}u", this.hash(&ty, &part), 2 * at + 3)
                });
                terms.collect::<Vec<_>>().join(" + ")
            }),
        }
    }

    /// Clamps the floats in `value` to a small range, in which their sums and products are exact.
    pub(super) fn small(&mut self, ty: &Type, value: &str) -> String {
        match ty {
            Type::Matrix(..) => self.helper("small", ty, ty, value, |this, parts| {
                let columns: Vec<_> = parts.iter().map(|(ty, it)| this.small(ty, it)).collect();
                format!("{ty}({})", columns.join(", "))
            }),
            _ => format!("clamp({value}, {ty}(-9), {ty}(9))"),
        }
    }

    /// Generates a call of the helper function for this purpose and type, and defines the helper on
    /// its first use. `body` makes the helper's result from the type and text of each part of its
    /// parameter.
    fn helper(
        &mut self,
        purpose: &'static str,
        ty: &Type,
        result: &Type,
        argument: &str,
        body: impl FnOnce(&mut Self, Vec<(Type, String)>) -> String,
    ) -> String {
        let key = (purpose, ty.to_string());
        if !self.helpers.contains_key(&key) {
            let is_struct = matches!(ty, Type::Struct(..));
            let part = |(at, part)| {
                (part, if is_struct { format!("x.m{at}") } else { format!("x[{at}]") })
            };
            let body = body(self, ty.parts().into_iter().enumerate().map(part).collect());
            let name = format!("{purpose}{}", self.helpers.len());
            self.helper_text += &format!("fn {name}(x: {ty}) -> {result} {{ return {body}; }}\n");
            self.helpers.insert(key.clone(), name);
        }
        format!("{}({argument})", self.helpers[&key])
    }
}
