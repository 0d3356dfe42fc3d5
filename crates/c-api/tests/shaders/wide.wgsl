// Only wgpu's dialect has `u64`.
@group(0) @binding(0) var<storage, read_write> total: u64;

@compute @workgroup_size(1) fn main() { total += 1; }
