/* Where two models' values differ. How their files lay those values out does not count. */
#include "m2/m2.h"

#include <inttypes.h>

#include "base/findings.h"
#include "base/limits.h"
#include "m2/companions.h"

/* A path, last step first. It lives on the stack, and becomes text only for a difference. */
typedef struct step {
    const struct step *outer;
    const char *name; /* NULL for an index */
    size_t index;
} step;

#define MEMBER(outer, name) (&(const step){outer, name})
#define ITEM(outer, index) (&(const step){outer, NULL, index})

typedef struct comparison {
    thaw_findings *findings;
    uint32_t version;
    bool counts_only; /* for two layouts, whose records cannot be set side by side */
    size_t differences;
} comparison;

static void write_path(writer *out, const step *at) {
    if (!at) {
        return;
    }
    write_path(out, at->outer);
    if (!at->name) {
        write_format(out, "[%zu]", at->index);
    } else if (at->name[0]) {
        write_format(out, "%s%s", out->size ? "." : "", at->name);
    }
}

PRINTF_LIKE(3, 4)
static void differs(comparison *both, const step *at, const char *format, ...) {
    if (++both->differences > LIMIT_M2_DIFFERENCES || !both->findings) {
        return;
    }
    arena memory = {0};
    va_list arguments;
    va_start(arguments, format);
    const char *how = arena_format_v(&memory, format, arguments);
    va_end(arguments);
    writer path = {0};
    write_path(&path, at);
    if (how && !path.failed) {
        report(both->findings, THAW_SEVERITY_ERROR, "differs", NOWHERE, "%.*s: %s", (int)path.size,
               (const char *)path.data, how);
    }
    writer_free(&path);
    arena_free(&memory);
}

static bool compare_integers(comparison *both, const step *at, int64_t a, int64_t b) {
    if (a != b) {
        differs(both, at, "%" PRId64 " and %" PRId64, a, b);
    }
    return a == b;
}

static bool compare_counts(comparison *both, const step *at, size_t a, size_t b) {
    return compare_integers(both, MEMBER(at, "count"), (int64_t)a, (int64_t)b);
}

static double number_at(const field *source, const uint8_t *data) {
    union {
        uint32_t unsigned_32;
        int8_t signed_8;
        int16_t signed_16;
        int32_t signed_32;
        float real;
    } number = {0};
    memcpy(&number, data, MIN_OF(field_item_size(source), sizeof number));
    switch (source->type) {
    case FIELD_I8:
        return number.signed_8;
    case FIELD_I16:
        return number.signed_16;
    case FIELD_I32:
        return number.signed_32;
    case FIELD_F32:
        return number.real;
    default:
        return number.unsigned_32;
    }
}

/* The two zeros are one value, and a NaN equals its own bits. */
static void compare_numbers(comparison *both, const step *at, const field *source, const uint8_t *a,
                            const uint8_t *b) {
    const double left = number_at(source, a);
    const double right = number_at(source, b);
    if (left != right && memcmp(a, b, field_item_size(source)) != 0) {
        const int digits = source->type == FIELD_F32 ? 9 : 10;
        differs(both, at, "%.*g and %.*g", digits, left, digits, right);
    }
}

static void compare_bytes(comparison *both, const step *at, bytes a, bytes b) {
    if (a.size != b.size) {
        differs(both, at, "%zu and %zu bytes", a.size, b.size);
        return;
    }
    for (size_t i = 0; i < a.size; i++) {
        if (!compare_integers(both, ITEM(at, i), a.data[i], b.data[i])) {
            return;
        }
    }
}

static bytes without_final_zeros(const record_list *text) {
    bytes letters = {text->count ? text->items : "", text->count};
    while (letters.size && !letters.data[letters.size - 1]) {
        letters.size--;
    }
    return letters;
}

static void write_quoted(writer *out, bytes text) {
    write_text(out, "\"");
    for (size_t i = 0; i < MIN_OF(text.size, LIMIT_PATH_BYTES); i++) {
        const uint8_t letter = text.data[i];
        write_format(out, letter >= ' ' && letter <= '~' ? "%c" : "<%02x>", letter);
    }
    write_text(out, "\"");
}

static void compare_text(comparison *both, const step *at, bytes a, bytes b) {
    if (a.size == b.size && memcmp(a.data, b.data, a.size) == 0) {
        return;
    }
    writer texts = {0};
    write_quoted(&texts, a);
    write_text(&texts, " and ");
    write_quoted(&texts, b);
    differs(both, at, "%.*s", (int)texts.size, texts.data ? (const char *)texts.data : "");
    writer_free(&texts);
}

static void compare_records(comparison *both, const step *at, const record_type *type,
                            const uint8_t *a, const uint8_t *b);

static void compare_lists(comparison *both, const step *at, const record_type *type,
                          const void *a_member, const void *b_member) {
    record_list a;
    record_list b;
    memcpy(&a, a_member, sizeof a);
    memcpy(&b, b_member, sizeof b);
    if (type->is_text) {
        compare_text(both, at, without_final_zeros(&a), without_final_zeros(&b));
        return;
    }
    compare_counts(both, at, a.count, b.count);
    const size_t count = both->counts_only ? 0 : MIN_OF(a.count, b.count);
    const bool plain = count && record_is_plain(type, both->version);
    if (plain && memcmp(a.items, b.items, count * type->size) == 0) {
        return;
    }
    /* One moved mesh must not crowd out every other difference. */
    size_t differing = 0;
    for (size_t i = 0; i < count; i++) {
        comparison unreported = {.version = both->version};
        comparison *tally = plain && differing >= LIMIT_M2_LIST_DIFFERENCES ? &unreported : both;
        const size_t before = tally->differences;
        compare_records(tally, ITEM(at, i), type, list_item(&a, type, i), list_item(&b, type, i));
        differing += tally->differences > before;
    }
    if (plain && differing > LIMIT_M2_LIST_DIFFERENCES) {
        differs(both, at, "%zu more items differ", differing - LIMIT_M2_LIST_DIFFERENCES);
    }
}

static void compare_fields(comparison *both, const step *at, const field *source, const uint8_t *a,
                           const uint8_t *b) {
    if (source->type == FIELD_REFERENCE) {
        compare_lists(both, at, source->record, a, b);
        return;
    }
    const size_t size = field_item_size(source);
    for (size_t offset = 0; offset < source->size; offset += size) {
        const step item = {at, size == source->size ? "" : NULL, offset / size};
        if (source->type == FIELD_RECORD) {
            compare_records(both, &item, source->record, a + offset, b + offset);
        } else {
            compare_numbers(both, &item, source, a + offset, b + offset);
        }
    }
}

static void compare_records(comparison *both, const step *at, const record_type *type,
                            const uint8_t *a, const uint8_t *b) {
    for (const field *source = type->fields; source < type->fields + type->field_count; source++) {
        if (field_present(source, both->version, a) || field_present(source, both->version, b)) {
            compare_fields(both, MEMBER(at, source->name), source, a + source->offset,
                           b + source->offset);
        }
    }
}

/* In memory the skins are in the root in every era, and their list says how many there are. */
static void compare_roots(comparison *both, const m2_root *a, const m2_root *b) {
    const record_type *type = &m2_root_record;
    for (const field *source = type->fields; source < type->fields + type->field_count; source++) {
        if (source->offset != offsetof(m2_root, skin_count)) {
            compare_fields(both, MEMBER(NULL, source->name), source,
                           (const uint8_t *)a + source->offset,
                           (const uint8_t *)b + source->offset);
        }
    }
}

/* An id that is absent and an id of 0 both mean none. */
static void compare_ids(comparison *both, const char *name, const m2_file_ids *a,
                        const m2_file_ids *b) {
    for (uint32_t i = 0; i < MAX_OF(a->count, b->count); i++) {
        compare_integers(both, ITEM(MEMBER(NULL, name), i), m2_id_at(a, i), m2_id_at(b, i));
    }
}

/* Passes over the chunks with no contents, which only keep places. */
static const m2_chunk *next_kept(const m2_chunks *chunks, uint32_t *next) {
    while (*next < chunks->count) {
        const m2_chunk *chunk = &chunks->items[(*next)++];
        if (chunk->contents.size) {
            return chunk;
        }
    }
    return NULL;
}

static bytes tag_of(const m2_chunk *chunk) {
    return (bytes){(const uint8_t *)(chunk ? chunk->tag : ""), chunk ? 4 : 0};
}

static void compare_chunks(comparison *both, const step *owner, const m2_chunks *a,
                           const m2_chunks *b) {
    const step at = {owner, "chunks"};
    for (uint32_t i = 0, j = 0; i < a->count || j < b->count;) {
        const m2_chunk *left = next_kept(a, &i);
        const m2_chunk *right = next_kept(b, &j);
        const step item = {&at, NULL, (left ? i : j) - 1};
        compare_text(both, MEMBER(&item, "tag"), tag_of(left), tag_of(right));
        if (left && right && memcmp(left->tag, right->tag, 4) == 0) {
            compare_bytes(both, MEMBER(&item, "contents"), left->contents, right->contents);
        }
    }
}

static void compare_skeletons(comparison *both, const step *at, const m2_skeleton *a,
                              const m2_skeleton *b) {
    if (a && b) {
        compare_integers(both, MEMBER(at, "file_id"), a->file_id, b->file_id);
        compare_integers(both, MEMBER(at, "flags"), a->flags, b->flags);
        compare_lists(both, MEMBER(at, "name"), &char_record, &a->name, &b->name);
        compare_chunks(both, at, &a->chunks, &b->chunks);
        compare_skeletons(both, MEMBER(at, "parent"), a->parent, b->parent);
    } else if (a || b) {
        differs(both, at, "%s", a ? "present and absent" : "absent and present");
    }
}

static void compare_bone_files(comparison *both, const m2_model *a, const m2_model *b) {
    const step list = {NULL, "bone_files"};
    compare_counts(both, &list, a->bone_files.count, b->bone_files.count);
    for (uint32_t i = 0; i < MIN_OF(a->bone_files.count, b->bone_files.count); i++) {
        const m2_bone_file *left = &a->bone_files.items[i];
        const m2_bone_file *right = &b->bone_files.items[i];
        const step at = {&list, NULL, i};
        compare_integers(both, MEMBER(&at, "version"), left->version, right->version);
        compare_lists(both, MEMBER(&at, "bones"), &u16_record, &left->bones, &right->bones);
        compare_lists(both, MEMBER(&at, "matrices"), &f32_record, &left->matrices,
                      &right->matrices);
        compare_chunks(both, &at, &left->chunks, &right->chunks);
    }
}

static void compare_companions(comparison *both, const m2_model *a, const m2_model *b) {
    compare_lists(both, MEMBER(NULL, "lod_skins"), &m2_skin_record, &a->lod_skins, &b->lod_skins);
    compare_integers(both, MEMBER(NULL, "chunked"), a->chunked, b->chunked);
    compare_chunks(both, NULL, &a->chunks, &b->chunks);
    compare_ids(both, "skin_ids", &a->skin_ids, &b->skin_ids);
    compare_ids(both, "texture_ids", &a->texture_ids, &b->texture_ids);
    compare_ids(both, "bone_file_ids", &a->bone_file_ids, &b->bone_file_ids);
    compare_lists(both, MEMBER(NULL, "anim_ids"), &m2_anim_id_record, &a->anim_ids, &b->anim_ids);
    compare_integers(both, MEMBER(NULL, "physics_id"), a->physics_id, b->physics_id);
    compare_skeletons(both, MEMBER(NULL, "skeleton"), a->skeleton, b->skeleton);
    compare_bone_files(both, a, b);
    compare_bytes(both, MEMBER(NULL, "physics"), a->physics, b->physics);
    compare_counts(both, MEMBER(NULL, "missing"), a->missing.count, b->missing.count);
}

bool m2_equal(const m2_model *a, const m2_model *b, thaw_findings *findings) {
    comparison both = {findings, a->version, a->version != b->version};
    if (both.counts_only) {
        differs(&both, MEMBER(NULL, "version"),
                "%" PRIu32 " (%s) and %" PRIu32 " (%s), so only the headers are compared; "
                "convert one to the other's era to compare the rest",
                a->version, thaw_m2_era_name(a->era), b->version, thaw_m2_era_name(b->era));
    }
    compare_roots(&both, &a->root, &b->root);
    if (!both.counts_only) {
        compare_companions(&both, a, b);
    }
    if (both.differences > LIMIT_M2_DIFFERENCES) {
        report(findings, THAW_SEVERITY_ERROR, "differs", NOWHERE, "%zu more places differ",
               both.differences - LIMIT_M2_DIFFERENCES);
    }
    return both.differences == 0;
}
