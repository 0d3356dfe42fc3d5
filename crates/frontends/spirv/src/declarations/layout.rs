//! The types that memory has in the IR, with every byte where the decorations put it.
//!
//! The IR has explicit offsets and strides. What it lacks is stored as something else, and a [`Shape`]
//! tells loads and stores how:
//!
//! | SPIR-V | Stored as |
//! |---|---|
//! | A row-major matrix | Its transpose |
//! | A matrix with a stride of its own | An array of columns or rows |
//! | A vector at an offset that WGSL does not allow | An array of scalars |
//! | An integer that atomic instructions use | An atomic |
//! | A struct whose offsets are out of order | A struct with the members in order |
//! | A struct whose first offset is not 0 | A struct with one more member, which is never touched |

use chiaro_ir::{Contents, Length, Scalar, Type};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Kind;
use crate::binary::{Decorated, Id};
use crate::reader::Reader;
use crate::refusal::{Result, invalid, require, unsupported};

/// The index of a shape.
pub(crate) type ShapeId = u32;

/// How some memory differs from the value that it holds. `None` stands for memory that does not.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Shape {
    Atomic,
    /// An array of the components, columns or elements.
    Elements(Option<ShapeId>),
    /// A matrix or an array of the rows.
    Rows(Option<ShapeId>),
    /// For each member in SPIR-V's order, its index in the IR and its shape.
    Members(Vec<(u32, Option<ShapeId>)>),
    /// The only member of a block, without the block.
    Unwrapped(Option<ShapeId>),
}

/// How one type is stored.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Layout {
    pub(super) ty: Type,
    pub(super) shape: Option<ShapeId>,
}

/// What a type's layout depends on, beside the type.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Context {
    /// These two are decorations of the member that holds a matrix.
    is_row_major: bool,
    matrix_stride: Option<u32>,
    /// Whether vectors must do with the alignment of their scalars.
    is_tight: bool,
    /// The variable, if it has atomics.
    variable: Option<Id>,
    is_atomic: bool,
}

#[derive(Default)]
pub(crate) struct Layouts {
    pub(crate) shapes: Vec<Shape>,
    shape_ids: FxHashMap<Shape, ShapeId>,
    structs: FxHashMap<(Id, Context), Result<Layout>>,
}

impl Layouts {
    pub(crate) fn shape(&mut self, shape: Shape) -> Option<ShapeId> {
        Some(*self.shape_ids.entry(shape).or_insert_with_key(|shape| {
            self.shapes.push(shape.clone());
            self.shapes.len() as ShapeId - 1
        }))
    }
}

impl Reader<'_> {
    /// The context of all that a variable holds.
    pub(super) fn context_of(&self, variable: Id, is_writable: bool) -> Context {
        let atomics = self.uses.atomics.get(&variable).filter(|_| is_writable);
        let is_atomic = atomics.is_some_and(|members| members.contains(&None));
        Context { variable: atomics.map(|_| variable), is_atomic, ..Context::default() }
    }

    /// The layout of a buffer. Compilers wrap a value that is no block in one, and that is undone.
    pub(super) fn buffer_layout(
        &mut self,
        block: Id,
        name: &str,
        context: Context,
    ) -> Result<Layout> {
        let whole = self.layout(block, context)?;
        let own_name = self.outline.member_name(block, 0);
        let is_wrapper = own_name.is_none_or(|own| own == name || own == "__member0");
        let (&[member], true) = (self.module.types.members(whole.ty), is_wrapper) else {
            return Ok(whole);
        };
        let inner = match whole.shape.map(|shape| &self.layouts.shapes[shape as usize]) {
            Some(Shape::Members(members)) => members[0].1,
            _ => None,
        };
        Ok(Layout { ty: member.ty, shape: self.layouts.shape(Shape::Unwrapped(inner)) })
    }

    /// The stored type, if that can also be the type of the values.
    pub(super) fn plain_layout(&mut self, id: Id) -> Option<Type> {
        let layout = self.layout(id, Context::default()).ok()?;
        layout.shape.is_none().then_some(layout.ty)
    }

    pub(super) fn layout(&mut self, id: Id, context: Context) -> Result<Layout> {
        match self.outline.kind(id)? {
            Kind::Simple(ty) if ty.is_matrix() => self.matrix_layout(ty, context),
            Kind::Simple(ty) if ty != Type::VOID => self.vector_layout(ty, context),
            Kind::Array { element, length } => {
                let length = self.length(length)?;
                self.array_layout(id, element, length, context)
            }
            Kind::Struct(members) if !members.is_empty() => {
                let Context { is_tight, variable, .. } = context;
                let context = Context { is_tight, variable, ..Context::default() };
                if let Some(known) = self.layouts.structs.get(&(id, context)) {
                    return known.clone();
                }
                let layout = self.struct_layout(id, members, context);
                self.layouts.structs.insert((id, context), layout.clone());
                layout
            }
            Kind::Struct(_) => Err(unsupported("a struct with no members in shared memory")),
            _ => Err(invalid("memory holds something that is no data")),
        }
    }

    /// Also that of a scalar.
    fn vector_layout(&mut self, ty: Type, context: Context) -> Result<Layout> {
        let mut component = Layout { ty: ty.with_width(1), shape: None };
        if let (true, Some(scalar)) = (context.is_atomic, ty.scalar()) {
            if !scalar.has_atomic() {
                return Err(unsupported(format_args!("atomic operations on `{scalar}`")));
            }
            component.ty = self.module.types.atomic(scalar);
            component.shape = self.layouts.shape(Shape::Atomic);
        }
        Ok(match ty.width() {
            1 => component,
            _ if !context.is_tight && !context.is_atomic => Layout { ty, shape: None },
            width => Layout {
                ty: self.module.types.array(component.ty, Length::Fixed(width)),
                shape: self.layouts.shape(Shape::Elements(component.shape)),
            },
        })
    }

    fn matrix_layout(&mut self, ty: Type, context: Context) -> Result<Layout> {
        let stored = if context.is_row_major { transposed(ty) } else { ty };
        let (count, width) = stored.matrix_shape().unwrap_or_default();
        let vector = stored.with_width(width);
        let natural = self.module.types.natural_stride(vector);
        let stride = context.matrix_stride.unwrap_or(natural);
        let is_tight = context.is_tight || !self.fits_stride(vector, stride);
        let line = self.vector_layout(vector, Context { is_tight, ..context })?;
        require(self.fits_stride(line.ty, stride), "the stride of a matrix does not fit it")?;
        let is_matrix = line.shape.is_none() && stride == natural;
        let ty = match is_matrix {
            true => stored,
            false => self.module.types.strided_array(line.ty, Length::Fixed(count), stride),
        };
        let shape = match (context.is_row_major, is_matrix) {
            (true, _) => self.layouts.shape(Shape::Rows(line.shape)),
            (false, false) => self.layouts.shape(Shape::Elements(line.shape)),
            (false, true) => None,
        };
        Ok(Layout { ty, shape })
    }

    fn fits_stride(&self, ty: Type, stride: u32) -> bool {
        stride >= self.module.types.size(ty) && stride.is_multiple_of(self.module.types.align(ty))
    }

    pub(super) fn array_layout(
        &mut self,
        id: Id,
        element: Id,
        length: Length,
        context: Context,
    ) -> Result<Layout> {
        let mut inner = self.layout(element, context)?;
        let given = self.outline.decorations(id).stride;
        if given.is_some_and(|stride| !self.fits_stride(inner.ty, stride)) {
            inner = self.layout(element, Context { is_tight: true, ..context })?;
        }
        self.check_part(inner.ty, false)?;
        let stride = given.unwrap_or(self.module.types.natural_stride(inner.ty));
        if !self.fits_stride(inner.ty, stride) {
            return Err(unsupported("an array whose elements lie in each other's padding"));
        }
        let ty = self.module.types.strided_array(inner.ty, length, stride);
        self.check_part(ty, true)?;
        let shape = inner.shape.and_then(|_| self.layouts.shape(Shape::Elements(inner.shape)));
        Ok(Layout { ty, shape })
    }

    fn check_part(&self, ty: Type, may_be_unsized: bool) -> Result {
        let types = &self.module.types;
        if types.contains(ty, Contents::OVERSIZED) {
            return Err(unsupported("a type of 4 GiB or more"));
        }
        require(
            may_be_unsized || !types.contains(ty, Contents::RUNTIME_SIZE),
            "a runtime array is not at the end of its buffer",
        )
    }

    fn struct_layout(&mut self, id: Id, members: &[Id], context: Context) -> Result<Layout> {
        let decorations =
            (0..members.len() as u32).map(|at| self.outline.member_decorations(id, at));
        let mut order: Vec<_> = (0..).zip(decorations).collect();
        let has_offsets = order.iter().all(|(_, member)| member.offset.is_some());
        if has_offsets {
            order.sort_by_key(|(_, member)| member.offset);
        }
        let atomics = context.variable.and_then(|variable| self.uses.atomics.get(&variable));
        let mut parts = SmallVec::<[_; 16]>::new();
        for (position, &(index, member)) in order.iter().enumerate() {
            let context = Context {
                is_row_major: member.has(Decorated::ROW_MAJOR),
                matrix_stride: member.stride,
                is_atomic: atomics.is_some_and(|all| all.contains(&Some((id, index)))),
                ..context
            };
            let next = order.get(position + 1).map(|next| next.1.offset.unwrap_or(0));
            let room = member.offset.filter(|_| has_offsets).map(|at| at..next.unwrap_or(u32::MAX));
            let layout = self.member_layout(members[index as usize], context, room)?;
            self.check_part(
                layout.ty,
                next.is_none() && self.module.types.element(layout.ty).is_some(),
            )?;
            parts.push((layout.ty, layout.shape));
        }
        // A context that changes nothing in a struct must give the same type as none does.
        if context != Context::default()
            && let Ok(usual) = self.layout(id, Context::default())
            && self.ends_in(usual.ty, &parts)
        {
            return Ok(usual);
        }
        let (mut builder, mut places) = (self.start_struct(id), vec![(0, None); members.len()]);
        builder.reserve(members.len() + 1);
        // WGSL cannot say that a first member is anywhere but at the start.
        let has_gap = has_offsets && order[0].1.offset > Some(0);
        if has_gap {
            let (name, filler) = (self.module.names.intern("padding"), self.filler_for(parts[0].0));
            builder.member_at(&self.module.types, name, filler, 0);
        }
        for (position, (&(index, member), &(ty, shape))) in
            (u32::from(has_gap)..).zip(order.iter().zip(&parts))
        {
            let name = self.member_name(id, index);
            match member.offset.filter(|_| has_offsets) {
                Some(offset) => builder.member_at(&self.module.types, name, ty, offset),
                None => builder.member(&self.module.types, name, ty),
            };
            places[index as usize] = (position, shape);
        }
        let ty = builder.finish(&mut self.module.types);
        self.check_part(ty, true)?;
        let is_plain = (0..).zip(&places).all(|(index, &place)| place == (index, None));
        let shape = if is_plain { None } else { self.layouts.shape(Shape::Members(places)) };

        Ok(Layout { ty, shape })
    }

    /// Whether the last members of a struct have the types of these parts.
    fn ends_in(&self, ty: Type, parts: &[(Type, Option<ShapeId>)]) -> bool {
        let members = self.module.types.members(ty).iter().rev();
        members.zip(parts.iter().rev()).all(|(member, part)| member.ty == part.0)
    }

    /// A scalar that fits before a member of this type, and needs nothing that the member does not.
    fn filler_for(&self, ty: Type) -> Type {
        match self.module.types.align(ty) {
            4.. => Type::U32,
            _ if self.module.types.contains(ty, Contents::F16) => Type::F16,
            _ => Type::of(Scalar::U16),
        }
    }

    /// The layout of a member that must lie at the start of `room`, and within it.
    fn member_layout(
        &mut self,
        id: Id,
        context: Context,
        room: Option<std::ops::Range<u32>>,
    ) -> Result<Layout> {
        for is_tight in [context.is_tight, true] {
            let layout = self.layout(id, Context { is_tight, ..context })?;
            let (size, align) =
                (self.module.types.size(layout.ty), self.module.types.align(layout.ty));
            let fits = |room: &std::ops::Range<u32>| {
                room.start.is_multiple_of(align) && size as usize <= room.len()
            };
            if room.as_ref().is_none_or(fits) {
                return Ok(layout);
            }
        }
        Err(unsupported("a member that is not aligned, or that lies in the padding of an array"))
    }
}

/// The matrix with rows and columns swapped.
pub(crate) fn transposed(ty: Type) -> Type {
    match (ty.scalar(), ty.matrix_shape()) {
        (Some(scalar), Some((columns, rows))) => Type::matrix(scalar, rows, columns),
        _ => Type::VOID,
    }
}
