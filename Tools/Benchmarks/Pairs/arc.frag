#version 300 es
#define HALF highp // what Metal declares as half
precision highp float;
precision highp int;
uniform HALF sampler2D layer;
uniform vec2 size, touch;
uniform float time, touchAge;
out HALF vec4 fragColor;

HALF vec4 arc(vec2 position) {
    vec2 d = position - touch;
    float sweep = 0.08 * exp(-0.3 * touchAge);
    int taps = int(clamp(ceil(length(d) * sweep / 2.5), 2.0, 24.0));
    HALF vec4 sum = vec4(0.0);
    for (int i = 0; i < taps; i++) {
        float angle = sweep * ((float(i) + 0.5) / float(taps) - 0.5);
        float s = sin(angle), c = cos(angle);
        sum += texture(layer, (touch + vec2(c * d.x - s * d.y, s * d.x + c * d.y)) / size);
    }
    return sum / float(taps);
}

void main() { fragColor = arc(gl_FragCoord.xy); }
