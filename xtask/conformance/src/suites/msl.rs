//! Checks that MSL is valid C++ against our `metal_stdlib`, uses only names that Metal has, and
//! computes the right bytes.

use std::collections::BTreeSet;

use anyhow::{Context, Result, bail, ensure};
use chiaro_ir::{AddressSpace, CallGraph, Module, Stage};
use chiaro_msl_writer::{Options, Output};
use chiaro_transform::Pipeline;

use crate::cases::{self, Execution, Shader};
use crate::compile;
use crate::harness::clang::{self, Checker, Clang, Fragment};
use crate::harness::rasterizer;
use crate::runner::{Results, Runner, Suite, Verdict};

pub(super) const HEADER: Suite = Suite {
    name: "metal-header",
    summary: "our metal_stdlib accepts the MSL that Tint writes",
    quick_sample: 16,
    run: |runner| {
        let checker = Checker::new()?;
        runner.batches(&tint_files(runner)?, 200, |files| {
            Ok(bisect(files, &|files| {
                let programs = files
                    .iter()
                    .flat_map(|file| file.wgsl.split("#include <metal_stdlib>").skip(1));
                checker.check(&programs.collect::<Vec<_>>())?;
                Ok(vec![Verdict::Pass; files.len()])
            }))
        })
    },
};

pub(super) const VALID: Suite = Suite {
    name: "msl-clang",
    summary: "clang accepts the MSL of every valid shader, and each word in it is Metal's",
    quick_sample: 8,
    run: |runner| valid(runner, &Shader::valid(runner)?),
};

pub(super) const RUN: Suite = Suite {
    name: "msl-run",
    summary: "the execution cases, as MSL through clang",
    quick_sample: 16,
    run: |runner| through_clang(runner, &Execution::with_scenes(runner)?),
};

pub(super) const FETCH: Suite = Suite {
    name: "msl-fetch",
    summary: "those of them that have pixel local storage or `@color`",
    quick_sample: 1,
    run: |runner| {
        let mut cases = Execution::with_scenes(runner)?;
        cases
            .retain(|case| case.scene.draw.as_ref().is_some_and(|draw| draw.pixel_local.is_some()));
        through_clang(runner, &cases)
    },
};

pub(super) const UNPACKED: Suite = Suite {
    name: "msl-unpacked",
    summary: "without packed-vec3 the padding cases give wrong bytes, so clang can see that fault",
    quick_sample: 1,
    run: |runner| {
        let (clang, mut cases) = (Clang::new()?, Execution::all(runner)?);
        cases.retain(|case| {
            ["mat3-store-column-stride", "vec3-array-compound-assign"]
                .iter()
                .any(|name| case.id.contains(name))
                || (case.test.contains("padding")
                    && ["vec3", "mat3x3"].iter().any(|ty| case.test.contains(ty)))
        });
        let invert = |verdict| match verdict {
            Verdict::Fail(why) if why.contains("the bytes from") => Verdict::Pass,
            Verdict::Pass => Verdict::Fail("the bytes are right even without the pass".into()),
            other => other,
        };
        runner.batches(&cases, 60, |cases| {
            let compile = |case: &_| last_stage(case, Some("packed-vec3"));
            Ok(run(&clang, cases, compile).into_iter().map(invert).collect())
        })
    },
};

pub(super) fn valid(runner: &Runner, shaders: &[Shader]) -> Result<Results> {
    let choose = |shader: &Shader, module: &_| (shader.options(module, None), Options::default());
    valid_with(runner, shaders, choose, 1)
}

/// Chooses the options for a shader.
type Choose = fn(&Shader, &Module) -> (chiaro_lowering::Options, Options);

/// Like [`valid`], with other options. The names are the same, so no shader is checked alone.
pub(super) fn valid_in_batches(
    runner: &Runner,
    shaders: &[Shader],
    choose: Choose,
) -> Result<Results> {
    valid_with(runner, shaders, choose, 100)
}

fn valid_with(
    runner: &Runner,
    shaders: &[Shader],
    choose: Choose,
    own_batch: usize,
) -> Result<Results> {
    let (checker, known) = (Checker::new()?, known_words(runner)?);
    let check = |shaders: &[&Shader]| {
        let texts: Vec<_> = shaders.iter().map(|shader| text_of(shader, choose)).collect();
        checker.check(&texts.iter().flatten().flatten().map(String::as_str).collect::<Vec<_>>())?;
        let verdict = |text: &Result<Option<String>>| match (text, &known) {
            (Err(error), _) => Verdict::Fail(format!("{error:#}")),
            (Ok(Some(text)), Some(known)) => {
                check_words(&clang::without_strings(text), known).into()
            }
            _ => Verdict::Pass,
        };
        Ok(texts.iter().map(verdict).collect())
    };
    let (own, corpus): (Vec<_>, Vec<_>) =
        shaders.iter().cloned().partition(|it| it.id.starts_with("tests/"));
    let alone = runner.batches(&own, own_batch, |shader| Ok(bisect(shader, &check)))?;
    Ok([alone, runner.batches(&corpus, 100, |shaders| Ok(bisect(shaders, &check)))?].concat())
}

pub(super) fn through_clang(runner: &Runner, cases: &[Execution]) -> Result<Results> {
    let clang = Clang::new()?;
    runner.batches(cases, 50, |cases| Ok(run(&clang, cases, |case| last_stage(case, None))))
}

/// Like [`through_clang`], but first checks each case's address spaces, which a run ignores.
pub(super) fn checked_through_clang(runner: &Runner, cases: &[Execution]) -> Result<Results> {
    let (checker, clang) = (Checker::new()?, Clang::new()?);
    runner.batches(cases, 50, |cases| {
        Ok(bisect(cases, &|cases| {
            let outputs = cases.iter().map(|case| last_stage(case, None));
            let outputs = outputs.collect::<Result<Vec<_>>>()?;
            checker.check(&outputs.iter().map(|it| it.text.as_str()).collect::<Vec<_>>())?;
            Ok(run(&clang, cases, |case| last_stage(case, None)))
        }))
    })
}

/// Checks all the cases at once. If that fails, it checks each half in the same way, until it has
/// found the cases at fault.
pub(super) fn bisect<C>(
    cases: &[C],
    check: &impl Fn(&[C]) -> Result<Vec<Verdict>>,
) -> Vec<Verdict> {
    match check(cases) {
        Ok(verdicts) => verdicts,
        Err(error) if cases.len() < 2 => vec![Verdict::Fail(format!("{error:#}")); cases.len()],
        Err(_) => {
            cases.chunks(cases.len().div_ceil(2)).flat_map(|half| bisect(half, check)).collect()
        }
    }
}

fn tint_files(runner: &Runner) -> Result<Vec<Shader>> {
    let Some(corpus) = &runner.corpus else { return Ok(Vec::new()) };
    let load = |path: std::path::PathBuf| {
        Ok(Shader {
            id: path.strip_prefix(corpus)?.display().to_string(),
            wgsl: std::fs::read_to_string(&path)?,
        })
    };
    cases::files(&corpus.join("metal"), ".metal")?.into_iter().map(load).collect()
}

/// Compiles a shader to MSL. Returns `None` if it is rightly refused for `@subgroup_size`, which
/// Metal cannot express.
fn text_of(shader: &Shader, choose: Choose) -> Result<Option<String>> {
    let module = compile::parse(&shader.wgsl)?;
    let (shared, own) = choose(shader, &module);
    match chiaro_msl_writer::compile(module, &shared, &own, &mut compile::pipeline()) {
        Ok(_) if shader.wgsl.contains("@subgroup_size") => {
            bail!("`@subgroup_size` was not refused")
        }
        Ok(output) => Ok(Some(output.text)),
        Err(error) if error.message().contains("`@subgroup_size`") => Ok(None),
        Err(error) => Err(compile::describe(&error, &shader.wgsl)),
    }
}

/// The identifiers of a text, each with the text before it and after it.
fn words(text: &str) -> impl Iterator<Item = (&str, &str, &str)> {
    let words = text
        .split(|c: char| !c.is_ascii_alphanumeric() && c != '_')
        .filter(|word| !word.is_empty());
    words.map(move |word| {
        let start = word.as_ptr() as usize - text.as_ptr() as usize;
        (&text[..start], word, &text[start + word.len()..])
    })
}

/// Collects the identifiers that Metal is known to have: those in Tint's MSL, and those that
/// `specified.txt` lists with their section of Apple's specification. Returns `None` without the
/// corpus.
pub(super) fn known_words(runner: &Runner) -> Result<Option<BTreeSet<String>>> {
    let listed = include_str!("../../tools/metal/specified.txt")
        .lines()
        .filter(|line| !line.starts_with('#'));
    let mut known: BTreeSet<_> =
        listed.filter_map(|line| line.split(' ').next()).map(String::from).collect();
    for file in tint_files(runner)? {
        known.extend(
            words(&file.wgsl)
                .map(|(_, word, _)| word)
                .collect::<BTreeSet<_>>()
                .into_iter()
                .map(String::from),
        );
    }
    Ok(runner.corpus.is_some().then_some(known))
}

/// Each attribute, enumerator and function must be known, or be defined in the text.
pub(super) fn check_words(text: &str, known: &BTreeSet<String>) -> Result<()> {
    let is_at_margin =
        |before: &str| !before.rsplit('\n').next().unwrap_or_default().starts_with([' ', '[']);
    let mut defined = BTreeSet::new();
    for (before, word, after) in words(text) {
        let is_use = before.ends_with("[[") || before.ends_with("::") || after.starts_with('(');
        if is_use
            && is_at_margin(before)
            && !before[before.rfind('\n').unwrap_or(0)..].contains(['(', '='])
        {
            defined.insert(word);
        }
        ensure!(
            !is_use || known.contains(word) || defined.contains(word),
            "nothing shows that Metal has `{word}`"
        );
    }
    Ok(())
}

/// Runs the MSL that `compile` makes of each case. All dispatches are linked into one executable,
/// and each draw gets its own.
pub(super) fn run(
    clang: &Clang,
    cases: &[&Execution],
    compile: impl Fn(&Execution) -> Result<Output>,
) -> Vec<Verdict> {
    let (mut verdicts, mut kernels) = (Vec::new(), Vec::new());
    for &case in cases {
        verdicts.push(match compile(case) {
            Err(error) => Some(Verdict::Fail(format!("{error:#}"))),
            Ok(_) if !case.scene.textures.is_empty() => {
                Some(Verdict::Apart("the header only declares textures".into()))
            }
            Ok(_) if case.needs_spirv_1_4() => {
                Some(Verdict::Apart("the header only declares rays and meshes".into()))
            }
            Ok(output) if case.scene.draw.is_some() => Some(draw(clang, case, &output).into()),
            Ok(output) => {
                kernels.push((case, output));
                None
            }
        });
    }
    let together = |kernels: &[_]| dispatch(clang, kernels);
    let mut ran =
        if kernels.is_empty() { Vec::new() } else { bisect(&kernels, &together) }.into_iter();
    verdicts.into_iter().filter_map(|verdict| verdict.or_else(|| ran.next())).collect()
}

/// The MSL of a case's kernel or fragment function.
pub(super) fn last_stage(case: &Execution, without: Option<&'static str>) -> Result<Output> {
    let mut outputs = case.compile(|module, options, pipeline| {
        let mut reduced = without.map(|pass| Pipeline::new().without(pass));
        let pipeline = reduced.as_mut().unwrap_or(pipeline);
        chiaro_msl_writer::compile(module, options, &Default::default(), pipeline)
    })?;
    outputs.pop().context("no entry point")
}

pub(super) fn dispatch(clang: &Clang, kernels: &[(&Execution, Output)]) -> Result<Vec<Verdict>> {
    let starts: Vec<_> = kernels.iter().map(|(_, output)| clang::kernel_start(output)).collect();
    let programs = kernels.iter().zip(&starts).map(|((_, it), start)| (&*it.text, &**start));
    let executable = clang.link(&programs.collect::<Vec<_>>())?;
    let judge = |(at, (case, output)): (_, &(&Execution, _))| {
        executable.dispatch(at, case, output).and_then(|memory| case.judge(&memory)).into()
    };
    Ok(kernels.iter().enumerate().map(judge).collect())
}

pub(super) fn draw(clang: &Clang, case: &Execution, output: &Output) -> Result<Verdict> {
    let draw = case.scene.draw.as_ref().context("no draw")?;
    let module = compile::parse(&case.wgsl)?;
    if !rasterizer::can_draw(draw, &module) {
        return Ok(Verdict::Apart("one invocation cannot show it".into()));
    }
    if writes_in_vertex_shader(&module) {
        return Ok(Verdict::Apart("only the fragment function is run".into()));
    }
    Ok(match Fragment::new(output) {
        Ok(fragment) => case.judge(&fragment.draw(clang, case)?).into(),
        Err(why) => Verdict::Apart(why.to_string()),
    })
}

fn writes_in_vertex_shader(module: &Module) -> bool {
    let graph = CallGraph::new(module);
    let globals = module.entry_points_of(Stage::Vertex).flat_map(|it| graph.reachable_globals(it));
    let mut types = globals.map(|global| module.global_type(global));
    types.any(|ty| ty.space() == Some(AddressSpace::Storage) && ty.access().can_write())
}

#[test]
fn an_unknown_function_or_attribute_is_found() {
    let known = BTreeSet::from(["sin".to_owned()]);
    assert!(check_words("float f(float x) {\n    return f(sin(x));\n}", &known).is_ok());
    assert!(check_words("float f(float x) {\n    return sine(x);\n}", &known).is_err());
    assert!(check_words("struct S {\n    float x [[smooth]];\n};", &known).is_err());
}
