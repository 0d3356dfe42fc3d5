//! The parameter types of overloads, and matching arguments against them.

use super::predeclared::Predeclared;
use crate::types::Scalars;
use crate::{
    Access, AddressSpace, Dimension, Length, Module, Scalar, TextureClass, Type, TypeKind, Types,
};

/// The type of a parameter or result, as `builtins.def` gives it.
#[derive(Clone, Copy, Debug)]
pub(super) enum Pattern {
    Numeric(Shape, Element),
    Sampler,
    ComparisonSampler,
    Texture(TextureKind, Dimension),
    Pointer(PointerKind),
    /// No result.
    Void,
    /// As a result, what the first argument points to.
    Pointee,
    /// As a result, a pointer into the same memory as the first argument.
    View,
    Predeclared(Predeclared),
    AccelerationStructure {
        vertex_return: bool,
    },
    AnyStruct,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum PointerKind {
    Atomic,
    WorkgroupAtomic,
    Workgroup,
    RuntimeArray,
    Buffer,
    AtomicVec2u,
    /// With the `vertex_return` that it must have, if that matters.
    RayQuery(Option<bool>),
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Shape {
    Width(u8),
    VecN,
    MatCxR,
    MatRxC,
    MatCxC,
    /// Only as a result.
    Mat4x3,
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
    Storage(Option<Access>),
    External,
}

impl Pattern {
    /// How much it counts against an overload if this parameter does not fit. A call with another
    /// kind of texture is most likely meant for another overload.
    pub(super) fn weight(self) -> usize {
        if matches!(self, Self::Texture(..)) { 8 } else { 2 }
    }
}

/// What the arguments so far allow `T`, `N`, `C` and `R` to be.
#[derive(Clone, Copy)]
pub(super) struct Bindings {
    scalars: Scalars,
    /// Whether all arguments are const-expressions, so that types may stay abstract.
    constant: bool,
    /// `N`, or 0 before the first vector.
    width: u32,
    /// `C` and `R`.
    matrix: (u32, u32),
}

impl Bindings {
    pub(super) fn new(scalars: Scalars, constant: bool) -> Self {
        let scalars = if constant { scalars } else { scalars.concrete() };
        Self { scalars, constant, width: 0, matrix: (0, 0) }
    }

    /// Whether an argument fits a parameter. If it does, this narrows what later arguments may be.
    #[inline(always)]
    pub(super) fn accept(&mut self, module: &Module, pattern: Pattern, arg: Type) -> bool {
        let types = &module.types;
        match pattern {
            Pattern::Numeric(shape, element) => {
                self.accept_shape(shape, arg)
                    && arg.scalar().is_some_and(|scalar| self.accept_element(element, scalar))
            }
            Pattern::Sampler => arg == Type::SAMPLER,
            Pattern::ComparisonSampler => arg == Type::COMPARISON_SAMPLER,
            Pattern::Texture(kind, dimension) => types.as_texture(arg).is_some_and(|texture| {
                texture.dimension == dimension && self.accept_texture(kind, texture.class)
            }),
            Pattern::Pointer(kind) => arg.is_pointer() && self.accept_pointer(types, kind, arg),
            Pattern::Predeclared(_)
            | Pattern::AccelerationStructure { .. }
            | Pattern::AnyStruct => accept_rare(module, pattern, arg),
            Pattern::Void | Pattern::Pointee | Pattern::View => false,
        }
    }

    fn accept_pointer(&mut self, types: &Types, kind: PointerKind, arg: Type) -> bool {
        let in_workgroup = arg.space() == Some(AddressSpace::Workgroup);
        match (kind, types.kind(arg.pointee())) {
            (PointerKind::Atomic, TypeKind::Atomic(scalar)) => {
                arg.access().can_write() && self.accept_element(Element::T, scalar)
            }
            (PointerKind::WorkgroupAtomic, TypeKind::Atomic(scalar)) => {
                in_workgroup && self.accept_element(Element::T, scalar)
            }
            (PointerKind::Workgroup, _) => in_workgroup && types.is_constructible(arg.pointee()),
            (PointerKind::RuntimeArray, TypeKind::Array { length, .. }) => {
                length == Length::Runtime
            }
            (PointerKind::Buffer, TypeKind::Buffer(_))
            | (PointerKind::AtomicVec2u, TypeKind::AtomicVec2u) => true,
            (PointerKind::RayQuery(wanted), TypeKind::RayQuery { vertex_return }) => {
                wanted.is_none_or(|wanted| wanted == vertex_return)
            }
            _ => false,
        }
    }

    fn accept_shape(&mut self, shape: Shape, arg: Type) -> bool {
        match shape {
            Shape::Width(width) => arg.width() == u32::from(width),
            Shape::VecN if self.width == 0 && arg.is_vector() => {
                self.width = arg.width();
                true
            }
            Shape::VecN => arg.is_vector() && arg.width() == self.width,
            Shape::Mat4x3 => false,
            Shape::MatCxR | Shape::MatRxC | Shape::MatCxC => {
                let Some((columns, rows)) = arg.matrix_shape() else { return false };
                self.matrix = (columns, rows);
                columns == rows || !matches!(shape, Shape::MatCxC)
            }
        }
    }

    fn accept_element(&mut self, element: Element, scalar: Scalar) -> bool {
        match element {
            Element::Is(wanted) => {
                scalar.converts_to(wanted) && (self.constant || !wanted.is_abstract())
            }
            Element::Integer => scalar.conversions().shared_with(Scalars::INT).is_some(),
            Element::T => {
                let Some(shared) = self.scalars.shared_with(scalar.conversions()) else {
                    return false;
                };
                self.scalars = shared;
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
            (TextureKind::Storage(needed), TextureClass::Storage { format, access }) => {
                let allowed = match needed {
                    None => true,
                    Some(Access::Read) => access.can_read(),
                    Some(Access::Write) => access.can_write(),
                    Some(needed @ (Access::ReadWrite | Access::Atomic)) => access == needed,
                };
                allowed && self.accept_element(Element::T, format.scalar())
            }
            (TextureKind::Depth, TextureClass::Depth)
            | (TextureKind::DepthMultisampled, TextureClass::DepthMultisampled)
            | (TextureKind::External, TextureClass::External) => true,
            _ => false,
        }
    }

    /// What `T` is: the first of the scalars that every argument converts to.
    fn scalar(&self) -> Scalar {
        self.scalars.first().expect("a set is never narrowed to nothing")
    }

    /// The type that a function works on: that of its `first` argument, or `T` if that is a pointer.
    pub(super) fn number(&self, first: Type) -> Type {
        if first.is_pointer() { Type::of(self.scalar()) } else { first }
    }

    /// The type that a pattern stands for. `arg` is the argument that matched it, or for a result
    /// the first argument.
    pub(super) fn instantiate(&self, pattern: Pattern, arg: Type) -> Type {
        let (shape, element) = match pattern {
            Pattern::Numeric(shape, element) => (shape, element),
            Pattern::Void => return Type::VOID,
            Pattern::Pointee => return arg.pointee(),
            Pattern::View => return arg.with_pointee(Type::VOID),
            Pattern::Sampler
            | Pattern::ComparisonSampler
            | Pattern::Texture(..)
            | Pattern::Pointer(_)
            | Pattern::Predeclared(_)
            | Pattern::AccelerationStructure { .. }
            | Pattern::AnyStruct => return arg,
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
            Shape::Mat4x3 => Type::matrix(scalar, 4, 3),
        }
    }
}

/// Whether an argument fits one of the patterns that only ray queries and mesh shaders have.
#[cold]
fn accept_rare(module: &Module, pattern: Pattern, arg: Type) -> bool {
    match (pattern, module.types.kind(arg)) {
        (Pattern::Predeclared(wanted), _) => {
            module.find_predeclared(wanted, Type::VOID) == Some(arg)
        }
        (
            Pattern::AccelerationStructure { vertex_return: needed },
            TypeKind::AccelerationStructure { vertex_return },
        ) => vertex_return || !needed,
        (Pattern::AnyStruct, TypeKind::Struct) => true,
        _ => false,
    }
}
