//! Ray queries, by `SPV_KHR_ray_query`.

use chiaro_ir::{Builtin, Builtin::*, Type, Value};
use spirv::{Capability, Op};

use super::{Id, Ids, NO_RESULT, Printer};

/// The members of `RayDesc`, in the order of the operands of `OpRayQueryInitializeKHR`: flags, mask,
/// origin, `tmin`, direction and `tmax`.
const RAY_OPERANDS: [u32; 6] = [0, 1, 4, 2, 5, 3];

impl Printer<'_> {
    /// The type of queries or of acceleration structures.
    pub(super) fn ray_type(&mut self, op: Op) -> Id {
        self.need(Capability::RayQueryKHR);
        self.declare(op, None, &[])
    }

    #[expect(clippy::wildcard_enum_match_arm, reason = "the others read a hit")]
    pub(super) fn ray_query(&mut self, function: Builtin, ty: Type, args: &[Value]) -> Option<Id> {
        let mut operands = Ids::from_slice(&[self.id(args[0])]);
        let op = match function {
            RayQueryInitialize => {
                // Any ray may have the flags that skip triangles or boxes. This comes with `rayQuery`.
                self.need(Capability::RayTraversalPrimitiveCullingKHR);
                operands.push(self.load_handle(args[1]));
                let (ray, members) =
                    (self.id(args[2]), self.module.types.members(self.module.type_of(args[2])));
                for at in RAY_OPERANDS {
                    operands.push(self.emit(
                        Op::CompositeExtract,
                        members[at as usize].ty,
                        &[ray, at],
                    ));
                }
                Op::RayQueryInitializeKHR
            }
            RayQueryGenerateIntersection => {
                operands.push(self.id(args[1]));
                Op::RayQueryGenerateIntersectionKHR
            }
            RayQueryConfirmIntersection => Op::RayQueryConfirmIntersectionKHR,
            RayQueryTerminate => Op::RayQueryTerminateKHR,
            RayQueryProceed => return Some(self.emit(Op::RayQueryProceedKHR, ty, &operands)),
            _ => return self.read_hit(function, ty, args),
        };
        self.out.body.push(op, &operands);
        Some(NO_RESULT)
    }

    fn read_hit(&mut self, function: Builtin, ty: Type, args: &[Value]) -> Option<Id> {
        let op = read_opcode(function)?;
        let is_committed = match args.get(1) {
            Some(&committed) => !self.module.is_zero(committed),
            None => function == GetCommittedHitVertexPositions,
        };
        if op == Op::RayQueryGetIntersectionTriangleVertexPositionsKHR {
            self.need(Capability::RayQueryPositionFetchKHR);
        }
        let operands = [self.id(args[0]), self.u32(is_committed.into())];
        let read = self.emit(op, ty, &operands);
        if function != HitKind || is_committed {
            return Some(read);
        }
        // SPIR-V numbers the kinds of committed hits as wgpu does, but those of candidates from 0.
        let kinds = [chiaro_ir::HitKind::Triangle, chiaro_ir::HitKind::Box];
        let ([triangle, boxed], zero) = (kinds.map(|kind| self.u32(kind as u32)), self.u32(0));
        let is_triangle = self.emit(Op::IEqual, Type::BOOL, &[read, zero]);
        Some(self.emit(Op::Select, ty, &[is_triangle, triangle, boxed]))
    }
}

#[expect(clippy::wildcard_enum_match_arm, reason = "any other function is refused")]
fn read_opcode(function: Builtin) -> Option<Op> {
    Some(match function {
        HitKind => Op::RayQueryGetIntersectionTypeKHR,
        HitDistance => Op::RayQueryGetIntersectionTKHR,
        HitInstanceCustomData => Op::RayQueryGetIntersectionInstanceCustomIndexKHR,
        HitInstanceIndex => Op::RayQueryGetIntersectionInstanceIdKHR,
        HitRecordOffset => Op::RayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR,
        HitGeometryIndex => Op::RayQueryGetIntersectionGeometryIndexKHR,
        HitPrimitiveIndex => Op::RayQueryGetIntersectionPrimitiveIndexKHR,
        HitBarycentrics => Op::RayQueryGetIntersectionBarycentricsKHR,
        HitFrontFace => Op::RayQueryGetIntersectionFrontFaceKHR,
        HitObjectToWorld => Op::RayQueryGetIntersectionObjectToWorldKHR,
        HitWorldToObject => Op::RayQueryGetIntersectionWorldToObjectKHR,
        HitVertexPositions | GetCandidateHitVertexPositions | GetCommittedHitVertexPositions => {
            Op::RayQueryGetIntersectionTriangleVertexPositionsKHR
        }
        _ => return None,
    })
}
