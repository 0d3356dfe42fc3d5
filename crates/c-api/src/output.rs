//! Compiled code, as C reads it.

use std::ffi::{CString, c_char};
use std::ptr::null;

use chiaro::{Output, PipelineOutput};

use crate::call::Report;
use crate::pointers::c_string;

/// Compiled code, and what the host must supply for it. It never changes, so threads may share it. All that
/// is read from it lives until it is freed.
pub struct chiaro_output {
    code: Code,
    json: CString,
    fragment: Fragment,
}

enum Code {
    Words(Vec<u32>),
    Text(CString),
}

/// Where the fragment shader of a pipeline is.
enum Fragment {
    NoPipeline,
    Here,
    Apart(Box<chiaro_output>),
}

impl chiaro_output {
    pub(crate) fn single(output: &Output) -> Result<Self, Report> {
        let code = match output.text() {
            Some(text) => Code::Text(c_string(text)),
            None => Code::Words(output.words().unwrap_or_default().into()),
        };
        let json = c_string(&serde_json::to_string(output)?);
        Ok(Self { code, json, fragment: Fragment::NoPipeline })
    }

    pub(crate) fn pair(output: &PipelineOutput) -> Result<Self, Report> {
        let fragment = match output.outputs().nth(1) {
            Some(second) => Fragment::Apart(Box::new(Self::single(second)?)),
            None => Fragment::Here,
        };
        Ok(Self { fragment, ..Self::single(output.vertex())? })
    }
}

/// The words, if the code is SPIR-V. Else NULL.
#[unsafe(no_mangle)]
pub extern "C" fn chiaro_output_words(output: Option<&chiaro_output>) -> *const u32 {
    match output.map(|output| &output.code) {
        Some(Code::Words(words)) => words.as_ptr(),
        Some(Code::Text(_)) | None => null(),
    }
}

/// The text, if the code is not SPIR-V. Else NULL.
#[unsafe(no_mangle)]
pub extern "C" fn chiaro_output_text(output: Option<&chiaro_output>) -> *const c_char {
    match output.map(|output| &output.code) {
        Some(Code::Text(text)) => text.as_ptr(),
        Some(Code::Words(_)) | None => null(),
    }
}

/// The size in bytes of the words, or of the text without its NUL.
#[unsafe(no_mangle)]
pub extern "C" fn chiaro_output_size(output: Option<&chiaro_output>) -> usize {
    output.map_or(0, |output| match &output.code {
        Code::Words(words) => size_of_val(words.as_slice()),
        Code::Text(text) => text.count_bytes(),
    })
}

/// What the host must know of the code, as JSON. Its key `requirements` has all that it must bind, enable or
/// set, and the names that the entry points have in the code.
#[unsafe(no_mangle)]
pub extern "C" fn chiaro_output_json(output: Option<&chiaro_output>) -> *const c_char {
    output.map_or(null(), |output| output.json.as_ptr())
}

/// For a result of `chiaro_compile_stages`, the output that has the fragment shader. Else NULL. It is `output`
/// itself if that has both stages. It is freed with `output`, and not by itself.
#[unsafe(no_mangle)]
pub extern "C" fn chiaro_output_fragment(output: Option<&chiaro_output>) -> Option<&chiaro_output> {
    match &output?.fragment {
        Fragment::NoPipeline => None,
        Fragment::Here => output,
        Fragment::Apart(fragment) => Some(fragment),
    }
}

/// Frees an output.
#[unsafe(no_mangle)]
pub extern "C" fn chiaro_output_free(output: Option<Box<chiaro_output>>) {
    drop(output);
}
