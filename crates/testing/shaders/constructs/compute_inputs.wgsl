// The built-in inputs of a compute shader.
struct Place { @builtin(workgroup_id) group: vec3u, @builtin(num_workgroups) groups: vec3u }
@group(0) @binding(0) var<storage, read_write> result: vec3u;

@compute @workgroup_size(4, 3, 2)
fn main(
    place: Place,
    @builtin(local_invocation_id) local: vec3u,
    @builtin(local_invocation_index) index: u32,
    @builtin(global_invocation_id) global: vec3u,
) {
    result = place.group + place.groups + local + index + global;
}
