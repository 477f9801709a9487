/* The members of thaw_data, for the files of this folder alone. */
#ifndef SC2_CATALOG_HANDLE_H
#define SC2_CATALOG_HANDLE_H

#include <pthread.h>

#include "sc2/catalog/check.h"
#include "sc2/catalog/game_strings.h"

/* What is loaded on first use. `lock` guards the members; what they point to never changes. */
typedef struct data_cache {
    pthread_mutex_t lock;
    arena memory;
    struct layer_files *files; /* one for each layer */
    const catalog *catalogs[CATALOG_KIND_COUNT];
    const game_strings *strings; /* one for each layer */
    const struct birth_index *births;
} data_cache;

struct thaw_data {
    arena memory;
    ARRAY(archive *) archives; /* all that are open, each after the one that holds it */
    ARRAY(const archive *) folders;
    const archive *builtin; /* the built-in mod; NULL where it is not installed */
    ARRAY(data_layer) layers;
    ARRAY(absent_dependency) absent;
    bool has_unread_dependencies; /* some document's list of them is damaged */
    bool lacks_base;
    text_list requested_mods;
    const char *locale;
    thaw_quality quality;
    vfs assets;
    data_cache *cache;
};

/* Opens what `desc` names and what that depends on: fills `archives` to `lacks_base`. */
bool layers_find(thaw_data *data, const thaw_data_desc *desc, thaw_error *error);

typedef ARRAY(const catalog_entry *) entry_pointers;

/* Appends, in load order, the entries of every layer that bear on one catalog, parsing the files
 * that are not parsed yet. The caller holds the lock. */
bool sources_gather(const thaw_data *data, int kind, arena *memory, entry_pointers *out,
                    thaw_error *error);

#endif
