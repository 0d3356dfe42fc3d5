//! The second baseline for SPIR-V: SPIRV-Cross, through its C library, so that it runs in the same
//! process as the others.
#![allow(unsafe_code)]
// Safety: the signatures are those of `spirv_cross_c.h`. A context owns all that is made from it,
// and is destroyed only after the last use of that.

use std::ffi::{CStr, c_char, c_int, c_uint, c_void};
use std::ptr::{null, null_mut};

use anyhow::{Context, Result};
use libloading::Library;

type Handle = *mut c_void;

const BACKEND_MSL: c_int = 3;
const TAKE_OWNERSHIP: c_int = 1;
const OPTION_MSL_VERSION: c_int = 17 | 0x800_0000;
/// MSL 2.4, which naga is also asked for.
const MSL_VERSION: c_uint = 20400;

/// The loaded library.
pub struct SpirvCross {
    create: unsafe extern "C" fn(*mut Handle) -> c_int,
    destroy: unsafe extern "C" fn(Handle),
    parse: unsafe extern "C" fn(Handle, *const u32, usize, *mut Handle) -> c_int,
    create_compiler: unsafe extern "C" fn(Handle, c_int, Handle, c_int, *mut Handle) -> c_int,
    create_options: unsafe extern "C" fn(Handle, *mut Handle) -> c_int,
    set_option: unsafe extern "C" fn(Handle, c_int, c_uint) -> c_int,
    install_options: unsafe extern "C" fn(Handle, Handle) -> c_int,
    compile: unsafe extern "C" fn(Handle, *mut *const c_char) -> c_int,
    _library: Library,
}

impl SpirvCross {
    /// Loads the library, and fails if it is not installed.
    pub fn load() -> Result<Self> {
        unsafe {
            let library = Library::new("libspirv-cross-c-shared.so.0")
                .context("cannot load SPIRV-Cross; run `cargo xtask setup`")?;
            Ok(Self {
                create: *library.get(b"spvc_context_create")?,
                destroy: *library.get(b"spvc_context_destroy")?,
                parse: *library.get(b"spvc_context_parse_spirv")?,
                create_compiler: *library.get(b"spvc_context_create_compiler")?,
                create_options: *library.get(b"spvc_compiler_create_compiler_options")?,
                set_option: *library.get(b"spvc_compiler_options_set_uint")?,
                install_options: *library.get(b"spvc_compiler_install_compiler_options")?,
                compile: *library.get(b"spvc_compiler_compile")?,
                _library: library,
            })
        }
    }

    /// Compiles the first entry point to MSL, and returns the size of the output in bytes.
    pub fn to_msl(&self, words: &[u32]) -> Result<usize> {
        let [mut context, mut ir, mut compiler, mut options] = [null_mut(); 4];
        let mut text = null();
        unsafe {
            anyhow::ensure!((self.create)(&mut context) == 0, "SPIRV-Cross does not start");
            let is_done = (self.parse)(context, words.as_ptr(), words.len(), &mut ir) == 0
                && (self.create_compiler)(context, BACKEND_MSL, ir, TAKE_OWNERSHIP, &mut compiler)
                    == 0
                && (self.create_options)(compiler, &mut options) == 0
                && (self.set_option)(options, OPTION_MSL_VERSION, MSL_VERSION) == 0
                && (self.install_options)(compiler, options) == 0
                && (self.compile)(compiler, &mut text) == 0;
            let size = is_done.then(|| CStr::from_ptr(text).count_bytes());
            (self.destroy)(context);
            size.context("SPIRV-Cross refuses it")
        }
    }
}
