//! Loops without an exit, in code that the runs do not reach.

use chiaro_loop_exits::{LoopExits, Transform};
use chiaro_testing::{assert_pass, parse, refusal};

#[test]
fn only_a_loop_without_a_live_exit_gets_one() {
    assert_pass!(
        LoopExits::default(),
        "var %out: ptr<storage, u32, read_write> @binding(0, 0)
        fn $spin(%n: u32) -> u32 {
          loop {
            switch %n {
              case default {
                break
              }
            }
            continue
            break
          }
        }
        fn $nested() {
          loop {
            loop {
            }
          } continuing {
            break_if true
          }
        }
        fn $main() @compute(1u, 1u, 1u) {
          loop {
            store %out, 1u
          } continuing {
            break_if true
          }
        }"
    );
}

#[test]
fn an_endless_loop_where_no_return_may_stand_is_refused() {
    let source = "fn $f() {\n loop {\n } continuing {\n loop {\n }\n }\n}\n";
    let message = refusal(source, LoopExits::default().run(&mut parse(source)));
    assert!(message.starts_with("WGSL cannot express an endless loop within"), "{message}");
}
