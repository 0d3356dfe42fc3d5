//! The inputs of an entry point. Each is a value, which is passed on to the functions that read it.

use chiaro_ir::{Builtin, BuiltinValue, Contents, Stage, Type, UnaryOp, Value};
use rspirv::spirv::{BuiltIn, GlslStd450Op as Glsl, Op};

use super::Entry;
use super::leaves::{Leaf, Ports};
use crate::binary::{Decorated, Decorations, Id, first, split};
use crate::reader::Reader;
use crate::refusal::{Result, invalid, require, unsupported};
use crate::uses::{Input, Use};
use crate::values::Values;

/// How an input gets its value.
enum Source {
    /// From the leaves that start here.
    Leaves(usize),
    Port(usize),
    Zero,
    /// One of the masks of a subgroup, from the ports of the lane and the lane count.
    Mask(BuiltIn, [usize; 2]),
}

impl Reader<'_> {
    pub(super) fn declare_inputs(&mut self, entry: &Entry, function: usize) -> Result {
        let used = &self.uses.summaries[function].inputs;
        let (mut ports, mut sources) = (Ports::new(entry.stage, true), Vec::new());
        for &id in &entry.inputs {
            let (input, declaration) = (Input::Variable(id), self.outline.definition(id)?);
            // An input that is not read may still have to match the stage before. One that would have the
            // shader run for each sample does so only if it is read.
            let decorations = self.input_decorations(id);
            let is_used = used.binary_search(&input).is_ok();
            if is_used || (decorations.location.is_some() && !decorations.has(Decorated::SAMPLE)) {
                let source = self
                    .source_of(id, decorations, &mut ports)
                    .map_err(|it| declaration.blame(it))?;
                sources.extend(is_used.then_some((input, source)));
            }
        }
        for &input in used {
            let builtin = match input {
                Input::Variable(_) => continue,
                Input::Position => BuiltinValue::Position,
                Input::Lane => BuiltinValue::SubgroupInvocationId,
                Input::LaneCount => BuiltinValue::SubgroupSize,
            };
            sources
                .push((input, Source::Port(self.extra_input(entry.stage, &mut ports, builtin)?)));
        }
        let params = ports
            .ports
            .iter()
            .map(|port| self.module.add_param(entry.function, port.name, port.ty, Some(port.io)));
        let params: Values = params.collect();
        for (input, source) in sources {
            let value = match (source, input) {
                (Source::Port(port), _) => params[port],
                (source, Input::Variable(id)) => {
                    let ty = self.data_type(self.outline.pointee_of(id)?)?;
                    self.input_value(source, ty, &ports, &params)?
                }
                _ => continue,
            };
            self.set_input(input, value)?;
        }
        Ok(())
    }

    /// An input that is only ever interpolated at the centroid or at the sample is declared so.
    fn input_decorations(&self, id: Id) -> Decorations {
        let (mut decorations, uses) =
            (self.outline.decorations(id), self.uses.of(self.outline, id));
        let places = uses & (Use::READ | Use::AT_CENTROID | Use::AT_SAMPLE);
        if places.bits() == Use::AT_CENTROID.bits() {
            decorations.flags = (decorations.flags - Decorated::SAMPLE) | Decorated::CENTROID;
        } else if places.bits() == Use::AT_SAMPLE.bits() {
            decorations.flags |= Decorated::SAMPLE;
        }
        decorations
    }

    fn extra_input(
        &mut self,
        stage: Stage,
        ports: &mut Ports,
        builtin: BuiltinValue,
    ) -> Result<usize> {
        if !builtin.is_input_of(stage) {
            return Err(unsupported(format_args!(
                "an operation that needs `{builtin}` in a {stage} shader"
            )));
        }
        Ok(ports.builtin(self.module.names.intern(builtin.name()), builtin))
    }

    fn source_of(
        &mut self,
        id: Id,
        mut decorations: Decorations,
        ports: &mut Ports,
    ) -> Result<Source> {
        match decorations.builtin {
            Some(BuiltIn::BaseVertex | BuiltIn::BaseInstance) if self.options.zero_base_indices => {
                Ok(Source::Zero)
            }
            Some(mask) if (BuiltIn::SubgroupEqMask..=BuiltIn::SubgroupLtMask).contains(&mask) => {
                let stage = self.module[self.current_function()?].stage().unwrap_or(Stage::Compute);
                let lane = self.extra_input(stage, ports, BuiltinValue::SubgroupInvocationId)?;
                Ok(Source::Mask(
                    mask,
                    [lane, self.extra_input(stage, ports, BuiltinValue::SubgroupSize)?],
                ))
            }
            _ => {
                let (start, name) = (ports.leaves.len(), self.port_name(id, true));
                self.add_leaves(ports, name, self.outline.pointee_of(id)?, &mut decorations)?;
                Ok(Source::Leaves(start))
            }
        }
    }

    fn input_value(
        &mut self,
        source: Source,
        ty: Type,
        ports: &Ports,
        params: &[Value],
    ) -> Result<Value> {
        let (mask, [lane, count]) = match source {
            Source::Leaves(start) => {
                return self.assemble(ty, &mut ports.leaves[start..].iter(), ports, params);
            }
            Source::Port(port) => return Ok(params[port]),
            Source::Zero => return Ok(self.module.zero(ty)),
            Source::Mask(mask, ports) => (mask, ports.map(|port| params[port])),
        };
        let next = {
            let b = self.b();
            b.add(lane, b.u32(1))
        };
        let (start, end) = match mask {
            BuiltIn::SubgroupEqMask => (lane, next),
            BuiltIn::SubgroupGeMask => (lane, count),
            BuiltIn::SubgroupGtMask => (next, count),
            BuiltIn::SubgroupLeMask => return self.lanes_below(next),
            _ => return self.lanes_below(lane),
        };
        let (before, all, b) = (self.lanes_below(start)?, self.lanes_below(end)?, self.b());
        Ok(b.and(all, b.unary(UnaryOp::Complement, before)))
    }

    /// Puts a value together from its leaves.
    fn assemble(
        &mut self,
        ty: Type,
        leaves: &mut std::slice::Iter<Leaf>,
        ports: &Ports,
        params: &[Value],
    ) -> Result<Value> {
        let leaf =
            leaves.as_slice().first().ok_or_else(|| invalid("an input has the wrong type"))?;
        if leaf.ty != ty {
            let count = self
                .module
                .types
                .part_count(ty)
                .ok_or_else(|| invalid("an input has the wrong type"))?;
            let parts = (0..count).map(|at| {
                let part = self.module.types.part(ty, at).unwrap_or(Type::VOID);
                self.assemble(part, leaves, ports, params)
            });
            let parts = parts.collect::<Result<Values>>()?;
            return self.construct(ty, &parts);
        }
        leaves.next();
        match ports.ports[leaf.port].is_whole {
            true => self.cast(params[leaf.port], ty),
            false => self.components(params[leaf.port], leaf.component, ty.width()),
        }
    }

    /// `InterpolateAtCentroid`, `InterpolateAtSample` or `InterpolateAtOffset`.
    pub(crate) fn interpolate(&mut self, op: Glsl, ty: Type, operands: &[u32]) -> Result<Value> {
        let ([pointer], operands) = split(operands)?;
        let place = self.place(pointer)?;
        let (value, chain) = (self.read(place, ty)?, self.outline.definition(pointer)?);
        let variable = if chain.op == Op::Variable { pointer } else { chain.first::<3>()?[2] };
        let whole = self.data_type(self.outline.pointee_of(variable)?)?;
        let is_plain = self.outline.definition(variable)?.op == Op::Variable
            && !self.module.types.contains(whole, Contents::STRUCT);
        let decorations = self.input_decorations(variable);
        let (is_sample, is_centroid) =
            (decorations.has(Decorated::SAMPLE), decorations.has(Decorated::CENTROID));
        match op {
            _ if !is_plain => Err(unsupported(format_args!("`{op:?}` on a member of a block"))),
            _ if decorations.has(Decorated::FLAT) => Ok(value),
            Glsl::InterpolateAtCentroid if is_centroid && !is_sample => Ok(value),
            Glsl::InterpolateAtSample if is_sample && self.is_own_sample(operands)? => Ok(value),
            Glsl::InterpolateAtOffset if !is_sample && !is_centroid => {
                let [offset] = self.values(operands)?;
                self.at_offset(value, offset, decorations.has(Decorated::NO_PERSPECTIVE))
            }
            _ => Err(unsupported(format_args!(
                "this `{op:?}`, as an input can be interpolated at only one of the centre, the centroid and its own sample"
            ))),
        }
    }

    /// Whether the operand is a load of `SampleId`.
    fn is_own_sample(&self, operands: &[u32]) -> Result<bool> {
        let load = self.outline.definition(first::<1>(operands)?[0])?;
        Ok(load.op == Op::Load
            && self.outline.decorations(load.first::<3>()?[2]).builtin == Some(BuiltIn::SampleId))
    }

    /// A value that is linear on the screen can be moved along its derivatives. One with perspective is
    /// linear once it is multiplied by `position.w`.
    fn at_offset(&mut self, value: Value, offset: Value, is_linear: bool) -> Result<Value> {
        let function = self.current_function()?;
        if self.module[function].entry_point.is_none() || self.block != self.module[function].body {
            return Err(unsupported(
                "`InterpolateAtOffset` inside control flow or outside the entry point",
            ));
        }
        let ty = self.module.type_of(value);
        require(
            self.module.type_of(offset) == Type::F32.with_width(2),
            "an offset is no vector of two floats",
        )?;
        let (position, b) = (self.input(Input::Position)?, self.b());
        let moved = |value| {
            let step =
                |function, axis| b.mul(b.builtin(function, &[value]), b.member(offset, axis));
            b.add(b.add(value, step(Builtin::DpdxFine, 0)), step(Builtin::DpdyFine, 1))
        };
        let (value, weight) =
            (b.convert(Type::F32.with_width(ty.width()), value), b.member(position, 3));
        Ok(b.convert(
            ty,
            if is_linear {
                moved(value)
            } else {
                b.div(moved(b.mul(value, weight)), moved(weight))
            },
        ))
    }
}
