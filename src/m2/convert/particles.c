/* Particle emitters, whose record changes in late TBC, in Wrath and in Cataclysm. */
#include <math.h>

#include "m2/convert/stages.h"

enum {
    ROOT_LONG_PARTICLES = 0x200, /* Cataclysm's record, whatever the version */

    FIRST_TEXTURE = 0x1F,
};

typedef enum style {
    STYLE_HEAD,
    STYLE_TAIL,
    STYLE_BOTH,
} style;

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
    const unsigned chosen = m2_particle_style(particle);
    particle->flags &= ~(uint32_t)(M2_PARTICLE_HAS_HEAD | M2_PARTICLE_HAS_TAIL);
    particle->flags |= chosen != STYLE_TAIL ? M2_PARTICLE_HAS_HEAD : 0U;
    particle->flags |= chosen != STYLE_HEAD ? M2_PARTICLE_HAS_TAIL : 0U;
    particle->kind = particle->head_or_tail = 0;
}

static void flags_to_style(m2_particle *particle) {
    if (particle->flags & M2_PARTICLE_HAS_TAIL) {
        particle->kind = particle->flags & M2_PARTICLE_HAS_HEAD ? STYLE_BOTH : STYLE_TAIL;
    }
    particle->flags &= ~(uint32_t)(M2_PARTICLE_HAS_HEAD | M2_PARTICLE_HAS_TAIL);
}

static void unpack_gravity(m2_conversion *job, record_list *keys) {
    float *values = keys->items;
    for (uint32_t i = 0; i < keys->count; i++) {
        m2_packed_gravity packed;
        memcpy(&packed, &values[i], sizeof packed);
        values[i] = -m2_gravity_upward(packed);
        if ((packed.x || packed.y) && packed.strength) {
            m2_lose(job, "lost-gravity", "particles[].gravity",
                    "before Cataclysm gravity pulls only up or down");
        }
    }
}

static void simplify(m2_conversion *job, m2_particle *particle) {
    if (particle->flags & M2_PARTICLE_PACKED_GRAVITY) {
        for (uint32_t i = 0; i < particle->gravity.value_lists.count; i++) {
            unpack_gravity(job, &particle->gravity.value_lists.items[i]);
        }
    }
    if (particle->flags & M2_PARTICLE_MULTI_TEXTURE) {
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
        particle->flags &= ~(uint32_t)(M2_PARTICLE_PACKED_GRAVITY | M2_PARTICLE_MULTI_TEXTURE);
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
