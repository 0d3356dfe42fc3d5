//! The structs of an entry point's inputs and outputs, with their semantics.

use chiaro_c_like::{Dialect, LocationKind};
use chiaro_ir::{
    BuiltinValue, DepthMode, Diagnostic, Function, Interpolation, Io, Module, Slot, Span, Stage,
    Type, Types, Value,
};

use super::Printer;
use crate::signatures::Element;

/// Direct3D has 32 registers between the stages. This leaves four for the position, the clip
/// distances and other built-in values.
const MAX_PADDED_VARYINGS: usize = 28;

/// What holds an input or output in the IR.
#[derive(Clone, Copy)]
pub(super) enum Holder {
    Variable(Value),
    /// This member of a mesh's vertex or primitive.
    Member(Type, u32),
}

impl Holder {
    fn type_and_span(self, module: &Module) -> (Type, Span) {
        match self {
            Self::Variable(value) => (module.type_of(value).pointee(), module.span(value)),
            Self::Member(ty, index) => {
                let member = &module.types.members(ty)[index as usize];
                (member.ty, member.span)
            }
        }
    }
}

type Ports<'p> = &'p [(Holder, Io)];

impl Printer<'_> {
    pub(super) fn stage_structs(
        &mut self,
        function: Function,
        stage: Stage,
        inputs: &[(Value, Io)],
        outputs: &[(Value, Io)],
    ) {
        let has_depth_mode = outputs.iter().any(|(_, io)| io.depth_mode.is_some());
        for (suffix, ports, is_input) in [("_in", inputs, true), ("_out", outputs, false)] {
            if ports.is_empty() {
                continue;
            }
            self.w.push("\n\nstruct wgsl_").function_name(function).push(suffix);
            let scope = self.w.open_members();
            let ports = &Vec::from_iter(ports.iter().map(|&(it, io)| (Holder::Variable(it), io)));
            match LocationKind::of(stage, is_input) {
                Some(LocationKind::Varying) => {
                    self.between_stages(function, ports, is_input && has_depth_mode)
                }
                Some(LocationKind::Attachment) => {
                    ports.iter().for_each(|&(value, io)| self.port(value, io, true))
                }
                Some(LocationKind::Attribute) | None => {
                    ports.iter().for_each(|&(value, io)| self.port(value, io, false))
                }
            }
            self.w.close(scope).push(";");
        }
    }

    /// Writes the position, then the varyings, and last what only one of the two stages has.
    pub(super) fn between_stages(
        &mut self,
        function: Function,
        ports: Ports,
        has_depth_mode: bool,
    ) {
        let elements = self.signatures.elements(self.module, function);
        if elements.len() > MAX_PADDED_VARYINGS && elements.iter().any(|it| !it.is_used) {
            let error = Diagnostic::error(
                "Direct3D has too few registers for this shader to match all others of its file",
            );
            let help = "compile it together with the other stage, as a pipeline";
            self.w.fail(error.at(self.module[function].span).with_help(help));
        }
        if let Some(location) = self.signatures.torn_location(function) {
            let error = Diagnostic::error(format!(
                "Direct3D cannot pass location {location} both interpolated and `per_vertex`"
            ));
            let help = "compile it together with one fragment shader, as a pipeline";
            self.w.fail(error.at(self.module[function].span).with_help(help));
        }
        let find = |slot| ports.iter().find(|(_, io)| io.slot == slot);
        let position = Slot::Builtin(BuiltinValue::Position);
        match find(position) {
            Some(&(value, io)) => self.port(value, io, false),
            None if elements.is_empty() => {}
            None => {
                // Beside a depth mode, Direct3D wants the position at the centroid.
                self.w.line().push(if has_depth_mode { "noperspective centroid " } else { "" });
                self.w.push("float4 wgsl_position : SV_Position;");
            }
        }
        for (at, element) in (0..).zip(&elements) {
            let port = find(Slot::Location(element.varying.location)).filter(|_| element.is_used);
            self.varying(element, at, port.copied());
        }
        for &(value, io) in ports {
            if io.per_primitive || (io.slot != position && !matches!(io.slot, Slot::Location(_))) {
                self.port(value, io, false);
            }
        }
    }

    fn varying(&mut self, element: &Element, at: u32, port: Option<(Holder, Io)>) {
        let [interpolation, sampling] = element.varying.modifiers;
        self.w.line().push(interpolation).push(sampling);
        match port {
            // The entry point gathers the three values from this member.
            Some((_, io)) if io.interpolation == Some(Interpolation::PerVertex) => {
                self.write_type(element.varying.ty);
                self.w.push(" wgsl_per_vertex").number(element.varying.location);
            }
            Some((holder, _)) => self.member_declarator(holder),
            None => {
                self.write_type(element.varying.ty);
                self.w.push(" wgsl_unused").number(at);
            }
        }
        self.w.push(" : TEXCOORD");
        if element.variant > 0 {
            self.w.push("_V").number(element.variant).push("_");
        }
        self.w.number(element.varying.location).push(";");
    }

    fn member_declarator(&mut self, holder: Holder) {
        match holder {
            Holder::Variable(value) => {
                self.w.bind_member(value);
                self.declarator(value, true);
            }
            Holder::Member(whole, index) => {
                let (ty, _) = holder.type_and_span(self.module);
                self.declare(ty, |this| _ = this.w.member_name(whole, index));
            }
        }
    }

    /// Writes the member for an input or output. `is_target` says that a location is an attachment.
    pub(super) fn port(&mut self, holder: Holder, io: Io, is_target: bool) {
        use BuiltinValue::{Barycentric, BarycentricNoPerspective, ClipDistances, ViewIndex};
        let (ty, span) = holder.type_and_span(self.module);
        let builtin = io.builtin();
        if builtin == Some(ClipDistances) {
            for (row, width) in clip_rows(&self.module.types, ty) {
                self.w.line();
                self.write_type(Type::F32.with_width(width));
                self.w.push(" wgsl_clip").number(row);
                self.w.push(" : SV_ClipDistance").number(row).push(";");
            }
            return;
        }
        if let Some(it @ ViewIndex) = builtin {
            self.require(1, "D3D12_VIEW_INSTANCING_TIER_1", span, it.name());
        } else if let Some(it @ (Barycentric | BarycentricNoPerspective)) = builtin {
            self.require(1, "BarycentricsSupported", span, it.name());
        }
        self.w.line().push(if io.invariant { "precise " } else { "" });
        self.w.push(if io.per_primitive { "nointerpolation " } else { "" });
        self.w.push(if builtin == Some(BarycentricNoPerspective) { "noperspective " } else { "" });
        self.member_declarator(holder);
        self.w.push(" : ");
        match io.slot {
            Slot::Location(at) if is_target && at >= 8 => {
                self.w.lacks(span, "more than 8 colour attachments");
            }
            Slot::Location(at) if is_target => {
                _ = self.w.push("SV_Target").number(io.blend_src.map_or(at, u32::from))
            }
            // A member that only takes up room may have the same location.
            Slot::Location(at) if io.per_primitive => _ = self.w.push("PRIMITIVE").number(at),
            Slot::Location(at) => _ = self.w.push("TEXCOORD").number(at),
            Slot::Builtin(builtin) if let Spelling::Semantic(name) = spelling(builtin, io) => {
                _ = self.w.push(name)
            }
            Slot::Builtin(builtin) => self.w.lacks(span, &format!("`{builtin}`")),
            Slot::Color(_) => self.w.lacks(span, "`@color`"),
        }
        self.w.push(";");
    }
}

/// Direct3D takes an array of clip distances as vectors of up to four. This gives the index and
/// width of each.
pub(super) fn clip_rows(types: &Types, array: Type) -> impl Iterator<Item = (u32, u32)> + use<> {
    let count = types.part_count(array).unwrap_or(0);
    (0..count.div_ceil(4)).map(move |row| (row, (count - 4 * row).min(4)))
}

/// How HLSL gives or takes a built-in value.
pub(super) enum Spelling {
    /// As a member with this semantic.
    Semantic(&'static str),
    /// As the result of this call.
    Intrinsic(&'static str),
    /// Neither. A pass or the printer must have dealt with it in some other way.
    Other,
}

pub(super) fn spelling(builtin: BuiltinValue, io: Io) -> Spelling {
    use BuiltinValue::*;
    Spelling::Semantic(match builtin {
        VertexIndex => "SV_VertexID",
        InstanceIndex => "SV_InstanceID",
        Position => "SV_Position",
        FrontFacing => "SV_IsFrontFace",
        FragDepth => match io.depth_mode {
            Some(DepthMode::Less) => "SV_DepthLessEqual",
            Some(DepthMode::Greater) => "SV_DepthGreaterEqual",
            None => "SV_Depth",
        },
        PrimitiveIndex => "SV_PrimitiveID",
        SampleIndex => "SV_SampleIndex",
        SampleMask => "SV_Coverage",
        LocalInvocationId => "SV_GroupThreadID",
        LocalInvocationIndex => "SV_GroupIndex",
        GlobalInvocationId => "SV_DispatchThreadID",
        WorkgroupId => "SV_GroupID",
        ViewIndex => "SV_ViewID",
        Barycentric => "SV_Barycentrics0",
        BarycentricNoPerspective => "SV_Barycentrics1",
        CullPrimitive => "SV_CullPrimitive",
        SubgroupInvocationId => return Spelling::Intrinsic("WaveGetLaneIndex()"),
        SubgroupSize => return Spelling::Intrinsic("WaveGetLaneCount()"),
        ClipDistances
        | PointSize
        | PointCoord
        | BaseVertex
        | BaseInstance
        | NumWorkgroups
        | GlobalInvocationIndex
        | WorkgroupIndex
        | DrawIndex
        | MeshTaskSize
        | Vertices
        | VertexCount
        | Primitives
        | PrimitiveCount
        | PointIndex
        | LineIndices
        | TriangleIndices
        | SubgroupId
        | NumSubgroups => return Spelling::Other,
    })
}
