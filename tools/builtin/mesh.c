#include "mesh.h"

#include <cglm/struct.h>

#include "noise.h"

enum {
    MOST_RINGS = 5,
    MOST_SIDES = 16,
};

/* A ring's share of the shape's width and height. */
typedef struct ring {
    float width, height;
} ring;

typedef struct shape {
    const char *name;
    int sides;
    bool staggered; /* every other ring is turned by half a side, which gives triangular facets */
    int ring_count;
    ring rings[MOST_RINGS];
} shape;

static const shape shapes[] = {
    {"box", 4, false, 2, {{1, 0}, {1, 1}}},
    {"prism", 6, false, 2, {{1, 0}, {1, 1}}},
    {"cone", 6, false, 2, {{1, 0}, {0, 1}}},
    {"crystal", 5, false, 3, {{0.65F, 0}, {1, 0.7F}, {0, 1}}},
    {"boulder", 5, true, 3, {{0.9F, 0}, {1, 0.5F}, {0.55F, 1}}},
    {"dome", 8, false, 3, {{1, 0}, {0.85F, 0.6F}, {0.42F, 1}}},
    {"ball", 6, true, 4, {{0.5F, -0.5F}, {1, -0.17F}, {0.95F, 0.22F}, {0.45F, 0.5F}}},
    {"gem", 4, false, 3, {{0, -0.5F}, {1, 0}, {0, 0.5F}}},
};

typedef struct outline {
    int count;
    vec3s points[MOST_SIDES];
} outline;

bool mesh_is_shape(const char *keyword) {
    return FIND_IN_TABLE(shapes, keyword) >= 0;
}

versors mesh_rotation(vec3s turn) {
    const versors x = glms_quatv(glm_rad(turn.x), GLMS_XUP);
    const versors y = glms_quatv(glm_rad(turn.y), GLMS_YUP);
    const versors z = glms_quatv(glm_rad(turn.z), GLMS_ZUP);
    return glms_quat_mul(z, glms_quat_mul(y, x));
}

/* With `to`, the line's Z axis is tipped over to point there. */
static mat4s frame_of(const statement *line) {
    mat4s frame = glms_translate_make(line->at);
    if (!isnan(line->to.x)) {
        const vec3s along = glms_normalize(glms_vec3_sub(line->to, line->at));
        frame = glms_quat_rotate(frame, glms_quat_from_vecs(GLMS_ZUP, along));
    }
    return glms_quat_rotate(frame, mesh_rotation(line->turn));
}

mat4s mesh_placement(const statement *line) {
    return glms_scale(frame_of(line), line->size);
}

/* A rectangle, with its corners cut off by `bevel`. */
static outline rectangle(float half_x, float half_y, float bevel) {
    outline out = {0};
    for (int corner = 0; corner < 4; corner++) {
        const float x = corner == 0 || corner == 3 ? 1 : -1;
        const float y = corner < 2 ? 1 : -1;
        for (int cut = 0; cut < (bevel > 0 ? 2 : 1); cut++) {
            const float cut_x = (corner + cut) % 2 ? bevel : 0;
            out.points[out.count++] =
                (vec3s){{x * (half_x - cut_x), y * (half_y - (bevel - cut_x))}};
        }
    }
    return out;
}

/* Unturned, one side faces forward. */
static outline polygon(float half_x, float half_y, int sides, float turn_in_sides) {
    outline out = {sides};
    for (int i = 0; i < sides; i++) {
        const float angle = 2 * GLM_PIf * (i + 0.5F + turn_in_sides) / sides;
        out.points[i] = (vec3s){{half_x * sinf(angle), -half_y * cosf(angle)}};
    }
    return out;
}

/* Ring `index` in model space. With a bevel, the top ring comes twice: lowered, then narrowed. */
static outline outline_of(const shape *kind, const statement *line, int index, uint32_t seed) {
    const int last = kind->ring_count - 1;
    const ring at = kind->rings[MIN_OF(index, last)];
    const float length = isnan(line->to.x) ? line->size.z : glms_vec3_distance(line->at, line->to);
    const float width = at.width * glm_lerp(1, line->taper, at.height) / 2;
    const float inset = index > last ? line->bevel : 0;
    const float half_x = line->size.x * width - inset;
    const float half_y = line->size.y * width - inset;
    const float z = at.height * length - (index == last ? line->bevel : 0);
    const int sides = line->sides > 0 ? (int)line->sides : kind->sides;

    outline out = kind == &shapes[0]
                      ? rectangle(half_x, half_y, line->bevel - inset / 2)
                      : polygon(half_x, half_y, sides, kind->staggered ? index / 2.0F : 0);
    const mat4s frame = frame_of(line);
    for (int i = 0; i < out.count; i++) {
        const int32_t key = index * MOST_SIDES + (at.width > 0 ? i : 0);
        const vec3s point = {{
            out.points[i].x + line->lean.x * at.height +
                noise_at(seed, key, 0) * line->rough * line->size.x / 2,
            out.points[i].y + line->lean.y * at.height +
                noise_at(seed, key, 1) * line->rough * line->size.y / 2,
            z + (index > 0 ? noise_at(seed, key, 2) * line->rough * length / 2 : 0),
        }};
        out.points[i] = glms_mat4_mulv3(frame, point, 1);
    }
    return out;
}

/* Leaves out what has no area, as at a cone's tip, and what lies under the ground. */
static void add_triangle(mesh *out, arena *memory, float ground, vec3s a, vec3s b, vec3s c) {
    const float area = glms_vec3_norm(glms_cross(glms_vec3_sub(b, a), glms_vec3_sub(c, a)));
    if (area > 1e-6F && fmaxf(a.z, fmaxf(b.z, c.z)) > ground) {
        (void)ARRAY_PUSH(memory, out, (triangle){{a, b, c}});
    }
}

/* Lighter towards the top, and on a rough shape a little different on every facet. */
static void shade(triangle *part, uint32_t count, float rough, uint32_t seed) {
    float low = FLT_MAX;
    float high = -FLT_MAX;
    for (uint32_t i = 0; i < count * 3; i++) {
        low = fminf(low, part[i / 3].corners[i % 3].z);
        high = fmaxf(high, part[i / 3].corners[i % 3].z);
    }
    for (uint32_t i = 0; i < count * 3; i++) {
        const float rise = glm_percent(low - 1e-4F, high, part[i / 3].corners[i % 3].z);
        part[i / 3].light[i % 3] = glm_clamp_zo(rise + noise_at(seed, (int32_t)i / 3, 3) * rough);
    }
}

void mesh_add_shape(mesh *out, arena *memory, const statement *line, float ground, uint32_t seed) {
    const shape *kind = &shapes[FIND_IN_TABLE(shapes, line->keyword)];
    const uint32_t first = out->count;
    outline below = outline_of(kind, line, 0, seed);
    for (int i = 2; i < below.count; i++) {
        add_triangle(out, memory, ground, below.points[0], below.points[i], below.points[i - 1]);
    }
    for (int index = 1; index < kind->ring_count + (line->bevel > 0); index++) {
        const outline above = outline_of(kind, line, index, seed);
        for (int i = 0; i < above.count; i++) {
            const int next = (i + 1) % above.count;
            add_triangle(out, memory, ground, below.points[i], below.points[next], above.points[i]);
            add_triangle(out, memory, ground, below.points[next], above.points[next],
                         above.points[i]);
        }
        below = above;
    }
    for (int i = 2; i < below.count; i++) {
        add_triangle(out, memory, ground, below.points[0], below.points[i - 1], below.points[i]);
    }
    if (out->count > first) {
        shade(out->items + first, out->count - first, line->rough, seed);
    }
}

void mesh_add_copy(mesh *out, arena *memory, mesh source, mat4s transform) {
    const bool mirrors = glms_mat4_det(transform) < 0;
    for (uint32_t i = 0; i < source.count; i++) {
        triangle copy = source.items[i];
        for (int corner = 0; corner < 3; corner++) {
            const int from = mirrors ? 2 - corner : corner;
            copy.corners[corner] = glms_mat4_mulv3(transform, source.items[i].corners[from], 1);
            copy.light[corner] = source.items[i].light[from];
        }
        (void)ARRAY_PUSH(memory, out, copy);
    }
}
