//! Ray queries.

use chiaro_ir::Builtin::*;
use chiaro_ir::Value;
use naga::{Expression, Handle, RayQueryFunction};

use super::{Importer, Result};

impl Importer<'_> {
    pub(super) fn ray_query(
        &mut self,
        query: Handle<Expression>,
        fun: &RayQueryFunction,
    ) -> Result<()> {
        let (function, more, result) = match *fun {
            RayQueryFunction::Begin => return self.begin(query),
            RayQueryFunction::Initialize { acceleration_structure, descriptor } => {
                (RayQueryInitialize, vec![acceleration_structure, descriptor], None)
            }
            RayQueryFunction::Proceed { result } => (RayQueryProceed, vec![], Some(result)),
            RayQueryFunction::GenerateIntersection { hit_t } => {
                (RayQueryGenerateIntersection, vec![hit_t], None)
            }
            RayQueryFunction::ConfirmIntersection => (RayQueryConfirmIntersection, vec![], None),
            RayQueryFunction::Terminate => (RayQueryTerminate, vec![], None),
        };
        let args = self.values([query].into_iter().chain(more))?;
        let value = self.call_builtin(function, &args)?;
        result.map_or(Ok(()), |result| self.define(result, value))
    }

    /// Makes a query new again, where the source declared it in a loop. The IR says that with a
    /// variable of its own, so later uses refer to that.
    fn begin(&mut self, query: Handle<Expression>) -> Result<()> {
        let old = self.value(query)?;
        let name = self.module.name_str(old).unwrap_or("query").to_owned();
        let ty = self.module.type_of(old).pointee();
        let new = self.builder().var(&name, ty, None);
        let known = self.scope.locals.iter_mut().chain(self.scope.values.iter_mut().flatten());
        known.filter(|value| **value == old).for_each(|value| *value = new);
        Ok(())
    }

    pub(super) fn intersection(
        &mut self,
        query: Handle<Expression>,
        committed: bool,
    ) -> Result<Value> {
        let function = if committed {
            RayQueryGetCommittedIntersection
        } else {
            RayQueryGetCandidateIntersection
        };
        self.value(query).and_then(|query| self.call_builtin(function, &[query]))
    }

    pub(super) fn vertex_positions(
        &mut self,
        query: Handle<Expression>,
        committed: bool,
    ) -> Result<Value> {
        let function =
            if committed { GetCommittedHitVertexPositions } else { GetCandidateHitVertexPositions };
        self.value(query).and_then(|query| self.call_builtin(function, &[query]))
    }
}
