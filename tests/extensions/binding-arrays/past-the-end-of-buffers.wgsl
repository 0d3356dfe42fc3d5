// dialect: wgpu
// storage 0:0: u32 2 3 1000000 0xffffffff
// after 0:0: u32 1 1 1 1
// storage 1:0[0]: u32 7 7 7 7
// storage 1:0[1]: u32 7 7
// storage 1:0[2]: u32 666 x4
// storage 1:0[3]: u32 666 x4
// The host binds four buffers, and the shader declares two. It writes what those two already hold,
// so any change is a write outside them. The index within the element is past the end too.
// unsafe with naga: it takes `arrayLength` of an element whose index it has not checked
enable wgpu_binding_array;
struct List { items: array<u32> }
@group(0) @binding(0) var<storage, read_write> choices: array<u32>;
@group(1) @binding(0) var<storage, read_write> lists: binding_array<List, 2>;

@compute @workgroup_size(4)
fn main(@builtin(local_invocation_index) index: u32) {
  let choice = choices[index];
  let item = lists[choice].items[choice];
  lists[choice].items[index] = 7;
  choices[index] = u32(item == 0 || item == 7);
}
