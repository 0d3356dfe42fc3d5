//! How deep a chain nests after the pass.

use chiaro_flatten_chains::FlattenChains;
use chiaro_testing::Check;

/// How deep the IR nests after the pass, for a function `pick` with this body.
fn depth(body: &str) -> usize {
    let shader = format!(
        "@group(0) @binding(0) var<storage, read_write> out: array<u32, 104>;
        fn pick(x: u32) -> u32 {{ {body} }}
        @compute @workgroup_size(104) fn main(@builtin(local_invocation_index) i: u32) {{ out[i] = pick(i); }}"
    );
    let ir = Check::from(shader.as_str()).run(&FlattenChains::default());
    ir.lines().map(|line| (line.len() - line.trim_start().len()) / 2).max().unwrap()
}

#[test]
fn a_long_chain_is_cut() {
    let arms: String =
        (0..100).map(|at| format!("if x <= {at} {{ return {at} * x; }} else ")).collect();
    assert_eq!(depth(&format!("{arms} {{ return 7; }}")), 18);
}

#[test]
fn no_cut_separates_a_value_from_its_use() {
    let arm =
        |at| format!("let v{at} = x + {at}; if x == {at} {{ return v{}; }} else {{", at / 20 * 20);
    let arms: String = (0..60).map(arm).collect();
    assert_eq!(depth(&format!("{arms} return 7; {}", "}".repeat(60))), 26);
}
