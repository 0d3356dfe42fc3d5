//! The composite types that builtin functions take and give.

use smallvec::{SmallVec, smallvec};

use crate::{Length, Module, Scalar, Type, TypeKind};

/// A type that a module declares when it first needs it.
#[derive(Clone, Copy, Debug)]
pub(super) enum Predeclared {
    Frexp,
    Modf,
    AtomicCompareExchange,
    RayDesc,
    RayIntersection,
    /// `array<vec3<f32>, 3>`.
    TriangleVertices,
}

/// What a ray has met. Each has the number that `RayIntersection::kind` and `hitKind` give.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HitKind {
    /// Nothing.
    None = 0,
    /// A triangle.
    Triangle = 1,
    /// A committed hit that the shader has generated in a box.
    Generated = 2,
    /// A box, as a candidate.
    Box = 3,
}

const VEC3: Type = Type::vector(Scalar::F32, 3);

impl Predeclared {
    /// The stem of its name, and its members. `number` is the type that the function works on.
    fn declaration(self, number: Type) -> (&'static str, SmallVec<[(&'static str, Type); 2]>) {
        let transform = Type::matrix(Scalar::F32, 4, 3);
        match self {
            Self::Frexp => {
                let is_abstract = number.scalar().is_some_and(Scalar::is_abstract);
                let exponent = if is_abstract { Scalar::AbstractInt } else { Scalar::I32 };
                (
                    "__frexp_result",
                    smallvec![("fract", number), ("exp", number.with_scalar(exponent))],
                )
            }
            Self::Modf => ("__modf_result", smallvec![("fract", number), ("whole", number)]),
            Self::AtomicCompareExchange => (
                "__atomic_compare_exchange_result",
                smallvec![("old_value", number), ("exchanged", Type::BOOL)],
            ),
            Self::RayDesc => (
                "__RayDesc",
                smallvec![
                    ("flags", Type::U32),
                    ("cull_mask", Type::U32),
                    ("tmin", Type::F32),
                    ("tmax", Type::F32),
                    ("origin", VEC3),
                    ("dir", VEC3),
                ],
            ),
            Self::RayIntersection => (
                "__RayIntersection",
                smallvec![
                    ("kind", Type::U32),
                    ("t", Type::F32),
                    ("instance_custom_data", Type::U32),
                    ("instance_index", Type::U32),
                    ("sbt_record_offset", Type::U32),
                    ("geometry_index", Type::U32),
                    ("primitive_index", Type::U32),
                    ("barycentrics", Type::vector(Scalar::F32, 2)),
                    ("front_face", Type::BOOL),
                    ("object_to_world", transform),
                    ("world_to_object", transform),
                ],
            ),
            Self::TriangleVertices => ("", smallvec![]),
        }
    }
}

impl Module {
    /// wgpu's `RayDesc`, which describes a ray to `rayQueryInitialize`.
    pub fn ray_desc_type(&mut self) -> Type {
        self.intern_predeclared(Predeclared::RayDesc, Type::VOID)
    }

    /// wgpu's `RayIntersection`, which describes a hit.
    pub fn ray_intersection_type(&mut self) -> Type {
        self.intern_predeclared(Predeclared::RayIntersection, Type::VOID)
    }

    /// The type, which is declared the first time, under a name such as `__frexp_result_vec2_f32`.
    pub(super) fn intern_predeclared(&mut self, wanted: Predeclared, number: Type) -> Type {
        if let Some(known) = self.find_predeclared(wanted, number) {
            return known;
        }
        let (stem, members) = wanted.declaration(number);
        let name = match wanted {
            Predeclared::TriangleVertices => return self.types.array(VEC3, Length::Fixed(3)),
            Predeclared::RayDesc | Predeclared::RayIntersection => stem.into(),
            Predeclared::Frexp | Predeclared::Modf | Predeclared::AtomicCompareExchange => {
                format!(
                    "{stem}_{}",
                    self.type_name(number).replace(['<', '-'], "_").replace('>', "")
                )
            }
        };
        let ty = self.define_struct(&name, &members);
        *self.builtin_structs.push_mut(ty)
    }

    pub(super) fn find_predeclared(&self, wanted: Predeclared, number: Type) -> Option<Type> {
        if let Predeclared::TriangleVertices = wanted {
            let stride = self.types.natural_stride(VEC3);
            return self.types.find(TypeKind::Array {
                element: VEC3,
                length: Length::Fixed(3),
                stride,
            });
        }
        let (_, members) = wanted.declaration(number);
        let members_of =
            |ty| self.types.members(ty).iter().map(|member| (&self.names[member.name], member.ty));
        self.builtin_structs.iter().copied().find(|&ty| members_of(ty).eq(members.iter().copied()))
    }
}
