/* Particle emitters, whose record changes in late TBC, in Wrath and in Cataclysm. */
#include <math.h>

#include "m2/convert/stages.h"

enum {
    ROOT_LONG_PARTICLES = 0x200, /* Cataclysm's record, whatever the version */

    DRAWS_HEAD = 0x20000, /* from Wrath */
    DRAWS_TAIL = 0x40000,
    PACKED_GRAVITY = 0x800000, /* from Cataclysm */
    THREE_TEXTURES = 0x10000000,

    FIRST_TEXTURE = 0x1F,
};

typedef enum style {
    STYLE_HEAD,
    STYLE_TAIL,
    STYLE_BOTH,
} style;

/* A direction's x and y in 128ths, and a strength that has the sign of its z. */
typedef struct packed_gravity {
    int8_t x, y;
    int16_t strength;
} packed_gravity;

static const float gravity_unit = 0.04238648F;

static void narrow_blend(m2_conversion *job, m2_particle *particle) {
    particle->blend = (uint8_t)particle->wide_blend;
    particle->shape = m2_wide_shape(particle);
    if (particle->blend != particle->wide_blend || particle->shape != particle->wide_shape) {
        const char *reason = "the target has a byte each for blend and shape";
        m2_lose(job, "lost-blend-mode", "particles[].wide_blend", reason);
        m2_lose(job, "lost-blend-mode", "particles[].wide_shape", reason);
    }
    particle->wide_blend = particle->wide_shape = 0;
}

static void widen_blend(m2_particle *particle) {
    particle->wide_blend = particle->blend;
    particle->wide_shape = particle->shape;
    particle->blend = particle->shape = 0;
}

static void style_to_flags(m2_particle *particle) {
    const unsigned chosen = particle->kind ? particle->kind : particle->head_or_tail;
    particle->flags &= ~(uint32_t)(DRAWS_HEAD | DRAWS_TAIL);
    particle->flags |= chosen != STYLE_TAIL ? DRAWS_HEAD : 0U;
    particle->flags |= chosen != STYLE_HEAD ? DRAWS_TAIL : 0U;
    particle->kind = particle->head_or_tail = 0;
}

static void flags_to_style(m2_particle *particle) {
    if (particle->flags & DRAWS_TAIL) {
        particle->kind = particle->flags & DRAWS_HEAD ? STYLE_BOTH : STYLE_TAIL;
    }
    particle->flags &= ~(uint32_t)(DRAWS_HEAD | DRAWS_TAIL);
}

static void unpack_gravity(m2_conversion *job, record_list *keys) {
    float *values = keys->items;
    for (uint32_t i = 0; i < keys->count; i++) {
        packed_gravity packed;
        memcpy(&packed, &values[i], sizeof packed);
        const float sideways = (float)(packed.x * packed.x + packed.y * packed.y) / (128 * 128);
        values[i] = sqrtf(fmaxf(1 - sideways, 0)) * (float)-packed.strength * gravity_unit;
        if (sideways > 0 && packed.strength) {
            m2_lose(job, "lost-gravity", "particles[].gravity",
                    "before Cataclysm gravity pulls only up or down");
        }
    }
}

static void simplify(m2_conversion *job, m2_particle *particle) {
    if (particle->flags & PACKED_GRAVITY) {
        for (uint32_t i = 0; i < particle->gravity.value_lists.count; i++) {
            unpack_gravity(job, &particle->gravity.value_lists.items[i]);
        }
    }
    if (particle->flags & THREE_TEXTURES) {
        particle->texture &= FIRST_TEXTURE;
        m2_lose(job, "lost-particle-textures", "particles[].texture",
                "before Cataclysm a particle has one texture; the first of three is kept");
    } else {
        M2_CLEAR(particle->extra_texture_scales);
        M2_CLEAR(particle->extra_texture_scrolls);
    }
}

static void convert_particle(m2_conversion *job, m2_particle *particle) {
    if (m2_falls_below(job, M2_MULTI_TEXTURE)) {
        simplify(job, particle);
    }
    /* On the way up these bits meant nothing, and must not start to. */
    if (m2_falls_below(job, M2_MULTI_TEXTURE) || m2_rises_to(job, M2_MULTI_TEXTURE)) {
        particle->flags &= ~(uint32_t)(PACKED_GRAVITY | THREE_TEXTURES);
    }
    if (m2_rises_to(job, M2_WRATH)) {
        style_to_flags(particle);
        m2_stages_to_curves(job, particle);
    } else if (m2_falls_below(job, M2_WRATH)) {
        flags_to_style(particle);
        m2_curves_to_stages(job, particle);
    }
    if (m2_rises_to(job, M2_PACKED_BLEND)) {
        narrow_blend(job, particle);
    } else if (m2_falls_below(job, M2_PACKED_BLEND)) {
        widen_blend(particle);
    }
}

void m2_convert_particles(m2_conversion *job) {
    m2_root *root = &job->model->root;
    if (m2_falls_below(job, M2_MULTI_TEXTURE)) {
        root->flags &= ~(uint32_t)ROOT_LONG_PARTICLES;
    }
    for (uint32_t i = 0; i < root->particles.count; i++) {
        convert_particle(job, &root->particles.items[i]);
    }
}
