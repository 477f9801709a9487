/* The tables by which a client finds the sequence for an animation id. */
#include "m2/convert/conversion.h"

enum {
    FEW_SEQUENCES = 8,    /* from Wrath, so few are searched with no table */
    FALLBACK_COUNT = 226, /* the animation ids of the last client before Wrath */
    STAND = 0,
    PLAY_BACKWARD = 1,
    HOLD_LAST_FRAME = 3,
};

/* What stands in for an animation, as the tables of real models have it. Others fall to STAND. */
static const m2_fallback stand_ins[FALLBACK_COUNT] = {
    [6] = {1, HOLD_LAST_FRAME},
    [13] = {4, PLAY_BACKWARD},
    [17] = {16},
    [18] = {16},
    [19] = {18},
    [20] = {8},
    [21] = {8},
    [22] = {8},
    [23] = {8},
    [24] = {8},
    [26] = {25},
    [27] = {25},
    [28] = {25},
    [30] = {8},
    [32] = {16},
    [33] = {32},
    [36] = {8},
    [45] = {42, PLAY_BACKWARD},
    [53] = {32},
    [54] = {32},
    [55] = {16},
    [57] = {16},
    [58] = {16},
    [59] = {16},
    [85] = {17},
    [86] = {18},
    [87] = {16},
    [88] = {16},
    [95] = {16},
    [97] = {96, HOLD_LAST_FRAME},
    [100] = {99, HOLD_LAST_FRAME},
    [107] = {16},
    [115] = {114, HOLD_LAST_FRAME},
    [117] = {16},
    [119] = {4},
    [123] = {STAND, HOLD_LAST_FRAME},
    [131] = {1},
    [132] = {131, HOLD_LAST_FRAME},
    [135] = {42},
    [143] = {5},
    [187] = {5},
    [188] = {50, HOLD_LAST_FRAME},
    [196] = {1},
    [212] = {16},
    [223] = {4},
};

static bool new_lookup(m2_conversion *job, uint32_t size) {
    m2_root *root = &job->model->root;
    if (!M2_NEW_LIST(job, &root->sequence_lookup, size)) {
        return false;
    }
    memset(root->sequence_lookup.items, 0xFF, size * sizeof(int16_t));
    return true;
}

/* A slot names the first variation of its id, from which the others chain. */
static void claim(const m2_root *root, int16_t *slot, uint32_t sequence) {
    const m2_sequence *all = root->sequences.items;
    if (*slot < 0 || all[sequence].variation < all[*slot].variation) {
        *slot = (int16_t)sequence;
    }
}

static void index_by_id(m2_conversion *job) {
    const m2_root *root = &job->model->root;
    uint32_t size = 0;
    for (uint32_t i = 0; i < root->sequences.count; i++) {
        size = MAX_OF(size, root->sequences.items[i].id + 1U);
    }
    if (new_lookup(job, size)) {
        for (uint32_t i = 0; i < root->sequences.count; i++) {
            claim(root, &root->sequence_lookup.items[root->sequences.items[i].id], i);
        }
    }
}

/* The client starts at the id's remainder, and steps by 1, 4, 9 and so on. */
static bool hash_sequence(const m2_root *root, uint32_t sequence) {
    const uint32_t size = root->sequence_lookup.count;
    const uint16_t id = root->sequences.items[sequence].id;
    uint64_t at = id;
    for (uint64_t stride = 1; stride <= size; stride++) {
        int16_t *slot = &root->sequence_lookup.items[at % size];
        if (*slot < 0 || root->sequences.items[*slot].id == id) {
            claim(root, slot, sequence);
            return true;
        }
        at += stride * stride;
    }
    return false;
}

static void hash_by_id(m2_conversion *job) {
    m2_root *root = &job->model->root;
    const uint32_t count = root->sequences.count;
    M2_CLEAR(root->sequence_lookup);
    uint32_t placed = count <= FEW_SEQUENCES ? count : 0;
    for (uint32_t size = 2 * count + 1; placed < count && new_lookup(job, size); size += size + 1) {
        placed = 0;
        while (placed < count && hash_sequence(root, placed)) {
            placed++;
        }
    }
}

static bool has_animation(const m2_root *root, int16_t id) {
    return (uint32_t)id < root->sequence_lookup.count && root->sequence_lookup.items[id] >= 0;
}

static m2_fallback fallback_for(const m2_root *root, int16_t id) {
    m2_fallback found = {id};
    while (found.id != STAND && !has_animation(root, found.id)) {
        const m2_fallback next = stand_ins[found.id];
        found = (m2_fallback){next.id, (int16_t)(found.flags | next.flags)};
    }
    return has_animation(root, found.id) ? found
                                         : (m2_fallback){(int16_t)root->sequences.items[0].id};
}

static void make_fallbacks(m2_conversion *job) {
    m2_root *root = &job->model->root;
    if (root->sequences.count && M2_NEW_LIST(job, &root->fallbacks, FALLBACK_COUNT)) {
        for (int id = 0; id < FALLBACK_COUNT; id++) {
            root->fallbacks.items[id] = fallback_for(root, (int16_t)id);
        }
    }
}

/* Before Warlords a second time would be read as the high half of the first. */
static void join_blend_times(m2_conversion *job) {
    for (uint32_t i = 0; i < job->model->root.sequences.count; i++) {
        m2_sequence *sequence = &job->model->root.sequences.items[i];
        if (sequence->blend_out && sequence->blend_out != sequence->blend_in) {
            m2_lose(job, "lost-blend-out", "sequences[].blend_out",
                    "before Warlords, one time serves for blending in and out");
        }
        sequence->blend_out = 0;
    }
}

void m2_convert_sequences(m2_conversion *job) {
    if (job->from >= M2_MULTI_TEXTURE && job->era < THAW_M2_WOD && job->era != job->model->era) {
        join_blend_times(job);
    }
    if (m2_falls_below(job, M2_WRATH)) {
        index_by_id(job);
        make_fallbacks(job);
    } else if (m2_rises_to(job, M2_WRATH)) {
        hash_by_id(job);
        M2_CLEAR(job->model->root.fallbacks);
    }
}
