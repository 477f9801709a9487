/* The game's lights are made for tone mapping, gloss and two more lamps. Taken as they are, many
 * would be black or glaring, so this keeps their direction and mood within a readable range. */
#include "client/terrain/light.h"

#include <cglm/struct.h>

static const float usual_exposure = 1.5F;
static const float dimmest = 0.7F, brightest = 1.06F;           /* level ground, against daylight */
static const float least_ambient = 0.48F, most_ambient = 0.62F; /* its share of that */
static const float lowest_sun = 0.55F, highest_sun = 0.85F;     /* sines */
static const float most_tint = 0.3F; /* how far a channel may stray from grey */

static float luminance(vec3s color) {
    return glms_vec3_dot(color, (vec3s){{0.3F, 0.59F, 0.11F}});
}

static vec3s color_or(const float color[3], vec3s otherwise) {
    const vec3s own = {{color[0], color[1], color[2]}};
    return luminance(own) > 1e-4F ? own : otherwise;
}

/* Between the colour's hue and the daylight's, with a luminance of 1. */
static vec3s tempered_hue(vec3s color, vec3s daylight) {
    const vec3s hue = glms_vec3_lerp(glms_vec3_divs(daylight, luminance(daylight)),
                                     glms_vec3_divs(color, luminance(color)), 0.7F);
    const vec3s tint = glms_vec3_subs(hue, 1);
    const float strongest = fmaxf(glms_vec3_max(glms_vec3_abs(tint)), most_tint);
    return glms_vec3_muladds(tint, most_tint / strongest, GLMS_VEC3_ONE);
}

static vec3s toward_sun(const float direction[3], vec3s otherwise) {
    const float level = hypotf(direction[0], direction[1]);
    if (level < 1e-4F) {
        return otherwise;
    }
    const float rise =
        glm_clamp(-direction[2] / hypotf(level, direction[2]), lowest_sun, highest_sun);
    const float scale = -sqrtf(1 - rise * rise) / level;
    return (vec3s){{direction[0] * scale, direction[1] * scale, rise}};
}

render_light terrain_light(const light_look *look) {
    const render_light day = render_daylight();
    const vec3s key = color_or(look->key, day.sun), ambient = color_or(look->ambient, day.sky);
    const vec3s toward = toward_sun(look->direction, day.toward_sun);
    if (look->exposure <= 0 && glms_vec3_eqv(key, day.sun) && glms_vec3_eqv(ambient, day.sky) &&
        glms_vec3_eqv(toward, day.toward_sun)) {
        return day;
    }
    const float by_day = luminance(day.sky) + luminance(day.sun) * day.toward_sun.z;
    const float authored = luminance(ambient) + luminance(key) * toward.z;
    const float exposure = look->exposure > 0 ? look->exposure / usual_exposure : 1;
    const float level = by_day * glm_clamp(sqrtf(authored * exposure / by_day), dimmest, brightest);
    const float share = glm_clamp(luminance(ambient) / authored, least_ambient, most_ambient);
    const vec3s sky = glms_vec3_scale(tempered_hue(ambient, day.sky), level * share);
    const vec3s sun = glms_vec3_scale(tempered_hue(key, day.sun), level * (1 - share) / toward.z);
    /* A sun that faces the camera leaves every wall in view to the light from below. */
    const float backlit = glm_clamp_zo(toward.y + 0.4F);
    return (render_light){toward, sun, sky,
                          glms_vec3_muladds(sun, 0.55F * backlit, glms_vec3_scale(sky, 0.65F))};
}
