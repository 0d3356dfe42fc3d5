struct Data { count: atomic<u32>, items: array<vec4f> }

@group(0) @binding(0) var<storage, read_write> data: Data;
@group(0) @binding(1) var<storage> bytes: buffer<64>;

fn pointers(p: ptr<function, array<i32, 2>>, i: u32) {
    let element = &(*p)[i];
    *element += p[0];
    atomicAdd(&data.count, arrayLength(&data.items));
}

fn swizzles(i: u32) {
    var v: vec3f;
    v.zx = vec2(1, 2);
    v.zyx *= 2;
    v.zy.x = v.xxy.yz.y;
    v.zx[1] = 3;
    v.zx[i] = 4;
    v.zyx.xy = v.xy;
}

fn smaller(p: ptr<storage, buffer<32>>, q: ptr<storage, buffer>) -> u32 {
    return *bufferView<u32>(p, 28) + bufferArrayView<array<u32>>(q, 4, 8)[1] + bufferLength(q);
}

fn views() -> u32 { return smaller(&bytes, &bytes); }
