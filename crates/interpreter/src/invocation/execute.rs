//! The instructions that do not branch.

use chiaro_eval::{Numbers, Outcome, compute};
use chiaro_ir::{Op, Type, TypeKind, Value};

use super::Invocation;
use crate::datum::{Datum, Pointer};
use crate::error::{Result, malformed};
use crate::layout;
use crate::options::Hazard;
use crate::shared::Shared;

impl Invocation<'_> {
    /// What a value is now. Constants and module-scope variables are looked up at their first use.
    pub(crate) fn get(&mut self, shared: &mut Shared, value: Value) -> Result<Datum> {
        let value = self.module.resolve(value);
        if let Some(datum) = self.values.get(&value) {
            return Ok(datum.clone());
        }
        let ty = self.module.type_of(value);
        let datum = if !matches!(self.module.op(value), Op::Global(_)) {
            self.hold(shared, value)?;
            self.pipeline.known(value)?
        } else {
            self.whole(shared, Pointer::to(value, 0), ty)?
        };
        self.values.insert(value, datum.clone());
        Ok(datum)
    }

    /// All of the variable or resource at `pointer`, as a value of type `ty`.
    fn whole(&mut self, shared: &mut Shared, mut pointer: Pointer, ty: Type) -> Result<Datum> {
        if ty.is_pointer() {
            pointer.end = self.memory(shared, pointer)?.len();
        }
        Ok(Datum::Pointer(self.narrowed(pointer, ty)?))
    }

    pub(crate) fn numbers(&mut self, shared: &mut Shared, value: Value) -> Result<Numbers> {
        Ok(layout::decode(self.module.type_of(value), &self.get(shared, value)?.bytes()?))
    }

    pub(crate) fn pointer(&mut self, shared: &mut Shared, value: Value) -> Result<Pointer> {
        if let Datum::Pointer(pointer) = self.get(shared, value)? {
            Ok(pointer)
        } else {
            Err(malformed())
        }
    }

    /// A pointer to a `buffer<N>` sees no more than N bytes.
    fn narrowed(&self, mut pointer: Pointer, ty: Type) -> Result<Pointer> {
        if let TypeKind::Buffer(length) = self.module.types.kind(ty.pointee()) {
            pointer.end = pointer.end.min(self.pipeline.length(length)?.unwrap_or(usize::MAX));
        }
        Ok(pointer)
    }

    /// The result of a calculation, unless its fault is a hazard to report.
    pub(super) fn accept(&self, outcome: Outcome) -> Result<Datum> {
        outcome.fault.map_or(Ok(()), |fault| self.pipeline.options.meet_fault(fault))?;
        Ok(self.pipeline.datum_of(&outcome.value))
    }

    #[expect(clippy::wildcard_enum_match_arm, reason = "any other operation is refused")]
    pub(crate) fn execute(&mut self, shared: &mut Shared, inst: Value) -> Result<Option<Datum>> {
        let module = self.module;
        let pipeline = self.pipeline;
        let ty = self.module.type_of(inst);
        Ok(Some(match module.op(inst) {
            Op::Var { init } => {
                let bytes = match init {
                    Some(init) => self.get(shared, init)?.bytes()?.to_vec(),
                    None => pipeline.allocate(inst)?,
                };
                let end = bytes.len();
                self.variables.insert(inst, bytes);
                Datum::Pointer(Pointer::to(inst, end))
            }
            Op::Load(pointer) => {
                let pointer = self.pointer(shared, pointer)?;
                self.load(shared, pointer, ty)?.into()
            }
            Op::Store { pointer, value } => {
                let pointer = self.pointer(shared, pointer)?;
                let bytes = self.get(shared, value)?.bytes()?;
                self.store(shared, pointer, module.type_of(value), &bytes)?;
                return Ok(None);
            }
            Op::Member { base, index } => self.part(shared, base, index, ty)?,
            Op::Index { base, index } => self.index(shared, base, index, ty)?,
            Op::Swizzle { vector, swizzle } => {
                let vector = self.numbers(shared, vector)?;
                pipeline.datum_of(&Numbers::from_bits(ty, |at| {
                    vector.bits(swizzle.components()[at].into())
                }))
            }
            Op::Construct(args) => {
                let parts = module.list(args).iter().map(|&arg| self.get(shared, arg)?.bytes());
                let parts = parts.collect::<Result<Vec<_>>>()?;
                if ty.is_vector() {
                    parts.concat()
                } else {
                    layout::assemble(&module.types, ty, &parts)
                }
                .into()
            }
            Op::Splat(value) => {
                self.get(shared, value)?.bytes()?.repeat(ty.width() as usize).into()
            }
            Op::Convert(value) => {
                match (self.get(shared, value)?, module.type_of(value).scalar().and(ty.scalar())) {
                    (Datum::Pointer(pointer), _) => Datum::Pointer(self.narrowed(pointer, ty)?),
                    // A packed `vec3` has the same bytes as a plain one.
                    (packed, None) => packed,
                    (_, Some(scalar)) => {
                        let value = self.numbers(shared, value)?;
                        self.accept(compute::convert(&value, scalar))?
                    }
                }
            }
            Op::Bitcast(value) | Op::Let(value) => self.get(shared, value)?,
            Op::Unary { op, value } => {
                pipeline.datum_of(&compute::unary(op, &self.numbers(shared, value)?))
            }
            Op::Binary { op, left, right } => {
                let left = self.numbers(shared, left)?;
                let right = self.numbers(shared, right)?;
                self.accept(compute::binary(op, &left, &right, ty))?
            }
            Op::Builtin { function, args } => {
                return self.builtin(shared, inst, function, args, ty);
            }
            Op::Print { format, args } => return self.print(shared, format, args).map(|()| None),
            Op::Use(_) => return Ok(None),
            _ => return Err(malformed()),
        }))
    }

    /// How many components, columns or elements there are to index.
    pub(super) fn count(&mut self, shared: &mut Shared, base: Value) -> Result<u32> {
        let types = &self.module.types;
        let ty = self.module.type_of(base).pointee();
        if types.binding_array_length(ty).is_some() {
            let variable = self.pointer(shared, base)?.variable;
            return Ok(self.pipeline.elements(variable, shared.resources)?.unwrap_or(0) as u32);
        }
        let TypeKind::Array { length, stride, .. } = types.kind(ty) else {
            return types.part_count(ty).ok_or_else(malformed);
        };
        Ok(match self.pipeline.length(length)? {
            Some(length) => length,
            None => self.pointer(shared, base)?.room() / stride.max(1) as usize,
        } as u32)
    }

    /// The part at an index, or the last one if that is out of bounds.
    fn index(&mut self, shared: &mut Shared, base: Value, index: Value, ty: Type) -> Result<Datum> {
        let index = self.numbers(shared, index)?;
        let count = self.count(shared, base)?;
        if index.bits(0) < count.into() {
            return self.part(shared, base, index.bits(0) as u32, ty);
        }
        let index = index.literal(0).as_integer().ok_or_else(malformed)?;
        let what = format_args!("the index {index} into {count} elements");
        self.pipeline.options.meet(Hazard::Index, what)?;
        self.watch_index(shared, base, index, count)?;
        Ok(match self.part(shared, base, count.saturating_sub(1), ty)? {
            Datum::Pointer(pointer) => Datum::Pointer(Pointer { is_stray: true, ..pointer }),
            bytes @ Datum::Bytes(_) => bytes,
        })
    }

    fn part(&mut self, shared: &mut Shared, base: Value, index: u32, ty: Type) -> Result<Datum> {
        let types = &self.module.types;
        if types.binding_array_length(self.module.type_of(base)).is_some() {
            let element = Pointer { element: index, ..self.pointer(shared, base)? };
            return self.whole(shared, element, ty);
        }
        let offset = types
            .part_offset(self.module.type_of(base).pointee(), index)
            .ok_or_else(malformed)? as usize;
        Ok(match self.get(shared, base)? {
            Datum::Pointer(pointer) => {
                Datum::Pointer(Pointer { offset: pointer.offset + offset, ..pointer })
            }
            Datum::Bytes(bytes) => Datum::Bytes(
                bytes.get(offset..offset + types.size(ty) as usize).ok_or_else(malformed)?.into(),
            ),
        })
    }
}
