/* Animation from a few curves: each motion moves one bone, and a sequence adds its motions up. */
#ifndef BUILTIN_MOTION_H
#define BUILTIN_MOTION_H

#include "base/array.h"
#include "statement.h"

typedef struct bone_pose {
    vec3s move, turn, grow; /* all 0 at rest */
} bone_pose;

/* How much of a motion's pose shows when `time`, from 0 to 1, of one cycle has passed. */
typedef float motion_curve(float time);

typedef struct motion {
    int bone;
    motion_curve *curve;
    bone_pose pose;
    float cycles, phase;
} motion;

typedef struct motion_sequence {
    const char *name;
    uint32_t duration; /* ms */
    float speed;
    bool once;
    ARRAY(motion) motions;
} motion_sequence;

/* NULL if no curve has that name. */
motion_curve *motion_find_curve(const char *name);

/* How many evenly spaced keys a bone needs, both ends included; 0 if nothing moves it. */
uint32_t sequence_key_count(const motion_sequence *played, int bone);
/* `time` goes from 0 to 1. */
bone_pose sequence_pose(const motion_sequence *played, int bone, float time);

#endif
