//! The builtin functions that LLVM has an intrinsic for.

use chiaro_ir::{Builtin, Builtin::*, BuiltinClass, List, Type, Value};

use super::code::{Code, Operand, flag, int, mangled};
use super::types::by_scalar;
use super::{Printed, Printer};
use crate::unsupported;

impl Printer<'_> {
    pub(super) fn builtin(
        &mut self,
        inst: Value,
        function: Builtin,
        list: List,
    ) -> Printed<Operand> {
        let (module, ty) = (self.module, self.module.type_of(inst));
        if let Some(args) = module.texture_args(function, list) {
            return self.texture(inst, function, &args);
        }
        let (first, operands) =
            (module.list(list).first().copied().unwrap_or(inst), self.operands(list));
        let result = match function.class() {
            BuiltinClass::Math => self.math(function, ty, &operands),
            BuiltinClass::Derivative => derivative(&mut self.code, function, &operands[0]),
            BuiltinClass::Atomic => self.atomic(function, ty, first, &operands),
            BuiltinClass::Subgroup => self.subgroup(function, ty, &operands),
            BuiltinClass::Barrier
                if matches!(function, WorkgroupBarrier | StorageBarrier | TextureBarrier) =>
            {
                self.code.statement("fence syncscope(\"workgroup\") release");
                self.code.call("void", "amdgcn.s.barrier", &[]);
                Some(self.code.emit("void", "fence syncscope(\"workgroup\") acquire"))
            }
            BuiltinClass::Interlock => {
                return Err(unsupported(module[self.entry].span, "pixel local storage"));
            }
            BuiltinClass::Buffer => (function == ArrayLength).then(|| self.array_length(first)),
            BuiltinClass::Barrier
            | BuiltinClass::Sample
            | BuiltinClass::Texture
            | BuiltinClass::RayQuery
            | BuiltinClass::RayHit
            | BuiltinClass::Mesh
            | BuiltinClass::Hint => None,
        };
        result.ok_or_else(|| unsupported(module.span(inst), &format!("this `{function}`")))
    }

    #[expect(clippy::wildcard_enum_match_arm, reason = "`intrinsic` is asked for the others")]
    fn math(&mut self, function: Builtin, ty: Type, operands: &[Operand]) -> Option<Operand> {
        let e = &operands[0];
        // The flag asks for a defined result even from zero, or from the lowest integer.
        let with_flag = [e.clone(), flag(false)];
        Some(match function {
            Select => {
                let condition = self.code.is_set(&operands[2]);
                self.code.select(&condition, &operands[1], e)
            }
            Abs => match by_scalar(ty, [Some(("fabs", operands)), Some(("abs", &with_flag)), None])
            {
                Some((name, operands)) => self.code.call_generic(name, operands),
                None => e.clone(),
            },
            CountLeadingZeros => self.code.call_generic("ctlz", &with_flag),
            CountTrailingZeros => self.code.call_generic("cttz", &with_flag),
            Ldexp => {
                let name = format!("ldexp.{}.{}", mangled(&e.ty), mangled(&operands[1].ty));
                self.code.call(&e.ty, &name, operands)
            }
            Frexp => self.frexp(ty, e),
            _ => self.code.call_generic(intrinsic(function, ty)?, operands),
        })
    }

    /// Works on one component at a time, because LLVM 19 crashes on a vector that it must widen.
    fn frexp(&mut self, ty: Type, value: &Operand) -> Operand {
        let (mut fractions, mut exponents) = (Vec::new(), Vec::new());
        for e in self.code.components(value) {
            let (both, name) =
                (format!("{{ {}, i32 }}", e.ty), format!("frexp.{}.i32", mangled(&e.ty)));
            let pair = self.code.call(&both, &name, std::slice::from_ref(&e));
            fractions.push(self.code.part(&e.ty, &pair, 0));
            exponents.push(self.code.part("i32", &pair, 1));
        }
        let (result, parts) =
            (self.ty(ty), [fractions, exponents].map(|part| self.code.gather(&part)));
        self.code.aggregate(&result, &parts)
    }
}

/// The intrinsic that takes the same arguments as a function, and gives the same result.
#[expect(clippy::wildcard_enum_match_arm, reason = "any other function is refused")]
pub(super) fn intrinsic(function: Builtin, ty: Type) -> Option<&'static str> {
    Some(match function {
        Min => by_scalar(ty, ["minnum", "smin", "umin"]),
        Max => by_scalar(ty, ["maxnum", "smax", "umax"]),
        Ceil | Cos | Exp | Exp2 | Floor | Fma | Log | Log2 | Sin | Sqrt | Trunc => function.name(),
        Round => "roundeven",
        CountOneBits => "ctpop",
        ReverseBits => "bitreverse",
        _ => return None,
    })
}

/// Gives lane `i` of each quad the value that lane `lanes[i]` of that quad has.
pub(super) fn permute_quad(code: &mut Code, value: &Operand, lanes: [u32; 4]) -> Operand {
    let (bits, control) = (
        code.cast("bitcast", value, "i32"),
        lanes.iter().rev().fold(0, |control, lane| control << 2 | lane),
    );
    let moved = code.call(
        "i32",
        "amdgcn.mov.dpp.i32",
        &[bits, int(control), int(0xf), int(0xf), flag(true)],
    );
    code.cast("bitcast", &moved, &value.ty)
}

#[expect(clippy::wildcard_enum_match_arm, reason = "any other function is refused")]
fn derivative(code: &mut Code, function: Builtin, value: &Operand) -> Option<Operand> {
    // Lanes 0 and 1 are the upper row of a quad, and 2 and 3 the lower. Each lane subtracts the
    // value of its lane in the second list from that of its lane in the first.
    let lanes = match function {
        DpdxFine => [[1, 1, 3, 3], [0, 0, 2, 2]],
        DpdyFine => [[2, 3, 2, 3], [0, 1, 0, 1]],
        Dpdx | DpdxCoarse => [[1; 4], [0; 4]],
        Dpdy | DpdyCoarse => [[2; 4], [0; 4]],
        _ => return None,
    };
    Some(code.map(value, |code, scalar| {
        let [far, near] = lanes.map(|lanes| permute_quad(code, &scalar, lanes));
        let difference = code.binary("fsub", &far, &near);
        code.call_generic("amdgcn.wqm", &[difference])
    }))
}
