//! Ray queries.

use chiaro_ir::Builtin::{self, *};
use chiaro_ir::{Type, Value};
use naga::{Expression, Handle, RayQueryFunction, Statement};

use super::{Exporter, Id, Result};

impl Exporter<'_> {
    /// naga's own struct for a predeclared one, if that belongs to ray queries.
    pub(super) fn ray_struct(&mut self, ty: Type) -> Option<Handle<naga::Type>> {
        match self.module.type_name(ty).as_str() {
            "RayDesc" => Some(self.out.generate_ray_desc_type()),
            "RayIntersection" => Some(self.out.generate_ray_intersection_type()),
            _ => None,
        }
    }

    pub(super) fn ray_query(&mut self, inst: Value, function: Builtin, args: &[Id]) -> Result<()> {
        let (query, fun) = match (function, args) {
            (RayQueryInitialize, &[query, acceleration_structure, descriptor]) => {
                (query, RayQueryFunction::Initialize { acceleration_structure, descriptor })
            }
            (RayQueryProceed, &[query]) => {
                let result = self.result(inst, Expression::RayQueryProceedResult);
                (query, RayQueryFunction::Proceed { result })
            }
            (RayQueryGenerateIntersection, &[query, hit_t]) => {
                (query, RayQueryFunction::GenerateIntersection { hit_t })
            }
            (RayQueryConfirmIntersection, &[query]) => {
                (query, RayQueryFunction::ConfirmIntersection)
            }
            (RayQueryTerminate, &[query]) => (query, RayQueryFunction::Terminate),
            _ => return self.hit(function, args[0]).map(|id| self.define(inst, id)),
        };
        self.push(Statement::RayQuery { query, fun });
        Ok(())
    }

    /// Reads a hit. naga looks up the type of the result, even if nothing names it.
    fn hit(&mut self, function: Builtin, query: Id) -> Result<Id> {
        let committed =
            matches!(function, RayQueryGetCommittedIntersection | GetCommittedHitVertexPositions);
        #[expect(clippy::wildcard_enum_match_arm, reason = "any other function is refused")]
        let expression = match function {
            RayQueryGetCandidateIntersection | RayQueryGetCommittedIntersection => {
                self.out.generate_ray_intersection_type();
                Expression::RayQueryGetIntersection { query, committed }
            }
            GetCandidateHitVertexPositions | GetCommittedHitVertexPositions => {
                self.out.generate_vertex_return_type();
                Expression::RayQueryVertexPositions { query, committed }
            }
            _ => return Err(self.lacks(format_args!("`{function}`"))),
        };
        Ok(self.add(expression))
    }
}
