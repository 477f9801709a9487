#include "sc2/catalog/old_client.h"

#include <stdio.h>
#include <string.h>

#include "base/file.h"
#include "base/text.h"
#include "vfs/backend.h"

/* Shows the folder `inside` of an archive as the mod's folder `at`. */
typedef struct mod_part {
    archive *source;
    const char *inside, *at;
} mod_part;

/* The first part is the mod's own folder, and the last one wins. */
typedef struct packed_mod {
    archive base;
    ARRAY(mod_part) parts;
} packed_mod;

typedef char part_member[2 * sizeof(member_name)];

static bool translate(const mod_part *part, const char *member, part_member out) {
    if (!member_is_under(member, part->at) && !text_equal_nocase(member, part->at)) {
        return false;
    }
    snprintf(out, sizeof(part_member), "%s/%s", part->inside, member + strlen(part->at));
    return true;
}

static const archive *holder_of(const archive *source, const char *member, part_member out) {
    const packed_mod *mod = (const packed_mod *)source;
    for (uint32_t i = mod->parts.count; i-- > 0;) {
        const mod_part *part = &mod->parts.items[i];
        if (!translate(part, member, out)) {
            continue;
        }
        if (archive_has(part->source, out)) {
            return part->source;
        }
        if (text_equal_nocase(member, part->at) || archive_deletes(part->source, out)) {
            break;
        }
    }
    return NULL;
}

static bool mod_has(const archive *source, const char *member) {
    part_member inner;
    return holder_of(source, member, inner) != NULL;
}

static bool mod_read(const archive *source, const char *member, arena *memory, loaded_file *out,
                     thaw_error *error) {
    part_member inner;
    const archive *holder = holder_of(source, member, inner);
    loaded_file file = {0};
    const bool read = holder ? archive_read(holder, inner, memory, &file, error)
                             : fail_no_member(source, member, error);
    out->contents = file.contents;
    return read;
}

static bool mod_list(const archive *source, const char *folder, arena *memory, text_list *out,
                     thaw_error *error) {
    const packed_mod *mod = (const packed_mod *)source;
    for (uint32_t i = 0; i < mod->parts.count; i++) {
        const mod_part *part = &mod->parts.items[i];
        part_member inner = "";
        text_list names = {0};
        if ((translate(part, folder, inner) || !*folder) &&
            !archive_list(part->source, inner, memory, &names, error)) {
            return false;
        }
        for (uint32_t j = 0; j < names.count; j++) {
            const char *rest = names.items[j] + (*part->inside ? strlen(part->inside) + 1 : 0);
            const char *name = *part->at ? arena_format(memory, "%s/%s", part->at, rest) : rest;
            if (!name || (mod_has(source, name) && !ARRAY_PUSH(memory, out, name))) {
                return fail_memory(error);
            }
        }
    }
    return true;
}

static bool mod_has_folder(const archive *source, const char *folder) {
    const packed_mod *mod = (const packed_mod *)source;
    for (uint32_t i = 0; i < mod->parts.count; i++) {
        const mod_part *part = &mod->parts.items[i];
        part_member inner;
        if (text_equal_nocase(folder, part->at) ||
            (translate(part, folder, inner) && archive_has_folder(part->source, inner))) {
            return true;
        }
    }
    return false;
}

static void mod_close(archive *source) {
    const packed_mod *mod = (const packed_mod *)source;
    for (uint32_t i = 0; i < mod->parts.count; i++) {
        archive_free(mod->parts.items[i].source);
    }
}

/* Takes over `source`, also when it fails. */
static bool add_part(packed_mod *mod, archive *source, const char *inside, const char *at,
                     thaw_error *error) {
    if (source && !(inside && at &&
                    ARRAY_PUSH(&mod->base.memory, &mod->parts, (mod_part){source, inside, at}))) {
        archive_free(source);
        return fail_memory(error);
    }
    return source != NULL;
}

/* Base1.SC2Data and patch.SC2Data are both more of Base.SC2Data. */
static const char *folder_for(const char *file, arena *memory) {
    const char *extension = path_extension(file);
    const span stem = {file, strcspn(file, "0123456789.-")};
    return span_equal_nocase(stem, "patch")
               ? arena_format(memory, "Base%s", extension)
               : arena_format(memory, "%.*s%s", SPAN_ARGS(stem), extension);
}

static bool add_packed_parts(packed_mod *mod, const text_list *names, bool patches,
                             thaw_error *error) {
    const archive *folder = mod->parts.items[0].source;
    for (uint32_t i = 0; i < names->count; i++) {
        const char *name = names->items[i];
        const bool is_part =
            text_ends_nocase(name, ".SC2Data") || text_ends_nocase(name, ".SC2Assets");
        if (is_part && text_starts_nocase(name, "patch") == patches && archive_has(folder, name) &&
            !add_part(mod, archive_open_member(folder, name, error), "",
                      folder_for(name, &mod->base.memory), error)) {
            return false;
        }
    }
    return true;
}

static text_list names_under(const archive *client, const char *folder, arena *memory) {
    archive *opened = archive_open_member(client, folder, NULL);
    const text_list names = opened ? file_names_in(opened->name, memory) : (text_list){0};
    archive_free(opened);
    return names;
}

/* Each version's patch holds every change since the release, under paths from the client's root. */
static bool add_newest_patch(packed_mod *mod, const archive *client, const char *name,
                             thaw_error *error) {
    arena *memory = &mod->base.memory;
    const text_list versions = names_under(client, "Versions", memory);
    const char *newest = NULL;
    int64_t newest_build = -1, build;
    for (uint32_t i = 0; i < versions.count; i++) {
        const char *version = versions.items[i];
        const char *patch = arena_format(memory, "Versions/%s/patch.SC2Archive", version);
        if (patch && text_starts_nocase(version, "Base") &&
            span_to_int(span_of(version + strlen("Base")), &build) && build > newest_build &&
            archive_has(client, patch)) {
            newest = patch;
            newest_build = build;
        }
    }
    return newest ? add_part(mod, archive_open_member(client, newest, error),
                             arena_text(memory, name), "", error)
                  : !memory->failed || fail_memory(error);
}

static bool add_parts(packed_mod *mod, const archive *client, const char *name, thaw_error *error) {
    const text_list names = file_names_in(mod->base.name, &mod->base.memory);
    return add_packed_parts(mod, &names, false, error) &&
           add_packed_parts(mod, &names, true, error) &&
           (mod->parts.count == 1 || add_newest_patch(mod, client, name, error));
}

archive *old_client_open_mod(const archive *client, const char *name, thaw_error *error) {
    static const archive_backend backend = {mod_has, mod_read, mod_list, .close = mod_close,
                                            .has_folder = mod_has_folder};
    archive *folder = archive_open_member(client, name, error);
    member_name clean;
    if (!folder || !is_folder_archive(folder) || !member_name_clean(name, clean)) {
        return folder;
    }
    packed_mod *mod = archive_create(&backend, sizeof *mod, folder->name, error);
    if (!mod) {
        archive_free(folder);
        return NULL;
    }
    if (!add_part(mod, folder, "", "", error) || !add_parts(mod, client, clean, error)) {
        archive_free(&mod->base);
        return NULL;
    }
    if (mod->parts.count > 1) {
        return &mod->base;
    }
    mod->parts.count = 0;
    archive_free(&mod->base);
    return folder;
}

bool old_client_has_updates(const archive *client) {
    arena scratch = {0};
    const text_list names = names_under(client, "Updates", &scratch);
    bool found = false;
    for (uint32_t i = 0; i < names.count; i++) {
        found |= text_starts_nocase(names.items[i], "s2-update-");
    }
    arena_free(&scratch);
    return found;
}
