#include "render/terrain_shade.h"

float surface_height(const render_terrain_desc *land, float x, float y) {
    x = x > 0 ? MIN_OF(x, (float)land->width) : 0;
    y = y > 0 ? MIN_OF(y, (float)land->height) : 0;
    const uint32_t column = MIN_OF((uint32_t)x, land->width - 1);
    const uint32_t row = MIN_OF((uint32_t)y, land->height - 1);
    const float *below = land->heights + (size_t)row * (land->width + 1) + column;
    const float *above = below + land->width + 1;
    float a = below[0], b = below[1], c = above[0], d = above[1];
    if (a == b && c == d && a == c) {
        return a;
    }
    float across = x - (float)column;
    const float up = y - (float)row;
    if (fabsf(a - d) > fabsf(b - c)) { /* mirror the cell, so that its contour runs from a to d */
        a = below[1], b = below[0], c = above[1], d = above[0];
        across = 1 - across;
    }
    const float third = across > up ? b : c;
    const float height = a + (third - a) * MAX_OF(across, up) + (d - third) * MIN_OF(across, up);
    const float low = MIN_OF(MIN_OF(a, d), third), high = MAX_OF(MAX_OF(a, d), third);
    if (high - low <= STEEP_DROP) {
        return height;
    }
    return blend(low, high, ease(0.25F, 0.7F, (height - low) / (high - low)));
}

static float distance_outside(ground_area area, vec3s spot) {
    const float across = MAX_OF(area.left - spot.x, spot.x - area.right);
    const float along = MAX_OF(area.bottom - spot.y, spot.y - area.top);
    return MAX_OF(across, along);
}

shade shade_of_place(const render_terrain_desc *land, vec3s spot) {
    const float rise = spot.z - land->usual_height;
    const float tone = CLAMP(rise, -4.0F, 3.0F);
    const float depth = 0.85F * ease(-2.5F, -11, rise);
    const float outside = 0.5F * ease(-0.2F, 0.8F, distance_outside(land->lit_area, spot));
    /* The rim melts into the background, but never at the lit area's cost. */
    const ground_area whole = {0, 0, (float)land->width, (float)land->height};
    const float rim = 2 * outside * ease(-5, 0, distance_outside(whole, spot));
    return (shade){
        .light = {{0.97F + 0.06F * tone, 0.97F + 0.053F * tone, 0.97F + 0.04F * tone}},
        .haze = 1 - (1 - depth) * (1 - outside) * (1 - rim),
    };
}

/* From 0 in full sun to 1 in full shadow; the edge softens with distance. */
static float shadow_at(const render_terrain_desc *land, vec3s spot) {
    static const float distances[] = {0.4F, 0.7F, 1,    1.3F, 1.6F, 1.9F, 2.2F, 2.6F,
                                      3,    3.5F, 4.2F, 5,    6,    7.5F, 9,    11};
    float shadow = 0;
    for (size_t i = 0; i < COUNT_OF(distances); i++) {
        const vec3s ray = glms_vec3_muladds(land->light.toward_sun, distances[i], spot);
        /* The ray sags, which lengthens shadows and lets low walls cast them. */
        const float buried = surface_height(land, ray.x, ray.y) - ray.z + 0.12F * distances[i];
        const float here = saturate(buried / (0.3F + 0.25F * distances[i]));
        shadow = MAX_OF(shadow, here);
    }
    return shadow;
}

/* From 0 under an open sky to 1 at the bottom of a shaft. A steady slope hides next to nothing. */
static float occlusion_at(const render_terrain_desc *land, vec3s spot) {
    static const float directions[][2] = {{1, 0}, {0.707F, 0.707F}, {0, 1}, {-0.707F, 0.707F}};
    static const float distances[] = {0.9F, 2.2F};
    const size_t count = COUNT_OF(directions) * COUNT_OF(distances);
    float hidden = 0;
    for (size_t i = 0; i < count; i++) {
        const float distance = distances[i / COUNT_OF(directions)];
        const float x = directions[i % COUNT_OF(directions)][0] * distance;
        const float y = directions[i % COUNT_OF(directions)][1] * distance;
        const float hollow = surface_height(land, spot.x + x, spot.y + y) +
                             surface_height(land, spot.x - x, spot.y - y) - 2 * spot.z;
        hidden += CLAMP(hollow / (distance + 1), -0.25F, 1.0F); /* a brink catches extra light */
    }
    return hidden / (float)count;
}

vec3s light_on_facet(const render_light *light, vec3s normal) {
    const vec3s ambient = glms_vec3_lerp(light->ground, light->sky, normal.z * 0.5F + 0.5F);
    return glms_vec3_muladds(light->sun, saturate(glms_vec3_dot(normal, light->toward_sun)),
                             ambient);
}

shade shade_of_ground(const render_terrain_desc *land, float x, float y) {
    const vec3s spot = {{x, y, surface_height(land, x, y)}};
    const vec3s open = glms_vec3_adds(light_on_facet(&land->light, GLMS_ZUP), FLT_EPSILON);
    const vec3s shadowed = glms_vec3_lerp(GLMS_VEC3_ONE, glms_vec3_div(land->light.sky, open),
                                          0.75F * shadow_at(land, spot));
    /* Broad patches hide the repeat of the textures. */
    const float patches =
        0.045F * noise_smooth((x + CHUNK_CELLS) / 7, (y + CHUNK_CELLS) / 7, 256, 1);
    shade result = shade_of_place(land, spot);
    result.light = glms_vec3_scale(glms_vec3_mul(result.light, shadowed),
                                   1 + patches - 0.5F * occlusion_at(land, spot));
    return result;
}
