//! Seeded random compute shaders that are valid, are deterministic and always terminate. The
//! interpreter gives the right results.
//!
//! They mix every type but `f16`, nested layouts, pointers in all address spaces, effects within
//! expressions, and every statement. Floats stay small whole numbers, so that no rounding differs. Some
//! indices are out of range, though never in a uniform buffer, so a target must clamp as
//! `min(u32(i), n - 1)`.

mod expressions;
mod module;
mod places;
mod shrink;
mod statements;
mod types;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::OnceLock;

use anyhow::{Context, Result, anyhow};
use fastrand::Rng;
use rayon::prelude::*;

use self::places::Variable;
use self::types::Type;
use super::{Buffer, Execution};
use crate::compile;
use crate::harness::interpreter;
use crate::runner::Runner;

/// How many programs a whole run has. A sample of one in N takes the first `COUNT / N`, rounded up.
const COUNT: u32 = 2000;

/// The interpreter's step limit. No generated program reaches it, but shrinking may remove the exit
/// from a loop, and such a program must be stopped.
const STEPS: u64 = 1_000_000;

/// Integers at which operations tend to go wrong. Only the first is zero.
const EDGES: [u32; 19] = [
    0,
    1,
    2,
    3,
    4,
    5,
    7,
    8,
    31,
    32,
    33,
    255,
    0x1_0000,
    0x7fff_ffff,
    0x8000_0000,
    0x8000_0001,
    0xffff_fffd,
    0xffff_fffe,
    0xffff_ffff,
];

impl Execution {
    /// Returns the random programs, with the interpreter's results. Those that `--case` chooses are
    /// also written to `target/random`.
    pub fn random(runner: &Runner) -> Result<Vec<Self>> {
        // Every suite of one run selects the same programs, so they are generated only once.
        static PROGRAMS: OnceLock<Result<Vec<Execution>>> = OnceLock::new();
        PROGRAMS.get_or_init(|| programs(runner)).as_ref().cloned().map_err(|it| anyhow!("{it:#}"))
    }

    /// Returns this random program with each local `var x: T;` written as `var x = T();`.
    #[must_use]
    pub fn with_explicit_zeros(&self) -> Self {
        let spell = |line: &str| match line.strip_suffix(';').and_then(|it| it.split_once(": ")) {
            Some((head, ty)) if head.trim_start().starts_with("var ") => {
                format!("{head} = {ty}();\n")
            }
            _ => format!("{line}\n"),
        };
        Self { wgsl: self.wgsl.lines().map(spell).collect(), ..self.clone() }
    }

    /// Returns this random program with the selector of each `switch` shifted right by a value from
    /// a buffer. The value is zero, but no compiler can know that.
    #[must_use]
    pub fn with_hidden_selectors(&self) -> Self {
        let hide = |line: &str| match line.strip_suffix(" & 3 {") {
            Some(head) => {
                let head = head.replacen("switch ", "switch (", 1);
                format!("{head} & 3) >> (results.count >> 31) {{\n")
            }
            None => format!("{line}\n"),
        };
        Self { wgsl: self.wgsl.lines().map(hide).collect(), ..self.clone() }
    }

    /// Writes a random program to `target/random`.
    pub fn save(&self, extension: &str) -> Result<()> {
        let path = crate::root().join(self.id.replace("tests", "target")).with_extension(extension);
        std::fs::create_dir_all(path.with_file_name(""))?;
        Ok(std::fs::write(path, &self.wgsl)?)
    }
}

fn programs(runner: &Runner) -> Result<Vec<Execution>> {
    let seeds = (0..COUNT.div_ceil(runner.sample.max(1))).into_par_iter();
    let cases: Vec<_> = seeds.filter(|&seed| runner.selects(&named(seed))).map(program).collect();
    if runner.filter.is_some() {
        cases.iter().try_for_each(|case| case.save("wgsl"))?;
    }
    cases.into_par_iter().map(with_results).collect()
}

fn named(seed: u32) -> Execution {
    Execution { id: format!("tests/random/{seed:04}"), ..Execution::default() }
}

fn program(seed: u32) -> Execution {
    let mut generator = Generator::new(seed);
    let (wgsl, [data, params]) = generator.module();
    let random = &mut generator.random;
    let words = (0..16).flat_map(|_| EDGES[random.usize(..EDGES.len())].to_le_bytes()).collect();
    let mut floats = |size: u32| {
        let count = size.next_multiple_of(16) / 4;
        (0..count).flat_map(|_| f32::from(random.i8(-6..=6)).to_le_bytes()).collect()
    };
    let contents = [
        ("storage", vec![0; 272]),
        ("storage", words),
        ("storage", floats(data)),
        ("uniform", floats(params)),
    ];
    let buffer = |(binding, (space, before)): (u32, (&str, _))| Buffer {
        binding,
        space: space.into(),
        before,
        ..Buffer::default()
    };
    Execution {
        wgsl,
        entry: "main".into(),
        workgroups: [1; 3],
        buffers: (0..).zip(contents).map(buffer).collect(),
        ..named(seed)
    }
}

fn with_results(mut case: Execution) -> Result<Execution> {
    let options = chiaro_interpreter::Options::default().with_step_limit(STEPS);
    let run = |module| interpreter::run(&case, &module, None, options);
    let memory = compile::parse(&case.wgsl).and_then(run).with_context(|| case.id.clone())?;
    for buffer in &mut case.buffers {
        buffer.after = memory[&buffer.place()].clone();
    }
    // A float zero may have either sign, so every word that reads as one may be 0 or -0. That hides
    // no wrong integer, as this buffer's integers are also hashed into the first buffer.
    let data = &mut case.buffers[2];
    let words = data.after.as_chunks().0.iter().enumerate();
    let zeros = words.filter(|&(_, &word)| f32::from_le_bytes(word) == 0.0);
    data.ranges = zeros.map(|(at, _)| (4 * at, "f32".into(), 0.0, 0.0)).collect();
    Ok(case)
}

/// A function that later ones may call.
#[derive(Clone)]
struct Function {
    name: String,
    params: Vec<Variable>,
    result: Option<Type>,
    /// The [roots](Variable::root) of the variables that it uses. A caller may not also pass a
    /// pointer into one of them, as WGSL forbids such aliasing.
    touched: BTreeSet<u32>,
    /// How many function bodies a call of it expands to when everything is inlined, its own
    /// included.
    cost: u32,
}

struct Generator {
    random: Rng,
    structs: Vec<Type>,
    /// Types that many variables have, so that they can be passed and assigned to each other.
    common: Vec<Type>,
    functions: Vec<Function>,
    /// The name of each helper, by its purpose and the name of its type.
    helpers: BTreeMap<(&'static str, String), String>,
    helper_text: String,
    /// A counter from which fresh names and roots are taken.
    count: u32,
    /// The names in each open scope, from the outermost in. A name that maps to `None` hides the
    /// same name in outer scopes, but may not be used itself.
    scopes: Vec<BTreeMap<String, Option<Variable>>>,
    /// The function that is being generated.
    current: Function,
}

impl Generator {
    fn new(seed: u32) -> Self {
        let (name, params, touched) = Default::default();
        Self {
            random: Rng::with_seed(seed.into()),
            structs: Vec::new(),
            common: Vec::new(),
            functions: Vec::new(),
            helpers: BTreeMap::new(),
            helper_text: String::new(),
            count: 0,
            scopes: Vec::new(),
            current: Function { name, params, result: None, touched, cost: 0 },
        }
    }

    fn chance(&mut self, percent: u32) -> bool {
        self.random.u32(..100) < percent
    }

    /// Picks one of the items at random. There must be at least one.
    fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.random.u32(..items.len() as u32) as usize].clone()
    }

    fn pick_any<T: Clone>(&mut self, items: &[T]) -> Option<T> {
        (!items.is_empty()).then(|| self.pick(items))
    }

    fn fresh(&mut self) -> String {
        self.count += 1;
        format!("n{}", self.count)
    }
}

#[test]
fn programs_are_valid_and_leave_a_trace() {
    for seed in 0..10 {
        let case = with_results(program(seed)).unwrap();
        assert_eq!(case.wgsl, program(seed).wgsl);
        assert_ne!(case.buffers[0].after, case.buffers[0].before);
    }
}
