// Press Run to sum the numbers on the CPU. Then take out a barrier,
// and run again to be warned of the data race.

@group(0) @binding(0) var<storage> numbers: array<u32, 8>;
@group(0) @binding(1) var<storage, read_write> sums: array<u32, 8>;

var<workgroup> partial: array<u32, 8>;

@compute @workgroup_size(8)
fn prefix_sum(@builtin(local_invocation_index) i: u32) {
  partial[i] = numbers[i];
  for (var reach = 1u; reach < 8; reach *= 2) {
    workgroupBarrier();
    var sum = partial[i];
    if i >= reach {
      sum += partial[i - reach];
    }
    workgroupBarrier();
    partial[i] = sum;
  }
  sums[i] = partial[i];
}
