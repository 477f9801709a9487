/* The steps of `thaw map check`. Each returns false only for an error that ends the whole check. */
#ifndef SC2_LINT_LINT_H
#define SC2_LINT_LINT_H

#include "sc2/catalog/check.h"
#include "sc2/catalog/decode.h"
#include "sc2/map/map.h"

typedef struct linter {
    const archive *source;
    const thaw_data *data;
    const thaw_map *map; /* these two are NULL where a member is damaged */
    const map_objects *objects;
    check_tally *tally;
    thaw_findings *findings;
    thaw_error *error;
    arena *memory;
    thaw_severity start_severity; /* of a start location that is out of play or cut off */

    /* Whether a miss proves nothing, and why. */
    bool lacks_records, lacks_art, lacks_strings;
    check_gap records_gap, art_gap, strings_gap;
    bool has_damaged_strings;
    text_table excused_files; /* present or undecidable; a search of every layer is slow */
} linter;

/* What is wrong with a base record's values is not the map's fault, so it takes no findings. */
static inline catalog_decoder lint_decoder(const linter *lint) {
    return (catalog_decoder){lint->data, lint->memory, NULL, lint->error};
}

bool lint_members(linter *lint);
bool lint_objects(linter *lint);
bool lint_routes(linter *lint);

/* Reports a model or texture that no layer has. `user` says what needs it. */
void lint_file(linter *lint, const char *path, place where, const char *user);
bool lint_model(linter *lint, const loaded_file *file);
bool lint_terrain_textures(linter *lint);
bool lint_record_files(linter *lint, const catalog_record *record);

bool lint_record_strings(linter *lint, const catalog_record *record);
bool lint_script(linter *lint, const loaded_file *script);
bool lint_script_strings(linter *lint, const loaded_file *script);

#endif
