//! The inputs and outputs of entry points (WGSL § Inter-stage Input and Output Interface).

use chiaro_ir::{
    BuiltinValue, Contents, Diagnostic, Function, Interpolation, Io, Length, Scalar, Slot, Span,
    Stage, Type, TypeKind,
};
use smallvec::SmallVec;

use super::Checker;
use super::repeats::first_repeat;
use super::stages::Ability;
use crate::ast::{Attribute, AttributeKind, Expr};
use crate::extension::Enables;
use crate::report::Outcome;

/// The highest `@color`: WebGPU has eight attachments.
const MAX_COLOR: u32 = 7;

/// Inputs or outputs, each with its slot, its `@blend_src` and where it is declared.
type Slots = SmallVec<[((Slot, Option<u8>), Span); 16]>;

fn spell(slot: Slot) -> String {
    match slot {
        Slot::Builtin(builtin) => format!("`@builtin({builtin})`"),
        Slot::Color(color) => format!("`@color({color})`"),
        Slot::Location(location) => format!("`@location({location})`"),
    }
}

/// Whether a stage may have this slot as an input, or else as an output.
fn stage_has(stage: Stage, slot: Slot, is_input: bool) -> bool {
    match slot {
        Slot::Builtin(builtin) if is_input => builtin.is_input_of(stage),
        Slot::Builtin(builtin) => builtin.is_output_of(stage),
        Slot::Color(_) => is_input && Ability::Pixels.is_in(stage),
        Slot::Location(_) => match stage {
            Stage::Vertex | Stage::Fragment => true,
            Stage::Mesh => !is_input,
            Stage::Compute | Stage::Task => false,
        },
    }
}

/// Whether the locations among a stage's inputs, or else its outputs, go through the rasterizer.
fn interpolates(stage: Stage, is_input: bool) -> bool {
    match stage {
        Stage::Vertex | Stage::Mesh => !is_input,
        Stage::Fragment => is_input,
        Stage::Compute | Stage::Task => false,
    }
}

impl Checker<'_> {
    /// Reads the IO attributes of a member, parameter or result, and checks the rules that hold in
    /// every stage.
    pub(super) fn io(&mut self, attributes: &[Attribute], ty: Type) -> Outcome<Option<Io>> {
        if attributes.is_empty() {
            return Ok(None);
        }
        let mut io = None;
        let ty = self.vertex_value(attributes, ty)?;
        for attribute in attributes {
            if let Some(slot) = self.slot(attribute, ty)?
                && let Some(Io { slot: other, .. }) = io.replace(Io::new(slot))
            {
                let message = format!("{} conflicts with {}", spell(slot), spell(other));
                return Err(self.error(attribute.span, message));
            }
        }
        for &Attribute { kind, span } in attributes {
            match (kind, &mut io) {
                (AttributeKind::Builtin(_, mode), Some(io)) => io.depth_mode = mode,
                (AttributeKind::Invariant, Some(io))
                    if io.builtin() == Some(BuiltinValue::Position) =>
                {
                    io.invariant = true
                }
                (AttributeKind::Invariant, _) => {
                    let message = "`@invariant` goes only with `@builtin(position)`";
                    return Err(self.error(span, message));
                }
                (
                    AttributeKind::Interpolate(kind, sampling),
                    Some(io @ Io { slot: Slot::Location(_), .. }),
                ) => {
                    (io.interpolation, io.sampling) = (Some(kind), sampling);
                }
                (AttributeKind::PerPrimitive, Some(io @ Io { slot: Slot::Location(_), .. })) => {
                    self.require(Enables::MESH_SHADER, span)?;
                    io.per_primitive = true;
                }
                (AttributeKind::PerPrimitive, _) => {
                    return Err(self.error(span, "`@per_primitive` goes only with `@location`"));
                }
                (AttributeKind::Interpolate(..), _) => {
                    return Err(self.error(span, "`@interpolate` goes only with `@location`"));
                }
                (AttributeKind::BlendSrc(expr), Some(io @ Io { slot: Slot::Location(0), .. })) => {
                    io.blend_src = Some(self.blend_source(expr, span)?);
                }
                (AttributeKind::BlendSrc(_), _) => {
                    return Err(self.error(span, "`@blend_src` goes only with `@location(0)`"));
                }
                _ => {}
            }
        }
        Ok(io)
    }

    /// The type of what one vertex gives: `ty` itself, unless that is the array of a `per_vertex` input.
    fn vertex_value(&mut self, attributes: &[Attribute], ty: Type) -> Outcome<Type> {
        let is_per_vertex = |it: &&Attribute| {
            matches!(it.kind, AttributeKind::Interpolate(Interpolation::PerVertex, _))
        };
        let Some(&Attribute { span, .. }) = attributes.iter().find(is_per_vertex) else {
            return Ok(ty);
        };
        if !self.enables.contains(Enables::PER_VERTEX) {
            return Err(self.not_enabled(Enables::PER_VERTEX, "`@interpolate(per_vertex)`", span));
        }
        let TypeKind::Array { element, length: Length::Fixed(3), .. } = self.module.types.kind(ty)
        else {
            return Err(self.error(
                span,
                format!(
                    "a `per_vertex` input must be an array of 3 elements, not {}",
                    self.show(ty)
                ),
            ));
        };
        Ok(element)
    }

    fn blend_source(&mut self, expr: &Expr, attribute: Span) -> Outcome<u8> {
        self.require(Enables::DUAL_SOURCE_BLENDING, attribute)?;
        let source = self.attribute_number(expr, 0, "a blend source")?;
        if source > 1 {
            return Err(
                self.error(expr.span, format!("a blend source must be 0 or 1, but is {source}"))
            );
        }
        Ok(source as u8)
    }

    /// The slot that an attribute names, if it is `@builtin`, `@location` or `@color`.
    #[expect(clippy::wildcard_enum_match_arm, reason = "other attributes name no slot")]
    fn slot(&mut self, attribute: &Attribute, ty: Type) -> Outcome<Option<Slot>> {
        let slot = match attribute.kind {
            AttributeKind::Builtin(builtin, _) => {
                return self
                    .builtin_value(builtin, ty, attribute.span)
                    .map(|()| Some(Slot::Builtin(builtin)));
            }
            AttributeKind::Location(expr) => {
                Slot::Location(self.attribute_number(expr, 0, "a location")?)
            }
            AttributeKind::Color(expr) => {
                self.require(Enables::FRAMEBUFFER_FETCH, attribute.span)?;
                match self.attribute_number(expr, 0, "an attachment")? {
                    color @ 0..=MAX_COLOR => Slot::Color(color),
                    color => {
                        let message =
                            format!("an attachment must be at most {MAX_COLOR}, but is {color}");
                        return Err(self.error(expr.span, message));
                    }
                }
            }
            _ => return Ok(None),
        };
        if ty.width() == 0 || !ty.scalar().is_some_and(Scalar::fits_location) {
            let message = format!(
                "{} needs a number or a vector of numbers, not {}",
                spell(slot),
                self.show(ty)
            );
            return Err(self.error(attribute.span, message));
        }
        Ok(Some(slot))
    }

    fn builtin_value(&mut self, builtin: BuiltinValue, ty: Type, span: Span) -> Outcome {
        use BuiltinValue::{ClipDistances, Primitives, Vertices};
        let extension = Enables::for_builtin_value(builtin);
        if !self.enables.contains(extension) {
            return Err(self.not_enabled(extension, &spell(Slot::Builtin(builtin)), span));
        }
        let wanted = match (builtin, self.module.types.kind(ty)) {
            (
                ClipDistances,
                TypeKind::Array { element: Type::F32, length: Length::Fixed(1..=8), .. },
            ) => return Ok(()),
            (ClipDistances, _) => "an array of at most 8 `f32`".into(),
            (Vertices | Primitives, TypeKind::Array { element, length: Length::Fixed(_), .. })
                if self.module.types.as_struct(element).is_some() =>
            {
                return Ok(());
            }
            (Vertices | Primitives, _) => "an array of structs".into(),
            _ if ty == builtin.ty() => return Ok(()),
            _ => self.show(builtin.ty()),
        };
        Err(self
            .error(span, format!("`@builtin({builtin})` must be {wanted}, not {}", self.show(ty))))
    }

    /// The rules on locations that hold for every struct, used by an entry point or not.
    pub(super) fn struct_locations(&mut self, ty: Type) -> Outcome {
        let members =
            self.module.types.members(ty).iter().filter_map(|member| Some((member.io?, member)));
        if members.clone().next().is_none() {
            return Ok(());
        }
        let located: SmallVec<[_; 16]> =
            members.filter(|(io, _)| matches!(io.slot, Slot::Location(_))).collect();
        let mut slots: Slots =
            located.iter().map(|(io, member)| ((io.slot, io.blend_src), member.span)).collect();
        let is_blend_pair = match located[..] {
            [(a, first), (b, second)] => {
                a.blend_src.is_some() && b.blend_src.is_some() && first.ty == second.ty
            }
            _ => false,
        };
        if let Some(&(_, member)) = located.iter().find(|(io, _)| io.blend_src.is_some())
            && !is_blend_pair
        {
            let error = Diagnostic::error(
                "with `@blend_src`, a struct has just two members with a location, of one type",
            )
            .at(member.span);
            return Err(self.report.add(error.with_note(
                "one is `@location(0) @blend_src(0)`, the other `@location(0) @blend_src(1)`",
            )));
        }
        drop(located);
        self.distinct(&mut slots)
    }

    fn distinct(&mut self, slots: &mut Slots) -> Outcome {
        let Some((first, second)) = first_repeat(slots) else { return Ok(()) };
        let slot = slots
            .iter()
            .find(|entry| entry.1 == second)
            .map(|entry| spell(entry.0.0))
            .unwrap_or_default();
        Err(self.report.add(
            Diagnostic::error(format!("{slot} is used twice"))
                .at(second)
                .with_label(first, "first used here"),
        ))
    }

    /// Checks an entry point's parameters and result against its stage.
    pub(super) fn interface(
        &mut self,
        function: Function,
        stage: Stage,
        result_span: Span,
    ) -> Outcome {
        let mut inputs = Slots::new();
        let mut outputs = Slots::new();
        for at in 0..self.module[function].params.len() {
            let param = self.module[function].params[at];
            self.stage_values(
                (self.module.type_of(param.value), param.io, self.module.span(param.value)),
                stage,
                true,
                &mut inputs,
            )?;
        }
        let data = &self.module[function];
        let result = (data.result, data.result_io, result_span);
        let span = data.span;
        let (has_result, needed) = match stage {
            Stage::Vertex => (true, Some(BuiltinValue::Position)),
            Stage::Fragment => (true, None),
            Stage::Compute => (false, None),
            Stage::Task => (true, Some(BuiltinValue::MeshTaskSize)),
            Stage::Mesh => (false, Some(BuiltinValue::Position)),
        };
        if result.0 != Type::VOID {
            if !has_result {
                return Err(self.error(result_span, format!("a {stage} shader returns nothing")));
            }
            self.stage_values(result, stage, false, &mut outputs)?;
        }
        for ty in
            self.module.mesh(function).into_iter().flat_map(|mesh| [mesh.vertex, mesh.primitive])
        {
            self.stage_values((ty, None, span), stage, false, &mut outputs)?;
        }
        if let Some(needed) = needed
            && !outputs.iter().any(|entry| entry.0.0 == Slot::Builtin(needed))
        {
            let verb = if has_result { "return" } else { "give" };
            return Err(
                self.error(span, format!("a {stage} shader must {verb} `@builtin({needed})`"))
            );
        }
        self.distinct(&mut inputs)?;
        self.distinct(&mut outputs)
    }

    /// Checks one parameter or result, or each member if it is a struct, and adds it to `slots`.
    fn stage_values(
        &mut self,
        (ty, io, span): (Type, Option<Io>, Span),
        stage: Stage,
        is_input: bool,
        slots: &mut Slots,
    ) -> Outcome {
        let role = if is_input { "input" } else { "output" };
        for at in 0..self.module.types.members(ty).len().max(1) {
            let member = self.module.types.members(ty).get(at);
            let (ty, io, span) = member.map_or((ty, io, span), |it| (it.ty, it.io, it.span));
            let Some(io) = io else {
                let message =
                    format!("an {role} of an entry point needs `@location` or `@builtin`");
                return Err(self.error(span, message));
            };
            if !stage_has(stage, io.slot, is_input) {
                let message = format!("{} is not an {role} of a {stage} shader", spell(io.slot));
                return Err(self.error(span, message));
            }
            if io.blend_src.is_some() && (is_input || !Ability::Pixels.is_in(stage)) {
                let message = "`@blend_src` is only for the outputs of a fragment shader";
                return Err(self.error(span, message));
            }
            if !matches!(io.slot, Slot::Builtin(_)) {
                self.user_value((ty, io, span), stage, is_input)?;
            }
            if let Slot::Location(location) = io.slot
                && self.module.types.size(ty) > 16
                && ty.is_vector()
            {
                slots.push(((Slot::Location(location.saturating_add(1)), None), span));
            }
            slots.push(((io.slot, io.blend_src), span));
        }
        Ok(())
    }

    /// Checks an input or output that is not built in against its stage.
    fn user_value(
        &mut self,
        (ty, io, span): (Type, Io, Span),
        stage: Stage,
        is_input: bool,
    ) -> Outcome {
        let is_varying = matches!(io.slot, Slot::Location(_)) && interpolates(stage, is_input);
        let is_wide = self.module.types.contains(ty, Contents::INT64 | Contents::F64);
        let is_per_vertex = io.interpolation == Some(Interpolation::PerVertex);
        let objection = if is_per_vertex
            && (!is_varying || !is_input || io.per_primitive || is_wide)
        {
            "`per_vertex` is only for the inputs of a fragment shader that come from vertices, of at most 32 bits"
        } else if io.per_primitive && (!is_varying || stage == Stage::Vertex) {
            "`@per_primitive` is only for what a mesh shader gives a fragment shader"
        } else if is_wide && !is_varying && stage == Stage::Fragment {
            "no attachment holds 64-bit numbers"
        } else if is_varying
            && (is_wide || (ty.is_integer() && !io.per_primitive))
            && io.interpolation != Some(Interpolation::Flat)
        {
            let error =
                Diagnostic::error(format!("{} cannot be interpolated", self.show(ty))).at(span);
            return Err(self.report.add(error.with_help("add `@interpolate(flat)`")));
        } else {
            return Ok(());
        };
        Err(self.error(span, objection))
    }
}
