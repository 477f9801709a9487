// One batch of a model, for many instances. material.c defines:
//   INFLUENCES    bones for each vertex; 0 for a still model, which has one matrix
//   LAYERS(X)     X(number, uv set, fade, mapping, channels, use, strength, whether it follows
//                 the lighting) for each of LAYER_COUNT layers
//   BASE_COLOR, FINISH, and as 0 or 1: SHADED, PER_PIXEL, TWO_SIDED, VERTEX_COLOR, VERTEX_ALPHA,
//   ALPHA_TEST
// With DEPTH_ONLY it draws into the shadow map, and with SILHOUETTE in the team's colour alone.
// Otherwise LAMPS is the most lamps that a frame may have.
// With BY_VERTEX the layers are applied at each vertex, in sun and in shade, and a pixel only chooses.

#define SLOTS (LAYER_COUNT > 0 ? LAYER_COUNT : 1)

#ifdef BY_VERTEX
VARYING vec4 in_sun;
VARYING vec3 in_shade;
#define SMOOTH
#define FLAT
#else
#define SMOOTH VARYING
#define FLAT flat VARYING
#endif

#if PER_PIXEL
VARYING vec3 smooth_normal, toward_eye;
VARYING vec4 smooth_tangent;
#else
SMOOTH vec2 smooth_facing; // how much it faces the sun, and the sky
#endif
SMOOTH vec4 painted;
SMOOTH vec3 from_lamps;
FLAT vec3 team;
FLAT vec4 tint;

// Apart rather than in arrays, so that the linker drops whatever is not read.
#define DECLARE(n, uv, fade, mapping, channels, use, strength, late) SMOOTH vec4 lookup##n; FLAT vec4 gain##n;
LAYERS(DECLARE) // a lookup is u, v, bias and fade

uniform vec3 toward_sun;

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
layout(location = 10) in vec4 tangent;

uniform samplerBuffer instances; // instances.c describes it
uniform mat4 to_clip;
uniform vec3 eye;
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

#define PREPARE(n, uv, fade, mapping, channels, use, strength, late) prepare_layer(n, uv, fade(fresnels[n], grazing), gain##n, lookup##n);

void place_vertex() {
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

    find_shadow(place, outward);
#if PER_PIXEL
    smooth_normal = outward;
    smooth_tangent = vec4(vec4(tangent.xyz, 0.0) * to_world, tangent.w);
    toward_eye = eye - place;
#else
    smooth_facing = vec2(dot(outward, toward_sun), outward.z);
#endif
    from_lamps = vec3(0.0);
#ifdef LAMPS
    // A fixed count unrolls, and the software renderer is slow to index uniforms by a variable.
    for (int i = 0; i < LAMPS; i++) {
        if (i < lamp_count) {
            from_lamps += lamp_colors[i] * lamplight(lamp_places[i], lamp_aims[i], place, outward);
        }
    }
#endif
    painted = vertex_color;
    team = value(0).rgb;
    tint = value(1);
    float grazing = 1.0 - abs(dot(outward, normalize(eye - place)));
    LAYERS(PREPARE)
}

#endif

#if defined(VERTEX) == defined(BY_VERTEX)

#define by_uv_sampler sampler2D
#define by_sphere_sampler sampler2D
#define by_cube_sampler samplerCube
#define DECLARE_TEXTURE(n, uv, fade, mapping, channels, use, strength, late) uniform mapping##_sampler texture##n;
LAYERS(DECLARE_TEXTURE)

uniform mat4 to_view;
uniform vec3 sun, sky, ground;
uniform float alpha_test, emissive_scale, specular_scale, shininess;

vec3 color, lighting = vec3(1.0), direct = vec3(0.0), openness = vec3(1.0), reflectance = vec3(1.0);
float opacity, gloss = 1.0;

vec2 by_uv(vec2 uv) { return uv; }

#if PER_PIXEL

vec3 outward;

vec3 by_cube(vec2 uv) { return reflect(-normalize(toward_eye), outward); }

vec2 by_sphere(vec2 uv) {
    vec3 halfway = normalize(mat3(to_view) * by_cube(uv) + vec3(0.0, 0.0, 1.0001));
    return halfway.xy * vec2(0.5, -0.5) + 0.5;
}

// Converted models often have no tangents, and then nothing bends.
void bend(vec4 layer) {
    vec3 along_v = cross(smooth_normal, smooth_tangent.xyz);
    along_v *= inversesqrt(max(dot(along_v, along_v), 1e-20));
    vec2 slope = layer.xy * 2.0 - 1.0;
    outward = normalize(cross(along_v, smooth_normal) * slope.x + along_v * smooth_tangent.w * slope.y +
                        outward * sqrt(max(1.0 - dot(slope, slope), 0.01)));
}

void highlight(vec4 layer) {
    float aim = max(dot(outward, normalize(normalize(toward_eye) + toward_sun)), 1e-4);
    float rise = clamp(dot(outward, toward_sun) * 4.0, 0.0, 1.0);
    color += layer.rgb * direct * (pow(aim, max(shininess * gloss, 1.0)) * specular_scale * rise);
}

#endif

vec4 white(vec4 texel) { return vec4(1.0); }
vec4 rgb(vec4 texel) { return vec4(texel.rgb, 1.0); }
vec4 rgba(vec4 texel) { return texel; }
vec4 alpha(vec4 texel) { return texel.aaaa; }
vec4 red(vec4 texel) { return texel.rrrr; }
vec4 green(vec4 texel) { return texel.gggg; }
vec4 blue(vec4 texel) { return texel.bbbb; }
vec4 normal_ag(vec4 texel) { return texel.agbr; }

void diffuse(vec4 layer) { color *= layer.rgb; opacity *= layer.a; }
void diffuse_over_team(vec4 layer) { color *= mix(team, layer.rgb, min(layer.a, 1.0)); }
void occlude(vec4 layer) { openness = layer.rgb; }
void polish(vec4 layer) { gloss = layer.a * layer.a; }
void mask_environment(vec4 layer) { reflectance = layer.rgb * layer.a; }
void mask(vec4 layer) { opacity *= layer.a; }

// How much of an addition arrives, and how much of the layer's whole effect.
vec3 boost, share;
void whole() { boost = share = vec3(1.0); }
void glowing() { boost = vec3(emissive_scale); share = vec3(1.0); }
void reflected() { boost = reflectance; share = min(reflectance, 1.0); }

void multiply(vec4 layer) { color *= mix(vec3(1.0), layer.rgb, share); }
void multiply_twice(vec4 layer) { multiply(2.0 * layer); }
void add(vec4 layer) { color += layer.rgb * layer.a * boost; }
void add_opaque(vec4 layer) { color += layer.rgb * boost; }
void cover(vec4 layer) { color = mix(color, layer.rgb, layer.a * share); }
void add_team(vec4 layer) { color += team * layer.a * boost; }
void add_lit_team(vec4 layer) { color += team * layer.a * lighting * share; }

const vec3 plain = vec3(1.0), black = vec3(0.0);
#define stand_in mix(vec3(0.8), team, 0.7)

vec4 solid() { return vec4(color, tint.a); }
vec4 translucent() { return vec4(color, tint.a * opacity); }
vec4 darkening() { return vec4(mix(vec3(1.0), color, tint.a * opacity), 1.0); }
vec4 modulating() { return vec4(mix(vec3(0.5), color, tint.a * opacity), 1.0); }

void illuminate(vec2 facing, float sunlit) {
    direct = sun * sunlit;
    lighting = mix(ground, sky, facing.y * 0.5 + 0.5) * openness + direct * max(facing.x, 0.0) + from_lamps;
    color *= lighting;
}

#define APPLY(n, uv, fade, mapping, channels, use, strength, late) if (late == lit) { strength(); use((channels(texture(texture##n, mapping(lookup##n.xy))) * gain##n + lookup##n.z) * lookup##n.w); }

vec4 shade(float side, float sunlit) {
#if PER_PIXEL
    outward = normalize(smooth_normal) * side;
#endif
    color = BASE_COLOR * (VERTEX_COLOR == 1 ? painted.rgb : vec3(1.0));
    opacity = VERTEX_ALPHA == 1 ? painted.a : 1.0;
    bool lit = false;
    LAYERS(APPLY)
#if SHADED && PER_PIXEL
    illuminate(vec2(dot(outward, toward_sun), outward.z), sunlit);
#elif SHADED
    illuminate(smooth_facing * side, sunlit);
#endif
    lit = true;
    LAYERS(APPLY)
    color *= tint.rgb;
    return FINISH();
}

#endif

#ifdef VERTEX

void main() {
    place_vertex();
#ifdef BY_VERTEX
    in_sun = shade(1.0, 1.0);
    in_shade = shade(1.0, 0.0).rgb;
#endif
}

#else

out vec4 result;

void main() {
#ifdef BY_VERTEX
    vec4 shaded = vec4(mix(in_shade, in_sun.rgb, sunlight()), in_sun.a);
#else
    vec4 shaded = shade(TWO_SIDED == 1 && !gl_FrontFacing ? -1.0 : 1.0, sunlight());
#endif
#if ALPHA_TEST
    if (opacity < alpha_test) {
        discard;
    }
#endif
#ifdef SILHOUETTE
    result = vec4(team, 0.6);
#elif !defined(DEPTH_ONLY)
    result = shaded;
#endif
}

#endif
