//! Expressions, with no more brackets than a reader wants.

use chiaro_ir::{BinaryOp, Constant, Literal, Op, Scalar, Type, Value};

use crate::{Dialect, Word};

/// How loosely an expression may bind, in the place where it is written.
///
/// Where C and WGSL differ, or where C's compilers warn, operators do not mix without brackets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Precedence {
    Postfix,
    Unary,
    Product,
    Sum,
    Comparison,
    /// Shifts, and the bitwise and logical operators.
    Argument,
    Any,
}

/// Each binary operator, between spaces.
static OPERATORS: [Word; BinaryOp::ALL.len()] = {
    let (mut words, mut at) = ([Word::new(""); BinaryOp::ALL.len()], 0);
    while at < words.len() {
        words[at] = Word::new(" ").join(BinaryOp::ALL[at].symbol()).join(" ");
        at += 1;
    }
    words
};

/// What every [`Dialect`] can write within a line.
pub trait Expressions<'m>: Dialect<'m> {
    /// Writes a value: its name if it has one, and otherwise what it is made of.
    #[inline(never)]
    fn expression(&mut self, value: Value, within: Precedence) {
        let w = self.writer();
        if let Some(ident) = w.ident_of(value) {
            w.ident(ident);
            return;
        }
        match w.module.op(value) {
            Op::Constant(_) | Op::Global(_) | Op::Override { .. } => leaf(self, value, within),
            // Every dialect reads a local variable by its name.
            Op::Load(pointer) if let Op::Var { .. } = w.module.op(pointer) => _ = w.name(pointer),
            _ => self.operation(value, within),
        }
    }

    /// Runs `write` between brackets if `needed`.
    #[inline(always)]
    fn bracketed(&mut self, needed: bool, write: impl FnOnce(&mut Self)) {
        if needed {
            self.writer().push("(");
        }
        write(self);
        if needed {
            self.writer().push(")");
        }
    }

    /// Runs `write` for each item, with commas between.
    #[inline]
    fn separated<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut write: impl FnMut(&mut Self, T),
    ) {
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                self.writer().push(", ");
            }
            write(self, item);
        }
    }

    /// Writes `(a, b, c)`.
    #[inline(never)]
    fn arguments(&mut self, args: &[Value]) {
        self.bracketed(true, |this| this.separated(args, |this, &arg| this.argument(arg)));
    }

    /// Runs `write` for a declaration at module scope, which goes before all that is unfinished.
    fn declaration(&mut self, write: impl FnOnce(&mut Self)) {
        let interrupted = self.writer().begin_declaration();
        write(self);
        self.writer().end_declaration(interrupted);
    }

    /// Writes `text`, which must bind as tightly as a call, with these replaced:
    ///
    /// | | |
    /// |---|---|
    /// | `$0` … `$9` | that argument |
    /// | `#0` … `#9` | the same, in brackets unless it binds as tightly as a call |
    /// | `$*` | all the arguments, with commas |
    /// | `$T`, `$A` | `ty`, and the type of the first argument |
    /// | `$B`, `$I`, `$U`, `$F`, `$H` | `$A` with `bool`, `i32`, `u32`, `f32` or `f16` as its scalar |
    /// | `$S` | the scalar of `$A` |
    #[inline(never)]
    fn template(&mut self, text: &str, ty: Type, args: &[Value]) {
        let mut bytes = text.bytes();
        while let Some(byte) = bytes.next() {
            if !matches!(byte, b'$' | b'#') {
                self.writer().out.push(&[byte]);
                continue;
            }
            match (byte, bytes.next().unwrap_or_default()) {
                (b'#', digit) => {
                    self.reference(args[usize::from(digit - b'0')], Precedence::Postfix)
                }
                (_, digit @ b'0'..=b'9') => self.argument(args[usize::from(digit - b'0')]),
                (_, b'*') => self.separated(args, |this, &arg| this.argument(arg)),
                (_, letter) => {
                    let module = self.writer().module;
                    let first = args.first().map_or(ty, |&arg| module.type_of(arg).pointee());
                    self.ty(template_type(letter, ty, first));
                }
            }
        }
    }

    /// Writes `template` for a value, if there is one.
    fn optional(&mut self, template: &str, value: Option<Value>) {
        if let Some(value) = value {
            self.template(template, Type::VOID, &[value]);
        }
    }

    /// Writes an argument, converted to this scalar unless it has it.
    fn converted(&mut self, scalar: Scalar, value: Value) {
        let ty = self.writer().module.type_of(value);
        if ty.scalar() == Some(scalar) {
            self.argument(value);
        } else {
            self.construct(ty.with_scalar(scalar), &[value]);
        }
    }

    /// Runs `write` for a declaration, the first time that it is asked for with this key.
    fn declaration_once(&mut self, key: (&'static str, Type, Type), write: impl FnOnce(&mut Self)) {
        if self.writer().helpers.insert((key.0.as_ptr(), key.1, key.2)) {
            self.declaration(|this| {
                write(this);
                this.writer().drop_if_repeated();
            });
        }
    }

    /// Calls a function that the template `definition` declares, once for each `$T` and `$A`.
    fn call_helper(&mut self, definition: &'static str, ty: Type, args: &[Value]) {
        let w = self.writer();
        let key = (definition, ty, args.first().map_or(ty, |&arg| w.module.type_of(arg)));
        self.declaration_once(key, |this| this.template(definition, ty, args));
        let head = definition.as_bytes().split(|&byte| byte == b'(').next().unwrap_or_default();
        self.writer().out.push(head.rsplit(|&byte| byte == b' ').next().unwrap_or_default());
        self.arguments(args);
    }

    /// Writes a scalar with a suffix.
    #[inline(always)]
    fn literal(&mut self, literal: Literal, suffix: &str, within: Precedence) {
        if literal == Literal::I32(i32::MIN) {
            // Its digits alone do not fit.
            self.writer().push("(-2147483647").push(suffix).push(" - 1)");
            return;
        }
        let needed = within < Precedence::Unary && literal.scalar() != Scalar::Bool;
        self.bracketed(needed, |this| _ = this.writer().digits(literal).push(suffix));
    }

    /// Runs `write` for each part of a splat or composite constant, with commas between.
    fn constant_parts(&mut self, value: Value, write: impl FnMut(&mut Self, Value)) {
        let module = self.writer().module;
        match module.as_constant(value) {
            Some(Constant::Composite(parts)) => {
                self.separated(module.list(parts).iter().copied(), write);
            }
            Some(Constant::Splat(part)) => {
                let count = module.types.part_count(module.type_of(value)).unwrap_or(0);
                self.separated(std::iter::repeat_n(part, count as usize), write);
            }
            _ => {}
        }
    }

    /// Writes a composite constant as `T(parts)`, or a vector of equal components as `T(part)`.
    fn constant_call(&mut self, value: Value, constant: Constant) {
        let ty = self.writer().module.type_of(value);
        match constant {
            Constant::Zero => self.zero(ty),
            Constant::Splat(part) if ty.is_vector() => self.construct(ty, &[part]),
            _ => {
                self.ty(ty);
                self.bracketed(true, |this| this.constant_parts(value, Self::argument));
            }
        }
    }

    /// Writes `T(a, b, c)`.
    #[inline(never)]
    fn construct(&mut self, ty: Type, args: &[Value]) {
        self.ty(ty);
        self.arguments(args);
    }

    /// Writes `left op right`, where `operand` writes each side.
    #[inline(never)]
    fn infix(
        &mut self,
        op: BinaryOp,
        [left, right]: [Value; 2],
        within: Precedence,
        mut operand: impl FnMut(&mut Self, Value, Precedence),
    ) {
        use Precedence::{Argument, Comparison, Product, Sum, Unary};
        let chains = |inner| matches!(inner, Op::Binary { op: inner, .. } if inner == op);
        let (own, sides) = match op {
            BinaryOp::Add | BinaryOp::Subtract => (Sum, [Sum, Product]),
            _ if op.is_arithmetic() => (Product, [Product, Unary]),
            _ if op.is_comparison() => (Comparison, [Sum, Sum]),
            _ if !op.is_shift() && chains(self.writer().module.op(left)) => {
                (Argument, [Argument, Unary])
            }
            _ => (Argument, [Unary, Unary]),
        };
        self.bracketed(own > within, |this| {
            operand(this, left, sides[0]);
            this.writer().word(&OPERATORS[op as usize]);
            operand(this, right, sides[1]);
        });
    }

    /// Writes an instruction as C would. Bitcasts and builtin functions are the dialect's.
    #[inline(always)]
    fn c_operation(&mut self, inst: Value, within: Precedence) {
        match self.writer().module.op(inst) {
            Op::Load(pointer) => self.reference(pointer, within),
            Op::Member { base, index } => self.member(base, index),
            Op::Binary { op, left, right } => {
                self.infix(op, [left, right], within, Self::expression)
            }
            _ => rarer_operation(self, inst, within),
        }
    }

    /// Writes a part of a value or of memory, at a constant index.
    #[inline(never)]
    fn member(&mut self, base: Value, index: u32) {
        let module = self.writer().module;
        let whole = module.type_of(base).pointee();
        self.reference(base, Precedence::Postfix);
        let w = self.writer();
        if whole.is_vector() {
            w.out.push(&[b'.', b"xyzw"[index as usize % 4]]);
        } else if module.types.as_struct(whole).is_some() {
            w.push(".").member_name(whole, index);
        } else {
            w.push("[").number(index).push("]");
        }
    }
}

impl<'m, D: Dialect<'m>> Expressions<'m> for D {}

#[inline(never)]
fn rarer_operation<'m>(d: &mut impl Expressions<'m>, inst: Value, within: Precedence) {
    let module = d.writer().module;
    match module.op(inst) {
        Op::Let(value) => d.expression(value, within),
        Op::Index { base, index } => {
            d.reference(base, Precedence::Postfix);
            d.writer().push("[");
            d.expression(index, Precedence::Any);
            d.writer().push("]");
        }
        Op::Swizzle { vector, swizzle } => {
            d.expression(vector, Precedence::Postfix);
            let mut text = [b'.'; 8];
            text[1..]
                .iter_mut()
                .zip(swizzle.letters())
                .for_each(|(byte, letter)| *byte = letter as u8);
            d.writer().out.push_start(&text, 1 + swizzle.components().len());
        }
        Op::Construct(parts) => d.construct(module.type_of(inst), module.list(parts)),
        Op::Splat(value) | Op::Convert(value) => d.construct(module.type_of(inst), &[value]),
        Op::Unary { op, value } => d.bracketed(within < Precedence::Unary, |this| {
            this.writer().push(op.symbol());
            this.expression(value, Precedence::Postfix);
        }),

        Op::ShortCircuit { op, left, right } => {
            let chains = matches!(module.op(left), Op::ShortCircuit { op: it, .. } if it == op);
            d.bracketed(within < Precedence::Argument, |this| {
                let side = Precedence::Comparison;
                this.expression(left, if chains { Precedence::Argument } else { side });
                this.writer().push(if op == BinaryOp::And { " && " } else { " || " });
                if let Some(Op::Yield(value)) = module.last(right).map(|end| module.op(end)) {
                    this.expression(value, side);
                }
            });
        }
        Op::Call { function, args } => {
            d.writer().function_name(function);
            d.arguments(module.list(args));
        }
        Op::Builtin { function, .. } => {
            d.writer().lacks(module.span(inst), &format!("`{function}`"));
        }
        _ => d.writer().lacks(module.span(inst), "this operation"),
    }
}

#[inline(never)]
fn leaf<'m>(d: &mut impl Dialect<'m>, value: Value, within: Precedence) {
    let w = d.writer();
    // Every dialect spells these alike.
    if w.module.type_of(value) == Type::U32
        && let Some(number) = w.module.as_u32(value)
        && within != Precedence::Postfix
    {
        w.number(number).push("u");
        return;
    }
    match w.module.as_constant(value) {
        Some(constant) => d.constant(value, constant, within),
        None => d.global(value),
    }
}

fn template_type(letter: u8, result: Type, first: Type) -> Type {
    match letter {
        b'T' => result,
        b'S' => first.with_width(1),
        b'B' => first.with_scalar(Scalar::Bool),
        b'I' => first.with_scalar(Scalar::I32),
        b'U' => first.with_scalar(Scalar::U32),
        b'F' => first.with_scalar(Scalar::F32),
        b'H' => first.with_scalar(Scalar::F16),
        _ => first,
    }
}
