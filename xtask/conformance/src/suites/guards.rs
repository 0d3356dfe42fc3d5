//! Without a guard or a mark, the case that tests it gives wrong bytes. So that case can fail.

use anyhow::{Context, Result, bail, ensure};
use chiaro_transform::Pipeline;

use super::spirv;
use crate::cases::Execution;
use crate::harness::vulkan;
use crate::runner::Suite;

/// A case of `tests/extensions`, and the pass that it cannot do without.
const NEEDS: [(&str, &str); 6] = [
    ("binding-arrays/past-the-end.wgsl", "robustness"),
    ("binding-arrays/past-the-end-of-buffers.wgsl", "robustness"),
    ("binding-arrays/samplers.wgsl", "non-uniform-indices"),
    ("binding-arrays/textures.wgsl", "non-uniform-indices"),
    ("rays/invalid-rays.wgsl", "ray-query-guard"),
    ("rays/misused-candidates.wgsl", "ray-query-guard"),
];

pub(super) const GUARDS: Suite = Suite {
    name: "planted-extensions",
    summary: "without its pass, a case of binding arrays or ray queries gives wrong bytes",
    quick_sample: 1,
    run: |runner| {
        vulkan::require()?;
        let all = Execution::extensions()?;
        let find = |(name, _)| all.iter().find(|it| it.id.ends_with(name)).cloned().context(name);
        runner.each(&NEEDS.map(find).into_iter().collect::<Result<Vec<_>>>()?, fails_without_pass)
    },
};

fn fails_without_pass(case: &Execution) -> Result<()> {
    let &(_, pass) = NEEDS.iter().find(|it| case.id.ends_with(it.0)).context("no pass")?;
    let mut case = case.clone();
    if pass == "robustness" {
        // An index past the four elements that are bound would crash the driver.
        for index in case.buffers[0].before.as_chunks_mut().0 {
            *index = u32::from_le_bytes(*index).min(3).to_le_bytes();
        }
    }
    spirv::run(&case, false).context("with the pass")?;
    let is_marks = pass == "non-uniform-indices";
    let mut outputs = case.compile(|module, options, _| {
        // The back end demands the marks, so those are taken out of its output instead.
        let mut pipeline = if is_marks { Pipeline::new() } else { Pipeline::new().without(pass) };
        chiaro_spirv_writer::compile(module, options, &Default::default(), &mut pipeline)
    })?;
    if is_marks {
        outputs[0].words = without_marks(&outputs[0].words);
    }
    let Err(error) = spirv::run_outputs(&case, outputs) else {
        bail!("the bytes are right even without `{pass}`");
    };
    let is_wrong = |words| format!("{error:#}").contains(words);
    ensure!(
        is_wrong("the bytes from") || is_wrong("the f32 at"),
        "it fails for another reason: {error:#}"
    );
    Ok(())
}

/// A SPIR-V module without its `OpDecorate … NonUniform`.
fn without_marks(words: &[u32]) -> Vec<u32> {
    const DECORATE: u32 = 3 << 16 | 71;
    const NON_UNIFORM: u32 = 5300;
    let (header, mut rest) = words.split_at(5);
    let mut kept = header.to_vec();
    while let Some(first) = rest.first() {
        let (instruction, after) = rest.split_at(*first as usize >> 16);
        if !matches!(instruction, [DECORATE, _, NON_UNIFORM]) {
            kept.extend(instruction);
        }
        rest = after;
    }
    kept
}
