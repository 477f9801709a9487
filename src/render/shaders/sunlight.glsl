// Reads the shadow map. It comes before every shader, and costs nothing without SHADOW_TAPS.

#ifdef SHADOW_TAPS

VARYING vec3 shadow_place;

#ifdef VERTEX

uniform mat4 to_shadow_clip;
uniform float shadow_texel_side;

// Looking from a little way off the surface keeps it from shading itself.
void find_shadow(vec3 place, vec3 outward) {
    vec4 lifted = vec4(place + outward * shadow_texel_side, 1.0);
    shadow_place = (to_shadow_clip * lifted).xyz * 0.5 + 0.5;
}

#else

uniform sampler2DShadow shadow_map;
uniform vec3 level_shade; // the sky's share of the light on level ground

float sunlight() {
#if SHADOW_TAPS == 1
    return texture(shadow_map, shadow_place);
#else
    vec2 reach = 0.6 / vec2(textureSize(shadow_map, 0));
    float sum = 0.0;
    for (int i = 0; i < 4; i++) {
        sum += texture(shadow_map, shadow_place + vec3(reach * (vec2(i % 2, i / 2) * 2.0 - 1.0), 0.0));
    }
    return sum / 4.0;
#endif
}

// For ground whose colour already holds its light.
vec3 ground_shade() { return mix(level_shade, vec3(1.0), sunlight()); }

#endif

#else

void find_shadow(vec3 place, vec3 outward) {}
float sunlight() { return 1.0; }
vec3 ground_shade() { return vec3(1.0); }

#endif
