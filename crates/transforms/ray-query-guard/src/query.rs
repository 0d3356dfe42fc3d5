//! What is tracked beside one query, and the guard of each call.

use chiaro_ir::{Builder, Builtin, BuiltinClass, Function, HitKind, Module, Op, Type, Value};

use crate::valid_ray::{self, FLAGS, T_MAX, T_MIN};

/// How far a query has come.
#[derive(Clone, Copy)]
enum Phase {
    /// It has no valid ray. A new variable starts here.
    Idle,
    /// It has a ray, and has not proceeded.
    Started,
    /// The last `rayQueryProceed` gave true.
    Candidate,
    /// The last `rayQueryProceed` gave false.
    Over,
}

/// A query, and the variables that are declared beside it.
#[derive(Clone, Copy)]
pub(crate) struct Query {
    variable: Value,
    phase: Value,
    /// The ray's `tmin` and `tmax`, if the shader generates hits.
    span: Option<Value>,
    /// Whether the shader has asked for the end, if it ever does. The target is told only as the
    /// query proceeds, because until then wgpu lets the candidate be read and confirmed.
    is_terminated: Option<Value>,
}

impl Query {
    /// `calls` says whether the shader calls a function on this query.
    pub(crate) fn declare(
        module: &mut Module,
        variable: Value,
        calls: impl Fn(Builtin) -> bool,
    ) -> Self {
        let b = module.after(variable);
        Self {
            variable,
            phase: b.var("phase", Type::U32, None),
            span: calls(Builtin::RayQueryGenerateIntersection)
                .then(|| b.var("ray_span", Type::F32.with_width(2), None)),
            is_terminated: calls(Builtin::RayQueryTerminate)
                .then(|| b.var("is_terminated", Type::BOOL, None)),
        }
    }

    pub(crate) fn initialize(self, b: &mut Builder, is_valid: Function, scene: Value, ray: Value) {
        let start = |b: &mut Builder| {
            let ty = b.type_of(ray);
            let count = b.module().types.members(ty).len() as u32;
            let mut members: Vec<_> = (0..count).map(|at| b.part_of(ray, at)).collect();
            members[FLAGS] = valid_ray::known_flags(b, members[FLAGS]);
            b.builtin(
                Builtin::RayQueryInitialize,
                &[self.variable, scene, b.construct(ty, &members)],
            );
            b.store(self.phase, b.u32(Phase::Started as u32));
            if let Some(span) = self.span {
                b.store(
                    span,
                    b.construct(Type::F32.with_width(2), &[members[T_MIN], members[T_MAX]]),
                );
            }
            if let Some(is_terminated) = self.is_terminated {
                b.store(is_terminated, b.bool(false));
            }
        };
        b.if_else(b.call(is_valid, &[ray]), start, |b| {
            _ = b.store(self.phase, b.u32(Phase::Idle as u32))
        });
    }

    /// Builds any other call under its guard. Returns the operation that gives its result, if it has one.
    #[expect(clippy::wildcard_enum_match_arm, reason = "all the others read a hit")]
    pub(crate) fn guard(
        self,
        b: &mut Builder,
        function: Builtin,
        ty: Type,
        args: &[Value],
    ) -> Option<Op> {
        use Builtin::*;
        match function {
            RayQueryProceed => return Some(self.proceed(b)),
            RayQueryTerminate => _ = b.store(self.is_terminated?, b.bool(true)),
            RayQueryConfirmIntersection => {
                self.if_hit(b, Phase::Candidate, chiaro_ir::HitKind::Triangle, |b| {
                    _ = b.builtin(function, args)
                });
            }
            RayQueryGenerateIntersection => self.generate(b, self.span?, args[1]),
            _ => return Some(self.read(b, function, ty, args)),
        }
        None
    }

    fn is_in(self, b: &Builder, phase: Phase) -> Value {
        b.eq(b.load(self.phase), b.u32(phase as u32))
    }

    /// The kind of the committed or the candidate hit.
    fn kind(self, b: &Builder, is_committed: bool) -> Value {
        b.builtin(Builtin::HitKind, &[self.variable, b.bool(is_committed)])
    }

    /// Runs `body` if the query is in this phase, and the hit of that phase is of this kind.
    fn if_hit(self, b: &mut Builder, phase: Phase, kind: HitKind, body: impl FnOnce(&mut Builder)) {
        b.if_then(self.is_in(b, phase), |b| {
            let found = self.kind(b, matches!(phase, Phase::Over));
            b.if_then(b.eq(found, b.u32(kind as u32)), body);
        });
    }

    fn proceed(self, b: &mut Builder) -> Op {
        let (phase, candidate) = (b.load(self.phase), b.u32(Phase::Candidate as u32));
        let is_running = b.or(b.eq(phase, b.u32(Phase::Started as u32)), b.eq(phase, candidate));
        b.if_then(is_running, |b| {
            if let Some(is_terminated) = self.is_terminated {
                b.if_then(b.load(is_terminated), |b| {
                    _ = b.builtin(Builtin::RayQueryTerminate, &[self.variable])
                });
            }
            let mut goes_on = b.builtin(Builtin::RayQueryProceed, &[self.variable]);
            // A target need not heed an end that comes before the first step.
            if let Some(is_terminated) = self.is_terminated {
                goes_on = b.and(goes_on, b.not(b.load(is_terminated)));
            }
            b.store(self.phase, b.select(b.u32(Phase::Over as u32), candidate, goes_on));
        });
        Op::Binary { op: chiaro_ir::BinaryOp::Equal, left: b.load(self.phase), right: candidate }
    }

    /// A hit can be generated only in a box, from `tmin` up to the nearest hit so far.
    fn generate(self, b: &mut Builder, span: Value, distance: Value) {
        self.if_hit(b, Phase::Candidate, HitKind::Box, |b| {
            let span = b.load(span);
            let farthest = b.var("farthest", Type::F32, Some(b.member(span, 1)));
            b.if_then(b.ne(self.kind(b, true), b.u32(HitKind::None as u32)), |b| {
                b.store(farthest, b.builtin(Builtin::HitDistance, &[self.variable, b.bool(true)]));
            });
            let is_inside =
                b.and(b.ge(distance, b.member(span, 0)), b.le(distance, b.load(farthest)));
            b.if_then(b.and(is_inside, valid_ray::is_number(b, distance)), |b| {
                b.builtin(Builtin::RayQueryGenerateIntersection, &[self.variable, distance]);
            });
        });
    }

    fn read(self, b: &mut Builder, function: Builtin, ty: Type, args: &[Value]) -> Op {
        use Builtin::{GetCandidateHitVertexPositions, GetCommittedHitVertexPositions};
        let is_committed = match args.get(1) {
            Some(&committed) => !b.module().is_zero(committed),
            None => matches!(
                function,
                Builtin::RayQueryGetCommittedIntersection | GetCommittedHitVertexPositions
            ),
        };
        let phase = if is_committed { Phase::Over } else { Phase::Candidate };
        let result = b.var("result", ty, None);
        let read = |b: &mut Builder| _ = b.store(result, b.builtin(function, args));
        if matches!(function, GetCandidateHitVertexPositions | GetCommittedHitVertexPositions) {
            self.if_hit(b, phase, HitKind::Triangle, read);
        } else if is_committed && function.class() == BuiltinClass::RayHit {
            // The rule to wait for the end is wgpu's, and these functions are not.
            b.if_then(b.ge(b.load(self.phase), b.u32(Phase::Candidate as u32)), read);
        } else {
            b.if_then(self.is_in(b, phase), read);
        }
        Op::Load(result)
    }
}
