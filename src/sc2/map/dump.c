/* Everything that is decoded from a map, as JSON: the summary, and a key for each member. */
#include "sc2/catalog/game_strings.h"
#include "sc2/catalog/resolve.h"
#include "sc2/map/summary.h"

typedef struct map_dump {
    const thaw_map *map;
    const map_objects *objects;
    json_t *json;
    arena scratch;
    thaw_findings *findings;
    thaw_error *error;
} map_dump;

static bool put(map_dump *dump, const char *key, json_t *value) {
    return json_object_set_new(dump->json, key, value) == 0 || fail_memory(dump->error);
}

/* What stands in for a missing member is not the map's, so it is left out. */
static bool put_member(map_dump *dump, const char *member, json_t *value) {
    if (!archive_has(map_archive(dump->map), member)) {
        json_decref(value);
        return true;
    }
    return put(dump, member, value);
}

static json_t *texts_to_json(const text_list *texts) {
    json_t *list = json_array();
    for (uint32_t i = 0; i < texts->count; i++) {
        json_array_append_new(list, json_text(texts->items[i]));
    }
    return list;
}

static bool dump_archive(map_dump *dump) {
    text_list members = {0};
    return archive_list(map_archive(dump->map), "", &dump->scratch, &members, dump->error) &&
           put(dump, "archive", json_pack("{si}", "files", (int)members.count));
}

static json_t *header_to_json(const document_header *header) {
    json_t *texts = json_array();
    for (uint32_t i = 0; i < header->texts.count; i++) {
        const document_text *text = &header->texts.items[i];
        const uint8_t *reversed = text->locale;
        const char locale[] = {reversed[3], reversed[2], reversed[1], reversed[0], 0};
        json_array_append_new(texts, json_pack("{so so so}", "key", json_text(text->key), "locale",
                                               json_text(locale), "text", json_text(text->text)));
    }
    json_t *unknown = json_array();
    json_t *numbers = json_array();
    for (size_t i = 0; i < sizeof header->unknown_12; i++) {
        json_array_append_new(numbers, json_integer(header->unknown_12[i]));
    }
    json_array_append_new(unknown, json_pack("{si so}", "offset", 12, "value", numbers));
    return json_pack("{sI so so}", "version", (json_int_t)header->version, "texts", texts,
                     "unknown", unknown);
}

static bool dump_text(map_dump *dump) {
    const archive *source = map_archive(dump->map);
    game_strings strings = {0};
    text_list locales = {0};
    if (!put_member(dump, "DocumentHeader", header_to_json(&map_get_document(dump->map)->header)) ||
        !game_strings_locales(source, &dump->scratch, &locales, dump->error) ||
        !game_strings_read(source, map_locale(dump->map), &dump->scratch, &strings, dump->error)) {
        return false;
    }
    if (!strings.locale) {
        return true;
    }
    json_t *entries = json_array();
    for (uint32_t i = 0; i < strings.entries.count; i++) {
        const game_string *entry = &strings.entries.items[i];
        json_array_append_new(entries, json_pack("{so so}", "key", json_text(entry->key), "text",
                                                 json_text(entry->text)));
    }
    return put(dump, "GameStrings",
               json_pack("{ss so so}", "locale", strings.locale, "locales", texts_to_json(&locales),
                         "strings", entries));
}

static bool dump_terrain(map_dump *dump) {
    const map_terrain *terrain = map_load_terrain(dump->map, dump->findings, dump->error);
    const texture_masks *masks =
        terrain ? map_load_texture_masks(dump->map, dump->findings, dump->error) : NULL;
    const hard_tiles *roads =
        masks ? map_load_hard_tiles(dump->map, dump->findings, dump->error) : NULL;
    return roads && put_member(dump, HARD_TILES_MEMBER, hard_tiles_to_json(roads)) &&
           put_member(dump, TERRAIN_XML_MEMBER, terrain_xml_to_json(&terrain->description)) &&
           put_member(dump, CELL_FLAGS_MEMBER, cell_flags_to_json(&terrain->flags)) &&
           put_member(dump, HEIGHT_MAP_MEMBER,
                      height_map_to_json(&terrain->height_map, terrain->heights)) &&
           put_member(dump, SYNC_HEIGHT_MAP_MEMBER,
                      sync_height_map_to_json(&terrain->sync_heights)) &&
           put_member(dump, CLIFF_LEVELS_MEMBER, cliff_levels_to_json(&terrain->cliffs)) &&
           put_member(dump, TEXTURE_MASKS_MEMBER, texture_masks_to_json(masks)) &&
           put_member(dump, WATER_MEMBER, water_to_json(&terrain->water)) &&
           put(dump, "paintedPathing", painted_pathing_to_json(&terrain->paint));
}

/* Appends each type in `list` for which the catalogs name no model. */
static bool find_unresolved(map_dump *dump, const catalog_decoder *decoder,
                            const map_object_list *list,
                            bool (*resolve)(const catalog_decoder *, const char *, appearance *),
                            text_list *unresolved) {
    bool *seen = ARENA_NEW(&dump->scratch, bool, dump->objects->type_count);
    if (!seen) {
        return fail_memory(dump->error);
    }
    for (uint32_t i = 0; i < list->count; i++) {
        const map_object *object = &list->items[i];
        if (seen[object->type_number]) {
            continue;
        }
        seen[object->type_number] = true;
        appearance look;
        if (!resolve(decoder, object->type, &look)) {
            return false;
        }
        if ((look.guessed || !look.known) &&
            !ARRAY_PUSH(&dump->scratch, unresolved, object->type)) {
            return fail_memory(dump->error);
        }
    }
    return true;
}

static bool dump_catalog(map_dump *dump, const thaw_data *data) {
    const catalog_decoder decoder = {data, &dump->scratch, dump->findings, dump->error};
    const catalog *units = catalog_load(data, "Unit", dump->error);
    const catalog *actors = units ? catalog_load(data, "Actor", dump->error) : NULL;
    const catalog *models = actors ? catalog_load(data, "Model", dump->error) : NULL;
    text_list unresolved = {0};
    return models &&
           find_unresolved(dump, &decoder, &dump->objects->units, resolve_unit, &unresolved) &&
           find_unresolved(dump, &decoder, &dump->objects->doodads, resolve_doodad, &unresolved) &&
           put(dump, "catalog",
               json_pack("{si si si si so}", "units", (int)catalog_count(units), "actors",
                         (int)catalog_count(actors), "models", (int)catalog_count(models),
                         "unresolvedModels", (int)unresolved.count, "unresolvedTypes",
                         texts_to_json(&unresolved)));
}

char *thaw_map_dump_json(const thaw_map *map, const thaw_data *data, thaw_findings *findings,
                         thaw_error *error) {
    const map_objects *objects = map_load_objects(map, findings, error);
    if (!objects) {
        return NULL;
    }
    map_dump dump = {map, objects, map_summary_to_json(map, objects), {0}, findings, error};
    const bool ok = (!data || dump_catalog(&dump, data)) && dump_archive(&dump) &&
                    put(&dump, MAP_INFO_MEMBER, map_info_to_json(map_get_info(map))) &&
                    dump_text(&dump) && dump_terrain(&dump) &&
                    put(&dump, "placedObjects", objects_to_json(objects));
    arena_free(&dump.scratch);
    if (!ok) {
        json_decref(dump.json);
        return NULL;
    }
    return json_take_text(dump.json, error);
}
