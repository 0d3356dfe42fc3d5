//! Ten times the input gives about ten times the output.

use chiaro_transform::Pipeline;

#[track_caller]
fn assert_linear(shader: impl Fn(usize) -> String) {
    let [small, large] = [100, 1000].map(|count| {
        let source = format!(
            "@group(0) @binding(0) var<storage, read_write> o: array<u32>; {}",
            shader(count)
        );
        let (module, shared) = (chiaro_testing::parse(&source), Default::default());
        let output = chiaro_amdgpu_writer::compile(
            module,
            &shared,
            &Default::default(),
            &mut Pipeline::new(),
        );
        output.unwrap().text.len()
    });
    assert!(large <= 13 * small, "{small} bytes, then {large}");
}

fn table(count: usize) -> String {
    format!("const c = array({});", (0..count).map(|at| format!("{at}u,")).collect::<String>())
}

#[test]
fn a_chain_of_calls_with_a_private_variable_each() {
    assert_linear(|count| {
        let link =
            |at| format!("var<private> p{at}: u32; fn f{at}() {{ p{at}++; f{}(); }}", at - 1);
        let chain: String = (1..=count).map(link).collect();
        format!(
            "fn f0() {{ o[0]++; }} {chain} @compute @workgroup_size(1) fn main() {{ f{count}(); }}"
        )
    });
}

#[test]
fn a_large_constant_as_an_argument() {
    assert_linear(|count| {
        format!(
            "{} fn first(a: array<u32, {count}>) -> u32 {{ return a[0]; }}
            @compute @workgroup_size(1) fn main() {{ {} }}",
            table(count),
            "o[0] += first(c);".repeat(count)
        )
    });
}

#[test]
fn a_large_constant_in_stores_and_in_other_constants() {
    assert_linear(|count| {
        let uses = (0..count).map(|at| format!("v = c; whole = Numbered({at}, c);"));
        format!(
            "{} struct Numbered {{ at: u32, all: array<u32, {count}> }}
            @compute @workgroup_size(1) fn main() {{ var v = c; var whole: Numbered; {} }}",
            table(count),
            uses.collect::<String>()
        )
    });
}
