/* Adds an .m3a's sequences to a model. Tracks find what they drive by animation id, so the clips
 * need only new numbers; the .m3a's own bones play no part. */
#include "m3/walk.h"

#include <stdlib.h>

#include "base/findings.h"
#include "base/table.h"

/* Makes `list` a copy with `total` items, of which any new ones are zeroed. */
#define RESIZE(memory, list, total)                                                                \
    (((list).items = resized(memory, (list).items, (list).count, total, sizeof *(list).items)) &&  \
     ((list).count = (total), true))

static void *resized(arena *memory, const void *items, size_t count, size_t total, size_t size) {
    void *copy = arena_alloc(memory, total, size);
    return copy && count ? memcpy(copy, items, MIN_OF(count, total) * size) : copy;
}

typedef struct driven_ids {
    ARRAY(uint32_t) sorted;
    bool matched;
} driven_ids;

static int compare_ids(const void *a, const void *b) {
    const uint32_t left = *(const uint32_t *)a, right = *(const uint32_t *)b;
    return (left > right) - (left < right);
}

static void mark_driven(void *context, const m3_trail *at) {
    driven_ids *ids = context;
    if (at->source->record != &m3_link_type.record) {
        return;
    }
    m3_link *link = m3_member(at);
    if (bsearch(&link->id, ids->sorted.items, ids->sorted.count, sizeof link->id, compare_ids)) {
        link->flags |= M3_HAS_TRACKS;
        /* Every model gives its bounds the same id, so they prove no kinship. */
        ids->matched |= at->owner != &m3_animated_bounds_type.record;
    }
}

static bool join_links(m3_model *model, const m3_model *layer, thaw_findings *findings) {
    arena scratch = {0};
    driven_ids ids = {0};
    for (uint32_t i = 0; i < layer->root.clips.count; i++) {
        const m3_u32_list *list = &layer->root.clips.items[i].ids;
        for (uint32_t id = 0; id < list->count; id++) {
            ARRAY_PUSH(&scratch, &ids.sorted, list->items[id]);
        }
    }
    if (ids.sorted.count) {
        qsort(ids.sorted.items, ids.sorted.count, sizeof(uint32_t), compare_ids);
        m3_walk(model, mark_driven, &ids);
    }
    if (!ids.matched) {
        report(findings, THAW_SEVERITY_WARNING, "unrelated-animations", IN_FILE(layer->file),
               "none of its animation ids is in the model, so it moves nothing");
    }
    const bool had_memory = !scratch.failed;
    arena_free(&scratch);
    return had_memory;
}

/* The chunks that the .m3a could only keep stay behind, and their numbers mean nothing here. */
static void drop_kept(void *context, const m3_trail *at) {
    (void)context;
    if (m3_member_list(at).kept) {
        memset(m3_member(at), 0, at->source->size);
    }
}

static int32_t moved(int32_t index, uint32_t by) {
    return index < 0 ? index : (int32_t)MIN_OF((int64_t)index + by, INT32_MAX);
}

static bool add_clips(m3_model *model, const m3_root *from, uint32_t lift) {
    m3_root *root = &model->root;
    const uint32_t first_clip = root->clips.count, first_set = root->id_sets.count;
    if (!RESIZE(&model->memory, root->clips, first_clip + from->clips.count) ||
        !RESIZE(&model->memory, root->id_sets, first_set + from->id_sets.count)) {
        return false;
    }
    for (uint32_t i = 0; i < from->clips.count; i++) {
        m3_clip clip = from->clips.items[i];
        clip.priority = (uint16_t)MIN_OF(clip.priority + lift, UINT16_MAX);
        clip.id_set += first_set;
        clip.id_set_copy += first_set;
        root->clips.items[first_clip + i] = clip;
    }
    for (uint32_t i = 0; i < from->id_sets.count; i++) {
        m3_id_set set = from->id_sets.items[i];
        set.parent = moved(set.parent, first_set);
        set.next = moved(set.next, first_set);
        set.child = moved(set.child, first_set);
        root->id_sets.items[first_set + i] = set;
    }
    return true;
}

/* For each of the layer's sequences, the number that it gets: a namesake's, or a new one. */
static uint32_t *place_sequences(const m3_root *root, const m3_root *from, arena *scratch,
                                 uint32_t *total) {
    text_table names = {.loose = true};
    uint32_t *holders = ARENA_NEW(scratch, uint32_t, root->sequences.count);
    uint32_t *places = ARENA_NEW(scratch, uint32_t, from->sequences.count);
    for (uint32_t i = root->sequences.count; !scratch->failed && i-- > 0;) {
        const span name = span_of(m3_string(root->sequences.items[i].name));
        const uint32_t entry = table_add(&names, scratch, name);
        if (entry != NO_ENTRY) {
            holders[entry] = i;
        }
    }
    *total = root->sequences.count;
    for (uint32_t i = 0; !scratch->failed && i < from->sequences.count; i++) {
        const span name = span_of(m3_string(from->sequences.items[i].name));
        const uint32_t entry = table_find(&names, name);
        if (entry != NO_ENTRY && holders[entry] != NO_ENTRY) {
            places[i] = holders[entry];
            holders[entry] = NO_ENTRY;
        } else {
            places[i] = (*total)++;
        }
    }
    return scratch->failed ? NULL : places;
}

static uint32_t highest_priority(const m3_root *root, const m3_u32_list *group) {
    uint32_t highest = 0;
    for (uint32_t i = 0; i < group->count; i++) {
        if (group->items[i] < root->clips.count) {
            highest = MAX_OF(highest, root->clips.items[group->items[i]].priority);
        }
    }
    return highest;
}

static bool add_sequences(m3_model *model, const m3_root *from, arena *scratch) {
    m3_root *root = &model->root;
    uint32_t total, lift = 0;
    const uint32_t *places = place_sequences(root, from, scratch, &total);
    root->clip_groups.count = MIN_OF(root->clip_groups.count, root->sequences.count);
    if (!places || !RESIZE(&model->memory, root->sequences, total) ||
        !RESIZE(&model->memory, root->clip_groups, total)) {
        return false;
    }
    for (uint32_t i = 0; i < from->sequences.count; i++) {
        root->sequences.items[places[i]] = from->sequences.items[i];
        m3_clip_group *group = &root->clip_groups.items[places[i]];
        const m3_clip_group added =
            i < from->clip_groups.count ? from->clip_groups.items[i] : (m3_clip_group){0};
        const uint32_t first = group->clips.count;
        /* The new clips must outrank those that they join. */
        lift = MAX_OF(lift, highest_priority(root, &group->clips));
        group->name = added.name;
        if (!RESIZE(&model->memory, group->clips, first + added.clips.count)) {
            return false;
        }
        for (uint32_t clip = 0; clip < added.clips.count; clip++) {
            group->clips.items[first + clip] =
                (uint32_t)moved((int32_t)added.clips.items[clip], root->clips.count);
        }
    }
    return add_clips(model, from, lift);
}

static bool animation_is_read(const m3_model *model, thaw_error *error) {
    const m3_root *root = &model->root;
    return !(root->sequences.kept || root->clips.kept || root->clip_groups.kept ||
             root->id_sets.kept) ||
           FAIL(error, THAW_ERROR_UNSUPPORTED, IN_FILE(model->file),
                "its sequences could not be read, so they cannot be layered");
}

bool m3_add_animations(m3_model *model, const char *file, bytes contents, thaw_findings *findings,
                       thaw_error *error) {
    m3_model layer = {.memory = model->memory, .file = file};
    const bool read = m3_read_into(&layer, contents, findings, error);
    model->memory = layer.memory;
    if (!read || !animation_is_read(model, error) || !animation_is_read(&layer, error)) {
        return false;
    }
    m3_walk(&layer, drop_kept, NULL);
    arena scratch = {0};
    const bool added =
        join_links(model, &layer, findings) && add_sequences(model, &layer.root, &scratch);
    arena_free(&scratch);
    return added || fail_memory(error);
}
