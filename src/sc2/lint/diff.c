/* Pairs the members of two archives, and compares each pair in the way that fits it. */
#include "thaw/diff.h"

#include <stdlib.h>
#include <string.h>

#include "sc2/lint/diff_members.h"
#include "sc2/lint/diff_terrain.h"
#include "sc2/map/inventory.h"
#include "vfs/backend.h"

typedef struct differ {
    archive *sources[2];
    arena memory, scratch; /* the second lasts for one member */
    facts catalogs[2];
    bool terrain_tried;
    terrain_pair *terrain; /* NULL unless both are maps of one size */
    json_t *changes;
    thaw_error *error;
} differ;

static bool load_terrain(differ *work) {
    map_info infos[2];
    if (work->terrain_tried) {
        return true;
    }
    work->terrain_tried = true;
    for (int side = 0; side < 2; side++) {
        loaded_file file;
        if (!archive_has(work->sources[side], MAP_INFO_MEMBER)) {
            return true;
        }
        if (!archive_read(work->sources[side], MAP_INFO_MEMBER, &work->memory, &file,
                          work->error) ||
            !map_info_read(&file, &work->memory, &infos[side], NULL, work->error)) {
            return false;
        }
    }
    if (infos[0].width != infos[1].width || infos[0].height != infos[1].height) {
        return true;
    }
    work->terrain = ARENA_NEW(&work->memory, terrain_pair, 1);
    bool ok = work->terrain || fail_memory(work->error);
    for (int side = 0; ok && side < 2; side++) {
        ok = terrain_read(work->sources[side], &infos[side], &work->memory,
                          &work->terrain->sides[side], NULL, work->error);
    }
    return ok;
}

static bool next_written_line(line_reader *lines, span *line) {
    while (lines_next(lines, line)) {
        *line = span_trim(*line);
        if (line->size) {
            return true;
        }
    }
    return false;
}

/* The first line of `after` that differs in more than the blanks around it; 0 for none. */
static uint32_t first_changed_line(line_reader *before, line_reader *after) {
    for (;;) {
        span old, new;
        const bool has_old = next_written_line(before, &old);
        const bool has_new = next_written_line(after, &new);
        if (!has_old || !has_new) {
            return has_old || has_new ? after->number + !has_new : 0;
        }
        if (old.size != new.size || memcmp(old.data, new.data, old.size) != 0) {
            return after->number;
        }
    }
}

static json_t *size_to_json(const loaded_file *file) {
    return file->name ? json_sprintf("%zu", file->contents.size) : json_null();
}

static bool compare_whole(differ *work, const char *member, const loaded_file files[2]) {
    const bool in_both = files[0].name && files[1].name;
    line_reader before, after;
    const bool is_text = in_both && lines_open(&before, NULL, files[0].contents, NULL) &&
                         lines_open(&after, NULL, files[1].contents, NULL);
    const uint32_t line = is_text ? first_changed_line(&before, &after) : 0;
    if (is_text && !line) {
        return true;
    }
    const char *change = in_both ? "changed" : (files[0].name ? "removed" : "added");
    json_t *entry = json_pack("{ss ss so ss s[{ss so so}]}", "section",
                              terrain_diff_knows(member) ? "terrain" : "members", "change", change,
                              "member", json_text(member), "item", "", "fields", "field", "bytes",
                              "before", size_to_json(&files[0]), "after", size_to_json(&files[1]));
    entry = line ? json_put(entry, "line", json_integer(line)) : entry;
    return json_array_append_new(work->changes, entry) == 0 || fail_memory(work->error);
}

static bool read_facts(const differ *work, const member_kind *kind, const loaded_file files[2],
                       facts sides[2], thaw_error *error) {
    return kind->read(&sides[0], &(member_side){work->sources[0], files[0]}, error) &&
           kind->read(&sides[1], &(member_side){work->sources[1], files[1]}, error);
}

static bool compare_contents(differ *work, const char *member, const loaded_file files[2]) {
    const bool in_both = files[0].name && files[1].name;
    if (in_both && terrain_diff_knows(member)) {
        return load_terrain(work) && (work->terrain ? terrain_diff(work->terrain, member, files,
                                                                   work->changes, work->error)
                                                    : compare_whole(work, member, files));
    }
    const member_kind *kind = member_kind_of(member, files[files[1].name ? 1 : 0].contents);
    if (kind == &member_kind_catalog) {
        return read_facts(work, kind, files, work->catalogs, work->error);
    }
    if (!kind) {
        return compare_whole(work, member, files);
    }
    /* A member that only looks like XML need not be any. */
    const bool is_other = strcmp(kind->section, "members") == 0;
    facts sides[2] = {{&work->scratch}, {&work->scratch}};
    if ((is_other && !in_both) ||
        !read_facts(work, kind, files, sides, is_other ? NULL : work->error)) {
        return is_other && compare_whole(work, member, files);
    }
    return facts_compare(&sides[0], &sides[1], kind->section, member, work->changes) ||
           fail_memory(work->error);
}

static bool compare_member(differ *work, const char *member) {
    loaded_file files[2] = {0};
    for (int side = 0; side < 2; side++) {
        if (archive_has(work->sources[side], member) &&
            !archive_read(work->sources[side], member, &work->scratch, &files[side], work->error)) {
            return false;
        }
    }
    const bytes old = files[0].contents, new = files[1].contents;
    const bool same = old.data && new.data
                          ? old.size == new.size &&memcmp(old.data, new.data, old.size) == 0
                          : old.data == new.data;
    return same || compare_contents(work, member, files);
}

static bool compare_archives(differ *work, thaw_findings *findings) {
    text_list names = {0};
    for (int side = 0; side < 2; side++) {
        inventory members;
        if (!inventory_take(work->sources[side], &work->memory, &members, findings, work->error)) {
            return false;
        }
        for (uint32_t i = 0; i < members.names.count; i++) {
            if (!ARRAY_PUSH(&work->memory, &names, members.names.items[i])) {
                return fail_memory(work->error);
            }
        }
        work->catalogs[side].memory = &work->memory;
    }
    if (names.count) {
        qsort(names.items, names.count, sizeof *names.items, member_compare);
    }
    for (uint32_t i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        const bool is_repeat = i && text_equal_nocase(name, names.items[i - 1]);
        /* A .version member is the editor's stamp of when it saved. */
        if (!is_repeat && !member_is_own(name) && !text_ends_nocase(name, ".version") &&
            !compare_member(work, name)) {
            return false;
        }
        arena_reset(&work->scratch);
    }
    return facts_compare(&work->catalogs[0], &work->catalogs[1], member_kind_catalog.section, NULL,
                         work->changes) ||
           fail_memory(work->error);
}

static json_t *in_section_order(const json_t *changes) {
    static const char *const sections[] = {"identity", "objects", "catalogs",
                                           "terrain",  "strings", "members"};
    json_t *ordered = json_array();
    for (size_t i = 0; i < COUNT_OF(sections); i++) {
        for (size_t j = 0; j < json_array_size(changes); j++) {
            json_t *change = json_array_get(changes, j);
            if (strcmp(json_text_at(change, "section"), sections[i]) == 0) {
                ordered = json_add(ordered, json_incref(change));
            }
        }
    }
    return ordered;
}

static archive *open_side(const char *path, thaw_error *error) {
    return path ? archive_open_fenced(path, error) : archive_new("", error);
}

char *thaw_diff_json(const thaw_diff_desc *desc, thaw_error *error) {
    thaw_diff_desc options = {0};
    if (!desc_copy(&options, sizeof options, desc, error)) {
        return NULL;
    }
    differ work = {.changes = json_array(), .error = error};
    work.sources[0] = open_side(options.before, error);
    work.sources[1] = work.sources[0] ? open_side(options.after, error) : NULL;
    char *text = NULL;
    if (work.sources[1] && compare_archives(&work, options.findings)) {
        text = json_take_text(json_pack("{so so so}", "before", json_text(options.before), "after",
                                        json_text(options.after), "changes",
                                        in_section_order(work.changes)),
                              error);
    }
    json_decref(work.changes);
    archive_free(work.sources[0]);
    archive_free(work.sources[1]);
    arena_free(&work.scratch);
    arena_free(&work.memory);
    return text;
}
