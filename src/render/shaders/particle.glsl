// Particles and ribbons. particles.c defines:
//   LAYERS(X)  X(number, coordinates, channels, use, combine) for each layer
//   BLEND, and as 0 or 1: BASE (the colour before any layer), TEAM_UNDER, SHADED, RIBBON, STAND_IN

VARYING vec2 uv, cell_uv;
VARYING vec4 painted;
flat VARYING vec3 team;

#ifdef VERTEX

layout(location = 0) in vec3 corner_position;
layout(location = 1) in vec2 corner_uv;
layout(location = 2) in vec2 corner_cell_uv;
layout(location = 3) in vec4 corner_color;
layout(location = 4) in vec4 corner_team;
uniform mat4 to_clip;

void main() {
    gl_Position = to_clip * vec4(corner_position, 1.0);
    uv = corner_uv;
    cell_uv = corner_cell_uv;
    painted = corner_color;
    team = corner_team.rgb;
}

#else

// scene.h's scene_channels, scene_combine and scene_blend.
const int NO_TEXTURE = -1, RGB = 0, RGBA = 1, ALPHA = 2, RED = 3, GREEN = 4;
const int MULTIPLY = 0, MULTIPLY_2X = 1, ADD = 2, ADD_OPAQUE = 3, MIX = 4;
const int BLEND_MULTIPLY = 4, BLEND_MULTIPLY_2X = 5;

uniform sampler2D texture0, texture1, texture2, texture3, texture4;
uniform vec4 values[15]; // for each layer: gain; the U row of its transform, and its bias; the V row
uniform vec3 daylight;
uniform float alpha_test, emissive_scale;
out vec4 result;

vec3 color;
float opacity = 1.0;

vec4 read_layer(sampler2D image, int number, vec2 at, int channels) {
    vec4 u_row = values[3 * number + 1], v_row = values[3 * number + 2];
    vec4 texel = channels == NO_TEXTURE
        ? vec4(1.0) : texture(image, vec2(dot(u_row.xyz, vec3(at, 1.0)), dot(v_row.xyz, vec3(at, 1.0))));
    texel = channels == RGB ? vec4(texel.rgb, 1.0) : channels <= RGBA ? texel
          : channels == ALPHA ? texel.aaaa : channels == RED ? texel.rrrr
          : channels == GREEN ? texel.gggg : texel.bbbb;
    return texel * values[3 * number] + u_row.w;
}

void diffuse(vec4 layer, int combine) {
    color *= TEAM_UNDER == 1 ? mix(team, layer.rgb, min(layer.a, 1.0)) : layer.rgb;
    opacity *= TEAM_UNDER == 1 ? 1.0 : layer.a;
}

void glow(vec4 layer, int combine) {
    color = combine == MULTIPLY ? color * layer.rgb
          : combine == MULTIPLY_2X ? color * layer.rgb * 2.0
          : combine == MIX ? mix(color, layer.rgb, layer.a)
          : combine == ADD ? color + layer.rgb * layer.a * emissive_scale
          : combine == ADD_OPAQUE ? color + layer.rgb * emissive_scale
          : color + team * layer.a * emissive_scale;
}

void mask(vec4 layer, int combine) {
    opacity *= layer.a;
}

#define APPLY(n, at, channels, use, combine) use(read_layer(texture##n, n, at, channels), combine);

void main() {
    color = float(BASE) * (SHADED == 1 ? daylight : vec3(1.0));
    LAYERS(APPLY)
#if STAND_IN
    float inside = max(1.0 - 2.0 * (RIBBON == 1 ? abs(uv.x - 0.5) : length(uv - 0.5)), 0.0);
    color = min(color, 1.0) * 0.7; // dim, since they are stacked by the hundred
    opacity = min(opacity, 1.0) * 0.5 * smoothstep(0.0, 1.0, inside) * inside;
#else
    if (opacity * painted.a < alpha_test) {
        discard;
    }
#endif
    color *= painted.rgb;
    opacity = clamp(opacity * painted.a, 0.0, 1.0);
    result = BLEND == BLEND_MULTIPLY ? vec4(mix(vec3(1.0), color, opacity), 1.0)
           : BLEND == BLEND_MULTIPLY_2X ? vec4(mix(vec3(0.5), color, opacity), 1.0)
           : vec4(color, opacity);
}

#endif
