/* Many files on many threads, answered in the order that they were given. */
#include "cli/cli.h"

#include <pthread.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "base/limits.h"

enum {
    QUIET_MILLISECONDS = 500, /* a batch that ends sooner shows no progress */
    REDRAW_MILLISECONDS = 100,
};

/* One line on a terminal, which is wiped before anything else is printed. */
typedef struct progress {
    bool wanted;
    int width;      /* of what is showing */
    int64_t due_at; /* in milliseconds */
} progress;

/* What one job printed, held until every earlier job's has gone out. */
typedef struct answer {
    char *results, *diagnostics;
    size_t results_size, diagnostics_size;
    bool ready;
} answer;

typedef struct batch {
    const invocation *call;
    file_job job;
    answer *answers;
    pthread_mutex_t lock;
    size_t started, finished, printed;
    exit_status status;
    progress meter;
} batch;

static int64_t milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

static void wipe_progress(progress *meter) {
    if (meter->width > 0) {
        fprintf(stderr, "\r%*s\r", meter->width, "");
    }
    meter->width = 0;
}

static void show_progress(batch *work, bool was_showing) {
    progress *meter = &work->meter;
    const size_t count = work->call->argument_count;
    if (meter->wanted && work->finished < count &&
        ((was_showing && !meter->width) || milliseconds() >= meter->due_at)) {
        fflush(stdout);
        meter->width = fprintf(stderr, "\r%zu of %zu files", work->finished, count) - 1;
        meter->due_at = milliseconds() + REDRAW_MILLISECONDS;
    }
}

static exit_status run_job(const batch *work, size_t index, const output *out) {
    thaw_findings *findings = thaw_findings_new();
    if (!findings || !out->results || !out->diagnostics) {
        thaw_findings_free(findings);
        return cli_out_of_memory();
    }
    const exit_status status = work->job(work->call, work->call->arguments[index], out, findings);
    cli_print_findings(out, findings, 0);
    thaw_findings_free(findings);
    return status;
}

static bool close_stream(FILE *stream) {
    return !stream || fclose(stream) == 0;
}

static exit_status run_held_job(const batch *work, size_t index) {
    answer *held = &work->answers[index];
    const output out = {open_memstream(&held->results, &held->results_size),
                        open_memstream(&held->diagnostics, &held->diagnostics_size),
                        work->call->json};
    const exit_status status = run_job(work, index, &out);
    const bool results_whole = close_stream(out.results);
    return close_stream(out.diagnostics) && results_whole ? status : cli_out_of_memory();
}

static void print_and_free(char *text, size_t size, FILE *to) {
    if (text) {
        fwrite(text, 1, size, to);
    }
    free(text);
}

static void *work_through(void *context) {
    batch *work = context;
    const size_t count = work->call->argument_count;
    pthread_mutex_lock(&work->lock);
    while (work->started < count) {
        const size_t index = work->started++;
        pthread_mutex_unlock(&work->lock);
        const exit_status status = run_held_job(work, index);
        pthread_mutex_lock(&work->lock);
        work->status = MAX_OF(work->status, status);
        work->answers[index].ready = true;
        work->finished++;
        const bool was_showing = work->meter.width > 0;
        while (work->printed < count && work->answers[work->printed].ready) {
            const answer *next = &work->answers[work->printed++];
            wipe_progress(&work->meter);
            print_and_free(next->diagnostics, next->diagnostics_size, stderr);
            print_and_free(next->results, next->results_size, stdout);
        }
        show_progress(work, was_showing);
    }
    pthread_mutex_unlock(&work->lock);
    return NULL;
}

exit_status cli_for_each_file(const invocation *call, file_job job) {
    batch work = {call, job, calloc(call->argument_count + 1, sizeof(answer)),
                  PTHREAD_MUTEX_INITIALIZER};
    if (!work.answers) {
        return cli_out_of_memory();
    }
    work.meter = (progress){isatty(STDERR_FILENO), 0, milliseconds() + QUIET_MILLISECONDS};
    pthread_t threads[LIMIT_JOBS];
    size_t others = 0;
    while (others + 1 < MIN_OF((size_t)call->jobs, call->argument_count) &&
           pthread_create(&threads[others], NULL, work_through, &work) == 0) {
        others++;
    }
    work_through(&work);
    while (others) {
        pthread_join(threads[--others], NULL);
    }
    free(work.answers);
    return work.status;
}
