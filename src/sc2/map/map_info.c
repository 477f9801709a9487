#include "sc2/map/map_info.h"

#include "base/findings.h"
#include "base/limits.h"
#include "sc2/map/layer.h"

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

static const field attribute_fields[] = {
    FIELD(map_attribute, name, FIELD_TEXT_Z),
    FIELD(map_attribute, value, FIELD_U32),
    FIELD(map_attribute, value_b, FIELD_U32, .since = 27),
    FIELD(map_attribute, value_c, FIELD_U32, .since = 36),
};
static const record_type attribute_record = {RECORD(map_attribute, attribute_fields)};

static const field identity_fields[] = {
    FIELD(map_info, editor_build, FIELD_U32, .since = 24),
    FIELD(map_info, unknown_after_build, FIELD_U32, .since = 24),
    FIELD(map_info, width, FIELD_U32),
    FIELD(map_info, height, FIELD_U32),
    FIELD(map_info, small_preview_kind, FIELD_U32),
    FIELD(map_info, small_preview, FIELD_TEXT_Z, .present = has_small_preview),
    FIELD(map_info, large_preview_kind, FIELD_U32, .since = 22),
    FIELD(map_info, large_preview, FIELD_TEXT_Z, .present = has_large_preview),
    FIELD(map_info, minimap_image, FIELD_TEXT_Z, .since = 28),
    FIELD(map_info, hover_image, FIELD_TEXT_Z, .since = 37),
    FIELD(map_info, unknown_before_theme_a, FIELD_U32, .since = 29),
    FIELD(map_info, unknown_before_theme_b, FIELD_U32),
    FIELD(map_info, theme, FIELD_TEXT_Z),
    FIELD(map_info, planet, FIELD_TEXT_Z),
    FIELD(map_info, playable, FIELD_U32),
    FIELD(map_info, base_height, FIELD_I32, .since = 19),
};
static const record_type identity_record = {RECORD(map_info, identity_fields)};

static const field lobby_fields[] = {
    FIELD(map_info, loading_kind, FIELD_U32),
    FIELD(map_info, loading_image, FIELD_TEXT_Z),
    FIELD(map_info, loading_bar, FIELD_TEXT_U16, .since = 23),
    FIELD(map_info, loading_scaling, FIELD_U32, .since = 20),
    FIELD(map_info, loading_text_anchor, FIELD_U32, .since = 20),
    FIELD(map_info, loading_text_offset, FIELD_I32, .since = 20),
    FIELD(map_info, loading_text_size, FIELD_U32, .since = 20),
    FIELD(map_info, loading_layout, FIELD_TEXT_Z, .since = 35),
    FIELD(map_info, loading_frame, FIELD_TEXT_U16, .since = 35),
    FIELD(map_info, unknown_text, FIELD_TEXT_U16, .since = 39),
    FIELD(map_info, flags, FIELD_U32, .since = 18),
    FIELD(map_info, unknown_after_flags, FIELD_U32, .since = 21),
    FIELD(map_info, unknown_word_a, FIELD_U32, .since = 30),
    FIELD(map_info, unknown_word_b, FIELD_U32, .since = 32),
    FIELD(map_info, unknown_times, FIELD_U32, .since = 25),
    FIELD(map_info, unknown_byte, FIELD_U8, .since = 31),
    FIELD(map_info, attributes, FIELD_LIST, .record = &attribute_record, .since = 26),
    FIELD(map_info, loading_music, FIELD_TEXT_U16, .since = 38),
    FIELD(map_info, players, FIELD_LIST, .record = &player_record),
};
static const record_type lobby_record = {RECORD(map_info, lobby_fields)};

/* By real files; the tables follow other readers for the rest. */
static bool is_confirmed_version(uint32_t version) {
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

/* Leaves `out` alone on failure. */
static bool read_lobby(reader *in, arena *memory, map_info *out) {
    map_info info = *out;
    if (!record_read(in, memory, NULL, &lobby_record, info.version, &info)) {
        return false;
    }
    /* In a layout that is not this one, the count is likely to fall on zeros. */
    if (info.players.count == 0 && !is_confirmed_version(info.version)) {
        return READER_FAIL(in, reader_tell(in), THAW_ERROR_FORMAT, "there are no player slots");
    }
    for (uint32_t i = 0; i < info.players.count; i++) {
        if (info.players.items[i].id >= MAP_PLAYER_SLOTS) {
            return FAIL(in->error, THAW_ERROR_FORMAT, IN_FILE(in->file),
                        "player slot %u has the id %u, past the last, %d", i,
                        info.players.items[i].id, MAP_PLAYER_SLOTS - 1);
        }
    }
    *out = info;
    return true;
}

/* Reads as much as is understood of what follows the identity, and moves `in` past that. */
static bool read_after_identity(reader *in, arena *memory, map_info *out, thaw_findings *findings) {
    thaw_error cause;
    reader attempt = *in;
    attempt.error = is_confirmed_version(out->version) ? in->error : &cause;
    if (!read_lobby(&attempt, memory, out)) {
        if (is_confirmed_version(out->version)) {
            return false;
        }
        out->extent = MAP_INFO_IDENTITY_ONLY;
        report(findings, THAW_SEVERITY_WARNING, "unknown-version", AT_OFFSET(in->file, 4),
               "the loading screen and player slots of version %u are not understood, and are "
               "left out",
               out->version);
        return true;
    }
    reader_seek(in, reader_tell(&attempt));
    attempt.error = &cause;
    if (!team_placement_read(&attempt, memory, &out->placement)) {
        out->placement = (team_placement){0};
        out->extent = MAP_INFO_WITHOUT_TEAMS;
        report(findings, THAW_SEVERITY_WARNING, "bad-team-placement", error_place(&cause),
               "the team placement is left out: %s", cause.message);
        return true;
    }
    return reader_seek(in, reader_tell(&attempt));
}

bool map_info_read(const loaded_file *file, arena *memory, map_info *out, thaw_findings *findings,
                   thaw_error *error) {
    reader in = reader_open(file->name, file->contents, error);
    reader_expect(&in, MAGIC, MAP_INFO_MEMBER);
    *out = (map_info){.version = read_u32(&in)};
    if (!reader_ok(&in) || !record_read(&in, memory, NULL, &identity_record, out->version, out) ||
        !check_size(&in, out) || !read_after_identity(&in, memory, out, findings)) {
        return false;
    }
    out->rest.size = reader_left(&in);
    out->rest.data = read_array(&in, memory, out->rest.size, 1, "bytes");
    return reader_ok(&in) && (!memory->failed || fail_memory(error));
}

void map_info_write(writer *out, const map_info *info) {
    write_text(out, MAGIC);
    write_u32(out, info->version);
    record_write(out, NULL, &identity_record, info->version, info);
    if (info->extent != MAP_INFO_IDENTITY_ONLY) {
        record_write(out, NULL, &lobby_record, info->version, info);
    }
    if (info->extent == MAP_INFO_WHOLE) {
        team_placement_write(out, &info->placement);
    }
    write_bytes(out, info->rest.data, info->rest.size);
}

json_t *map_info_to_json(const map_info *info) {
    size_t offset = HEADER_SIZE;
    json_t *json = json_pack("{sI}", "version", (json_int_t)info->version);
    json_object_update_new(json,
                           member_record_to_json(&identity_record, info->version, info, &offset));
    json_t *unknown = json_incref(json_object_get(json, "unknown"));
    json_object_del(json, "unknown");
    if (info->extent != MAP_INFO_IDENTITY_ONLY) {
        json_t *lobby = member_record_to_json(&lobby_record, info->version, info, &offset);
        json_array_extend(unknown, json_object_get(lobby, "unknown"));
        json_object_del(lobby, "unknown");
        json_object_update_new(json, lobby);
    }
    json_object_update_new(json, team_placement_to_json(&info->placement));
    if (info->rest.size > 0) {
        writer whole = {0};
        map_info_write(&whole, info);
        unknown =
            json_add(unknown, unknown_bytes_to_json(whole.size - info->rest.size, info->rest));
        writer_free(&whole);
    }
    return json_put(json, "unknown", unknown);
}

thaw_map_area map_info_playable(const map_info *info) {
    const uint32_t right = MIN_OF(info->playable[2], info->width);
    const uint32_t top = MIN_OF(info->playable[3], info->height);
    return (thaw_map_area){MIN_OF(info->playable[0], right), MIN_OF(info->playable[1], top), right,
                           top};
}
