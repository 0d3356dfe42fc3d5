// Apple's GPUs before macOS 26.6.1 get some `u32` divisions and remainders wrong.

@group(0) @binding(0) var<storage, read_write> data: array<u32, 3>;

@compute @workgroup_size(1)
fn main() {
  data[1] = data[0] / 3u;
  data[2] = data[0] % 3u;
}
