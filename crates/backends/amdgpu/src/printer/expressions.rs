//! Instructions without blocks: composites, conversions, operators and calls.

use chiaro_ir::{BinaryOp, Function, List, Op, Scalar, Swizzle, Type, UnaryOp, Value};

use super::code::{Operand, flag, int, join, vector};
use super::types::by_scalar;
use super::{Printed, Printer};

impl Printer<'_> {
    /// Writes an instruction that has no blocks.
    // `block` recurses as deep as the shader nests, so this large frame must stay out of its own.
    #[inline(never)]
    pub(super) fn instruction(&mut self, inst: Value, op: Op) -> Printed {
        let ty = self.module.type_of(inst);
        let result = match op {
            Op::Var { init } => Some(self.variable(inst, init)),
            Op::Load(pointer) => Some(self.load(pointer)),
            Op::Member { base, index } if ty.is_pointer() => Some(self.member_address(base, index)),
            Op::Index { base, index } if ty.is_pointer() => Some(self.element_address(base, index)),
            Op::Member { base, index } => Some(self.member(ty, base, index)),
            Op::Index { base, index } => {
                let (vector, index) = (self.value(base), self.value(index));
                Some(self.code.component(&vector, &index))
            }
            Op::Swizzle { vector, swizzle } => Some(self.swizzle(ty, vector, swizzle)),
            Op::Construct(parts) => Some(self.construct(ty, parts)),
            Op::Splat(value) => Some(self.widen(value, ty.width())),
            Op::Convert(value) => Some(self.convert(ty, value)),
            Op::Bitcast(value) | Op::Let(value) => {
                let (result, value) = (self.ty(ty), self.value(value));
                Some(self.code.cast("bitcast", &value, &result))
            }
            Op::Unary { op, value } => Some(self.unary(op, ty, value)),
            Op::Binary { op, left, right } => Some(self.binary(op, ty, left, right)),
            Op::Builtin { function, args } => Some(self.builtin(inst, function, args)?),
            Op::Call { function, args } => Some(self.call(function, args)),
            Op::Store { pointer, value } => {
                let value = self.value(value);
                self.store(pointer, &value);
                None
            }
            Op::Discard | Op::Kill => {
                let name = if op == Op::Kill { "amdgcn.kill" } else { "amdgcn.wqm.demote" };
                self.code.call("void", name, &[flag(false)]);
                None
            }
            Op::Break => {
                self.break_out();
                None
            }
            Op::Continue => {
                self.continue_loop();
                None
            }
            Op::BreakIf(condition) => {
                self.break_if(condition);
                None
            }
            Op::Return(result) => {
                self.leave_function(result);
                None
            }
            // `short_circuit` reads the `Yield`.
            Op::Use(_) | Op::Yield(_) => None,
            // `block` writes these itself.
            Op::If { .. } | Op::Loop { .. } | Op::Switch { .. } | Op::ShortCircuit { .. } => None,
            // These are not among the instructions of any function.
            Op::Constant(_)
            | Op::Global(_)
            | Op::Param
            | Op::Override { .. }
            | Op::Alias(_)
            | Op::BlockEnd => None,
            Op::Print { .. } => {
                return Err(crate::unsupported(self.module.span(inst), "`debugPrintf`"));
            }
        };
        if let Some(result) = result {
            self.values.define(inst, &result);
        }
        Ok(())
    }

    pub(super) fn operands(&mut self, list: List) -> Vec<Operand> {
        self.module.list(list).iter().map(|&value| self.value(value)).collect()
    }

    fn member(&mut self, ty: Type, base: Value, index: u32) -> Operand {
        let (result, base) = (self.ty(ty), self.value(base));
        if base.shape().0 > 1 {
            self.code.component(&base, &int(index))
        } else {
            self.code.part(&result, &base, index)
        }
    }

    fn swizzle(&mut self, ty: Type, source: Value, swizzle: Swizzle) -> Operand {
        let (result, source) = (self.ty(ty), self.value(source));
        let components: Vec<_> = swizzle.components().iter().map(|&at| int(at.into())).collect();
        let (mask_type, mask) = (vector("i32", ty.width()), join(&components));
        let text =
            format_args!("shufflevector {source}, {} poison, {mask_type} <{mask}>", source.ty);
        self.code.emit(&result, text)
    }

    fn construct(&mut self, ty: Type, parts: List) -> Operand {
        let (result, parts) = (self.ty(ty), self.operands(parts));
        if !ty.is_vector() {
            return self.code.aggregate(&result, &parts);
        }
        let scalars: Vec<_> = parts.iter().flat_map(|part| self.code.components(part)).collect();
        self.code.gather(&scalars)
    }

    fn unary(&mut self, op: UnaryOp, ty: Type, value: Value) -> Operand {
        let value = self.value(value);
        let number = |number: i32| match value.shape() {
            (1, _) => Operand::new(&value.ty, number.to_string()),
            (_, scalar) => Operand::new(&value.ty, format!("splat ({scalar} {number})")),
        };
        match op {
            UnaryOp::Not => self.code.binary("xor", &value, &number(1)),
            UnaryOp::Complement => self.code.binary("xor", &value, &number(-1)),
            UnaryOp::Negate if ty.is_float() => {
                self.code.emit(&value.ty, format_args!("fneg {value}"))
            }
            UnaryOp::Negate => {
                self.code.binary("sub", &Operand::new(&value.ty, "zeroinitializer"), &value)
            }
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
        use Scalar::*;
        let (from, value, result) = (self.module.type_of(value), self.value(value), self.ty(to));
        // Only packed vectors and untyped buffers have no scalar, and neither reaches this printer.
        let (Some(source), Some(target)) = (from.scalar(), to.scalar()) else { return value };
        let op = match (source, target) {
            (_, Bool) => {
                let op = by_scalar(from, opcodes(BinaryOp::NotEqual));
                let is_set = self.code.compare(op, &value, &Operand::new("", "zeroinitializer"));
                return self.code.widen_flag(&is_set);
            }
            (F32 | F16, F16) => "fptrunc",
            (F32 | F16, F32) => "fpext",
            (F32 | F16, I32) => "fptosi",
            (F32 | F16, U32) => "fptoui",
            (I32, F32 | F16) => "sitofp",
            (U32 | Bool, F32 | F16) => "uitofp",
            // All three are LLVM's `i32`.
            (I32 | U32 | Bool, I32 | U32) => return value,
            // No valid module has an abstract type, and `lower` refuses the others.
            (AbstractInt | AbstractFloat | I16 | U16 | I64 | U64 | F64, _)
            | (_, AbstractInt | AbstractFloat | I16 | U16 | I64 | U64 | F64) => return value,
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

/// The instruction for floats, for signed integers, and for unsigned ones and `bool`s.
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
        BinaryOp::GreaterEqual => ["fcmp oge", "icmp sge", "icmp uge"],
    }
}
