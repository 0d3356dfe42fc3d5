//! Overrides, variables and functions, with their attributes.

use chiaro_c_like::{Expressions, Precedence, Statements, Templates};
use chiaro_ir::{
    AddressSpace, Builtin, Contents, Feature, Function, Global, Interpolation, Io, Op, Slot, Span,
    Type, Value,
};

use super::Printer;
use crate::extensions;

/// Names that WGSL predeclares and the text may need. A shader may hide them, but the text must
/// not. The names of other functions and of textures are added as the module uses them.
const PREDECLARED: &str = "array atomic bitcast bool buffer f16 f32 frexp i32 ldexp modf ptr read_write sampler \
    sampler_comparison u32 vec2 vec3 vec4 vec2i vec3i vec4i vec2u vec3u vec4u vec2f vec3f vec4f vec2h vec3h vec4h \
    mat2x2f mat2x3f mat2x4f mat3x2f mat3x3f mat3x4f mat4x2f mat4x3f mat4x4f \
    mat2x2h mat2x3h mat2x4h mat3x2h mat3x3h mat3x4h mat4x2h mat4x3h mat4x4h";

/// The same for wgpu's dialect: the names that come with what some type of the module holds.
const PREDECLARED_BY_WGPU: [(Contents, &str); 5] = [
    (Contents::INT16, "i16 u16"),
    (Contents::INT64, "i64 u64"),
    (Contents::F64, "f64"),
    (Contents::BINDING_ARRAY, "binding_array"),
    (
        Contents::RAY_QUERY.union(Contents::ACCELERATION_STRUCTURE),
        "acceleration_structure ray_query vertex_return",
    ),
];

impl Printer<'_> {
    /// Keeps the shader's names from hiding those of WGSL that the text may need.
    pub(super) fn reserve_predeclared(&mut self) {
        let module = self.module;
        let used = Builtin::all().filter(|&it| module.may_contain(Feature::Builtin(it)));
        let spaces = AddressSpace::ALL.iter().filter(|&&it| module.may_contain(Feature::Space(it)));
        let words = PREDECLARED.split_ascii_whitespace().chain(used.map(Builtin::name));

        words.chain(spaces.map(|it| it.name())).for_each(|word| self.w.reserve(word));
        if module.may_contain(Feature::Print) {
            self.w.reserve("debugPrintf");
        }
        for (contents, words) in PREDECLARED_BY_WGPU {
            if module.may_contain(Feature::Type(contents)) {
                words.split_ascii_whitespace().for_each(|word| self.w.reserve(word));
            }
        }
        for ty in module.types.all() {
            if let Some(texture) = module.types.as_texture(ty) {
                let spelled = texture.to_string();
                spelled.split(['<', ',', ' ', '>']).for_each(|word| self.w.reserve(word));
            } else if module.is_builtin_struct(ty) {
                self.w.reserve(&module.type_name(ty));
            }
        }
    }

    /// Names all that is at module scope. What the host knows by name comes first, to keep its
    /// name.
    pub(super) fn name_declarations(&mut self) {
        let module = self.module;
        module.entry_points().for_each(|entry| _ = self.w.function_ident(entry));
        self.overrides().for_each(|value| _ = self.w.bind_public(value));
        let resources = module.globals().filter(|&it| module[it].binding.is_some());
        resources.for_each(|global| _ = self.w.bind_public(module[global].value));
        module.globals().for_each(|global| _ = self.w.bind_global(module[global].value));
        module.functions().for_each(|function| _ = self.w.function_ident(function));
    }

    pub(super) fn declarations(&mut self) {
        let module = self.module;
        self.overrides().for_each(|value| self.declare_override(value));
        if self.overrides().next().is_some() {
            self.w.push("\n");
        }
        module.globals().for_each(|global| self.variable(global));
        module.functions().for_each(|function| self.function(function));
    }

    fn declare_override(&mut self, value: Value) {
        let Op::Override { id, default } = self.module.op(value) else { return };
        self.w.line();
        self.attribute("id", id.map(u32::from));
        self.template("override $0: $A", Type::VOID, &[value]);
        self.initializer(default);
    }

    fn initializer(&mut self, init: Option<Value>) {
        if let Some(init) = init {
            self.w.push(" = ");
            self.expression(init, Precedence::Any);
        }
        self.w.push(";");
    }

    pub(super) fn attribute(&mut self, name: &str, number: Option<u32>) {
        if let Some(number) = number {
            self.w.push("@").push(name).push("(").number(number);
            self.w.push(if i32::try_from(number).is_ok() { ") " } else { "u) " });
        }
    }

    fn variable(&mut self, global: Global) {
        let (module, data) = (self.module, &self.module[global]);
        let (ty, span) = (module.type_of(data.value), module.span(data.value));
        self.w.line();
        self.attribute("group", data.binding.map(|it| it.group));
        self.attribute("binding", data.binding.map(|it| it.binding));
        if data.io.is_some() || data.ordered {
            self.ir_feature(
                span,
                if data.ordered { "an ordered texture" } else { "an input or output variable" },
            );
            self.w.push(if data.ordered { "@ordered " } else { "" });
            self.io(data.io);
        }
        self.w.push(if data.coherent { "@coherent " } else { "" });
        self.w.push(if data.volatile { "@volatile " } else { "" });
        self.w.push("var");
        if let Some(space) = ty.space() {
            self.enables.extend(extensions::of_space(space));
            let is_written = space == AddressSpace::Storage && ty.access().can_write();
            self.w.push("<").push(space.name());
            self.w.push(if is_written { ", read_write>" } else { ">" });
        }
        self.w.push(" ").name(data.value);
        if data.init.is_none() {
            self.template(": $T", ty.pointee(), &[]);
        }
        self.initializer(data.init);
    }

    pub(super) fn io(&mut self, io: Option<Io>) {
        let Some(io) = io else { return };
        match io.slot {
            Slot::Location(at) => self.attribute("location", Some(at)),
            Slot::Builtin(builtin) => {
                self.enables.extend(extensions::of_builtin(builtin));
                if !builtin.is_in_wgsl() {
                    self.ir_feature(Span::NONE, &format!("the built-in value `{builtin}`"));
                }
                self.w.push("@builtin(").push(builtin.name());
                if let Some(mode) = io.depth_mode {
                    self.w.push(", ").push(mode.name());
                }
                self.w.push(") ");
            }
            Slot::Color(at) => {
                self.enables.insert("chromium_experimental_framebuffer_fetch");
                self.attribute("color", Some(at));
            }
        }
        self.enables.extend(io.blend_src.map(|_| "dual_source_blending"));
        self.attribute("blend_src", io.blend_src.map(u32::from));
        if io.per_primitive {
            self.enables.insert(extensions::MESH_SHADER);
            self.w.push("@per_primitive ");
        }
        if io.interpolation == Some(Interpolation::PerVertex) {
            self.enables.insert("wgpu_per_vertex");
        }
        if io.interpolation.is_some() || io.sampling.is_some() {
            self.w
                .push("@interpolate(")
                .push(io.interpolation.map_or("perspective", |it| it.name()));
            if let Some(sampling) = io.sampling {
                self.w.push(", ").push(sampling.name());
            }
            self.w.push(") ");
        }
        self.w.push(if io.invariant { "@invariant " } else { "" });
    }

    fn stage_attributes(&mut self, function: Function) {
        let module = self.module;
        let Some(entry) = &module[function].entry_point else { return };
        self.w.line().push("@").push(entry.stage.name());
        if let Some(mesh) = entry.mesh {
            self.enables.insert(extensions::MESH_SHADER);
            match mesh.variable {
                Some(variable) => _ = self.w.push("(").name(variable).push(")"),
                None => self.ir_feature(module[function].span, "a mesh that calls give"),
            }
        }
        if let Some(payload) = entry.payload {
            self.w.push(" @payload(").name(payload).push(")");
        }
        if let Some(test) = entry.early_depth_test {
            self.w.push(" @early_depth_test(").push(test.name()).push(")");
        }
        if let Some(size) = entry.workgroup_size {
            let given = size.iter().rposition(|&side| module.as_u32(side) != Some(1)).unwrap_or(0);
            self.w.push(" @workgroup_size(");
            self.separated(&size[..=given], |this, &side| this.count(side, Precedence::Argument));
            self.w.push(")");
        }
        if let Some(size) = entry.subgroup_size {
            self.enables.extend(["subgroups", "subgroup_size_control"]);
            self.template(" @subgroup_size($0)", Type::VOID, &[size]);
        }
    }

    /// Writes a number with no suffix, so that it mixes with overrides of either integer type.
    pub(super) fn count(&mut self, value: Value, within: Precedence) {
        match self.module.as_u32(value) {
            Some(number) => _ = self.w.number(number),
            None => self.expression(value, within),
        }
    }

    fn function(&mut self, function: Function) {
        let (module, data) = (self.module, &self.module[function]);
        let scope = self.w.begin_function(function);
        self.stage_attributes(function);
        self.w.line().push("fn ").function_name(function).push("(");
        self.separated(&data.params, |this, param| {
            this.io(param.io);
            this.w.bind_local(param.value);
            this.w.name(param.value).push(": ");
            this.write_type(module.type_of(param.value));
        });
        self.w.push(")");
        if data.result != Type::VOID {
            self.w.push(" -> ");
            self.io(data.result_io);
            self.write_type(data.result);
        }
        self.w.open();
        self.statements(data.body);
        if std::mem::take(&mut self.has_kill) && data.result != Type::VOID {
            self.w.line();
            self.template("return $T();", data.result, &[]);
        }
        self.w.close(scope);
    }
}

impl<'m> Printer<'m> {
    fn overrides(&self) -> impl Iterator<Item = Value> + use<'m> {
        let module = self.module;
        module
            .instructions(module.overrides_block())
            .filter(|&it| matches!(module.op(it), Op::Override { .. }))
    }
}
