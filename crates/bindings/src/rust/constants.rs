//! Constants and overrides.

use chiaro_ir::{Literal, Scalar};

use super::{Writer, quoted, scalar_type, value_names};
use crate::model::{Datum, Fallback, Field, Type};
use crate::text::{commas, emit};

impl Writer<'_> {
    /// They have a module of their own. Beside the functions, one named like a parameter would turn
    /// that into a pattern.
    pub(super) fn constants(&mut self) {
        let constants = &self.model.constants;
        if constants.is_empty() {
            return;
        }
        emit!(self.out, "/// The shader's constants.\npub mod {} {{", self.items.constants);
        for (constant, name) in
            constants.iter().zip(value_names(constants.iter().map(|it| &it.name)))
        {
            match &constant.value {
                Ok((ty, datum)) => {
                    self.doc(&constant.doc);
                    let (value, ty) = (self.datum(ty, datum), self.stored(ty, "super::"));
                    emit!(self.out, "pub const {name}: {ty} = {value};");
                }
                Err(why) => emit!(self.out, "// `{name}` is left out, as {why}."),
            }
        }
        emit!(self.out, "}}");
    }

    fn datum(&self, ty: &Type, datum: &Datum) -> String {
        match (datum, ty) {
            (Datum::Scalar(number), _) => literal(*number),
            (Datum::Parts(parts), Type::Struct(index)) => {
                let members = &self.model.structs[*index].members;
                let fields = self.fields(*index).into_iter().map(|(name, field)| match field {
                    Field::Member(at) => {
                        format!("{name}: {}", self.datum(&members[at].ty, &parts[at]))
                    }
                    Field::Padding(size) => format!("{name}: [0; {size}]"),
                });
                format!("{} {{ {} }}", self.stored(ty, "super::"), commas(fields))
            }
            (Datum::Parts(parts), _) => {
                format!("[{}]", commas(parts.iter().map(|part| self.datum(ty.element(), part))))
            }
        }
    }

    pub(super) fn override_set(&mut self, index: usize) {
        let (list, name) = (&self.model.overrides[index].list, self.items.overrides[index].clone());
        let fields: Vec<_> = list.iter().zip(self.overrides[index].clone()).collect();
        emit!(
            self.out,
            "
            /// The values that a pipeline gives the overrides. `None` leaves one to its expression.
            #[derive(Clone, Copy, Debug, PartialEq)]
            pub struct {name} {{"
        );
        for (it, field) in &fields {
            self.doc(&it.doc);
            match it.fallback == Fallback::Derived {
                true => emit!(self.out, "pub {field}: Option<{}>,", scalar_type(it.scalar)),
                false => emit!(self.out, "pub {field}: {},", scalar_type(it.scalar)),
            }
        }
        let required = fields.iter().filter(|(it, _)| it.fallback == Fallback::Required);
        let params =
            commas(required.map(|(it, field)| format!("{field}: {}", scalar_type(it.scalar))));
        let values = commas(fields.iter().map(|(it, field)| match it.fallback {
            Fallback::Required => field.clone(),
            Fallback::Value(number) => format!("{field}: {}", literal(number)),
            Fallback::Derived => format!("{field}: None"),
        }));
        emit!(
            self.out,
            "}}

            impl {name} {{
                /// The shader's defaults, with a value for each override that has none.
                pub const fn new({params}) -> Self {{
                    Self {{ {values} }}
                }}

                /// The `constants` of `wgpu::PipelineCompilationOptions`.
                pub fn constants(&self) -> Vec<(&'static str, f64)> {{
                    let all = ["
        );
        for (it, field) in &fields {
            let (key, value) = (quoted(&it.key()), format!("self.{field}"));
            let number = match (it.fallback == Fallback::Derived, it.scalar) {
                (true, Scalar::F64) => value,
                (true, Scalar::I64 | Scalar::U64) => format!("{value}.map(|it| it as f64)"),
                (true, _) => format!("{value}.map(f64::from)"),
                (false, Scalar::F64) => format!("Some({value})"),
                (false, Scalar::I64 | Scalar::U64) => format!("Some({value} as f64)"),
                (false, _) => format!("Some(f64::from({value}))"),
            };
            emit!(self.out, "({key}, {number}),");
        }
        emit!(
            self.out,
            "];
            all.into_iter().filter_map(|(key, value)| Some((key, value?))).collect()
            }}\n}}"
        );
        if params.is_empty() {
            emit!(
                self.out,
                "\nimpl Default for {name} {{\nfn default() -> Self {{\nSelf::new()\n}}\n}}"
            );
        }
    }
}

fn literal(number: Literal) -> String {
    match number {
        Literal::Bool(value) => value.to_string(),
        Literal::F16(value) => format!("half::f16::from_f32_const({})", float(value, "f32")),
        Literal::F32(value) => float(value, "f32"),
        Literal::F64(value) | Literal::AbstractFloat(value) => float(value, "f64"),
        Literal::I16(value) => value.to_string(),
        Literal::I32(value) => value.to_string(),
        Literal::I64(value) | Literal::AbstractInt(value) => value.to_string(),
        Literal::U16(value) => value.to_string(),
        Literal::U32(value) => value.to_string(),
        Literal::U64(value) => value.to_string(),
    }
}

/// Only the default of a specialisation constant in SPIR-V can be an infinity or a NaN.
fn float(value: impl std::fmt::Debug, ty: &str) -> String {
    match format!("{value:?}").as_str() {
        "inf" => format!("{ty}::INFINITY"),
        "-inf" => format!("{ty}::NEG_INFINITY"),
        "NaN" => format!("{ty}::NAN"),
        finite => finite.into(),
    }
}
