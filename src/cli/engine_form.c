#include "cli/engine_form.h"

#include <unistd.h>

#include "base/build_info.h"
#include "base/file.h"
#include "base/text.h"
#include "thaw/map.h"

enum {
    DEEPEST_ARCHIVE = 3, /* as in Campaigns/Liberty.SC2Campaign/Base.SC2Maps */
    MOST_FPS = 10000,
};

/* A damaged map counts too, so that the game then says what is wrong with it. */
static bool opens(const char *path) {
    thaw_error error = {THAW_ERROR_NOT_FOUND};
    thaw_map *found =
        path ? thaw_map_open(&(thaw_map_desc){sizeof(thaw_map_desc), path}, &error) : NULL;
    thaw_map_free(found);
    return found || error.code == THAW_ERROR_FORMAT || error.code == THAW_ERROR_TRUNCATED;
}

static bool may_hold_maps(const char *name) {
    static const char *const endings[] = {"Mods",     "Campaigns", ".SC2Mod", ".SC2Campaign",
                                          ".SC2Maps", ".SC2Data",  ".mpq"};
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        if (text_ends_nocase(name, endings[i])) {
            return true;
        }
    }
    return false;
}

/* In a folder or archive, or in one of those that an install keeps in it. */
static const char *find_under(const char *root, const char *map, int depth, arena *memory) {
    const char *path = arena_format(memory, "%s/%s", root, map);
    if (opens(path)) {
        return path;
    }
    const text_list names = depth ? file_names_in(root, memory) : (text_list){0};
    path = NULL;
    for (uint32_t i = 0; !path && i < names.count; i++) {
        const char *inner = may_hold_maps(names.items[i])
                                ? arena_format(memory, "%s/%s", root, names.items[i])
                                : NULL;
        path = inner ? find_under(inner, map, depth - 1, memory) : NULL;
    }
    return path;
}

/* Where it is nowhere, the path as given: opening that says what is wrong. */
static const char *find_map(const invocation *call, const char *map, arena *memory) {
    const char *found = opens(map) ? map : NULL;
    for (size_t i = 0; !found && i < call->data_folder_count; i++) {
        found = find_under(call->data_folders[i], map, DEEPEST_ARCHIVE, memory);
    }
    found = found ? found : find_under(builtin_folder(), map, 0, memory);
    return found ? found : map;
}

static const char *name_screenshot(arena *memory) {
    char path[64];
    unsigned number = 0;
    do {
        snprintf(path, sizeof path, "screenshots/shot%04u.png", number++);
    } while (access(path, F_OK) == 0);
    return arena_text(memory, path);
}

static bool take_map(const invocation *call, const char *map, engine_form *out) {
    if (out->map) {
        cli_usage_error(call, "one argument too many: %s", map);
        return false;
    }
    out->map = map;
    return true;
}

static bool has_value(const invocation *call, const char *name, const char *value) {
    if (!value) {
        cli_usage_error(call, "%s: missing argument", name);
    }
    return value != NULL;
}

static bool take_variable(const invocation *call, const char *name, const char *value,
                          arena *memory, engine_form *out) {
    if (text_equal_nocase(name, "+map")) {
        return has_value(call, name, value) && take_map(call, find_map(call, value, memory), out);
    }
    if (text_equal_nocase(name, "+screenshot")) {
        out->screenshot = name_screenshot(memory);
        return cli_parse_number(call, name, value, 0, INT32_MAX, &out->screenshot_frame);
    }
    const struct {
        const char *name;
        int64_t most, *value;
    } numbers[] = {
        {"+com_maxfps", MOST_FPS, &out->most_fps},
        {"+com_frame_limit", INT32_MAX, &out->frame_limit},
        {"+vid_hidden", 1, &out->hidden},
    };
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        if (text_equal_nocase(name, numbers[i].name)) {
            return has_value(call, name, value) &&
                   cli_parse_number(call, name, value, 0, numbers[i].most, numbers[i].value);
        }
    }
    fprintf(stderr, "thaw: warning: %s is not a variable of thaw's, and is ignored\n", name);
    return true;
}

static const char *take_value(const invocation *call, size_t *next) {
    const bool follows = *next < call->argument_count && call->arguments[*next][0] != '+';
    return follows ? call->arguments[(*next)++] : NULL;
}

bool cli_read_engine_form(const invocation *call, arena *memory, engine_form *out) {
    *out = (engine_form){0};
    bool taken = true;
    for (size_t next = 0; taken && next < call->argument_count;) {
        const char *word = call->arguments[next++];
        if (word[0] != '+' || access(word, F_OK) == 0) {
            taken = take_map(call, word, out);
            continue;
        }
        const char *value = take_value(call, &next);
        if (value && text_equal_nocase(word, "+set")) {
            word = arena_format(memory, "+%s", value);
            value = take_value(call, &next);
        }
        taken = word && take_variable(call, word, value, memory, out);
    }
    return taken;
}
