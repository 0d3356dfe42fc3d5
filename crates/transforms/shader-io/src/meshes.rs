//! The vertices and primitives of a mesh shader, which stay structs.

use chiaro_ir::{
    Builtin, BuiltinValue, Function, Member, Module, Op, Span, Stage, StructBuilder, Topology, Type,
};

use crate::{ShaderIo, attributes, convert};

impl ShaderIo {
    /// Gives the structs of a mesh the members that these options ask for, once the pass
    /// `mesh-outputs` has spelled out the calls that take them.
    pub(crate) fn adapt_mesh(&self, module: &mut Module, entry: Function) {
        let Some(mut mesh) = module.mesh(entry).filter(|mesh| mesh.variable.is_none()) else {
            return;
        };
        let lacks_size = self.point_size
            && module.topology(mesh) == Some(Topology::Points)
            && !module.has_builtin(entry, BuiltinValue::PointSize);
        mesh.vertex = self.adapt_struct(module, mesh.vertex, lacks_size);
        mesh.primitive = self.adapt_struct(module, mesh.primitive, false);
        if let Some(data) = &mut module[entry].entry_point {
            data.mesh = Some(mesh);
        }
        let mut walk = module.walk(module[entry].body);
        while let Some(inst) = walk.next(module) {
            if let Op::Builtin { function, args } = module.op(inst)
                && matches!(function, Builtin::SetMeshVertex | Builtin::SetMeshPrimitive)
            {
                let ty =
                    if function == Builtin::SetMeshVertex { mesh.vertex } else { mesh.primitive };
                let given = module.list(args)[1];
                if module.type_of(given) == ty {
                    continue;
                }
                let had = module.types.members(module.type_of(given)).len() as u32;
                let members = module.types.members(ty).to_vec();
                let b = module.before(inst);
                // The only member that may have been added is the point size.
                let part = |(at, member): (u32, &Member)| {
                    if at < had { convert(&b, member.ty, b.part_of(given, at)) } else { b.f32(1.0) }
                };
                let adapted = b.construct(ty, &(0..).zip(&members).map(part).collect::<Vec<_>>());
                module.list_mut(args)[1] = adapted;
            }
        }
    }

    /// A struct like `ty` with the right types and attributes, or `ty` itself if it has those.
    fn adapt_struct(&self, module: &mut Module, ty: Type, adds_point_size: bool) -> Type {
        let (mut members, mut is_changed) = (module.types.members(ty).to_vec(), adds_point_size);
        for member in &mut members {
            let (stored, io) = (self.stored(module, member.ty), member.io);
            member.io = io.map(|io| attributes(io, stored, Stage::Mesh, false));
            is_changed |= member.io != io || member.ty != stored;
            member.ty = stored;
        }
        if !is_changed {
            return ty;
        }
        let name = module.names.intern(&format!("{}_output", module.type_name(ty)));
        let mut adapted = StructBuilder::new(name, Span::NONE);
        for member in members {
            let added = adapted.member(&module.types, member.name, member.ty);
            (added.io, added.span) = (member.io, member.span);
        }
        if adds_point_size {
            let name = unused_name(module, ty, "point_size");
            adapted.member(&module.types, name, Type::F32).io =
                Some(BuiltinValue::PointSize.into());
        }
        adapted.finish(&mut module.types)
    }
}

/// A name that no member of a struct has: `stem`, followed by underscores if need be.
fn unused_name(module: &mut Module, ty: Type, stem: &str) -> chiaro_ir::Name {
    let mut name = stem.to_owned();
    while module.types.members(ty).iter().any(|member| module.names[member.name] == name) {
        name.push('_');
    }
    module.names.intern(&name)
}
