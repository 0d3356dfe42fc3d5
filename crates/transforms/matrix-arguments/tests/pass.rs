//! Which arguments become pointers.

use chiaro_matrix_arguments::{MatrixArguments, Transform};
use chiaro_testing::{assert_pass, parse};

fn pass() -> MatrixArguments {
    MatrixArguments::default().with_by_pointer(true)
}

const NESTED: &str = "struct Bones { weight: f32, turns: array<mat2x2f, 2> }
    @group(0) @binding(0) var<storage, read_write> bones: Bones;
    fn product(a: mat2x2f, scale: f32, b: mat2x2f) -> mat2x2f { return a * scale * b; }
    fn both(all: Bones) -> mat2x2f { return product(all.turns[0], all.weight, all.turns[1]); }
    fn ignore(unused: array<mat2x2f, 2>) {}
    @compute @workgroup_size(1) fn main() {
      bones.turns[0] = both(bones);
      ignore(array<mat2x2f, 2>());
    }";

#[test]
fn matrices_and_what_holds_them() {
    assert_pass!(pass(), NESTED);
}

#[test]
fn a_copy_keeps_its_value_while_the_original_changes() {
    assert_pass!(
        pass(),
        "@group(0) @binding(0) var<storage, read_write> result: mat2x2f;
        fn grow(original: ptr<function, mat2x2f>, copy: mat2x2f) -> bool {
          *original += copy;
          *original += copy;
          return copy[0].x > 100;
        }
        @compute @workgroup_size(1) fn main() {
          var m = result;
          loop { continuing { break if m[0].x < 0 || grow(&m, m); } }
          result = m;
        }"
    );
}

#[test]
fn it_is_idle_unless_a_matrix_is_passed_by_value() {
    let mut module = parse(NESTED);
    assert!(!MatrixArguments::default().is_needed(&module));
    pass().run(&mut module).unwrap();
    assert!(!pass().is_needed(&module));
}
