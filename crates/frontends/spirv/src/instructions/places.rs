//! Pointers. One of SPIR-V may have no single counterpart in the IR, so the reader keeps a description.

use chiaro_ir::{Builtin, Op as Ir, Type, Value};
use rspirv::spirv::Op;

use crate::binary::{Id, Inst, split};
use crate::declarations::{Shape, ShapeId};
use crate::reader::Reader;
use crate::refusal::{Result, invalid, require};

/// What a pointer points to, or what a loaded image or sampler is.
#[derive(Clone, Copy)]
pub(crate) enum Place {
    /// `pointer` may also be the value itself, if that is only read.
    Memory {
        pointer: Value,
        shape: Option<ShapeId>,
    },
    /// One of several variables that are bound to one buffer. Each use makes it a pointer of the type `ty`.
    View {
        buffer: Value,
        ty: Type,
        shape: Option<ShapeId>,
    },
    /// A column of a matrix that is stored as `rows`.
    Column {
        rows: Value,
        row_shape: Option<ShapeId>,
        column: Value,
    },
    /// A block of outputs, whose members lie apart. They are a range of the interface's places.
    Members {
        start: u32,
        count: u32,
    },
    /// An output of a mesh shader: one member in each vertex or primitive of `variable`, or for a block
    /// several. `members` is the index of its list of those.
    MeshArray {
        variable: Value,
        is_per_primitive: bool,
        members: u32,
    },
    /// One element of such an output that is a block.
    MeshBlock {
        element: Value,
        members: u32,
    },
    /// An output that the IR does without, as it is never written or is a point size of 1. This is its value.
    Default(Value),
    /// Either may be a binding array.
    Handles {
        texture: Option<Value>,
        sampler: Option<Value>,
    },
    Texel {
        texture: Value,
        coordinates: Value,
    },
}

impl Place {
    /// Memory whose type is that of its value.
    pub(crate) fn plain(pointer: Value) -> Self {
        Self::Memory { pointer, shape: None }
    }
}

impl Reader<'_> {
    /// Reads an instruction that makes a pointer or a handle from another.
    pub(crate) fn place_instruction(&mut self, inst: Inst) -> Result<Place> {
        let ([_, _, base], rest) = split(inst.operands)?;
        self.work += 1;
        self.check_growth()?;
        let base = self.place(base)?;
        self.derive_place(inst.op, base, rest)
    }

    #[inline(never)]
    fn derive_place(&mut self, op: Op, base: Place, operands: &[Id]) -> Result<Place> {
        match (op, base, operands) {
            (Op::AccessChain | Op::InBoundsAccessChain, ..) => {
                operands.iter().try_fold(base, |place, &index| {
                    let index = self.value(index)?;
                    let index = self.narrow(index)?;
                    self.step(place, index)
                })
            }
            (Op::Load, Place::Handles { .. }, _) => Ok(base),
            (Op::Image, Place::Handles { texture, .. }, _) => {
                Ok(Place::Handles { texture, sampler: None })
            }
            (Op::SampledImage, Place::Handles { texture, .. }, &[sampler]) => {
                match self.place(sampler)? {
                    Place::Handles { texture: None, sampler } => {
                        Ok(Place::Handles { texture, sampler })
                    }
                    _ => Err(invalid("this is no sampler")),
                }
            }
            (
                Op::ImageTexelPointer,
                Place::Handles { texture: Some(texture), .. },
                &[coordinates, _],
            ) => Ok(Place::Texel { texture, coordinates: self.value(coordinates)? }),
            _ => Err(invalid("this is no image or sampler")),
        }
    }

    /// One member, element, column or component of a place.
    pub(super) fn step(&mut self, place: Place, index: Value) -> Result<Place> {
        let number = |reader: &Self| {
            reader
                .module
                .as_u32(index)
                .ok_or_else(|| invalid("the index of a member is no constant"))
        };
        let missing = || invalid("a struct has no such member");
        Ok(match place {
            Place::Memory { pointer, shape: None } => Place::plain(self.part(pointer, index)?),
            Place::Memory { pointer, shape: Some(shape) } => match self.layouts.shapes
                [shape as usize]
            {
                Shape::Elements(shape) => {
                    Place::Memory { pointer: self.part(pointer, index)?, shape }
                }
                Shape::Rows(row_shape) => Place::Column { rows: pointer, row_shape, column: index },
                Shape::Members(ref members) => {
                    let (index, shape) =
                        *members.get(number(self)? as usize).ok_or_else(missing)?;
                    Place::Memory { pointer: self.b().member(pointer, index), shape }
                }
                Shape::Unwrapped(shape) if number(self)? == 0 => Place::Memory { pointer, shape },
                Shape::Unwrapped(_) => return Err(missing()),
                Shape::Atomic => return Err(invalid("a scalar has no parts")),
            },
            Place::Default(value) => Place::Default(self.part(value, index)?),
            Place::Column { rows, row_shape, column } => {
                let row = Place::Memory { pointer: self.part(rows, index)?, shape: row_shape };
                self.step(row, column)?
            }
            Place::Members { start, count } => {
                let index =
                    Some(number(self)?).filter(|&index| index < count).ok_or_else(missing)?;
                self.interface.places[(start + index) as usize]
            }
            Place::MeshArray { variable, is_per_primitive, members } => {
                let array = self.b().member(variable, is_per_primitive.into());
                let element = self.part(array, index)?;
                self.mesh_element(element, members)?
            }
            Place::MeshBlock { element, members } => {
                self.mesh_member(element, members, number(self)?)?
            }
            Place::Handles { texture, sampler } => Place::Handles {
                texture: texture.map(|array| self.part(array, index)).transpose()?,
                sampler: sampler.map(|array| self.part(array, index)).transpose()?,
            },
            Place::View { buffer, ty, shape } => {
                let whole = self.view(buffer, ty, shape);
                self.step(whole, index)?
            }
            Place::Texel { .. } => return Err(invalid("a texel has no parts")),
        })
    }

    pub(crate) fn view(&mut self, buffer: Value, ty: Type, shape: Option<ShapeId>) -> Place {
        let (start, ty) = (self.b().u32(0), self.module.type_of(buffer).with_pointee(ty));
        let args = self.module.new_list(&[buffer, start]);
        Place::Memory {
            pointer: self.push(Ir::Builtin { function: Builtin::BufferView, args }, ty),
            shape,
        }
    }

    /// A part of a value or of plain memory.
    pub(super) fn part(&mut self, base: Value, index: Value) -> Result<Value> {
        let part = self.b().index(base, index);
        require(self.module.type_of(part) != Type::VOID, "an index does not suit its type")?;
        Ok(part)
    }

    pub(super) fn array_length(&mut self, pointer: Id, member: u32) -> Result<Value> {
        let (place, member) = (self.place(pointer)?, self.b().u32(member));
        match self.step(place, member)? {
            Place::Memory { pointer, .. } => self.builtin(Builtin::ArrayLength, &[pointer]),
            _ => Err(invalid("this is no runtime array")),
        }
    }
}
