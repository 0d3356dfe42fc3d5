//! Makes `position` that of the pixel's centre in a shader that runs once for each sample, as in
//! WebGPU. Vulkan and OpenGL give that of the sample.
//!
//! ```wgsl
//! @fragment fn main(@builtin(position) p: vec4f, @builtin(sample_index) i: u32) { seen[i] = p; }
//! ```
//!
//! becomes:
//!
//! ```wgsl
//! @fragment fn main(…, @location(0) clip_w: f32) {
//!   let xy = floor(p.xy) + 0.5;
//!   let step = xy - p.xy;
//!   seen[i] = vec4(xy, p.z + dpdx(p.z) * step.x + dpdy(p.z) * step.y, 1 / atCenter(clip_w));
//! }
//! ```
//!
//! The depth changes linearly across the screen, so its derivatives lead from the sample to the centre,
//! and the host need not supply the viewport's depths. The driver's own w cannot serve in that way, as
//! Mesa gives the centre's where others may give the sample's. The vertex shader passes it on instead.
//! Where it cannot, w stays the driver's.

mod stages;

use chiaro_ir::{
    AddressSpace, Builder, Builtin, BuiltinValue, Diagnostic, Function, Io, Module, Op, Slot, Span,
    Stage, Type, Value,
};
pub use chiaro_transform::Transform;
use chiaro_transform::{Info, Mark, Property, setters};

/// The pass.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields)
)]
#[non_exhaustive]
pub struct PixelCenter {
    /// The location at which vertex shaders pass on clip space's w. It must be free in both stages.
    pub w_location: Option<u32>,
}

setters!(PixelCenter { with_w_location: w_location: Option<u32> });

impl PixelCenter {
    /// The pass for any entry point of these valid modules, whose stages may be drawn together. They
    /// pass on w if a fragment shader may read it, and a location is free.
    pub fn for_stages(module: &Module, partner: Option<&Module>) -> Self {
        Self { w_location: stages::w_location([module].into_iter().chain(partner)) }
    }

    fn check(&self, module: &Module) -> Result<(), Diagnostic> {
        let mut varyings = module.entry_points().flat_map(|entry| module.varyings(entry));
        match varyings.find(|&(location, _)| Some(location) == self.w_location) {
            Some((location, port)) => {
                let error = format!("location {location} is taken, so it cannot pass on w");
                Err(Diagnostic::error(error).at(port.span))
            }
            None => Ok(()),
        }
    }

    /// Adds the input or output for w, if it is passed on.
    fn w_variable(
        &self,
        module: &mut Module,
        entry: Function,
        space: AddressSpace,
    ) -> Option<Value> {
        let io = Io::new(Slot::Location(self.w_location?));
        let name = module.names.intern("clip_w");
        Some(module.add_port_variable(entry, name, space, Type::F32, io, Span::NONE))
    }

    fn pass_on_w(&self, module: &mut Module, entry: Function) -> Option<()> {
        let position = module.port_variable(entry, AddressSpace::Output, BuiltinValue::Position)?;
        let output = self.w_variable(module, entry, AddressSpace::Output)?;
        let mut walk = module.walk(module[entry].body);
        while let Some(inst) = walk.next(module) {
            if let Op::Store { pointer, value } = module.op(inst)
                && pointer == position
            {
                let b = module.before(inst);
                b.store(output, b.member(value, 3));
            }
        }
        Some(())
    }

    fn center_position(&self, module: &mut Module, entry: Function) -> Option<()> {
        let input = module.port_variable(entry, AddressSpace::Input, BuiltinValue::Position)?;
        let body = module[entry].body;
        let loads: Vec<_> = module.descendants_where(body, |op| op == Op::Load(input)).collect();
        loads.first()?;
        let clip_w = self.w_variable(module, entry, AddressSpace::Input);
        // At the start, all invocations of a quad still run together.
        let b = module.at_start(body);
        let center = center(&b, b.load(input), clip_w.map(|it| b.load(it)));
        loads.into_iter().for_each(|load| module.replace(load, center));
        Some(())
    }
}

impl Transform for PixelCenter {
    type Output = ();
    const INFO: Info =
        Info::new("pixel-center", "makes `position` the centre under sample shading")
            .needs(&[Property::IO_VARIABLES]);

    fn is_needed(&self, module: &Module) -> bool {
        let has_work = |entry: Function| {
            module.shades_samples(entry)
                || (self.w_location.is_some() && module[entry].stage() == Some(Stage::Vertex))
        };
        module.entry_points().any(has_work) && !Mark::PIXEL_CENTER.is_on(module)
    }

    fn apply(&self, module: &mut Module) -> Result<(), Diagnostic> {
        self.check(module)?;
        module.add_mark(Mark::PIXEL_CENTER.pass());
        for entry in module.entry_points().collect::<Vec<_>>() {
            if module[entry].stage() == Some(Stage::Vertex) {
                self.pass_on_w(module, entry);
            } else if module.shades_samples(entry) {
                self.center_position(module, entry);
            }
        }
        Ok(())
    }
}

fn center(b: &Builder, position: Value, clip_w: Option<Value>) -> Value {
    let xy = b.swizzle(position, &[0, 1]);
    let middle = b.add(b.builtin(Builtin::Floor, &[xy]), b.f32(0.5));
    let step = b.sub(middle, xy);
    let depth = b.member(position, 2);
    let along = |derivative, axis| b.mul(b.builtin(derivative, &[depth]), b.member(step, axis));
    let z = b.add(depth, b.add(along(Builtin::Dpdx, 0), along(Builtin::Dpdy, 1)));
    let w = match clip_w {
        Some(clip_w) => b.div(b.f32(1.0), b.builtin(Builtin::AtCenter, &[clip_w])),
        None => b.member(position, 3),
    };
    b.named("pixel_center", b.construct(b.type_of(position), &[middle, z, w]))
}
