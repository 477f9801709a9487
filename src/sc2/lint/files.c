/* The models and textures that a map names: in its terrain, its own models and its catalogs. */
#include <string.h>

#include "base/xml.h"
#include "m3/m3.h"
#include "sc2/catalog/lookup.h"
#include "sc2/lint/lint.h"

static bool is_texture(const char *path) {
    return text_ends_nocase(path, ".dds") || text_ends_nocase(path, ".tga");
}

static bool is_model(const char *path) {
    return text_ends_nocase(path, ".m3") || text_ends_nocase(path, ".m3a");
}

static bool has_with_ending(linter *lint, const char *path, const char *ending) {
    const int stem_size = (int)(strlen(path) - strlen(path_extension(path)));
    const char *other = arena_format(lint->memory, "%.*s%s", stem_size, path, ending);
    return other && vfs_has(data_assets(lint->data), other);
}

/* A texture may have been converted since it was named, and a model may come in variations. */
static bool is_present(linter *lint, const char *path) {
    return vfs_has(data_assets(lint->data), path) ||
           has_with_ending(lint, path, is_model(path) ? "_00.m3" : ".dds");
}

/* Blizzard's files all lie in these folders, so a miss in any other needs no base art to tell. */
static bool may_be_absent_art(const linter *lint, const char *path) {
    static const char *const folders[] = {"Assets", "UI", "Cutscenes", "LocalizedData"};
    const span top = {path, strcspn(path, "/\\")};
    bool is_blizzards = false;
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        is_blizzards |= span_equal_nocase(top, folders[i]);
    }
    return lint->lacks_art && (is_blizzards || data_absent_dependency(lint->data, 0));
}

void lint_file(linter *lint, const char *path, place where, const char *user) {
    path += strspn(path, "/\\");
    if (table_find(&lint->excused_files, span_of(path)) != NO_ENTRY) {
        return;
    }
    const bool is_found = is_present(lint, path);
    if (is_found || may_be_absent_art(lint, path)) {
        table_add(&lint->excused_files, lint->memory, span_of(path));
        if (!is_found) {
            tally_skip(lint->tally, TOPIC_FILES, lint->art_gap, path);
        }
        return;
    }
    const char *code = is_model(path) ? "missing-model" : "missing-texture";
    TALLY(lint->tally, FAULT(THAW_SEVERITY_ERROR, code, where, path),
          "%s needs the file %s, which is neither in the map nor in its dependencies", user, path);
}

bool lint_model(linter *lint, const loaded_file *file) {
    scene *model = m3_read_scene(file->name, file->contents, NULL, lint->error);
    if (!model) {
        return false;
    }
    for (uint32_t i = 0; i < model->material_count; i++) {
        for (int role = 0; role < SCENE_LAYER_ROLES; role++) {
            const scene_layer *layer = model->materials[i].layers[role];
            if (layer && is_texture(layer->texture)) {
                lint_file(lint, layer->texture, IN_FILE(file->name), "the model");
            }
        }
    }
    scene_free(model);
    return true;
}

static bool lint_terrain_texture(linter *lint, const char *id, place where) {
    const catalog *textures = catalog_load(lint->data, "TerrainTex", lint->error);
    if (!textures) {
        return false;
    }
    const catalog_record *record = catalog_find(textures, id);
    spelling near;
    if (!record && lint->lacks_records) {
        tally_skip(lint->tally, TOPIC_TERRAIN_TEXTURES, lint->records_gap, id);
    } else if (!record) {
        TALLY(lint->tally, FAULT(THAW_SEVERITY_ERROR, "missing-texture", where, id),
              "there is no terrain texture \"%s\"%s", id, catalog_id_hint(textures, id, &near));
    }
    catalog_reader in = {.error = lint->error};
    const char *path = catalog_member_text(catalog_read(&in, record), "Texture");
    if (path && *path) {
        lint_file(lint, path, where, id);
    }
    return catalog_reader_close(&in);
}

/* The terrain keeps no lines, and is not there at all if any of its members is damaged. */
bool lint_terrain_textures(linter *lint) {
    if (!archive_has(lint->source, TERRAIN_XML_MEMBER)) {
        return true;
    }
    loaded_file file;
    const xml_node *root =
        archive_read(lint->source, TERRAIN_XML_MEMBER, lint->memory, &file, lint->error)
            ? xml_read_tree(file.name, file.contents, lint->memory, lint->error)
            : NULL;
    const xml_node *node =
        xml_child(xml_child(xml_child(root, "heightMap"), "textureList"), "texture");
    bool is_read = root != NULL;
    for (int i = 0; is_read && node && i < TERRAIN_TEXTURES; i++, node = xml_next(node)) {
        const char *id = xml_attribute(node->attributes, "name");
        is_read = !id || !*id || lint_terrain_texture(lint, id, AT_LINE(file.name, node->line));
    }
    return tally_survive(lint->tally, is_read);
}

bool lint_record_files(linter *lint, const catalog_record *record) {
    for (uint32_t i = 0; i < record->entries.count; i++) {
        const catalog_entry *entry = record->entries.items[i];
        for (uint32_t j = 1; layer_is_own(entry->layer) && j <= entry->root->descendants; j++) {
            const catalog_edit *edit = entry->root + j;
            const char *path = edit->value;
            /* With a token or a constant it is a pattern, which heirs may leave unused. */
            if (path && (is_texture(path) || is_model(path)) && !strpbrk(path, "#$")) {
                lint_file(lint, path, AT_LINE(entry->file, edit->line), record->id);
            }
        }
    }
    return true;
}
