//! Module-scope variables, each declared when first used. `@group` is the register space.

use chiaro_c_like::{Dialect, Templates};
use chiaro_ir::{AddressSpace, Binding, Diagnostic, Global, Value};

use super::Printer;
use super::types::is_written;

/// The most bytes that Direct3D allows in a constant buffer.
const MAX_CONSTANT_BUFFER: u32 = 65536;

impl Printer<'_> {
    pub(super) fn write_global(&mut self, value: Value) {
        let Some(global) = self.module.as_global(value) else { return };
        self.w.bind_global(value);
        self.declaration(|this| this.declare_global(global));
        self.w.name(value);
    }

    fn declare_global(&mut self, global: Global) {
        use AddressSpace::*;
        let (module, data) = (self.module, &self.module[global]);
        let (value, ty) = (data.value, module.type_of(data.value));
        match (ty.space(), module.types.as_texture(ty)) {
            (Some(Uniform | Immediate), _) => {
                if module.types.size(ty) > MAX_CONSTANT_BUFFER {
                    self.w.lacks(module.span(value), "a uniform buffer of more than 65,536 bytes");
                }
                self.w.push("cbuffer wgsl_cbuffer_").name(value);
                self.register("b", global);
                self.w.push(" {\n    ");
                self.declarator(value, false);
                self.w.push(";\n}");
            }
            (Some(Storage), _) => {
                let is_written = ty.access().can_write();
                self.w.push(if is_written { "RW" } else { "" });
                self.w.push("ByteAddressBuffer ").name(value);
                self.register(if is_written { "u" } else { "t" }, global);
            }
            (Some(Workgroup), _) => {
                self.w.push("groupshared ");
                self.declarator(value, true);
            }
            (Some(Private | Input | Output | PixelLocal | TaskPayload | Function), _) => {
                self.w.push("static ");
                self.declarator(value, true);
                self.w.push(" = ");
                match data.init {
                    Some(init) => self.argument(init),
                    None => self.write_zero(ty.pointee()),
                }
            }
            (None, Some(texture)) => {
                self.texture_type(texture, data.ordered, true);
                self.w.push(" ").name(value);
                self.register(if is_written(texture) { "u" } else { "t" }, global);
            }
            // A sampler. `write_type` refuses any other handle that it does not know.
            (None, None) => {
                self.declarator(value, false);
                self.register("s", global);
            }
        }
        self.w.push(";");
    }

    fn register(&mut self, class: &str, global: Global) {
        let binding = self.module[global].binding.unwrap_or_else(|| self.immediates_binding());
        self.w.push(" : register(").push(class).number(binding.binding);
        self.w.push(", space").number(binding.group).push(")");
    }

    fn immediates_binding(&mut self) -> Binding {
        let (module, binding) = (self.module, self.place_of_immediates);
        if let Some(other) = module.globals().find(|&it| module[it].binding == Some(binding)) {
            let name = module.global_name(other);
            let error =
                Diagnostic::error(format!("the immediate data and `{name}` are both at {binding}"));
            self.w.fail(error.at(module.span(module[other].value)));
        }
        *self.immediates.insert(binding)
    }
}
