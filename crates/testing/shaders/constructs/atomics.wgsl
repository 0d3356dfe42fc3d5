// Atomics, workgroup memory and barriers.
struct Counters { unsigned_count: atomic<u32>, signed_count: atomic<i32>, plain: u32 }
@group(0) @binding(0) var<storage, read_write> counters: Counters;
var<workgroup> tally: atomic<i32>;
var<workgroup> ticket: atomic<u32>;
var<workgroup> ready: bool;
var<workgroup> corner: vec4f;

@compute @workgroup_size(4, 2)
fn main() {
    let p = &counters.unsigned_count;
    atomicStore(p, atomicLoad(p) + 1);
    counters.plain = atomicAdd(p, 1) + atomicSub(p, 2) + atomicExchange(p, 3);
    atomicAnd(&tally, 4);
    atomicOr(&tally, 5);
    atomicXor(&tally, 6);
    atomicMax(&counters.signed_count, atomicMin(&tally, -7));
    workgroupBarrier();
    ready = atomicCompareExchangeWeak(p, 1, 2).exchanged;
    corner.x = f32(atomicCompareExchangeWeak(&tally, 3, 4).old_value);
    atomicCompareExchangeWeak(&counters.signed_count, 5, 6);
    atomicCompareExchangeWeak(&ticket, 7, 8);
    storageBarrier();
    counters.plain = u32(workgroupUniformLoad(&ready));
}
