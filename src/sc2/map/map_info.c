#include "sc2/map/map_info.h"

#include "base/findings.h"
#include "base/limits.h"

#define MAGIC "IpaM"

enum {
    HEADER_SIZE = 8,
    PREVIEW_CUSTOM = 2,
};

static bool has_small_preview(const void *item) {
    return ((const map_info *)item)->small_preview_kind == PREVIEW_CUSTOM;
}

static bool has_large_preview(const void *item) {
    return ((const map_info *)item)->large_preview_kind == PREVIEW_CUSTOM;
}

static const field player_fields[] = {
    FIELD(map_player, id, FIELD_U8),
    FIELD(map_player, control, FIELD_U32),
    FIELD(map_player, color, FIELD_I32),
    FIELD(map_player, race, FIELD_TEXT_Z),
    FIELD(map_player, unknown_after_race, FIELD_U32),
    FIELD(map_player, start_point, FIELD_U32),
    FIELD(map_player, ai, FIELD_U32),
    FIELD(map_player, decal, FIELD_TEXT_Z),
};
static const record_type player_record = {RECORD(map_player, player_fields)};

static const field info_fields[] = {
    FIELD(map_info, editor_build, FIELD_U32, .since = 24),
    FIELD(map_info, unknown_after_build, FIELD_U32, .since = 24),
    FIELD(map_info, width, FIELD_U32),
    FIELD(map_info, height, FIELD_U32),
    FIELD(map_info, small_preview_kind, FIELD_U32),
    FIELD(map_info, small_preview, FIELD_TEXT_Z, .present = has_small_preview),
    FIELD(map_info, large_preview_kind, FIELD_U32),
    FIELD(map_info, large_preview, FIELD_TEXT_Z, .present = has_large_preview),
    FIELD(map_info, unknown_text_a, FIELD_TEXT_Z, .since = 31),
    FIELD(map_info, unknown_text_b, FIELD_TEXT_Z, .since = 38),
    FIELD(map_info, unknown_before_theme_a, FIELD_U32, .since = 31),
    FIELD(map_info, unknown_before_theme_b, FIELD_U32),
    FIELD(map_info, theme, FIELD_TEXT_Z),
    FIELD(map_info, planet, FIELD_TEXT_Z),
    FIELD(map_info, playable, FIELD_U32),
    FIELD(map_info, base_height, FIELD_I32),
    FIELD(map_info, loading_kind, FIELD_U32),
    FIELD(map_info, loading_image, FIELD_TEXT_Z),
    FIELD(map_info, loading_bar, FIELD_TEXT_U16),
    FIELD(map_info, loading_scaling, FIELD_U32),
    FIELD(map_info, loading_text_anchor, FIELD_U32),
    FIELD(map_info, loading_text_offset, FIELD_I32),
    FIELD(map_info, loading_text_size, FIELD_U32),
    FIELD(map_info, loading_layout, FIELD_TEXT_Z, .since = 38),
    FIELD(map_info, loading_frame, FIELD_TEXT_U16, .since = 38),
    FIELD(map_info, unknown_text_c, FIELD_TEXT_U16, .since = 39),
    FIELD(map_info, flags, FIELD_U32),
    FIELD(map_info, unknown_after_flags, FIELD_U32),
    FIELD(map_info, unknown_pair, FIELD_U32, .since = 25),
    FIELD(map_info, unknown_times, FIELD_U32, .since = 31),
    FIELD(map_info, unknown_byte, FIELD_U8, .since = 31),
    FIELD(map_info, unknown_before_music, FIELD_U32, .since = 32),
    FIELD(map_info, loading_music, FIELD_TEXT_U16, .since = 38),
    FIELD(map_info, players, FIELD_LIST, .record = &player_record),
    FIELD(map_info, start_points, FIELD_LIST, .record = &u32_record),
};
static const record_type info_record = {RECORD(map_info, info_fields)};

/* Those that real files have confirmed; the table is an estimate for the others. */
static bool is_known_version(uint32_t version) {
    return version == 23 || version == 24 || version == 34 || version == 38 || version == 39;
}

static bool check_size(reader *in, const map_info *info) {
    const size_t size_offset = HEADER_SIZE + (info->version >= 24 ? 8 : 0);
    if (info->width == 0 || info->height == 0) {
        return READER_FAIL(in, size_offset, THAW_ERROR_FORMAT, "the map has no cells");
    }
    if (info->width > LIMIT_MAP_SIDE || info->height > LIMIT_MAP_SIDE) {
        return READER_FAIL(in, size_offset, THAW_ERROR_LIMIT,
                           "the size %ux%u is past the limit of %d on a side", info->width,
                           info->height, LIMIT_MAP_SIDE);
    }
    return true;
}

static bool read_fields(reader *in, arena *memory, map_info *out) {
    const uint32_t version = out->version;
    if (!record_read(in, memory, NULL, &info_record, version, out)) {
        return false;
    }
    for (uint32_t i = 0; i < out->players.count; i++) {
        if (out->players.items[i].id >= MAP_PLAYER_SLOTS) {
            return FAIL(in->error, THAW_ERROR_FORMAT, IN_FILE(in->file),
                        "player slot %u has the id %u, past the last, %d", i,
                        out->players.items[i].id, MAP_PLAYER_SLOTS - 1);
        }
    }
    out->tail.size = reader_left(in);
    out->tail.data = read_array(in, memory, out->tail.size, 1, "bytes");
    return reader_ok(in);
}

bool map_info_read(const loaded_file *file, arena *memory, map_info *out, thaw_findings *findings,
                   thaw_error *error) {
    reader in = reader_open(file->name, file->contents, error);
    reader_expect(&in, MAGIC, MAP_INFO_MEMBER);
    *out = (map_info){.version = read_u32(&in)};
    if (!reader_ok(&in)) {
        return false;
    }
    if (!read_fields(&in, memory, out)) {
        /* The map's identity comes first, and is of use without the players. */
        const bool has_identity = out->loading_image && out->playable[3] != 0;
        if (is_known_version(out->version) || !has_identity) {
            return false;
        }
        out->players.count = out->start_points.count = 0;
        report(findings, THAW_SEVERITY_WARNING, "unknown-version", AT_OFFSET(file->name, 4),
               "the player slots of version %u are not understood, and are left out", out->version);
        in = reader_open(file->name, file->contents, error);
    }
    return check_size(&in, out);
}

void map_info_write(writer *out, const map_info *info) {
    write_text(out, MAGIC);
    write_u32(out, info->version);
    record_write(out, NULL, &info_record, info->version, info);
    write_bytes(out, info->tail.data, info->tail.size);
}

static json_t *tail_to_json(bytes tail, size_t offset) {
    writer digits = {0};
    for (size_t i = 0; i < tail.size; i++) {
        write_format(&digits, "%02x", tail.data[i]);
    }
    json_t *json = json_pack("{sI so}", "offset", (json_int_t)offset, "value",
                             json_text_n((const char *)digits.data, digits.size));
    writer_free(&digits);
    return json;
}

json_t *map_info_to_json(const map_info *info) {
    json_t *json = json_pack("{sI}", "version", (json_int_t)info->version);
    json_object_update_new(json, record_to_json(&info_record, info->version, info));
    json_t *unknown = json_array();
    /* Text moves every later field, so offsets come from writing the fields out one by one. */
    writer so_far = {0};
    write_fill(&so_far, 0, HEADER_SIZE);
    for (const field *next = info_fields; next < info_fields + COUNT_OF(info_fields); next++) {
        json_t *value = json_object_get(json, next->name);
        if (value && text_starts_nocase(next->name, "unknown")) {
            json_array_append_new(
                unknown, json_pack("{sI sO}", "offset", (json_int_t)so_far.size, "value", value));
            json_object_del(json, next->name);
        }
        const record_type alone = {.fields = next, .field_count = 1, .size = sizeof *info};
        record_write(&so_far, NULL, &alone, info->version, info);
    }
    if (info->tail.size > 0) {
        json_array_append_new(unknown, tail_to_json(info->tail, so_far.size));
    }
    writer_free(&so_far);
    json_object_set_new(json, "unknown", unknown);
    return json;
}

thaw_map_area map_info_playable(const map_info *info) {
    const uint32_t right = MIN_OF(info->playable[2], info->width);
    const uint32_t top = MIN_OF(info->playable[3], info->height);
    return (thaw_map_area){MIN_OF(info->playable[0], right), MIN_OF(info->playable[1], top), right,
                           top};
}
