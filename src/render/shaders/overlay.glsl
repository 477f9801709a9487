// Decals on the ground; or, if one of these is defined, the FLOOR, a SPLAT or the POOL of a lamp.

flat VARYING vec4 color;
VARYING vec2 offset;     // from the middle, in radii; for a splat, in the atlas
flat VARYING vec3 shape; // inner radius, softness, 1 for dashes; a splat's cover, or a lamp's number
VARYING vec3 ground_place;
flat VARYING vec4 lamp, lamp_aim;

#ifdef VERTEX

layout(location = 0) in vec3 position;
layout(location = 1) in vec4 vertex_color;
layout(location = 2) in vec2 vertex_offset;
layout(location = 3) in vec3 vertex_shape;

uniform mat4 to_clip;
uniform vec3 eye;

void main() {
    vec3 place = position;
#ifndef FLOOR
    // Towards the eye it covers the same pixels, but clears the ground's small bumps.
    place += normalize(eye - place) * 0.2;
#endif
    gl_Position = to_clip * vec4(place, 1.0);
    find_shadow(place, vec3(0.0, 0.0, 1.0));
    ground_place = position;
    color = vertex_color;
    offset = vertex_offset;
    shape = vertex_shape;
#ifdef POOL
    lamp = lamp_places[int(shape.x)];
    lamp_aim = lamp_aims[int(shape.x)];
    color.rgb = lamp_colors[int(shape.x)];
#endif
}

#elif defined(SPLAT)

uniform sampler2D pictures;
out vec4 result;

// Alpha is multiplied in, so one that glows differs only in covering nothing.
void main() {
    result = texture(pictures, offset) * vec4(color.rgb, shape.x) * color.a;
    result.rgb *= mix(vec3(1.0), ground_shade(), shape.x);
}

#elif defined(POOL)

out vec4 result;

void main() {
    result = vec4(color.rgb * lamplight(lamp, lamp_aim, ground_place, vec3(0.0, 0.0, 1.0)), 1.0);
}

#else

out vec4 result;

void main() {
    result = vec4(color.rgb * ground_shade(), color.a);
    float radius = length(offset);
    float pixel = fwidth(radius) * 0.7;
    float inside = min(1.0 - radius, radius - shape.x);
    // |sin 2a| crosses its middle values eight times in a turn, which makes eight dashes.
    float wave = abs(2.0 * offset.x * offset.y) / max(radius * radius, 1e-4);
    float gap = (abs(wave - 0.63) - 0.29) * 0.5;
    inside = shape.z > 0.5 ? min(inside, -gap) : inside;
    result.a *= smoothstep(0.0, max(shape.y, pixel), inside);
}

#endif
