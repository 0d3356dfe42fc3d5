//! Making composites, and taking them apart.

use chiaro_ir::{Op as Ir, Type, Value};
use rspirv::spirv::Op;

use crate::binary::{split, unknown};
use crate::reader::Reader;
use crate::refusal::{Result, invalid, require};
use crate::values::Values;

/// The most parts that are listed to change one of them. A larger composite goes through a variable.
const MAX_REBUILT: u32 = 16;
/// The component of `OpVectorShuffle` that may be anything.
const UNDEFINED: u32 = u32::MAX;

impl Reader<'_> {
    pub(super) fn composite_operation(
        &mut self,
        op: Op,
        ty: Type,
        operands: &[u32],
    ) -> Result<Value> {
        match op {
            Op::Undef => Ok(self.module.zero(ty)),
            Op::CopyObject | Op::ExpectKHR => Ok(self.values::<1>(operands)?[0]),
            Op::CopyLogical => {
                let [value] = self.values(operands)?;
                self.copy_logical(value, ty)
            }
            Op::CompositeConstruct => {
                let parts = self.all_values(operands)?;
                self.construct(ty, &parts)
            }
            Op::CompositeConstructReplicateEXT => {
                let parts = self.all_values(operands)?;
                self.replicate(ty, &parts)
            }
            Op::CompositeExtract => {
                let ([whole], path) = split(operands)?;
                let whole = self.value(whole)?;
                path.iter().try_fold(whole, |whole, &index| self.extract(whole, index))
            }
            Op::CompositeInsert => {
                let ([part, whole], (_, path)) = (self.values(operands)?, split::<2>(operands)?);
                self.insert(whole, path, part)
            }
            Op::VectorShuffle => self.shuffle(ty, operands),
            Op::VectorExtractDynamic => {
                let [vector, index] = self.values(operands)?;
                let index = self.narrow(index)?;
                self.part(vector, index)
            }
            Op::VectorInsertDynamic => {
                let [vector, component, index] = self.values(operands)?;
                let (index, width) = (self.count(index)?, ty.width());
                let b = self.b();
                let all: Values = (0..width).map(|at| b.u32(at)).collect();
                let is_chosen =
                    b.eq(b.splat(width, index), b.construct(Type::U32.with_width(width), &all));
                Ok(b.select(vector, b.splat(width, component), is_chosen))
            }
            _ => Err(unknown(op)),
        }
    }

    /// A composite of these parts, which are checked. Those of a vector may be vectors.
    pub(crate) fn construct(&mut self, ty: Type, parts: &[Value]) -> Result<Value> {
        let (module, types) = (&self.module, &self.module.types);
        let own = parts.iter().map(|&part| module.type_of(part));
        let fits = match types.part_count(ty) {
            // A struct with no members has one in the IR.
            Some(1) if parts.is_empty() => return Ok(self.module.zero(ty)),
            Some(width) if ty.is_vector() => {
                own.clone().all(|it| it.width() > 0 && it.scalar() == ty.scalar())
                    && own.map(Type::width).sum::<u32>() == width
            }
            count => {
                count == Some(parts.len() as u32)
                    && (0..).zip(own).all(|(at, it)| types.part(ty, at) == Some(it))
            }
        };
        require(fits, "the parts do not make up the composite")?;
        Ok(self.b().construct(ty, parts))
    }

    /// A composite whose parts are all the one value in `parts`.
    pub(crate) fn replicate(&mut self, ty: Type, parts: &[Value]) -> Result<Value> {
        let (&[part], Some(count)) = (parts, self.module.types.part_count(ty)) else {
            return Err(invalid("the parts do not make up the composite"));
        };
        self.work += count as usize;
        self.check_growth()?;
        self.construct(ty, &vec![part; count as usize])
    }

    pub(super) fn extract(&mut self, whole: Value, index: u32) -> Result<Value> {
        let ty = self.module.type_of(whole);
        let count =
            if ty.is_vector() { Some(ty.width()) } else { self.module.types.part_count(ty) };
        require(count.is_some_and(|count| index < count), "a composite has no such part")?;
        match self.module.op(whole) {
            Ir::Construct(parts) if count == Some(self.module.list(parts).len() as u32) => {
                Ok(self.module.list(parts)[index as usize])
            }
            Ir::Constant(_) => Ok(self.b().member(whole, index)),
            _ => {
                let part = if ty.is_vector() {
                    Some(ty.with_width(1))
                } else {
                    self.module.types.part(ty, index)
                };
                Ok(self.push(Ir::Member { base: whole, index }, part.unwrap_or(Type::VOID)))
            }
        }
    }

    fn insert(&mut self, whole: Value, path: &[u32], part: Value) -> Result<Value> {
        let ty = self.module.type_of(whole);
        let Some((&index, rest)) = path.split_first() else { return self.cast(part, ty) };
        let count = self.module.types.part_count(ty).unwrap_or(0);
        self.check_growth()?;
        let old = self.extract(whole, index)?;
        let new = self.insert(old, rest, part)?;
        if count > MAX_REBUILT {
            let b = self.b();
            let variable = b.var("changed", ty, Some(whole));
            b.store(b.member(variable, index), new);
            return Ok(b.load(variable));
        }
        let parts =
            (0..count).map(|at| if at == index { Ok(new) } else { self.extract(whole, at) });
        let parts = parts.collect::<Result<Values>>()?;
        self.construct(ty, &parts)
    }

    fn shuffle(&mut self, ty: Type, operands: &[u32]) -> Result<Value> {
        let ([first, second], (_, components)) = (self.values(operands)?, split::<2>(operands)?);
        let width = self.module.type_of(first).width();
        require(components.len() <= 4 && width > 1, "a shuffle does not suit its vectors")?;
        if components.iter().all(|&at| at < width)
            && self.module.type_of(first).scalar() == ty.scalar()
        {
            let components: smallvec::SmallVec<[u8; 4]> =
                components.iter().map(|&at| at as u8).collect();
            return Ok(self.b().swizzle(first, &components));
        }
        let parts = components.iter().map(|&at| match at {
            UNDEFINED => Ok(self.module.zero(ty.with_width(1))),
            _ if at < width => self.extract(first, at),
            _ => self.extract(second, at - width),
        });
        let parts = parts.collect::<Result<Values>>()?;
        self.construct(ty, &parts)
    }
}
