//! The types of values, and constants.

use chiaro_c_like::{Expressions, Precedence};
use chiaro_ir::{Constant, Literal, Scalar, Span, Type, TypeKind, Value};

use super::Printer;

/// The most bytes of a zero that is written in place.
const SPELLED_ZERO: u32 = 64;

impl Printer<'_> {
    pub(super) fn write_type(&mut self, ty: Type) {
        match self.module.types.kind(ty) {
            TypeKind::Void => _ = self.w.push("void"),
            TypeKind::Scalar(scalar) | TypeKind::Atomic(scalar) => {
                let (name, _) = self.spellings(scalar);
                self.w.push(name);
            }
            TypeKind::Vector { scalar, width } => {
                let (_, prefix) = self.spellings(scalar);
                self.w.push(prefix).push("vec").number(width);
            }
            TypeKind::Matrix { scalar, columns, rows } => {
                let (_, prefix) = self.spellings(scalar);
                self.w.push(prefix).push("mat").number(columns);
                if rows != columns {
                    self.w.push("x").number(rows);
                }
            }
            TypeKind::Array { .. } => {
                self.write_type(self.innermost(ty));
                self.lengths(ty);
            }
            TypeKind::Struct => {
                self.declare_struct(ty);
                self.w.struct_name(ty);
            }
            _ => self
                .w
                .lacks(Span::NONE, &format!("a value of type `{}`", self.module.type_name(ty))),
        }
    }

    /// A scalar's name, and the prefix of its vectors and matrices.
    pub(super) fn spellings(&mut self, scalar: Scalar) -> (&'static str, &'static str) {
        match scalar {
            Scalar::Bool => ("bool", "b"),
            Scalar::I32 => ("int", "i"),
            Scalar::U32 => ("uint", "u"),
            Scalar::F16 => {
                self.need_desktop(Span::NONE, "f16");
                self.need_extension("GL_AMD_gpu_shader_half_float");
                ("float16_t", "f16")
            }
            _ => ("float", ""),
        }
    }

    /// The first type within nested arrays that is no array.
    pub(super) fn innermost(&self, mut ty: Type) -> Type {
        while let TypeKind::Array { element, .. } = self.module.types.kind(ty) {
            ty = element;
        }
        ty
    }

    pub(super) fn lengths(&mut self, mut ty: Type) {
        while let TypeKind::Array { element, length, .. } = self.module.types.kind(ty) {
            self.w.push("[");
            length.fixed().into_iter().for_each(|length| _ = self.w.number(length));
            self.w.push("]");
            ty = element;
        }
    }

    pub(super) fn declare_struct(&mut self, ty: Type) {
        let members = self.module.types.members(ty);
        if members.is_empty() || self.w.knows_struct(ty) {
            return;
        }
        members.iter().for_each(|member| self.declare_struct(self.innermost(member.ty)));
        self.w.bind_struct(ty);
        if self.module.types.contains(ty, chiaro_ir::Contents::RUNTIME_SIZE) {
            return;
        }
        self.declaration(|this| {
            let scope = this.w.push("struct ").struct_name(ty).open();
            for (index, member) in (0..).zip(members) {
                this.w.line();
                this.write_type(member.ty);
                this.w.push(" ").member_name(ty, index).push(";");
            }
            this.w.close(scope).push(";");
        });
    }

    /// GLSL spells out every part of an array or struct, so large zeros come from functions.
    pub(super) fn write_zero(&mut self, ty: Type) {
        let types = &self.module.types;
        if let Some(scalar) = ty.scalar() {
            if !ty.is_scalar() {
                self.write_type(ty);
            }
            let zero = Literal::from_f64(scalar, 0.0);
            return self.bracketed(!ty.is_scalar(), |this| this.scalar(zero, Precedence::Any));
        }
        if types.size(ty) <= SPELLED_ZERO {
            self.write_type(ty);
            let parts =
                (0..types.part_count(ty).unwrap_or(0)).filter_map(|index| types.part(ty, index));
            return self.bracketed(true, |this| this.separated(parts, Self::write_zero));
        }
        let call =
            |this: &mut Self| _ = this.w.push("wgsl_zero").number(ty.index() as u32).push("()");
        self.declaration_once(("wgsl_zero", ty, ty), |this| {
            this.template("$T ", ty, &[]);
            call(this);
            if let Some(element) = types.element(ty) {
                this.template(
                    " {\n    $T wgsl_whole;\n    for (int wgsl_at = 0; wgsl_at < ",
                    ty,
                    &[],
                );
                this.w.number(types.part_count(ty).unwrap_or(0));
                this.w.push("; wgsl_at++) {\n        wgsl_whole[wgsl_at] = ");
                this.write_zero(element);
                this.w.push(";\n    }\n    return wgsl_whole;\n}");
            } else {
                this.template(" {\n    return $T(", ty, &[]);
                this.separated(types.members(ty), |this, member| this.write_zero(member.ty));
                this.w.push(");\n}");
            }
        });
        call(self);
    }

    fn scalar(&mut self, literal: Literal, within: Precedence) {
        let suffix = match literal {
            Literal::U32(_) => "u",
            Literal::F16(_) => {
                self.spellings(Scalar::F16);
                "hf"
            }
            _ => "",
        };
        self.literal(literal, suffix, within);
    }

    pub(super) fn write_constant(&mut self, value: Value, constant: Constant, within: Precedence) {
        let ty = self.module.type_of(value);
        if let Some(literal) = self.module.literal(value) {
            self.scalar(literal, within);
        } else if self.module.types.depth(ty) == 0 || constant == Constant::Zero {
            self.constant_call(value, constant);
        } else if self.needs_call(value) {
            self.constant_function(value, constant);
        } else {
            self.declaration(|this| {
                this.w.bind_global(value);
                this.template("const $T $0 = ", ty, &[value]);
                this.constant_call(value, constant);
                this.w.push(";");
            });
            self.w.name(value);
        }
    }

    /// Calls a function that returns the constant, so that it is spelled out only once.
    fn constant_function(&mut self, value: Value, constant: Constant) {
        let call = |this: &mut Self| {
            _ = this.w.push("wgsl_constant").number(value.index() as u32).push("()")
        };
        if self.constant_functions.insert(value) {
            self.declaration(|this| {
                this.template("$T ", this.module.type_of(value), &[]);
                call(this);
                this.w.push(" {\n    return ");
                this.constant_call(value, constant);
                this.w.push(";\n}");
            });
        }
        call(self);
    }

    /// Whether a constant holds a large zero, and so is no constant to GLSL.
    pub(super) fn needs_call(&mut self, value: Value) -> bool {
        let (module, ty) = (self.module, self.module.type_of(value));
        if module.types.depth(ty) == 0 || module.types.size(ty) <= SPELLED_ZERO {
            return false;
        }
        if let Some(&known) = self.holds_large_zero.get(&value) {
            return known;
        }
        let holds = match module.as_constant(value) {
            Some(Constant::Composite(parts)) => {
                module.list(parts).iter().any(|&it| self.needs_call(it))
            }
            Some(Constant::Splat(part)) => self.needs_call(part),
            _ => true,
        };
        self.holds_large_zero.insert(value, holds);
        holds
    }
}
