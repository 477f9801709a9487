#include "sc2/server/exec.h"

#include <stdio.h>
#include <string.h>

#include "base/array.h"
#include "base/file.h"
#include "base/findings.h"
#include "base/limits.h"
#include "base/writer.h"
#include "sc2/protocol/console.h"
#include "sc2/server/expect.h"

#define STDIN_NAME "<stdin>"

typedef struct script_line {
    game_command request;
    uint32_t number;
} script_line;

struct exec_script {
    arena memory;
    const char *name;
    ARRAY(script_line) lines;
    uint32_t next;
    uint32_t ticks_waited; /* for the next line's expectation */
};

static bool parse_lines(exec_script *script, bytes text, thaw_error *error) {
    line_reader lines;
    if (!lines_open(&lines, script->name, text, error)) {
        return false;
    }
    for (span line; lines_next(&lines, &line);) {
        script_line parsed = {.number = lines.number};
        if (!console_parse(line, AT_LINE(script->name, lines.number), &script->memory,
                           &parsed.request, error)) {
            return false;
        }
        if (parsed.request.kind != COMMAND_NOTHING &&
            !ARRAY_PUSH(&script->memory, &script->lines, parsed)) {
            return fail_memory(error);
        }
    }
    return true;
}

exec_script *exec_open_text(const char *name, bytes text, thaw_error *error) {
    arena memory = {0};
    const char *kept_name = arena_text(&memory, name);
    exec_script *script = ARENA_NEW(&memory, exec_script, 1);
    if (!script || !kept_name) {
        arena_free(&memory);
        fail_memory(error);
        return NULL;
    }
    *script = (exec_script){.memory = memory, .name = kept_name};
    if (!parse_lines(script, text, error)) {
        exec_free(script);
        return NULL;
    }
    return script;
}

/* Not through /dev/stdin, which cannot be opened when a parent process has made it a socket. */
static bool read_stdin(writer *text, thaw_error *error) {
    char block[4096];
    for (size_t size; (size = fread(block, 1, sizeof block, stdin)) > 0;) {
        write_bytes(text, block, size);
        if (text->failed || text->size > LIMIT_FILE_BYTES) {
            return writer_ok(text, error) && FAIL(error, THAW_ERROR_LIMIT, IN_FILE(STDIN_NAME),
                                                  "is longer than %d bytes", LIMIT_FILE_BYTES);
        }
    }
    return !ferror(stdin) || FAIL_SYSTEM(error, STDIN_NAME, "read");
}

exec_script *exec_open(const char *path, thaw_error *error) {
    exec_script *script = NULL;
    if (strcmp(path, "-") == 0) {
        writer text = {0};
        if (read_stdin(&text, error)) {
            script = exec_open_text(STDIN_NAME, writer_bytes(&text), error);
        }
        writer_free(&text);
        return script;
    }
    arena scratch = {0};
    bytes text;
    if (file_read(path, &scratch, &text, error)) {
        script = exec_open_text(path, text, error);
    }
    arena_free(&scratch);
    return script;
}

void exec_free(exec_script *script) {
    if (script) {
        arena_free(&script->memory);
    }
}

place exec_place(const exec_script *script) {
    return AT_LINE(script->name, script->next ? script->lines.items[script->next - 1].number : 0);
}

game_command exec_next(exec_script *script) {
    return script->next < script->lines.count ? script->lines.items[script->next++].request
                                              : (game_command){COMMAND_NOTHING};
}

/* While it may yet come true, the line is kept and becomes a wait of one tick. */
static bool run_expectation(exec_script *script, game_server *server, thaw_findings *findings,
                            game_command *line, thaw_error *error) {
    verdict result;
    if (!server_judge(server, line->expected, &result, error)) {
        return false;
    }
    if (!result.holds && script->ticks_waited++ < line->count) {
        script->next--;
        *line = (game_command){COMMAND_WAIT, .count = 1};
        return true;
    }
    script->ticks_waited = 0;
    if (!result.holds) {
        report(findings, THAW_SEVERITY_ERROR, "expectation-failed", exec_place(script),
               "expected %s, but at tick %u %s", line->expected->line, server_tick(server),
               result.found);
    }
    return true;
}

bool exec_advance(exec_script *script, game_server *server, thaw_findings *findings,
                  game_command *for_host, thaw_error *error) {
    while (script->next < script->lines.count) {
        *for_host = script->lines.items[script->next++].request;
        thaw_error cause;
        if (for_host->kind == COMMAND_EXPECT &&
            !run_expectation(script, server, findings, for_host, &cause)) {
            return FAIL(error, cause.code, exec_place(script), "%s", cause.message);
        }
        if (for_host->kind == COMMAND_EXPECT) {
            continue;
        }
        if (for_host->kind == COMMAND_WAIT || for_host->kind == COMMAND_SCREENSHOT) {
            return true;
        }
        const dispatch_result result = server_dispatch(server, LOCAL_PLAYER, for_host, &cause);
        if (result == DISPATCH_FAILED) {
            return FAIL(error, cause.code, exec_place(script), "%s", cause.message);
        }
        if (result == DISPATCH_REFUSED) {
            report(findings, THAW_SEVERITY_WARNING, "order-refused", exec_place(script),
                   "order refused: %s", cause.message);
        }
    }
    *for_host = (game_command){0};
    return true;
}

void exec_report_unfinished(const exec_script *script, thaw_findings *findings) {
    if (script->next < script->lines.count) {
        report(findings, THAW_SEVERITY_WARNING, "commands-not-run",
               AT_LINE(script->name, script->lines.items[script->next].number),
               "the game ended first, so the commands from here on (%u) did not run",
               script->lines.count - script->next);
    }
}
