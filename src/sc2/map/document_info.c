#include "sc2/map/document_info.h"

#include "base/xml.h"

static const struct {
    const char *key, *element, *child;
} lists[DOCUMENT_LISTS] = {
    [DOCUMENT_DEPENDENCIES] = {"dependencies", "Dependencies"},
    [DOCUMENT_ICON] = {"icon", "Icon"},
    [DOCUMENT_MOD_TYPE] = {"modType", "ModType"},
    [DOCUMENT_FLAGS] = {"flags", "Flags"},
    [DOCUMENT_PRELOAD] = {"preload", "Preload"},
    [DOCUMENT_SCREENSHOTS] = {"screenshots", "Screenshot", "File"},
    [DOCUMENT_HOW_TO_PLAY] = {"howToPlay", "ScreenshotHowToPlay", "File"},
    [DOCUMENT_PATCH_VERSIONS] = {"patchVersions", "PatchNote", "Version"},
    [DOCUMENT_PATCH_DATES] = {"patchDates", "PatchNote", "Date"},
    [DOCUMENT_PATCH_NOTES] = {"patchNotes", "PatchNote", "Notes"},
};

static bool add_values(const xml_node *parent, arena *memory, text_list *out) {
    for (const xml_node *value = xml_child(parent, "Value"); value; value = xml_next(value)) {
        if (*value->text && !ARRAY_PUSH(memory, out, value->text)) {
            return false;
        }
    }
    return true;
}

bool document_info_read(const loaded_file *file, arena *memory, document_info *out,
                        thaw_error *error) {
    *out = (document_info){0};
    const xml_node *root = xml_read_tree(file->name, file->contents, memory, error);
    for (size_t i = 0; i < DOCUMENT_LISTS; i++) {
        for (const xml_node *node = xml_child(root, lists[i].element); node;
             node = xml_next(node)) {
            const xml_node *parent = lists[i].child ? xml_child(node, lists[i].child) : node;
            if (!add_values(parent, memory, &out->lists[i])) {
                return fail_memory(error);
            }
        }
    }
    return root != NULL;
}

json_t *document_info_to_json(const document_info *info) {
    json_t *json = json_object();
    for (size_t i = 0; i < DOCUMENT_LISTS; i++) {
        json = json_put(json, lists[i].key, json_texts(&info->lists[i]));
    }
    return json;
}
