//! The reflection of a shader under some options.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use chiaro_ir::Module;
use chiaro_reflect::{EntryPoint, Override, Reflection};
use chiaro_transform::Pipeline;

use crate::{Diagnostic, Error, Options, Shader};

impl Shader {
    /// Describes the entry point that the options name, or all of them.
    ///
    /// Sizes that depend on overrides are worked out from the options and the overrides' defaults.
    /// A size is `None` if it needs a value that neither gives.
    pub fn reflect(&self, options: &Options) -> Result<Reflection, Error> {
        let (shader, options) = self.specialized(options)?;
        shader.describe(&options).map_err(|error| Error::from(error).in_files(shader.files()))
    }

    fn describe(&self, options: &Options) -> Result<Reflection, Diagnostic> {
        let mut reflection = chiaro_reflect::reflect(&*self.at_final_bindings(options)?);
        if let Some(name) = &options.shared.entry_point {
            reflection.entry_points.retain(|entry| entry.name == *name);
            if reflection.entry_points.is_empty() {
                // There is no such entry point. `select` then gives the same error as compiling
                // would.
                select(self.module().clone(), options)?;
            }
        }
        settle_sizes(self.module(), options, &mut reflection)?;
        #[cfg(feature = "spirv-in")]
        self.describe_samplers(options, &mut reflection);
        Ok(reflection)
    }

    #[cfg(feature = "spirv-in")]
    fn describe_samplers(&self, options: &Options, reflection: &mut Reflection) {
        let moves = &options.shared.remap_bindings;
        let last = |binding| moves.iter().find(|it| it.from == binding).map_or(binding, |it| it.to);
        let pairs = self.moved_samplers().iter();
        reflection.moved_samplers =
            pairs.map(|it| chiaro_reflect::Pair::new(last(it.from), last(it.to))).collect();
    }

    /// The module with the bindings, and the sizes of binding arrays, that the compiled code has.
    pub(crate) fn at_final_bindings(
        &self,
        options: &Options,
    ) -> Result<Cow<'_, Module>, Diagnostic> {
        let (mut module, shared) = (Cow::Borrowed(self.module()), &options.shared);
        if !shared.remap_bindings.is_empty() || !shared.binding_array_sizes.is_empty() {
            let (module, pipeline) = (module.to_mut(), &mut Pipeline::new());
            chiaro_lowering::prune(module, shared.entry_point.as_deref(), pipeline)?;
            chiaro_lowering::size_arrays(module, shared, pipeline)?;
            chiaro_lowering::remap(module, shared, pipeline)?;
        }
        Ok(module)
    }
}

/// Works out the sizes of all entry points whose overrides have values, in one copy of the module.
fn settle_sizes(
    module: &Module,
    options: &Options,
    reflection: &mut Reflection,
) -> Result<(), Diagnostic> {
    let given = &options.shared.overrides;
    let is_open = |known: &&Override| {
        let has_value = given.contains_key(&known.name)
            || known.id.is_some_and(|id| given.contains_key(&id.to_string()));
        known.required && !has_value
    };
    let open: HashSet<_> = reflection.overrides.iter().filter(is_open).map(|it| &it.name).collect();
    let can_settle = |entry: &&mut EntryPoint| {
        let has_work = !entry.overrides.is_empty() || !given.is_empty();
        has_work && !entry.overrides.iter().any(|name| open.contains(name))
    };
    let settled = reflection.entry_points.iter_mut().filter(can_settle);
    let mut settled: HashMap<_, _> = settled.map(|entry| (entry.name.clone(), entry)).collect();
    if settled.is_empty() {
        return Ok(());
    }
    let mut copy = module.clone();
    let others =
        module.entry_points().filter(|&it| !settled.contains_key(module.function_name(it)));
    others.for_each(|entry| copy.remove_function(entry));
    for sized in chiaro_reflect::reflect(&select(copy, options)?).entry_points {
        if let Some(entry) = settled.remove(&sized.name) {
            entry.workgroup_size = sized.workgroup_size;
            entry.workgroup_memory = sized.workgroup_memory;
            entry.subgroup_size = sized.subgroup_size;
            for array in entry.bindings.iter_mut().filter(|it| it.is_array && it.count.is_none()) {
                array.count =
                    sized.bindings.iter().find(|it| it.name == array.name).and_then(|it| it.count);
            }
        }
    }
    Ok(())
}

fn select(mut module: Module, options: &Options) -> Result<Module, Diagnostic> {
    chiaro_lowering::select(&mut module, &options.shared, &mut Pipeline::new()).map(|()| module)
}
