//! `assert_pass!` runs a shader before and after the pass, and compares the IR with a snapshot.

use chiaro_switches::{Switches, Transform};
use chiaro_testing::{Check, assert_pass, parse};

/// A shader that stores what `body` returns for each of several `x`.
fn shader(body: &str) -> String {
    format!(
        "@group(0) @binding(0) var<storage, read_write> data: array<i32, 8>;
        fn pick(x: i32) -> i32 {{ {body} }}
        @compute @workgroup_size(8) fn main(@builtin(local_invocation_index) at: u32) {{
            data[at] = pick(i32(at) - 2);
        }}"
    )
}

fn all() -> Switches {
    let pass = Switches::default().with_continues(true).with_only_default(true);
    pass.with_returns(true).with_wide_cases(true)
}

const NESTED_CONTINUES: &str = "
    var sum = 0;
    for (var i = 0; i < 4; i++) {
        switch i {
            case 0 { continue; }
            default {
                switch x { case 1 { if i == 2 { continue; } } default { break; } }
                for (var j = 0; j < 3; j++) { if j == x { continue; } sum += 100; }
                sum += 10;
            }
        }
        sum += 1;
    }
    return sum;";

const CONTINUE_IN_DEFAULT: &str = "
    var sum = 0;
    for (var i = 0; i < 4; i++) {
        switch x {
            case 3, default {
                if i == 3 { break; }
                switch i - x { case 0 { continue; } default { sum += 10; } }
            }
        }
        switch x { case 4 { continue; } default {} }
        sum += 1;
    }
    return sum;";

const RETURNS: &str = "
    switch x {
        case 1 { return 10; }
        case 2 { if data[0] == 77 { return 20; } else { return 25; } }
        default { return 30; }
    }";

const WIDE: &str = "
    var result = 0;
    switch x {
        case -1, 2 { result = 1; if x == 2 { break; } result = 2; }
        case 4, default { result = 3; }
        case 0 { return 4; }
    }
    return result;";

#[test]
fn a_continue_leaves_each_switch_up_to_its_loop() {
    assert_pass!(Switches::default().with_continues(true), &*shader(NESTED_CONTINUES));
}

#[test]
fn a_loop_of_one_turn_catches_no_continue() {
    assert_pass!(Switches::default().with_only_default(true), &*shader(CONTINUE_IN_DEFAULT));
}

#[test]
fn only_a_direct_return_is_hidden() {
    assert_pass!(Switches::default().with_returns(true), &*shader(RETURNS));
}

#[test]
fn wide_cases_are_tested_in_a_row() {
    assert_pass!(Switches::default().with_wide_cases(true), &*shader(WIDE));
}

#[test]
fn cases_are_wide_from_the_limit_on() {
    let is_needed = |low: u32, high: u32| {
        let body = format!("switch u32(x) {{ case {low}, {high} {{}} default {{}} }} return 0;");
        Switches::default().with_wide_cases(true).is_needed(&parse(&shader(&body)))
    };
    assert!(is_needed(0, 0x7fff_fffe) && is_needed(0x8000_0001, u32::MAX));
    assert!(!is_needed(1, 0x7fff_fffe) && !is_needed(0x8000_0002, u32::MAX));
}

#[test]
fn many_wide_cases_do_not_nest() {
    let cases: String = (-1..2000).map(|it| format!("case {it} {{ return {it} * 3; }}")).collect();
    let source = shader(&format!("switch x {{ {cases} default {{ return 7; }} }}"));
    assert!(!Check::from(&*source).run(&all()).contains("switch"));
}

#[test]
fn code_after_a_switch_that_always_continues_may_seem_reachable() {
    let body = "var i = 0;
        loop { i++; if i > x { return i; } switch i { case 1 { continue; } default { continue; } } break; }";
    assert!(Check::from(&*shader(body)).run(&all()).contains("continued"));
}

#[test]
fn all_rewrites_together_leave_nothing_for_a_second_run() {
    for body in [NESTED_CONTINUES, CONTINUE_IN_DEFAULT, RETURNS, WIDE] {
        let mut module = Check::from(&*shader(body)).run_with(|module| all().run(module));
        let once = module.to_string();
        all().run(&mut module).unwrap();
        assert_eq!(module.to_string(), once);
    }
}

#[test]
fn it_is_idle_on_other_switches() {
    let module = parse(&shader(NESTED_CONTINUES));
    assert!(!Switches::default().is_needed(&module));
    assert!(!all().with_continues(false).is_needed(&module));
}
