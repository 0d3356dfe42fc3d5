//! The parameter types of overloads, and matching arguments against them.

use crate::{AddressSpace, Dimension, Length, Scalar, TextureClass, Type, TypeKind, Types};

#[derive(Clone, Copy, Debug)]
pub(super) enum Pattern {
    Void,
    Numeric(Shape, Element),
    Sampler,
    ComparisonSampler,
    Texture(TextureKind, Dimension),
    AtomicPointer,
    WorkgroupAtomicPointer,
    WorkgroupPointer,
    RuntimeArrayPointer,
    BufferPointer,
    // The rest are results, and follow from the first argument.
    Pointee,
    View,
    FrexpResult,
    ModfResult,
    AtomicCompareExchangeResult,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Shape {
    Width(u8),
    VecN,
    MatCxR,
    MatRxC,
    MatCxC,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Element {
    T,
    Is(Scalar),
    /// `i32` or `u32`, whatever the other parameters are.
    Integer,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum TextureKind {
    Sampled(Element),
    Multisampled,
    Depth,
    DepthMultisampled,
    /// With the access that the function needs.
    Storage {
        read: bool,
        write: bool,
    },
    External,
}

impl Pattern {
    /// How much a misfit says that the user meant another overload.
    pub(super) fn weight(self) -> usize {
        if matches!(self, Self::Texture(..)) { 8 } else { 2 }
    }
}

/// What the arguments so far allow `T`, `N`, `C` and `R` to be.
#[derive(Clone, Copy)]
pub(super) struct Bindings {
    scalars: u8,
    constant: bool,
    width: u32,
    matrix: (u32, u32),
}

impl Bindings {
    #[inline]
    pub(super) fn new(scalars: u8, constant: bool) -> Self {
        let barred =
            if constant { 0 } else { Scalar::AbstractInt.bit() | Scalar::AbstractFloat.bit() };
        Self { scalars: scalars & !barred, constant, width: 0, matrix: (0, 0) }
    }

    #[inline(always)]
    pub(super) fn accept(&mut self, types: &Types, pattern: Pattern, arg: Type) -> bool {
        let Pattern::Numeric(shape, element) = pattern else {
            return self.accept_other(types, pattern, arg);
        };
        self.accept_shape(shape, arg)
            && arg.scalar().is_some_and(|scalar| self.accept_element(element, scalar))
    }

    #[inline(never)]
    fn accept_other(&mut self, types: &Types, pattern: Pattern, arg: Type) -> bool {
        match pattern {
            Pattern::Sampler => arg == Type::SAMPLER,
            Pattern::ComparisonSampler => arg == Type::COMPARISON_SAMPLER,
            Pattern::Texture(kind, dimension) => types.as_texture(arg).is_some_and(|texture| {
                texture.dimension == dimension && self.accept_texture(kind, texture.class)
            }),
            _ => arg.is_pointer() && self.accept_pointer(types, pattern, arg),
        }
    }

    fn accept_pointer(&mut self, types: &Types, pattern: Pattern, arg: Type) -> bool {
        let in_workgroup = arg.space() == Some(AddressSpace::Workgroup);
        match (pattern, types.kind(arg.pointee())) {
            (Pattern::AtomicPointer, TypeKind::Atomic(scalar)) => {
                arg.access().can_write() && self.accept_element(Element::T, scalar)
            }
            (Pattern::WorkgroupAtomicPointer, TypeKind::Atomic(scalar)) => {
                in_workgroup && self.accept_element(Element::T, scalar)
            }
            (Pattern::WorkgroupPointer, _) => in_workgroup && types.is_constructible(arg.pointee()),
            (Pattern::RuntimeArrayPointer, TypeKind::Array { length, .. }) => {
                length == Length::Runtime
            }
            (Pattern::BufferPointer, TypeKind::Buffer(_)) => true,
            _ => false,
        }
    }

    #[inline]
    fn accept_shape(&mut self, shape: Shape, arg: Type) -> bool {
        match shape {
            Shape::Width(width) => arg.width() == u32::from(width),
            Shape::VecN if self.width == 0 && arg.is_vector() => {
                self.width = arg.width();
                true
            }
            Shape::VecN => arg.is_vector() && arg.width() == self.width,
            _ => arg.matrix_shape().is_some_and(|(columns, rows)| {
                self.matrix = (columns, rows);
                columns == rows || !matches!(shape, Shape::MatCxC)
            }),
        }
    }

    #[inline]
    fn accept_element(&mut self, element: Element, scalar: Scalar) -> bool {
        match element {
            Element::Is(wanted) => {
                scalar.converts_to(wanted) && (self.constant || !wanted.is_abstract())
            }
            Element::Integer => scalar.is_integer(),
            Element::T if self.scalars & scalar.conversions() == 0 => false,
            Element::T => {
                self.scalars &= scalar.conversions();
                true
            }
        }
    }

    fn accept_texture(&mut self, kind: TextureKind, class: TextureClass) -> bool {
        match (kind, class) {
            (TextureKind::Sampled(element), TextureClass::Sampled(scalar)) => {
                self.accept_element(element, scalar)
            }
            (TextureKind::Multisampled, TextureClass::Multisampled(scalar)) => {
                self.accept_element(Element::T, scalar)
            }
            (TextureKind::Storage { read, write }, TextureClass::Storage { format, access }) => {
                let allowed = (!read || access.can_read()) && (!write || access.can_write());
                allowed && self.accept_element(Element::T, format.scalar())
            }
            (TextureKind::Depth, TextureClass::Depth)
            | (TextureKind::DepthMultisampled, TextureClass::DepthMultisampled)
            | (TextureKind::External, TextureClass::External) => true,
            _ => false,
        }
    }

    #[inline]
    fn scalar(&self) -> Scalar {
        Scalar::ALL[self.scalars.trailing_zeros() as usize]
    }

    /// The type that a pattern stands for. `arg` is the argument that it matched, or for a result the first.
    #[inline]
    pub(super) fn instantiate(&self, pattern: Pattern, arg: Type) -> Type {
        let (shape, element) = match pattern {
            Pattern::Numeric(shape, element) => (shape, element),
            Pattern::Void => return Type::VOID,
            Pattern::Pointee => return arg.pointee(),
            Pattern::View => return arg.with_pointee(Type::VOID),
            _ => return arg,
        };
        let scalar = match element {
            Element::T => self.scalar(),
            Element::Is(scalar) => scalar,
            Element::Integer if arg.scalar() == Some(Scalar::U32) => Scalar::U32,
            Element::Integer => Scalar::I32,
        };
        match shape {
            Shape::Width(width) => Type::vector(scalar, width.into()),
            Shape::VecN => Type::vector(scalar, self.width),
            Shape::MatCxR | Shape::MatCxC => Type::matrix(scalar, self.matrix.0, self.matrix.1),
            Shape::MatRxC => Type::matrix(scalar, self.matrix.1, self.matrix.0),
        }
    }

    /// The name and members of a result that is a struct.
    #[inline]
    pub(super) fn result_struct(
        &self,
        pattern: Pattern,
        first: Type,
    ) -> Option<(&'static str, [(&'static str, Type); 2])> {
        Some(match pattern {
            Pattern::FrexpResult => {
                let exponent =
                    if self.scalar().is_abstract() { Scalar::AbstractInt } else { Scalar::I32 };
                ("__frexp_result", [("fract", first), ("exp", first.with_scalar(exponent))])
            }
            Pattern::ModfResult => ("__modf_result", [("fract", first), ("whole", first)]),
            Pattern::AtomicCompareExchangeResult => (
                "__atomic_compare_exchange_result",
                [("old_value", Type::of(self.scalar())), ("exchanged", Type::BOOL)],
            ),
            _ => return None,
        })
    }
}
