//! A value that a host writes through its bindings is the one that the shader reads, on lavapipe.
//!
//! Each host's program prints the bytes in hexadecimal. In Rust and TypeScript it first reads them back.

use anyhow::{Context, Result, ensure};
use chiaro::bindings::Language;
use chiaro_ir::{Literal, Scalar};

use super::generate;
use crate::cases::{Nested, Value};
use crate::harness::hosts::{c, rust, typescript};
use crate::harness::vulkan;
use crate::runner::{Case, Results, Runner, Suite};
use crate::suites::spirv;

const CASES: u64 = 400;

pub(in crate::suites) const RUST_VALUES: Suite = Suite {
    name: "bindings-values-rust",
    summary: "a shader reads random nested values as Rust wrote them",
    quick_sample: 6,
    run: |runner| judge(runner, Language::Rust, rust_block, rust::run),
};

pub(in crate::suites) const TYPESCRIPT_VALUES: Suite = Suite {
    name: "bindings-values-typescript",
    summary: "a shader reads random nested values as TypeScript wrote them",
    quick_sample: 6,
    run: |runner| judge(runner, Language::TypeScript, typescript_body, typescript::run),
};

pub(in crate::suites) const C_VALUES: Suite = Suite {
    name: "bindings-values-c",
    summary: "a shader reads random nested values as C and C++ wrote them",
    quick_sample: 6,
    run: |runner| judge(runner, Language::C, c_body, c::run),
};

type Host = fn(&[(&str, &str)]) -> Result<Vec<String>>;

fn judge(
    runner: &Runner,
    language: Language,
    program: fn(&Nested) -> String,
    host: Host,
) -> Result<Results> {
    vulkan::require()?;
    let cases: Vec<_> = (0..CASES).map(Nested::new).collect();
    runner.batches(&cases, usize::MAX, |batch| {
        let texts =
            batch.iter().map(|it| Ok((generate(&it.wgsl, language, &prefix(it))?, program(it))));
        let texts = texts.collect::<Result<Vec<_>>>()?;
        let printed = host(&texts.iter().map(|it| (&*it.0, &*it.1)).collect::<Vec<_>>())?;
        let check = |(case, line): (&&Nested, String)| {
            let mut bytes = hex::decode(&line).context(line)?;
            bytes.resize(bytes.len().next_multiple_of(4), 0);
            spirv::run(&case.execution(bytes.clone()), false)?;
            // The first byte is always one of a number.
            bytes[0] ^= 1;
            ensure!(
                spirv::run(&case.execution(bytes), false).is_err(),
                "a planted fault is missed"
            );
            Ok(())
        };
        Ok(batch.iter().zip(printed).map(|it| check(it).into()).collect())
    })
}

/// All headers of a run are included in one program.
fn prefix(case: &Nested) -> String {
    case.id().replace('/', "")
}

/// The name of the buffer's type in the bindings, and the values of its parts.
fn root(case: &Nested) -> (String, &[Value]) {
    match &case.value {
        Value::Struct(index, members) => (format!("S{index}"), members),
        other => ("DataBuffer".into(), std::slice::from_ref(other)),
    }
}

fn list(parts: &[Value], spell: fn(&Value) -> String) -> String {
    parts.iter().map(spell).collect::<Vec<_>>().join(", ")
}

fn digits(number: Literal) -> String {
    number.as_integer().map_or_else(|| format!("{:?}", number.to_f64()), |it| it.to_string())
}

fn rust_block(case: &Nested) -> String {
    let (name, parts) = root(case);
    let name = format!("shader::{name}");
    let bytes = match parts.split_last().filter(|_| case.is_runtime_sized) {
        Some((tail, [])) => format!(
            "let tail = {}; let bytes = {name}::to_bytes(&tail);
            assert!({name}::from_bytes(&bytes).starts_with(&tail));",
            rust_value(tail)
        ),
        Some((tail, members)) => format!(
            "let (head, tail) = ({name}::new({}), {}); let bytes = head.to_bytes(&tail);
            assert!({name}::from_bytes(&bytes).is_some_and(|it| it.0 == head && it.1.starts_with(&tail)));",
            list(members, rust_value),
            rust_value(tail)
        ),
        None => format!("let bytes = bytemuck::bytes_of(&{name}::new({})).to_vec();", list(parts, rust_value)),
    };
    format!("{bytes} bytes.iter().map(|byte| format!(\"{{byte:02x}}\")).collect::<String>()")
}

fn rust_value(value: &Value) -> String {
    match value {
        Value::Number(number @ Literal::F16(_)) => {
            format!("half::f16::from_f32({})", digits(*number))
        }
        Value::Number(number) => format!("{}{}", digits(*number), number.scalar()),
        Value::Vector(parts) | Value::Matrix(parts) | Value::Array(parts) => {
            format!("[{}]", list(parts, rust_value))
        }
        Value::Struct(index, members) => {
            format!("shader::S{index}::new({})", list(members, rust_value))
        }
    }
}

/// What is read back may have more elements, as a buffer is never too small to bind. So it is compared
/// as bytes, and its numbers as the start of a list.
fn typescript_body(case: &Nested) -> String {
    format!(
        "const layout = shader.{};
        const value: Parameters<typeof layout.encode>[0] = {};
        const hex = (bytes: ArrayBuffer) => Array.from(new Uint8Array(bytes), (it) => it.toString(16).padStart(2, '0')).join('');
        const flat = (it: unknown): string => typeof it === 'object' ? Object.values(it ?? []).map(flat).join('') : `${{it}},`;
        const back = layout.read(layout.encode(value));
        const moved = new Uint8Array(layout.encode(value).byteLength + 24);
        layout.write(moved.subarray(16), back, 8);
        const isSame = flat(back).startsWith(flat(value)) && hex(moved.slice(24).buffer) === hex(layout.encode(value));
        return isSame ? hex(layout.encode(value)) : 'another value is read back';",
        root(case).0,
        typescript_value(&case.value)
    )
}

fn typescript_value(value: &Value) -> String {
    match value {
        Value::Number(number) => {
            let is_big = matches!(number.scalar(), Scalar::I64 | Scalar::U64);
            digits(*number) + if is_big { "n" } else { "" }
        }
        Value::Matrix(_) => format!("[{}]", list_of_numbers(value).join(", ")),
        Value::Vector(parts) | Value::Array(parts) => {
            format!("[{}]", list(parts, typescript_value))
        }
        Value::Struct(_, members) => {
            let members = members.iter().enumerate();
            let members: Vec<_> =
                members.map(|(at, it)| format!("m{at}: {}", typescript_value(it))).collect();
            format!("{{ {} }}", members.join(", "))
        }
    }
}

fn list_of_numbers(value: &Value) -> Vec<String> {
    match value {
        Value::Vector(parts) | Value::Matrix(parts) => {
            parts.iter().flat_map(list_of_numbers).collect()
        }
        other => vec![typescript_value(other)],
    }
}

fn c_body(case: &Nested) -> String {
    let (name, parts) = root(case);
    let name = format!("{}_{name}", prefix(case));
    let member =
        |at| if matches!(case.value, Value::Struct(..)) { format!("m{at}") } else { "data".into() };
    let (mut size, mut stores) = (format!("sizeof({name})"), String::new());
    for (at, part) in parts.iter().enumerate() {
        let member = member(at);
        let place = match part {
            Value::Array(elements) if case.is_runtime_sized && at + 1 == parts.len() => {
                size = format!("{name}_SIZE({})", elements.len());
                format!("(({name}_{member}_Element *)(bytes + {name}_{member}_OFFSET))")
            }
            _ => format!("(({name} *)bytes)->{member}"),
        };
        c_stores(part, &place, &mut stores);
    }
    format!(
        "size_t size = {size}; unsigned char *bytes = (unsigned char *)calloc(size, 1); {stores}
        for (size_t at = 0; at < size; at++) printf(\"%02x\", bytes[at]);
        puts(\"\"); free(bytes);"
    )
}

fn c_stores(value: &Value, place: &str, stores: &mut String) {
    match value {
        Value::Number(number) => {
            let number = match number.scalar() {
                Scalar::F16 => number.to_bits().to_string(),
                Scalar::U64 => digits(*number) + "u",
                _ => digits(*number),
            };
            *stores += &format!("{place} = {number};\n");
        }
        Value::Vector(parts) | Value::Matrix(parts) | Value::Array(parts) => {
            for (at, part) in parts.iter().enumerate() {
                let is_padded = matches!(part, Value::Vector(components) if components.len() == 3);
                c_stores(
                    part,
                    &format!("{place}[{at}]{}", if is_padded { ".value" } else { "" }),
                    stores,
                );
            }
        }
        Value::Struct(_, members) => {
            for (at, member) in members.iter().enumerate() {
                c_stores(member, &format!("{place}.m{at}"), stores);
            }
        }
    }
}
