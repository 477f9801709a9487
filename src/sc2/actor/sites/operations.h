/* The classes of site operation. Their records are blueprints from which no actor is made. */
#ifndef SC2_ACTOR_SITES_OPERATIONS_H
#define SC2_ACTOR_SITES_OPERATIONS_H

#include "sc2/actor/sites/site.h"

/* The fields of all classes; each reads its own. Angles are in degrees. */
typedef struct site_op {
    void (*apply)(site_walk *walk, const struct site_op *op);
    bool holds_position, holds_rotation;
    attach_query query;
    host_request other; /* whom it faces, or takes its height or bearings from */
    const site_chain *other_chain;
    party location;
    const char *basic_type;
    bool takes_rotation; /* as well as the position */
    bool is_local, inverts, z_only, on_circumference;
    vec3s offset, forward, up, axis;
    float yaw, pitch, forward_angle, up_angle, rate;
    float radius, half_width, height_offset, pull_back;
} site_op;

/* Each is the end of a class's name, the function that does it, and the field that names its
 * other actor. */
#define SITE_OPERATIONS(X)                                                                         \
    X(2DRotation, level, NULL)                                                                     \
    X(Action, go_to_effect, NULL)                                                                  \
    X(Attach, attach, NULL)                                                                        \
    X(AttachVolume, face_other, "HostIncoming")                                                    \
    X(Basic, take_basic, NULL)                                                                     \
    X(Effect, go_to_effect, NULL)                                                                  \
    X(Forward, face_other, "HostForward")                                                          \
    X(ForwardVector, face_other, NULL)                                                             \
    X(Height, take_height, "HostHeight")                                                           \
    X(HigherOfTerrainAndWater, drop_to_ground, NULL)                                               \
    X(HostBearings, take_bearings, "HostBearings")                                                 \
    X(Incoming, meet_incoming, "HostIncoming")                                                     \
    X(LocalOffset, offset, NULL)                                                                   \
    X(RandomPointInCircle, scatter_in_circle, NULL)                                                \
    X(RandomPointInCrossbar, scatter_on_crossbar, NULL)                                            \
    X(RandomPointInSphere, scatter_in_sphere, NULL)                                                \
    X(RotationExplicit, rotate, NULL)                                                              \
    X(RotationRandom, rotate_at_random, NULL)                                                      \
    X(RotationVariancer, vary_rotation, NULL)                                                      \
    X(Rotator, spin, NULL)                                                                         \
    X(Shadow, drop_to_ground, NULL)                                                                \
    X(Tipability, tip, NULL)                                                                       \
    X(Up, erect, NULL)                                                                             \
    X(Z, take_height, "HostZ")

#define OPERATION_NUMBER(name, apply, other) OPERATION_##name,
enum {
    SITE_OPERATIONS(OPERATION_NUMBER) OPERATION_COUNT
};

extern const actor_class operation_classes[OPERATION_COUNT];

bool is_operation(const blueprint *plan);

#endif
