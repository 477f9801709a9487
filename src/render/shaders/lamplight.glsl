// The frame's lamps, as in lamps.h. It comes before every shader.

uniform int lamp_count;
uniform vec4 lamp_places[8], lamp_aims[8];
uniform vec3 lamp_colors[8];

// The light wraps round a little, so that a flash at ankle height still shows on the ground.
float lamplight(vec4 lamp, vec4 aim, vec3 place, vec3 outward) {
    vec3 toward = (lamp.xyz - place) / lamp.w;
    float squared = dot(toward, toward), left = max(1.0 - squared, 0.0);
    toward *= inversesqrt(max(squared, 1e-8));
    float in_cone = clamp((-dot(toward, aim.xyz) - aim.w) * 3.0 / max(1.0 - aim.w, 1e-4), 0.0, 1.0);
    return left * left * in_cone * max(dot(toward, outward) * 0.6 + 0.4, 0.0);
}
