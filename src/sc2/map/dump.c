/* Everything that is decoded from a map, as JSON: the summary, and a key for each member. */
#include "base/findings.h"
#include "sc2/catalog/game_strings.h"
#include "sc2/catalog/resolve.h"
#include "sc2/map/document_info.h"
#include "sc2/map/pictures.h"
#include "sc2/map/summary.h"

typedef struct map_dump {
    const thaw_map *map;
    const thaw_data *data; /* may be NULL */
    const map_objects *objects;
    json_t *json;
    arena scratch;
    document_info info;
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

static bool dump_archive(map_dump *dump) {
    text_list members = {0};
    return archive_list(map_archive(dump->map), "", &dump->scratch, &members, dump->error) &&
           put(dump, "archive", json_pack("{si}", "files", (int)members.count));
}

typedef struct locale_name {
    char text[5];
} locale_name;

static locale_name locale_of(const document_text *text) {
    const uint8_t *reversed = text->locale;
    return (locale_name){{reversed[3], reversed[2], reversed[1], reversed[0]}};
}

static json_t *header_to_json(const document *source) {
    const document_header *header = &source->header;
    json_t *texts = json_array();
    for (uint32_t i = 0; i < header->texts.count; i++) {
        const document_text *text = &header->texts.items[i];
        const locale_name locale = locale_of(text);
        texts = json_add(texts, json_pack("{so so so}", "key", json_text(text->key), "locale",
                                          json_text(locale.text), "text", json_text(text->text)));
    }
    size_t size = 0;
    json_t *fields = member_record_to_json(&document_header_record, header->version, header, &size);
    json_t *unknown = json_incref(json_object_get(fields, "unknown"));
    json_decref(fields);
    if (source->header_rest.size > 0) {
        unknown = json_add(unknown, unknown_bytes_to_json(size, source->header_rest));
    }
    return json_pack("{sI so so}", "version", (json_int_t)header->version, "texts", texts,
                     "unknown", unknown);
}

/* Only the editor needs DocumentInfo where there is a header, so the map does without it. */
static bool dump_document(map_dump *dump) {
    const document *source = map_get_document(dump->map);
    if (source->has_header && !put(dump, "DocumentHeader", header_to_json(source))) {
        return false;
    }
    if (!source->has_info) {
        return true;
    }
    loaded_file file;
    thaw_error cause;
    if (!archive_read(map_archive(dump->map), DOCUMENT_INFO_MEMBER, &dump->scratch, &file,
                      &cause) ||
        !document_info_read(&file, &dump->scratch, &dump->info, &cause)) {
        report_error(dump->findings, THAW_SEVERITY_WARNING, "unreadable-member", &cause);
        return true;
    }
    return put(dump, DOCUMENT_INFO_MEMBER, document_info_to_json(&dump->info));
}

/* The name in each locale: from its strings, or else from the header. */
static bool dump_names(map_dump *dump, const text_list *locales) {
    const document_header *header = &map_get_document(dump->map)->header;
    json_t *names = json_object();
    for (uint32_t i = 0; i < header->texts.count; i++) {
        const document_text *text = &header->texts.items[i];
        if (text_equal_nocase(text->key, MAP_NAME_KEY)) {
            const locale_name locale = locale_of(text);
            /* Jansson refuses a locale that is not UTF-8, which is then rightly left out. */
            json_object_set_new(names, locale.text, json_text(text->text));
        }
    }
    for (uint32_t i = 0; i < locales->count; i++) {
        game_strings strings;
        thaw_error cause;
        if (!game_strings_read(map_archive(dump->map), locales->items[i], &dump->scratch, &strings,
                               &cause)) {
            report_error(dump->findings, THAW_SEVERITY_WARNING, "unreadable-member", &cause);
            continue;
        }
        const game_string *name = game_strings_find(&strings, MAP_NAME_KEY);
        if (name) {
            names = json_put(names, strings.locale, json_text(name->text));
        }
    }
    return put(dump, "names", names);
}

static bool dump_strings(map_dump *dump) {
    const archive *source = map_archive(dump->map);
    game_strings strings = {0};
    text_list locales = {0};
    if (!game_strings_locales(source, &dump->scratch, &locales, dump->error) ||
        !game_strings_read(source, map_locale(dump->map), &dump->scratch, &strings, dump->error) ||
        !dump_names(dump, &locales)) {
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
               json_pack("{ss so so}", "locale", strings.locale, "locales", json_texts(&locales),
                         "strings", entries));
}

static json_t *picture_to_json(map_dump *dump, const char *role, const char *path) {
    arena memory = {0};
    image picture = {0};
    thaw_error cause;
    const char *state = "decoded";
    if (!map_read_picture(dump->map, dump->data, path, &memory, &picture, &cause)) {
        picture = (image){0};
        state = cause.code == THAW_ERROR_NOT_FOUND ? "absent" : "unreadable";
        if (cause.code != THAW_ERROR_NOT_FOUND) {
            report_error(dump->findings, THAW_SEVERITY_WARNING, "unreadable-member", &cause);
        }
    }
    arena_free(&memory);
    return json_pack("{ss so ss si si}", "role", role, "path", json_text(path), "state", state,
                     "width", (int)picture.width, "height", (int)picture.height);
}

static bool dump_pictures(map_dump *dump) {
    const map_info *info = map_get_info(dump->map);
    const text_list *icon = &dump->info.lists[DOCUMENT_ICON];
    const struct {
        const char *role, *path;
    } named[] = {
        {"minimap", MINIMAP_MEMBER},
        {"customMinimap", info->minimap_image},
        {"loading", info->loading_image},
        {"smallPreview", info->small_preview},
        {"largePreview", info->large_preview},
        {"hover", info->hover_image},
        {"icon", icon->count ? icon->items[0] : NULL},
    };
    json_t *pictures = json_array();
    for (size_t i = 0; i < COUNT_OF(named); i++) {
        if (named[i].path && named[i].path[0]) {
            pictures = json_add(pictures, picture_to_json(dump, named[i].role, named[i].path));
        }
    }
    return put(dump, "pictures", pictures);
}

static bool dump_sync_pathing(map_dump *dump) {
    const archive *source = map_archive(dump->map);
    loaded_file file;
    return !archive_has(source, SYNC_PATHING_MEMBER) ||
           (archive_read(source, SYNC_PATHING_MEMBER, &dump->scratch, &file, dump->error) &&
            put(dump, SYNC_PATHING_MEMBER,
                json_pack("{sI}", "bytes", (json_int_t)file.contents.size)));
}

static bool dump_placed(map_dump *dump) {
    const hard_tiles *roads = map_load_hard_tiles(dump->map, dump->findings, dump->error);
    const map_foliage *foliage =
        roads ? map_load_foliage(dump->map, dump->findings, dump->error) : NULL;
    const map_regions *regions =
        foliage ? map_load_regions(dump->map, dump->findings, dump->error) : NULL;
    return regions && put_member(dump, HARD_TILES_MEMBER, hard_tiles_to_json(roads)) &&
           put_member(dump, FOLIAGE_MEMBER, foliage_to_json(foliage)) &&
           put_member(dump, REGIONS_MEMBER, regions_to_json(regions)) &&
           put(dump, "placedObjects", objects_to_json(dump->objects));
}

static bool dump_terrain(map_dump *dump) {
    const map_terrain *terrain = map_load_terrain(dump->map, dump->findings, dump->error);
    const texture_masks *masks =
        terrain ? map_load_texture_masks(dump->map, dump->findings, dump->error) : NULL;
    return masks &&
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

static bool dump_catalog(map_dump *dump) {
    const thaw_data *data = dump->data;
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
                         json_texts(&unresolved)));
}

char *thaw_map_dump_json(const thaw_map *map, const thaw_data *data, thaw_findings *findings,
                         thaw_error *error) {
    const map_objects *objects = map_load_objects(map, findings, error);
    if (!objects) {
        return NULL;
    }
    map_dump dump = {map,
                     data,
                     objects,
                     map_summary_to_json(map, objects_counts(objects)),
                     .findings = findings,
                     .error = error};
    const bool ok = (!data || dump_catalog(&dump)) && dump_archive(&dump) &&
                    put(&dump, MAP_INFO_MEMBER, map_info_to_json(map_get_info(map))) &&
                    dump_document(&dump) && dump_strings(&dump) && dump_pictures(&dump) &&
                    dump_terrain(&dump) && dump_sync_pathing(&dump) && dump_placed(&dump);
    arena_free(&dump.scratch);
    if (!ok) {
        json_decref(dump.json);
        return NULL;
    }
    return json_take_text(dump.json, error);
}
