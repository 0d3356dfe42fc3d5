//! The options as C gives them, and as the facade takes them.

use std::ffi::c_char;

use chiaro::{Dialect, OptionsFile, ReadOptions};

use crate::call::Report;
use crate::pointers::{array, bytes, string};

/// Which WGSL a source is written in.
pub type chiaro_dialect = u32;
/// The standard, as browsers take it.
pub const CHIARO_DIALECT_WEBGPU: chiaro_dialect = 0;
/// The standard with the extensions of wgpu, as `--dialect wgpu`.
pub const CHIARO_DIALECT_WGPU: chiaro_dialect = 1;

/// Switches, to be joined with `|`.
pub type chiaro_flags = u32;
/// Keeps source lines in the code, for GPU debuggers, as `--debug`.
pub const CHIARO_FLAG_DEBUG: chiaro_flags = 1;

/// A member of WESL's package `constants`, as `--const NAME=VALUE`.
#[repr(C)]
pub struct chiaro_constant {
    /// Its name.
    pub name: *const c_char,
    /// A const-expression, such as "4" or "vec2f(1, 0)".
    pub value: *const c_char,
}

/// The options of any call, which takes those that apply to it. Start from `chiaro_default_options()`: a
/// later version may add members at the end, and zero is the default of each.
#[repr(C)]
pub struct chiaro_options {
    /// `sizeof(chiaro_options)`, which tells the library what members there are.
    pub struct_size: usize,
    /// The text of an options file in JSON, or NULL. Its table `spirv_in` applies to reading, and the others
    /// to compiling and reflecting.
    pub json: *const c_char,
    /// For compiling and reflecting one shader: the only entry point to take. With NULL, `json` decides, and
    /// by default all are taken.
    pub entry_point: *const c_char,
    /// For reading WESL: the names of the features that are true.
    pub features: *const *const c_char,
    /// The length of `features`.
    pub feature_count: usize,
    /// For reading WESL: the constants from the host.
    pub constants: *const chiaro_constant,
    /// The length of `constants`.
    pub constant_count: usize,
    /// For reading: one of `CHIARO_DIALECT_*`. For SPIR-V, it is the dialect in which it may become WGSL.
    pub dialect: chiaro_dialect,
    /// For compiling: any of `CHIARO_FLAG_*`.
    pub flags: chiaro_flags,
}

/// A checked copy of the options. Nothing in it points into the caller's memory.
#[derive(Default)]
pub(crate) struct Settings {
    pub(crate) reading: ReadOptions,
    pub(crate) file: OptionsFile,
    pub(crate) debug: bool,
}

impl Settings {
    /// # Safety
    ///
    /// `options` is null, or points to as many bytes as its first member says. Its pointers keep the header's
    /// contract.
    pub(crate) unsafe fn new(options: *const chiaro_options) -> Result<Self, Report> {
        if options.is_null() {
            return Ok(Self::default());
        }
        // SAFETY: every version of the struct starts with its size.
        let size = unsafe { options.cast::<usize>().read_unaligned() };
        // Once the struct has grown, this must also take each earlier size, with zeros for what it lacks.
        if size != size_of::<chiaro_options>() {
            return Err(Report::misuse(format!(
                "`options.struct_size` is {size}, not {}: start from `chiaro_default_options()`, \
                 and use a library that is as new as the header",
                size_of::<chiaro_options>()
            )));
        }
        // SAFETY: the whole struct is there, and any bits are valid for each member.
        let options = unsafe { options.read_unaligned() };
        if options.flags & !CHIARO_FLAG_DEBUG != 0 {
            return Err(Report::misuse(format!("`options.flags` cannot be {:#x}", options.flags)));
        }
        let mut reading = ReadOptions::default().with_dialect(dialect(options.dialect)?);
        // SAFETY: the caller vouches for each array and string, and all are copied here.
        let file = unsafe {
            for &name in array("options.features", options.features, options.feature_count)? {
                reading.features.insert(string("options.features[]", name)?, true);
            }
            for constant in array("options.constants", options.constants, options.constant_count)? {
                let name = string("options.constants[].name", constant.name)?;
                let value = string("options.constants[].value", constant.value)?;
                reading.constants.insert(name, value);
            }
            let mut file = bytes(options.json).map(from_json).transpose()?.unwrap_or_default();
            if !options.entry_point.is_null() {
                let name = string("options.entry_point", options.entry_point)?;
                file.options.shared.entry_point = Some(name);
            }
            file
        };
        Ok(Self { reading, file, debug: options.flags & CHIARO_FLAG_DEBUG != 0 })
    }
}

fn dialect(number: chiaro_dialect) -> Result<Dialect, Report> {
    match number {
        CHIARO_DIALECT_WEBGPU => Ok(Dialect::WebGpu),
        CHIARO_DIALECT_WGPU => Ok(Dialect::Wgpu),
        _ => Err(Report::misuse(format!("`options.dialect` cannot be {number}"))),
    }
}

fn from_json(bytes: &[u8]) -> Result<OptionsFile, Report> {
    let (text, damage) = chiaro_folders::decode(bytes);
    let file = damage.map_or_else(|| OptionsFile::from_json(&text), Err);
    file.map_err(|error| Report::in_text("options", &text, error))
}
