/* Plays a model's sequences by name: picks variations, and fades from one to the next. */
#ifndef SC2_ACTOR_ANIMATOR_H
#define SC2_ACTOR_ANIMATOR_H

#include "base/random.h"
#include "scene/pose.h"

typedef struct animator {
    const scene *model;
    const char *name; /* what was asked for, such as "Walk" */
    pose_request pose;
} animator;

/* Starts somewhere inside Stand, so that a crowd does not breathe in step. */
animator animator_start(const scene *model, random_source *random);

/* Does nothing if `name`, which must outlive the animator, is playing. A model with no such
 * sequence stands. */
void animator_play(animator *playing, const char *name, random_source *random);

/* At its end a sequence, or another variation of it, starts again. `rate` is 1 for the authored
 * speed. */
void animator_advance(animator *playing, float elapsed_ms, float rate, random_source *random);

#endif
