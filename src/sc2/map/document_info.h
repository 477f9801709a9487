/* The DocumentInfo member: what the editor publishes about a map. The game reads DocumentHeader. */
#ifndef SC2_MAP_DOCUMENT_INFO_H
#define SC2_MAP_DOCUMENT_INFO_H

#include "base/json.h"
#include "vfs/archive.h"

#define DOCUMENT_INFO_MEMBER "DocumentInfo"

typedef enum document_list {
    DOCUMENT_DEPENDENCIES,
    DOCUMENT_ICON,
    DOCUMENT_MOD_TYPE,
    DOCUMENT_FLAGS,
    DOCUMENT_PRELOAD,
    DOCUMENT_SCREENSHOTS,
    DOCUMENT_HOW_TO_PLAY,
    DOCUMENT_PATCH_VERSIONS,
    DOCUMENT_PATCH_DATES,
    DOCUMENT_PATCH_NOTES,
    DOCUMENT_LISTS,
} document_list;

/* Every setting is a list of values; blank ones are left out. */
typedef struct document_info {
    text_list lists[DOCUMENT_LISTS];
} document_info;

bool document_info_read(const loaded_file *file, arena *memory, document_info *out,
                        thaw_error *error);
json_t *document_info_to_json(const document_info *info);

#endif
