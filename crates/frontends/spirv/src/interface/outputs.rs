//! The outputs of a vertex or fragment shader.
//!
//! The entry point has a variable of its result's type. An output that is one port, and that no other
//! function names, is a member of that. Any other has a variable of its own, and is copied at each return.

use std::ops::Range;

use chiaro_ir::{BuiltinValue, Name, Slot, Span, Stage, StructBuilder, Type, Value};
use rspirv::spirv::BuiltIn;
use smallvec::{SmallVec, smallvec};

use super::Entry;
use super::leaves::{Leaf, Port, Ports};
use crate::binary::{Decorations, Id};
use crate::declarations::Kind;
use crate::instructions::Place;
use crate::reader::Reader;
use crate::refusal::{Result, invalid, require};
use crate::uses::Use;

/// How the current entry point makes its result.
#[derive(Default)]
pub(super) struct Outcome {
    variable: Option<Value>,
    ports: Option<Ports>,
    /// Each variable that is copied into the result, and its leaves.
    copied: Vec<(Value, Range<usize>)>,
}

/// An output variable, or a member of one that is a block.
pub(super) struct Part {
    pub(super) name: Name,
    pub(super) ty: Id,
    /// It has none if it is a built-in value that is never written, or a point size that is always 1.
    pub(super) leaves: Range<usize>,
    is_point_size: bool,
}

impl Reader<'_> {
    /// The parts of an output of the type `ty`, and whether it is a block.
    pub(super) fn output_parts(
        &mut self,
        ports: &mut Ports,
        id: Id,
        ty: Id,
    ) -> Result<(SmallVec<[Part; 4]>, bool)> {
        let mut decorations = self.outline.decorations(id);
        let is_written =
            |member| [None, member].iter().any(|&it| self.uses.written_outputs.contains(&(id, it)));
        let mut part = |reader: &mut Self, name: Name, ty, member, own: &mut Decorations| {
            let (start, is_point_size) =
                (ports.leaves.len(), own.builtin == Some(BuiltIn::PointSize));
            let is_needed = matches!(own.builtin, None | Some(BuiltIn::Position));
            if is_needed || is_written(member) {
                reader.add_leaves(ports, name, ty, own)?;
            }
            Ok::<_, chiaro_ir::Diagnostic>(Part {
                name,
                ty,
                leaves: start..ports.leaves.len(),
                is_point_size,
            })
        };
        let Kind::Struct(members) = self.outline.kind(ty)? else {
            let name = self.port_name(id, false);
            return Ok((smallvec![part(self, name, ty, None, &mut decorations)?], false));
        };
        let mut parts = SmallVec::new();
        for (at, &member) in (0..).zip(members) {
            let (name, mut own) =
                (self.member_name(ty, at), self.outline.member_decorations(ty, at).or(decorations));
            parts.push(part(self, name, member, Some((ty, at)), &mut own)?);
            decorations.location = own.location;
        }
        self.work += parts.len();
        Ok((parts, true))
    }

    pub(super) fn declare_outputs(&mut self, entry: &Entry) -> Result {
        let (mut ports, mut variables) =
            (Ports::new(entry.stage, false), Vec::with_capacity(entry.outputs.len()));
        for &id in &entry.outputs {
            let declaration = self.outline.definition(id)?;
            let parts = self.output_parts(&mut ports, id, self.outline.pointee_of(id)?);
            variables.push((id, parts.map_err(|error| declaration.blame(error))?));
        }
        // SPIR-V leaves the position undefined if nothing writes it.
        if entry.stage == Stage::Vertex {
            ports.builtin(self.module.names.intern("position"), BuiltinValue::Position);
        }
        let has_two_sources = ports.ports.iter().any(|port| port.io.blend_src > Some(0));
        for Port { io, .. } in &mut ports.ports {
            let is_color = matches!(io.slot, Slot::Location(_));
            io.blend_src = (has_two_sources && is_color).then_some(io.blend_src.unwrap_or(0));
            io.depth_mode =
                entry.depth_mode.filter(|_| io.builtin() == Some(BuiltinValue::FragDepth));
        }
        let variable = self.declare_result(entry, &ports.ports);
        self.interface.result = Outcome { variable, ports: None, copied: Vec::new() };
        for (id, (parts, is_block)) in variables {
            if let (false, [part]) = (is_block, &parts[..]) {
                let place = self.output_place(&ports, (id, 0), part)?;
                self.define_output(id, place)?;
                continue;
            }
            let start = self.interface.places.len();
            for (at, part) in (0..).zip(&parts) {
                let place = self.output_place(&ports, (id, at), part)?;
                self.interface.places.push(place);
            }
            let place = Place::Members { start: start as u32, count: parts.len() as u32 };
            self.define_output(id, place)?;
        }
        self.interface.result.ports = Some(ports);
        Ok(())
    }

    /// Gives an output variable its place, and its first value.
    pub(super) fn define_output(&mut self, id: Id, place: Place) -> Result {
        let is_shared = self.uses.of(self.outline, id).contains(Use::IN_HELPER);
        let set = if is_shared { Self::set_global } else { Self::set };
        set(self, id, crate::values::Entity::Place { place, maker: id })?;
        if let Some(&init) = self.outline.definition(id)?.operands.get(3) {
            let init = self.value(init)?;
            // All outputs start as zero anyway.
            if !self.module.is_zero(init) {
                self.write(place, init)?;
            }
        }
        Ok(())
    }

    /// Gives the entry point its result, and returns the variable that holds it.
    fn declare_result(&mut self, entry: &Entry, ports: &[Port]) -> Option<Value> {
        let (ty, name) = match ports {
            [] => return None,
            [port] if port.io.blend_src.is_none() => {
                self.module[entry.function].result_io = Some(port.io);
                (port.ty, port.name)
            }
            _ => {
                let name =
                    if entry.stage == Stage::Vertex { "VertexOutput" } else { "FragmentOutput" };
                (self.struct_of_ports(name, ports), self.module.names.intern("out"))
            }
        };
        self.module[entry.function].result = ty;
        Some(self.local_variable(ty, Some(name)))
    }

    pub(super) fn struct_of_ports(&mut self, name: &str, ports: &[Port]) -> Type {
        let mut builder = StructBuilder::new(self.module.names.intern(name), Span::NONE);
        builder.reserve(ports.len());
        for port in ports {
            builder.member(&self.module.types, port.name, port.ty).io = Some(port.io);
        }
        builder.finish(&mut self.module.types)
    }

    /// The port that a part is, whole and alone.
    pub(super) fn own_port(&mut self, ports: &Ports, part: &Part) -> Result<Option<usize>> {
        let Some(leaf) = ports.leaves[part.leaves.clone()].first() else { return Ok(None) };
        let (port, ty) = (&ports.ports[leaf.port], self.data_type(part.ty)?);
        let is_own =
            (port.is_whole && leaf.ty == ty) || (port.io.builtin().is_some() && port.ty == ty);
        Ok(is_own.then_some(leaf.port))
    }

    fn output_place(&mut self, ports: &Ports, key: (Id, u32), part: &Part) -> Result<Place> {
        if part.leaves.is_empty() {
            return self.default_output(part);
        }
        let is_shared = self.uses.of(self.outline, key.0).contains(Use::IN_HELPER);
        if let (false, Some(port)) = (is_shared, self.own_port(ports, part)?) {
            return self.port_pointer(port).map(Place::plain);
        }
        let (ty, name) = (self.data_type(part.ty)?, part.name);
        let variable = match self.interface.shared.get(&key) {
            Some(&known) => known,
            None if is_shared => self.private_variable(name, ty, None)?,
            None => self.local_variable(ty, Some(name)),
        };
        if is_shared {
            self.interface.shared.insert(key, variable);
        }
        self.interface.result.copied.push((variable, part.leaves.clone()));
        Ok(Place::plain(variable))
    }

    pub(super) fn default_output(&mut self, part: &Part) -> Result<Place> {
        let (ty, b) = (self.data_type(part.ty)?, self.b());
        Ok(Place::Default(if part.is_point_size { b.number(ty, 1) } else { b.zero(ty) }))
    }

    fn port_pointer(&mut self, port: usize) -> Result<Value> {
        let variable =
            self.interface.result.variable.ok_or_else(|| invalid("there is no such output"))?;
        let is_struct =
            self.module.types.as_struct(self.module.type_of(variable).pointee()).is_some();
        Ok(if is_struct { self.b().member(variable, port as u32) } else { variable })
    }

    /// The result of the entry point, at a return.
    pub(crate) fn outputs(&mut self) -> Result<Option<Value>> {
        let stage = self.module[self.current_function()?].stage();
        require(stage != Some(Stage::Task), "a task shader ends without `OpEmitMeshTasksEXT`")?;
        let (Some(variable), Some(ports)) =
            (self.interface.result.variable, self.interface.result.ports.take())
        else {
            return Ok(None);
        };
        for (source, leaves) in self.interface.result.copied.clone() {
            self.scatter(source, &mut ports.leaves[leaves].iter(), &ports)?;
        }
        self.interface.result.ports = Some(ports);
        Ok(Some(self.b().load(variable)))
    }

    /// Copies the leaves of some memory into their ports.
    fn scatter(
        &mut self,
        source: Value,
        leaves: &mut std::slice::Iter<Leaf>,
        ports: &Ports,
    ) -> Result {
        let ty = self.module.type_of(source).pointee();
        if ty.width() == 0 {
            return (0..self.module.types.part_count(ty).unwrap_or(0)).try_for_each(|at| {
                let part = self.b().member(source, at);
                self.scatter(part, leaves, ports)
            });
        }
        let leaf = leaves.next().ok_or_else(|| invalid("an output has the wrong type"))?;
        let (target, value) = (self.port_pointer(leaf.port)?, self.b().load(source));
        if ports.ports[leaf.port].is_whole {
            return self.write(Place::plain(target), value);
        }
        for at in 0..ty.width() {
            let (component, target) =
                (self.components(value, at, 1)?, self.b().member(target, leaf.component + at));
            self.write(Place::plain(target), component)?;
        }
        Ok(())
    }
}
