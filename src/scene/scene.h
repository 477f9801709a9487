/* A model in no file format: what is drawn, posed and exported. Z is up, and times are in ms.
 *
 * A scene is plain structs in one arena, and never changes once it is built. Whoever builds one
 * has checked it: every index is in range, every number finite, and no name or path NULL. */
#ifndef SCENE_SCENE_H
#define SCENE_SCENE_H

#include <cglm/types-struct.h>

#include "base/arena.h"

#define SCENE_NONE UINT32_MAX

enum {
    SCENE_UV_SETS = 4,
    SCENE_INFLUENCES = 4
};

typedef struct scene_bounds {
    vec3s min, max;
    float radius; /* of a sphere around the middle of the box */
} scene_bounds;

/* Animation.
 *
 * Whatever can move is a property: four floats, of which a number uses x, a colour all four as
 * RGBA, and a rotation all four as a unit quaternion. The bones' properties come first. */

typedef enum scene_bone_property {
    SCENE_BONE_TRANSLATION,
    SCENE_BONE_ROTATION,
    SCENE_BONE_SCALE,
    SCENE_BONE_PROPERTIES /* bone b's start at b times this */
} scene_bone_property;

/* A setting that may be animated. pose_value gives what it is at the moment. */
typedef struct scene_value {
    vec4s rest;
    uint32_t property; /* 0 for a constant: that number is always a bone's */
} scene_value;

typedef enum scene_interpolation {
    SCENE_STEP,
    SCENE_LINEAR,
    SCENE_SPHERICAL, /* for rotations: evenly, and the short way round */
} scene_interpolation;

/* The first and the last key hold outside their range. */
typedef struct scene_track {
    const float *times; /* never falling */
    const vec4s *values;
    uint32_t key_count; /* at least 1 */
    uint32_t property;
    scene_interpolation interpolation;
} scene_track;

/* Tracks for the whole body or a part of it. */
typedef struct scene_clip {
    const char *name;
    const scene_track *tracks;
    uint32_t track_count;
    int32_t priority;
} scene_clip;

typedef struct scene_sequence {
    const char *name;        /* words and a variation, as in "Stand Work 01" */
    const scene_clip *clips; /* by rising priority, so a later one wins a property */
    uint32_t clip_count;
    uint32_t start, duration; /* the part of its tracks that it plays */
    uint32_t blend_time;      /* how long to fade in from the previous sequence */
    uint32_t frequency;       /* its weight in a random choice between variations */
    float move_speed;         /* the ground speed that it was made for, in the file's units; or 0 */
    bool loops;
    scene_bounds bounds;
    const char *title; /* where the name is a number, the words that it stands for; or NULL */
} scene_sequence;

static inline const char *scene_sequence_words(const scene_sequence *sequence) {
    return sequence->title ? sequence->title : sequence->name;
}

/* Skeleton. */

/* What a bone may refuse to inherit. Its parent still carries the place where it rests, unless it
 * ignores the translation too. */
enum {
    SCENE_IGNORES_TRANSLATION = 1,
    SCENE_IGNORES_ROTATION = 2,
    SCENE_IGNORES_SCALE = 4,
};

typedef struct scene_bone {
    const char *name;
    uint32_t parent;  /* an earlier bone, or SCENE_NONE */
    uint32_t ignores; /* 0 without a parent */
} scene_bone;

typedef struct scene_attachment {
    const char *name;
    uint32_t bone;
    vec3s offset; /* in the bone's space */
} scene_attachment;

/* A bone that a game may aim. */
typedef struct scene_turret {
    const char *name;
    uint32_t bone;
} scene_turret;

/* Materials. */

typedef enum scene_layer_role {
    SCENE_LAYER_DIFFUSE,
    SCENE_LAYER_DECAL, /* joins the diffuse colour by its `combine` */
    SCENE_LAYER_NORMAL,
    SCENE_LAYER_SPECULAR,
    SCENE_LAYER_GLOSS,
    SCENE_LAYER_EMISSIVE, /* these two join the lit colour by their `combine` */
    SCENE_LAYER_EMISSIVE_2,
    SCENE_LAYER_ALPHA, /* these two multiply the opacity */
    SCENE_LAYER_ALPHA_2,
    SCENE_LAYER_ENVIRONMENT,
    SCENE_LAYER_ENVIRONMENT_MASK,
    SCENE_LAYER_OCCLUSION,
    SCENE_LAYER_ROLES
} scene_layer_role;

static inline bool role_is_emissive(scene_layer_role role) {
    return role == SCENE_LAYER_EMISSIVE || role == SCENE_LAYER_EMISSIVE_2;
}

static inline bool role_is_mask(scene_layer_role role) {
    return role == SCENE_LAYER_ALPHA || role == SCENE_LAYER_ALPHA_2;
}

typedef enum scene_channels {
    SCENE_CHANNELS_RGB, /* alpha reads as 1 */
    SCENE_CHANNELS_RGBA,
    SCENE_CHANNELS_ALPHA, /* this and the rest: one channel, copied to all four */
    SCENE_CHANNELS_RED,
    SCENE_CHANNELS_GREEN,
    SCENE_CHANNELS_BLUE,
    SCENE_CHANNELS_NORMAL_AG, /* a tangent-space normal with x in alpha and y in green */
} scene_channels;

typedef enum scene_mapping {
    SCENE_MAPPING_UV,
    SCENE_MAPPING_SPHERE, /* by the reflected view direction */
    SCENE_MAPPING_CUBE,
} scene_mapping;

typedef enum scene_combine {
    SCENE_COMBINE_MULTIPLY,
    SCENE_COMBINE_MULTIPLY_2X,
    SCENE_COMBINE_ADD,           /* colour times alpha */
    SCENE_COMBINE_ADD_OPAQUE,    /* colour alone */
    SCENE_COMBINE_MIX,           /* by the layer's alpha */
    SCENE_COMBINE_TEAM_EMISSIVE, /* adds the team's colour times the layer's alpha, unlit */
    SCENE_COMBINE_TEAM_DIFFUSE,  /* the same, lit */
} scene_combine;

/* Gives channels(texture) * color, then 1 minus that if `invert`, then * multiply + add. */
typedef struct scene_layer {
    const char *texture; /* as authored, in any case and with either slash; "" reads as white */
    scene_mapping mapping;
    uint32_t uv_set;
    bool wrap_u, wrap_v; /* else clamp */
    bool invert;
    bool flipbook; /* on a particle, it shows one cell of the texture */
    scene_channels channels;
    scene_combine combine;
    scene_value color, multiply, add;
    scene_value uv_offset, uv_angle, uv_scale; /* pose_uv_transform joins them */
    /* Unless the exponent is 0, the result fades from `facing` to `grazing` times itself, by
     * pow(1 - |normal . view|, exponent). */
    struct {
        float exponent, facing, grazing;
    } fresnel;
} scene_layer;

typedef enum scene_blend {
    SCENE_BLEND_OPAQUE,
    SCENE_BLEND_ALPHA,
    SCENE_BLEND_ADD,
    SCENE_BLEND_ALPHA_ADD,
    SCENE_BLEND_MULTIPLY,
    SCENE_BLEND_MULTIPLY_2X,
} scene_blend;

typedef struct scene_material {
    const char *name;
    const scene_layer *layers[SCENE_LAYER_ROLES]; /* NULL where there is none */
    scene_blend blend;
    int32_t priority; /* among blended materials, the higher is drawn later */
    float alpha_test; /* an opacity below this is not drawn; 0 for no test */
    float shininess;  /* the specular exponent */
    float specular_scale, emissive_scale;
    bool two_sided, unshaded, casts_shadow;
    bool team_color; /* shows where the diffuse alpha is low; that alpha is then no opacity */
    bool vertex_color, vertex_alpha; /* whether the vertices' colour multiplies each */
} scene_material;

/* Geometry. */

typedef struct scene_vertex {
    float position[3]; /* in the bind pose */
    float normal[3];
    float tangent[4];           /* along U; cross(normal, tangent) * w runs along V */
    float uv[SCENE_UV_SETS][2]; /* V runs downwards */
    uint8_t color[4];           /* RGBA; white where the file has none */
    uint16_t bones[SCENE_INFLUENCES];
    uint8_t weights[SCENE_INFLUENCES]; /* they sum to 255 */
} scene_vertex;

/* One draw call. Front faces wind counter-clockwise. */
typedef struct scene_batch {
    uint32_t first_index, index_count;
    uint32_t material;
    scene_value visible; /* not drawn while 0 */
    scene_value opacity;
} scene_batch;

/* A bone that is turned to the viewer when drawn: X to the right, Y away and Z up. */
typedef struct scene_billboard {
    vec4s turn; /* a rotation that follows, for a bone with other axes */
    uint32_t bone;
    uint32_t axis; /* the one of its own, 0 to 2, that it turns about; SCENE_NONE to turn freely */
} scene_billboard;

/* A picture that is cast straight down, centred on the model. */
typedef struct scene_projection {
    const char *texture; /* NULL where there is none */
    float half_width, half_length;
    bool glows; /* it adds to what it falls on */
} scene_projection;

typedef struct scene_light {
    vec3s color; /* times its strength */
    float range; /* 0 where there is none */
    float cone;  /* half a spot's opening, in radians; 0 for any other */
} scene_light;

typedef struct scene {
    arena memory;
    const char *name;
    scene_bounds bounds; /* for picking and culling: as authored, or else the bind pose's */
    float forward;       /* where the model faces, in radians counter-clockwise from +X */

    const scene_vertex *vertices;
    const uint32_t *indices; /* into `vertices`, three to a triangle */
    const scene_batch *batches;
    const scene_material *materials;
    uint32_t vertex_count, index_count, batch_count, material_count;
    uint32_t uv_set_count;

    const scene_bone *bones;   /* at least one */
    const mat4s *inverse_bind; /* for each bone, from model space to its own */
    const scene_attachment *attachments;
    const scene_turret *turrets;
    uint32_t bone_count, attachment_count, turret_count;

    const struct scene_emitter *emitters; /* see scene/emitter.h */
    const scene_billboard *billboards;    /* by rising bone */
    uint32_t emitter_count, billboard_count;
    /* The first of each, at rest. Only a splat's or a light's actor shows them. */
    scene_projection projection;
    scene_light light;

    const vec4s *rest; /* each property's value where no track drives it */
    const scene_sequence *sequences;
    const scene_sequence *global_loops; /* always playing, beneath the sequence */
    uint32_t property_count, sequence_count, global_loop_count;
} scene;

/* An empty scene inside its own arena, for a format's conversion to fill; NULL without memory. */
scene *scene_new(void);
void scene_free(scene *model);

/* Around the vertices in the bind pose; zero if there are none. */
scene_bounds scene_measure(const scene *model);

/* Whether anything in it can move. */
bool scene_has_motion(const scene *model);

/* Into rising order. None may be NaN. */
void scene_sort_numbers(float *numbers, size_t count);

/* Whether that is its name or its title, in any letter case. "4.0" is a way to write "4". */
bool scene_sequence_is_named(const scene_sequence *sequence, const char *name);

/* The sequence that best fits `name`, in any letter case; SCENE_NONE if none has its first word.
 * A title counts as a name.
 *
 * The best has most of the wanted words and then fewest others, so "Walk Fast" falls back to
 * "Walk". A number, as in "Stand 01", asks for that variation. Between equals, `random` chooses
 * by their frequency; 0 takes the one of exactly that name, or else the first. */
uint32_t scene_find_sequence(const scene *model, const char *name, uint32_t random);
/* How well one sequence fits `name`, by those rules: higher is better, and 0 is not at all. */
int scene_sequence_fit(const scene_sequence *sequence, const char *name);

#endif
