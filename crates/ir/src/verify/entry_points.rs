//! The declaration of an entry point: its sizes, inputs and outputs.

use super::{Verdict, Verifier, require};
use crate::{
    BuiltinValue, EntryPoint, Function, Interpolation, Length, Port, Sampling, Scalar, Slot, Stage,
    Type, TypeKind, Value,
};

impl Verifier<'_> {
    pub(super) fn entry_point(&self, function: Function, entry: &EntryPoint) -> Verdict {
        let (module, data) = (self.module, &self.module[function]);
        let mut sizes = entry.workgroup_size.iter().flatten().chain(&entry.subgroup_size);
        require(
            entry.workgroup_size.is_some() == entry.stage.has_workgroups()
                && sizes.all(|&size| self.is_size(size)),
            data.span,
            "just a stage with workgroups has a workgroup size, of positive integers",
        )?;
        require(
            entry.subgroup_size.is_none_or(|size| {
                entry.stage.has_workgroups() && module.as_u32(size).is_none_or(u32::is_power_of_two)
            }),
            data.span,
            "just a stage with workgroups may have a subgroup size, which is a power of two",
        )?;
        let is_port = |&value: &Value| {
            module.as_global(value).is_some_and(|it| module[it].io.is_some() && !module[it].removed)
        };
        require(
            entry.interface.iter().all(is_port),
            data.span,
            "an interface lists something that is no input or output",
        )?;
        require(
            entry.early_depth_test.is_none() || entry.stage == Stage::Fragment,
            data.span,
            "just a fragment shader has an early depth test",
        )?;
        self.mesh(function, entry)?;
        self.inputs_and_outputs(function, entry.stage)
    }

    fn inputs_and_outputs(&self, function: Function, stage: Stage) -> Verdict {
        let (module, data) = (self.module, &self.module[function]);
        let params = data.params.iter().map(|param| (module.type_of(param.value), param.io));
        let has_its_slots = |(ty, io): (Type, Option<_>)| match module.types.members(ty) {
            [] => io.is_some() == (ty != Type::VOID),
            members => io.is_none() && members.iter().all(|member| member.io.is_some()),
        };
        let has_slots = params.chain([(data.result, data.result_io)]).all(has_its_slots);
        require(has_slots, data.span, "an input or output lacks a slot")?;
        let mut ports: smallvec::SmallVec<[Port; 16]> = module.ports(function).collect();
        for port in &ports {
            let span = port.span.or(data.span);
            let rule = "an input or output has a slot that does not suit its stage and type";
            require(self.suits_slot(port, stage), span, rule)?;
            let rule = "an input or output has an attribute that does not suit its slot";
            require(has_fitting_attributes(port, stage), span, rule)?;
        }
        let slot = |port: &Port| (port.is_input, port.io.slot, port.io.blend_src);
        ports.sort_unstable_by_key(slot);
        require(
            ports
                .windows(2)
                .all(|pair| slot(&pair[0]) != slot(&pair[1]) && !reaches(&pair[0], &pair[1])),
            data.span,
            "two inputs or outputs share a slot",
        )?;
        ports.retain(|port| !port.is_input && matches!(port.io.slot, Slot::Location(_)));
        require(
            ports.iter().all(|port| port.io.blend_src.is_none())
                || matches!(ports[..], [a, b] if a.io.blend_src.and(b.io.blend_src).is_some() && a.ty == b.ty),
            data.span,
            "with a blend source, there are just two colour outputs, of one type",
        )?;
        require(
            !matches!(stage, Stage::Vertex | Stage::Mesh)
                || module.has_builtin(function, BuiltinValue::Position),
            data.span,
            "a vertex or mesh shader gives no position",
        )
    }

    fn suits_slot(&self, &Port { io, ty, is_input, .. }: &Port, stage: Stage) -> bool {
        let number = if io.interpolation != Some(Interpolation::PerVertex) {
            ty
        } else if let TypeKind::Array { element, length: Length::Fixed(3), stride } =
            self.module.types.kind(ty)
            && stride == self.module.types.natural_stride(element)
        {
            element
        } else {
            return false;
        };
        let is_numeric = number.width() > 0 && number.scalar().is_some_and(Scalar::fits_location);
        let is_wide = number.scalar().is_some_and(|scalar| scalar.size() == 8);
        match io.slot {
            Slot::Location(_) => match stage {
                Stage::Vertex => is_numeric,
                Stage::Mesh => is_numeric && !is_input,
                // A 64-bit number cannot be interpolated, and no attachment holds one.
                Stage::Fragment if is_wide => {
                    is_numeric
                        && is_input
                        && (ty.is_integer() || io.interpolation == Some(Interpolation::Flat))
                }
                Stage::Fragment => is_numeric,
                Stage::Compute | Stage::Task => false,
            },
            Slot::Color(_) => is_numeric && !is_wide && stage == Stage::Fragment && is_input,
            Slot::Builtin(builtin) => {
                let has_its_type = if builtin == BuiltinValue::ClipDistances {
                    matches!(
                        self.module.types.kind(ty),
                        TypeKind::Array {
                            element: Type::F32,
                            length: Length::Fixed(1..=8),
                            stride: 4
                        }
                    )
                } else {
                    ty == builtin.ty()
                };
                let is_of_stage =
                    if is_input { builtin.is_input_of(stage) } else { builtin.is_output_of(stage) };
                has_its_type && is_of_stage
            }
        }
    }
}

/// Whether the second location of a wide input or output is that of the next one.
fn reaches(port: &Port, next: &Port) -> bool {
    let (Slot::Location(first), Slot::Location(second)) = (port.io.slot, next.io.slot) else {
        return false;
    };
    port.is_input == next.is_input && port.location_count() > 1 && second - first == 1
}

fn has_fitting_attributes(&Port { io, is_input, .. }: &Port, stage: Stage) -> bool {
    let is_flat = io.interpolation == Some(Interpolation::Flat);
    let is_located = matches!(io.slot, Slot::Location(_));
    let is_fragment_input = stage == Stage::Fragment && is_input;
    let is_first_color = stage == Stage::Fragment && !is_input && io.slot == Slot::Location(0);
    io.sampling.is_none_or(|it| matches!(it, Sampling::First | Sampling::Either) == is_flat)
        && (is_located || is_flat || (io.interpolation.is_none() && io.sampling.is_none()))
        && io.blend_src.is_none_or(|source| source < 2 && is_first_color)
        && (!io.invariant || io.builtin() == Some(BuiltinValue::Position))
        && (io.interpolation != Some(Interpolation::PerVertex)
            || (is_fragment_input && io.sampling.is_none() && !io.per_primitive))
        && (!io.per_primitive || (is_located && (is_fragment_input || stage == Stage::Mesh)))
        && (io.depth_mode.is_none() || io.builtin() == Some(BuiltinValue::FragDepth))
}
