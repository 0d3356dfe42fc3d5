//! Reading types and operands.

use super::parse::{Parsed, Parser};
use crate::{
    Access, AddressSpace, Diagnostic, Dimension, Length, Literal, MAX_TYPE_DEPTH, Scalar,
    TexelFormat, Texture, TextureClass, Type, Value,
};

fn literal(token: &str) -> Option<Literal> {
    let (number, suffix) = token.split_at(token.trim_end_matches(['l', 'i', 'u', 'f', 'h']).len());
    let literal = match suffix {
        "li" => Literal::I64(number.parse().ok()?),
        "lu" => Literal::U64(number.parse().ok()?),
        "lf" => Literal::F64(number.parse().ok()?),
        "i" => Literal::I32(number.parse().ok()?),
        "u" => Literal::U32(number.parse().ok()?),
        "f" => Literal::F32(number.parse().ok()?),
        "h" => Literal::from_f64(Scalar::F16, number.parse().ok()?),
        _ => Literal::Bool(token.parse().ok()?),
    };
    literal.to_f64().is_finite().then_some(literal)
}

impl Parser<'_, '_> {
    /// Parses between two marks, within the limit on nesting.
    fn between<T>(
        &mut self,
        open: &str,
        close: &str,
        inside: impl FnOnce(&mut Self) -> Parsed<T>,
    ) -> Parsed<T> {
        if self.nesting > MAX_TYPE_DEPTH + 2 {
            return Err(
                Diagnostic::error("types or constants nest too deeply").at(self.lexer.span())
            );
        }
        self.lexer.expect(open)?;
        self.nesting += 1;
        let value = inside(self)?;
        self.nesting -= 1;
        self.lexer.expect(close).map(|()| value)
    }

    pub(super) fn ty(&mut self) -> Parsed<Type> {
        if self.lexer.eat("array") {
            self.between("<", ">", Self::array)
        } else if self.lexer.eat("binding_array") {
            self.between("<", ">", Self::binding_array)
        } else if self.lexer.eat("ptr") {
            self.between("<", ">", Self::pointer)
        } else {
            self.leaf_type()
        }
    }

    fn array(&mut self) -> Parsed<Type> {
        let element = self.ty()?;
        let (mut length, mut stride) = (Length::Runtime, self.module.types.natural_stride(element));
        while self.lexer.eat(",") {
            if self.lexer.eat("stride") {
                stride = self.lexer.number()?;
            } else {
                length = self.length()?;
            }
        }
        Ok(self.module.types.strided_array(element, length, stride))
    }

    fn binding_array(&mut self) -> Parsed<Type> {
        let element = self.ty()?;
        let length = if self.lexer.eat(",") { self.length()? } else { Length::Runtime };
        Ok(self.module.types.binding_array(element, length))
    }

    /// Whether `<vertex_return>` comes next.
    fn vertex_return(&mut self) -> Parsed<bool> {
        if self.lexer.token != "<" {
            return Ok(false);
        }
        self.between("<", ">", |p| p.lexer.expect("vertex_return")).map(|()| true)
    }

    fn atomic(&mut self) -> Parsed<Type> {
        let (span, element) = (self.lexer.span(), self.leaf_type()?);
        match element.scalar() {
            Some(scalar) if element.is_scalar() => Ok(self.module.types.atomic(scalar)),
            Some(Scalar::U32) if element.width() == 2 => Ok(self.module.types.atomic_vec2u()),
            _ => Err(Diagnostic::error("there is no atomic of this type").at(span)),
        }
    }

    fn length(&mut self) -> Parsed<Length> {
        if self.lexer.token.starts_with('%') {
            self.value().map(Length::Override)
        } else {
            self.lexer.number().map(Length::Fixed)
        }
    }

    fn pointer(&mut self) -> Parsed<Type> {
        let space = self.lexer.read("an address space", AddressSpace::from_name)?;
        self.lexer.expect(",")?;
        let pointee = self.ty()?;
        let access = if self.lexer.eat(",") {
            self.lexer.read("an access", |word| {
                Access::from_name(word).filter(|&it| it != Access::Atomic)
            })?
        } else {
            space.default_access()
        };
        Ok(pointee.pointer(space, access))
    }

    fn scalar_argument(&mut self) -> Parsed<Scalar> {
        self.between("<", ">", |p| p.lexer.read("a scalar type", Scalar::from_name))
    }

    // Not inlined, so that its locals take no room in the frames that recurse over types.
    #[inline(never)]
    fn leaf_type(&mut self) -> Parsed<Type> {
        let span = self.lexer.span();
        let word = self.lexer.take();
        let size = |digit: u8| u32::from(digit.wrapping_sub(b'0'));
        let ty = match word.as_bytes() {
            b"sampler" => Some(Type::SAMPLER),
            b"sampler_comparison" => Some(Type::COMPARISON_SAMPLER),
            b"atomic" => Some(self.between("<", ">", Self::atomic)?),
            b"ray_query" => Some(self.vertex_return().map(|tag| self.module.types.ray_query(tag))?),
            b"acceleration_structure" => Some(
                self.vertex_return().map(|tag| self.module.types.acceleration_structure(tag))?,
            ),
            b"packed_vec3" => {
                Some(self.scalar_argument().map(|scalar| self.module.types.packed_vec3(scalar))?)
            }
            b"buffer" => {
                let bytes = if self.lexer.token == "<" {
                    self.between("<", ">", Self::length)?
                } else {
                    Length::Runtime
                };
                Some(self.module.types.buffer(bytes))
            }
            &[b'v', b'e', b'c', width] => Some(Type::vector(self.scalar_argument()?, size(width))),
            &[b'm', b'a', b't', columns, b'x', rows] => {
                Some(Type::matrix(self.scalar_argument()?, size(columns), size(rows)))
            }
            [b'#', ..] => self.structs.get(word).copied(),
            _ => match word.strip_prefix("texture_") {
                Some(rest) => self.texture(rest)?.map(|texture| self.module.types.texture(texture)),
                None => Scalar::from_name(word).map(Type::of),
            },
        };
        ty.filter(|&ty| ty != Type::VOID)
            .ok_or_else(|| Diagnostic::error(format!("`{word}` is not a type")).at(span))
    }

    fn texture(&mut self, name: &str) -> Parsed<Option<Texture>> {
        let (class, dimension) = match name.split_once('_') {
            _ if name == "external" => (TextureClass::External, "2d"),
            Some(("depth", "multisampled_2d")) => (TextureClass::DepthMultisampled, "2d"),
            Some(("depth", dimension)) => (TextureClass::Depth, dimension),
            Some(("multisampled", dimension)) => {
                (TextureClass::Multisampled(self.scalar_argument()?), dimension)
            }
            Some(("storage", dimension)) => {
                let storage = |p: &mut Self| {
                    let format = p.lexer.read("a texel format", TexelFormat::from_name)?;
                    p.lexer.expect(",")?;
                    Ok(TextureClass::Storage {
                        format,
                        access: p.lexer.read("an access", Access::from_name)?,
                    })
                };
                (self.between("<", ">", storage)?, dimension)
            }
            _ => (TextureClass::Sampled(self.scalar_argument()?), name),
        };
        Ok(Dimension::from_name(dimension).map(|dimension| Texture { dimension, class }))
    }

    /// One or more operands, with commas between.
    pub(super) fn values(&mut self) -> Parsed<Vec<Value>> {
        let mut values = vec![self.value()?];
        while self.lexer.eat(",") {
            values.push(self.value()?);
        }
        Ok(values)
    }

    pub(super) fn value(&mut self) -> Parsed<Value> {
        if self.lexer.token.starts_with('%') {
            return self
                .lexer
                .read("a value that is declared above", |token| self.values.get(token).copied());
        }
        if let Some(literal) = literal(self.lexer.token) {
            self.lexer.take();
            return Ok(self.module.constant(literal));
        }
        if self.lexer.eat("i16") {
            return self
                .between("(", ")", |p| p.lexer.number())
                .map(|it| self.module.constant(Literal::I16(it)));
        }
        if self.lexer.eat("u16") {
            return self
                .between("(", ")", |p| p.lexer.number())
                .map(|it| self.module.constant(Literal::U16(it)));
        }
        let (span, ty) = (self.lexer.span(), self.ty()?);
        let parts =
            self.between(
                "(",
                ")",
                |p| if p.lexer.token == ")" { Ok(Vec::new()) } else { p.values() },
            )?;
        let module = &mut *self.module;
        let is_part = |(index, &part)| {
            module.is_constant(part) && module.types.part(ty, index) == Some(module.type_of(part))
        };
        let is_splat = parts.len() == 1 && module.types.element(ty).is_some();
        let is_counted =
            parts.is_empty() || is_splat || module.types.part_count(ty) == Some(parts.len() as u32);
        if !is_counted || !(0..).zip(&parts).all(is_part) {
            return Err(Diagnostic::error("these are not the parts of this constant").at(span));
        }
        Ok(module.composite_constant(ty, &parts))
    }
}
