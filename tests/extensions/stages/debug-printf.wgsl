// dialect: wgpu
// results 0:0: u32
// Only Vulkan's validation layer would show the text. This shows that the shader still runs, and
// that the arguments are evaluated once, in order.
enable wgpu_debug_printf;
@group(0) @binding(0) var<storage, read_write> results: array<u32>;

var<private> state = 1u;
fn next(digit: u32) -> u32 { state = 10 * state + digit; return state; }

@compute @workgroup_size(1)
fn main() {
  debugPrintf("%u, then %x; %d and %5.2f", next(2), next(3), -4i, 0.5f);
  results[0] = state; // = u32 123
}
