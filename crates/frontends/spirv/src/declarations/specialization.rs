//! Specialisation constants, which become overrides, and the operations on them.
//!
//! In the IR, an override can be the length only of a workgroup variable or of a binding array. A
//! constant that any other length depends on is *fixed*: it gets its value as the binary is read.

use std::collections::BTreeSet;

use chiaro_diagnostic::Severity;
use chiaro_eval::{Numbers, compute};
use chiaro_ir::{Diagnostic, Effect, Literal, Module, Op as Ir, Type, Value};
use rspirv::spirv::{Op, StorageClass};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::binary::{Id, Outline, split};
use crate::reader::Reader;
use crate::refusal::{Result, decode, require, unsupported};

/// The most operations in one override-expression. A target writes a shared part at each of its uses.
const MAX_SIZE: u32 = 1000;

/// The constants whose values must be known as the binary is read.
pub(super) fn needed_as_constants(outline: &Outline) -> Result<FxHashSet<Id>> {
    let mut arrays = FxHashMap::default();
    for inst in outline.declarations.iter().filter(|inst| inst.op == Op::TypeArray) {
        let [id, _, length] = inst.first()?;
        if outline.as_literal(length).is_none() {
            arrays.insert(id, length);
        }
    }
    let mut fixed = FxHashSet::default();
    if arrays.is_empty() {
        return Ok(fixed);
    }
    for inst in outline.binary.instructions() {
        let types = match (inst.op, inst.operands) {
            (Op::TypePointer, &[id, class, pointee]) if may_have_open_length(class) => {
                // It stays open as long as only variables have this type.
                arrays.extend(arrays.get(&pointee).map(|&length| (id, length)));
                continue;
            }
            (Op::Variable | Op::ConstantNull | Op::Name | Op::Decorate, _) => continue,
            (Op::TypePointer, [_, _, parts @ ..]) | (Op::TypeStruct, [_, parts @ ..]) => parts,
            (Op::TypeArray | Op::TypeRuntimeArray, [_, element, ..]) => {
                std::slice::from_ref(element)
            }
            (_, [ty, id, ..]) if outline.defines(inst, *id) => std::slice::from_ref(ty),
            _ => continue,
        };
        fixed.extend(types.iter().filter_map(|ty| arrays.get(ty)));
    }
    // A constant comes after those that it is made from.
    for inst in outline.declarations.iter().rev() {
        let operands = match (inst.op, inst.operands) {
            (_, [_, id, ..]) if !fixed.contains(id) => continue,
            (Op::SpecConstantComposite, [_, _, parts @ ..]) => parts,
            (Op::SpecConstantOp, &[_, _, op, ref operands @ ..]) => ids_among(op, operands),
            _ => continue,
        };
        fixed.extend(operands);
    }
    Ok(fixed)
}

fn may_have_open_length(class: u32) -> bool {
    class == StorageClass::Workgroup as u32 || class == StorageClass::UniformConstant as u32
}

/// The operands of an `OpSpecConstantOp` without the literal indices.
fn ids_among(op: u32, operands: &[u32]) -> &[u32] {
    let count = match Op::from_u32(op) {
        Some(Op::CompositeExtract) => 1,
        Some(Op::CompositeInsert | Op::VectorShuffle) => 2,
        _ => operands.len(),
    };
    &operands[..count.min(operands.len())]
}

/// What the reader remembers of the specialisation constants.
#[derive(Default)]
pub(crate) struct Specializations {
    /// The override of each `SpecId`. Several constants may share one.
    overrides: FxHashMap<u32, Value>,
    /// For each operation and composite, how many instructions its whole expression has.
    sizes: FxHashMap<Id, u32>,
    /// The `SpecId`s of the constants that did not become overrides.
    pub(crate) fixed: BTreeSet<u32>,
}

impl Reader<'_> {
    pub(super) fn specialization_constant(
        &mut self,
        id: Id,
        default: Literal,
        is_fixed: bool,
    ) -> Result {
        let Some(spec_id) = self.outline.decorations(id).spec_id else {
            return self.scalar_constant(id, default);
        };
        let Ok(short_id) = u16::try_from(spec_id) else {
            return self.fix(id, spec_id, default, "its id is over 65,535");
        };
        if is_fixed {
            return self.fix(id, spec_id, default, "the length of an array depends on it");
        }
        if !default.to_f64().is_finite() {
            return self.fix(id, spec_id, default, "its default is not finite");
        }
        let (ty, default) = (Type::of(default.scalar()), Some(self.module.constant(default)));
        let op = Ir::Override { default, id: Some(short_id) };
        if let Some(&known) = self.specializations.overrides.get(&spec_id) {
            if self.module.op(known) != op {
                return Err(unsupported("two different specialisation constants with one id"));
            }
            return self.define(id, known);
        }
        let (value, name) =
            (self.b().push(op, ty), self.name_or(id, &format!("constant_{spec_id}")));
        self.module.set_name(value, Some(name));
        self.specializations.overrides.insert(spec_id, value);
        self.define(id, value)
    }

    fn fix(&mut self, id: Id, spec_id: u32, default: Literal, reason: &str) -> Result {
        self.specializations.fixed.insert(spec_id);
        let name = self.outline.name(id).map_or(String::new(), |name| format!(" (`{name}`)"));
        let Some(&number) = self.options.fixed_constants.get(&spec_id) else {
            let remark = format!(
                "the specialisation constant {spec_id}{name} is no override, because {reason}"
            );
            let help =
                format!("it has its default, unless `--override {spec_id}=VALUE` gives a value");
            self.remarks.push(Diagnostic::new(Severity::Warning, remark).with_help(help));
            return self.scalar_constant(id, default);
        };
        let scalar = default.scalar();
        let literal = Literal::from_f64(scalar, number);
        let is_kept = !scalar.is_integer() || literal.to_f64() == number;
        if !is_kept || !literal.to_f64().is_finite() {
            return Err(Diagnostic::error(format!(
                "{number} is no `{scalar}`, which the specialisation constant {spec_id}{name} is"
            )));
        }
        self.scalar_constant(id, literal)
    }

    pub(super) fn note_size(&mut self, id: Id, operands: &[Id]) -> Result {
        let sizes = &mut self.specializations.sizes;
        let is_open =
            |&id: &Id| self.outline.definition(id).is_ok_and(|it| it.op == Op::SpecConstant);
        if sizes.is_empty() && self.specializations.overrides.is_empty() {
            return Ok(());
        }
        let size_of = |id| sizes.get(id).copied().unwrap_or(is_open(id).into());
        match operands.iter().map(size_of).sum() {
            0 => {}
            size @ ..MAX_SIZE => _ = sizes.insert(id, size + 1),
            _ => {
                return Err(unsupported(format_args!(
                    "a specialisation constant that takes over {MAX_SIZE} operations"
                )));
            }
        }
        Ok(())
    }

    /// Reads an `OpSpecConstantOp`. It is computed now if it depends on no override.
    pub(super) fn specialization_operation(
        &mut self,
        id: Id,
        ty: Type,
        operands: &[u32],
    ) -> Result {
        let ([opcode], operands) = split(operands)?;
        let op = decode(Op::from_u32, opcode, "instruction")?;
        self.note_size(id, ids_among(opcode, operands))?;
        // The operation is built apart, so that one that fails leaves nothing behind.
        let scratch = self.module.new_block();
        let value = self.within(scratch, |reader| {
            let value = reader.operation(op, ty, operands)?;
            reader.cast(value, ty)
        })?;
        for inst in self.module.instructions(scratch).collect::<Vec<_>>() {
            self.module.map_operands(inst, Module::resolve);
            let (op, ty) = (self.module.op(inst), self.module.type_of(inst));
            let is_pure = self.module.effect(inst) == Effect::Pure && ty != Type::VOID;
            require(is_pure, "a specialisation constant cannot have this operation")?;
            let mut is_constant = true;
            self.module.for_each_operand(inst, |it| is_constant &= self.module.is_constant(it));
            if is_constant {
                let constant = fold_as_at_run_time(&mut self.module, op, ty)?;
                self.module.replace(inst, constant);
            } else {
                self.module.move_to_end(inst, self.module.overrides_block());
            }
        }
        self.define(id, self.module.resolve(value))
    }
}

/// Computes an operation on constants. A shift may lose bits, which WGSL's own constants may not.
fn fold_as_at_run_time(module: &mut Module, op: Ir, ty: Type) -> Result<Value> {
    if let Ir::Binary { op, left, right } = op
        && let [Some(left), Some(right)] = [left, right].map(|it| Numbers::of_constant(module, it))
        && ty.is_integer()
    {
        return Ok(compute::binary(op, &left, &right, ty).value.intern(module));
    }
    chiaro_eval::fold(module, op, ty)
        .map_err(|error| unsupported(format_args!("this specialisation constant: {error}")))
}
