/* A scene's particles and ribbons at one moment, as quads.
 *
 * Nothing is carried from frame to frame. Each call replays the last lifespan from a seeded
 * generator, so any moment can be asked for in any order, and always looks the same. */
#ifndef SCENE_EFFECTS_H
#define SCENE_EFFECTS_H

#include "base/limits.h"
#include "scene/emitter.h"
#include "scene/pose.h"

enum {
    EFFECT_TRAIL_MARKS = 24,
};

/* Where an instance has lately been and what it played. A zeroed trail is empty. */
typedef struct effect_trail {
    uint32_t count;
    struct effect_mark {
        double clock;
        vec3s position;
        float heading;
        uint32_t sequence;
        float time;
    } marks[EFFECT_TRAIL_MARKS]; /* the newest first */
} effect_trail;

/* Call it for every frame. The request's global time is the clock, and must not fall. */
void effect_trail_record(effect_trail *trail, const mat4s *world, const pose_request *request);

typedef struct effect_request {
    pose_request pose;
    mat4s world;
    mat4s camera;              /* from the viewer's space, which looks along -Z, to the world */
    const effect_trail *trail; /* without one, it has always stood there, playing that sequence */
} effect_request;

typedef struct effect_corner {
    vec3s position; /* in the world */
    vec2s uv, cell_uv;
    vec4s color;
} effect_corner;

typedef struct effect_quad {
    effect_corner corners[4]; /* in order around it */
    uint32_t emitter;
} effect_quad;

/* Working memory for one scene's effects, which serves all its instances in turn. */
typedef struct effect_player effect_player;

/* NULL when memory runs out. */
effect_player *effect_player_new(const scene *model, arena *memory);

/* Fills `out`, which has room for LIMIT_EFFECT_QUADS, the youngest first. Returns how many. */
uint32_t effects_play(effect_player *player, const effect_request *request, effect_quad *out);

/* Around what shows at that moment, in model space, less faint and stray particles. False if
 * nothing shows, or memory runs out. */
bool effects_measure(const scene *model, const pose_request *request, scene_bounds *out);

#endif
