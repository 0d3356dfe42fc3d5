//! What a pass is, and how passes run in a row.
//!
//! ```
//! use chiaro_ir::{Diagnostic, Feature, Module, Op};
//! use chiaro_transform::{Info, Transform};
//!
//! /// Makes `discard` do nothing.
//! struct KeepFragments;
//!
//! impl Transform for KeepFragments {
//!     type Output = ();
//!     const INFO: Info = Info::new("keep-fragments", "removes every discard");
//!
//!     fn is_needed(&self, module: &Module) -> bool {
//!         module.may_contain(Feature::Discard)
//!     }
//!
//!     fn apply(&self, module: &mut Module) -> Result<(), Diagnostic> {
//!         let mut walk = module.walk_all();
//!         while let Some(inst) = walk.next(module) {
//!             if module.op(inst) == Op::Discard {
//!                 module.remove(inst);
//!             }
//!         }
//!         Ok(())
//!     }
//! }
//!
//! let mut module = Module::parse("fn $main() @fragment {\n  discard\n}\n")?;
//! KeepFragments.run(&mut module)?;
//! assert_eq!(module.to_string(), "fn $main() @fragment {\n}\n");
//! # Ok::<(), Diagnostic>(())
//! ```

mod entry_exit;
mod function_cache;
mod mark;
mod pipeline;
mod property;

use chiaro_ir::{Diagnostic, Module};

pub use entry_exit::{at_prologue, close_with_return, for_each_exit};
pub use function_cache::FunctionCache;
pub use mark::Mark;
pub use pipeline::{Pipeline, Report};
pub use property::Property;

/// A pass over a module. The value holds its options.
pub trait Transform {
    /// What the pass tells its caller, such as the bindings that it has added. A pass that is skipped
    /// gives the default.
    type Output: Default;

    /// Its name, and the rules on its order.
    const INFO: Info;

    /// False if the pass surely has nothing to do. Keep it cheap: see [`Module::may_contain`].
    fn is_needed(&self, _module: &Module) -> bool {
        true
    }

    /// The pass itself. It checks before it edits, so that a refusal leaves the module as it was.
    ///
    /// Users call [`run`](Self::run).
    fn apply(&self, module: &mut Module) -> Result<Self::Output, Diagnostic>;

    /// Checks that the module is valid and that the pass may run on it, applies the pass unless it is
    /// idle, and records what now holds.
    fn run(&self, module: &mut Module) -> Result<Self::Output, Diagnostic> {
        module.verify_if_edited()?;
        Pipeline::new().run(self, module)
    }
}

/// A pass's name, and its place among other passes.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Info {
    /// As the command line spells it.
    pub name: &'static str,
    /// What it does, in a few words that start with a verb.
    pub summary: &'static str,
    /// See [`needs`](Self::needs()).
    pub needs: &'static [Property],
    /// See [`adds`](Self::adds()).
    pub adds: &'static [Property],
    /// See [`removes`](Self::removes()).
    pub removes: &'static [Property],
    /// See [`cannot_follow`](Self::cannot_follow()).
    pub cannot_follow: &'static [Mark],
    /// See [`leaves`](Self::leaves()).
    pub leaves: Option<Mark>,
}

impl Info {
    /// A pass that may run in any order.
    pub const fn new(name: &'static str, summary: &'static str) -> Self {
        Self {
            name,
            summary,
            needs: &[],
            adds: &[],
            removes: &[],
            cannot_follow: &[],
            leaves: None,
        }
    }

    /// What must hold before the pass runs.
    #[must_use]
    pub const fn needs(self, needs: &'static [Property]) -> Self {
        Self { needs, ..self }
    }

    /// What holds after it.
    #[must_use]
    pub const fn adds(self, adds: &'static [Property]) -> Self {
        Self { adds, ..self }
    }

    /// What it may undo.
    #[must_use]
    pub const fn removes(self, removes: &'static [Property]) -> Self {
        Self { removes, ..self }
    }

    /// The passes after which it is refused, if it has work to do.
    #[must_use]
    pub const fn cannot_follow(self, cannot_follow: &'static [Mark]) -> Self {
        Self { cannot_follow, ..self }
    }

    /// The mark by which later passes know that this one has run. It is left even if the pass was idle:
    /// whoever ran `robustness` counts on every access being checked, also one that is added later.
    #[must_use]
    pub const fn leaves(self, mark: Mark) -> Self {
        Self { leaves: Some(mark), ..self }
    }
}

/// Gives an options struct a setter for each field: `setters!(Options { with_size: size: u32 });`.
#[macro_export]
macro_rules! setters {
    ($options:ty { $($setter:ident: $field:ident: $ty:ty),* $(,)? }) => {
        impl $options {$(
            #[doc = concat!("Sets [`", stringify!($field), "`](Self::", stringify!($field), ").")]
            #[must_use]
            pub fn $setter(mut self, $field: $ty) -> Self {
                self.$field = $field;
                self
            }
        )*}
    };
}
