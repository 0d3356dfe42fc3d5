//! Runs random orders and subsets of all passes, and then compiles the result for each target.
//!
//! Each step must either be refused, with a message that names the two passes in conflict, or give
//! a module that verifies and does what the shader did. Once a pass has removed a hazard, no later
//! pass may bring it back.

mod host;
mod passes;
#[cfg(test)]
mod tests;

use anyhow::{Context, Result, bail, ensure};
use chiaro_diagnostic::Diagnostic;
use chiaro_interpreter::Options;
use chiaro_ir::Module;
use chiaro_transform::Pipeline;
use fastrand::Rng;

use self::host::Host;
use self::passes::Pass;
use crate::compile;

pub use passes::names as pass_names;

const SHADERS: &[(&str, &str)] = &[
    (include_str!("../../../tests/orders/compute.wgsl"), "main"),
    (include_str!("../../../tests/orders/draw.wgsl"), "place"),
    (include_str!("../../../tests/orders/draw.wgsl"), "paint"),
    (include_str!("../../../tests/orders/drivers.wgsl"), "main"),
    (include_str!("../../../tests/orders/pixel.wgsl"), "main"),
    (include_str!("../../../tests/orders/numbers.wgsl"), "main"),
    (include_str!("../../../tests/orders/arrays.wgsl"), "main"),
    (include_str!("../../../tests/orders/switches.wgsl"), "main"),
    (include_str!("../../../tests/orders/meshes.wgsl"), "choose"),
    (include_str!("../../../tests/orders/meshes.wgsl"), "build"),
    (include_str!("../../../tests/orders/meshes.wgsl"), "paint"),
    (include_str!("../../../tests/orders/foreign.ir"), "main"),
];
const MAX_PASSES: usize = 30;

/// The result of the order of passes that one seed chose. An output is `None` if its target refused
/// the order.
#[derive(Default)]
pub struct Outcome {
    /// The passes that changed the module.
    pub changed: Vec<&'static str>,
    /// How many passes and targets refused to run because of the order.
    pub refusals: usize,
    /// The module after the passes, compiled to SPIR-V.
    pub spirv: Option<chiaro_spirv_writer::Output>,
    /// The module after the passes, compiled to MSL.
    pub msl: Option<chiaro_msl_writer::Output>,
    /// The module after the passes, compiled to HLSL.
    pub hlsl: Option<chiaro_hlsl_writer::Output>,
    /// The module after the passes, compiled to GLSL.
    pub glsl: Option<chiaro_glsl_writer::Output>,
}

/// Runs the passes that `seed` chooses, and then each target. An error lists the passes that ran.
pub fn run(seed: u64) -> Result<Outcome> {
    let (source, entry_point) = SHADERS[seed as usize % SHADERS.len()];
    let is_ir = source.contains("fn $");
    let text = if is_ir { source.to_owned() } else { compile::parse(source)?.to_string() };
    let text = text.replace("array<i32, 5>", "array<i32, 5, stride 16>");
    let module = Module::parse(&text)?;
    let can_run =
        module.check_extensions("the interpreter", chiaro_interpreter::EXTENSIONS).is_ok();
    let mut trial = Trial {
        host: can_run.then(|| Host::new(&module, entry_point)).transpose()?,
        original: module.clone(),
        module,
        entry_point,
        checks: Options::default(),
        order: Vec::new(),
        outcome: Outcome::default(),
    };
    let rng = &mut Rng::with_seed(seed);
    let result = (0..rng.usize(1..=MAX_PASSES))
        .try_for_each(|_| trial.step(&passes::random(rng, entry_point)))
        .and_then(|()| trial.compare(&trial.module, &trial.checks))
        .and_then(|()| trial.targets());
    result.with_context(|| format!("`{entry_point}` after {}", trial.order.join(", ")))?;
    Ok(trial.outcome)
}

struct Trial {
    original: Module,
    module: Module,
    entry_point: &'static str,
    /// `None` if the interpreter cannot run the shader.
    host: Option<Host>,
    /// The interpreter's options, which make it report any hazard that the passes so far should
    /// have removed.
    checks: Options,
    order: Vec<&'static str>,
    outcome: Outcome,
}

impl Trial {
    fn compare(&self, module: &Module, options: &Options) -> Result<()> {
        self.host.iter().try_for_each(|host| host.compare(module, options))
    }

    fn step(&mut self, pass: &Pass) -> Result<()> {
        let before = self.module.to_string();
        self.order.push(pass.name);
        if let Err(refusal) = (pass.run)(&mut self.module) {
            ensure!(self.module.to_string() == before, "a refusal changed the module");
            self.refused(pass.name, &refusal)?;
            self.order.pop();
            return Ok(());
        }
        self.module.verify().context("the result is invalid")?;
        self.checks.reported.extend(&pass.removes);
        let code =
            |text: &str| text.lines().filter(|it| !it.starts_with("after ")).collect::<String>();
        let after = self.module.to_string();
        self.outcome.changed.extend((code(&after) != code(&before)).then_some(pass.name));
        // Now and then the module goes through its text form, as it would between two runs of the
        // command line.
        if self.order.len().is_multiple_of(7) {
            self.module = Module::parse(&after)?;
        }
        Ok(())
    }

    fn refused(&mut self, user: &str, refusal: &Diagnostic) -> Result<()> {
        let text = format!("{} {}", refusal.message(), refusal.help().unwrap_or_default());
        let names = |name: &str| text.contains(&format!("`{name}`"));
        // A target's refusal may name one of the passes that the target runs, in place of the
        // target itself.
        let is_target = !pass_names().any(|name| name == user);
        let passes =
            pass_names().filter(|name| names(name)).count() + usize::from(is_target && names(user));
        let is_twice = text.contains("only once");
        if !(is_target || names(user)) || passes + usize::from(is_twice) < 2 {
            bail!("`{user}` is refused without the names of both passes: {text}");
        }
        self.outcome.refusals += 1;
        Ok(())
    }

    fn targets(&mut self) -> Result<()> {
        let shared = Host::options(self.entry_point);
        macro_rules! native {
            ($field:ident, $backend:ident) => {{
                let (name, options) = (stringify!($field), Default::default());
                let mut lowered = self.module.clone();
                let result =
                    $backend::lower(&mut lowered, &shared, &options, &mut compile::pipeline());
                if result.is_ok() {
                    self.compare(&lowered, &Options::strict()).context(name)?;
                }
                let compile = |module: &Module| {
                    $backend::compile(module.clone(), &shared, &options, &mut Pipeline::new())
                };
                match compile(&self.module) {
                    Ok(output) => self.outcome.$field = Some(output),
                    Err(_) if self.is_extended() && compile(&self.original).is_err() => {}
                    Err(refusal) => self.refused(name, &refusal)?,
                }
            }};
        }
        native!(spirv, chiaro_spirv_writer);
        native!(msl, chiaro_msl_writer);
        native!(glsl, chiaro_glsl_writer);
        native!(hlsl, chiaro_hlsl_writer);
        let (module, options) = (self.module.clone(), Default::default());
        match chiaro_wgsl_writer::compile(module, &shared, &options, &mut Pipeline::new()) {
            Ok(output) => {
                let dialect = if self.is_extended() { compile::WGPU_DIALECT } else { "" };
                let read = compile::parse(&format!("{}\n{dialect}\n", output.text))?;
                self.compare(&read, &Options::default()).context("wgsl")
            }
            Err(refusal) => self.refused("wgsl", &refusal),
        }
    }

    /// Whether the shader has extensions, which a target may lack in any order.
    fn is_extended(&self) -> bool {
        !self.original.extensions().is_empty()
    }
}
