//! Types and constants. Buffers are read as words, so the layout of a shader's structs does not matter.

use chiaro_c_like::{Expressions, Precedence, TypeNames};
use chiaro_ir::{
    Access, Constant, Dimension, Literal, Scalar, Span, Texture, TextureClass, Type, TypeKind,
    Value,
};

use super::Printer;
use crate::Version;

static NAMES: TypeNames = TypeNames::new(["bool", "int", "uint", "float", "float16_t"]);

impl Printer<'_> {
    #[inline(never)]
    pub(super) fn write_type(&mut self, ty: Type) {
        match NAMES.get(ty) {
            Some(_) if !self.uses_f16 && ty.scalar() == Some(Scalar::F16) => self.first_f16(ty),
            Some(name) => _ = self.w.word(name),
            None => self.other_type(ty),
        }
    }

    #[inline(never)]
    fn other_type(&mut self, ty: Type) {
        match self.module.types.kind(ty) {
            TypeKind::Void => _ = self.w.push("void"),
            TypeKind::Atomic(scalar) => self.scalar_type(scalar),
            TypeKind::Array { .. } => {
                let name =
                    |this: &mut Self| _ = this.w.push("wgsl_array").number(ty.index() as u32);
                if !std::mem::replace(&mut self.has_typedef[ty.index()], true) {
                    self.declaration(|this| {
                        this.w.push("typedef ");
                        this.declare(ty, name);
                        this.w.push(";");
                    });
                }
                name(self);
            }
            TypeKind::Struct => {
                self.declare_struct(ty);
                self.w.struct_name(ty);
            }
            TypeKind::Sampler { comparison } => {
                self.w.push(if comparison { "SamplerComparisonState" } else { "SamplerState" });
            }
            TypeKind::Texture(texture) => self.texture_type(texture, false, false),
            _ => self.w.lacks(Span::NONE, &self.module.type_name(ty)),
        }
    }

    fn scalar_type(&mut self, scalar: Scalar) {
        self.write_type(Type::of(scalar));
    }

    #[cold]
    #[inline(never)]
    fn first_f16(&mut self, ty: Type) {
        self.uses_f16 = true;
        self.needs.raise(&mut self.w, Version::new(6, 2), Span::NONE, "f16");
        self.write_type(ty);
    }

    /// Writes `T name`, with the lengths of an array after the name.
    pub(super) fn declare(&mut self, mut ty: Type, name: impl FnOnce(&mut Self)) {
        let (types, mut innermost) = (&self.module.types, ty);
        while innermost.scalar().is_none()
            && let TypeKind::Array { element, .. } = types.kind(innermost)
        {
            innermost = element;
        }
        self.write_type(innermost);
        self.w.push(" ");
        name(self);
        while ty != innermost
            && let TypeKind::Array { element, length, .. } = types.kind(ty)
        {
            self.w.push("[").number(length.fixed().unwrap_or(1)).push("]");
            ty = element;
        }
    }

    fn declare_struct(&mut self, ty: Type) {
        let types = &self.module.types;
        if types.depth(ty) == 0 || self.w.knows_struct(ty) {
            return;
        }
        if let Some(element) = types.element(ty) {
            return self.declare_struct(element);
        }
        types.members(ty).iter().for_each(|member| self.declare_struct(member.ty));
        self.w.bind_struct(ty);
        self.declaration(|this| {
            let scope = this.w.push("struct ").struct_name(ty).open();
            for (index, member) in (0..).zip(types.members(ty)) {
                this.w.line();
                this.declare(member.ty, |this| _ = this.w.member_name(ty, index));
                this.w.push(";");
            }
            this.w.close(scope).push(";");
        });
    }

    /// Only a resource's own declaration says `unorm`, which overloads cannot tell apart.
    pub(super) fn texture_type(&mut self, texture: Texture, is_ordered: bool, is_declared: bool) {
        let is_written = is_written(texture);
        self.w.push(if is_ordered {
            "RasterizerOrdered"
        } else if is_written {
            "RW"
        } else {
            ""
        });
        self.w.push(match texture.dimension {
            _ if texture.is_multisampled() => "Texture2DMS<",
            Dimension::D1 => "Texture1D<",
            Dimension::D2Array => "Texture2DArray<",
            Dimension::D3 => "Texture3D<",
            Dimension::Cube => "TextureCube<",
            Dimension::CubeArray => "TextureCubeArray<",
            _ => "Texture2D<",
        });
        if let TextureClass::Storage { format, .. } = texture.class
            && is_written
            && is_declared
            && format.name().ends_with("norm")
        {
            self.w.push(if format.name().ends_with("unorm") { "unorm " } else { "snorm " });
        }
        self.scalar_type(texture.scalar());
        self.w.push(if texture.is_depth() { ">" } else { "4>" });
    }

    /// Calls a function that makes an array or struct, since braces are only for declarations.
    pub(super) fn aggregate(&mut self, ty: Type, parts: &[Value]) {
        let name = |this: &mut Self| _ = this.w.push("wgsl_make").number(ty.index() as u32);
        self.declaration_once(("wgsl_make", ty, ty), |this| {
            this.template("$T ", ty, &[]);
            name(this);
            this.w.push("(");
            this.separated((0..).zip(parts), |this, (index, &part)| {
                this.declare(this.module.type_of(part), |this| {
                    _ = this.w.push("wgsl_").number(index)
                });
            });
            this.template(") {\n    $T wgsl_whole = {", ty, &[]);
            this.separated(0..parts.len() as u32, |this, index| {
                _ = this.w.push("wgsl_").number(index)
            });
            this.w.push("};\n    return wgsl_whole;\n}");
        });
        name(self);
        self.arguments(parts);
    }

    pub(super) fn write_zero(&mut self, ty: Type) {
        match ty.scalar() {
            Some(scalar) if ty.is_scalar() => {
                self.scalar(Literal::from_f64(scalar, 0.0), Precedence::Any)
            }
            _ => self.template("($T)0", ty, &[]),
        }
    }

    #[inline]
    fn scalar(&mut self, literal: Literal, within: Precedence) {
        match literal {
            Literal::F16(_) => {
                self.scalar_type(Scalar::F16);
                self.bracketed(true, |this| this.literal(literal, "h", Precedence::Any));
            }
            Literal::U32(_) => self.literal(literal, "u", within),
            Literal::F32(_) => self.literal(literal, "f", within),
            _ => self.literal(literal, "", within),
        }
    }

    pub(super) fn write_constant(&mut self, value: Value, constant: Constant, within: Precedence) {
        match self.module.literal(value) {
            Some(literal) => self.scalar(literal, within),
            None => self.composite(value, constant, within),
        }
    }

    #[inline(never)]
    fn composite(&mut self, value: Value, constant: Constant, within: Precedence) {
        let ty = self.module.type_of(value);
        match constant {
            // DXC cannot index a cast to an array.
            Constant::Zero if within == Precedence::Postfix && self.module.types.depth(ty) > 0 => {
                self.declaration(|this| {
                    this.w.push("static const ").bind_global(value);
                    this.declare(ty, |this| _ = this.w.name(value));
                    this.template(" = ($T)0;", ty, &[]);
                });
                self.w.name(value);
            }
            Constant::Zero => {
                self.bracketed(within < Precedence::Unary, |this| this.write_zero(ty))
            }
            Constant::Splat(part) if ty.is_vector() => self.splat(ty, part, within),
            _ if self.module.types.depth(ty) == 0 => self.constant_call(value, constant),
            _ => {
                self.declaration(|this| {
                    this.w.push("static const ").bind_global(value);
                    this.declare(ty, |this| _ = this.w.name(value));
                    this.w.push(" = {");
                    this.constant_parts(value, chiaro_c_like::Dialect::argument);
                    this.w.push("};");
                });
                self.w.name(value);
            }
        }
    }

    pub(super) fn splat(&mut self, ty: Type, value: Value, within: Precedence) {
        self.bracketed(within < Precedence::Unary, |this| {
            this.template("($T)", ty, &[]);
            this.expression(value, Precedence::Unary);
        });
    }
}

/// Whether it is an unordered access view.
pub(super) fn is_written(texture: Texture) -> bool {
    matches!(texture.class, TextureClass::Storage { access: Access::Write | Access::ReadWrite, .. })
}
