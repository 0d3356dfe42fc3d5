//! Struct declarations (WGSL § Structure Types, § Structure Member Layout).

use chiaro_ir::{Contents, Diagnostic, Span, StructBuilder, Type};
use smallvec::SmallVec;

use super::Checker;
use super::repeats::first_repeat;
use crate::ast::{AttributeKind, Field, Ident};
use crate::report::Outcome;

/// SPIR-V's limit on the members of one struct.
const MAX_MEMBERS: usize = 16_383;

impl Checker<'_> {
    pub(super) fn structure(&mut self, name: Ident, fields: &[Field]) -> Outcome<Type> {
        if fields.len() > MAX_MEMBERS {
            let message = format!("a struct may have at most {MAX_MEMBERS} members");
            return Err(self.error(name.span, message));
        }
        let mut names: SmallVec<[_; 32]> =
            fields.iter().map(|field| (field.name.name, field.name.span)).collect();
        if let Some((first, second)) = first_repeat(&mut names) {
            let error =
                Diagnostic::error(format!("the member {} is declared twice", self.quote(second)))
                    .at(second);
            return Err(self.report.add(error.with_label(first, "first declared here")));
        }
        let mut builder = StructBuilder::new(name.name, name.span);
        let mut outcome = Ok(());
        builder.reserve(fields.len());
        for (at, field) in fields.iter().enumerate() {
            outcome = self.struct_member(&mut builder, field, at + 1 == fields.len()).and(outcome);
        }
        outcome?;
        let ty = builder.finish(&mut self.module.types);
        self.within_limits(ty, name.span)?;
        self.struct_locations(ty).map(|()| ty)
    }

    fn struct_member(
        &mut self,
        builder: &mut StructBuilder,
        field: &Field,
        is_last: bool,
    ) -> Outcome {
        let ty = self.ty(field.ty)?;
        let types = &self.module.types;
        let is_unsized = types.contains(ty, Contents::RUNTIME_SIZE);
        if !self.is_plain(ty)
            || types.contains(ty, Contents::OVERRIDE_SIZE)
            || (is_unsized && types.as_struct(ty).is_some())
        {
            let message = format!("a struct cannot hold {}", self.show(ty));
            return Err(self.error(field.ty.span, message));
        }
        if is_unsized && !is_last {
            let message = "only the last member of a struct may be a runtime-sized array";
            return Err(self.error(field.ty.span, message));
        }
        let mut align = types.align(ty);
        let mut size = types.size(ty);
        for attribute in field.attributes {
            #[expect(clippy::wildcard_enum_match_arm, reason = "`io` reads the other attributes")]
            match attribute.kind {
                AttributeKind::Align(expr) => {
                    let given = self.attribute_number(expr, 1, "an alignment")?;
                    if !given.is_power_of_two() {
                        let message =
                            format!("an alignment must be a power of two, but is {given}");
                        return Err(self.error(expr.span, message));
                    }
                    align = self.at_least(given, align, ty, expr.span, "alignment")?;
                }
                AttributeKind::Size(_) if is_unsized => {
                    let message = "a runtime-sized array cannot have `@size`";
                    return Err(self.error(attribute.span, message));
                }
                AttributeKind::Size(expr) => {
                    let given = self.attribute_number(expr, 1, "a size")?;
                    size = self.at_least(given, size, ty, expr.span, "size")?;
                }
                _ => {}
            }
        }
        let io = self.io(field.attributes, ty)?;
        let member = builder.member_with(field.name.name, ty, align, size);
        (member.io, member.span) = (io, field.name.span);
        Ok(())
    }

    fn at_least(
        &mut self,
        given: u32,
        natural: u32,
        ty: Type,
        span: Span,
        what: &str,
    ) -> Outcome<u32> {
        if given < natural {
            let message =
                format!("{given} is less than the {what} of {}, which is {natural}", self.show(ty));
            return Err(self.error(span, message));
        }
        Ok(given)
    }
}
