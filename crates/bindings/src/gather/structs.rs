//! The types that buffers hold.

use std::collections::HashMap;

use chiaro_ir::{self as ir, Contents, Length, Module, Scalar, TypeKind};

use super::doc;
use crate::model::{Member, Model, Role, Shape, Struct, Tail, Type};
use crate::names::pascal_case;

/// All that makes two structs the same to a host: the name, role and size, and each part with its name
/// and offset. For a struct with a tail, the least size is there too.
pub(super) type Outline = (String, Role, u32, Option<u32>, Vec<(String, u32, Type)>);

/// Adds the types of one module to a model.
pub(super) struct Structs<'a> {
    pub(super) module: &'a Module,
    pub(super) model: &'a mut Model,
    /// The structs of all modules so far.
    outlines: &'a mut HashMap<Outline, usize>,
    /// The structs of this module that the model has.
    known: HashMap<ir::Type, usize>,
}

impl<'a> Structs<'a> {
    pub(super) fn new(
        module: &'a Module,
        model: &'a mut Model,
        outlines: &'a mut HashMap<Outline, usize>,
    ) -> Self {
        Self { module, model, outlines, known: HashMap::new() }
    }

    /// Adds each struct that a buffer could hold, but for those that pass between stages.
    pub(super) fn add_declared(&mut self) {
        let module = self.module;
        for ty in module.types.all().filter(|&ty| !module.is_builtin_struct(ty)) {
            let is_data = |it: &ir::Struct| it.members.iter().all(|member| member.io.is_none());
            if module.types.as_struct(ty).is_some_and(is_data) {
                self.declared(ty);
            }
        }
    }

    /// The struct of the model for one of the module, if it has been added.
    pub(super) fn known(&self, ty: ir::Type) -> Option<usize> {
        self.known.get(&ty).copied()
    }

    /// The struct that stands for what a variable holds. An untyped buffer has none.
    pub(super) fn content(&mut self, variable: ir::Value) -> Option<usize> {
        let (module, types) = (self.module, &self.module.types);
        let ty = types.resource(module.type_of(variable)).pointee();
        if types.as_struct(ty).is_some() {
            return self.declared(ty);
        }
        let name = module.name_str(variable).unwrap_or("value");
        let mut buffer =
            empty(format!("{}Buffer", pascal_case(name)), Role::Buffer, types.size(ty));
        self.push_part(&mut buffer, name, ty, 0, ir::Span::NONE)?;
        buffer.doc = doc(module, module.span(variable));
        Some(self.add(buffer))
    }

    /// Adds a struct of the module. `None` if no buffer can hold it.
    pub(super) fn declared(&mut self, ty: ir::Type) -> Option<usize> {
        let (module, types) = (self.module, &self.module.types);
        if self.known.contains_key(&ty) || types.contains(ty, Contents::BOOL | Contents::ABSTRACT) {
            return self.known(ty);
        }
        let declaration = types.as_struct(ty).filter(|it| !it.members.is_empty())?;
        let name = module.names[declaration.name].trim_start_matches("__");
        let mut new = empty(name.into(), Role::Declared, types.size(ty));
        new.doc = doc(module, declaration.span);
        for member in &declaration.members {
            let name = &module.names[member.name];
            self.push_part(&mut new, name, member.ty, member.offset, member.span)?;
        }
        let index = self.add(new);
        self.known.insert(ty, index);
        Some(index)
    }

    /// Gives a struct a member, or its tail.
    pub(super) fn push_part(
        &mut self,
        to: &mut Struct,
        name: &str,
        ty: ir::Type,
        offset: u32,
        span: ir::Span,
    ) -> Option<()> {
        let (name, doc) = (name.into(), doc(self.module, span));
        if let TypeKind::Array { element, length: Length::Runtime, stride } =
            self.module.types.kind(ty)
        {
            let element = self.element(element, stride)?;
            to.tail = Some(Tail { name, doc, element, stride, min_size: to.size });
            to.size = offset;
        } else {
            let (size, ty) = (self.module.types.size(ty), self.of(ty)?);
            to.align = to.align.max(self.model.align(&ty));
            to.members.push(Member { name, doc, ty, offset, size });
        }
        Some(())
    }

    /// `None` for a type that has no fixed size, or that no buffer can hold.
    fn of(&mut self, ty: ir::Type) -> Option<Type> {
        let vector = |scalar, width| Type::List(Shape::Vector, Type::Scalar(scalar).into(), width);
        Some(match self.module.types.kind(ty) {
            TypeKind::Scalar(scalar) | TypeKind::Atomic(scalar) => Type::Scalar(scalar),
            TypeKind::Vector { scalar, width } => vector(scalar, width),
            TypeKind::PackedVec3(scalar) => vector(scalar, 3),
            TypeKind::AtomicVec2u => vector(Scalar::U32, 2),
            TypeKind::Matrix { scalar, columns, rows } => {
                let stride = self.module.types.stride(ty)?;
                let column = self.element(ir::Type::vector(scalar, rows), stride)?;
                Type::List(Shape::Matrix, column.into(), columns)
            }
            TypeKind::Array { element, length, stride } => {
                Type::List(Shape::Array, self.element(element, stride)?.into(), length.fixed()?)
            }
            TypeKind::Struct => Type::Struct(self.declared(ty)?),
            TypeKind::Void
            | TypeKind::Pointer { .. }
            | TypeKind::Sampler { .. }
            | TypeKind::Texture(_)
            | TypeKind::Buffer(_)
            | TypeKind::BindingArray { .. }
            | TypeKind::RayQuery { .. }
            | TypeKind::AccelerationStructure { .. } => return None,
        })
    }

    /// A type of `stride` bytes that starts with a value of `ty`.
    fn element(&mut self, ty: ir::Type, stride: u32) -> Option<Type> {
        if self.module.types.size(ty) == stride {
            return self.of(ty);
        }
        let name = match self.of(ty)? {
            Type::Scalar(scalar) => scalar.to_string(),
            Type::List(Shape::Vector, element, width) if let Type::Scalar(scalar) = *element => {
                format!("vec{width}_{scalar}")
            }
            Type::List(..) => "list".into(),
            Type::Struct(index) => self.model.structs[index].name.clone(),
        };
        let mut padded = empty(format!("Padded{}", pascal_case(&name)), Role::Padded, stride);
        padded.doc = vec!["An element or a column, with the padding up to the next.".into()];
        self.push_part(&mut padded, "value", ty, 0, ir::Span::NONE)?;
        Some(Type::Struct(self.add(padded)))
    }

    /// Adds a struct, unless the model has one like it.
    fn add(&mut self, new: Struct) -> usize {
        let members = new.members.iter().map(|it| (it.name.clone(), it.offset, it.ty.clone()));
        let tail = new.tail.iter().map(|it| (it.name.clone(), new.size, it.element.clone()));
        let min_size = new.tail.as_ref().map(|tail| tail.min_size);
        let outline =
            (new.name.clone(), new.role, new.size, min_size, members.chain(tail).collect());
        let structs = &mut self.model.structs;
        *self.outlines.entry(outline).or_insert_with(|| {
            structs.push(new);
            structs.len() - 1
        })
    }
}

pub(super) fn empty(name: String, role: Role, size: u32) -> Struct {
    let (doc, members, attributes) = Default::default();
    Struct { name, doc, role, size, align: 1, members, tail: None, attributes }
}
