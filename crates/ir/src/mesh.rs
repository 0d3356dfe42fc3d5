//! What a mesh shader gives.

use crate::keyword::keywords;
use crate::{AddressSpace, BuiltinValue, Function, Io, Length, Module, Type, TypeKind, Value};

/// The outputs of a mesh shader: for each workgroup, some vertices and some primitives made of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mesh {
    /// The `workgroup` variable that holds them when the workgroup ends, as in `@mesh(variable)`.
    /// `None` once a pass has made calls of the class [`Mesh`](crate::BuiltinClass::Mesh) instead.
    pub variable: Option<Value>,
    /// A struct whose members are the outputs of one vertex.
    pub vertex: Type,
    /// The most vertices that one workgroup gives.
    pub max_vertices: u32,
    /// A struct whose members are the outputs of one primitive.
    pub primitive: Type,
    /// The most primitives that one workgroup gives.
    pub max_primitives: u32,
}

keywords! {
    /// The kind of primitive that a mesh shader gives.
    Topology {
        Points = "points",
        Lines = "lines",
        Triangles = "triangles",
    }
}

impl Topology {
    /// The kind of primitive whose vertices this built-in value lists, if it lists any.
    pub fn of(builtin: BuiltinValue) -> Option<Self> {
        Self::ALL.iter().copied().find(|topology| topology.indices() == builtin)
    }

    /// The built-in value that lists the vertices of such a primitive.
    pub fn indices(self) -> BuiltinValue {
        match self {
            Self::Points => BuiltinValue::PointIndex,
            Self::Lines => BuiltinValue::LineIndices,
            Self::Triangles => BuiltinValue::TriangleIndices,
        }
    }
}

impl Module {
    /// The outputs that a variable holds. `None` unless it is a `workgroup` struct of just the members
    /// `vertices` and `primitives`, which are arrays of structs, and `vertex_count` and `primitive_count`.
    pub fn mesh_in(&self, variable: Value) -> Option<Mesh> {
        let (types, ty) = (&self.types, self.type_of(variable));
        let members = types.members(ty.pointee());
        let member =
            |builtin| Some(members[self.builtin_member(ty.pointee(), builtin)? as usize].ty);
        let array = |builtin| {
            let TypeKind::Array { element, length: Length::Fixed(count), stride } =
                types.kind(member(builtin)?)
            else {
                return None;
            };
            let is_plain =
                types.as_struct(element).is_some() && stride == types.natural_stride(element);
            is_plain.then_some((element, count))
        };
        let (vertex, max_vertices) = array(BuiltinValue::Vertices)?;
        let (primitive, max_primitives) = array(BuiltinValue::Primitives)?;
        let counts = [BuiltinValue::VertexCount, BuiltinValue::PrimitiveCount].map(member);
        let fits = self.as_global(variable).is_some()
            && ty.space() == Some(AddressSpace::Workgroup)
            && members.len() == 4
            && counts == [Some(Type::U32); 2];
        fits.then_some(Mesh {
            variable: Some(variable),
            vertex,
            max_vertices,
            primitive,
            max_primitives,
        })
    }

    /// The outputs of an entry point, if it is a mesh shader.
    pub fn mesh(&self, entry_point: Function) -> Option<Mesh> {
        self[entry_point].entry_point.as_ref()?.mesh
    }

    /// The kind of primitive in a mesh. `None` unless its primitives have just one list of vertices.
    pub fn topology(&self, mesh: Mesh) -> Option<Topology> {
        let members = self.types.members(mesh.primitive).iter();
        let mut all = members.filter_map(|member| Topology::of(member.io?.builtin()?));
        all.next().filter(|_| all.next().is_none())
    }

    /// The index of the member of a struct that is this built-in value.
    pub fn builtin_member(&self, ty: Type, builtin: BuiltinValue) -> Option<u32> {
        let mut members = self.types.members(ty).iter();
        members
            .position(|member| member.io.and_then(Io::builtin) == Some(builtin))
            .map(|at| at as u32)
    }
}
