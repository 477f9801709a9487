/* The public calls that go through every member of a map or a mod. */
#include "thaw/archive.h"

#include "base/json.h"
#include "sc2/map/inventory.h"
#include "vfs/transfer.h"

static char *list_members(const archive *source, const inventory *members, thaw_error *error) {
    json_t *list = json_array();
    for (uint32_t i = 0; i < members->names.count; i++) {
        const char *name = members->names.items[i];
        uint64_t size;
        if (!archive_size(source, name, &size, error)) {
            json_decref(list);
            return NULL;
        }
        list =
            json_add(list, json_pack("{so sI}", "name", json_text(name), "size", (json_int_t)size));
    }
    return json_take_text(json_pack("{so so si}", "file", json_text(archive_name(source)),
                                    "members", list, "unnamed", (int)members->unnamed),
                          error);
}

char *thaw_archive_list_json(const char *path, thaw_findings *findings, thaw_error *error) {
    if (!path) {
        error_set(error, THAW_ERROR_ARGUMENT, NOWHERE, "listing needs an archive");
        return NULL;
    }
    arena memory = {0};
    inventory members;
    archive *source = archive_open_fenced(path, error);
    char *text = source && inventory_take(source, &memory, &members, findings, error)
                     ? list_members(source, &members, error)
                     : NULL;
    archive_free(source);
    arena_free(&memory);
    return text;
}

bool thaw_archive_extract(const char *path, const char *folder, size_t *count,
                          thaw_findings *findings, thaw_error *error) {
    if (!path || !folder || !*folder) {
        return FAIL(error, THAW_ERROR_ARGUMENT, NOWHERE,
                    "extracting needs an archive and a folder");
    }
    arena memory = {0};
    inventory members;
    size_t written = 0;
    archive *source = archive_open_fenced(path, error);
    const bool ok = source && inventory_take(source, &memory, &members, findings, error) &&
                    archive_extract(source, &members.names, folder, &written, findings, error);
    if (count) {
        *count = written;
    }
    archive_free(source);
    arena_free(&memory);
    return ok;
}
