//! Which outer calls are dropped.

use chiaro_subgroup_extremes::{SubgroupExtremes, Transform};
use chiaro_testing::{Check, assert_pass, parse};

fn pass() -> SubgroupExtremes {
    SubgroupExtremes::default().with_nested(true)
}

fn shader(body: &str) -> String {
    format!(
        "enable subgroups;
        diagnostic(off, subgroup_uniformity);
        @group(0) @binding(0) var<storage, read_write> data: array<u32, 16>;
        fn least(x: u32) -> u32 {{
          if x % 2 == 0 {{ return subgroupMin(x); }}
          return subgroupMin(x);
        }}
        @compute @workgroup_size(16) fn main(@builtin(local_invocation_index) i: u32) {{
          let x = data[i];
          {body}
        }}"
    )
}

/// How many calls the pass drops. The shader is run before and after it.
fn dropped(body: &str) -> usize {
    let source = shader(body);
    let calls = |ir: String| ir.matches("subgroupM").count();
    calls(parse(&source).to_string()) - calls(Check::from(&*source).run(&pass()))
}

#[test]
fn a_chain_keeps_its_first_call() {
    let body = "let a = subgroupMax(subgroupMin(vec2(x, 40 - x)));
        let b = a;
        data[i] = subgroupMin(b).y;";
    assert_pass!(pass(), &*shader(body));
}

#[test]
fn invocations_may_part_between_the_calls() {
    for rest in [
        "if x % 2 == 0 { data[i] = subgroupMax(a); }",
        "if x % 3 == 0 { return; } data[i] = subgroupMax(a);",
        "for (var n = 0u; n < i; n++) { data[i] += subgroupMax(a); }",
    ] {
        assert_eq!(dropped(&format!("let a = subgroupMin(x); {rest}")), 1, "{rest}");
    }
}

#[test]
fn the_end_of_a_loop_is_in_the_same_turn_as_its_body() {
    let body = "var n = 0u;
        loop {
          let a = subgroupMin(x + n);
          if (x + n) % 2 == 0 { continue; }
          continuing { data[i] += subgroupMax(a); n++; break if n > i; }
        }";
    assert_eq!(dropped(body), 1);
}

#[test]
fn a_call_stays_where_invocations_may_hold_different_values() {
    for body in [
        "var a = 0u; if x % 2 == 0 { a = subgroupMin(x); } data[i] = subgroupMax(a);",
        "var a = 0u; for (var n = 0u; n <= i; n++) { a = subgroupMin(x); } data[i] = subgroupMax(a);",
        "data[i] = subgroupMax(least(x));",
        "data[i] = subgroupMax(subgroupMin(x) + i);",
        "let a = subgroupExclusiveAdd(x); let b = a; data[i] = subgroupMax(b);",
    ] {
        assert_eq!(dropped(body), 0, "{body}");
    }
}

#[test]
fn it_is_idle_without_its_switch_or_the_functions() {
    assert!(!SubgroupExtremes::default().is_needed(&parse(&shader(""))));
    assert!(
        !pass().is_needed(&parse("enable subgroups; fn f() -> u32 { return subgroupAdd(1u); }"))
    );
}
