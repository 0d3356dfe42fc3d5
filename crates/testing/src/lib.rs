//! Tests a pass in one line.
//!
//! ```text
//! chiaro_testing::assert_pass!(PackedVec3::default(), "@group(0) @binding(0) var<storage> …");
//! ```
//!
//! This parses the shader, runs the pass, verifies the result and compares its IR with an insta
//! snapshot. It also runs every entry point before and after the pass, on the same made-up buffers,
//! textures and inputs, and compares every byte, padding included. [`Check`] gives more control.
//!
//! A crate that uses the macro needs `insta` among its dev-dependencies.

pub mod fill;
pub mod manual;
pub mod names;
pub mod shaders;
pub mod typed;

pub use chiaro_interpreter::{Hazard, Options, Resources};

use chiaro_interpreter::{Outputs, Program};
use chiaro_ir::{Diagnostic, Module, Stage};
use chiaro_transform::Transform;
use chiaro_wgsl_reader::{Dialect, ReadOptions, parse_with};

/// Checks a pass on a shader, or on a [`Check`], and compares the IR after it with a snapshot.
#[macro_export]
macro_rules! assert_pass {
    ($pass:expr, $shader:expr $(,)?) => {{
        let ir = $crate::Check::from($shader).run(&$pass);
        ::insta::with_settings!({ omit_expression => true }, { ::insta::assert_snapshot!(ir) });
    }};
}

/// A shader, and how to run it before and after a pass. A check that fails panics.
pub struct Check {
    module: Module,
    options: Options,
    removed: Vec<Hazard>,
    prepare: Box<dyn Fn(&mut Resources)>,
    runs: bool,
}

impl From<&str> for Check {
    fn from(source: &str) -> Self {
        parse(source).into()
    }
}

impl From<Module> for Check {
    fn from(module: Module) -> Self {
        let options = Options::default().with_step_limit(1_000_000);
        Self { module, options, removed: Vec::new(), prepare: Box::new(|_| {}), runs: true }
    }
}

/// A verified module from WGSL. Source that has `fn $` in it is read as the IR's text form,
/// and source with the comment `// dialect: wgpu` is read in that dialect.
#[track_caller]
pub fn parse(source: &str) -> Module {
    let module = if source.contains("fn $") {
        Module::parse(source)
    } else {
        let is_wgpu = source.contains("// dialect: wgpu");
        let dialect = if is_wgpu { Dialect::Wgpu } else { Dialect::default() };
        let options = ReadOptions::default().with_dialect(dialect);
        let parsed = parse_with(source, &options).map_err(|mut errors| errors.remove(0));
        parsed.and_then(|parsed| parsed.module.verify().map(|()| parsed.module))
    };
    module.unwrap_or_else(|error| panic!("{}", error.render("shader", source)))
}

/// The message of an error, and the source text at its place. It panics if there is no error.
#[track_caller]
pub fn refusal<T: std::fmt::Debug>(source: &str, result: Result<T, Diagnostic>) -> String {
    let error = result.expect_err("the shader must be refused");
    format!("{} at `{}`", error.message(), &source[error.span().range()])
}

impl Check {
    /// Gives an override a value, for the runs.
    #[must_use]
    pub fn with_override(self, name: &str, value: f64) -> Self {
        Self { options: self.options.with_override(name, value), ..self }
    }

    /// Changes the made-up resources, or adds those that the pass will ask for.
    #[must_use]
    pub fn with_resources(self, prepare: impl Fn(&mut Resources) + 'static) -> Self {
        Self { prepare: Box::new(prepare), ..self }
    }

    /// Requires that the shader runs into this hazard before the pass, and does not after it.
    #[must_use]
    pub fn removing(mut self, hazard: Hazard) -> Self {
        self.removed.push(hazard);
        self
    }

    /// Skips the runs, and only verifies the result. Use it for a pass that changes what the host
    /// must do, or for a shader that never ends.
    #[must_use]
    pub fn without_running(self) -> Self {
        Self { runs: false, ..self }
    }

    /// Checks a pass, and returns the IR after it.
    #[track_caller]
    pub fn run(&self, pass: &impl Transform) -> String {
        let mut module = self.run_with(|module| pass.run(module).map(drop));
        // The marks that passes leave are dropped, so that a snapshot shows only the code.
        module.retain_marks(|_| false);
        module.to_string()
    }

    /// Checks any change to the module, such as several passes, and returns the module after it.
    #[track_caller]
    pub fn run_with(&self, change: impl FnOnce(&mut Module) -> Result<(), Diagnostic>) -> Module {
        let mut after = self.module.clone();
        if let Err(error) = change(&mut after).and_then(|()| after.verify()) {
            panic!("{error:?}\nin\n{after}");
        }
        if self.runs
            && let Err(problem) = self.compare(&after)
        {
            panic!("{problem}\nbefore the pass:\n{}\nafter it:\n{after}", self.module);
        }
        after
    }

    fn compare(&self, after: &Module) -> Result<(), String> {
        let names: Vec<_> = after.entry_points().map(|entry| after.function_name(entry)).collect();
        if names.is_empty() {
            return Err("there is no entry point to run: add one, or say `without_running`".into());
        }
        let strict = self.removed.iter().copied().fold(self.options.clone(), Options::reporting);
        let mut unmet = self.removed.clone();
        for name in names {
            let failed = |when| move |error| format!("`{name}` failed {when} the pass: {error:?}");
            let program =
                Program::new(&self.module, Some(name), &self.options).map_err(failed("before"))?;
            let mut resources =
                fill::resources(&self.module, &program).map_err(failed("before"))?;
            (self.prepare)(&mut resources);
            let run = |module, options: &Options| execute(module, name, options, resources.clone());

            let (expected, outputs) = run(&self.module, &self.options).map_err(failed("before"))?;
            let (found, mut new_outputs) = run(after, &strict).map_err(failed("after"))?;
            // A pass may add outputs that its target demands. Those are not compared.
            new_outputs.slots.retain(|slot, _| outputs.slots.contains_key(slot));
            if outputs != new_outputs {
                return Err(format!(
                    "`{name}` gave {outputs:?}, and after the pass {new_outputs:?}"
                ));
            }
            if expected != found {
                return Err(format!(
                    "`{name}` leaves other bytes: {}",
                    difference(&expected, &found)
                ));
            }
            unmet.retain(|&hazard| {
                run(&self.module, &self.options.clone().reporting(hazard)).is_ok()
            });
        }
        if unmet.is_empty() { Ok(()) } else { Err(format!("the shader never meets {unmet:?}")) }
    }
}

fn execute(
    module: &Module,
    name: &str,
    options: &Options,
    mut resources: Resources,
) -> Result<(Resources, Outputs), Diagnostic> {
    let program = Program::new(module, Some(name), options)?;
    let mut outputs = Outputs::default();
    match module[program.entry_point()].stage() {
        Some(Stage::Compute | Stage::Task | Stage::Mesh) => {
            program.dispatch(&mut resources, [2, 1, 1])?
        }
        Some(Stage::Vertex | Stage::Fragment) | None => {
            outputs = program.invoke(&mut resources, &fill::inputs())?
        }
    }
    Ok((resources, outputs))
}

fn difference(expected: &Resources, found: &Resources) -> String {
    let in_buffer = expected.buffers.iter().zip(found.buffers.values()).find_map(
        |((binding, expected), found)| {
            let at = expected.iter().zip(found).position(|(a, b)| a != b)?;
            Some(format!(
                "byte {at} at {binding} was {:#04x}, and is {:#04x}",
                expected[at], found[at]
            ))
        },
    );
    in_buffer.unwrap_or_else(|| "in a texture or in pixel local storage".into())
}

#[cfg(test)]
mod tests {
    use super::*;
    use chiaro_ir::Op;

    const COPY: &str = "var %data: ptr<storage, array<u32>, read_write> @binding(0, 0)
        fn $main() @compute(1u, 1u, 1u) {
          %1: ptr<storage, u32, read_write> = index %data, 1u
          store %1, 77u
        }";

    #[test]
    #[should_panic(expected = "byte 4 at @group(0) @binding(0) was 0x4d")]
    fn a_lost_store_is_seen() {
        Check::from(COPY).run_with(|module| {
            let mut walk = module.walk_all();
            while let Some(inst) = walk.next(module) {
                if matches!(module.op(inst), Op::Store { .. }) {
                    module.remove(inst);
                }
            }
            Ok(())
        });
    }

    #[test]
    #[should_panic(expected = "never meets [Index]")]
    fn a_hazard_must_be_there_to_be_removed() {
        Check::from(COPY).removing(Hazard::Index).run_with(|_| Ok(()));
    }
}
