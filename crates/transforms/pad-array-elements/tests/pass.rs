//! Every byte must stay where it was when strides become structs.

use chiaro_pad_array_elements::PadArrayElements;
use chiaro_testing::assert_pass;

#[test]
fn memory_values_constants_and_functions() {
    let shader = "
        struct #Block size 96 align 4 {
          pair: array<u32, 2, stride 16> offset 0
          rest: array<array<u32, 2, stride 16>, stride 64> offset 32
        }
        var %block: ptr<storage, #Block, read_write> @binding(0, 0)
        fn $swap(%pair: array<u32, 2, stride 16>) -> array<u32, 2, stride 16> {
          %1: u32 = member %pair, 0
          %2: u32 = index %pair, %1
          %3: array<u32, 2, stride 16> = construct %2, %1
          return %3
        }
        fn $main() @compute(1u, 1u, 1u) {
          %1: ptr<storage, array<u32, 2, stride 16>, read_write> = member %block, 0
          %2: array<u32, 2, stride 16> = load %1
          %3: array<u32, 2, stride 16> = call $swap, %2
          %4: ptr<storage, array<array<u32, 2, stride 16>, stride 64>, read_write> = member %block, 1
          %5: ptr<storage, array<u32, 2, stride 16>, read_write> = index %4, 1u
          store %5, %3
          store %1, array<u32, 2, stride 16>(7u, 8u)
        }";
    assert_pass!(PadArrayElements::default(), shader);
}

#[test]
fn zero_and_splat_constants() {
    let shader = "
        var %out: ptr<storage, array<array<u32, 2, stride 16>, 2>, read_write> @binding(0, 0)
        var %start: ptr<private, array<u32, 2, stride 16>> = array<u32, 2, stride 16>(5u)
        fn $main() @compute(1u, 1u, 1u) {
          store %out, array<array<u32, 2, stride 16>, 2>()
          %1: ptr<storage, array<u32, 2, stride 16>, read_write> = member %out, 1
          %2: array<u32, 2, stride 16> = load %start
          store %1, %2
          store %start, array<u32, 2, stride 16>(5u)
        }";
    let ir = chiaro_testing::Check::from(shader).run(&PadArrayElements::default());
    assert!(!ir.contains("stride"), "{ir}");
}
