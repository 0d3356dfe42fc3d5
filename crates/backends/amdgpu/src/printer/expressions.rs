//! Instructions without blocks: composites, conversions, operators and calls.

use chiaro_ir::{BinaryOp, Function, List, Op, Scalar, Type, UnaryOp, Value};

use super::code::{Operand, int, join, vector};
use super::types::by_scalar;
use super::{Printed, Printer};

impl Printer<'_> {
    #[inline(never)]
    pub(super) fn instruction(&mut self, inst: Value, op: Op) -> Printed {
        let ty = self.module.type_of(inst);
        let result = match op {
            Op::Var { init } => self.variable(inst, init),
            Op::Load(pointer) => self.load(pointer),
            Op::Store { pointer, value } => {
                let value = self.value(value);
                self.store(pointer, &value)
            }
            Op::Member { base, index } if ty.is_pointer() => self.member_address(base, index),
            Op::Index { base, index } if ty.is_pointer() => self.element_address(base, index),
            Op::Builtin { function, args } => self.builtin(inst, function, args)?,
            Op::Call { function, args } => self.call(function, args),
            _ if ty == Type::VOID => {
                self.terminator(op);
                return Ok(());
            }
            _ => self.pure(op, ty),
        };
        self.values.define(inst, &result);
        Ok(())
    }

    pub(super) fn operands(&mut self, list: List) -> Vec<Operand> {
        self.module.list(list).iter().map(|&value| self.value(value)).collect()
    }

    fn pure(&mut self, op: Op, ty: Type) -> Operand {
        let (module, result) = (self.module, self.ty(ty));
        let value = match op {
            Op::Construct(parts) => {
                let parts = self.operands(parts);
                if !result.starts_with('<') {
                    return self.code.aggregate(&result, &parts);
                }
                let scalars: Vec<_> =
                    parts.iter().flat_map(|part| self.code.components(part)).collect();
                return self.code.gather(&scalars);
            }
            Op::Binary { op, left, right } => return self.binary(op, ty, left, right),
            Op::Convert(value) => return self.convert(ty, value),
            Op::Splat(value) => return self.widen(value, ty.width()),
            Op::Member { base: value, .. }
            | Op::Index { base: value, .. }
            | Op::Swizzle { vector: value, .. }
            | Op::Unary { value, .. }
            | Op::Bitcast(value)
            | Op::Let(value) => self.value(module.resolve(value)),
            _ => Operand::new(&result, "poison"),
        };
        let number = |number: i32| {
            Operand::new(
                "",
                if ty.is_scalar() { number.to_string() } else { format!("splat (i32 {number})") },
            )
        };
        match op {
            Op::Member { index, .. } if value.shape().0 > 1 => {
                self.code.component(&value, &int(index))
            }
            Op::Member { index, .. } => self.code.part(&result, &value, index),
            Op::Index { index, .. } => {
                let index = self.value(index);
                self.code.component(&value, &index)
            }
            Op::Swizzle { swizzle, .. } => {
                let mask: Vec<_> = swizzle.components().iter().map(|&at| int(at.into())).collect();
                self.code.emit(
                    &result,
                    format_args!(
                        "shufflevector {value}, {} poison, {} <{}>",
                        value.ty,
                        vector("i32", ty.width()),
                        join(&mask)
                    ),
                )
            }
            Op::Unary { op: UnaryOp::Not, .. } => self.code.binary("xor", &value, &number(1)),
            Op::Unary { op: UnaryOp::Complement, .. } => {
                self.code.binary("xor", &value, &number(-1))
            }
            Op::Unary { .. } if ty.is_float() => {
                self.code.emit(&result, format_args!("fneg {value}"))
            }
            Op::Unary { .. } => {
                self.code.binary("sub", &Operand::new(&result, "zeroinitializer"), &value)
            }
            _ => self.code.cast("bitcast", &value, &result),
        }
    }

    /// A scalar as a vector of this width. A vector is left as it is.
    fn widen(&mut self, value: Value, width: u32) -> Operand {
        let operand = self.value(value);
        match operand.shape().0 == width {
            true => operand,
            false if self.module.is_constant(value) => {
                Operand::new(vector(&operand.ty, width), format!("splat ({operand})"))
            }
            false => self.code.gather(&vec![operand; width as usize]),
        }
    }

    pub(super) fn convert(&mut self, to: Type, value: Value) -> Operand {
        let (from, value, result) = (self.module.type_of(value), self.value(value), self.ty(to));
        let op = match to.scalar() {
            Some(Scalar::Bool) => {
                let is_set = self.code.compare(
                    by_scalar(from, ["fcmp une", "icmp ne", "icmp ne"]),
                    &value,
                    &Operand::new("", "zeroinitializer"),
                );
                return self.code.widen_flag(&is_set);
            }
            Some(Scalar::F16) => by_scalar(from, ["fptrunc", "sitofp", "uitofp"]),
            Some(Scalar::F32) => by_scalar(from, ["fpext", "sitofp", "uitofp"]),
            // Between integers, and to or from a packed vector, the type stays the same.
            _ => by_scalar(to, ["", "fptosi", "fptoui"]),
        };
        self.code.cast(op, &value, &result)
    }

    fn binary(&mut self, op: BinaryOp, ty: Type, left: Value, right: Value) -> Operand {
        let opcode = by_scalar(self.module.type_of(left), opcodes(op));
        let (left, right) = (self.widen(left, ty.width()), self.widen(right, ty.width()));
        if !op.is_comparison() {
            return self.code.binary(opcode, &left, &right);
        }
        let holds = self.code.compare(opcode, &left, &right);
        self.code.widen_flag(&holds)
    }

    fn call(&mut self, function: Function, args: List) -> Operand {
        let (result, name) = (self.ty(self.module[function].result), self.function_name(function));
        let args = [self.context(function), self.operands(args)].concat();
        self.code.emit(&result, format_args!("call {result} {name}({})", join(&args)))
    }
}

/// For floats, signed integers and the rest.
pub(super) fn opcodes(op: BinaryOp) -> [&'static str; 3] {
    match op {
        BinaryOp::Add => ["fadd", "add", "add"],
        BinaryOp::Subtract => ["fsub", "sub", "sub"],
        BinaryOp::Multiply => ["fmul", "mul", "mul"],
        BinaryOp::Divide => ["fdiv", "sdiv", "udiv"],
        BinaryOp::Remainder => ["frem", "srem", "urem"],
        BinaryOp::And => ["and"; 3],
        BinaryOp::Or => ["or"; 3],
        BinaryOp::Xor => ["xor"; 3],
        BinaryOp::ShiftLeft => ["shl"; 3],
        BinaryOp::ShiftRight => ["ashr", "ashr", "lshr"],
        BinaryOp::Equal => ["fcmp oeq", "icmp eq", "icmp eq"],
        BinaryOp::NotEqual => ["fcmp une", "icmp ne", "icmp ne"],
        BinaryOp::Less => ["fcmp olt", "icmp slt", "icmp ult"],
        BinaryOp::LessEqual => ["fcmp ole", "icmp sle", "icmp ule"],
        BinaryOp::Greater => ["fcmp ogt", "icmp sgt", "icmp ugt"],
        _ => ["fcmp oge", "icmp sge", "icmp uge"],
    }
}
