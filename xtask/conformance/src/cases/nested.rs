//! Random nested types with a value each, and a shader that copies every number out of that value.
//!
//! Nothing here knows a layout. The numbers must come out in the order in which they were given.

use std::fmt::Write;

use chiaro_ir::{Literal, Scalar};
use fastrand::Rng;

use super::{Buffer, Execution};
use crate::runner::Case;

const SCALARS: [Scalar; 9] = {
    use Scalar::*;
    [F32, I32, U32, F16, F64, I64, U64, I16, U16]
};

/// A buffer with a random type.
pub struct Nested {
    id: String,
    /// The shader. It binds the buffer as `data`.
    pub wgsl: String,
    /// What the buffer is to hold.
    pub value: Value,
    /// Whether the buffer is, or ends in, a runtime-sized array.
    pub is_runtime_sized: bool,
    /// The words that the shader must write.
    expected: Vec<u32>,
}

/// A value, with what a host must know to spell it.
#[derive(Clone)]
pub enum Value {
    /// A scalar or an atomic.
    Number(Literal),
    /// Its components.
    Vector(Vec<Value>),
    /// Its columns.
    Matrix(Vec<Value>),
    /// Its elements.
    Array(Vec<Value>),
    /// The struct `S0`, `S1` and so on, with its members `m0`, `m1` and so on.
    Struct(usize, Vec<Value>),
}

#[derive(Clone)]
enum Type {
    Scalar(Scalar),
    Atomic(Scalar),
    Vector(Scalar, usize),
    Matrix(Scalar, usize, usize),
    Array(Box<Type>, usize),
    /// It is given so many elements.
    RuntimeArray(Box<Type>, usize),
    Struct(usize, Vec<Type>),
}

struct Generator {
    rng: Rng,
    scalars: &'static [Scalar],
    structs: Vec<String>,
    body: String,
    expected: Vec<u32>,
}

impl Case for Nested {
    fn id(&self) -> &str {
        &self.id
    }
}

impl Nested {
    /// The case of a seed. One in three has the numbers of wgpu's dialect.
    pub fn new(seed: u64) -> Self {
        let scalars = if seed.is_multiple_of(3) { &SCALARS[..] } else { &SCALARS[..4] };
        let (structs, body, expected) = Default::default();
        let mut generator =
            Generator { rng: Rng::with_seed(seed), scalars, structs, body, expected };
        let is_runtime_sized = generator.rng.bool();
        let ty = match (generator.rng.u8(..4), is_runtime_sized) {
            (0, true) => generator.runtime_array(),
            (0, false) => generator.ty(3),
            _ => generator.structure(3, is_runtime_sized),
        };
        let value = generator.value(&ty, "data");
        let wgsl = format!(
            "{}\nenable f16; enable wgpu_int16;\n{}\n\
            @group(0) @binding(0) var<storage, read_write> data: {};\n\
            @group(0) @binding(1) var<storage, read_write> out: array<u32>;\n\
            @compute @workgroup_size(1) fn main() {{\n{}}}\n",
            crate::compile::WGPU_DIALECT,
            generator.structs.join("\n"),
            ty.name(),
            generator.body
        );
        Self {
            id: format!("random/{seed}"),
            wgsl,
            value,
            is_runtime_sized,
            expected: generator.expected,
        }
    }

    /// The run of the shader on the bytes that a host has made of the value.
    pub fn execution(&self, bytes: Vec<u8>) -> Execution {
        let after: Vec<_> = self.expected.iter().flat_map(|word| word.to_le_bytes()).collect();
        let storage = || Buffer { space: "storage".into(), ..Buffer::default() };
        let data = Buffer { before: bytes, ..storage() };
        let out = Buffer { binding: 1, before: vec![0; after.len()], after, ..storage() };
        Execution {
            id: self.id.clone(),
            wgsl: self.wgsl.clone(),
            entry: "main".into(),
            workgroups: [1; 3],
            buffers: vec![data, out],
            ..Execution::default()
        }
    }
}

impl Type {
    fn name(&self) -> String {
        match self {
            Self::Scalar(scalar) => scalar.to_string(),
            Self::Atomic(scalar) => format!("atomic<{scalar}>"),
            Self::Vector(scalar, width) => format!("vec{width}<{scalar}>"),
            Self::Matrix(scalar, columns, rows) => format!("mat{columns}x{rows}<{scalar}>"),
            Self::Array(element, count) => format!("array<{}, {count}>", element.name()),
            Self::RuntimeArray(element, _) => format!("array<{}>", element.name()),
            Self::Struct(index, _) => format!("S{index}"),
        }
    }
}

impl Generator {
    fn ty(&mut self, depth: u32) -> Type {
        let scalar = self.scalars[self.rng.usize(..self.scalars.len())];
        match self.rng.u8(..if depth == 0 { 6 } else { 10 }) {
            0 if matches!(scalar, Scalar::I32 | Scalar::U32) => Type::Atomic(scalar),
            0..=2 => Type::Scalar(scalar),
            3 if scalar.is_float() => {
                Type::Matrix(scalar, self.rng.usize(2..=4), self.rng.usize(2..=4))
            }
            3..=5 => Type::Vector(scalar, self.rng.usize(2..=4)),
            6 | 7 => Type::Array(self.ty(depth - 1).into(), self.rng.usize(1..=3)),
            _ => self.structure(depth - 1, false),
        }
    }

    fn runtime_array(&mut self) -> Type {
        Type::RuntimeArray(self.ty(2).into(), self.rng.usize(1..=3))
    }

    fn structure(&mut self, depth: u32, has_tail: bool) -> Type {
        let count = self.rng.usize(usize::from(!has_tail)..=4);
        let mut members: Vec<_> = (0..count).map(|_| self.ty(depth)).collect();
        members.extend(has_tail.then(|| self.runtime_array()));
        let mut text = String::new();
        for (at, member) in members.iter().enumerate() {
            // Neither is less than a scalar or a vector has by itself.
            let attribute = match (self.rng.u8(..8), member) {
                (0, Type::Scalar(_) | Type::Vector(..)) => {
                    format!("@size({})", self.rng.u32(32..48))
                }
                (1, _) => "@align(64)".into(),
                _ => String::new(),
            };
            _ = write!(text, "{attribute} m{at}: {}, ", member.name());
        }
        self.structs.push(format!("struct S{} {{ {text}}}", self.structs.len()));
        Type::Struct(self.structs.len() - 1, members)
    }

    /// Makes a value, and the statements that copy it from `place`.
    fn value(&mut self, ty: &Type, place: &str) -> Value {
        let mut each = |element: &Type, count: usize| {
            (0..count).map(|at| self.value(element, &format!("{place}[{at}]"))).collect()
        };
        match *ty {
            Type::Scalar(scalar) => self.number(scalar, place),
            Type::Atomic(scalar) => self.number(scalar, &format!("atomicLoad(&{place})")),
            Type::Vector(scalar, width) => Value::Vector(each(&Type::Scalar(scalar), width)),
            Type::Matrix(scalar, columns, rows) => {
                Value::Matrix(each(&Type::Vector(scalar, rows), columns))
            }
            Type::Array(ref element, count) | Type::RuntimeArray(ref element, count) => {
                Value::Array(each(element, count))
            }
            Type::Struct(index, ref members) => {
                let members = members.iter().enumerate();
                Value::Struct(
                    index,
                    members.map(|(at, it)| self.value(it, &format!("{place}.m{at}"))).collect(),
                )
            }
        }
    }

    fn number(&mut self, scalar: Scalar, read: &str) -> Value {
        // A float is neither subnormal nor infinite, so that every driver keeps its bits.
        let number = match scalar {
            Scalar::F64 => Literal::F64((self.rng.f64() - 0.5) * 1e9),
            _ if scalar.is_float() => {
                let sign = if self.rng.bool() { 1.0 } else { -1.0 };
                Literal::from_f64(scalar, sign * (0.01 + self.rng.f64() * 900.0))
            }
            _ => Literal::from_bits(scalar, self.rng.u64(..)),
        };
        let bits = number.to_bits();
        let words = match scalar {
            Scalar::F16 => {
                vec![(format!("bitcast<u32>(f32({read}))"), (number.to_f64() as f32).to_bits())]
            }
            Scalar::I16 => vec![(format!("u32(i32({read}))"), bits as i16 as u32)],
            Scalar::U16 => vec![(format!("u32({read})"), bits as u32)],
            _ if scalar.size() == 4 => vec![(format!("bitcast<u32>({read})"), bits as u32)],
            _ => vec![
                (format!("u32(bitcast<u64>({read}))"), bits as u32),
                (format!("u32(bitcast<u64>({read}) >> 32)"), (bits >> 32) as u32),
            ],
        };
        for (expression, word) in words {
            _ = writeln!(self.body, "out[{}] = {expression};", self.expected.len());
            self.expected.push(word);
        }
        Value::Number(number)
    }
}
