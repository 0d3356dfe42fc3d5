// Threads that share a project, a shader and its outputs get what one thread gets.

#include <pthread.h>
#include <stdatomic.h>

#include "check.h"

enum { THREADS = 8, ROUNDS = 24, TARGETS = CHIARO_TARGET_AMDGPU };

#define MAIN                                                    \
    "@group(0) @binding(0) var<storage, read_write> d: u32;\n" \
    "@compute @workgroup_size(1) fn main() { d = package::step::size; }"
#define STEP "@if(BIG) const size = 100u; @else const size = 1u;"

static chiaro_project *project;
static chiaro_shader *shaders[2];
static chiaro_output *expected[2][TARGETS];
static bool forgets;

static void resolve(void *calls, const char *path, chiaro_answer *answer) {
    atomic_fetch_add((atomic_int *)calls, 1);
    if (is(path, "package::main")) chiaro_answer_file(answer, NULL, BYTES(MAIN));
    if (is(path, "package::step")) chiaro_answer_file(answer, NULL, BYTES(STEP));
}

static chiaro_shader *read_variant(size_t is_big) {
    const char *big = "BIG";
    chiaro_options options = chiaro_default_options();
    options.features = &big;
    options.feature_count = is_big;
    return chiaro_read_wesl(project, "package::main", &options, NULL);
}

static const void *code(const chiaro_output *output) {
    const void *text = chiaro_output_text(output);
    return text ? text : chiaro_output_words(output);
}

static bool are_same(const chiaro_output *a, const chiaro_output *b) {
    return a && chiaro_output_size(a) == chiaro_output_size(b) &&
           memcmp(code(a), code(b), chiaro_output_size(a)) == 0 && is(chiaro_output_json(a), chiaro_output_json(b));
}

// Returns a log, which another thread frees.
static void *work(void *unused) {
    (void)unused;
    chiaro_log *log = chiaro_log_new();
    for (unsigned round = 0; round < ROUNDS; round++) {
        unsigned target = round % TARGETS, variant = round / TARGETS % 2;
        if (forgets) chiaro_project_forget(project, "package::step");
        chiaro_shader *own = read_variant(variant);
        for (int shares = 0; shares < 2; shares++) {
            chiaro_output *output = chiaro_compile(shares ? shaders[variant] : own, target + 1, NULL, log);
            CHECK(are_same(output, expected[variant][target]));
            chiaro_output_free(output);
        }
        chiaro_shader_free(own);
        CHECK(!chiaro_read_wgsl("a", BYTES("fn"), NULL, log));
    }
    return log;
}

static void run_threads(void) {
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++) CHECK(pthread_create(&threads[i], NULL, work, NULL) == 0);
    for (int i = 0; i < THREADS; i++) {
        void *log;
        CHECK(pthread_join(threads[i], &log) == 0 && chiaro_log_count(log) == ROUNDS);
        chiaro_log_free(log);
    }
}

int main(void) {
    atomic_int calls = 0;
    project = chiaro_project_new(resolve, &calls);
    for (unsigned variant = 0; variant < 2; variant++) {
        shaders[variant] = read_variant(variant);
        for (unsigned target = 0; target < TARGETS; target++) {
            expected[variant][target] = chiaro_compile(shaders[variant], target + 1, NULL, NULL);
            CHECK(expected[variant][target]);
        }
    }
    CHECK(!are_same(expected[0][0], expected[1][0]));
    chiaro_project_free(project);

    // In a new project, all threads need the same files at once. Each is still resolved only once.
    int needed = atomic_exchange(&calls, 0);
    project = chiaro_project_new(resolve, &calls);
    run_threads();
    CHECK(calls == needed);

    forgets = true;
    run_threads();
    CHECK(calls > needed);

    chiaro_project_free(project);
    for (unsigned variant = 0; variant < 2; variant++) {
        chiaro_shader_free(shaders[variant]);
        for (unsigned target = 0; target < TARGETS; target++) chiaro_output_free(expected[variant][target]);
    }
}
