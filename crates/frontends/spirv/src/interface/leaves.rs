//! From the variables of an interface to the IR's inputs and outputs.
//!
//! A variable is cut into *leaves*: its scalars and vectors, each with its location or built-in value.
//! The leaves that share a slot make up a *port*, which is one parameter or one member of the result.
//! So a matrix has a port for each column, and two variables in the components of one location share one.

use chiaro_ir::{BuiltinValue, Interpolation, Io, Length, Name, Sampling, Slot, Stage, Type};
use rspirv::spirv::BuiltIn;

use crate::binary::{Decorated, Decorations, Id};
use crate::declarations::Kind;
use crate::reader::Reader;
use crate::refusal::{Result, invalid, require, unsupported};
use crate::values::plain_name;

/// Far more than any device has.
const MAX_LEAVES: usize = 255;

pub(super) struct Leaf {
    /// The index of its port.
    pub(super) port: usize,
    pub(super) ty: Type,
    /// Where in its port it starts.
    pub(super) component: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Port {
    pub(super) name: Name,
    pub(super) ty: Type,
    pub(super) io: Io,
    /// Whether it is one leaf and no more.
    pub(super) is_whole: bool,
}

/// The inputs or the outputs of one entry point.
pub(super) struct Ports {
    stage: Stage,
    is_input: bool,
    pub(super) leaves: Vec<Leaf>,
    pub(super) ports: Vec<Port>,
}

impl Ports {
    pub(super) fn new(stage: Stage, is_input: bool) -> Self {
        Self { stage, is_input, leaves: Vec::with_capacity(8), ports: Vec::with_capacity(8) }
    }

    /// The index of the port of a built-in value, which is added if it is new.
    pub(super) fn builtin(&mut self, name: Name, builtin: BuiltinValue) -> usize {
        self.ports.iter().position(|port| port.io.builtin() == Some(builtin)).unwrap_or_else(|| {
            self.ports.push(Port { name, ty: builtin.ty(), io: builtin.into(), is_whole: true });
            self.ports.len() - 1
        })
    }

    /// How a value at a location varies, where that means anything.
    fn located(&self, location: u32, ty: Type, decorations: &Decorations) -> Io {
        let mut io = Io::new(Slot::Location(location));
        io.per_primitive = decorations.has(Decorated::PER_PRIMITIVE);
        if (self.stage == Stage::Fragment) != self.is_input {
            io.blend_src = decorations.blend_index.map(|index| index.min(2) as u8);
        } else if decorations.has(Decorated::PER_VERTEX) {
            io.interpolation = Some(Interpolation::PerVertex);
        } else if decorations.has(Decorated::FLAT)
            || !ty.is_float()
            || ty.scalar().is_some_and(|it| it.size() == 8)
        {
            io.interpolation = Some(Interpolation::Flat);
        } else {
            io.interpolation =
                decorations.has(Decorated::NO_PERSPECTIVE).then_some(Interpolation::Linear);
            let centroid = decorations.has(Decorated::CENTROID).then_some(Sampling::Centroid);
            io.sampling =
                decorations.has(Decorated::SAMPLE).then_some(Sampling::Sample).or(centroid);
        }
        io
    }

    fn add_located(&mut self, name: Name, ty: Type, io: Io, component: u32) -> Result {
        let source = |io: Io| (io.slot, io.blend_src.unwrap_or(0));
        let port = self.ports.iter().position(|port| source(port.io) == source(io));
        let end = component.saturating_add(ty.width());
        if port.is_none() && component == 0 {
            self.ports.push(Port { name, ty, io, is_whole: true });
        } else if ty.width() == 0 || end > 4 || ty.scalar().is_some_and(|it| it.size() == 8) {
            return Err(unsupported("this input or output in a part of a location"));
        } else if let Some(at) = port {
            let overlaps = |leaf: &Leaf| {
                leaf.port == at
                    && leaf.component < end
                    && component < leaf.component + leaf.ty.width()
            };
            let port = &mut self.ports[at];
            let is_alike = port.io == io && port.ty.scalar() == ty.scalar();
            require(
                is_alike && !self.leaves.iter().any(overlaps),
                "two inputs or outputs share a location",
            )?;
            (port.ty, port.is_whole) = (ty.with_width(end.max(port.ty.width())), false);
        } else {
            self.ports.push(Port { name, ty: ty.with_width(end), io, is_whole: false });
        }
        self.leaves.push(Leaf { port: port.unwrap_or(self.ports.len() - 1), ty, component });
        Ok(())
    }
}

/// The built-in value of the IR that has the same meaning.
fn same_builtin(builtin: BuiltIn) -> Result<BuiltinValue> {
    use BuiltinValue::*;
    Ok(match builtin {
        BuiltIn::Position | BuiltIn::FragCoord => Position,
        BuiltIn::PointSize => PointSize,
        BuiltIn::PointCoord => PointCoord,
        BuiltIn::BaseVertex => BaseVertex,
        BuiltIn::BaseInstance => BaseInstance,
        BuiltIn::ClipDistance => ClipDistances,
        BuiltIn::VertexIndex => VertexIndex,
        BuiltIn::InstanceIndex => InstanceIndex,
        BuiltIn::PrimitiveId => PrimitiveIndex,
        BuiltIn::FrontFacing => FrontFacing,
        BuiltIn::SampleId => SampleIndex,
        BuiltIn::SampleMask => SampleMask,
        BuiltIn::FragDepth => FragDepth,
        BuiltIn::NumWorkgroups => NumWorkgroups,
        BuiltIn::WorkgroupId => WorkgroupId,
        BuiltIn::LocalInvocationId => LocalInvocationId,
        BuiltIn::GlobalInvocationId => GlobalInvocationId,
        BuiltIn::LocalInvocationIndex => LocalInvocationIndex,
        BuiltIn::SubgroupSize => SubgroupSize,
        BuiltIn::NumSubgroups => NumSubgroups,
        BuiltIn::SubgroupId => SubgroupId,
        BuiltIn::SubgroupLocalInvocationId => SubgroupInvocationId,
        BuiltIn::DrawIndex => DrawIndex,
        BuiltIn::ViewIndex => ViewIndex,
        BuiltIn::BaryCoordKHR => Barycentric,
        BuiltIn::BaryCoordNoPerspKHR => BarycentricNoPerspective,
        BuiltIn::PrimitivePointIndicesEXT => PointIndex,
        BuiltIn::PrimitiveLineIndicesEXT => LineIndices,
        BuiltIn::PrimitiveTriangleIndicesEXT => TriangleIndices,
        BuiltIn::CullPrimitiveEXT => CullPrimitive,
        _ => return Err(unsupported(format_args!("the built-in value `{builtin:?}`"))),
    })
}

impl Reader<'_> {
    /// The name of a variable, without what DXC and Slang put before it.
    pub(super) fn port_name(&mut self, id: Id, is_input: bool) -> Name {
        let name = self.outline.name(id).unwrap_or_default();
        let name = name
            .strip_prefix("entryPointParam_")
            .map_or(&*name, |it| it.split_once('.').map_or("", |it| it.1));
        let name = plain_name(
            name.strip_prefix("in.var.").or(name.strip_prefix("out.var.")).unwrap_or(name),
        );
        if !name.is_empty() {
            return self.module.names.intern(&name);
        }
        let builtin = self.outline.decorations(id).builtin.and_then(|it| same_builtin(it).ok());
        self.module
            .names
            .intern(builtin.map_or(if is_input { "input" } else { "output" }, BuiltinValue::name))
    }

    fn numbered(&mut self, name: Name, number: u32) -> Name {
        self.module.names.intern(&format!("{}_{number}", &self.module.names[name]))
    }

    /// Adds the leaves of something of the type `ty`. Its location moves on past them.
    pub(super) fn add_leaves(
        &mut self,
        ports: &mut Ports,
        name: Name,
        ty: Id,
        decorations: &mut Decorations,
    ) -> Result {
        if let Some(builtin) = decorations.builtin {
            return self.add_builtin(ports, name, ty, same_builtin(builtin)?, decorations);
        }
        match self.outline.kind(ty)? {
            Kind::Array { element, .. } if !decorations.has(Decorated::PER_VERTEX) => {
                let array = self.data_type(ty)?;
                for at in 0..self.module.types.part_count(array).unwrap_or(0) {
                    let name = self.numbered(name, at);
                    self.add_leaves(ports, name, element, decorations)?;
                }
            }
            Kind::Struct(members) => {
                require(!members.is_empty(), "an input or output is empty")?;
                for (at, &member) in (0..).zip(members) {
                    let mut own = self.outline.member_decorations(ty, at).or(*decorations);
                    let member_name = self.member_name(ty, at);

                    self.add_leaves(ports, member_name, member, &mut own)?;
                    decorations.location = own.location;
                }
            }
            _ => {
                let ty = self.data_type(ty)?;
                match ty.matrix_shape() {
                    Some((columns, rows)) => (0..columns).try_for_each(|at| {
                        let name = self.numbered(name, at);
                        self.add_leaf(ports, name, ty.with_width(rows), decorations)
                    })?,
                    None => self.add_leaf(ports, name, ty, decorations)?,
                }
            }
        }
        Ok(())
    }

    fn add_leaf(
        &mut self,
        ports: &mut Ports,
        name: Name,
        ty: Type,
        decorations: &mut Decorations,
    ) -> Result {
        let location =
            decorations.location.ok_or_else(|| invalid("an input or output lacks a location"))?;
        if ports.leaves.len() >= MAX_LEAVES {
            return Err(unsupported(format_args!(
                "a shader with over {MAX_LEAVES} inputs or outputs"
            )));
        }
        let number = if decorations.has(Decorated::PER_VERTEX) {
            self.module.types.element(ty)
        } else {
            Some(ty)
        };
        let Some(number) = number.filter(|it| it.width() > 0) else {
            return Err(unsupported("a per-vertex input that is no scalar or vector"));
        };
        decorations.location = location.checked_add(self.module.types.size(number).div_ceil(16));
        let io = ports.located(location, number, decorations);
        ports.add_located(name, ty, io, decorations.component.unwrap_or(0))
    }

    fn add_builtin(
        &mut self,
        ports: &mut Ports,
        name: Name,
        ty: Id,
        builtin: BuiltinValue,
        decorations: &Decorations,
    ) -> Result {
        let is_of_stage = if ports.is_input {
            builtin.is_input_of(ports.stage)
        } else {
            builtin.is_output_of(ports.stage)
        };
        if !is_of_stage {
            let (side, stage) =
                (if ports.is_input { "an input" } else { "an output" }, ports.stage);
            return Err(unsupported(format_args!("`{builtin}` as {side} of a {stage} shader")));
        }
        if matches!(builtin, BuiltinValue::Barycentric | BuiltinValue::BarycentricNoPerspective)
            && decorations.has(Decorated::CENTROID | Decorated::SAMPLE)
        {
            return Err(unsupported("barycentric coordinates at the centroid or at a sample"));
        }
        let mut ty = self.data_type(ty)?;
        let port = ports.builtin(name, builtin);
        ports.ports[port].io.invariant |=
            builtin == BuiltinValue::Position && decorations.has(Decorated::INVARIANT);
        match (builtin, self.module.types.part_count(ty)) {
            (BuiltinValue::ClipDistances, Some(count @ 1..=8)) => {
                ports.ports[port].ty = self.module.types.array(Type::F32, Length::Fixed(count));
                ports.ports[port].is_whole = false;
                ports.leaves.extend((0..count).map(|component| Leaf {
                    port,
                    ty: Type::F32,
                    component,
                }));
                return Ok(());
            }
            (BuiltinValue::ClipDistances, _) => {
                return Err(unsupported("more than 8 clip distances"));
            }
            (BuiltinValue::SampleMask, Some(1)) => ty = self.module.types.element(ty).unwrap_or(ty),
            (BuiltinValue::SampleMask, _) => {
                return Err(unsupported("a sample mask of more than one word"));
            }
            _ => {}
        }
        ports.leaves.push(Leaf { port, ty, component: 0 });
        Ok(())
    }
}
