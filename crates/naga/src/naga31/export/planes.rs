//! Where the second plane and the uniform of each external texture are bound.
//!
//! wgpu takes binding numbers below 1,000. Within those, the numbers follow from the texture's own
//! binding, so that stages from different files agree.

use std::collections::BTreeSet;

use chiaro_ir::{Binding, Contents, Diagnostic, Module};
use chiaro_lowering::{Options, Planes};

const FIRST: u32 = 500;
const LIMIT: u32 = 1000;

/// The entries of the options, and one for each texture that has none there.
pub(super) fn bindings(module: &Module, options: &Options) -> Result<Vec<Planes>, Diagnostic> {
    let mut all = options.external_textures.clone();
    let mut placed: BTreeSet<_> = all.iter().map(|planes| planes.texture).collect();
    let mut taken: BTreeSet<_> = module.globals().filter_map(|it| module[it].binding).collect();
    taken.extend(all.iter().flat_map(|planes| [planes.plane_1, planes.params]));
    taken.extend(options.remap_bindings.iter().map(|each| each.to));
    for global in module.globals() {
        let is_external =
            module.types.contains(module.global_type(global), Contents::EXTERNAL_TEXTURE);
        let Some(texture) = module[global].binding.filter(|&it| is_external && placed.insert(it))
        else {
            continue;
        };
        let first = FIRST + texture.binding % ((LIMIT - FIRST) / 2) * 2;
        let candidates = (first..LIMIT).chain((0..first).rev());
        let mut free = candidates
            .map(|binding| Binding::new(texture.group, binding))
            .filter(|&binding| taken.insert(binding));
        let Some((plane_1, params)) = free.next().zip(free.next()) else {
            let name = module.global_name(global);
            return Err(Diagnostic::error(format!(
                "the external texture `{name}` needs two more bindings below {LIMIT}, but its group has no room"
            ))
            .at(module.span(module[global].value))
            .with_help(format!("add an entry for `{texture}` to the option `external_textures`")));
        };
        all.push(Planes { texture, plane_1, params });
    }
    Ok(all)
}
