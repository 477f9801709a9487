/* Draws frames with OpenGL 3.3 into whichever framebuffer is bound. Z is up.
 *
 * A renderer belongs to the context that is current when it is made, which must be current for
 * every call. A frame is render_begin, any render_add_ calls in any order, and render_end. */
#ifndef RENDER_RENDER_H
#define RENDER_RENDER_H

#include "image/image.h"
#include "scene/effects.h"
#include "vfs/vfs.h"

typedef struct renderer renderer;
typedef struct render_model render_model;

renderer *renderer_new(thaw_error *error);
/* Frees its models too. Free terrains first. */
void renderer_free(renderer *drawer);

/* Uploads a scene, which must outlive the renderer. Textures are read from `files` (or NULL) during
 * the call, and shared by path between models. Each that cannot be had is one finding,
 * "missing-texture" or "bad-texture", and its surfaces show the team's colour instead. */
const render_model *render_model_new(renderer *drawer, const scene *source, const vfs *files,
                                     thaw_findings *findings, thaw_error *error);

/* Where splats and pictures are read from, when each is first drawn. Both are borrowed. A file that
 * cannot be had is one finding, as above, and is drawn as nothing. */
void render_set_assets(renderer *drawer, const vfs *files, thaw_findings *findings);

typedef struct render_light {
    vec3s toward_sun; /* of length 1 */
    vec3s sun;        /* the colour of its light, where 1 shows a surface as painted */
    vec3s sky;        /* the ambient light on what faces up */
    vec3s ground;     /* and on what faces down */
} render_light;

/* A warm sun behind the left shoulder of a camera that looks along +Y. */
render_light render_daylight(void);

typedef struct render_view {
    uint32_t width, height; /* in pixels */
    mat4s view, projection;
    render_light light;
    rgba background;
    double time;  /* in ms; it moves the water */
    bool shadows; /* opaque batches shade the ground and each other, and are drawn twice for it */
} render_view;

typedef enum render_occlusion {
    RENDER_OCCLUSION_NONE,
    RENDER_OCCLUSION_SHOW, /* a silhouette in its team's colour, where one that hides is in front */
    RENDER_OCCLUSION_HIDE,
} render_occlusion;

typedef struct render_instance {
    mat4s world;
    const render_model *model;
    pose_request pose;
    /* Particles and ribbons follow from `pose` alone. A trail, which may be NULL, leaves them
     * behind an instance that moves or changes sequence. */
    const effect_trail *trail;
    rgba team;
    rgba tint;  /* multiplies colour and opacity; all zero reads as opaque white */
    bool still; /* ignore `pose` and show the first moment of Stand, which costs no posing */
    bool skip_effects;
    uint8_t occlusion; /* render_occlusion */
} render_instance;

/* It lights models and the ground. Of those in view, the few that reach nearest the eye count. */
typedef struct render_lamp {
    vec3s position, direction;
    vec3s color;
    float range;
    float cone; /* half its opening, in radians; 0 shines all round */
} render_lamp;

/* A picture on the ground, under the decals and over earlier splats. Unturned, its top is north. */
typedef struct render_splat {
    const char *texture; /* an asset path */
    float x, y, angle;
    float half_width, half_length;
    rgba tint;
    bool glows; /* it adds to the ground's colour */
} render_splat;

typedef enum render_decal_shape {
    RENDER_DECAL_RING,
    RENDER_DECAL_DASHED_RING,
    RENDER_DECAL_BLOB, /* a disc that fades towards its rim: in black, a shadow */
} render_decal_shape;

/* Lies on the frame's terrain, or at height 0 without one. Later decals cover earlier ones. */
typedef struct render_decal {
    render_decal_shape shape;
    float x, y, radius;
    float thickness; /* of a ring, inwards from `radius` */
    float angle;     /* turns the dashes, in radians */
    rgba color;
} render_decal;

/* In pixels from the top left corner, over everything else and over earlier rectangles. */
typedef struct render_rectangle {
    float x, y, width, height;
    float outline; /* the thickness of its border; 0 fills it */
    rgba color;
    float corner; /* the radius that rounds its corners */
} render_rectangle;

/* In pixels; it keeps its order with the rectangles, and shares their draw call. */
typedef struct render_picture {
    const char *name; /* an asset path; with `pixels`, any name of the caller's own */
    float x, y, width, height;
    rgba tint;           /* multiplies colour and opacity; all zero reads as opaque white */
    const image *pixels; /* may be NULL; read when they are new, or `revision` has changed */
    uint32_t revision;
} render_picture;

/* A model's head, or all of it if it names none, over whatever was added to the screen before. */
typedef struct render_portrait {
    render_instance instance; /* its `world` is ignored */
    float x, y, width, height;
} render_portrait;

/* In the world, with round ends. It keeps its order with the rectangles. */
typedef struct render_line {
    vec3s from, to;
    float width; /* in pixels */
    rgba color;
    bool on_top; /* shows through whatever is in front of it */
} render_line;

/* Level ground for a model to stand on: a disc that fades into the background towards its rim.
 * It takes shadows but hides nothing. A frame has one at most. */
typedef struct render_floor {
    vec3s middle;
    float radius;
    rgba color;
} render_floor;

typedef struct render_counts {
    uint32_t draw_calls, triangles;
    uint32_t instances_drawn, instances_culled, instances_posed;
    uint32_t chunks_drawn, chunks_painted; /* of the terrain */
} render_counts;

void render_begin(renderer *drawer, const render_view *view);
/* These copy what they are given. If memory runs out, render_end says so. */
void render_add_instance(renderer *drawer, const render_instance *instance);
void render_add_floor(renderer *drawer, const render_floor *floor);
void render_add_decal(renderer *drawer, const render_decal *decal);
void render_add_splat(renderer *drawer, const render_splat *splat);
void render_add_lamp(renderer *drawer, const render_lamp *lamp);
/* False if there is no such picture, so that the caller can draw something else. */
bool render_add_picture(renderer *drawer, const render_picture *picture);
void render_add_portrait(renderer *drawer, const render_portrait *portrait);
void render_add_rectangle(renderer *drawer, const render_rectangle *rectangle);
void render_add_line(renderer *drawer, const render_line *line);
/* A line between two pixels. */
void render_add_stroke(renderer *drawer, vec2s from, vec2s to, float width, rgba color);
/* Where a point falls in the frame that has begun; false if it is out of view. */
bool render_project(const renderer *drawer, vec3s point, vec2s *pixel);
bool render_end(renderer *drawer, thaw_error *error);

/* These describe the frame that ended last. Read it before swapping a window's buffers. */
render_counts render_get_counts(const renderer *drawer);
bool render_read_pixels(const renderer *drawer, arena *memory, image *out, thaw_error *error);
bool render_save_png(const renderer *drawer, const char *path, thaw_error *error);

#endif
