//! Textures, samplers and framebuffers.

use std::collections::BTreeMap;

use anyhow::{Context as _, Result, ensure};
use chiaro_glsl_writer::Output;
use chiaro_ir::{Binding, Dimension};
use chiaro_lowering::requirements::{Kind, Role};
use glow::{HasContext, PixelPackData, PixelUnpackData};

use super::{Context, made, resources};
use crate::cases::{Draw, Execution, Sampler, Texture};
use crate::harness::formats::Format;

#[derive(Clone, Copy)]
pub(super) struct Picture {
    texture: glow::Texture,
    target: u32,
    format: &'static Format,
    size: [i32; 3],
}

impl Context {
    /// Binds the textures and samplers that the outputs need. Returns the storage textures, to be
    /// read back after the run.
    pub(super) fn bind_textures(
        &self,
        case: &Execution,
        outputs: &[Output],
        program: glow::Program,
    ) -> Result<Vec<(Binding, Picture)>> {
        let (gl, mut pictures, mut images) = (&self.gl, BTreeMap::new(), Vec::new());
        for data in &case.scene.textures {
            pictures.insert(data.place, (data, self.upload(data)?));
        }
        for (place, resource) in resources(case, outputs) {
            let texture = || place.and_then(|it| pictures.get(&it)).context("no such texture");
            let slot = || resource.slot.context("a resource has no unit");
            match resource.kind {
                Kind::Texture => unsafe {
                    let (_, picture) = texture()?;
                    gl.active_texture(glow::TEXTURE0 + slot()?);
                    gl.bind_texture(picture.target, Some(picture.texture));
                },
                Kind::Sampler => unsafe {
                    let own = case.scene.samplers.iter().find(|it| Some(it.place) == place);
                    let sampler = match resource.role {
                        Role::NearestSampler => self.nearest_sampler(glow::NEAREST),
                        Role::NearestMipmapSampler => {
                            self.nearest_sampler(glow::NEAREST_MIPMAP_NEAREST)
                        }
                        _ => self.sampler(own.context("no such sampler")?),
                    };
                    gl.bind_sampler(slot()?, Some(sampler?));
                },
                Kind::Uniform => unsafe {
                    let image = &texture()?.0.image;
                    let name = resource.name.as_ref().context("a uniform has no name")?;
                    let count = (image.levels.len() as u32).max(image.samples);
                    gl.uniform_1_u32(gl.get_uniform_location(program, name).as_ref(), count);
                },
                Kind::StorageTexture | Kind::ReadOnlyStorageTexture => unsafe {
                    let &(data, picture) = texture()?;
                    let (texture, format) = (Some(picture.texture), picture.format.gl[0]);
                    gl.bind_image_texture(slot()?, texture, 0, true, 0, glow::READ_WRITE, format);
                    images.push((data.place, picture));
                },
                _ => {}
            }
        }
        Ok(images)
    }

    fn nearest_sampler(&self, minifying: u32) -> Result<glow::Sampler> {
        unsafe {
            let sampler = made(self.gl.create_sampler())?;
            self.gl.sampler_parameter_i32(sampler, glow::TEXTURE_MAG_FILTER, glow::NEAREST as i32);
            self.gl.sampler_parameter_i32(sampler, glow::TEXTURE_MIN_FILTER, minifying as i32);
            Ok(sampler)
        }
    }

    fn sampler(&self, data: &Sampler) -> Result<glow::Sampler> {
        let wrap = if data.repeats { glow::REPEAT } else { glow::CLAMP_TO_EDGE };
        let parameters = [
            (glow::TEXTURE_MAG_FILTER, if data.is_linear { glow::LINEAR } else { glow::NEAREST }),
            (
                glow::TEXTURE_MIN_FILTER,
                if data.is_linear {
                    glow::LINEAR_MIPMAP_LINEAR
                } else {
                    glow::NEAREST_MIPMAP_NEAREST
                },
            ),
            (glow::TEXTURE_WRAP_S, wrap),
            (glow::TEXTURE_WRAP_T, wrap),
            (glow::TEXTURE_WRAP_R, wrap),
            (
                glow::TEXTURE_COMPARE_MODE,
                if data.compares { glow::COMPARE_REF_TO_TEXTURE } else { glow::NONE },
            ),
            (glow::TEXTURE_COMPARE_FUNC, glow::LESS),
        ];
        unsafe {
            let sampler = made(self.gl.create_sampler())?;
            parameters.into_iter().for_each(|(name, value)| {
                self.gl.sampler_parameter_i32(sampler, name, value as i32)
            });
            Ok(sampler)
        }
    }

    /// Creates a texture with `count` mip levels or samples. It stays bound, at a unit that no
    /// shader uses.
    fn picture(&self, name: &str, target: u32, size: [u32; 3], count: u32) -> Result<Picture> {
        let (gl, format, size) = (&self.gl, Format::named(name)?, size.map(|side| side as i32));
        let ([width, height, depth], count, internal) = (size, count as i32, format.gl[0]);
        unsafe {
            let texture = made(gl.create_texture())?;
            gl.active_texture(glow::TEXTURE31);
            gl.bind_texture(target, Some(texture));
            match target {
                glow::TEXTURE_1D => gl.tex_storage_1d(target, count, internal, width),
                glow::TEXTURE_2D | glow::TEXTURE_CUBE_MAP => {
                    gl.tex_storage_2d(target, count, internal, width, height)
                }
                glow::TEXTURE_2D_MULTISAMPLE => {
                    gl.tex_storage_2d_multisample(target, count, internal, width, height, true)
                }
                _ => gl.tex_storage_3d(target, count, internal, width, height, depth),
            }
            if target != glow::TEXTURE_2D_MULTISAMPLE {
                // An integer texture with the default filters is incomplete, even for a copy.
                gl.tex_parameter_i32(target, glow::TEXTURE_MIN_FILTER, glow::NEAREST as i32);
                gl.tex_parameter_i32(target, glow::TEXTURE_MAG_FILTER, glow::NEAREST as i32);
            }
            Ok(Picture { texture, target, format, size })
        }
    }

    fn copy(&self, from: Picture, to: Picture, level: i32) {
        let [width, height, depth] = from.size;
        unsafe {
            self.gl.copy_image_sub_data(
                from.texture,
                from.target,
                0,
                0,
                0,
                0,
                to.texture,
                to.target,
                level,
                0,
                0,
                0,
                width,
                height,
                depth,
            )
        };
    }

    /// Creates and fills a texture. Each level is uploaded to an array texture and copied from
    /// there, so that the same code serves every dimension.
    fn upload(&self, data: &Texture) -> Result<Picture> {
        let (gl, image) = (&self.gl, &data.image);
        if data.ty.is_multisampled() {
            let picture = self.picture(
                data.format(),
                glow::TEXTURE_2D_MULTISAMPLE,
                image.size,
                image.samples,
            )?;
            self.attach(&[picture], Texture::CLEAR)?;
            return Ok(picture);
        }
        let target = match data.ty.dimension {
            Dimension::D1 if !gl.version().is_embedded => glow::TEXTURE_1D,
            Dimension::D2Array => glow::TEXTURE_2D_ARRAY,
            Dimension::D3 => glow::TEXTURE_3D,
            Dimension::Cube => glow::TEXTURE_CUBE_MAP,
            Dimension::CubeArray => glow::TEXTURE_CUBE_MAP_ARRAY,
            _ => glow::TEXTURE_2D,
        };
        let picture = self.picture(data.format(), target, image.size, image.levels.len() as u32)?;
        for (level, bytes) in image.levels.iter().enumerate() {
            let array = self.picture(
                data.format(),
                glow::TEXTURE_2D_ARRAY,
                image.level_size(data.ty.dimension, level),
                1,
            )?;
            let ([width, height, depth], [_, channels, ty]) = (array.size, array.format.gl);
            unsafe {
                gl.pixel_store_i32(glow::UNPACK_ALIGNMENT, 1);
                gl.tex_sub_image_3d(
                    array.target,
                    0,
                    0,
                    0,
                    0,
                    width,
                    height,
                    depth,
                    channels,
                    ty,
                    PixelUnpackData::Slice(Some(bytes)),
                );
            }
            self.copy(array, picture, level as i32);
        }
        Ok(picture)
    }

    /// Reads back the first level. ES can read texels only through a framebuffer, so they are first
    /// copied to an integer format of the same size.
    pub(super) fn download(&self, picture: Picture) -> Result<Vec<u8>> {
        let (gl, words, [width, height, depth]) =
            (&self.gl, picture.format.bytes / 4, picture.size);
        let name = ["r32uint", "rg32uint", "", "rgba32uint"]
            .get(words.wrapping_sub(1))
            .context("a texel of under 4 bytes")?;
        let array =
            self.picture(name, glow::TEXTURE_2D_ARRAY, picture.size.map(|side| side as u32), 1)?;
        self.copy(picture, array, 0);
        let mut texels = vec![0; (16 * width * height * depth) as usize];
        for (layer, slice) in (0..).zip(texels.chunks_mut((16 * width * height) as usize)) {
            unsafe {
                gl.bind_framebuffer(glow::FRAMEBUFFER, Some(made(gl.create_framebuffer())?));
                gl.framebuffer_texture_layer(
                    glow::FRAMEBUFFER,
                    glow::COLOR_ATTACHMENT0,
                    Some(array.texture),
                    0,
                    layer,
                );
                gl.read_pixels(
                    0,
                    0,
                    width,
                    height,
                    glow::RGBA_INTEGER,
                    glow::UNSIGNED_INT,
                    PixelPackData::Slice(Some(slice)),
                );
            }
        }
        Ok(texels.chunks(16).flat_map(|texel| &texel[..4 * words]).copied().collect())
    }

    /// Binds a new framebuffer with attachments of these formats. Colours start at 0, and depths at
    /// 1.
    pub(super) fn framebuffer(
        &self,
        formats: &[&str],
        samples: u32,
    ) -> Result<(glow::Framebuffer, Vec<Picture>)> {
        let target = if samples > 1 { glow::TEXTURE_2D_MULTISAMPLE } else { glow::TEXTURE_2D };
        let pictures = formats
            .iter()
            .map(|name| self.picture(name, target, [Draw::SIZE, Draw::SIZE, 1], samples));
        let pictures = pictures.collect::<Result<Vec<_>>>()?;
        Ok((self.attach(&pictures, 0.0)?, pictures))
    }

    /// Binds a new framebuffer of these textures, and clears its colours to `clear`. A depth
    /// texture must come last, and is cleared to 1.
    fn attach(&self, pictures: &[Picture], clear: f32) -> Result<glow::Framebuffer> {
        let gl = &self.gl;
        let is_depth = |picture: &Picture| picture.format.name.starts_with("depth");
        let points = (glow::COLOR_ATTACHMENT0..).zip(pictures);
        let colors: Vec<_> = points
            .clone()
            .filter(|(_, picture)| !is_depth(picture))
            .map(|(point, _)| point)
            .collect();
        unsafe {
            let framebuffer = made(gl.create_framebuffer())?;
            gl.bind_framebuffer(glow::FRAMEBUFFER, Some(framebuffer));
            for (point, picture) in points {
                let point = if is_depth(picture) { glow::DEPTH_ATTACHMENT } else { point };
                gl.framebuffer_texture_2d(
                    glow::FRAMEBUFFER,
                    point,
                    picture.target,
                    Some(picture.texture),
                    0,
                );
            }
            gl.draw_buffers(&colors);
            ensure!(
                gl.check_framebuffer_status(glow::FRAMEBUFFER) == glow::FRAMEBUFFER_COMPLETE,
                "an incomplete framebuffer"
            );
            for (at, picture) in (0..).zip(pictures) {
                match picture.format.name {
                    _ if is_depth(picture) => gl.clear_buffer_f32_slice(glow::DEPTH, 0, &[1.0]),
                    name if name.ends_with("uint") => {
                        gl.clear_buffer_u32_slice(glow::COLOR, at, &[clear as u32; 4])
                    }
                    name if name.ends_with("sint") => {
                        gl.clear_buffer_i32_slice(glow::COLOR, at, &[clear as i32; 4])
                    }
                    _ => gl.clear_buffer_f32_slice(glow::COLOR, at, &[clear; 4]),
                }
            }
            Ok(framebuffer)
        }
    }
}
