//! Ray queries.
//!
//! SPIR-V can read the committed hit at any time. wgpu's functions, which the IR has, give zeros until the
//! query is over. So a query that may still be running is ended first, or if it is to go on, the IR's own
//! functions for one member of a hit are used.

use chiaro_ir::{Block, Builtin, Function, Op as Ir, Type, Value};
use rspirv::spirv::Op;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Place;
use crate::binary::{Id, first, split, unknown};
use crate::reader::Reader;
use crate::refusal::{Result, invalid, unsupported};

#[derive(Default)]
pub(crate) struct Rays {
    /// The private variables that hold queries, each with the local variable that stands for it.
    pub(crate) private: FxHashMap<Id, Option<(Function, Value)>>,
    /// The queries that are surely over, in the order in which the instructions are read.
    over: FxHashSet<Value>,
}

pub(super) fn is_statement(op: Op) -> bool {
    (Op::RayQueryInitializeKHR..=Op::RayQueryConfirmIntersectionKHR).contains(&op)
}

pub(super) fn is_expression(op: Op) -> bool {
    matches!(op, Op::RayQueryProceedKHR | Op::RayQueryGetIntersectionTriangleVertexPositionsKHR)
        || member_of(op).is_some()
}

/// The member of `RayIntersection` that an instruction reads, and the function that reads it alone.
fn member_of(op: Op) -> Option<(&'static str, Builtin)> {
    Some(match op {
        Op::RayQueryGetIntersectionTypeKHR => ("kind", Builtin::HitKind),
        Op::RayQueryGetIntersectionTKHR => ("t", Builtin::HitDistance),
        Op::RayQueryGetIntersectionInstanceCustomIndexKHR => {
            ("instance_custom_data", Builtin::HitInstanceCustomData)
        }
        Op::RayQueryGetIntersectionInstanceIdKHR => ("instance_index", Builtin::HitInstanceIndex),
        Op::RayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR => {
            ("sbt_record_offset", Builtin::HitRecordOffset)
        }
        Op::RayQueryGetIntersectionGeometryIndexKHR => {
            ("geometry_index", Builtin::HitGeometryIndex)
        }
        Op::RayQueryGetIntersectionPrimitiveIndexKHR => {
            ("primitive_index", Builtin::HitPrimitiveIndex)
        }
        Op::RayQueryGetIntersectionBarycentricsKHR => ("barycentrics", Builtin::HitBarycentrics),
        Op::RayQueryGetIntersectionFrontFaceKHR => ("front_face", Builtin::HitFrontFace),
        Op::RayQueryGetIntersectionObjectToWorldKHR => {
            ("object_to_world", Builtin::HitObjectToWorld)
        }
        Op::RayQueryGetIntersectionWorldToObjectKHR => {
            ("world_to_object", Builtin::HitWorldToObject)
        }
        _ => return None,
    })
}

impl Reader<'_> {
    /// The variable of a query. glslang makes each one private, and the IR has them only in functions.
    fn ray_query(&mut self, id: Id) -> Result<Value> {
        let function = self.current_function()?;
        match self.rays.private.get(&id) {
            Some(&Some((owner, variable))) if owner == function => Ok(variable),
            Some(Some(_)) => Err(unsupported("a ray query that several functions share")),
            Some(None) => {
                let (ty, name) =
                    (self.module.types.ray_query(self.outline.fetches_positions), self.name(id));
                let variable = self.local_variable(ty, name);
                self.rays.private.insert(id, Some((function, variable)));
                Ok(variable)
            }
            None => match self.place(id)? {
                Place::Memory { pointer, .. } => Ok(pointer),
                _ => Err(invalid("this is no ray query")),
            },
        }
    }

    pub(super) fn ray_statement(&mut self, op: Op, operands: &[u32]) -> Result {
        let ([query], operands) = split(operands)?;
        let mut args = vec![self.ray_query(query)?];

        let function = match op {
            Op::RayQueryTerminateKHR => Builtin::RayQueryTerminate,
            Op::RayQueryConfirmIntersectionKHR => Builtin::RayQueryConfirmIntersection,
            Op::RayQueryGenerateIntersectionKHR => {
                args.extend(self.values::<1>(operands)?);
                Builtin::RayQueryGenerateIntersection
            }
            _ => {
                let ([scene], operands) = split(operands)?;
                let Place::Handles { texture: Some(scene), .. } = self.place(scene)? else {
                    return Err(invalid("this is no acceleration structure"));
                };
                let [flags, mask, origin, near, direction, far] = self.values(operands)?;
                let (flags, mask, ty) =
                    (self.count(flags)?, self.count(mask)?, self.module.ray_desc_type());
                args.extend([
                    scene,
                    self.construct(ty, &[flags, mask, near, far, origin, direction])?,
                ]);
                self.flow.note_ray(true);
                self.rays.over.remove(&args[0]);
                Builtin::RayQueryInitialize
            }
        };
        self.b().builtin(function, &args);
        Ok(())
    }

    /// Whether a later instruction takes a query further, before any starts it anew.
    fn goes_on(&mut self, query: Id) -> bool {
        let code = &self.outline.code;
        for inst in &code[code.partition_point(|it| it.at <= self.span.start())..] {
            self.work += 1;
            match (inst.op, inst.operands) {
                (Op::RayQueryInitializeKHR, &[own, ..]) if own == query => break,
                (Op::RayQueryProceedKHR, &[_, _, own]) if own == query => return true,
                (op, &[own, ..]) if is_statement(op) && own == query => return true,
                (op, &[_, _, own, which])
                    if is_expression(op)
                        && own == query
                        && self.outline.as_literal(which) == Some(0) =>
                {
                    return true;
                }
                _ => {}
            }
        }
        false
    }

    /// Follows a loop with one exit. If that is where a query stops proceeding, the query is over.
    pub(crate) fn note_finished_rays(&mut self, body: Block) {
        let module = &self.module;
        for inst in module.instructions(body) {
            if let Ir::If { condition, reject, .. } = module.op(inst)
                && let Ir::Builtin { function: Builtin::RayQueryProceed, args } =
                    module.op(condition)
                && module.last(reject).is_some_and(|last| module.op(last) == Ir::Break)
            {
                self.rays.over.insert(module.list(args)[0]);
            }
        }
    }

    pub(super) fn ray_expression(&mut self, op: Op, operands: &[u32]) -> Result<Value> {
        use Builtin::*;
        let ([id], operands) = split(operands)?;
        let query = self.ray_query(id)?;
        if op == Op::RayQueryProceedKHR {
            self.flow.note_ray(false);
            return self.builtin(RayQueryProceed, &[query]);
        }
        let is_committed = self.outline.literal(first::<1>(operands)?[0])? != 0;
        let may_run = is_committed && !self.rays.over.contains(&query);
        self.check_growth()?;
        if may_run && (self.flow.is_in_traversal() || self.goes_on(id)) {
            let (function, committed) =
                (member_of(op).map_or(HitVertexPositions, |it| it.1), self.b().bool(true));
            return self.builtin(function, &[query, committed]);
        } else if may_run {
            self.b().builtin(RayQueryTerminate, &[query]);
            self.builtin(RayQueryProceed, &[query])?;
        }
        let Some((name, _)) = member_of(op) else {
            let function = if is_committed {
                GetCommittedHitVertexPositions
            } else {
                GetCandidateHitVertexPositions
            };
            return self.builtin(function, &[query]);
        };
        let function = if is_committed {
            RayQueryGetCommittedIntersection
        } else {
            RayQueryGetCandidateIntersection
        };
        let hit = self.builtin(function, &[query])?;
        let mut members = self.module.types.members(self.module.type_of(hit)).iter();
        let index = members.position(|member| self.module.names[member.name] == *name);
        let member = self.extract(hit, index.ok_or_else(|| unknown(op))? as u32)?;
        if op != Op::RayQueryGetIntersectionTypeKHR || is_committed {
            return Ok(member);
        }
        // For a candidate, SPIR-V has 0 for a triangle and 1 for a box.
        let b = self.b();
        Ok(b.convert(Type::U32, b.eq(member, b.u32(chiaro_ir::HitKind::Box as u32))))
    }
}
