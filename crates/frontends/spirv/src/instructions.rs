//! The instructions inside a block.

mod arithmetic;
mod atomics;
mod barriers;
mod bytes;
mod composites;
mod extended;
mod formulas;
mod images;
mod places;
mod print;
mod rays;
mod sampling;
mod subgroups;
mod transfer;

use chiaro_ir::{Builtin, Function, Op as Ir, Type, Value};
use rspirv::spirv::Op;
use rustc_hash::FxHashMap;

use crate::binary::{Id, Inst, split};
use crate::declarations::{Kind, ShapeId};
use crate::reader::Reader;
use crate::refusal::{Result, require};
use crate::values::{Entity, Values};

pub(crate) use atomics::is_atomic;
pub(crate) use barriers::Memory;
pub(crate) use places::Place;
pub(crate) use rays::Rays;

/// The functions that the reader has added, by name, parameters, result and shape.
pub(crate) type Helpers = FxHashMap<(&'static str, Vec<Type>, Type, Option<ShapeId>), Function>;

impl Reader<'_> {
    pub(crate) fn instruction(&mut self, inst: Inst) -> Result {
        use Op::*;
        match (inst.op, inst.operands) {
            (Nop | AssumeTrueKHR, _) => {}
            (Load, &[ty, ..]) if self.outline.is_handle(ty) => self.define_place_of(inst)?,
            (AccessChain | InBoundsAccessChain | SampledImage | Image | ImageTexelPointer, _) => {
                self.define_place_of(inst)?;
            }
            (CopyObject, &[_, id, source])
                if let Entity::Place { maker, .. } = self.entity(source)? =>
            {
                let place = self.place(source)?;
                self.set(id, Entity::Place { place, maker })?;
            }
            (Bitcast | SConvert | UConvert, _)
                if self.outline.has_bytes && self.byte_conversion(inst)? => {}
            (Variable, _) => self.function_variable(inst)?,
            (Store, &[pointer, value, ..]) => {
                let (place, value) = (self.place(pointer)?, self.value(value)?);
                self.write(place, value)?;
            }
            (CopyMemory, &[target, source, ..]) => {
                let ty = self.data_type(self.outline.pointee_of(source)?)?;
                let (target, source) = (self.place(target)?, self.place(source)?);
                let value = self.read(source, ty)?;
                self.write(target, value)?;
            }
            (FunctionCall, operands) => self.call(operands)?,
            (ExtInst | ExtInstWithForwardRefsKHR, _) => self.extended_instruction(inst)?,
            (ImageWrite, operands) => self.image_write(operands)?,
            (DemoteToHelperInvocation, _) => _ = self.b().op(Ir::Discard),
            (SetMeshOutputsEXT, operands) => self.set_mesh_counts(operands)?,
            (op, _) if op == AtomicStore || is_atomic(op) => self.atomic(inst)?,
            (op, operands) if rays::is_statement(op) => self.ray_statement(op, operands)?,
            (op, &[ty, id, ref operands @ ..]) if self.outline.binary.result_of(op) == Some(1) => {
                let ty = self.data_type(ty)?;
                let value = self.expression(op, ty, operands)?;
                self.define_as(id, value, ty)?;
            }
            (op, _) => return Err(crate::binary::unknown(op)),
        }
        Ok(())
    }

    fn define_as(&mut self, id: Id, value: Value, ty: Type) -> Result {
        let value = self.cast(value, ty)?;
        self.define(id, value)
    }

    fn define_place_of(&mut self, inst: Inst) -> Result {
        let place = self.place_instruction(inst)?;
        self.define_place(inst.operands[1], place)
    }

    /// The result of an instruction, which may have the wrong signedness.
    fn expression(&mut self, op: Op, ty: Type, operands: &[u32]) -> Result<Value> {
        use Op::*;
        match (op, operands) {
            (Load, &[pointer, ..]) => {
                let place = self.place(pointer)?;
                self.read(place, ty)
            }
            (CompositeExtract | CompositeConstruct | VectorShuffle, _) => {
                self.composite_operation(op, ty, operands)
            }
            (ArrayLength, &[pointer, member]) => self.array_length(pointer, member),
            (ImageFetch | ImageRead, _) => self.image_load(ty, operands),
            _ if (ImageSampleImplicitLod..=ImageDrefGather).contains(&op) => {
                self.sample(op, ty, operands)
            }
            _ if (ImageQuerySizeLod..=ImageQuerySamples).contains(&op) => {
                self.image_query(op, ty, operands)
            }
            _ if (GroupNonUniformElect..=GroupNonUniformQuadSwap).contains(&op) => {
                self.subgroup(op, ty, operands)
            }
            _ if rays::is_expression(op) => self.ray_expression(op, operands),
            _ => self.operation(op, ty, operands),
        }
    }

    fn function_variable(&mut self, inst: Inst) -> Result {
        let ([_, id, _], init) = split(inst.operands)?;
        let (pointee, name) = (self.outline.pointee_of(id)?, self.name(id));
        let ty = match self.outline.kind(pointee)? {
            Kind::RayQuery => self.module.types.ray_query(self.outline.fetches_positions),
            _ => self.data_type(pointee)?,
        };
        let variable = self.local_variable(ty, name);
        if let Some(&init) = init.first() {
            let init = self.value_as(init, ty)?;
            self.b().store(variable, init);
        }
        self.define_place(id, Place::plain(variable))
    }

    /// Calls a builtin function, which must take these arguments.
    fn builtin(&mut self, function: Builtin, args: &[Value]) -> Result<Value> {
        let call = self.b().builtin(function, args);
        require(
            self.module.type_of(call) != Type::VOID,
            "the operands do not suit the instruction",
        )?;
        Ok(call)
    }

    /// Calls a function that the reader adds. `body` builds it, the first time, from its parameters.
    fn call_helper(
        &mut self,
        (name, shape): (&'static str, Option<ShapeId>),
        args: &[(&str, Value)],
        result: Type,
        body: impl FnOnce(&mut Self, &[Value]) -> Result<Option<Value>>,
    ) -> Result<Value> {
        let key = (
            name,
            args.iter().map(|arg| self.module.type_of(arg.1)).collect::<Vec<_>>(),
            result,
            shape,
        );
        let function = match self.helpers.get(&key) {
            Some(&known) => known,
            None => {
                let name = self.module.names.intern(name);
                let function = self.module.add_function(name, result, self.span);
                let mut params = Values::new();
                for (&(name, _), &ty) in args.iter().zip(&key.1) {
                    let name = self.module.names.intern(name);
                    params.push(self.module.add_param(function, name, ty, None));
                }
                self.within(self.module[function].body, |reader| {
                    body(reader, &params).map(|value| value.map(|value| reader.b().ret(value)))
                })?;
                self.helpers.insert(key, function);
                function
            }
        };
        let args: Values = args.iter().map(|arg| arg.1).collect();
        Ok(self.b().call(function, &args))
    }
}
