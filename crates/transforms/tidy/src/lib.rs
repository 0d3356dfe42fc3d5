//! Makes generated code read as a person would have written it.
//!
//! Compilers that write SPIR-V declare all variables at the start of a function, copy each argument, and
//! take vectors apart only to put them together again.
//!
//! ```wgsl
//! var i: i32; var copy: vec3f; var point: vec4f;
//! copy = corner;
//! point = vec4f(copy.x, copy.y, copy.z, f32(1u));
//! i = 0;
//! while i < count { sum += point * transpose(turns[i]); i += 1; }
//! ```
//!
//! becomes:
//!
//! ```wgsl
//! let point = vec4f(corner, 1.0);
//! for (var i = 0; i < count; i += 1) { sum += turns[i] * point; }
//! ```
//!
//! An operation on constants is computed. If WGSL would refuse it, as it does `1.0 / 0.0`, its operands
//! get a `let`, so that it happens at run time.

mod constants;
mod copies;
mod loops;
mod patterns;
mod survey;
mod unused;
mod variables;

use chiaro_ir::{Diagnostic, Module, Value};
use chiaro_transform::Info;
pub use chiaro_transform::Transform;

use crate::constants::Constants;
use crate::survey::Survey;

/// The pass.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields)
)]
#[non_exhaustive]
pub struct Tidy {}

impl Transform for Tidy {
    type Output = ();
    const INFO: Info = Info::new(
        "tidy",
        "drops needless variables and copies, and declares the rest where they are needed",
    );

    fn apply(&self, module: &mut Module) -> Result<(), Diagnostic> {
        let (mut survey, mut constants) = (Survey::new(module), Constants::new(module));
        let (mut uses, mut kept) = (Vec::new(), Vec::with_capacity(module.value_count()));
        for function in module.functions().collect::<Vec<_>>() {
            let body = module[function].body;
            survey.function(module, body);
            kept.clear();
            for &inst in &survey.order {
                let first_new = module.value_count();
                module.mend_operands(inst);
                if !variables::forward(module, &survey, inst)
                    && !patterns::simplify(module, inst, &mut constants)
                {
                    constants.settle(module, inst);
                }
                // What these steps build stands right before the instruction.
                if module.value_count() > first_new {
                    kept.extend((first_new..module.value_count()).map(Value::from_index));
                }
                kept.push(inst);
            }
            if unused::remove(module, body, &kept, &mut survey, &mut uses) {
                copies::remove(module, body, &mut uses);
            }
            variables::declare_late(module, &survey);
            survey.loops.iter().for_each(|&inst| _ = loops::shape(module, inst));
        }
        Ok(())
    }
}
