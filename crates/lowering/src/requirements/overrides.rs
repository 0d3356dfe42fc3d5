//! What the host must know of the overrides that have stayed.

use chiaro_ir::{Function, Module, Op, Value};

use super::{Override, Side};

pub(super) fn all(module: &Module) -> Vec<Override> {
    let describe = |inst| {
        let Op::Override { default, id } = module.op(inst) else { return None };
        Some(Override {
            name: module.name_str(inst)?.to_owned(),
            id: id?,
            scalar: module.type_of(inst).scalar()?,
            required: default.is_none(),
        })
    };
    module.instructions(module.overrides_block()).filter_map(describe).collect()
}

pub(super) fn open_workgroup_size(module: &Module, entry: Function) -> Option<[Side; 3]> {
    let side = |size: Value| {
        if let Op::Override { id: Some(id), .. } = module.op(size) {
            return Side::Override(id);
        }
        module.as_u32(size).map_or(Side::Computed, Side::Fixed)
    };
    let size = module[entry].entry_point.as_ref()?.workgroup_size?;
    module.workgroup_size(entry).is_none().then(|| size.map(side))
}
