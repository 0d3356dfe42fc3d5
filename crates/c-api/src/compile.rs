//! Compiling and reflecting, of one shader or of the two stages of a pipeline.

use std::ffi::{CString, c_char};

use chiaro::ir::Stage;
use chiaro::reflect::Reflection;
use chiaro::{Error, Stages, Target};

use crate::call::{Report, attempt, conclude};
use crate::options::Settings;
use crate::pointers::{c_string, required, string};
use crate::{chiaro_log, chiaro_options, chiaro_output, chiaro_shader};

/// A language to compile to.
pub type chiaro_target = u32;
/// SPIR-V, for Vulkan.
pub const CHIARO_TARGET_SPIRV: chiaro_target = 1;
/// Metal Shading Language.
pub const CHIARO_TARGET_MSL: chiaro_target = 2;
/// HLSL, for DXC or FXC.
pub const CHIARO_TARGET_HLSL: chiaro_target = 3;
/// GLSL or GLSL ES, one entry point at a time.
pub const CHIARO_TARGET_GLSL: chiaro_target = 4;
/// WGSL, readable or minified.
pub const CHIARO_TARGET_WGSL: chiaro_target = 5;
/// LLVM IR for AMD's GPUs, one entry point at a time.
pub const CHIARO_TARGET_AMDGPU: chiaro_target = 6;

fn target_of(number: chiaro_target) -> Result<Target, Report> {
    Ok(match number {
        CHIARO_TARGET_SPIRV => Target::Spirv,
        CHIARO_TARGET_MSL => Target::Msl,
        CHIARO_TARGET_HLSL => Target::Hlsl,
        CHIARO_TARGET_GLSL => Target::Glsl,
        CHIARO_TARGET_WGSL => Target::Wgsl,
        CHIARO_TARGET_AMDGPU => Target::Amdgpu,
        _ => return Err(Report::misuse(format!("`target` cannot be {number}"))),
    })
}

/// Compiles the entry point that the options name, or all of them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn chiaro_compile(
    shader: Option<&chiaro_shader>,
    target: chiaro_target,
    options: *const chiaro_options,
    log: Option<&mut chiaro_log>,
) -> Option<Box<chiaro_output>> {
    let outcome = attempt(|| {
        // SAFETY: the header's contract covers the options.
        let Settings { file, debug, .. } = unsafe { Settings::new(options) }?;
        let read = required("shader", shader)?;
        let options = file.options.with_source(debug.then(|| read.files.clone()));
        let output = read.shader.compile(target_of(target)?, &options);
        chiaro_output::single(&output.map_err(|error| read.refusal(&error))?)
    });
    conclude(outcome, log).map(Box::new)
}

/// Compiles a vertex and a fragment shader as one pipeline: they are checked against each other, and get one
/// set of slots. The shaders may be the same. The result has the vertex shader, and `chiaro_output_fragment`
/// gives the other.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn chiaro_compile_stages(
    vertex: Option<&chiaro_shader>,
    vertex_entry_point: *const c_char,
    fragment: Option<&chiaro_shader>,
    fragment_entry_point: *const c_char,
    target: chiaro_target,
    options: *const chiaro_options,
    log: Option<&mut chiaro_log>,
) -> Option<Box<chiaro_output>> {
    let outcome = attempt(|| {
        // SAFETY: the header's contract covers the names and the options.
        let (pair, settings) = unsafe {
            let pair = Pair::new(vertex, vertex_entry_point, fragment, fragment_entry_point)?;
            (pair, Settings::new(options)?)
        };
        let mut stages = pair.stages();
        if settings.debug {
            stages = stages.with_debug(pair.vertex.files.clone(), pair.fragment.files.clone());
        }
        let output = stages.compile(target_of(target)?, &settings.file.options);
        chiaro_output::pair(&output.map_err(|error| pair.refusal(&error))?)
    });
    conclude(outcome, log).map(Box::new)
}

/// Describes the entry point that the options name, or all of them, as the JSON of `chiaro reflect`. Free it
/// with `chiaro_string_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn chiaro_reflect(
    shader: Option<&chiaro_shader>,
    options: *const chiaro_options,
    log: Option<&mut chiaro_log>,
) -> *mut c_char {
    let outcome = attempt(|| {
        // SAFETY: the header's contract covers the options.
        let settings = unsafe { Settings::new(options) }?;
        let read = required("shader", shader)?;
        json(&read.shader.reflect(&settings.file.options).map_err(|error| read.refusal(&error))?)
    });
    conclude(outcome, log).map_or(std::ptr::null_mut(), CString::into_raw)
}

/// As `chiaro_reflect`, for both stages of a pipeline. The key `pipeline` has the layout that they share.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn chiaro_reflect_stages(
    vertex: Option<&chiaro_shader>,
    vertex_entry_point: *const c_char,
    fragment: Option<&chiaro_shader>,
    fragment_entry_point: *const c_char,
    options: *const chiaro_options,
    log: Option<&mut chiaro_log>,
) -> *mut c_char {
    let outcome = attempt(|| {
        // SAFETY: the header's contract covers the names and the options.
        let (pair, settings) = unsafe {
            let pair = Pair::new(vertex, vertex_entry_point, fragment, fragment_entry_point)?;
            (pair, Settings::new(options)?)
        };
        json(&pair.stages().reflect(&settings.file.options).map_err(|error| pair.refusal(&error))?)
    });
    conclude(outcome, log).map_or(std::ptr::null_mut(), CString::into_raw)
}

/// Frees the JSON of a reflection, whose length must not have been changed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn chiaro_string_free(string: *mut c_char) {
    if !string.is_null() {
        // SAFETY: the library hands out a `char *` that is not const only from `CString::into_raw`.
        drop(unsafe { CString::from_raw(string) });
    }
}

fn json(reflection: &Reflection) -> Result<CString, Report> {
    Ok(c_string(&serde_json::to_string(reflection)?))
}

struct Pair<'s> {
    vertex: &'s chiaro_shader,
    fragment: &'s chiaro_shader,
    entry_points: [String; 2],
}

impl<'s> Pair<'s> {
    /// # Safety
    ///
    /// Each name is null or a string that ends in a NUL.
    unsafe fn new(
        vertex: Option<&'s chiaro_shader>,
        vertex_entry_point: *const c_char,
        fragment: Option<&'s chiaro_shader>,
        fragment_entry_point: *const c_char,
    ) -> Result<Self, Report> {
        Ok(Self {
            vertex: required("vertex", vertex)?,
            fragment: required("fragment", fragment)?,
            // SAFETY: the caller's promise is the same.
            entry_points: unsafe {
                [
                    string("vertex_entry_point", vertex_entry_point)?,
                    string("fragment_entry_point", fragment_entry_point)?,
                ]
            },
        })
    }

    fn stages(&self) -> Stages<'_> {
        let [vertex, fragment] = &self.entry_points;
        Stages::new((&self.vertex.shader, vertex), (&self.fragment.shader, fragment))
    }

    fn refusal(&self, error: &Error) -> Report {
        let is_in_fragment = error.stage() == Some(Stage::Fragment);
        if is_in_fragment { self.fragment } else { self.vertex }.refusal(error)
    }
}

#[test]
fn every_target_has_a_number() {
    let numbered: Vec<_> = (1..).map_while(|number| target_of(number).ok()).collect();
    assert_eq!(numbered, Target::ALL);
}
