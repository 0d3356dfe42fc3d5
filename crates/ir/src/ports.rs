//! The inputs and outputs of an entry point, whether they are parameters, a result or variables.

use crate::{
    AddressSpace, BuiltinValue, Function, Interpolation, Io, Module, Name, Op, Param, Sampling,
    Slot, Span, Stage, Type, Types, Value,
};

/// One input or output. A struct has one for each member.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Port {
    /// The name of the parameter, member or variable. A result that is not a struct has none.
    pub name: Option<Name>,
    /// The type of the value, never a pointer.
    pub ty: Type,
    /// Its slot and attributes.
    pub io: Io,
    /// False for an output.
    pub is_input: bool,
    /// Where it is declared.
    pub span: Span,
}

impl Port {
    /// How a value passes from the vertex to the fragment stage, with WGSL's defaults filled in.
    pub fn interpolation(&self) -> (Interpolation, Sampling) {
        match (self.io.interpolation, self.io.sampling) {
            (Some(Interpolation::Flat), sampling) => {
                (Interpolation::Flat, sampling.unwrap_or(Sampling::First))
            }
            (Some(Interpolation::PerVertex), _) => (Interpolation::PerVertex, Sampling::First),
            _ if self.ty.is_integer() || self.io.per_primitive => {
                (Interpolation::Flat, Sampling::First)
            }
            (interpolation, sampling) => (
                interpolation.unwrap_or(Interpolation::Perspective),
                sampling.unwrap_or(Sampling::Center),
            ),
        }
    }

    /// Whether this output can feed an input of a fragment shader at its location, by WebGPU's rules.
    /// An input that is not interpolated but `per_vertex` takes any output of its elements' type.
    pub fn feeds(&self, input: &Self, types: &Types) -> bool {
        let has_its_type = match input.io.interpolation == Some(Interpolation::PerVertex) {
            true => types.element(input.ty) == Some(self.ty),
            false => self.ty == input.ty && self.interpolation() == input.interpolation(),
        };
        has_its_type && self.io.per_primitive == input.io.per_primitive
    }

    /// How many locations it takes: two for three or four 64-bit numbers, and else one.
    pub fn location_count(&self) -> u32 {
        let is_wide = self.ty.scalar().is_some_and(|scalar| scalar.size() == 8);
        1 + u32::from(is_wide && self.ty.width() > 2)
    }

    /// Its location, if it passes from one stage to the next. `stage` is that of its entry point.
    pub fn varying_location(&self, stage: Stage) -> Option<u32> {
        let Slot::Location(location) = self.io.slot else { return None };
        let is_varying = match stage {
            Stage::Vertex | Stage::Mesh => !self.is_input,
            Stage::Fragment => self.is_input,
            Stage::Compute | Stage::Task => false,
        };
        is_varying.then_some(location)
    }
}

impl Module {
    /// An entry point's inputs and outputs: its parameters, its result, its variables, and the
    /// vertices and primitives of its mesh.
    pub fn ports(&self, entry_point: Function) -> impl Iterator<Item = Port> + '_ {
        let data = &self[entry_point];
        let params = data.params.iter().map(|&Param { value, io }| {
            (self.name(value), self.type_of(value), io, true, self.span(value))
        });
        let result = (None, data.result, data.result_io, false, data.span);
        let variables = self.interface(entry_point).iter().map(|&value| {
            let (ty, io) = (self.type_of(value), self.as_global(value).and_then(|it| self[it].io));
            let is_input = ty.space() == Some(AddressSpace::Input);
            (self.name(value), ty.pointee(), io, is_input, self.span(value))
        });
        let mesh =
            self.mesh(entry_point).into_iter().flat_map(|mesh| [mesh.vertex, mesh.primitive]);
        let mesh = mesh.map(|ty| (None, ty, None, false, data.span));
        params.chain([result]).chain(variables).chain(mesh).flat_map(
            |(name, ty, io, is_input, span)| {
                let members = self.types.members(ty).iter().filter_map(move |member| {
                    let (name, span) = (Some(member.name), member.span.or(span));
                    Some(Port { name, ty: member.ty, io: member.io?, is_input, span })
                });
                members.chain(io.map(|io| Port { name, ty, io, is_input, span }))
            },
        )
    }

    /// What a vertex or mesh shader passes on, or a fragment shader takes from it, with the location of each.
    pub fn varyings(&self, entry_point: Function) -> impl Iterator<Item = (u32, Port)> + '_ {
        let stage = self[entry_point].stage();
        self.ports(entry_point).filter_map(move |port| Some((port.varying_location(stage?)?, port)))
    }

    /// Whether an entry point has this built-in value as an input or output.
    pub fn has_builtin(&self, entry_point: Function, builtin: BuiltinValue) -> bool {
        self.ports(entry_point).any(|port| port.io.builtin() == Some(builtin))
    }

    /// Whether an entry point is a fragment shader that runs once for each sample.
    pub fn shades_samples(&self, entry_point: Function) -> bool {
        self[entry_point].stage() == Some(Stage::Fragment)
            && self.ports(entry_point).any(|port| {
                port.io.builtin() == Some(BuiltinValue::SampleIndex)
                    || (port.is_input && port.io.sampling == Some(Sampling::Sample))
            })
    }

    /// An entry point's `input` and `output` variables. It has none until a pass makes them.
    pub fn interface(&self, entry_point: Function) -> &[Value] {
        self[entry_point].entry_point.as_ref().map_or(&[], |entry| &entry.interface)
    }

    /// An entry point's `input` or `output` variable for a built-in value, if it has one.
    pub fn port_variable(
        &self,
        entry_point: Function,
        space: AddressSpace,
        builtin: BuiltinValue,
    ) -> Option<Value> {
        self.interface(entry_point).iter().copied().find(|&variable| {
            let io = self.as_global(variable).and_then(|global| self[global].io);
            self.type_of(variable).space() == Some(space)
                && io.and_then(Io::builtin) == Some(builtin)
        })
    }

    /// The input variable at a location that the operand of an instruction, such as `atCenter`, was
    /// loaded from.
    pub fn interpolated_input(&self, inst: Value) -> Option<Value> {
        let Op::Load(input) = self.op(self.resolve(self.first_operand(inst)?)) else { return None };
        matches!(self[self.as_global(input)?].io?.slot, Slot::Location(_)).then_some(input)
    }

    /// An entry point's built-in input, for use anywhere in its body. If it has none, one is added: as a
    /// variable if it has variables already, and else as a parameter.
    pub fn builtin_input(&mut self, entry_point: Function, builtin: BuiltinValue) -> Value {
        let is_wanted = |io: Option<Io>| io.and_then(Io::builtin) == Some(builtin);
        let body = self[entry_point].body;
        for at in 0..self[entry_point].params.len() {
            let Param { value, io } = self[entry_point].params[at];
            if is_wanted(io) {
                return value;
            }
            if let Some(index) = self.builtin_member(self.type_of(value), builtin) {
                return self.at_start(body).member(value, index);
            }
        }
        let name = self.names.intern(builtin.name());
        if self.interface(entry_point).is_empty() {
            return self.add_param(entry_point, name, builtin.ty(), Some(builtin.into()));
        }
        let space = AddressSpace::Input;
        let variable = self.port_variable(entry_point, space, builtin).unwrap_or_else(|| {
            self.add_port_variable(
                entry_point,
                name,
                space,
                builtin.ty(),
                builtin.into(),
                Span::NONE,
            )
        });
        self.at_start(body).load(variable)
    }

    /// Adds an `input` or `output` variable that holds a `ty` to an entry point.
    pub fn add_port_variable(
        &mut self,
        entry_point: Function,
        name: Name,
        space: AddressSpace,
        ty: Type,
        io: Io,
        span: Span,
    ) -> Value {
        let global = self.add_global(name, ty.pointer(space, space.default_access()), span);
        self[global].io = Some(io);
        let variable = self[global].value;
        if let Some(entry) = &mut self[entry_point].entry_point {
            if entry.interface.is_empty() {
                // Room for the ports of most shaders.
                entry.interface.reserve(16);
            }
            entry.interface.push(variable);
        }
        variable
    }
}
