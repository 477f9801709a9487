#include "cli/model_looks.h"

#include <string.h>

#include "base/spelling.h"

static const char *const texture_types[] = {
    [1] = "body",   [2] = "item",   [3] = "blade",  [4] = "handle", [5] = "environment",
    [6] = "hair",   [7] = "facial", [8] = "extra",  [9] = "ui",     [10] = "mane",
    [11] = "skin1", [12] = "skin2", [13] = "skin3", [14] = "icon",  [19] = "eyes",
};

/* 0 if `name` is no type. */
static uint32_t texture_type(span name, spelling *near) {
    int64_t number;
    if (span_to_int(name, &number)) {
        return number > 0 && number < THAW_TEXTURE_TYPES ? (uint32_t)number : 0;
    }
    for (uint32_t type = 0; type < COUNT_OF(texture_types); type++) {
        if (texture_types[type]) {
            if (span_equal_nocase(name, texture_types[type])) {
                return type;
            }
            spelling_consider(near, texture_types[type]);
        }
    }
    return 0;
}

static exit_status parse_textures(const invocation *call, arena *memory, thaw_model_desc *desc) {
    thaw_model_texture *textures = ARENA_NEW(memory, thaw_model_texture, call->texture_count);
    for (size_t i = 0; textures && i < call->texture_count; i++) {
        const char *text = call->textures[i];
        const size_t cut = strcspn(text, "=");
        spelling near = {.typed = arena_text_n(memory, text, cut)};
        if (!near.typed) {
            return cli_out_of_memory();
        }
        if (!text[cut] || !text[cut + 1]) {
            return cli_usage_error(call, "--texture takes TYPE=FILE, as skin1=Wolf.blp, not %s",
                                   text);
        }
        textures[i] =
            (thaw_model_texture){texture_type(span_of(near.typed), &near), text + cut + 1};
        if (!textures[i].type) {
            return cli_usage_error(
                call,
                "a texture's type is 1 to %d or a name such as skin1, body or hair, not \"%s\"%s",
                THAW_TEXTURE_TYPES - 1, near.typed, spelling_hint(&near));
        }
    }
    desc->textures = textures;
    desc->texture_count = call->texture_count;
    return textures ? EXIT_DONE : cli_out_of_memory();
}

static exit_status parse_geosets(const invocation *call, arena *memory, thaw_model_desc *desc) {
    ARRAY(uint16_t) geosets = {0};
    span rest = span_of(call->geosets), piece;
    bool sound = true;
    while (sound && span_split(&rest, ',', &piece)) {
        int64_t number;
        sound = span_to_int(piece, &number) && number >= 0 && number <= UINT16_MAX;
        if (sound && !ARRAY_PUSH(memory, &geosets, (uint16_t)number)) {
            return cli_out_of_memory();
        }
    }
    if (!sound || !geosets.count) {
        return cli_usage_error(call, "--geosets takes numbers with commas between, not \"%s\"",
                               call->geosets);
    }
    desc->geosets = geosets.items;
    desc->geoset_count = geosets.count;
    return EXIT_DONE;
}

exit_status cli_parse_looks(const invocation *call, arena *memory, thaw_model_desc *desc) {
    const exit_status status = parse_textures(call, memory, desc);
    return status == EXIT_DONE && call->geosets ? parse_geosets(call, memory, desc) : status;
}
