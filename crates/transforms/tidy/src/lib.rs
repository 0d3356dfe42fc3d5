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
mod unused;
mod variables;

use chiaro_ir::{Diagnostic, Module};
use chiaro_transform::Info;
pub use chiaro_transform::Transform;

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
        let (mut variables, mut unused) =
            (variables::Variables::new(module), unused::Unused::default());
        let mut constants = constants::Constants::new(module);
        for function in module.functions().collect::<Vec<_>>() {
            let body = module[function].body;
            variables.survey(module, body);
            let mut walk = module.walk(body);
            while let Some(inst) = walk.next(module) {
                if !variables.forward(module, inst)
                    && !patterns::simplify(module, inst, &mut constants)
                {
                    constants.settle(module, inst);
                }
            }
            unused.remove(module, body);
            if variables.has_any(module) {
                copies::remove(module, body, &mut unused);
                variables.declare_late(module, body);
                loops::find_counters(module, body);
            }
        }
        Ok(())
    }
}
