#version 300 es
#define HALF highp // what Metal declares as half
precision highp float;
precision highp int;
uniform HALF sampler2D layer;
uniform vec2 size, touch;
uniform float time, touchAge;
out HALF vec4 fragColor;

HALF vec4 mosaic(vec2 position) {
    float tile = 28.0;
    float s = sin(0.2 * time), c = cos(0.2 * time);
    mat2 turn = mat2(vec2(c, s), vec2(-s, c));
    vec2 p = turn * (position - touch) / tile;
    vec2 period = vec2(1.0, 1.7320508);
    vec2 a = p - period * (floor(p / period) + 0.5);
    vec2 b = p - period * floor(p / period + 0.5);
    vec2 offset = dot(a, a) < dot(b, b) ? a : b;
    HALF vec4 color = texture(layer, (touch + (p - offset) * turn * tile) / size);
    float edge = max(abs(offset.x), dot(abs(offset), 0.5 * period));
    HALF float shade = 1.0 - 0.6 * smoothstep(0.42, 0.48, edge);
    return vec4(color.rgb * shade, color.a);
}

void main() { fragColor = mosaic(gl_FragCoord.xy); }
