//! C's strings and arrays, in and out. `what` is the name that the header gives the pointer.

use std::ffi::{CStr, CString, c_char};

use crate::call::Report;

pub(crate) fn required<T>(what: &str, value: Option<T>) -> Result<T, Report> {
    value.ok_or_else(|| Report::misuse(format!("`{what}` is null")))
}

/// Borrows `count` elements. A null pointer is an empty array.
///
/// # Safety
///
/// `start` is null, or the start of `count` elements that do not change during `'a`.
pub(crate) unsafe fn array<'a, T>(
    what: &str,
    start: *const T,
    count: usize,
) -> Result<&'a [T], Report> {
    let refuse = |problem| Err(Report::misuse(format!("`{what}` {problem}")));
    if count == 0 {
        Ok(&[])
    } else if start.is_null() {
        refuse(format!("is null, but has a length of {count}"))
    } else if count > isize::MAX as usize / size_of::<T>() {
        refuse(format!("cannot have a length of {count}"))
    } else if !start.is_aligned() {
        refuse("is misaligned".into())
    } else {
        // SAFETY: the caller vouches for the memory, and the tests above for all else that a slice needs.
        Ok(unsafe { std::slice::from_raw_parts(start, count) })
    }
}

/// # Safety
///
/// `start` is null, or the start of bytes that end in a NUL and do not change during `'a`.
pub(crate) unsafe fn bytes<'a>(start: *const c_char) -> Option<&'a [u8]> {
    // SAFETY: the caller vouches for a pointer that is not null.
    (!start.is_null()).then(|| unsafe { CStr::from_ptr(start) }.to_bytes())
}

/// Copies a string that must be there, and must be UTF-8.
///
/// # Safety
///
/// As for [`bytes`].
pub(crate) unsafe fn string(what: &str, start: *const c_char) -> Result<String, Report> {
    // SAFETY: the caller's promise is the same.
    let bytes = required(what, unsafe { bytes(start) })?;
    String::from_utf8(bytes.into())
        .map_err(|_| Report::misuse(format!("`{what}` is not valid UTF-8")))
}

/// Copies a string that is only shown, such as a path, and so may be in any encoding.
///
/// # Safety
///
/// As for [`bytes`].
pub(crate) unsafe fn shown(start: *const c_char, if_null: &str) -> String {
    // SAFETY: the caller's promise is the same.
    unsafe { bytes(start) }.map_or(if_null.into(), |bytes| String::from_utf8_lossy(bytes).into())
}

/// A message may quote a NUL of the user's, at which C would take it to end.
pub(crate) fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', "\\0")).unwrap_or_default()
}
