//! Which loops get a guard.

use chiaro_loop_guard::{LoopGuard, Transform};
use chiaro_testing::{assert_pass, parse};

#[test]
fn a_loop_that_only_returns() {
    let shader = "
        fn root(n: u32) -> u32 { var r = 0u; loop { r++; if r * r > n { return r - 1; } } }
        @fragment fn main() -> @location(0) u32 { return root(50); }";
    assert_pass!(LoopGuard::default(), shader);
}

fn guards(body: &str) -> u32 {
    let mut module = parse(&format!("fn f(n: i32, u: u32) {{ {body} }}"));
    LoopGuard::default().run(&mut module).unwrap().added
}

#[test]
fn a_loop_that_surely_ends_gets_no_guard() {
    for body in [
        "for (var i = 0; i < n; i++) {}",
        "for (var i = n; 0 < i; i--) { continue; }",
        "for (var i = u; i <= 100; i += 7) {}",
    ] {
        assert_eq!(guards(body), 0, "{body}");
    }
}

#[test]
fn a_loop_that_may_wrap_or_stall_gets_one() {
    for body in [
        "for (var i = 0; i <= n; i++) {}",
        "for (var i = 0u; i < u; i += 2) {}",
        "for (var i = 0u; i < 9; i += u & 1) {}",
        "for (var i = 0; i < 9; i--) {}",
        "for (var i = 9u; i >= 0; i--) {}",
        "for (var i = 0; i < 9; i++) { i = n; }",
        "for (var i = 0.0; i < 1e9; i += 1) {}",
        "loop { var i = 0; if i >= 9 { break; } continuing { i++; } }",
        "var i = 0; loop { if n > 0 { continue; } if i >= 9 { break; } continuing { i++; } }",
    ] {
        assert_eq!(guards(body), 1, "{body}");
    }
}

#[test]
fn both_kinds_of_loop_are_counted() {
    let mut module = parse("fn f(n: i32) { for (var i = 0; i < 4; i++) { while n > i {} } }");
    let guards = LoopGuard::default().run(&mut module).unwrap();
    assert_eq!((guards.added, guards.avoided), (1, 1));
}
