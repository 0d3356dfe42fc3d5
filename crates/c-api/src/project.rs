//! The modules of WESL, from a callback.

use std::cell::Cell;
use std::ffi::{c_char, c_void};
use std::io;
use std::sync::Arc;

use chiaro::ReadOptions;
use chiaro::wesl::{File, Linked, Project, Resolver};

use crate::call::{Report, attempt};
use crate::pointers::{array, c_string, shown, string};

/// The modules of WESL, each resolved and parsed once, when a variant first needs it. Threads may share it.
#[derive(Clone)]
pub struct chiaro_project {
    /// A call that runs the resolver holds a share, since the resolver may free the handle.
    files: Arc<Project<Callback>>,
}

/// What a resolver answers through. It lives only until the resolver returns.
pub struct chiaro_answer {
    module: String,
    file: io::Result<File>,
}

/// Finds the file of a module such as "package::lights::point", and gives it to `chiaro_answer_file`. If it
/// gives no answer, there is no such module. Of several answers, the last counts. In an import, each part of
/// the path is a name of WGSL, so none can be "..".
///
/// It runs on the thread that called `chiaro_read_wesl`, so it may run on several at once. It may call any
/// function of the library, but `chiaro_read_wesl` then fails. It must return: no `longjmp`, no exception.
pub type chiaro_resolver = Option<
    // With this ABI an exception that is thrown in spite of that ends the process, and is not undefined.
    unsafe extern "C-unwind" fn(user: *mut c_void, path: *const c_char, answer: *mut chiaro_answer),
>;

struct Callback {
    resolver: chiaro_resolver,
    user: *mut c_void,
}

// SAFETY: `user` is only handed back, and the header tells the host on which threads that happens.
unsafe impl Send for Callback {}
// SAFETY: as for `Send`.
unsafe impl Sync for Callback {}

thread_local! {
    static IS_RESOLVING: Cell<bool> = const { Cell::new(false) };
}

impl Resolver for Callback {
    fn read(&self, module: &str) -> io::Result<File> {
        let resolver = self.resolver.ok_or_else(|| io::Error::other("`resolver` is null"))?;
        let missing = io::Error::new(io::ErrorKind::NotFound, "the resolver gave no file for it");
        let mut answer = chiaro_answer { module: module.into(), file: Err(missing) };
        let path = c_string(module);
        IS_RESOLVING.set(true);
        // SAFETY: the host gave this function with this `user`, and both other arguments outlive the call.
        unsafe { resolver(self.user, path.as_ptr(), &mut answer) };
        IS_RESOLVING.set(false);
        answer.file
    }
}

impl chiaro_project {
    pub(crate) fn link(&self, root: &str, options: &ReadOptions) -> Result<Linked, Report> {
        // It could wait for ever for the very module that is being resolved.
        if IS_RESOLVING.get() {
            return Err(Report::misuse("a resolver may not call `chiaro_read_wesl`".into()));
        }
        Ok(self.files.link(root, options))
    }
}

/// Makes a project that has read nothing yet. `user` is passed to the resolver, and stays the host's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn chiaro_project_new(
    resolver: chiaro_resolver,
    user: *mut c_void,
) -> Box<chiaro_project> {
    Box::new(chiaro_project { files: Arc::new(Project::new(Callback { resolver, user })) })
}

/// Answers with a file, whose bytes are copied at once, and read as in `chiaro_read_wgsl`. Messages show
/// `name`, or the module's path if that is NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn chiaro_answer_file(
    answer: Option<&mut chiaro_answer>,
    name: *const c_char,
    text: *const c_char,
    size: usize,
) {
    let Some(answer) = answer else { return };
    let file = attempt(|| {
        // SAFETY: the header's contract covers each pointer, and `size` is that of `text`.
        let (name, bytes) =
            unsafe { (shown(name, &answer.module), array("text", text.cast(), size)?) };
        let (text, damage) = chiaro_folders::decode(bytes);
        Ok(damage.into_iter().fold(File::new(&name, &text), File::with_error))
    });
    answer.file = file.map_err(|report| {
        io::Error::other(report.diagnostics.iter().map(|it| it.message()).collect::<String>())
    });
}

/// Answers that the module cannot be read. The diagnostic quotes `message`, which is copied at once.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn chiaro_answer_error(
    answer: Option<&mut chiaro_answer>,
    message: *const c_char,
) {
    let Some(answer) = answer else { return };
    // SAFETY: the header's contract covers the string.
    answer.file = Err(io::Error::other(unsafe { shown(message, "the resolver has failed") }));
}

/// Whether a variant of `root` that was read has asked for the module `path`, also in vain. If so, read that
/// root again when the module changes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn chiaro_project_needs(
    project: Option<&chiaro_project>,
    root: *const c_char,
    path: *const c_char,
) -> bool {
    let Some(project) = project else { return false };
    let needs = attempt(|| {
        // SAFETY: the header's contract covers both strings.
        let (root, path) = unsafe { (string("root", root)?, string("path", path)?) };
        Ok(project.files.dependencies(&root).contains(&path))
    });
    needs.unwrap_or(false)
}

/// Drops what is known of the module `path`, even that it is missing, so that the resolver is asked for it
/// again. Call it when a file is changed, made or removed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn chiaro_project_forget(project: *mut chiaro_project, path: *const c_char) {
    // A path that is null or not UTF-8 names no module, so there is then nothing to forget.
    let _ = attempt(|| {
        // SAFETY: the header's contract covers both pointers.
        let (project, path) = unsafe { (project.as_ref(), string("path", path)?) };
        Ok(project.map(|project| project.files.forget(&path)))
    });
}

/// Frees a project. The shaders that were read from it live on.
#[unsafe(no_mangle)]
pub extern "C" fn chiaro_project_free(project: Option<Box<chiaro_project>>) {
    drop(project);
}
