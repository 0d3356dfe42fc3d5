//! Discards the calls that misuse a ray query, as wgpu specifies. Targets leave them undefined.
//!
//! ```wgsl
//! var query: ray_query;
//! rayQueryInitialize(&query, scene, ray);
//! rayQueryProceed(&query);
//! let hit = rayQueryGetCommittedIntersection(&query);
//! ```
//!
//! becomes:
//!
//! ```wgsl
//! var query: ray_query;
//! var phase = IDLE;
//! if is_valid_ray(ray) { rayQueryInitialize(&query, scene, ray); phase = STARTED; } else { phase = IDLE; }
//! if phase == STARTED || phase == CANDIDATE { phase = select(OVER, CANDIDATE, rayQueryProceed(&query)); }
//! var hit: RayIntersection;
//! if phase == OVER { hit = rayQueryGetCommittedIntersection(&query); }
//! ```
//!
//! A discarded call gives zeros. An invalid ray is discarded too, and leaves its query uninitialized.

mod query;
mod valid_ray;

use chiaro_ir::{Builtin, BuiltinClass, Contents, Diagnostic, Feature, Module, Op, Value};
use chiaro_transform::Info;
pub use chiaro_transform::Transform;
use rustc_hash::{FxHashMap, FxHashSet};

use self::query::Query;

/// The pass.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields)
)]
#[non_exhaustive]
pub struct RayQueryGuard {}

impl Transform for RayQueryGuard {
    type Output = ();
    const INFO: Info = Info::new("ray-query-guard", "discards the calls that misuse a ray query");

    fn is_needed(&self, module: &Module) -> bool {
        module.may_contain(Feature::Type(Contents::RAY_QUERY))
    }

    fn apply(&self, module: &mut Module) -> Result<(), Diagnostic> {
        let all = module.functions().flat_map(|function| module.descendants(module[function].body));
        let calls: Vec<Call> = all.filter_map(|inst| Call::of(module, inst)).collect();
        let made: FxHashSet<_> = calls.iter().map(|call| (call.query, call.function)).collect();
        let (mut queries, mut is_valid_ray) = (FxHashMap::default(), None);
        for call in calls {
            let query = *queries.entry(call.query).or_insert_with(|| {
                Query::declare(module, call.query, |function| {
                    made.contains(&(call.query, function))
                })
            });
            let (op, ty) = (module.op(call.inst), module.type_of(call.inst));
            let args = if let Op::Builtin { args, .. } = op {
                module.list(args).to_vec()
            } else {
                continue;
            };
            let mut b = module.before(call.inst);
            let result = if call.function == Builtin::RayQueryInitialize {
                let check = *is_valid_ray.get_or_insert_with(|| valid_ray::define(b.module()));
                query.initialize(&mut b, check, args[1], args[2]);
                None
            } else {
                query.guard(&mut b, call.function, ty, &args)
            };
            match result {
                Some(result) => module.set_op(call.inst, result),
                None => module.remove(call.inst),
            }
        }
        Ok(())
    }
}

/// A call that takes a ray query.
struct Call {
    inst: Value,
    function: Builtin,
    /// The query's variable. Nothing else can point to one.
    query: Value,
}

impl Call {
    fn of(module: &Module, inst: Value) -> Option<Self> {
        let Op::Builtin { function, args } = module.op(inst) else { return None };
        matches!(function.class(), BuiltinClass::RayQuery | BuiltinClass::RayHit).then(|| Self {
            inst,
            function,
            query: module.list(args)[0],
        })
    }
}
