//! The shaders are WGSL with barriers that only wgpu's dialect tolerates, or else IR.

use chiaro_ir::Module;
use chiaro_testing::{Check, assert_pass, parse};
use chiaro_uniform_loads::{Transform, UniformLoads};
use chiaro_uniformity::Collective;

/// A shader with these functions, and this body for an entry point of four invocations.
fn shader(functions: &str, body: &str) -> Module {
    parse(&format!(
        "// dialect: wgpu
        @group(0) @binding(0) var<storage, read_write> data: array<u32, 64>;
        @group(0) @binding(1) var<storage, read_write> ticket: atomic<u32>;
        var<workgroup> sums: array<u32, 4>;
        var<workgroup> arrived: atomic<u32>;
        var<private> own: u32;
        {functions}
        @compute @workgroup_size(4)
        fn main(@builtin(local_invocation_index) lane: u32, @builtin(workgroup_id) group: vec3u) {{
            {body}
        }}"
    ))
}

/// Requires that the pass makes every barrier uniform, and that the shader computes the same.
/// Returns how many loads it has rewritten.
#[track_caller]
fn mended(functions: &str, body: &str) -> usize {
    let before = shader(functions, body);
    assert!(Collective::Barrier.violation(&before).is_some());
    let after = Check::from(before).run_with(|module| UniformLoads::default().run(module));
    assert!(Collective::Barrier.violation(&after).is_none(), "{after}");
    let text = after.to_string();
    text.matches("call $broadcast").count() + text.matches("workgroupUniformLoad").count()
        - text.matches("fn $broadcast").count()
}

/// Requires that the pass leaves a barrier refused, and the shader as it is.
#[track_caller]
fn assert_left(functions: &str, body: &str) {
    let mut module = shader(functions, body);
    let before = module.to_string();
    UniformLoads::default().run(&mut module).unwrap();
    assert_eq!(module.to_string(), before);
    assert!(Collective::Barrier.violation(&module).is_some());
}

#[test]
fn a_loop_count_from_storage() {
    let body = "sums[lane] = data[10 + lane];
        for (var width = data[2] % 2 + 1; width > 0; width /= 2) {
            workgroupBarrier();
            if lane < width { sums[lane] += sums[lane + width]; }
        }
        if lane == 0 { data[32] = sums[0]; }";
    assert_pass!(UniformLoads::default(), shader("", body));
}

#[test]
fn a_load_in_the_loop_that_it_controls() {
    let body = "if lane == 3 { sums[1] = 3; }
        workgroupBarrier();
        while sums[1] != 0 {
            workgroupBarrier();
            if lane == 2 { sums[1] -= 1; }
            data[lane] += 1;
            workgroupBarrier();
        }";
    assert_eq!(mended("", body), 1);
}

#[test]
fn atomic_loads() {
    let body = "atomicAdd(&arrived, lane); atomicAdd(&ticket, 1);
        workgroupBarrier();
        if atomicLoad(&arrived) == 6 && atomicLoad(&ticket) > 0 { workgroupBarrier(); data[lane] = 1; }";
    assert_eq!(mended("", body), 2);
}

#[test]
fn a_load_behind_the_address_of_another() {
    let body = "if data[sums[group.x] + 1] > 0 { workgroupBarrier(); data[8 + lane] = data[0]; }";
    assert_eq!(mended("", body), 2);
}

#[test]
fn through_results_parameters_and_pointers() {
    let functions = "fn count(at: u32) -> u32 { return data[at] % 3 + 1; }
        fn fetch(to: ptr<function, u32>, at: ptr<workgroup, u32>) { *to += *at; }
        fn wait(times: u32) { for (var i = 0u; i < times; i++) { workgroupBarrier(); own++; } }";
    let body = "var n = count(1); fetch(&n, &sums[2]); wait(n); data[8 + lane] = own;";
    assert_eq!(mended(functions, body), 2);
}

#[test]
fn only_the_argument_that_reaches_a_barrier() {
    let body = "data[8 + lane] = half(data[0]); if half(data[1]) > 0 { workgroupBarrier(); }";
    assert_eq!(mended("fn half(x: u32) -> u32 { return x / 2; }", body), 1);
}

#[test]
fn a_private_variable_with_uniform_values() {
    let functions =
        "fn work(lane: u32) { if own > 0 { return; } workgroupBarrier(); data[lane] = 7; }";
    assert_eq!(mended(functions, "own = group.x; work(lane);"), 1);
}

#[test]
fn what_may_differ_is_left() {
    let barrier_if = |condition: &str| format!("if {condition} > 0 {{ workgroupBarrier(); }}");
    assert_left("", "if lane >= 2 { return; } workgroupBarrier();");
    for value in ["data[lane]", "sums[lane]", "atomicAdd(&arrived, 1)"] {
        assert_left("", &barrier_if(value));
    }
    assert_left("", &format!("var n = 0u; if lane == 0 {{ n = data[0]; }} {}", barrier_if("n")));
    for store in ["own = lane;", "if lane == 0 { own = 1; }", "put(&own, lane);"] {
        let put = "fn put(p: ptr<private, u32>, x: u32) { *p = x; }";
        assert_left(put, &format!("{store} {}", barrier_if("own")));
    }
    let get = "fn get_own(p: ptr<private, u32>) -> u32 { return *p; }";
    assert_left(get, &format!("own = lane; {}", barrier_if("get_own(&own)")));
    let flags = "var<private> flags: array<u32, 4>;";
    assert_left(flags, &format!("flags[lane] = 1; {}", barrier_if("flags[0]")));
}

#[test]
fn a_function_is_left_if_any_caller_cannot_share() {
    let (at, body) =
        ("fn at(i: u32) -> u32 { return data[i]; }", "if at(0) > 0 { workgroupBarrier(); }");
    assert_left(at, &format!("_ = at(lane); {body}"));
    assert_left(at, &format!("if lane == 0 {{ _ = at(0); }} {body}"));
    assert_left(&format!("{at} @fragment fn paint() {{ _ = at(0); }}"), body);
}

#[test]
fn an_entry_point_gets_the_input_that_it_lacks() {
    assert_pass!(
        UniformLoads::default(),
        "waive_uniformity
        var %count: ptr<storage, vec2<i32>, read_write> @binding(0, 0)
        fn $main() @compute(2u, 1u, 1u) {
          %1: vec2<i32> = load %count
          %2: i32 = member %1, 1
          %3: bool = gt %2, 0i
          if %3 {
            workgroupBarrier
          }
        }
        fn $other() @compute(2u, 1u, 1u) {
          workgroupBarrier
        }"
    );
}

#[test]
fn a_long_chain_of_calls_takes_no_stack() {
    let link = |i: u32| format!("fn f{}() -> u32 {{ return f{i}() + sums[0]; }}", i + 1);
    let functions: String = (0..5000).map(link).collect();
    let functions = format!("fn f0() -> u32 {{ return 1; }} {functions}");
    let mut module = shader(&functions, "if f5000() > 0 { workgroupBarrier(); }");
    UniformLoads::default().run(&mut module).unwrap();
    assert!(Collective::Barrier.violation(&module).is_none());
}
