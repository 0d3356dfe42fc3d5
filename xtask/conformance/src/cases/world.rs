//! The one world in which every case traces its rays. `tests/extensions/README.md` has it as a
//! table.

use chiaro_ir::Binding;

/// A top-level acceleration structure to bind, which holds the [`INSTANCES`](Self::INSTANCES).
#[derive(Clone)]
pub struct World {
    /// The group and binding at which the shader declares it.
    pub place: Binding,
    /// How far every instance is moved along z.
    pub distance: f32,
}

/// A geometry of a bottom-level acceleration structure.
pub enum Shape {
    /// Triangles, and whether they are opaque.
    Triangles(&'static [[[f32; 3]; 3]], bool),
    /// The lowest and highest corners of boxes, which are not opaque.
    Boxes(&'static [[[f32; 3]; 2]]),
}

/// A bottom-level acceleration structure, and its place in the world.
pub struct Instance {
    /// The geometries, in the order of their indices.
    pub shapes: &'static [Shape],
    /// The factor by which the shapes grow along every axis.
    pub scale: f32,
    /// How far they are then moved along z.
    pub z: f32,
    /// The 24 bits that a hit reports as `instance_custom_data`.
    pub custom_data: u32,
    /// The number that a hit reports as `sbt_record_offset`.
    pub record_offset: u32,
    /// A ray sees the instance if its `cull_mask` shares a bit with this.
    pub mask: u8,
}

/// A right triangle with legs of 4, whose front faces a ray that goes along +z.
const fn triangle(x: f32, z: f32) -> [[f32; 3]; 3] {
    [[x, 0.0, z], [x, 4.0, z], [x + 4.0, 0.0, z]]
}

const SOLID: &[Shape] = &[
    Shape::Triangles(&[triangle(0.0, 0.0)], true),
    Shape::Triangles(&[triangle(30.0, 0.0), triangle(40.0, 0.0), triangle(10.0, 0.0)], true),
];
const GLASS: &[Shape] = &[Shape::Triangles(&[triangle(0.0, 4.0), triangle(0.0, 6.0)], false)];
const BOXES: &[Shape] =
    &[Shape::Boxes(&[[[50.0, 0.0, 2.0], [54.0, 4.0, 3.0]], [[0.0, 0.0, 2.0], [4.0, 4.0, 3.0]]])];

impl World {
    /// What the world holds, in the order of `instance_index`.
    pub const INSTANCES: [Instance; 4] = [
        Instance {
            shapes: SOLID,
            scale: 1.0,
            z: 10.0,
            custom_data: 100,
            record_offset: 20,
            mask: 1,
        },
        Instance {
            shapes: GLASS,
            scale: 1.0,
            z: 0.0,
            custom_data: 101,
            record_offset: 21,
            mask: 2,
        },
        Instance {
            shapes: BOXES,
            scale: 1.0,
            z: 0.0,
            custom_data: 102,
            record_offset: 22,
            mask: 4,
        },
        Instance {
            shapes: SOLID,
            scale: 2.0,
            z: 20.0,
            custom_data: 0xabcdef,
            record_offset: 23,
            mask: 8,
        },
    ];
}
