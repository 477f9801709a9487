#include "client/terrain/art.h"

#include "base/findings.h"
#include "sc2/map/map.h"

static bool read_picture(const vfs *files, const char *path, uint32_t side, arena *memory,
                         image *out, thaw_error *error) {
    loaded_file file;
    image_levels stored;
    if (!vfs_read(files, path, memory, &file, error) ||
        !image_read_levels(file.name, file.contents, memory, &stored, error)) {
        return false;
    }
    uint32_t level = 0;
    while (level + 1 < stored.count && stored.width >> level > side) {
        level++;
    }
    return image_decode_level(&stored, level, memory, out, error);
}

bool terrain_art_picture(terrain_art *art, const char *path, uint32_t side, arena *memory,
                         image *out) {
    const vfs *files = art->models->files;
    if (!path || !vfs_has(files, path)) {
        return false;
    }
    thaw_error problem;
    const bool read = read_picture(files, path, side, memory, out, &problem);
    if (!read) {
        report_error(art->findings, THAW_SEVERITY_WARNING, "bad-texture", &problem);
    }
    return read;
}

bool terrain_art_material(terrain_art *art, const char *model, uint32_t side, arena *memory,
                          image *out) {
    cached_model found;
    if (!model || !model_cache_get(art->models, model, &found, art->error) || !found.source) {
        return false;
    }
    for (uint32_t i = 0; i < found.source->material_count; i++) {
        const scene_layer *diffuse = found.source->materials[i].layers[SCENE_LAYER_DIFFUSE];
        if (diffuse && *diffuse->texture) {
            return terrain_art_picture(art, diffuse->texture, side, memory, out);
        }
    }
    return false;
}

void terrain_art_report(const terrain_art *art) {
    const archive *members = map_archive(art->map);
    const struct {
        bool applies;
        const char *name;
    } parts[] = {
        {art->omitted & OMITTED_CLIFF_MODELS, "missing cliff models"},
        {art->omitted & OMITTED_CLIFF_TEXTURES, "cliff textures"},
        {art->omitted & OMITTED_RAMP_MODELS, "the models beside ramps"},
        {art->omitted & OMITTED_TERRAIN_OBJECTS, "terrain objects"},
        {art->omitted & OMITTED_ROAD_TEXTURES, "missing road textures"},
        {art->look.normal_maps, "the ground's normal maps"},
        {art->look.waves, "waves and reflections"},
        {art->look.fog, "fog"},
        {archive_has(members, "t3FluffDoodad"), "any foliage"},
        {archive_has(members, "t3VertCol"), "any vertex colours"},
    };
    const char *names = "";
    for (size_t i = 0; names && i < COUNT_OF(parts); i++) {
        if (parts[i].applies) {
            names = arena_format(art->scratch, "%s%s%s", names, *names ? ", " : "", parts[i].name);
        }
    }
    if (names && *names) {
        report(art->findings, THAW_SEVERITY_NOTE, "terrain-not-drawn", NOWHERE,
               "the terrain is drawn without: %s", names);
    }
}
