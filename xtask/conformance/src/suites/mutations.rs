//! Chiaro and Dawn must agree on shaders of the corpus with a token or two changed.

use anyhow::{Result, anyhow};
use fastrand::Rng;

use super::verdicts::Validation;
use crate::cases::Shader;
use crate::compile;
use crate::harness::dawn;
use crate::runner::{Case, Results, Runner, Suite, Verdict};

pub(super) const MUTATIONS: Suite = Suite {
    name: "mutations",
    summary: "Dawn's verdict on seeded mutations of the corpus",
    quick_sample: 20,
    run,
};

const COUNT: u64 = 60_000;
const MAX_SOURCE: usize = 4000;

/// The tokens that mutations put in, with one kind on each line. Tokens of one kind can often
/// replace each other, so that the mutant still parses.
const KINDS: &str = "\
0 1 2 3 4 -1 16 32 255 1u 0u 32u 2i 0.0 1.5 2f 1h 1e38 1e39 0x7fffffff 0x80000000 4294967296 0x1p-149f 01 true false
+ - * / % & | ^ << >> && || == != < <= > >= ! ~
= += -= *= /= %= &= |= ^= <<= >>= ++ --
i32 u32 f32 f16 bool vec2 vec3 vec4 vec2f vec3i vec4u vec3h mat2x2 mat3x2f mat4x4 array atomic ptr buffer sampler
var let const override alias
function private workgroup uniform storage immediate read write read_write
if else for while loop switch case default break continue continuing return discard const_assert _
x y z w r a xy zyx rgba xg
vertex fragment compute location builtin group binding id size align invariant interpolate must_use workgroup_size
abs min max clamp select dot length sign pow ldexp frexp bitcast dpdx arrayLength workgroupBarrier subgroupAdd
( ) [ ] { } , ; : . @ ->";

struct Mutant {
    id: String,
    wgsl: String,
    change: String,
}

impl Case for Mutant {
    fn id(&self) -> &str {
        &self.id
    }
}

fn run(runner: &Runner) -> Result<Results> {
    let Some(corpus) = &runner.corpus else { return Ok(Results::new()) };
    dawn::require()?;
    let mut pools: [Vec<String>; 3] = Default::default();
    pools[0]
        .extend(Shader::load(corpus, &["tint", "samples"])?.into_iter().map(|shader| shader.wgsl));
    // Most validation cases test a builtin function, so the others get a pool of their own.
    for case in Validation::all(runner)? {
        pools[1 + usize::from(case.test().contains("builtin/"))].push(case.wgsl);
    }
    // Dawn's npm package has no adapter that supports the Chromium extensions.
    pools.iter_mut().for_each(|pool| {
        pool.retain(|wgsl| wgsl.len() <= MAX_SOURCE && !wgsl.contains("chromium"))
    });
    let blank = (0..COUNT).map(|seed| {
        (seed, Mutant { id: format!("{seed:05}"), wgsl: String::new(), change: String::new() })
    });
    let mutants = blank.filter(|(_, mutant)| runner.selects(mutant)).map(|(seed, mutant)| {
        let mut rng = Rng::with_seed(seed);
        let pool = &pools[[0, 0, 1, 1, 2][rng.u32(..5) as usize]];
        let (wgsl, change) = mutate(&pool[rng.u32(..pool.len() as u32) as usize], &mut rng);
        Mutant { wgsl, change, ..mutant }
    });
    runner.batches(&mutants.collect::<Vec<_>>(), 1000, |batch| {
        let answers =
            dawn::check(&batch.iter().map(|mutant| mutant.wgsl.as_str()).collect::<Vec<_>>())?;
        Ok(batch.iter().zip(answers).map(|(mutant, answer)| compare(mutant, answer)).collect())
    })
}

fn compare(Mutant { wgsl, change, .. }: &Mutant, dawn: Result<(), String>) -> Verdict {
    let ours =
        std::panic::catch_unwind(|| chiaro_wgsl_reader::parse(wgsl).map(|parsed| parsed.module));
    let outcome = match (ours, dawn) {
        (Err(_), _) => Err(anyhow!("a panic")),
        (_, Err(why)) if why.starts_with(dawn::CRASH) => return Verdict::Apart(why),
        (Ok(Err(_)), Err(_)) => Ok(()),
        (Ok(Ok(module)), Ok(())) => {
            module.verify().map_err(|error| compile::describe(&error, wgsl).context("invalid IR"))
        }
        (Ok(Ok(_)), Err(why)) => Err(anyhow!("only Dawn refuses: {why}")),
        (Ok(Err(errors)), Ok(())) => {
            Err(compile::describe(compile::first_error(&errors), wgsl)
                .context("only Chiaro refuses"))
        }
    };
    outcome.map_err(|error| anyhow!("{error:#}\nafter {change}:\n{wgsl}")).into()
}

/// Splits a source into tokens and the blank space between them, and drops line comments. It only
/// approximates WGSL's lexer, which is enough for mutations.
fn split(source: &str) -> Vec<&str> {
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let (mut rest, mut pieces) = (source, Vec::new());
    while let Some(first) = rest.chars().next() {
        let until = |ends: &dyn Fn(char) -> bool| rest.find(ends).unwrap_or(rest.len());
        let length = match first {
            '/' if rest.starts_with("//") => until(&|c| c == '\n'),
            '0'..='9' => until(&|c| !is_word(c) && c != '.'),
            _ if is_word(first) => until(&|c| !is_word(c)),
            _ if first.is_whitespace() => until(&|c| !c.is_whitespace()),
            _ => {
                let operators =
                    KINDS.lines().skip(1).take(2).flat_map(str::split_whitespace).chain(["->"]);
                operators
                    .filter(|operator| rest.starts_with(operator))
                    .map(str::len)
                    .max()
                    .unwrap_or(first.len_utf8())
            }
        };
        pieces.extend((!rest.starts_with("//")).then_some(&rest[..length]));
        rest = &rest[length..];
    }
    pieces
}

/// Returns the source with a token or two changed, and a description of the changes.
fn mutate(source: &str, rng: &mut Rng) -> (String, String) {
    let mut pieces = split(source);
    let all: Vec<_> = (0..pieces.len()).filter(|&at| !pieces[at].trim().is_empty()).collect();
    let is_name = |token: &str| token.starts_with(char::is_alphabetic);
    let names: Vec<_> = all.iter().map(|&at| pieces[at]).filter(|token| is_name(token)).collect();
    let pick = |rng: &mut Rng, tokens: &[usize]| {
        tokens.get(rng.u32(..tokens.len().max(1) as u32) as usize).copied()
    };
    let kind_of = |token: &str| match token.starts_with(|c: char| c.is_ascii_digit()) {
        true => KINDS.lines().next(),
        false => KINDS.lines().find(|kind| kind.split(' ').any(|known| known == token)),
    };
    let words: Vec<_> =
        all.iter().copied().filter(|&at| kind_of(pieces[at]) != KINDS.lines().last()).collect();
    let mut changes = Vec::new();
    for _ in 0..1 + u32::from(rng.u32(..5) == 0) {
        let how = rng.u32(..10);
        let Some(at) = pick(rng, if how < 3 { &all } else { &words }) else { break };
        let old = pieces[at];
        let mut any = |tokens: Vec<_>| tokens[rng.u32(..tokens.len() as u32) as usize];
        match (how, kind_of(old)) {
            (0, _) => pieces[at] = "",
            (1, _) => pieces.swap(at, all.iter().copied().find(|&next| next > at).unwrap_or(at)),
            (2, _) => pieces[at] = any(KINDS.split_whitespace().collect()),
            (_, Some(kind)) => pieces[at] = any(kind.split(' ').collect()),
            _ => pieces[at] = any(names.iter().copied().chain(["_"]).collect()),
        }
        changes.push(format!("`{old}` became `{}`", pieces[at]));
    }
    (pieces.concat(), changes.join(" and "))
}
