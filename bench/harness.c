#include "harness.h"

#include <malloc.h>
#include <math.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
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
static row_table *tables;  /* of the usual size and of the second; both processes see them */
static row_table *results; /* the one of those that this process fills */
static int other_size;     /* a socket */
static int core;
static bool is_usual_size;
static bool is_paired; /* the figure in hand is being timed at both sizes */
static double discounted_mib;

arena *bench_memory(void) {
    return &memory;
}

void bench_skip(const char *format, ...) {
    if (is_usual_size) {
        va_list arguments;
        va_start(arguments, format);
        printf("skipped: %s\n", arena_format_v(&memory, format, arguments));
        va_end(arguments);
    }
    exit(STATUS_SKIPPED);
}

const char *bench_corpus(const char *relative) {
    const char *root = getenv("THAW_CORPUS");
    const char *path = arena_format(
        &memory, "%s/%s", root && *root ? root : SOURCE_DIR "/../shared/corpus", relative);
    if (!path || access(path, R_OK) != 0) {
        bench_skip("the corpus has no %s; set THAW_CORPUS", relative);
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

static double time_peer(const bench_figure *figure) {
    if (!is_usual_size || (!figure->peer && !figure->node)) {
        return 0;
    }
    return figure->node ? node_peer_pass(figure->node) : time_once(figure->peer, figure->context);
}

void bench_give_way(void) {
    char baton = 0;
    if (is_paired && send(other_size, &baton, 1, MSG_NOSIGNAL) == 1) {
        (void)recv(other_size, &baton, 1, 0); /* or until the other has ended */
    }
}

/* The second size runs ahead to its next figure, and waits there for the usual size. */
static bool is_awaited(const char *name) {
    const row_table *second = &tables[1];
    return second->count && strcmp(second->rows[second->count - 1].name, name) == 0;
}

/* Shared cores differ in speed from moment to moment. Threads that exist already stay free. */
static void keep_to_one_core(void) {
    cpu_set_t only;
    CPU_ZERO(&only);
    CPU_SET(core, &only);
    require_that(sched_setaffinity(0, sizeof only, &only) == 0, "cannot keep to one core");
}

void bench_time(const bench_figure *figure) {
    keep_to_one_core();
    table_row *row = add_row(figure->name, INFINITY, "ms");
    is_paired = !is_usual_size || is_awaited(row->name);
    row->rounds = figure->rounds ? figure->rounds : DEFAULT_ROUNDS;
    require_that(row->rounds <= TABLE_MOST_ROUNDS, "too many rounds");
    row->peer = INFINITY;
    for (int round = 0; round < row->rounds; round++) {
        if (!is_usual_size) {
            bench_give_way();
        }
        row->times[round] = time_once(figure->thaw, figure->context);
        row->value = fmin(row->value, row->times[round]);
        row->peak_mib = fmax(row->peak_mib, status_mib("VmHWM:") - discounted_mib);
        if (is_usual_size) {
            bench_give_way();
        }
        row->peer = fmin(row->peer, time_peer(figure));
    }
    is_paired = false;
    require_that(!is_usual_size || figure->target == 0 || row->peer > 0, "the peer gave no time");
    snprintf(row->peer_name, sizeof row->peer_name, "%s",
             figure->peer_name ? figure->peer_name : "");
    row->target = figure->target > 0 ? figure->target : figure->target_ms;
    row->has_target = row->target > 0;
    row->target_mib = figure->target_mib;
    row->is_tenth = figure->is_tenth;
}

void bench_amount(const char *name, double amount, const char *unit, double target) {
    table_row *row = add_row(name, amount, unit);
    row->has_target = true;
    row->target = target;
}

/* `ends` are of a socket, by which the two sizes give way to each other. */
static pid_t start_measuring(bench_body *measure, int scale, const int ends[2]) {
    const pid_t child = fork();
    require_that(child >= 0, "cannot start a measuring process");
    if (child > 0) {
        return child;
    }
    is_usual_size = scale == 1;
    results = &tables[!is_usual_size];
    other_size = ends[is_usual_size];
    close(ends[!is_usual_size]);
    if (is_usual_size) {
        (void)recv(other_size, &(char){0}, 1, 0);
    }
    measure(scale);
    arena_free(&memory);
    exit(0);
}

static int exit_status(pid_t child) {
    int status = 0;
    require_that(waitpid(child, &status, 0) == child && WIFEXITED(status),
                 "a measuring process did not finish");
    return WEXITSTATUS(status);
}

int bench_main(bench_body *measure) {
    int ends[2];
    tables =
        mmap(NULL, 2 * sizeof *tables, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    require_that(tables != MAP_FAILED &&
                     socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) == 0,
                 "cannot prepare the measuring processes");
    core = sched_getcpu();
    const pid_t children[] = {start_measuring(measure, 1, ends),
                              start_measuring(measure, BENCH_SCALE, ends)};
    close(ends[0]);
    close(ends[1]);
    const int usual = exit_status(children[0]), scaled = exit_status(children[1]);
    if (usual == STATUS_BROKEN || scaled == STATUS_BROKEN) {
        return STATUS_BROKEN;
    }
    return table_print(&tables[0], &tables[1]) ? MAX_OF(usual, scaled) : STATUS_MISSED;
}
