//! The loads and stores around an entry point's body.

use chiaro_ir::{
    Access, Binding, Builder, Builtin, BuiltinValue, Dimension, Function, Io, Module, Name, Scalar,
    Slot, StructBuilder, TexelFormat, Texture, TextureClass, Type, Value,
};

use crate::{Lowering, PixelLocal};

/// One member, and where it is kept.
struct Attachment {
    name: Name,
    member: u32,
    index: u32,
    format: TexelFormat,
}

impl Attachment {
    fn ty(&self) -> Type {
        Type::of(self.format.scalar())
    }

    fn set_member(&self, b: &Builder, variable: Value, value: Value) {
        let member = b.member(variable, self.member);
        b.store(member, b.convert(b.type_of(member).pointee(), value));
    }

    fn get_member(&self, b: &Builder, variable: Value) -> Value {
        b.convert(self.ty(), b.load(b.member(variable, self.member)))
    }
}

pub(crate) fn wrap(options: &PixelLocal, module: &mut Module, entry: Function, variable: Value) {
    let members = module.types.members(module.type_of(variable).pointee()).to_vec();
    let attachments: Vec<_> = (0..)
        .zip(members)
        .map(|(member, declaration)| {
            let name = format!(
                "{}_{}",
                module.name_str(variable).unwrap_or("pixel"),
                &module.names[declaration.name]
            );
            Attachment {
                name: module.names.intern(&name),
                member,
                index: options.attachments[&member],
                format: options.formats[&member].texel_format(),
            }
        })
        .collect();
    let (body, args) = move_body_out(module, entry);
    let run_body = |b: &Builder| b.call(body, &args);
    match options.lowering {
        Lowering::Images => {
            with_images(module, entry, variable, &attachments, options.group, run_body)
        }
        Lowering::Attachments => with_attachments(module, entry, variable, &attachments, run_body),
    }
}

/// Moves the body of an entry point into a new function, so that every `return` in it leads to the
/// stores. Returns that function, and the arguments to call it with.
fn move_body_out(module: &mut Module, entry: Function) -> (Function, Vec<Value>) {
    let name = module.names.intern(&format!("{}_body", module.function_name(entry)));
    let body = module.add_function(name, module[entry].result, module[entry].span);
    (module[entry].body, module[body].body) = (module[body].body, module[entry].body);
    let mut args = Vec::new();
    for mut param in std::mem::take(&mut module[entry].params) {
        args.push(module.add_param(
            entry,
            module.name(param.value).unwrap_or(name),
            module.type_of(param.value),
            param.io.take(),
        ));
        module[body].params.push(param);
    }
    (body, args)
}

fn with_images(
    module: &mut Module,
    entry: Function,
    variable: Value,
    attachments: &[Attachment],
    group: u32,
    run_body: impl Fn(&Builder) -> Value,
) {
    let images: Vec<_> = attachments
        .iter()
        .map(|attachment| {
            let class =
                TextureClass::Storage { format: attachment.format, access: Access::ReadWrite };
            let ty = module.types.texture(Texture { dimension: Dimension::D2, class });
            let image = module.add_global(attachment.name, ty, module.span(variable));
            module[image].binding = Some(Binding::new(group, attachment.index));
            module[image].ordered = true;
            module[image].value
        })
        .collect();
    let position = module.builtin_input(entry, BuiltinValue::Position);
    let b = &module.at_end(module[entry].body);
    let pixel = b.convert(Type::vector(Scalar::U32, 2), b.swizzle(position, &[0, 1]));
    b.builtin(Builtin::BeginInterlock, &[]);
    for (attachment, &image) in attachments.iter().zip(&images) {
        attachment.set_member(
            b,
            variable,
            b.member(b.builtin(Builtin::TextureLoad, &[image, pixel]), 0),
        );
    }
    let result = run_body(b);
    for (attachment, &image) in attachments.iter().zip(&images) {
        b.builtin(
            Builtin::TextureStore,
            &[image, pixel, b.splat(4, attachment.get_member(b, variable))],
        );
    }
    b.builtin(Builtin::EndInterlock, &[]);
    if b.type_of(result) != Type::VOID {
        b.ret(result);
    }
}

fn with_attachments(
    module: &mut Module,
    entry: Function,
    variable: Value,
    attachments: &[Attachment],
    run_body: impl Fn(&Builder) -> Value,
) {
    let (result, result_io) = (module[entry].result, module[entry].result_io.take());
    let name = module.names.intern(&format!("{}_outputs", module.function_name(entry)));
    let (mut outputs, own) =
        (StructBuilder::new(name, module[entry].span), module.types.members(result).to_vec());
    if result_io.is_some() {
        outputs.member(&module.types, module.names.intern("result"), result).io = result_io;
    }
    own.iter()
        .for_each(|member| outputs.member(&module.types, member.name, member.ty).io = member.io);
    for attachment in attachments {
        let mut name = attachment.name;
        while own.iter().any(|member| member.name == name) {
            name = module.names.intern(&format!("{}_{}", &module.names[name], attachment.member));
        }
        outputs.member(&module.types, name, attachment.ty()).io =
            Some(Io::new(Slot::Location(attachment.index)));
        let input = module.add_param(
            entry,
            name,
            attachment.ty(),
            Some(Io::new(Slot::Color(attachment.index))),
        );
        attachment.set_member(&module.at_end(module[entry].body), variable, input);
    }
    let outputs = outputs.finish(&mut module.types);
    module[entry].result = outputs;
    let b = &module.at_end(module[entry].body);
    let result = run_body(b);
    let own = (0..own.len() as u32).map(|at| b.member(result, at)).chain(result_io.map(|_| result));
    let parts: Vec<_> = own
        .chain(attachments.iter().map(|attachment| attachment.get_member(b, variable)))
        .collect();
    b.ret(b.construct(outputs, &parts));
}
