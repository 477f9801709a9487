// What is measured in pixels: letters from the atlas, and rounded boxes, of which a line is one.
// With PICTURES, a shape of -1 is a picture, and the offset is its place in their atlas.
// A COVER is one flat colour, and BOXES are nothing but boxes.

flat VARYING vec4 color;
VARYING vec2 offset;     // a letter's texel, or else pixels from the middle of the box
flat VARYING vec4 shape; // half the box's size, its corner radius and its outline; 0 for a letter

#ifdef VERTEX

layout(location = 0) in vec3 position;
layout(location = 1) in vec4 vertex_color;
layout(location = 2) in vec2 vertex_offset;
layout(location = 3) in vec4 vertex_shape;

uniform vec2 screen;

void main() {
    gl_Position = vec4(position.xy / screen * vec2(2.0, -2.0) + vec2(-1.0, 1.0), position.z, 1.0);
    color = vertex_color;
    offset = vertex_offset;
    shape = vertex_shape;
}

#else

uniform sampler2D atlas, pictures;

out vec4 result;

float box_coverage() {
    vec2 past = abs(offset) - shape.xy + shape.z;
    float outside = length(max(past, 0.0)) + min(max(past.x, past.y), 0.0) - shape.z;
    float hole = shape.w > 0.0 ? clamp(0.5 - outside - shape.w, 0.0, 1.0) : 0.0;
    return clamp(0.5 - outside, 0.0, 1.0) - hole;
}

void main() {
    result = color;
#ifdef BOXES
    result.a *= box_coverage();
#elif !defined(COVER)
    // Blending is not in linear light, which would leave thin strokes too faint.
    float ink = texelFetch(atlas, ivec2(offset), 0).r;
    result.a *= shape.x > 0.0 ? box_coverage() : mix(ink, sqrt(ink), 0.33);
#endif
#ifdef PICTURES
    vec4 texel = texture(pictures, offset);
    result = shape.x < 0.0 ? color * vec4(texel.rgb / max(texel.a, 1e-4), texel.a) : result;
#endif
}

#endif
