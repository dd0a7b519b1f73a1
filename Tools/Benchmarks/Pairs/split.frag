#version 300 es
#define HALF highp // what Metal declares as half
precision highp float;
precision highp int;
uniform HALF sampler2D layer;
uniform vec2 size, touch;
uniform float time, touchAge;
out HALF vec4 fragColor;

HALF vec4 split(vec2 position) {
    vec2 d = position - touch;
    float r = length(d) / size.y;
    vec2 shift = d * r * (0.02 + 0.005 * sin(time));
    HALF vec4 red = texture(layer, (position + shift) / size);
    HALF vec4 green = texture(layer, position / size);
    HALF vec4 blue = texture(layer, (position - shift) / size);
    return vec4(red.r, green.g, blue.b, max(green.a, max(red.a, blue.a)));
}

void main() { fragColor = split(gl_FragCoord.xy); }
