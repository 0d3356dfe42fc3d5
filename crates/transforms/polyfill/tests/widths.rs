//! Integers of 16 and 64 bits, and conversions from `f64`.

use chiaro_ir::{BuiltinClass, Module, Op};
use chiaro_polyfill::{Polyfill, Transform};
use chiaro_testing::{Check, Hazard, parse, refusal};

const TYPES: [(&str, u32); 4] = [("i16", 16), ("u16", 16), ("i64", 64), ("u64", 64)];

/// Stores each expression for all pairs `x`, `y` of the edge values of a type. `n` goes past its width.
fn on_edges(ty: &str, bits: u32, expressions: &[&str]) -> String {
    let (count, half) = (expressions.len(), bits / 2);
    let stores =
        expressions.iter().enumerate().map(|(at, it)| format!("out[i][{at}] = vec2<T>({it});"));
    format!(
        "// dialect: wgpu
        enable wgpu_int16, wgpu_f64;
        alias T = {ty};
        @group(0) @binding(0) var<storage, read_write> out: array<array<vec2<T>, {count}>, 81>;
        @compute @workgroup_size(1) fn main() {{
            var one = T(1);
            let top = one << ({bits} - 1);
            let edges = array(one - one, one, ~(one - one), top, top - one, one << {half}, (one << {half}) - one, top + T(6), T(20));
            for (var i = 0u; i < 81; i++) {{
                let x = vec2(edges[i / 9], edges[i % 9]);
                let y = x.yx;
                let n = i * {bits} / 64;
                {}
            }}
        }}",
        String::from_iter(stores)
    )
}

/// The sizes of the integers that the module's bit functions give.
fn sizes_of_bit_functions(module: &Module) -> Vec<u32> {
    let all = module.functions().flat_map(|it| module.descendants(module[it].body));
    let is_wanted = |&inst: &_| {
        matches!(module.op(inst), Op::Builtin { function, .. }
            if function.class() == BuiltinClass::Math && ["Bit", "Zeros"].iter().any(|it| function.name().contains(it)))
    };
    all.filter(is_wanted).map(|inst| module.type_of(inst).scalar().unwrap().size()).collect()
}

#[test]
fn bit_functions_keep_their_results_in_every_form() {
    let functions = [
        "countOneBits(x)",
        "countLeadingZeros(x)",
        "countTrailingZeros(x)",
        "firstLeadingBit(x)",
        "firstTrailingBit(x)",
        "reverseBits(x)",
        "extractBits(x, n, i % 9 * 8)",
        "extractBits(x, 3, 9)",
        "insertBits(x, y, n, i % 9 * 8)",
    ];
    let native = Polyfill::for_native_targets();
    let any_width = native.clone().with_word_bit_functions(false);
    for (ty, bits) in TYPES {
        let check = Check::from(&*on_edges(ty, bits, &functions)).removing(Hazard::BitField);
        for pass in [
            native.clone().with_count_zeros(true),
            native.clone().with_first_bits(true),
            any_width.clone().with_count_zeros(true),
            any_width.clone().with_first_bits(true).with_bit_fields(true),
        ] {
            let sizes = sizes_of_bit_functions(&check.run_with(|module| pass.run(module)));
            let size = if pass.word_bit_functions { 4 } else { bits / 8 };
            assert!(!sizes.is_empty() && sizes.iter().all(|&it| it == size), "{ty}: {sizes:?}");
        }
    }
}

#[test]
fn arithmetic_stays_in_the_range_of_each_width() {
    let operations = [
        "x / y",
        "x % y",
        "x << vec2(n)",
        "x >> vec2(n)",
        "x * y - x",
        "abs(x)",
        "dot(x, y)",
        "clamp(x, y, x.xx)",
    ];
    let pass = Polyfill::for_native_targets().with_signed_overflow(true);
    for (ty, bits) in TYPES {
        let check = Check::from(&*on_edges(ty, bits, &operations));
        check.removing(Hazard::Division).removing(Hazard::Shift).run(&pass);
    }
}

#[test]
fn floats_saturate_at_each_width() {
    let conversions = ["vec2f(x) * 3", "vec2f(x) * -3", "vec2<f64>(x) * 3", "vec2<f64>(x) * -3"];
    for (ty, bits) in TYPES {
        let check = Check::from(&*on_edges(ty, bits, &conversions));
        check.removing(Hazard::Conversion).run(&Polyfill::for_native_targets());
    }
}

#[test]
fn a_vertex_shader_has_nothing_to_mask_a_ballot_with() {
    let source = "// dialect: wgpu
        @vertex fn main() -> @builtin(position) vec4f { return vec4f(subgroupBallot(true)); }";
    assert_eq!(
        refusal(source, Polyfill::default().with_ballot_mask(true).run(&mut parse(source))),
        "a vertex shader has no `subgroup_size` to mask its ballots with at `main`"
    );
}
