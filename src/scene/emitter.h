/* Sources of particles and ribbons, in no file format.
 *
 * Lengths are in the bone's space, angles in radians, and all times in seconds. What is given off
 * keeps the values that its emitter had at that moment. */
#ifndef SCENE_EMITTER_H
#define SCENE_EMITTER_H

#include "scene/scene.h"

typedef enum scene_emitter_kind {
    SCENE_PARTICLES_FACING,    /* square to the viewer */
    SCENE_PARTICLES_STRETCHED, /* along their motion, and turned to the viewer about it */
    SCENE_PARTICLES_RAY,       /* the same, from where they were born to where they are */
    SCENE_PARTICLES_HEADLONG,  /* square to their motion */
    SCENE_PARTICLES_GROUND,    /* level */
    SCENE_PARTICLES_UPRIGHT,   /* turned to the viewer about the world's Z */
    SCENE_PARTICLES_BONE,      /* square to the bone's Z */
    SCENE_RIBBON_FACING,
    SCENE_RIBBON_FLAT, /* as wide as `across` points */
} scene_emitter_kind;

typedef enum scene_emitter_shape {
    SCENE_SHAPE_BOX,      /* of `extent`, which may be flat or a point */
    SCENE_SHAPE_SPHERE,   /* between `inner_radius` and `radius` */
    SCENE_SHAPE_CYLINDER, /* the same about Z, and as high as `extent` */
} scene_emitter_shape;

typedef enum scene_emitter_aim {
    SCENE_AIM_CONE, /* along Z, turned about X and Y by `tilt` and at random by up to `spread` */
    SCENE_AIM_OUTWARD,
    SCENE_AIM_UP_OR_DOWN,
    SCENE_AIM_ANYWHERE,
} scene_emitter_aim;

/* Each particle takes its own place between two values. */
typedef struct scene_range {
    scene_value from, to;
} scene_range;

/* A curve over a life passes three values: at birth, at the middle, and at death. */
typedef struct scene_life_curve {
    float middle; /* as a share of the life */
    float hold;   /* the share for which it rests on each side of the middle */
    bool smooth;
} scene_life_curve;

/* Cells are counted along the rows. A life runs through `early` and then `late`. */
typedef struct scene_flipbook {
    uint16_t columns, rows;     /* at least 1 */
    uint16_t early[2], late[2]; /* the first cell and the last */
    float middle;
    bool random_start;
} scene_flipbook;

typedef struct scene_emitter {
    scene_emitter_kind kind;
    scene_emitter_shape shape;
    scene_emitter_aim aim;
    uint32_t bone, material;
    vec3s offset;
    vec3s across;  /* of a flat ribbon */
    bool in_world; /* what it gives off stays behind; else that moves with the bone */
    uint32_t most; /* particles alive at a time */
    float drag;    /* speed falls by a factor of e in 1 / drag */
    scene_life_curve size_curve, angle_curve, color_curve, alpha_curve;
    scene_flipbook flipbook;
    /* A stretched particle is `fixed` + `by_speed` * speed times as long as wide, up to `most`. */
    struct {
        float fixed, by_speed, most;
    } stretch;

    scene_value active;
    scene_value rate;  /* particles to a second */
    scene_value burst; /* each key of its track gives off that many at once */
    scene_value extent, radius, inner_radius;
    scene_value tilt[2], spread[2];
    scene_value gravity; /* an acceleration along the world's Z, so usually negative */
    scene_value length;  /* at which a ribbon ends; 0 for no limit */
    scene_range life, speed;
    scene_range size, angle; /* the curve's three values are x, y and z; size is the whole width */
    scene_range colors[3];
} scene_emitter;

static inline bool scene_is_ribbon(const scene_emitter *emitter) {
    return emitter->kind >= SCENE_RIBBON_FACING;
}

#endif
