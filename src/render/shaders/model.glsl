// One batch of a model, for many instances. material.c defines:
//   INFLUENCES    bones for each vertex; 0 for a still model, which has one matrix
//   LAYERS(X)     X(number, uv set, fade, channels, use) for each of LAYER_COUNT layers
//   BASE_COLOR, FINISH, and as 0 or 1: SHADED, VERTEX_COLOR, VERTEX_ALPHA, ALPHA_TEST

#define SLOTS (LAYER_COUNT > 0 ? LAYER_COUNT : 1)

VARYING vec3 light;
VARYING vec4 painted;
flat VARYING vec3 team;
flat VARYING vec4 tint;
VARYING vec4 lookups[SLOTS]; // u, v, bias, fade
flat VARYING vec4 gains[SLOTS];

#ifdef VERTEX

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 vertex_color;
layout(location = 3) in uvec4 bones;
layout(location = 4) in vec4 weights;
layout(location = 5) in ivec2 offsets; // into `instances`: the matrices, and the material's values
layout(location = 6) in vec2 uv0;
layout(location = 7) in vec2 uv1;
layout(location = 8) in vec2 uv2;
layout(location = 9) in vec2 uv3;

uniform samplerBuffer instances; // instances.c describes it
uniform mat4 to_clip;
uniform vec3 eye, toward_sun, sun, sky, ground;
uniform vec3 fresnels[SLOTS]; // exponent, facing, grazing

vec4 value(int number) {
    return texelFetch(instances, offsets.y + number);
}

mat3x4 matrix(uint number) {
    int at = offsets.x + 3 * int(number);
    return mat3x4(texelFetch(instances, at), texelFetch(instances, at + 1),
                  texelFetch(instances, at + 2));
}

float even(vec3 settings, float grazing) {
    return 1.0;
}

float fresnel(vec3 settings, float grazing) {
    return mix(settings.y, settings.z, pow(max(grazing, 1e-4), settings.x));
}

void prepare_layer(int number, vec2 uv, float fade, out vec4 gain, out vec4 lookup) {
    vec4 u_row = value(3 + 3 * number), v_row = value(4 + 3 * number);
    gain = value(2 + 3 * number);
    lookup = vec4(dot(u_row.xyz, vec3(uv, 1.0)), dot(v_row.xyz, vec3(uv, 1.0)), u_row.w, fade);
}

#define PREPARE(n, uv, fade, channels, use) prepare_layer(n, uv, fade(fresnels[n], grazing), gains[n], lookups[n]);

void main() {
#if INFLUENCES <= 1
    mat3x4 to_world = matrix(bones.x * uint(INFLUENCES));
#else
    mat3x4 to_world = matrix(bones.x) * weights.x;
    for (int i = 1; i < INFLUENCES; i++) {
        to_world += matrix(bones[i]) * weights[i];
    }
#endif
    vec3 place = vec4(position, 1.0) * to_world;
    vec3 outward = normalize(vec4(normal, 0.0) * to_world);
    gl_Position = to_clip * vec4(place, 1.0);

    light = mix(ground, sky, outward.z * 0.5 + 0.5) + sun * max(dot(outward, toward_sun), 0.0);
    painted = vertex_color;
    team = value(0).rgb;
    tint = value(1);
    float grazing = 1.0 - abs(dot(outward, normalize(eye - place)));
    LAYERS(PREPARE)
}

#else

uniform sampler2D textures[SLOTS];
uniform float alpha_test, emissive_scale;
out vec4 result;

vec3 lighting, color;
float opacity;

vec4 white(vec4 texel) { return vec4(1.0); }
vec4 rgb(vec4 texel) { return vec4(texel.rgb, 1.0); }
vec4 rgba(vec4 texel) { return texel; }
vec4 alpha(vec4 texel) { return texel.aaaa; }
vec4 red(vec4 texel) { return texel.rrrr; }
vec4 green(vec4 texel) { return texel.gggg; }
vec4 blue(vec4 texel) { return texel.bbbb; }

void diffuse(vec4 layer) { color *= layer.rgb; opacity *= layer.a; }
void diffuse_over_team(vec4 layer) { color *= mix(team, layer.rgb, min(layer.a, 1.0)); }
void multiply(vec4 layer) { color *= layer.rgb; }
void multiply_twice(vec4 layer) { color *= 2.0 * layer.rgb; }
void add(vec4 layer) { color += layer.rgb * layer.a * emissive_scale; }
void add_opaque(vec4 layer) { color += layer.rgb * emissive_scale; }
void cover(vec4 layer) { color = mix(color, layer.rgb, layer.a); }
void add_team(vec4 layer) { color += team * layer.a * emissive_scale; }
void add_lit_team(vec4 layer) { color += team * layer.a * lighting; }
void mask(vec4 layer) { opacity *= layer.a; }

const vec3 plain = vec3(1.0), black = vec3(0.0);
#define stand_in mix(vec3(0.8), team, 0.7)

vec4 solid() { return vec4(color, tint.a); }
vec4 translucent() { return vec4(color, tint.a * opacity); }
vec4 darkening() { return vec4(mix(vec3(1.0), color, tint.a * opacity), 1.0); }
vec4 modulating() { return vec4(mix(vec3(0.5), color, tint.a * opacity), 1.0); }

#define APPLY(n, uv, fade, channels, use) use((channels(texture(textures[n], lookups[n].xy)) * gains[n] + lookups[n].z) * lookups[n].w);

void main() {
    lighting = SHADED == 1 ? light : vec3(1.0);
    color = BASE_COLOR * lighting * (VERTEX_COLOR == 1 ? painted.rgb : vec3(1.0));
    opacity = VERTEX_ALPHA == 1 ? painted.a : 1.0;
    LAYERS(APPLY)
#if ALPHA_TEST
    if (opacity < alpha_test) {
        discard;
    }
#endif
    color *= tint.rgb;
    result = FINISH();
}

#endif
