//! Structs, constants and overrides.

use chiaro_ir::{Literal, Scalar};

use super::{PROPERTIES, Writer, properties, quoted, runtime};
use crate::model::{Datum, Fallback, Role, Shape, Struct, Type};
use crate::text::{commas, emit};

impl Writer<'_> {
    /// A struct is an interface, and a layout of the same name. Padded elements need neither.
    pub(super) fn structure(&mut self, index: usize) {
        let (it, name) = (&self.model.structs[index], self.items.structs[index].clone());
        if it.role == Role::Padded {
            return;
        }
        // The doc comment, type, offset and codec of each member, and of the tail.
        let members =
            it.members.iter().map(|it| (&it.doc, self.ty(&it.ty), it.offset, self.codec(&it.ty)));
        let tail = it.tail.iter().map(|tail| {
            let codec = format!("$list({}, {})", self.codec(&tail.element), tail.stride);
            (&tail.doc, format!("{}[]", self.ty(&tail.element)), it.size, codec)
        });
        let parts: Vec<_> = members.chain(tail).zip(self.members[index].clone()).collect();
        self.out.gap();
        self.doc(&it.doc);
        let (codec, list) = match &parts[..] {
            [((_, ty, _, codec), _)] if it.role == Role::Buffer => {
                emit!(self.out, "export type {name} = {ty};");
                (codec.clone(), "value".into())
            }
            _ => {
                emit!(self.out, "export interface {name} {{");
                let mut codec = format!("$struct({}, [\n", it.size);
                for ((doc, ty, offset, part), member) in &parts {
                    self.doc(doc);
                    emit!(self.out, "{member}: {ty};");
                    codec += &format!("[\"{member}\", {offset}, {part}],\n");
                }
                emit!(self.out, "}}");
                let last = self.members[index].last().cloned().unwrap_or_default();
                (codec + "])", format!("value.{last}"))
            }
        };
        let layout = match &it.tail {
            Some(tail) => format!(
                "$runtimeLayout<{name}>({codec}, {}, {}, (value) => {list}?.length ?? 0)",
                tail.stride, tail.min_size
            ),
            None => format!("$layout<{name}>({codec})"),
        };
        self.needs.extend(runtime::names_in(&layout).map(String::from));
        match has_formats(it) {
            true => self.with_vertex_layout(it, &name, &layout),
            false => emit!(self.out, "\nexport const {name} = {layout};"),
        }
    }

    fn with_vertex_layout(&mut self, it: &Struct, name: &str, layout: &str) {
        emit!(
            self.out,
            "
            export const {name} = {{
                ...{layout},
                /** The layout of a vertex buffer that holds these. */
                layout: (stepMode: GPUVertexStepMode = \"vertex\"): GPUVertexBufferLayout => ({{
                    arrayStride: {},
                    stepMode,
                    attributes: [",
            it.size
        );
        for (attribute, format) in it.attributes.iter().zip(it.formats().flatten()) {
            let (offset, location) = (it.members[attribute.member].offset, attribute.location);
            emit!(
                self.out,
                "{{ format: \"{format}\", offset: {offset}, shaderLocation: {location} }},"
            );
        }
        emit!(self.out, "],\n}}),\n}};");
    }

    fn ty(&self, ty: &Type) -> String {
        match self.unpadded(ty) {
            Type::Scalar(scalar) => scalar_type(*scalar).into(),
            Type::List(Shape::Vector, element, count) => {
                format!("[{}]", commas((0..*count).map(|_| self.ty(element))))
            }
            Type::List(Shape::Matrix, ..) => "number[]".into(),
            Type::List(Shape::Array, element, _) => format!("{}[]", self.ty(element)),
            Type::Struct(index) => self.items.structs[*index].clone(),
        }
    }

    fn codec(&self, ty: &Type) -> String {
        match self.unpadded(ty) {
            Type::Scalar(scalar) => format!("${scalar}"),
            Type::List(Shape::Matrix, column, columns)
                if let Type::List(_, scalar, rows) = self.unpadded(column) =>
            {
                let (scalar, stride) = (self.codec(scalar), self.model.size(column));
                format!("$matrix({scalar}, {columns}, {rows}, {stride})")
            }
            Type::List(_, element, count) => {
                format!("$list({}, {}, {count})", self.codec(element), self.model.size(element))
            }
            Type::Struct(index) => format!("{}.codec", self.items.structs[*index]),
        }
    }

    fn unpadded<'t>(&'t self, ty: &'t Type) -> &'t Type {
        self.model.within_padding(ty).unwrap_or(ty)
    }

    pub(super) fn constants(&mut self) {
        let constants = &self.model.constants;
        if constants.is_empty() {
            return;
        }
        emit!(
            self.out,
            "/** The shader's constants. */\nexport const {} = {{",
            self.items.constants
        );
        let names = properties(PROPERTIES, constants.iter().map(|it| &it.name));
        for (constant, name) in constants.iter().zip(names) {
            match &constant.value {
                Ok((ty, datum)) => {
                    self.doc(&constant.doc);
                    emit!(self.out, "{name}: {},", self.datum(ty, datum));
                }
                Err(why) => emit!(self.out, "// `{name}` is left out, as {why}."),
            }
        }
        emit!(self.out, "}} as const;");
    }

    fn datum(&self, ty: &Type, datum: &Datum) -> String {
        let parts = match datum {
            Datum::Scalar(number) => return literal(*number),
            Datum::Parts(parts) => parts,
        };
        match (ty, self.model.within_padding(ty)) {
            (_, Some(inner)) => self.datum(inner, &parts[0]),
            (Type::Struct(index), _) => {
                let members = self.model.structs[*index].members.iter().zip(&self.members[*index]);
                let members = members.zip(parts);
                let values = members
                    .map(|((it, name), part)| format!("{name}: {}", self.datum(&it.ty, part)));
                format!("{{ {} }}", commas(values))
            }
            (Type::List(Shape::Matrix, ..), _) => format!("[{}]", commas(numbers(datum))),
            _ => format!("[{}]", commas(parts.iter().map(|part| self.datum(ty.element(), part)))),
        }
    }

    pub(super) fn override_set(&mut self, index: usize) {
        let (list, name) = (&self.model.overrides[index].list, self.items.overrides[index].clone());
        let fields: Vec<_> = list.iter().zip(self.overrides[index].clone()).collect();
        emit!(
            self.out,
            "
            /** The values that a pipeline gives the overrides. One that is left out keeps its default. */
            export interface {name} {{"
        );
        for (it, field) in &fields {
            self.doc(&it.doc);
            let mark = if it.fallback == Fallback::Required { "" } else { "?" };
            let ty = if it.scalar == Scalar::Bool { "boolean" } else { "number" };
            emit!(self.out, "{field}{mark}: {ty};");
        }
        emit!(
            self.out,
            "}}

            export const {name} = {{
                /** The `constants` of a `GPUProgrammableStage`. */
                constants: (overrides: {name}): Record<string, number> => ({{"
        );
        for (it, field) in &fields {
            let pair = format!("[{}]: Number(overrides.{field})", quoted(&it.key()));
            match it.fallback == Fallback::Required {
                true => emit!(self.out, "{pair},"),
                false => {
                    emit!(self.out, "...(overrides.{field} === undefined ? {{}} : {{ {pair} }}),")
                }
            }
        }
        emit!(self.out, "}}),\n}};");
    }
}

/// Whether it is a vertex whose formats WebGPU has.
pub(super) fn has_formats(it: &Struct) -> bool {
    !it.attributes.is_empty()
        && it.formats().all(|format| format.is_some_and(|it| !it.starts_with("float64")))
}

fn scalar_type(scalar: Scalar) -> &'static str {
    match scalar {
        Scalar::Bool => "boolean",
        Scalar::I64 | Scalar::U64 | Scalar::AbstractInt => "bigint",
        Scalar::I16 | Scalar::I32 | Scalar::U16 | Scalar::U32 => "number",
        Scalar::F16 | Scalar::F32 | Scalar::F64 | Scalar::AbstractFloat => "number",
    }
}

fn numbers(datum: &Datum) -> Vec<String> {
    match datum {
        Datum::Scalar(number) => vec![literal(*number)],
        Datum::Parts(parts) => parts.iter().flat_map(numbers).collect(),
    }
}

fn literal(number: Literal) -> String {
    match (number, number.as_integer()) {
        (Literal::Bool(value), _) => value.to_string(),
        // The shortest digits that round to the `f32`, as the shader's author may have written them.
        (Literal::F32(value), _) => format!("{value:?}"),
        (_, Some(integer)) if number.scalar().size() == 8 => format!("{integer}n"),
        (_, Some(integer)) => integer.to_string(),
        (_, None) => format!("{:?}", number.to_f64()),
    }
}
