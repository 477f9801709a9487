/* A body's tint, scale, opacity and visibility: its own, and what it takes from its host. */
#ifndef SC2_ACTOR_BODY_LOOKS_H
#define SC2_ACTOR_BODY_LOOKS_H

#include "base/limits.h"
#include "sc2/actor/actor.h"

typedef enum look_kind {
    LOOK_TINT,
    LOOK_SCALE,
    LOOK_OPACITY, /* in x */
    LOOK_KINDS
} look_kind;

/* Settings under labels, so that each can be cleared by itself. Scales multiply; otherwise the
 * latest wins. */
typedef struct look_dial {
    vec3s goal;
    float left_ms;
    uint32_t count;
    struct look_setting {
        word label;
        vec3s value;
    } settings[LIMIT_LOOK_LABELS];
} look_dial;

typedef struct looks {
    vec3s shown[LOOK_KINDS]; /* with the host's; the scale is without `base_scale` */
    vec3s base_scale;
    bool is_visible;
    bool is_changing;
} looks;

/* What they are worked out from. */
typedef struct look_sources {
    bool is_hidden, host_is_hidden, has_own_tint;
    vec3s own_base_scale;
    vec3s given[LOOK_KINDS];   /* by the host, or by the map */
    vec3s dialled[LOOK_KINDS]; /* where the dials stand now */
    look_dial dials[LOOK_KINDS];
} look_sources;

void looks_begin(stage *actors, actor *self);
/* After the body has taken on a model. */
void looks_fit_model(stage *actors, actor *self);
void looks_advance(struct body *own, const actor *host, float elapsed_ms);

/* A NULL `value` clears the label's setting. */
void looks_set(stage *actors, actor *self, look_kind kind, word label, const vec3s *value,
               float blend_ms);
void looks_set_visible(actor *self, bool is_visible);

#endif
