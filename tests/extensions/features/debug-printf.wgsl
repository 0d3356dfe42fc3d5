// dialect: wgpu
// expect: accept
enable wgpu_debug_printf;

@compute @workgroup_size(4)
fn main(@builtin(local_invocation_index) index: u32) {
  debugPrintf("invocation %u", index);
}
