//! Overrides as specialisation constants, and the sizes that depend on them.

use chiaro_ir::{BinaryOp, Builtin, Function, Literal, Op as Ir, Scalar, Type, Value};
use spirv::{BuiltIn, Decoration, ExecutionMode, Op};

use super::constants::word;
use super::expressions::{binary_opcode, unary_opcode};
use super::{Id, Ids, Printed, Printer};
use crate::Version;

impl Printer<'_> {
    /// Declares all that `late-overrides` has left at module scope.
    #[cold]
    pub(super) fn overrides(&mut self) -> Printed {
        for inst in self.module.instructions(self.module.overrides_block()) {
            let Some(id) = self.override_expression(inst) else {
                return Err(self.not_lowered(inst, "this override-expression", "late-overrides"));
            };
            self.ids[inst.index()] = id;
        }
        Ok(())
    }

    #[expect(clippy::wildcard_enum_match_arm, reason = "anything else is refused")]
    fn override_expression(&mut self, inst: Value) -> Option<Id> {
        let (module, ty) = (self.module, self.module.type_of(inst));
        Some(match module.op(inst) {
            Ir::Override { default, id } => {
                // SPIR-V wants a default. Zero would make an empty array or workgroup of a size.
                let one = Literal::from_f64(ty.scalar()?, 1.0);
                let default = default.map_or(Some(one), |default| module.literal(default))?;
                let constant = self.specialization_constant(id?, default);
                self.name(constant, module.name_str(inst));
                constant
            }
            Ir::Let(value) => self.id(value),
            Ir::Convert(value) | Ir::Bitcast(value) => self.specialized_conversion(ty, value),
            Ir::Unary { op, value } => self.specialized(unary_opcode(op, ty), ty, &[value]),
            Ir::Binary { op, left, right } => {
                self.specialized(binary_opcode(op, module.type_of(left)), ty, &[left, right])
            }
            Ir::Builtin { function, args } => match (function, module.list(args)) {
                (Builtin::IsGiven, &[given]) => self.is_given(given)?,
                (Builtin::Select, &[no, yes, condition]) => {
                    self.specialized(Op::Select, ty, &[condition, yes, no])
                }
                (Builtin::Min | Builtin::Max, &[left, right]) => {
                    let op =
                        if function == Builtin::Min { BinaryOp::Less } else { BinaryOp::Greater };
                    let wins = self.specialized(binary_opcode(op, ty), Type::BOOL, &[left, right]);
                    let operands = [wins, self.id(left), self.id(right)];
                    self.specialized_ids(Op::Select, ty, &operands)
                }
                _ => return None,
            },
            _ => return None,
        })
    }

    fn specialization_constant(&mut self, spec_id: u16, default: Literal) -> Id {
        let ty = Some(self.ty(Type::of(default.scalar())));
        let words = [word(default), (default.to_bits() >> 32) as u32];
        let (op, count) = if let Literal::Bool(is_true) = default {
            (if is_true { Op::SpecConstantTrue } else { Op::SpecConstantFalse }, 0)
        } else {
            (Op::SpecConstant, default.scalar().size().div_ceil(4))
        };
        let id = self.declare_anew(op, ty, &words[..count as usize]);
        self.decorate(id, Decoration::SpecId, &[spec_id.into()]);
        id
    }

    /// SPIR-V cannot ask whether a constant has been set. But two with one id and different
    /// defaults are equal just if it has.
    ///
    /// For a float they are integers of its size, since `OpSpecConstantOp` cannot compare floats.
    fn is_given(&mut self, given: Value) -> Option<Id> {
        let Ir::Override { id: Some(spec_id), .. } = self.module.op(given) else { return None };
        let own = self.module.type_of(given).scalar()?;
        let scalar = match own.size() {
            _ if !own.is_float() => own,
            2 => Scalar::U16,
            8 => Scalar::U64,
            _ => Scalar::U32,
        };
        let twins = [0.0, 1.0].map(|default| {
            self.specialization_constant(spec_id, Literal::from_f64(scalar, default))
        });
        Some(self.specialized_ids(
            binary_opcode(BinaryOp::Equal, Type::of(scalar)),
            Type::BOOL,
            &twins,
        ))
    }

    /// A conversion between `bool`, `i32` and `u32`.
    fn specialized_conversion(&mut self, to: Type, value: Value) -> Id {
        let (from, id) = (self.module.type_of(value), self.id(value));
        if from == to {
            return id;
        }
        let (op, operands) = if from == Type::BOOL {
            (Op::Select, vec![id, self.number(to, 1.0), self.number(to, 0.0)])
        } else {
            // `OpBitcast` is only for kernels here, but a sum may change the sign of its type.
            (
                if to == Type::BOOL { Op::INotEqual } else { Op::IAdd },
                vec![id, self.number(from, 0.0)],
            )
        };
        self.specialized_ids(op, to, &operands)
    }

    fn specialized(&mut self, op: Op, ty: Type, operands: &[Value]) -> Id {
        let operands = self.ids(operands);
        self.specialized_ids(op, ty, &operands)
    }

    fn specialized_ids(&mut self, op: Op, ty: Type, operands: &[Id]) -> Id {
        let all: Ids = [op as u32].into_iter().chain(operands.iter().copied()).collect();
        let ty = self.ty(ty);
        self.declare_anew(Op::SpecConstantOp, Some(ty), &all)
    }

    /// Declares a workgroup size that depends on overrides.
    ///
    /// The built-in `WorkgroupSize` needs no feature of the device. But it holds for every entry
    /// point of a module, and SPIR-V 1.6 deprecates it.
    #[cold]
    pub(super) fn open_workgroup_size(&mut self, function: Function, size: [Value; 3]) -> Printed {
        let (module, entry) = (self.module, self.function_ids[function.index()]);
        let sides = size.map(|side| match module.as_u32(side) {
            Some(side) => self.u32(side),
            None => self.specialized_conversion(Type::U32, side),
        });
        if has_size_builtin(module, self.version) {
            let ty = self.ty(Type::vector(Scalar::U32, 3));
            let constant = self.declare_anew(Op::SpecConstantComposite, Some(ty), &sides);
            self.decorate(constant, Decoration::BuiltIn, &[BuiltIn::WorkgroupSize as u32]);
            self.mode(entry, ExecutionMode::LocalSize, &[1, 1, 1]);
            return Ok(());
        }
        let what = "workgroup size that an override decides beside another entry point's";
        self.version.require(Version::V1_2, what, module[function].span)?;
        self.out.modes.push_with(
            Op::ExecutionModeId,
            [entry, ExecutionMode::LocalSizeId as u32],
            &sides,
        );
        Ok(())
    }
}

/// Whether a workgroup size that depends on overrides is written as `WorkgroupSize`, rather than as
/// `LocalSizeId`.
pub(crate) fn has_size_builtin(module: &chiaro_ir::Module, version: Version) -> bool {
    let stages = module.entry_points().filter_map(|entry| module[entry].stage());
    version < Version::V1_6 && stages.filter(|stage| stage.has_workgroups()).count() == 1
}
