//! Each place where an invocation may end.

use chiaro_discard_kills::DiscardKills;
use chiaro_testing::assert_pass;

#[test]
fn a_loop_is_still_left_and_a_result_still_given() {
    assert_pass!(
        DiscardKills::default(),
        "var %out: ptr<storage, u32, read_write> @binding(0, 0)
        fn $choose(%keeps: bool) -> u32 {
          if %keeps {
            return 1u
          } else {
            kill
          }
        }
        fn $plain() @fragment {
          store %out, 5u
          %1: u32 = call $choose, false
          store %out, %1
        }
        fn $looping() @fragment {
          loop {
            store %out, 2u
            if true {
              kill
            }
          }
        }
        fn $dead() @fragment {
          kill
          loop {
          }
        }"
    );
}
