// The functions and inputs of subgroups and quads.
enable subgroups;
@group(0) @binding(0) var<storage, read_write> results: array<u32, 8>;

@compute @workgroup_size(64)
fn main(
    @builtin(subgroup_invocation_id) lane: u32,
    @builtin(subgroup_size) size: u32,
    @builtin(subgroup_id) group: u32,
    @builtin(num_subgroups) groups: u32,
) {
    let x = lane + size + group + groups;
    results[0] = subgroupAdd(x) + subgroupExclusiveAdd(x) + subgroupInclusiveAdd(x);
    results[1] = subgroupMul(x) + subgroupExclusiveMul(x) + subgroupInclusiveMul(x);
    results[2] = subgroupAnd(x) + subgroupOr(x) + subgroupXor(x) + subgroupMin(x) + subgroupMax(x);
    results[3] = u32(subgroupAll(x > 1)) + u32(subgroupAny(x > 2)) + u32(subgroupElect());
    results[4] = subgroupBallot(x > 3).x + subgroupBroadcast(x, 1) + subgroupBroadcastFirst(x);
    results[5] = subgroupShuffle(x, 1) + subgroupShuffleXor(x, 2);
    results[6] = subgroupShuffleUp(x, 3) + subgroupShuffleDown(x, 4);
    results[7] = quadBroadcast(x, 1) + quadSwapX(x) + quadSwapY(x) + quadSwapDiagonal(x);
}
