#include "harness.h"

#include <malloc.h>
#include <math.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "table.h"

enum {
    DEFAULT_ROUNDS = 15,
    STATUS_MISSED = 1,
    STATUS_BROKEN = 2,
    STATUS_SKIPPED = 77,
};

static arena memory;
static row_table *results;
static bool is_usual_size;
static double discounted_mib;

arena *bench_memory(void) {
    return &memory;
}

const char *bench_corpus(const char *relative) {
    const char *root = getenv("THAW_CORPUS");
    const char *path = arena_format(
        &memory, "%s/%s", root && *root ? root : SOURCE_DIR "/../shared/corpus", relative);
    if (!path || access(path, R_OK) != 0) {
        printf("skipped: the corpus has no %s; set THAW_CORPUS\n", relative);
        exit(STATUS_SKIPPED);
    }
    return path;
}

void bench_fail(const thaw_error *error) {
    fprintf(stderr, "benchmark failed: %s: %s\n", error->file, error->message);
    exit(STATUS_BROKEN);
}

static table_row *add_row(const char *name, double value, const char *unit) {
    require_that(results->count < TABLE_MOST_ROWS, "the table is full");
    table_row *row = &results->rows[results->count++];
    snprintf(row->name, sizeof row->name, "%s", name);
    snprintf(row->unit, sizeof row->unit, "%s", unit);
    row->value = value;
    return row;
}

/* A line of /proc/self/status. */
static double status_mib(const char *key) {
    FILE *status = fopen("/proc/self/status", "r");
    require_that(status, "cannot read /proc/self/status");
    double kib = 0;
    for (char line[256]; fgets(line, sizeof line, status);) {
        kib = strncmp(line, key, strlen(key)) == 0 ? strtod(line + strlen(key), NULL) : kib;
    }
    fclose(status);
    return kib / 1024;
}

static void forget_peak(void) {
    FILE *control = fopen("/proc/self/clear_refs", "w");
    require_that(control && fputs("5", control) >= 0 && fclose(control) == 0,
                 "cannot reset the peak memory");
}

void bench_discount_memory(void) {
    malloc_trim(0);
    discounted_mib = status_mib("VmRSS:");
}

static double cpu_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static double time_once(bench_work *work, void *context) {
    malloc_trim(0); /* each run pays for its own pages, as a new process would */
    forget_peak();
    const double start = cpu_ms();
    work(context);
    return cpu_ms() - start;
}

void bench_time(const bench_figure *figure) {
    const int usual_rounds = figure->rounds ? figure->rounds : DEFAULT_ROUNDS;
    const int rounds = is_usual_size ? usual_rounds : MIN_OF(usual_rounds, BENCH_SCALED_ROUNDS);
    bench_work *const peer = is_usual_size ? figure->peer : NULL;
    table_row *row = add_row(figure->name, INFINITY, "ms");
    row->peer = peer ? INFINITY : figure->peer_ms;
    for (int round = 0; round < rounds; round++) {
        row->value = fmin(row->value, time_once(figure->thaw, figure->context));
        row->peak_mib = fmax(row->peak_mib, status_mib("VmHWM:") - discounted_mib);
        row->peer = peer ? fmin(row->peer, time_once(peer, figure->context)) : row->peer;
    }
    require_that(!is_usual_size || figure->target == 0 || row->peer > 0, "the peer gave no time");
    snprintf(row->peer_name, sizeof row->peer_name, "%s",
             figure->peer_name ? figure->peer_name : "");
    row->target = figure->target > 0 ? figure->target : figure->target_ms;
    row->has_target = row->target > 0;
    row->target_mib = figure->target_mib;
    row->is_tenth = figure->is_tenth;
}

json_t *bench_node_peer(const char *script, const char *argument) {
    static const char modules[] = SOURCE_DIR "/build/node_modules";
    if (access(modules, R_OK) != 0) {
        printf("skipped: %s needs scripts/node-packages\n", script);
        exit(STATUS_SKIPPED);
    }
    const char *const arguments[] = {"node", arena_format(&memory, SOURCE_DIR "/bench/%s", script),
                                     modules, argument, NULL};
    int ends[2], status = -1;
    pid_t child;
    json_t *answer = NULL;
    posix_spawn_file_actions_t actions;
    if (pipe(ends) == 0 && posix_spawn_file_actions_init(&actions) == 0 &&
        posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO) == 0 &&
        posix_spawnp(&child, "node", &actions, NULL, (char *const *)arguments, environ) == 0) {
        posix_spawn_file_actions_destroy(&actions);
        close(ends[1]);
        answer = json_loadfd(ends[0], 0, NULL);
        close(ends[0]);
        waitpid(child, &status, 0);
    }
    if (!answer || status != 0) {
        fprintf(stderr, "benchmark failed: node did not finish %s\n", script);
        exit(STATUS_BROKEN);
    }
    return answer;
}

void bench_amount(const char *name, double amount, const char *unit, double target) {
    table_row *row = add_row(name, amount, unit);
    row->has_target = true;
    row->target = target;
}

/* Returns the child's exit status. */
static int measure_in_child(bench_body *measure, int scale, row_table *out) {
    fflush(stdout);
    const pid_t child = fork();
    if (child == 0) {
        results = out;
        is_usual_size = scale == 1;
        measure(scale);
        arena_free(&memory);
        exit(0);
    }
    int status = 0;
    require_that(child > 0 && waitpid(child, &status, 0) == child && WIFEXITED(status),
                 "a measuring process did not finish");
    return WEXITSTATUS(status);
}

int bench_main(bench_body *measure) {
    row_table *tables =
        mmap(NULL, 2 * sizeof *tables, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    require_that(tables != MAP_FAILED, "out of memory");
    const int usual = measure_in_child(measure, 1, &tables[0]);
    const int scaled = tables[0].count > 0 && usual != STATUS_BROKEN
                           ? measure_in_child(measure, BENCH_SCALE, &tables[1])
                           : usual;
    if (usual == STATUS_BROKEN || scaled == STATUS_BROKEN) {
        return STATUS_BROKEN;
    }
    return table_print(&tables[0], &tables[1]) ? MAX_OF(usual, scaled) : STATUS_MISSED;
}
