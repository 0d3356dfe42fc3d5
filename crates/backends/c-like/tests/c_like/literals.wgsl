// The digits of each kind of literal, and constants that are made of them.
@fragment
fn main(@location(0) @interpolate(flat) i: u32) {
    var integers = array(0, 9, 10, -1, 2147483647, -2147483648);
    var words = vec2(0u, 4294967295u);
    var whole = array(0f, -0.0, -2.0, 999999.0, 1e6, 16777216.0);
    var other = array(0.1f, 1e-20, 1e30, 3.4028234663852886e38, -0x1.5c87fap-84);
    var same = array(true, true, true);
    var splat = vec3(2.5).zyx[i];
    var zero = vec4f();
    zero.w = -zero.z;
}
