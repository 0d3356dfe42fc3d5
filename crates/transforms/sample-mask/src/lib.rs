//! Applies the pipeline's sample mask in each fragment shader, for Metal, which has no such state.
//!
//! ```wgsl
//! @fragment fn main() -> @builtin(sample_mask) u32 { return covered(); }
//! ```
//!
//! With the mask 5, that becomes:
//!
//! ```wgsl
//! @fragment fn main() -> @builtin(sample_mask) u32 { return covered() & 5; }
//! ```
//!
//! A shader without that output gets one.

use chiaro_ir::{
    AddressSpace, BuiltinValue, Diagnostic, EarlyDepthTest, Function, Module, Op, Span, Stage,
};
pub use chiaro_transform::Transform;
use chiaro_transform::{Info, Property, setters};

/// The pass.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields)
)]
#[non_exhaustive]
pub struct SampleMask {
    /// A bit for each sample that may be written. `None` is all of them.
    pub mask: Option<u32>,
}

setters!(SampleMask { with_mask: mask: Option<u32> });

impl Transform for SampleMask {
    type Output = ();
    const INFO: Info = Info::new("sample-mask", "applies the pipeline's sample mask")
        .needs(&[Property::IO_VARIABLES]);

    fn is_needed(&self, module: &Module) -> bool {
        self.mask.is_some_and(|mask| mask != u32::MAX)
            && module.entry_points_of(Stage::Fragment).next().is_some()
    }

    fn apply(&self, module: &mut Module) -> Result<(), Diagnostic> {
        let entries: Vec<_> = module.entry_points_of(Stage::Fragment).collect();
        entries.iter().try_for_each(|&entry| check(module, entry))?;
        entries.into_iter().for_each(|entry| apply(module, entry, self.mask.unwrap_or(u32::MAX)));
        Ok(())
    }
}

fn check(module: &Module, entry: Function) -> Result<(), Diagnostic> {
    let test = module[entry].entry_point.as_ref().and_then(|it| it.early_depth_test);
    if test != Some(EarlyDepthTest::Force) {
        return Ok(());
    }
    Err(Diagnostic::error("a shader that forces an early depth test cannot apply a sample mask")
        .at(module[entry].span)
        .with_note("the depths of the masked samples would be written before it runs"))
}

fn apply(module: &mut Module, entry: Function, mask: u32) {
    let (space, builtin, body) =
        (AddressSpace::Output, BuiltinValue::SampleMask, module[entry].body);
    let Some(output) = module.port_variable(entry, space, builtin) else {
        let name = module.names.intern(builtin.name());
        let output =
            module.add_port_variable(entry, name, space, builtin.ty(), builtin.into(), Span::NONE);
        let b = module.at_start(body);
        b.store(output, b.u32(mask));
        return;
    };
    let mut walk = module.walk(body);
    while let Some(inst) = walk.next(module) {
        if let Op::Store { pointer, value } = module.op(inst)
            && pointer == output
        {
            let b = module.before(inst);
            let value = b.and(value, b.u32(mask));
            module.set_op(inst, Op::Store { pointer, value });
        }
    }
}
