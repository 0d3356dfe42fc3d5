//! Where each kind of value is spilled.

use chiaro_spill_values::SpillValues;
use chiaro_testing::assert_pass;

#[test]
fn parameters_constants_and_results() {
    let shader = "
        const table = array(array(1.0, 2), array(3.0, 4));
        fn trace(m: mat2x2f) -> f32 {
            var sum = 0.0;
            for (var i = 0; i < 2; i++) { sum += m[i][i] + m[1 - i].x + table[i][1 - i] + (m * sum)[i].y; }
            return sum;
        }
        @fragment fn main() -> @location(0) f32 { return trace(mat2x2(5, 6, 7, 8)); }";
    assert_pass!(SpillValues::default(), shader);
}
