// Wrong arguments and wrong shaders get a diagnostic. The sanitizer sees that nothing else happens.

#include "check.h"

#define SOURCE "@compute @workgroup_size(1) fn main() {}"

static chiaro_shader *shader;

static void null_pointers(void) {
    REFUSED(chiaro_read_wgsl("a", NULL, 5, NULL, log), "`text` is null");
    REFUSED(chiaro_read_spirv("a", NULL, 20, NULL, log), "`binary` is null");
    REFUSED(chiaro_read_spirv(NULL, NULL, 0, NULL, log), "shader: error");
    REFUSED(chiaro_read_wesl(NULL, "package::a", NULL, log), "`project` is null");
    REFUSED(chiaro_compile(NULL, CHIARO_TARGET_MSL, NULL, log), "`shader` is null");
    REFUSED(chiaro_reflect(NULL, NULL, log), "`shader` is null");
    REFUSED(chiaro_compile_stages(shader, "a", NULL, "b", CHIARO_TARGET_MSL, NULL, log), "`fragment` is null");
    REFUSED(chiaro_reflect_stages(NULL, "a", shader, "b", NULL, log), "`vertex` is null");
    REFUSED(chiaro_reflect_stages(shader, NULL, shader, "b", NULL, log), "`vertex_entry_point` is null");
    CHECK(!chiaro_read_wgsl(NULL, BYTES("fn"), NULL, NULL));

    chiaro_shader *empty = chiaro_read_wgsl(NULL, NULL, 0, NULL, NULL);
    CHECK(empty);
    chiaro_shader_free(empty);

    CHECK(is(chiaro_log_text(NULL), "") && chiaro_log_count(NULL) == 0 && !chiaro_log_get(NULL, 0));
    CHECK(!chiaro_output_words(NULL) && !chiaro_output_text(NULL) && chiaro_output_size(NULL) == 0);
    CHECK(!chiaro_output_json(NULL) && !chiaro_output_fragment(NULL));
    CHECK(!chiaro_project_needs(NULL, "a", "b"));
    chiaro_project_forget(NULL, "a");
    chiaro_answer_file(NULL, "a", BYTES(SOURCE));
    chiaro_answer_error(NULL, "a");
    chiaro_log_free(NULL);
    chiaro_output_free(NULL);
    chiaro_project_free(NULL);
    chiaro_shader_free(NULL);
    chiaro_string_free(NULL);
}

static void numbers_out_of_range(void) {
    REFUSED(chiaro_compile(shader, 0, NULL, log), "`target` cannot be 0");
    REFUSED(chiaro_compile_stages(shader, "a", shader, "b", UINT32_MAX, NULL, log), "`target` cannot be");
    REFUSED(chiaro_read_wgsl("a", SOURCE, SIZE_MAX, NULL, log), "`text` cannot have a length");

    const chiaro_options base = chiaro_default_options();
    chiaro_options options = base;
    options.dialect = 2;
    REFUSED(chiaro_read_wgsl("a", BYTES(SOURCE), &options, log), "`options.dialect` cannot be 2");
    options = base;
    options.flags = 6;
    REFUSED(chiaro_compile(shader, CHIARO_TARGET_MSL, &options, log), "`options.flags` cannot be 0x6");
    options = base;
    options.struct_size += 8;
    REFUSED(chiaro_reflect(shader, &options, log), "`options.struct_size`");

    // Nothing is read past a size that is wrong.
    size_t *stump = malloc(sizeof *stump);
    CHECK(stump);
    *stump = sizeof *stump;
    REFUSED(chiaro_reflect(shader, (const void *)stump, log), "`options.struct_size`");
    free(stump);
}

static void wrong_options(void) {
    const char *names[] = {"A", NULL, "\xff"};
    chiaro_options options = chiaro_default_options();
    options.feature_count = 2;
    REFUSED(chiaro_reflect(shader, &options, log), "`options.features` is null");
    options.features = names;
    REFUSED(chiaro_reflect(shader, &options, log), "`options.features[]` is null");
    options.feature_count = SIZE_MAX / 4;
    REFUSED(chiaro_reflect(shader, &options, log), "`options.features` cannot have a length");
    options.features = names + 2;
    options.feature_count = 1;
    REFUSED(chiaro_reflect(shader, &options, log), "`options.features[]` is not valid UTF-8");

    chiaro_constant constant = {"A", NULL};
    options = chiaro_default_options();
    options.constants = &constant;
    options.constant_count = 1;
    REFUSED(chiaro_reflect(shader, &options, log), "`options.constants[].value` is null");

    options = chiaro_default_options();
    options.entry_point = "\xc3";
    REFUSED(chiaro_reflect(shader, &options, log), "`options.entry_point` is not valid UTF-8");
    options.entry_point = "mian";
    REFUSED(chiaro_compile(shader, CHIARO_TARGET_MSL, &options, log), "main.wgsl: error: there is no entry point");

    const char *files[][2] = {
        {"", "options:1:1: error"},
        {"[]", "options:1:"},
        {"{\"version\": 2}", "format version 2"},
        {"{\n\"msl\": {\"verison\": 1}}", "options:2:17: error: `msl.verison` is not an option"},
        {"{\"\xff\": 1}", "options:1:3: error: line 1 is not valid UTF-8"},
        {"{\"\xc3\xa9\": 1}", "options:1:4: error"},
    };
    options.entry_point = NULL;
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        options.json = files[i][0];
        REFUSED(chiaro_compile(shader, CHIARO_TARGET_MSL, &options, log), files[i][1]);
    }

    // A NUL in a message does not cut it short.
    chiaro_log *log = chiaro_log_new();
    options.json = "\xef\xbb\xbf{\"a\\u0000b\": 1}";
    CHECK(!chiaro_reflect(shader, &options, log));
    CHECK(is(chiaro_log_get(log, 0)->message, "`a\\0b` is not an option"));
    chiaro_log_free(log);
}

// Reads from a block of just that size, so that the sanitizer sees a read past its end.
static bool is_wgsl(const char *bytes, size_t size) {
    char *copy = malloc(size);
    CHECK(copy);
    chiaro_log *log = chiaro_log_new();
    chiaro_shader *read = chiaro_read_wgsl("a", memcpy(copy, bytes, size), size, NULL, log);
    free(copy);
    bool is_valid = read != NULL;
    CHECK(is_valid == (chiaro_log_count(log) == 0));
    chiaro_shader_free(read);
    chiaro_log_free(log);
    return is_valid;
}

static void encodings(void) {
    CHECK(is_wgsl(BYTES("\xef\xbb\xbf" SOURCE)));
    CHECK(is_wgsl(BYTES("\xff\xfe;\0")));
    for (size_t size = 1; size < sizeof SOURCE; size++) CHECK(is_wgsl(SOURCE, size) == (size == strlen(SOURCE)));
    REFUSED(chiaro_read_wgsl("a", BYTES("\n// \xff\n" SOURCE), NULL, log), "a:2:4: error: line 2 is not valid UTF-8");
    REFUSED(chiaro_read_wgsl("a", BYTES("const a = 1;\0const b = 2;"), NULL, log), "a:1:13: error");
    REFUSED(chiaro_read_wgsl("caf\xe9", BYTES("fn"), NULL, log), "caf\xef\xbf\xbd:1:");
}

static void binaries(void) {
    chiaro_output *output = chiaro_compile(shader, CHIARO_TARGET_SPIRV, NULL, NULL);
    CHECK(output && !chiaro_output_text(output) && !chiaro_output_fragment(output));
    size_t size = chiaro_output_size(output);
    unsigned char *block = malloc(size + 1);
    CHECK(block);
    unsigned char *odd = memcpy(block + 1, chiaro_output_words(output), size);
    chiaro_output_free(output);

    chiaro_shader *read = chiaro_read_spirv("a.spv", odd, size, NULL, NULL);
    output = chiaro_compile(read, CHIARO_TARGET_WGSL, NULL, NULL);
    chiaro_shader_free(read);
    CHECK(has(chiaro_output_text(output), "fn main()") && !chiaro_output_words(output));
    chiaro_output_free(output);

    for (size_t cut = 0; cut < size; cut++) REFUSED(chiaro_read_spirv("a.spv", odd, cut, NULL, log), "a.spv: error");
    for (size_t at = 0; at < size; at++) {
        chiaro_log *log = chiaro_log_new();
        odd[at] ^= 0xff;
        read = chiaro_read_spirv("a.spv", odd, size, NULL, log);
        odd[at] ^= 0xff;
        CHECK(read || (chiaro_log_count(log) > 0 && !has(chiaro_log_text(log), "a bug in Chiaro")));
        chiaro_shader_free(read);
        chiaro_log_free(log);
    }
    free(block);
}

static void parts_of_diagnostics(void) {
    chiaro_log *log = chiaro_log_new();
    CHECK(!chiaro_read_wgsl("a.wgsl", BYTES("const ab = 1;\n/*\xc3\xa9*/ const ab = 2;"), NULL, log));
    const chiaro_diagnostic *twice = chiaro_log_get(log, 0);
    CHECK(!chiaro_read_wgsl("b.wgsl", BYTES("const tint = 1; const b = tnit;"), NULL, log));
    CHECK(!chiaro_read_wgsl("c.wgsl", BYTES("\xff"), NULL, log));
    chiaro_shader *warned = chiaro_read_wgsl("d.wgsl", BYTES("diagnostic(off, no_such_rule);"), NULL, log);
    CHECK(warned && chiaro_log_count(log) == 4 && !chiaro_log_get(log, 4));
    chiaro_shader_free(warned);

    // The first stays where it is while the log grows.
    for (int i = 0; i < 100; i++) chiaro_compile(NULL, CHIARO_TARGET_MSL, NULL, log);
    CHECK(twice->severity == CHIARO_SEVERITY_ERROR && has(twice->message, "`ab`"));
    chiaro_place place = twice->place;
    CHECK(is(place.file, "a.wgsl") && place.line == 2 && place.column == 13);
    CHECK(place.end_line == 2 && place.end_column == 15);
    CHECK(twice->label_count == 1 && has(twice->labels[0].message, "first"));
    CHECK(twice->labels[0].place.line == 1 && twice->labels[0].place.column == 7);
    CHECK(has(twice->rendered, "a.wgsl:2:13: error") && has(chiaro_log_text(log), twice->rendered));

    CHECK(has(chiaro_log_get(log, 1)->help, "`tint`"));
    CHECK(chiaro_log_get(log, 2)->note_count == 1 && has(chiaro_log_get(log, 2)->notes[0], "encodings"));
    CHECK(chiaro_log_get(log, 3)->severity == CHIARO_SEVERITY_WARNING);
    const chiaro_diagnostic *misuse = chiaro_log_get(log, 4);
    CHECK(is(misuse->place.file, "chiaro") && misuse->place.line == 0 && !misuse->help);
    chiaro_log_free(log);
}

int main(void) {
    shader = chiaro_read_wgsl("main.wgsl", BYTES(SOURCE), NULL, NULL);
    CHECK(shader);
    null_pointers();
    numbers_out_of_range();
    wrong_options();
    encodings();
    binaries();
    parts_of_diagnostics();
    chiaro_shader_free(shader);
    shader = NULL;
}
