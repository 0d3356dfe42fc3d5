//! Loads and stores, also of memory whose type is not that of its value.
//!
//! Such memory is read and written part by part. A large part gets a function of its own, in which an
//! array is a loop. So the code grows with the number of types, and not with their sizes.

use chiaro_ir::{Builtin, Op as Ir, Type, Value};

use super::Place;
use crate::declarations::{Shape, transposed};
use crate::reader::Reader;
use crate::refusal::{Result, invalid, require, unsupported};
use crate::values::Values;

/// The most bytes that are moved without a function, and the most elements without a loop.
const MAX_INLINE_SIZE: u32 = 256;
const MAX_UNROLLED: u32 = 4;

impl Reader<'_> {
    /// Loads a value of the type `ty`.
    pub(crate) fn read(&mut self, place: Place, ty: Type) -> Result<Value> {
        let value = match place {
            Place::Memory { pointer, shape: None }
                if !self.module.type_of(pointer).is_pointer() =>
            {
                pointer
            }
            Place::Memory { pointer, shape: None } => {
                self.push(Ir::Load(pointer), self.module.type_of(pointer).pointee())
            }
            Place::Default(value) => value,
            Place::Memory { pointer, shape: Some(shape) } => {
                match self.layouts.shapes[shape as usize] {
                    Shape::Atomic => self.builtin(Builtin::AtomicLoad, &[pointer])?,
                    Shape::Rows(row_shape) => {
                        let rows = self.rows(pointer, row_shape);
                        let rows = self.read(rows, transposed(ty))?;
                        self.builtin(Builtin::Transpose, &[rows])?
                    }
                    _ if self.is_large(ty) => self.call_helper(
                        ("load", Some(shape)),
                        &[("memory", pointer)],
                        ty,
                        |reader, params| {
                            reader
                                .read_parts(
                                    Place::Memory { pointer: params[0], shape: Some(shape) },
                                    ty,
                                )
                                .map(Some)
                        },
                    )?,
                    _ => self.read_parts(place, ty)?,
                }
            }
            Place::Handles { .. } | Place::Texel { .. } => {
                return Err(invalid("this cannot be loaded as data"));
            }
            _ => self.read_parts(place, ty)?,
        };
        self.cast(value, ty)
    }

    pub(crate) fn write(&mut self, place: Place, value: Value) -> Result {
        let ty = self.module.type_of(value);
        match place {
            Place::Default(_) => {}
            Place::Memory { pointer, .. } if !self.module.type_of(pointer).access().can_write() => {
                return Err(invalid("this memory cannot be written"));
            }
            Place::Memory { pointer, shape: None } => {
                let value = self.cast(value, self.module.type_of(pointer).pointee())?;
                self.push(Ir::Store { pointer, value }, Type::VOID);
            }
            Place::Memory { pointer, shape: Some(shape) } => match self.layouts.shapes
                [shape as usize]
            {
                Shape::Atomic => _ = self.b().builtin(Builtin::AtomicStore, &[pointer, value]),
                Shape::Rows(row_shape) => {
                    let (place, rows) = (
                        self.rows(pointer, row_shape),
                        self.builtin(Builtin::Transpose, &[value])?,
                    );
                    self.write(place, rows)?;
                }
                _ if self.is_large(ty) => {
                    let args = [("memory", pointer), ("value", value)];
                    self.call_helper(
                        ("store", Some(shape)),
                        &args,
                        Type::VOID,
                        |reader, params| {
                            let place = Place::Memory { pointer: params[0], shape: Some(shape) };
                            reader.write_parts(place, params[1]).map(|()| None)
                        },
                    )?;
                }
                _ => self.write_parts(place, value)?,
            },
            Place::Handles { .. } | Place::Texel { .. } => {
                return Err(unsupported("a store of a texture or sampler"));
            }
            _ => self.write_parts(place, value)?,
        }
        Ok(())
    }

    /// The rows of a row-major matrix, as the columns of its transpose.
    fn rows(&mut self, pointer: Value, row_shape: Option<u32>) -> Place {
        let is_matrix = self.module.type_of(pointer).pointee().is_matrix();
        let shape = if is_matrix { None } else { self.layouts.shape(Shape::Elements(row_shape)) };
        Place::Memory { pointer, shape }
    }

    fn is_large(&self, ty: Type) -> bool {
        self.module.types.data_size(ty) > MAX_INLINE_SIZE || self.is_long_array(ty)
    }

    fn is_long_array(&self, ty: Type) -> bool {
        let types = &self.module.types;
        types.element(ty).is_some()
            && types.part_count(ty).is_some_and(|count| count > MAX_UNROLLED)
    }

    fn read_parts(&mut self, place: Place, ty: Type) -> Result<Value> {
        self.build_parts(ty, &mut |reader, index, ty| {
            let part = reader.step(place, index)?;
            reader.read(part, ty)
        })
    }

    fn write_parts(&mut self, place: Place, value: Value) -> Result {
        self.for_each_part(self.module.type_of(value), &mut |reader, index, _| {
            let (place, part) = (reader.step(place, index)?, reader.part(value, index)?);
            reader.write(place, part)
        })
    }

    /// `OpCopyLogical`: the same parts, in a type that differs in its decorations.
    pub(super) fn copy_logical(&mut self, value: Value, ty: Type) -> Result<Value> {
        let own = self.module.type_of(value);
        if own == ty {
            return Ok(value);
        }
        let types = &self.module.types;
        require(
            types.depth(ty) > 0 && types.part_count(ty) == types.part_count(own),
            "two types do not match",
        )?;
        let convert = |reader: &mut Self, value| {
            reader.build_parts(ty, &mut |reader, index, ty| {
                let part = reader.part(value, index)?;
                reader.copy_logical(part, ty)
            })
        };
        if !self.is_large(ty) {
            return convert(self, value);
        }
        self.call_helper(("convert", None), &[("value", value)], ty, |reader, params| {
            convert(reader, params[0]).map(Some)
        })
    }

    /// Makes a composite, whose parts `part` makes from their indices and types.
    fn build_parts(
        &mut self,
        ty: Type,
        part: &mut dyn FnMut(&mut Self, Value, Type) -> Result<Value>,
    ) -> Result<Value> {
        let variable = self.is_long_array(ty).then(|| self.b().var("all", ty, None));
        let mut parts = Values::new();
        self.for_each_part(ty, &mut |reader, index, ty| {
            let (value, b) = (part(reader, index, ty)?, reader.b());
            match variable {
                Some(variable) => _ = b.store(b.index(variable, index), value),
                None => parts.push(value),
            }
            Ok(())
        })?;
        let b = self.b();
        Ok(variable.map_or_else(|| b.construct(ty, &parts), |variable| b.load(variable)))
    }

    /// Has `visit` build something for each index and type of a composite's parts.
    fn for_each_part(
        &mut self,
        ty: Type,
        visit: &mut dyn FnMut(&mut Self, Value, Type) -> Result,
    ) -> Result {
        let count = self
            .module
            .types
            .part_count(ty)
            .ok_or_else(|| invalid("a value does not suit its pointer"))?;
        let part_type =
            |reader: &Self, index| reader.module.types.part(ty, index).unwrap_or(Type::VOID);
        self.check_growth()?;
        if !self.is_long_array(ty) {
            return (0..count).try_for_each(|index| {
                let (ty, index) = (part_type(self, index), self.b().u32(index));
                visit(self, index, ty)
            });
        }
        let (mut b, mut index) = (self.b(), None);
        let inst = b.for_range(b.u32(0), b.u32(count), b.u32(1), |_, own| index = Some(own));
        let (Ir::Loop { body, .. }, Some(index)) = (self.module.op(inst), index) else {
            return Ok(());
        };
        self.within(body, |reader| visit(reader, index, part_type(reader, 0)))
    }
}
