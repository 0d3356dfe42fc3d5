//! Literals, zeros, and constant arrays and structs.

use chiaro_c_like::{Constants, Expressions, Precedence, Templates};
use chiaro_ir::{Constant, Literal, Type, Value};

use super::Printer;

/// The most bytes of a zero that is written in place.
const SPELLED_ZERO: u32 = 64;

impl Printer<'_> {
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
        self.zero_function(ty);
    }

    /// Calls a function that returns the zero of an array or struct.
    fn zero_function(&mut self, ty: Type) {
        let types = &self.module.types;
        let call = |this: &mut Self| _ = this.w.push("wgsl_zero").number(ty.serial()).push("()");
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
            Literal::Bool(_) | Literal::I32(_) | Literal::F32(_) => "",
            Literal::AbstractInt(_) | Literal::AbstractFloat(_) => "",
            Literal::U32(_) => "u",
            // The digits of the lowest `i16` would be out of range without their sign.
            Literal::I16(_) | Literal::U16(_) => return self.cast_literal(literal, ""),
            Literal::F16(_) => self.extended_suffix(literal, "hf"),
            Literal::F64(_) => self.extended_suffix(literal, "lf"),
            Literal::I64(_) => self.extended_suffix(literal, "l"),
            Literal::U64(_) => self.extended_suffix(literal, "ul"),
        };
        self.literal(literal, suffix, within);
    }

    /// Asks for what a literal's type needs, and passes its suffix on.
    fn extended_suffix(&mut self, literal: Literal, suffix: &'static str) -> &'static str {
        self.spellings(literal.scalar());
        suffix
    }

    #[inline(never)]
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

    /// Whether a constant holds a large zero, which is a call and so not constant in GLSL.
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
            Some(Constant::Zero | Constant::Scalar(_)) | None => true,
        };
        self.holds_large_zero.insert(value, holds);
        holds
    }
}
