// Chiaro, a compiler from WGSL, WESL and SPIR-V to the languages of GPUs. The manual is docs/c-library.md.
// Written by `cargo xtask c-library --bless` from crates/c-api/src. Do not edit.
//
// Failure    A call that takes a log returns NULL if it fails, and then has added an error to the log. One
//            that succeeds may add warnings. The options and the log may always be NULL.
// Pointers   Each is NULL or points to what its type says. A NULL where a value is needed is an error, and a
//            function without a log then returns NULL, 0, "" or false, or does nothing. A string ends in a NUL
//            and is UTF-8, unless its function says otherwise.
// Ownership  The library copies what it needs of its arguments before it returns. A result that is not const
//            is the caller's, to be given once to the `_free` function of its type. A const result belongs to
//            the handle that it was read from. Handles may be freed in any order.
// Threads    There is nothing to initialise, and the library starts no thread. Any number of threads may use
//            one shader, project or output at once, and one at a time a log. No handle may be freed while
//            another thread uses it.
// Stack      1 MiB is enough for any call into an optimised library, besides what a resolver needs.

#ifndef CHIARO_H
#define CHIARO_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

/// What a resolver answers through. It lives only until the resolver returns.
typedef struct chiaro_answer chiaro_answer;

/// The errors and warnings of all calls that were given it, in order. One thread may use it at a time.
typedef struct chiaro_log chiaro_log;

/// Compiled code, and what the host must supply for it. It never changes, so threads may share it. All that
/// is read from it lives until it is freed.
typedef struct chiaro_output chiaro_output;

/// The modules of WESL, each resolved and parsed once, when a variant first needs it. Threads may share it.
typedef struct chiaro_project chiaro_project;

/// A valid shader, from which any number of outputs can be made. It never changes, so threads may share it.
typedef struct chiaro_shader chiaro_shader;

/// A member of WESL's package `constants`, as `--const NAME=VALUE`.
typedef struct chiaro_constant {
    /// Its name.
    const char *name;
    /// A const-expression, such as "4" or "vec2f(1, 0)".
    const char *value;
} chiaro_constant;

/// Which WGSL a source is written in.
typedef uint32_t chiaro_dialect;

/// Switches, to be joined with `|`.
typedef uint32_t chiaro_flags;

/// The options of any call, which takes those that apply to it. Start from `chiaro_default_options()`: a
/// later version may add members at the end, and zero is the default of each.
typedef struct chiaro_options {
    /// `sizeof(chiaro_options)`, which tells the library what members there are.
    size_t struct_size;
    /// The text of an options file in JSON, or NULL. Its table `spirv_in` applies to reading, and the others
    /// to compiling and reflecting.
    const char *json;
    /// For compiling and reflecting one shader: the only entry point to take. With NULL, `json` decides, and
    /// by default all are taken.
    const char *entry_point;
    /// For reading WESL: the names of the features that are true.
    const char *const *features;
    /// The length of `features`.
    size_t feature_count;
    /// For reading WESL: the constants from the host.
    const struct chiaro_constant *constants;
    /// The length of `constants`.
    size_t constant_count;
    /// For reading: one of `CHIARO_DIALECT_*`. For SPIR-V, it is the dialect in which it may become WGSL.
    chiaro_dialect dialect;
    /// For compiling: any of `CHIARO_FLAG_*`.
    chiaro_flags flags;
} chiaro_options;

/// A language to compile to.
typedef uint32_t chiaro_target;

/// How serious a diagnostic is. A greater value is more serious.
typedef uint32_t chiaro_severity;

/// A stretch of a file. Lines and columns count from 1, and columns count Unicode code points. All four
/// numbers are 0 if only the file is known.
typedef struct chiaro_place {
    /// The name that the host gave the file. It is "options" for `chiaro_options.json`, and "chiaro" for a
    /// wrong argument.
    const char *file;
    /// The line of the first character.
    uint32_t line;
    /// The column of the first character.
    uint32_t column;
    /// The line just past the last character.
    uint32_t end_line;
    /// The column just past the last character.
    uint32_t end_column;
} chiaro_place;

/// A remark about one more place, such as an earlier declaration.
typedef struct chiaro_label {
    /// The remark.
    const char *message;
    /// What it is about.
    struct chiaro_place place;
} chiaro_label;

/// An error, a warning or a remark. Only the library makes one, and a later version may add members at the
/// end.
typedef struct chiaro_diagnostic {
    /// One of `CHIARO_SEVERITY_*`.
    chiaro_severity severity;
    /// What is wrong, without the severity or the place.
    const char *message;
    /// Where it is wrong.
    struct chiaro_place place;
    /// Related places, in the order in which to read them.
    const struct chiaro_label *labels;
    /// The length of `labels`.
    size_t label_count;
    /// Background that has no place.
    const char *const *notes;
    /// The length of `notes`.
    size_t note_count;
    /// What would fix the problem, or NULL.
    const char *help;
    /// All of the above with the source lines, as the command line shows it.
    const char *rendered;
} chiaro_diagnostic;

/// Finds the file of a module such as "package::lights::point", and gives it to `chiaro_answer_file`. If it
/// gives no answer, there is no such module. Of several answers, the last counts. In an import, each part of
/// the path is a name of WGSL, so none can be "..".
///
/// It runs on the thread that called `chiaro_read_wesl`, so it may run on several at once. It may call any
/// function of the library, but `chiaro_read_wesl` then fails. It must return: no `longjmp`, no exception.
typedef void (*chiaro_resolver)(void *user, const char *path, struct chiaro_answer *answer);

/// The standard, as browsers take it.
#define CHIARO_DIALECT_WEBGPU 0

/// The standard with the extensions of wgpu, as `--dialect wgpu`.
#define CHIARO_DIALECT_WGPU 1

/// Keeps source lines in the code, for GPU debuggers, as `--debug`.
#define CHIARO_FLAG_DEBUG 1

/// SPIR-V, for Vulkan.
#define CHIARO_TARGET_SPIRV 1

/// Metal Shading Language.
#define CHIARO_TARGET_MSL 2

/// HLSL, for DXC or FXC.
#define CHIARO_TARGET_HLSL 3

/// GLSL or GLSL ES, one entry point at a time.
#define CHIARO_TARGET_GLSL 4

/// WGSL, readable or minified.
#define CHIARO_TARGET_WGSL 5

/// LLVM IR for AMD's GPUs, one entry point at a time.
#define CHIARO_TARGET_AMDGPU 6

/// A remark.
#define CHIARO_SEVERITY_INFO 1

/// The shader is valid, but may not do what its author meant.
#define CHIARO_SEVERITY_WARNING 2

/// The call has failed.
#define CHIARO_SEVERITY_ERROR 3

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/// The library's version, such as "0.1.0". The string lives as long as the library is loaded.
const char *chiaro_version(void);

/// Reads and checks `size` bytes of WGSL, which need not end in a NUL. They are UTF-8, or UTF-16 after that
/// byte order mark. Messages show `name`, which may be NULL.
struct chiaro_shader *chiaro_read_wgsl(const char *name,
                                       const char *text,
                                       size_t size,
                                       const struct chiaro_options *options,
                                       struct chiaro_log *log);

/// Links and checks one variant of the WESL module `root`, such as "package::main". The options' features and
/// constants choose the variant. The shader does not depend on the project afterwards.
struct chiaro_shader *chiaro_read_wesl(struct chiaro_project *project,
                                       const char *root,
                                       const struct chiaro_options *options,
                                       struct chiaro_log *log);

/// Reads and checks `size` bytes of SPIR-V, at any alignment and in either byte order. Messages show `name`,
/// which may be NULL.
struct chiaro_shader *chiaro_read_spirv(const char *name,
                                        const void *binary,
                                        size_t size,
                                        const struct chiaro_options *options,
                                        struct chiaro_log *log);

/// Frees a shader. What was made from it lives on.
void chiaro_shader_free(struct chiaro_shader *shader);

/// Compiles the entry point that the options name, or all of them.
struct chiaro_output *chiaro_compile(const struct chiaro_shader *shader,
                                     chiaro_target target,
                                     const struct chiaro_options *options,
                                     struct chiaro_log *log);

/// Compiles a vertex and a fragment shader as one pipeline: they are checked against each other, and get one
/// set of slots. The shaders may be the same. The result has the vertex shader, and `chiaro_output_fragment`
/// gives the other.
struct chiaro_output *chiaro_compile_stages(const struct chiaro_shader *vertex,
                                            const char *vertex_entry_point,
                                            const struct chiaro_shader *fragment,
                                            const char *fragment_entry_point,
                                            chiaro_target target,
                                            const struct chiaro_options *options,
                                            struct chiaro_log *log);

/// Describes the entry point that the options name, or all of them, as the JSON of `chiaro reflect`. Free it
/// with `chiaro_string_free`.
char *chiaro_reflect(const struct chiaro_shader *shader, const struct chiaro_options *options, struct chiaro_log *log);

/// As `chiaro_reflect`, for both stages of a pipeline. The key `pipeline` has the layout that they share.
char *chiaro_reflect_stages(const struct chiaro_shader *vertex,
                            const char *vertex_entry_point,
                            const struct chiaro_shader *fragment,
                            const char *fragment_entry_point,
                            const struct chiaro_options *options,
                            struct chiaro_log *log);

/// Frees the JSON of a reflection, whose length must not have been changed.
void chiaro_string_free(char *string);

/// The words, if the code is SPIR-V. Else NULL.
const uint32_t *chiaro_output_words(const struct chiaro_output *output);

/// The text, if the code is not SPIR-V. Else NULL.
const char *chiaro_output_text(const struct chiaro_output *output);

/// The size in bytes of the words, or of the text without its NUL.
size_t chiaro_output_size(const struct chiaro_output *output);

/// What the host must know of the code, as JSON. Its key `requirements` has all that it must bind, enable or
/// set, and the names that the entry points have in the code.
const char *chiaro_output_json(const struct chiaro_output *output);

/// For a result of `chiaro_compile_stages`, the output that has the fragment shader. Else NULL. It is `output`
/// itself if that has both stages. It is freed with `output`, and not by itself.
const struct chiaro_output *chiaro_output_fragment(const struct chiaro_output *output);

/// Frees an output.
void chiaro_output_free(struct chiaro_output *output);

/// Makes an empty log.
struct chiaro_log *chiaro_log_new(void);

/// All diagnostics as the command line shows them, or "" if there are none. The string lives until the log
/// is given to a call that may add to it, or is freed.
const char *chiaro_log_text(const struct chiaro_log *log);

/// The number of diagnostics.
size_t chiaro_log_count(const struct chiaro_log *log);

/// One diagnostic, or NULL if `index` is past the last. It and all that it points to live until the log is
/// freed.
const struct chiaro_diagnostic *chiaro_log_get(const struct chiaro_log *log, size_t index);

/// Frees a log.
void chiaro_log_free(struct chiaro_log *log);

/// Makes a project that has read nothing yet. `user` is passed to the resolver, and stays the host's.
struct chiaro_project *chiaro_project_new(chiaro_resolver resolver, void *user);

/// Answers with a file, whose bytes are copied at once, and read as in `chiaro_read_wgsl`. Messages show
/// `name`, or the module's path if that is NULL.
void chiaro_answer_file(struct chiaro_answer *answer, const char *name, const char *text, size_t size);

/// Answers that the module cannot be read. The diagnostic quotes `message`, which is copied at once.
void chiaro_answer_error(struct chiaro_answer *answer, const char *message);

/// Whether a variant of `root` that was read has asked for the module `path`, also in vain. If so, read that
/// root again when the module changes.
bool chiaro_project_needs(const struct chiaro_project *project, const char *root, const char *path);

/// Drops what is known of the module `path`, even that it is missing, so that the resolver is asked for it
/// again. Call it when a file is changed, made or removed.
void chiaro_project_forget(struct chiaro_project *project, const char *path);

/// Frees a project. The shaders that were read from it live on.
void chiaro_project_free(struct chiaro_project *project);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

/// Options with the default of each, and their size.
static inline chiaro_options chiaro_default_options(void) {
    chiaro_options options;
    memset(&options, 0, sizeof options);
    options.struct_size = sizeof options;
    return options;
}

#endif  // CHIARO_H
