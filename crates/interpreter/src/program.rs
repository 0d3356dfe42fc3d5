//! An entry point made ready to run, as WebGPU's pipeline creation does.

use chiaro_ir::{AddressSpace, Builtin, Diagnostic, Function, Global, Literal, Module, Op, Type};

use crate::debug::{self, Check, Printed, Report, Watch};
use crate::error::Result;
use crate::invocation::Invocation;
use crate::io::{self, Outputs, Slots};
use crate::options::Options;
use crate::pipeline::Pipeline;
use crate::resources::Resources;
use crate::shared::Shared;
use crate::workgroup;

/// One entry point of a module, with its overrides settled. It can be run many times.
#[derive(Debug)]
pub struct Program<'m> {
    pipeline: Pipeline<'m>,
}

impl<'m> Program<'m> {
    /// Prepares the entry point with this name. With no name, the module must have just one.
    pub fn new(module: &'m Module, entry_point: Option<&str>, options: &Options) -> Result<Self> {
        module.verify_if_edited()?;
        module.check_extensions("the interpreter", crate::EXTENSIONS)?;
        let mut pipeline = Pipeline::new(module, choose_entry_point(module, entry_point)?);
        for inst in module.instructions(module.overrides_block()) {
            let datum = if let Op::Override { default, .. } = module.op(inst) {
                pipeline.settle(inst, default, options)
            } else if let Op::Builtin { function: Builtin::IsGiven, args } = module.op(inst) {
                let is_given = pipeline.given(module.list(args)[0], options).is_some();
                Ok(pipeline.datum_of(&Literal::Bool(is_given).into()))
            } else {
                Invocation::new(&pipeline)
                    .evaluate(&mut Shared::new(&mut Resources::default()), inst)
            };
            pipeline.overrides.insert(inst, datum);
        }
        // Set last, so that the step limit and the hazards do not apply to override-expressions.
        pipeline.options = options.clone();
        Ok(Self { pipeline })
    }

    /// The function of the module that was chosen.
    pub fn entry_point(&self) -> Function {
        self.pipeline.entry
    }

    /// The module-scope variables that the entry point uses.
    pub fn globals(&self) -> &[Global] {
        &self.pipeline.globals
    }

    /// The size of a workgroup in x, y and z, or `None` for an entry point that has no workgroups.
    pub fn workgroup_size(&self) -> Result<Option<[u32; 3]>> {
        let pipeline = &self.pipeline;
        pipeline.has_workgroups().then(|| workgroup::workgroup_size(pipeline)).transpose()
    }

    /// The fewest bytes that a variable of this type needs.
    pub fn size_of(&self, ty: Type) -> Result<usize> {
        self.pipeline.size_of(ty)
    }

    /// Runs a compute shader over this many workgroups in x, y and z, one after another.
    pub fn dispatch(&self, resources: &mut Resources, workgroups: [u32; 3]) -> Result<()> {
        workgroup::dispatch(&self.pipeline, &mut Shared::new(resources), workgroups)
    }

    /// Like [`dispatch`](Self::dispatch), with the same results, but it warns of what `checks`
    /// find, and hands each message of `debugPrintf` to `print` at once.
    ///
    /// ```
    /// use chiaro_interpreter::{Check, Options, Program, Resources};
    ///
    /// let source = "var<workgroup> count: u32;
    ///     @compute @workgroup_size(2) fn main() { count += 1; }";
    /// let module = chiaro_wgsl_reader::parse(source).unwrap().module;
    /// let program = Program::new(&module, None, &Options::default())?;
    /// let report = program.debug(&mut Resources::default(), [1; 3], Check::ALL, |_| {});
    /// report.outcome?;
    /// assert!(report.warnings[0].message().starts_with("data race on `count`"));
    /// # Ok::<(), chiaro_ir::Diagnostic>(())
    /// ```
    pub fn debug(
        &self,
        resources: &mut Resources,
        workgroups: [u32; 3],
        checks: &[Check],
        mut print: impl FnMut(Printed),
    ) -> Report {
        let watch = Some(Watch::new(checks, &mut print));
        let mut shared = Shared { watch, ..Shared::new(resources) };
        let outcome = workgroup::dispatch(&self.pipeline, &mut shared, workgroups);
        let Shared { watch, steps, is_out_of_steps, .. } = shared;
        let warnings = watch.map(Watch::into_warnings).unwrap_or_default();
        Report { outcome, is_out_of_steps, warnings, steps }
    }

    /// A warning for each of `resources` that the entry point does not use.
    ///
    /// It points at the variable in `declarations`. That is the program's module or, if a pass has
    /// removed the unused variables, the module before that pass.
    pub fn unused_resources(
        &self,
        resources: &Resources,
        declarations: &Module,
    ) -> Vec<Diagnostic> {
        debug::unused_resources(&self.pipeline, resources, declarations)
    }

    /// Runs one invocation of a vertex or fragment shader.
    ///
    /// Inputs are converted to the shader's scalar types, and those left out are zero.
    pub fn invoke(&self, resources: &mut Resources, inputs: &Slots) -> Result<Outputs> {
        let pipeline = &self.pipeline;
        pipeline.check(resources, false)?;
        let pixel_local = resources.pixel_local.clone();
        let mut shared = Shared::new(resources);
        let mut invocations = [Invocation::start(pipeline, &mut shared, inputs)?];
        workgroup::run_together(
            &mut shared,
            &mut invocations,
            workgroup::subgroup_size(pipeline)?,
        )?;
        let [Invocation { discarded, result, variables, .. }] = invocations;
        let mut outputs = Outputs { discarded, slots: Slots::new() };
        if discarded {
            resources.pixel_local = pixel_local;
            return Ok(outputs);
        }
        let module = pipeline.module;
        let entry = &pipeline.module[pipeline.entry];
        if let Some(result) = result {
            io::gather(
                &module.types,
                entry.result,
                entry.result_io,
                &result.bytes()?,
                &mut outputs.slots,
            );
        }
        for &global in self.globals() {
            let ty = module.global_type(global);
            let data = &module[global];
            if let (Some(AddressSpace::Output), Some(bytes)) =
                (ty.space(), variables.get(&data.value))
            {
                io::gather(&module.types, ty.pointee(), data.io, bytes, &mut outputs.slots);
            }
        }
        Ok(outputs)
    }
}

fn choose_entry_point(module: &Module, name: Option<&str>) -> Result<Function> {
    let all: Vec<_> = module.entry_points().collect();
    let problem = match (name, &all[..]) {
        (None, &[only]) => return Ok(only),
        (None, []) => return Err(Diagnostic::error("the shader has no entry point")),
        (None, _) => "the shader has several entry points, and none was chosen".to_owned(),
        (Some(name), _) => match module.find_entry_point(name) {
            Some(entry) => return Ok(entry),
            None => format!("the shader has no entry point `{name}`"),
        },
    };
    let names: Vec<_> = all.iter().map(|&entry| module.function_name(entry)).collect();
    Err(Diagnostic::error(problem).with_help(format!("its entry points are: {}", names.join(", "))))
}
