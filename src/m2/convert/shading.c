/* Blend modes, and how a batch combines its textures.
 *
 * Up to Wrath a client works that out from the material, the UV lookup and the combiners. From
 * Cataclysm the batch's shader id holds the result, or the number of a special shader. */
#include "m2/convert/conversion.h"

enum {
    BLEND_OPAQUE = 0,
    BLEND_ADD = 4,
    BLEND_PREMULTIPLIED = 7, /* not before Cataclysm */

    SHADER_SPECIAL = 0x8000,
    SHADER_SECOND_UV = 0x4000, /* for the last texture */
    SHADER_SPHERE = 0x8,       /* in a texture's four bits, beside its operation */
    SHADER_OPERATION = 0x7,

    UV_SPHERE = -1,
    MOST_OLD_TEXTURES = 2,
};

typedef enum operation {
    OP_OPAQUE,
    OP_MOD,
    OP_ADD = 3,
    OP_MOD2X,
    OP_MOD2X_NO_ALPHA = 6,
    OP_ADD_NO_ALPHA,
} operation;

typedef struct shading {
    uint16_t operations[MOST_OLD_TEXTURES];
    int16_t uvs[MOST_OLD_TEXTURES];
} shading;

/* The nearest that two plain stages come to each special shader. Others draw one texture. */
static const shading special_shaders[] = {
    [0] = {{OP_OPAQUE, OP_MOD2X_NO_ALPHA}, {0, UV_SPHERE}},
    [1] = {{OP_OPAQUE, OP_ADD_NO_ALPHA}, {0, UV_SPHERE}},
    [2] = {{OP_OPAQUE, OP_ADD_NO_ALPHA}, {0, UV_SPHERE}},
    [3] = {{OP_OPAQUE, OP_MOD2X_NO_ALPHA}, {0, UV_SPHERE}},
    [4] = {{OP_MOD, OP_ADD_NO_ALPHA}, {0, UV_SPHERE}},
    [5] = {{OP_OPAQUE, OP_ADD_NO_ALPHA}, {0, 0}},
    [6] = {{OP_MOD, OP_ADD_NO_ALPHA}, {0, 0}},
    [7] = {{OP_MOD, OP_ADD_NO_ALPHA}, {0, UV_SPHERE}},
    [21] = {{OP_MOD, OP_MOD}, {0, 1}},
    [33] = {{OP_MOD, OP_MOD2X}, {0, 1}},
};

static uint32_t stage_count(const m2_batch *batch) {
    return MIN_OF(batch->texture_count, (uint32_t)MOST_OLD_TEXTURES);
}

static uint16_t usual_operation(const m2_root *root, const m2_batch *batch, uint32_t stage) {
    const bool blends = batch->material < root->materials.count &&
                        root->materials.items[batch->material].blend != BLEND_OPAQUE;
    return stage == 0 && blends ? OP_MOD : OP_OPAQUE;
}

/* An opaque material has no use for its first texture's alpha, so there any operation will do. */
static bool is_usual(const m2_root *root, const m2_batch *batch, const shading *how,
                     uint32_t stage) {
    const uint16_t usual = usual_operation(root, batch, stage);
    return stage >= stage_count(batch) || how->operations[stage] == usual ||
           (stage == 0 && usual == OP_OPAQUE);
}

static shading read_tables(const m2_conversion *job, const m2_batch *batch) {
    const m2_root *root = &job->model->root;
    const bool combines = job->from >= M2_TBC && (root->flags & M2_FLAG_COMBINERS);
    shading how = {0};
    for (uint32_t stage = 0; stage < stage_count(batch); stage++) {
        how.operations[stage] = usual_operation(root, batch, stage);
        if (combines && batch->shader + stage < root->combiners.count &&
            (stage || how.operations[0] != OP_OPAQUE)) {
            how.operations[stage] = root->combiners.items[batch->shader + stage] & SHADER_OPERATION;
        }
        if (batch->uv_lookup + stage < root->uv_lookup.count) {
            how.uvs[stage] = root->uv_lookup.items[batch->uv_lookup + stage];
        }
    }
    return how;
}

static uint16_t make_shader_id(m2_conversion *job, const m2_batch *batch) {
    const shading how = read_tables(job, batch);
    unsigned id = 0;
    for (uint32_t stage = 0; stage < stage_count(batch); stage++) {
        const int16_t uv = how.uvs[stage];
        id |= (how.operations[stage] | (uv < 0 || uv > 2 ? SHADER_SPHERE : 0U)) << (stage ? 0 : 4);
        if (uv == 1 && stage + 1 == stage_count(batch)) {
            id |= SHADER_SECOND_UV;
        } else if (uv == 1) {
            m2_lose(job, "lost-shader", "uv_lookup",
                    "a shader id can give the second UV set only to a batch's last texture");
        }
    }
    return (uint16_t)id;
}

static shading read_shader_id(m2_conversion *job, m2_batch *batch) {
    const unsigned id = batch->shader;
    if (id & SHADER_SPECIAL) {
        m2_lose(job, "lost-shader", "skins[].batches[].shader",
                "the target lacks a special shader, and draws the nearest plain one");
        const unsigned number = id & ~(unsigned)SHADER_SPECIAL;
        if (number < COUNT_OF(special_shaders) && special_shaders[number].operations[1]) {
            return special_shaders[number];
        }
        batch->texture_count = MIN_OF(batch->texture_count, 1);
        return (shading){{usual_operation(&job->model->root, batch, 0)}};
    }
    shading how = {{id >> 4 & SHADER_OPERATION, id & SHADER_OPERATION},
                   {id >> 4 & SHADER_SPHERE ? UV_SPHERE : 0, id & SHADER_SPHERE ? UV_SPHERE : 0}};
    int16_t *last = &how.uvs[batch->texture_count > 1];
    if ((id & SHADER_SECOND_UV) && !*last) {
        *last = 1;
    }
    return how;
}

/* Where a list of 16-bit numbers has a run of them, looking at `hint` first. Adds it if need be. */
static uint16_t place_run(m2_conversion *job, void *member, uint16_t hint, const void *run,
                          uint32_t count) {
    LIST_OF(uint16_t) list, longer;
    memcpy(&list, member, sizeof list);
    const size_t size = count * sizeof(uint16_t);
    if (!count || (hint + count <= list.count && memcmp(list.items + hint, run, size) == 0)) {
        return hint;
    }
    for (uint32_t at = 0; at + count <= list.count; at++) {
        if (memcmp(list.items + at, run, size) == 0) {
            return (uint16_t)at;
        }
    }
    if (M2_NEW_LIST(job, &longer, list.count + count)) {
        if (list.count) {
            memcpy(longer.items, list.items, list.count * sizeof(uint16_t));
        }
        memcpy(longer.items + list.count, run, size);
        memcpy(member, &longer, sizeof longer);
    }
    return (uint16_t)list.count;
}

/* True if the batch needs the combiners that it has been given. */
static bool write_tables(m2_conversion *job, m2_batch *batch) {
    m2_root *root = &job->model->root;
    const uint16_t had = batch->texture_count;
    const bool has_id = job->from >= M2_CATA;
    const shading how = has_id ? read_shader_id(job, batch) : read_tables(job, batch);
    const bool usual = is_usual(root, batch, &how, 0) && is_usual(root, batch, &how, 1);
    batch->texture_count = (uint16_t)stage_count(batch);
    if (job->to >= M2_TBC) {
        batch->shader = place_run(job, &root->combiners, 0, how.operations, batch->texture_count);
    } else if (!usual) {
        m2_lose(job, "lost-shader", "skins[].batches[].shader", "Vanilla has no combiners");
        batch->texture_count = is_usual(root, batch, &how, 1) ? batch->texture_count : 1;
    }
    if (has_id) {
        batch->uv_lookup =
            place_run(job, &root->uv_lookup, batch->uv_lookup, how.uvs, batch->texture_count);
    }
    if (batch->texture_count != had) {
        m2_lose(job, "lost-batch-textures", "skins[].batches[].texture_count",
                "the target cannot combine a batch's later textures, and draws it without them");
    }
    return !usual && job->to >= M2_TBC;
}

static void drop_combiners(m2_root *root) {
    root->flags &= ~(uint32_t)M2_FLAG_COMBINERS;
    M2_CLEAR(root->combiners);
}

static void lower_batches(m2_conversion *job) {
    m2_root *root = &job->model->root;
    if (job->from >= M2_CATA) {
        drop_combiners(root);
    }
    bool combines = false;
    for (uint32_t i = 0; i < root->skins.count; i++) {
        for (uint32_t j = 0; j < root->skins.items[i].batches.count; j++) {
            combines |= write_tables(job, &root->skins.items[i].batches.items[j]);
        }
    }
    if (combines) {
        root->flags |= M2_FLAG_COMBINERS;
        return;
    }
    drop_combiners(root);
    for (uint32_t i = 0; i < root->skins.count; i++) {
        for (uint32_t j = 0; j < root->skins.items[i].batches.count; j++) {
            root->skins.items[i].batches.items[j].shader = 0;
        }
    }
}

/* The UV lookup stays: later clients do not read it, and a conversion back can. */
static void raise_batches(m2_conversion *job) {
    m2_root *root = &job->model->root;
    for (uint32_t i = 0; i < root->skins.count; i++) {
        for (uint32_t j = 0; j < root->skins.items[i].batches.count; j++) {
            m2_batch *batch = &root->skins.items[i].batches.items[j];
            batch->shader = make_shader_id(job, batch);
        }
    }
    drop_combiners(root);
}

static void lower_blends(m2_conversion *job) {
    const m2_root *root = &job->model->root;
    const char *reason = "the target has no premultiplied blending; additive stands in";
    for (uint32_t i = 0; i < root->materials.count; i++) {
        if (root->materials.items[i].blend == BLEND_PREMULTIPLIED) {
            root->materials.items[i].blend = BLEND_ADD;
            m2_lose(job, "lost-blend-mode", "materials[].blend", reason);
        }
    }
    for (uint32_t i = 0; i < root->particles.count; i++) {
        if (root->particles.items[i].blend == BLEND_PREMULTIPLIED) {
            root->particles.items[i].blend = BLEND_ADD;
            m2_lose(job, "lost-blend-mode", "particles[].blend", reason);
        }
    }
}

void m2_convert_shading(m2_conversion *job) {
    m2_root *root = &job->model->root;
    if (m2_falls_below(job, M2_CATA)) {
        lower_blends(job);
    }
    if (m2_rises_to(job, M2_CATA)) {
        raise_batches(job);
    } else if (m2_falls_below(job, M2_CATA) ||
               (m2_falls_below(job, M2_TBC) && (root->flags & M2_FLAG_COMBINERS))) {
        lower_batches(job);
    } else if (m2_rises_to(job, M2_TBC)) {
        drop_combiners(root); /* the flag meant nothing, and would now promise a list */
    }
}
