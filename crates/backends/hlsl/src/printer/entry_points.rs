//! Entry points, which take one struct and return another.

use chiaro_c_like::{Dialect, Expressions, Statements, Templates, interface};
use chiaro_ir::{AddressSpace, BuiltinValue, Function, Global, Io, Stage, Type, Value};

use super::Printer;
use super::stage_structs::{Spelling, spelling};
use crate::{EntryPoint, Version};

impl Printer<'_> {
    pub(super) fn entry_point(&mut self, function: Function, stage: Stage) -> EntryPoint {
        let (module, data) = (self.module, &self.module[function]);
        let [mut inputs, mut outputs] = [AddressSpace::Input, AddressSpace::Output]
            .map(|space| interface(module, function, space));
        inputs.retain(|&(_, io)| {
            intrinsic(io).is_none() && io.builtin() != Some(BuiltinValue::NumWorkgroups)
        });
        // Direct3D draws every point with a size of 1.
        outputs.retain(|&(_, io)| io.builtin() != Some(BuiltinValue::PointSize));
        let find = |ports: &[(Value, Io)], builtin| {
            ports.iter().find(|port| port.1.builtin() == Some(builtin)).map(|port| port.0)
        };
        let position = find(&inputs, BuiltinValue::Position);
        if position.is_some() {
            // With a depth mode, Direct3D takes the position only at the centroid. That would
            // change its value, whereas the mode is just a hint.
            outputs.iter_mut().for_each(|(_, io)| io.depth_mode = None);
        }
        self.clip_distances = find(&outputs, BuiltinValue::ClipDistances);
        self.returns_outputs = !outputs.is_empty();
        self.stage_structs(function, stage, &inputs, &outputs);

        let scope = self.w.begin_function(function);
        self.attributes(function);
        self.signature(function, !inputs.is_empty());
        self.w.open();
        if let Some(position) = position {
            // WGSL's `w` is the reciprocal of Direct3D's.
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

    fn signature(&mut self, function: Function, has_inputs: bool) {
        if self.returns_outputs {
            self.w.line().push("wgsl_").function_name(function).push("_out ");
        } else {
            self.w.line().push("void ");
        }
        self.w.function_name(function).push("(");
        if has_inputs {
            self.w.push("wgsl_").function_name(function).push("_in stage_in");
        }
        self.w.push(")");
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

    /// Direct3D takes clip distances as vectors of up to four. This gives the index and width of
    /// each.
    pub(super) fn clip_rows(&self) -> impl Iterator<Item = (u32, u32)> + use<> {
        let ty = self.clip_distances.map(|it| self.module.type_of(it).pointee());
        let count = ty.and_then(|ty| self.module.types.part_count(ty)).unwrap_or(0);
        (0..count.div_ceil(4)).map(move |row| (row, (count - 4 * row).min(4)))
    }

    /// Copies the clip distances into `stage_out`, and returns that.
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

/// The call that gives an input which has no semantic.
fn intrinsic(io: Io) -> Option<&'static str> {
    if let Spelling::Intrinsic(call) = spelling(io.builtin()?, io) { Some(call) } else { None }
}
