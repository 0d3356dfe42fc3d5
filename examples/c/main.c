// Compiles two variants of shaders/scene.wesl to SPIR-V, and prints what a host must bind for each.
// Run it in this folder.

#include <chiaro.h>
#include <stdio.h>
#include <stdlib.h>

// Finds the module `package::NAME` in the file FOLDER/NAME.wesl. An engine would ask its asset system.
static void resolve(void *folder, const char *module, chiaro_answer *answer) {
    const char *prefix = "package::";
    if (strncmp(module, prefix, strlen(prefix)) != 0) return;

    char path[256];
    snprintf(path, sizeof path, "%s/%s.wesl", (const char *)folder, module + strlen(prefix));
    FILE *file = fopen(path, "rb");
    if (!file) return;  // No answer means that there is no such module.

    char text[16384];
    size_t size = fread(text, 1, sizeof text, file);
    if (feof(file)) {
        chiaro_answer_file(answer, path, text, size);
    } else {
        chiaro_answer_error(answer, "it is unreadable, or too long for this example");
    }
    fclose(file);
}

static bool save(const char *path, const chiaro_output *output) {
    FILE *file = fopen(path, "wb");
    bool is_written = file && fwrite(chiaro_output_words(output), chiaro_output_size(output), 1, file) == 1;
    if (file && fclose(file) != 0) is_written = false;
    if (!is_written) perror(path);
    return is_written;
}

static bool build(chiaro_project *project, bool has_fog, const char *path) {
    const char *features[] = {"FOG"};
    chiaro_constant constants[] = {{"LIGHTS", "4"}};
    chiaro_options options = chiaro_default_options();
    options.features = features;
    options.feature_count = has_fog ? 1 : 0;
    options.constants = constants;
    options.constant_count = 1;
    options.json = "{ \"spirv\": { \"version\": \"1.5\" } }";

    chiaro_log *log = chiaro_log_new();
    chiaro_shader *shader = chiaro_read_wesl(project, "package::scene", &options, log);
    chiaro_output *output = NULL;
    if (shader) {
        output = chiaro_compile_stages(shader, "place", shader, "shade", CHIARO_TARGET_SPIRV, &options, log);
    }
    fputs(chiaro_log_text(log), stderr);  // Errors and warnings, with their source lines.

    bool is_built = output && save(path, output);
    if (is_built) printf("%s: %s\n", path, chiaro_output_json(output));

    chiaro_output_free(output);
    chiaro_shader_free(shader);
    chiaro_log_free(log);
    return is_built;
}

int main(void) {
    // The project parses each file once, for both variants.
    chiaro_project *project = chiaro_project_new(resolve, "shaders");
    bool is_built = build(project, false, "clear.spv") && build(project, true, "foggy.spv");
    chiaro_project_free(project);
    return is_built ? EXIT_SUCCESS : EXIT_FAILURE;
}
