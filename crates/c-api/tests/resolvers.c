// Resolvers that fail, give junk, or call back into the library.

#include "check.h"

#define MAIN "@fragment fn main() -> @location(0) vec4f { return vec4(package::tint::value); }"

typedef struct {
    chiaro_project *project;
    chiaro_log *log;
    const char *tint;
    int calls;
} Host;

static void misbehave(void *user, const char *path, chiaro_answer *answer) {
    (void)user;
    if (is(path, "package::failed")) chiaro_answer_error(answer, "the disk is \xff gone");
    if (is(path, "package::mute")) chiaro_answer_error(answer, NULL);
    if (is(path, "package::null")) chiaro_answer_file(answer, "a", NULL, 9);
    if (is(path, "package::huge")) chiaro_answer_file(answer, "a", "", SIZE_MAX);
    if (is(path, "package::junk")) chiaro_answer_file(answer, NULL, BYTES("\n\xff\0\xfe"));
    if (is(path, "package::twice")) {
        chiaro_answer_file(answer, "first", BYTES(""));
        chiaro_answer_file(answer, "second", BYTES("\xef\xbb\xbf$"));
    }
}

static void wrong_answers(void) {
    const char *cases[][2] = {
        {NULL, "`root` is null"},
        {"\xff", "`root` is not valid UTF-8"},
        {"", "there is no module"},
        {"package::missing", "there is no module `package::missing`"},
        {"package::failed", "cannot read the module `package::failed`: the disk is \xef\xbf\xbd gone"},
        {"package::mute", "the resolver has failed"},
        {"package::null", "`text` is null"},
        {"package::huge", "`text` cannot have a length"},
        {"package::junk", "package::junk:2:1: error: line 2 is not valid UTF-8"},
        {"package::twice", "second:1:1: error"},
    };
    chiaro_project *project = chiaro_project_new(misbehave, NULL);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        REFUSED(chiaro_read_wesl(project, cases[i][0], NULL, log), cases[i][1]);
    }
    CHECK(!chiaro_project_needs(project, NULL, "a") && !chiaro_project_needs(project, "a", NULL));
    chiaro_project_forget(project, NULL);
    chiaro_project_free(project);

    project = chiaro_project_new(NULL, NULL);
    REFUSED(chiaro_read_wesl(project, "package::a", NULL, log), "`resolver` is null");
    chiaro_project_free(project);
}

// Its text is freed before it returns.
static void serve(void *user, const char *path, chiaro_answer *answer) {
    Host *host = user;
    host->calls++;
    const char *text = is(path, "package::main") ? MAIN : is(path, "package::tint") ? host->tint : NULL;
    if (!text) return;
    size_t size = strlen(text);
    char *copy = malloc(size);
    CHECK(copy);
    chiaro_answer_file(answer, NULL, memcpy(copy, text, size), size);
    free(copy);
}

static bool compiles_to(chiaro_project *project, const char *part) {
    chiaro_shader *shader = chiaro_read_wesl(project, "package::main", NULL, NULL);
    chiaro_output *output = chiaro_compile(shader, CHIARO_TARGET_WGSL, NULL, NULL);
    bool is_found = has(chiaro_output_text(output), part);
    chiaro_shader_free(shader);
    chiaro_output_free(output);
    return is_found;
}

static void changed_files(void) {
    Host host = {0};
    chiaro_project *project = chiaro_project_new(serve, &host);
    REFUSED(chiaro_read_wesl(project, "package::main", NULL, log), "package::main:1:");
    CHECK(chiaro_project_needs(project, "package::main", "package::tint"));
    CHECK(!chiaro_project_needs(project, "package::main", "package::other"));

    host.tint = "const value = 0.25;";
    chiaro_project_forget(project, "package::tint");
    host.calls = 0;
    CHECK(compiles_to(project, "0.25") && host.calls == 1);
    host.tint = "const value = 0.75;";
    CHECK(compiles_to(project, "0.25") && host.calls == 1);
    chiaro_project_forget(project, "package::tint");
    CHECK(compiles_to(project, "0.75") && host.calls == 2);

    host.tint = "\nconst value = nothing;";
    chiaro_project_forget(project, "package::tint");
    chiaro_log *log = chiaro_log_new();
    CHECK(!chiaro_read_wesl(project, "package::main", NULL, log));
    chiaro_project_free(project);
    chiaro_place place = chiaro_log_get(log, 0)->place;
    CHECK(is(place.file, "package::tint") && place.line == 2 && place.column == 15 && place.end_column == 22);
    chiaro_log_free(log);
}

// It uses the project and the log of the call that runs it, and at last frees that project.
static void call_back(void *user, const char *path, chiaro_answer *answer) {
    Host *host = user;
    serve(host, path, answer);
    if (!host->project) return;
    CHECK(!chiaro_read_wesl(host->project, path, NULL, host->log));
    chiaro_shader *other = chiaro_read_wgsl("a", BYTES("const a = 1;"), NULL, host->log);
    CHECK(other && chiaro_project_needs(host->project, "package::main", path));
    chiaro_shader_free(other);
    chiaro_project_forget(host->project, path);
    chiaro_project_free(host->project);
    host->project = NULL;
}

static void calls_from_a_resolver(void) {
    Host host = {.log = chiaro_log_new(), .tint = "const value = 1.0;"};
    host.project = chiaro_project_new(call_back, &host);
    chiaro_shader *shader = chiaro_read_wesl(host.project, "package::main", NULL, host.log);
    CHECK(shader && !host.project && chiaro_log_count(host.log) == 1);
    CHECK(is(chiaro_log_get(host.log, 0)->message, "a resolver may not call `chiaro_read_wesl`"));
    chiaro_shader_free(shader);
    chiaro_log_free(host.log);
}

int main(void) {
    calls_from_a_resolver();
    wrong_answers();
    changed_files();
}
