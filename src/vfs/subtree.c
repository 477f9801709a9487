/* A folder inside a packed archive, as an archive of its own. */
#include "vfs/backend.h"

#include <stdio.h>
#include <string.h>

typedef struct subtree {
    archive base;
    const archive *whole;
    member_name folder;
} subtree;

typedef char joined_name[2 * sizeof(member_name)];

static const char *in_whole(const subtree *tree, const char *member, joined_name joined) {
    snprintf(joined, sizeof(joined_name), "%s/%s", tree->folder, member);
    return joined;
}

static bool subtree_has(const archive *source, const char *member) {
    const subtree *tree = (const subtree *)source;
    joined_name joined;
    return archive_has(tree->whole, in_whole(tree, member, joined));
}

static bool subtree_read(const archive *source, const char *member, arena *memory, loaded_file *out,
                         thaw_error *error) {
    const subtree *tree = (const subtree *)source;
    joined_name joined;
    return archive_read(tree->whole, in_whole(tree, member, joined), memory, out, error);
}

static bool subtree_list(const archive *source, const char *folder, arena *memory, text_list *out,
                         thaw_error *error) {
    const subtree *tree = (const subtree *)source;
    joined_name joined;
    const uint32_t first = out->count;
    const bool listed =
        archive_list(tree->whole, in_whole(tree, folder, joined), memory, out, error);
    for (uint32_t i = first; listed && i < out->count; i++) {
        out->items[i] += tree->folder[0] ? strlen(tree->folder) + 1 : 0;
    }
    return listed;
}

static bool subtree_has_folder(const archive *source, const char *folder) {
    const subtree *tree = (const subtree *)source;
    joined_name joined;
    return archive_has_folder(tree->whole, in_whole(tree, folder, joined));
}

/* Where only a list can tell, its failure is the answer. */
static bool require_folder(const archive *parent, const char *folder, arena *scratch,
                           thaw_error *error) {
    text_list members = {0};
    if (parent->backend->has_folder) {
        return archive_has_folder(parent, folder) || fail_no_member(parent, folder, error);
    }
    return archive_list(parent, folder, scratch, &members, error) &&
           (members.count || fail_no_member(parent, folder, error));
}

archive *subtree_open(const archive *parent, const char *folder, thaw_error *error) {
    static const archive_backend backend = {subtree_has, subtree_read, subtree_list,
                                            .has_folder = subtree_has_folder};
    arena scratch = {0};
    subtree *tree = NULL;
    const char *name = arena_format(&scratch, "%s/%s", parent->name, folder);
    if ((name || fail_memory(error)) && require_folder(parent, folder, &scratch, error)) {
        tree = archive_create(&backend, sizeof *tree, name, error);
    }
    arena_free(&scratch);
    if (!tree) {
        return NULL;
    }
    tree->whole = parent;
    snprintf(tree->folder, sizeof tree->folder, "%s", folder);
    return &tree->base;
}
