// The terrain's light is baked into its vertices and pages. One of GROUND, WALL and WATER is
// defined. Colours are stored at half strength, so that sunlight can brighten.

#ifdef GROUND
flat VARYING vec4 color;
VARYING vec2 uv;
VARYING float unveiled;
#else
VARYING vec4 color;
#endif

#ifdef VERTEX

layout(location = 0) in vec3 position;
layout(location = 1) in vec4 half_color;

uniform mat4 to_clip;
uniform vec3 page; // its corner, and 1 over its side
uniform float phase;
uniform sampler2D veil;
uniform vec2 veil_size; // 0 without one

// Read at the vertices, which lie closer than its pixels do, so that it costs a pixel nothing.
float light_through_veil() {
    vec2 place = position.xy / max(veil_size, 1.0);
    return veil_size.x > 0.0 ? 1.0 - textureLod(veil, vec2(place.x, 1.0 - place.y), 0.0).a : 1.0;
}

void main() {
    gl_Position = to_clip * vec4(position, 1.0);
    find_shadow(position, vec3(0.0));
    color = vec4(half_color.rgb * 2.0, half_color.a);
#ifdef GROUND
    uv = (position.xy - page.xy) * page.z;
    unveiled = light_through_veil();
#else
    color.rgb *= light_through_veil();
#endif
#ifdef WATER
    // A facet's corners share a colour, whose low bits so give each facet its own beat.
    color.rgb *= 1.0 + 0.04 * sin(phase + dot(half_color.rgb, vec3(255.0, 431.0, 613.0)));
#endif
}

#else

uniform sampler2D painting;
out vec4 result;

void main() {
#ifdef GROUND
    result = texture(painting, uv) * color;
    result.rgb *= unveiled;
#else
    result = color;
#endif
    result.rgb *= ground_shade();
}

#endif
