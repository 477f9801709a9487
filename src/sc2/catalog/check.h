/* The check of catalogs, and what it knows of the layers, for checks that build on it. */
#ifndef SC2_CATALOG_CHECK_H
#define SC2_CATALOG_CHECK_H

#include "sc2/catalog/check_tally.h"
#include "sc2/catalog/entries.h"

typedef struct absent_dependency {
    const char *name;
    const archive *asker; /* NULL when no document asked for it */
    bool is_blizzards;
} absent_dependency;

/* Those that opening the data reported as "missing-dependency"; NULL past the last. */
const absent_dependency *data_absent_dependency(const thaw_data *data, size_t index);

/* Whether the layers build on something that is absent, and may so have any id. Sets `gap` if so.
 */
bool data_is_partial(const thaw_data *data, check_gap *gap);

/* The map, or a mod that is not Blizzard's. */
static inline bool layer_is_own(const data_layer *layer) {
    return layer->origin == LAYER_MOD || layer->origin == LAYER_MAP;
}

/* Called for each checked record, merged over all layers. False is an error. */
typedef bool (*record_check)(void *context, const catalog_record *record);

/* What thaw_data_check does. `also` may be NULL. */
bool check_catalogs(const thaw_data *data, check_tally *tally, thaw_findings *findings,
                    record_check also, void *context);

#endif
