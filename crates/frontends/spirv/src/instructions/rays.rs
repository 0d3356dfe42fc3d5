//! Ray queries.

use chiaro_ir::{Builtin, HitKind, Type, Value};
use rspirv::spirv::Op;

use super::Place;
use crate::binary::{Id, split, unknown};
use crate::reader::Reader;
use crate::refusal::{Result, invalid, unsupported};

pub(super) fn is_statement(op: Op) -> bool {
    (Op::RayQueryInitializeKHR..=Op::RayQueryConfirmIntersectionKHR).contains(&op)
}

pub(super) fn is_expression(op: Op) -> bool {
    matches!(op, Op::RayQueryProceedKHR | Op::RayQueryGetIntersectionTriangleVertexPositionsKHR)
        || member_name(op).is_some()
}

/// The member of `RayIntersection` that an instruction reads.
fn member_name(op: Op) -> Option<&'static str> {
    Some(match op {
        Op::RayQueryGetIntersectionTypeKHR => "kind",
        Op::RayQueryGetIntersectionTKHR => "t",
        Op::RayQueryGetIntersectionInstanceCustomIndexKHR => "instance_custom_data",
        Op::RayQueryGetIntersectionInstanceIdKHR => "instance_index",
        Op::RayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR => "sbt_record_offset",
        Op::RayQueryGetIntersectionGeometryIndexKHR => "geometry_index",
        Op::RayQueryGetIntersectionPrimitiveIndexKHR => "primitive_index",
        Op::RayQueryGetIntersectionBarycentricsKHR => "barycentrics",
        Op::RayQueryGetIntersectionFrontFaceKHR => "front_face",
        Op::RayQueryGetIntersectionObjectToWorldKHR => "object_to_world",
        Op::RayQueryGetIntersectionWorldToObjectKHR => "world_to_object",
        _ => return None,
    })
}

impl Reader<'_> {
    /// The variable of a query. glslang makes each one private, and the IR has them only in functions.
    fn ray_query(&mut self, id: Id) -> Result<Value> {
        let function = self.current_function()?;
        match self.functions.ray_queries.get(&id) {
            Some(&Some((owner, variable))) if owner == function => Ok(variable),
            Some(Some(_)) => Err(unsupported("a ray query that several functions share")),
            Some(None) => {
                let (ty, name) =
                    (self.module.types.ray_query(self.outline.fetches_positions), self.name(id));
                let variable = self.local_variable(ty, name);
                self.functions.ray_queries.insert(id, Some((function, variable)));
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
                Builtin::RayQueryInitialize
            }
        };
        self.b().builtin(function, &args);
        Ok(())
    }

    pub(super) fn ray_expression(&mut self, op: Op, operands: &[u32]) -> Result<Value> {
        let ([query], operands) = split(operands)?;
        let query = self.ray_query(query)?;
        if op == Op::RayQueryProceedKHR {
            self.flow.note_ray(false);
            return self.builtin(Builtin::RayQueryProceed, &[query]);
        }
        let is_committed = self.outline.literal(split::<1>(operands)?.0[0])? != 0;
        // The IR gives zeros until the query is over.
        if is_committed && self.flow.is_in_traversal() {
            return Err(unsupported(
                "a look at the committed hit while a ray query still proceeds",
            ));
        }
        let function = match (member_name(op), is_committed) {
            (None, true) => return self.builtin(Builtin::GetCommittedHitVertexPositions, &[query]),
            (None, false) => {
                return self.builtin(Builtin::GetCandidateHitVertexPositions, &[query]);
            }
            (Some(_), true) => Builtin::RayQueryGetCommittedIntersection,
            (Some(_), false) => Builtin::RayQueryGetCandidateIntersection,
        };
        let hit = self.builtin(function, &[query])?;
        let members = self.module.types.members(self.module.type_of(hit)).iter();
        let index = members
            .map(|it| &self.module.names[it.name])
            .position(|it| Some(it) == member_name(op));
        let member = self.extract(hit, index.ok_or_else(|| unknown(op))? as u32)?;
        if op != Op::RayQueryGetIntersectionTypeKHR || is_committed {
            return Ok(member);
        }
        // For a candidate, SPIR-V has 0 for a triangle and 1 for a box.
        let b = self.b();
        Ok(b.convert(Type::U32, b.eq(member, b.u32(HitKind::Box as u32))))
    }
}
