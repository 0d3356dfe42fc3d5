//! The inputs and outputs of entry points, with their attributes.
//!
//! Inputs with a location are members of `stage_in`, and the other inputs are parameters. All
//! outputs are members of `stage_out`.

use chiaro_c_like::LocationKind;
use chiaro_ir::{
    AddressSpace, BuiltinValue, DepthMode, Global, Interpolation, Io, Sampling, Slot, Span, Stage,
    Type,
};

use super::{OLDEST, Printer};
use crate::Version;

impl Printer<'_> {
    /// Writes a use of an input or output.
    #[inline(never)]
    pub(super) fn stage_variable(&mut self, global: Global) {
        if self.space(global) == Some(AddressSpace::Output) {
            self.w.push("stage_out.");
        } else if has_location(self.module[global].io) {
            self.w.push("stage_in.");
        }
        self.w.name(self.module[global].value);
    }

    /// Declares an input or output, as a member or as a parameter.
    pub(super) fn stage_declarator(&mut self, global: Global, stage: Stage) {
        let (module, value) = (self.module, self.module[global].value);
        let Some(io) = module[global].io else { return };
        let ty = module.type_of(value).pointee();
        let is_input = self.space(global) == Some(AddressSpace::Input);

        // Only clip distances have a length. It goes after their attribute.
        let length = module.types.part_count(ty).filter(|_| module.types.depth(ty) > 0);
        self.write_type(if length.is_some() { Type::F32 } else { ty });
        let is_member = has_location(Some(io)) || !is_input;
        let ident = if is_member { self.w.bind_member(value) } else { self.w.bind_local(value) };
        self.w.push(" ").ident(ident);
        self.slot_attribute(io, stage, is_input, module.span(value));
        if let Some(index) = io.blend_src {
            self.w.push(" [[index(").number(index.into()).push(")]]");
        }
        if io.invariant && !is_input {
            self.w.push(" [[invariant]]");
        }
        if let Some(length) = length {
            self.w.push(" [").number(length).push("]");
        }
    }

    fn slot_attribute(&mut self, io: Io, stage: Stage, is_input: bool, span: Span) {
        match io.slot {
            Slot::Location(at) => match LocationKind::of(stage, is_input) {
                Some(LocationKind::Attribute) => {
                    _ = self.w.push(" [[attribute(").number(at).push(")]]")
                }
                Some(LocationKind::Attachment) => {
                    _ = self.w.push(" [[color(").number(at).push(")]]")
                }
                Some(LocationKind::Varying) => {
                    self.w.push(" [[user(locn").number(at).push(")]]");
                    self.w.push(if is_input { interpolation(io) } else { "" });
                }
                None => self.w.lacks(span, "a location in this stage"),
            },
            Slot::Color(at) => {
                self.needs.raise(&mut self.w, Version::new(2, 3), span, "@color");
                self.w.push(" [[color(").number(at).push(")]]");
            }
            Slot::Builtin(builtin) => match attribute(builtin, io) {
                Some((name, version)) => {
                    self.needs.raise(&mut self.w, version, span, builtin.name());
                    self.w.push(" [[").push(name).push("]]");
                }
                None => self.w.lacks(span, "this built-in value"),
            },
        }
    }
}

pub(super) fn has_location(io: Option<Io>) -> bool {
    io.is_some_and(|io| matches!(io.slot, Slot::Location(_)))
}

fn interpolation(io: Io) -> &'static str {
    let [center, centroid, sample] = match io.interpolation {
        Some(Interpolation::Flat | Interpolation::PerVertex) => return " [[flat]]",
        Some(Interpolation::Perspective) | None => {
            ["", " [[centroid_perspective]]", " [[sample_perspective]]"]
        }
        Some(Interpolation::Linear) => [
            " [[center_no_perspective]]",
            " [[centroid_no_perspective]]",
            " [[sample_no_perspective]]",
        ],
    };
    match io.sampling {
        Some(Sampling::Center | Sampling::First | Sampling::Either) | None => center,
        Some(Sampling::Centroid) => centroid,
        Some(Sampling::Sample) => sample,
    }
}

/// The attribute of a built-in value, and the first version that has it on both macOS and iOS.
fn attribute(builtin: BuiltinValue, io: Io) -> Option<(&'static str, Version)> {
    use BuiltinValue::*;
    Some(match builtin {
        VertexIndex => ("vertex_id", OLDEST),
        InstanceIndex => ("instance_id", OLDEST),
        ClipDistances => ("clip_distance", OLDEST),
        Position | FrontFacing | SampleMask | PointSize => (builtin.name(), OLDEST),
        FragDepth => match io.depth_mode {
            Some(DepthMode::Less) => ("depth(less)", OLDEST),
            Some(DepthMode::Greater) => ("depth(greater)", OLDEST),
            None => ("depth(any)", OLDEST),
        },
        PrimitiveIndex => ("primitive_id", Version::new(2, 3)),
        SampleIndex => ("sample_id", OLDEST),
        LocalInvocationId => ("thread_position_in_threadgroup", OLDEST),
        LocalInvocationIndex => ("thread_index_in_threadgroup", OLDEST),
        GlobalInvocationId => ("thread_position_in_grid", OLDEST),
        WorkgroupId => ("threadgroup_position_in_grid", OLDEST),
        NumWorkgroups => ("threadgroups_per_grid", OLDEST),
        SubgroupInvocationId => ("thread_index_in_simdgroup", Version::new(2, 2)),
        SubgroupSize => ("threads_per_simdgroup", Version::new(2, 2)),
        SubgroupId => ("simdgroup_index_in_threadgroup", Version::new(2, 2)),
        NumSubgroups => ("simdgroups_per_threadgroup", Version::new(2, 2)),
        // A pass has computed these from other inputs.
        GlobalInvocationIndex
        | WorkgroupIndex
        | ViewIndex
        | DrawIndex
        | Barycentric
        | BarycentricNoPerspective
        | MeshTaskSize
        | Vertices
        | VertexCount
        | Primitives
        | PrimitiveCount
        | PointIndex
        | LineIndices
        | TriangleIndices
        | CullPrimitive => return None,
    })
}
