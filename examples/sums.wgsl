// Each workgroup turns its own numbers into their running sums.
override width: u32;

@group(0) @binding(0) var<storage, read_write> numbers: array<u32>;
var<workgroup> copy: array<u32, width>;

// naga's own validator refuses a pointer parameter into a buffer. Chiaro lowers it.
fn add(total: ptr<storage, u32, read_write>, more: u32) {
    *total += more;
}

@compute @workgroup_size(width)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) at: u32) {
    copy[at] = numbers[id.x];
    workgroupBarrier();
    for (var before = 0u; before < at; before++) {
        add(&numbers[id.x], copy[before]);
    }
}
