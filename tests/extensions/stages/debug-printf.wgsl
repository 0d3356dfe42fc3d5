// dialect: wgpu
// results 0:0: u32
// prints: 12, then 7b; -4 and  0.50
// prints: 100% of 18446744073709551615 and -5
// The arguments are evaluated once, in order. Only Vulkan's validation layer shows the text.
enable wgpu_debug_printf;
@group(0) @binding(0) var<storage, read_write> results: array<u32>;

var<private> state = 1u;
fn next(digit: u32) -> u32 { state = 10 * state + digit; return state; }

@compute @workgroup_size(1)
fn main() {
  debugPrintf("%u, then %x; %d and %5.2f", next(2), next(3), -4i, 0.5f);
  debugPrintf("100%% of %lu and %ld", ~0lu, -5li);
  results[0] = state; // = u32 123
}
