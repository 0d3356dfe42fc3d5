// Takes some of the command line's arguments, so that the results of both can be compared.
//
//   twin compile ...   prints the code of each output
//   twin reflect ...   prints a JSON array: the reflection, and then each output's JSON

#include "check.h"

// Returns a file's bytes, with a NUL after them.
static char *load(const char *path, size_t *size) {
    enum { MOST = 1 << 20 };
    FILE *file = fopen(path, "rb");
    char *bytes = calloc(MOST + 1, 1);
    CHECK(file && bytes);
    *size = fread(bytes, 1, MOST, file);
    CHECK(feof(file));
    fclose(file);
    return bytes;
}

static chiaro_target target_named(const char *name) {
    if (is(name, "spirv")) return CHIARO_TARGET_SPIRV;
    if (is(name, "msl")) return CHIARO_TARGET_MSL;
    if (is(name, "hlsl")) return CHIARO_TARGET_HLSL;
    if (is(name, "glsl")) return CHIARO_TARGET_GLSL;
    if (is(name, "wgsl")) return CHIARO_TARGET_WGSL;
    CHECK(is(name, "amdgpu"));
    return CHIARO_TARGET_AMDGPU;
}

static chiaro_shader *read_file(const char *path, const chiaro_options *options, chiaro_log *log) {
    size_t size;
    char *bytes = load(path, &size);
    chiaro_shader *shader = has(path, ".spv") ? chiaro_read_spirv(path, bytes, size, options, log)
                                              : chiaro_read_wgsl(path, bytes, size, options, log);
    free(bytes);
    return shader;
}

static void print_code(const chiaro_output *output) {
    const void *text = chiaro_output_text(output);
    fwrite(text ? text : chiaro_output_words(output), 1, chiaro_output_size(output), stdout);
}

int main(int count, char **arguments) {
    chiaro_options options = chiaro_default_options();
    chiaro_target target = 0;
    const char *paths[2] = {0}, *entries[2] = {0}, *options_path = NULL;
    CHECK(count > 2);
    for (char **next = arguments + 2; *next;) {
        const char *argument = *next++;
        if (is(argument, "--debug")) {
            options.flags |= CHIARO_FLAG_DEBUG;
        } else if (is(argument, "--dialect=wgpu")) {
            options.dialect = CHIARO_DIALECT_WGPU;
        } else if (has(argument, "--to=")) {
            target = target_named(argument + strlen("--to="));
        } else if (has(argument, "--entry=")) {
            entries[entries[0] != NULL] = argument + strlen("--entry=");
        } else if (has(argument, "--options=")) {
            options_path = argument + strlen("--options=");
        } else {
            paths[paths[0] != NULL] = argument;
        }
    }
    size_t size;
    char *json = options_path ? load(options_path, &size) : NULL;
    options.json = json;

    chiaro_log *log = chiaro_log_new();
    CHECK(paths[0]);
    chiaro_shader *first = read_file(paths[0], &options, log);
    chiaro_shader *second = paths[1] ? read_file(paths[1], &options, log) : first;
    chiaro_output *output = NULL;
    char *reflection = NULL;
    if (first && entries[1]) {
        output = chiaro_compile_stages(first, entries[0], second, entries[1], target, &options, log);
        reflection = chiaro_reflect_stages(first, entries[0], second, entries[1], &options, NULL);
    } else if (first) {
        options.entry_point = entries[0];
        output = chiaro_compile(first, target, &options, log);
        reflection = chiaro_reflect(first, &options, NULL);
    }
    free(json);
    if (second != first) chiaro_shader_free(second);
    chiaro_shader_free(first);

    fputs(chiaro_log_text(log), stderr);
    const chiaro_output *fragment = chiaro_output_fragment(output);
    if (output && is(arguments[1], "reflect")) {
        printf("[%s, %s, %s]", reflection, chiaro_output_json(output), fragment ? chiaro_output_json(fragment) : "null");
    } else if (output) {
        print_code(output);
        if (fragment && fragment != output) print_code(fragment);
    }
    int status = output ? EXIT_SUCCESS : EXIT_FAILURE;
    chiaro_string_free(reflection);
    chiaro_output_free(output);
    chiaro_log_free(log);
    return status;
}
