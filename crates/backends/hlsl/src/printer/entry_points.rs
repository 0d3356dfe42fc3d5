//! Entry points, with a struct for their inputs and one for their outputs.

use chiaro_c_like::{Dialect, Expressions, Statements, interface};
use chiaro_ir::{
    AddressSpace, BuiltinValue, DepthMode, Function, Global, Interpolation, Io, Sampling, Slot,
    Stage, Type, Value,
};

use super::Printer;
use crate::{EntryPoint, Version};

impl Printer<'_> {
    pub(super) fn entry_point(&mut self, function: Function, stage: Stage) -> EntryPoint {
        let (module, data) = (self.module, &self.module[function]);
        let [mut inputs, mut outputs] = [AddressSpace::Input, AddressSpace::Output]
            .map(|space| interface(module, function, space));
        inputs.retain(|&(_, io)| {
            intrinsic(io).is_none() && io.builtin() != Some(BuiltinValue::NumWorkgroups)
        });
        outputs.retain(|&(_, io)| stage != Stage::Vertex || !self.is_dropped(io));
        let find = |ports: &[(Value, Io)], builtin| {
            ports.iter().find(|port| port.1.builtin() == Some(builtin)).map(|port| port.0)
        };
        let position = find(&inputs, BuiltinValue::Position);
        if position.is_some() {
            // Direct3D would want the position at the centroid, and the mode is only a hint.
            outputs.iter_mut().for_each(|(_, io)| io.depth_mode = None);
        }
        self.clip_distances = find(&outputs, BuiltinValue::ClipDistances);
        self.returns_outputs = !outputs.is_empty();
        self.stage_struct(function, "_in", &inputs, false);
        self.stage_struct(function, "_out", &outputs, stage == Stage::Fragment);

        let scope = self.w.begin_function(function);
        self.attributes(function);
        if self.returns_outputs {
            self.w.line().push("wgsl_").function_name(function).push("_out ");
        } else {
            self.w.line().push("void ");
        }
        self.w.function_name(function).push("(");
        if !inputs.is_empty() {
            self.w.push("wgsl_").function_name(function).push("_in stage_in");
        }
        self.w.push(")").open();
        if let Some(position) = position {
            self.w.line();
            self.template("stage_in.$0.w = 1.0f / stage_in.$0.w;", Type::VOID, &[position]);
        }
        if self.returns_outputs {
            self.w.line().push("wgsl_").function_name(function).push("_out stage_out = (wgsl_");
            self.w.function_name(function).push("_out)0;");
        }
        if !self.statements(data.body) && self.returns_outputs {
            self.w.line();
            self.return_outputs();
            self.w.push(";");
        }
        self.w.close(scope);
        self.returns_outputs = false;
        let ident = self.w.function_ident(function);
        let source_name = module.function_name(function).to_owned();
        EntryPoint {
            source_name,
            name: self.w.spelling(ident),
            stage,
            workgroup_size: module.workgroup_size(function),
        }
    }

    fn attributes(&mut self, function: Function) {
        let (module, data) = (self.module, &self.module[function]);
        if let Some(size) = module.workgroup_size(function) {
            let threads = size.iter().fold(1, |product: u32, &side| product.saturating_mul(side));
            if threads > 1024 || size[2] > 64 {
                self.w.lacks(data.span, "a workgroup of over 1,024 invocations, or over 64 deep");
            }
            self.w.line().push("[numthreads(");
            self.separated(size, |this, side| _ = this.w.number(side));
            self.w.push(")]");
        }
        let subgroup_size = data.entry_point.as_ref().and_then(|entry| entry.subgroup_size);
        if let Some(size) = subgroup_size.and_then(|size| module.as_u32(size)) {
            self.needs.raise(&mut self.w, Version::new(6, 6), data.span, "@subgroup_size");
            if !matches!(size, 4..=128) {
                self.w.lacks(data.span, "a subgroup size outside 4 to 128");
            }
            self.w.line().push("[WaveSize(").number(size).push(")]");
        }
    }

    /// Whether the caller has said that the fragment shader does not take this vertex output.
    fn is_dropped(&self, io: Io) -> bool {
        let taken = self.options.fragment_inputs.as_ref();
        matches!(io.slot, Slot::Location(at) if taken.is_some_and(|taken| !taken.contains(&at)))
    }

    fn stage_struct(
        &mut self,
        function: Function,
        suffix: &str,
        ports: &[(Value, Io)],
        are_targets: bool,
    ) {
        if ports.is_empty() {
            return;
        }
        let scope =
            self.w.push("\n\nstruct wgsl_").function_name(function).push(suffix).open_members();
        // The position comes before anything that only one of the two stages has.
        let is_late = |io: Io| io.builtin().is_some_and(|it| it != BuiltinValue::Position);
        for late in [false, true] {
            for &(value, io) in ports.iter().filter(|port| is_late(port.1) == late) {
                self.port(value, io, are_targets);
            }
        }
        self.w.close(scope).push(";");
    }

    fn port(&mut self, value: Value, io: Io, is_target: bool) {
        if Some(value) == self.clip_distances {
            for (row, width) in self.clip_rows() {
                self.w.line();
                self.write_type(Type::F32.with_width(width));
                self.w
                    .push(" wgsl_clip")
                    .number(row)
                    .push(" : SV_ClipDistance")
                    .number(row)
                    .push(";");
            }
            return;
        }
        self.w.line().push(if io.invariant { "precise " } else { "" });
        self.w.push(match io.interpolation {
            Some(Interpolation::Flat) => "nointerpolation ",
            Some(Interpolation::Linear) => "noperspective ",
            _ => "",
        });
        self.w.push(match io.sampling {
            Some(Sampling::Centroid) => "centroid ",
            Some(Sampling::Sample) => "sample ",
            _ => "",
        });
        self.w.bind_member(value);
        self.declarator(value, true);
        self.w.push(" : ");
        match io.slot {
            Slot::Location(at) if is_target && at >= 8 => {
                self.w.lacks(self.module.span(value), "more than 8 colour attachments");
            }
            Slot::Location(at) if is_target => {
                _ = self.w.push("SV_Target").number(io.blend_src.map_or(at, u32::from))
            }
            Slot::Location(at) => _ = self.w.push("TEXCOORD").number(at),
            Slot::Builtin(builtin) if let Some(name) = semantic(builtin, io) => {
                _ = self.w.push(name)
            }
            Slot::Builtin(builtin) => {
                self.w.lacks(self.module.span(value), &format!("`{builtin}`"))
            }
            _ => self.w.lacks(self.module.span(value), "`@color`"),
        }
        self.w.push(";");
    }

    /// The index and width of each vector of clip distances.
    fn clip_rows(&self) -> impl Iterator<Item = (u32, u32)> + use<> {
        let ty = self.clip_distances.map(|it| self.module.type_of(it).pointee());
        let count = ty.and_then(|ty| self.module.types.part_count(ty)).unwrap_or(0);
        (0..count.div_ceil(4)).map(move |row| (row, (count - 4 * row).min(4)))
    }

    pub(super) fn return_outputs(&mut self) {
        for (row, width) in self.clip_rows() {
            self.w.push("stage_out.wgsl_clip").number(row);
            self.template(" = $T(", Type::F32.with_width(width), &[]);
            self.separated(4 * row..4 * row + width, |this, at| {
                this.optional("$0[", this.clip_distances);
                this.w.number(at).push("]");
            });
            self.w.push(");").line();
        }
        self.w.push("return stage_out");
    }

    /// Writes a use of an input or output. One that is in neither struct is a `static` variable.
    #[inline(never)]
    pub(super) fn stage_variable(&mut self, global: Global) {
        let (value, io) = (self.module[global].value, self.module[global].io);
        if let Some(call) = io.and_then(intrinsic) {
            self.w.push(call);
        } else if self.w.ident_of(value).is_none()
            || Some(value) == self.clip_distances
            || self.is_static[global.index()]
        {
            self.is_static[global.index()] = true;
            self.argument(value);
        } else {
            let is_input = self.module.type_of(value).space() == Some(AddressSpace::Input);
            self.w.push(if is_input { "stage_in." } else { "stage_out." }).name(value);
        }
    }
}

fn intrinsic(io: Io) -> Option<&'static str> {
    match io.builtin()? {
        BuiltinValue::SubgroupInvocationId => Some("WaveGetLaneIndex()"),
        BuiltinValue::SubgroupSize => Some("WaveGetLaneCount()"),
        _ => None,
    }
}

fn semantic(builtin: BuiltinValue, io: Io) -> Option<&'static str> {
    use BuiltinValue::*;
    Some(match builtin {
        VertexIndex => "SV_VertexID",
        InstanceIndex => "SV_InstanceID",
        Position => "SV_Position",
        FrontFacing => "SV_IsFrontFace",
        FragDepth => match io.depth_mode {
            Some(DepthMode::Less) => "SV_DepthLessEqual",
            Some(DepthMode::Greater) => "SV_DepthGreaterEqual",
            _ => "SV_Depth",
        },
        PrimitiveIndex => "SV_PrimitiveID",
        SampleIndex => "SV_SampleIndex",
        SampleMask => "SV_Coverage",
        LocalInvocationId => "SV_GroupThreadID",
        LocalInvocationIndex => "SV_GroupIndex",
        GlobalInvocationId => "SV_DispatchThreadID",
        WorkgroupId => "SV_GroupID",
        _ => return None,
    })
}
