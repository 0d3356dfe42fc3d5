//! Times each stage of the compiler alone, on the corpus's real shaders, or on the examples if
//! there is no corpus.

use chiaro::{Options, Shader, Target};
use criterion::{Criterion, Throughput, criterion_group, criterion_main};

fn stages(criterion: &mut Criterion) {
    let real = chiaro_bench::read_all(&chiaro_bench::default_corpus().join("bench/real"));
    for input in
        real.or_else(|_| chiaro_bench::read_all(&chiaro_bench::root().join("examples"))).unwrap()
    {
        let (shader, options) = (Shader::from_wgsl(&input.source).unwrap(), Options::default());
        let mut group = criterion.benchmark_group(&input.name);
        group.throughput(Throughput::Bytes(input.source.len() as u64));
        group.bench_function("lexer", |b| {
            b.iter(|| chiaro_wgsl_reader::count_tokens(&input.source))
        });
        group.bench_function("front end", |b| b.iter(|| Shader::from_wgsl(&input.source)));
        group.bench_function("verifier", |b| b.iter(|| shader.module().verify()));
        for &target in
            Target::ALL.iter().filter(|&&target| shader.compile(target, &options).is_ok())
        {
            group.bench_function(target.name(), |b| b.iter(|| shader.compile(target, &options)));
        }
    }
}

criterion_group!(benches, stages);
criterion_main!(benches);
