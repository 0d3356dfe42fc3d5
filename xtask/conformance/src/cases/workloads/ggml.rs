//! Operations of ggml on tensors of seeded numbers. Each list of parameters is in the order of its
//! shader's `Params`.

use anyhow::Result;
use chiaro_ir::{Literal, Scalar};
use fastrand::Rng;

use super::{Resource, Step, Workload, words, zeros};
use crate::cases::extensions::values;

/// The shader, its workgroups, its bindings and its parameters.
const OPERATIONS: [(&str, u32, &str, &str); 11] = [
    // 6 rows of 700, in 3 planes of 2.
    ("ggml/cumsum_0", 6, "floats out>4000 params", "u32 3 5 700"),
    ("ggml/argmax_0", 6, "floats out>6 params", "u32 3 5 700"),
    ("ggml/sum_rows_0", 6, "floats out>6 params", "u32 3 5 700 1400 4200 700 2 3"),
    (
        "ggml/row_norm_0",
        6,
        "floats out>4000 params",
        "u32 3 5 700 1400 4200 700 1400 4200 700 2 3 f32 1e-5",
    ),
    ("ggml/unary_0", 17, "floats out>4000 params", "u32 4200 3 5 1 700 1400 4200 700 2 3"),
    (
        "ggml/argsort_0",
        18,
        "floats out>4000 params",
        "u32 3 5 700 1400 4200 700 1400 4200 700 2 3 700 256 3 6",
    ),
    (
        "ggml/soft_max_0",
        6,
        "floats halves other_floats out>4000 params",
        "u32 3 2 1 5 700 1400 4200 700 1400 1400 700 1400 4200 700 2 3 1 1 f32 0.5 8 2 0.25 0.5",
    ),
    // 24 rows of 64, of which the first 48 turn.
    (
        "ggml/rope_0",
        3,
        "floats indices other_floats out>1500 params",
        "u32 0 0 0 0 64 256 1536 64 256 1536 768 64 4 6 48 2 f32 0.68 1.1 0.5 0.7 3 17 u32 0 x5",
    ),
    // A matrix of 40 by 72 times one of 72 by 36, twice.
    (
        "ggml/mul_mat_reg_tile_0",
        8,
        "halves floats out>2800 params",
        "u32 0 0 0 40 36 72 72 72 2880 2592 5760 5184 2 1 1 1",
    ),
    // 8 rows, each one block of 256 numbers in 210 bytes.
    (
        "ggml/get_rows_3",
        1,
        "halves indices out>1900 params",
        "u32 0 0 0 1 8 8 1 8 8 256 2048 2048 32 8 1 1 1 1",
    ),
    // 8 rows of 128, each quantized to 4 blocks of 18 bytes.
    (
        "ggml/set_rows_quant_0",
        1,
        "floats indices out>140 params",
        "u32 0 0 0 128 1024 1024 1 8 8 4 32 32 128 8 1 1 1 1",
    ),
];

const COUNT: usize = 8192;

pub(super) fn workloads() -> Result<Vec<Workload>> {
    let workload = |(seed, (shader, workgroups, bindings, params))| {
        let mut random = Rng::with_seed(seed);
        let mut indices: Vec<u32> = (0..8).collect();
        random.shuffle(&mut indices);
        let mut floats = |scalar: Scalar| {
            let bytes = (0..COUNT).flat_map(|_| {
                let bits = Literal::from_f64(scalar, 4.0 * random.f64() - 2.0).to_bits();
                bits.to_le_bytes().into_iter().take(scalar.size() as usize)
            });
            Resource::Storage(bytes.collect())
        };
        let resources = [
            ("floats", floats(Scalar::F32)),
            ("other_floats", floats(Scalar::F32)),
            ("halves", floats(Scalar::F16)),
            ("indices", Resource::Storage(words(indices))),
            ("out", zeros(COUNT)),
            ("params", Resource::Uniform(values::bytes(params)?)),
        ];
        let steps = vec![Step { shader, workgroups: [workgroups, 1, 1], bindings }];
        Ok(Workload { resources: resources.into(), steps })
    };
    (0..).zip(OPERATIONS).map(workload).collect()
}
