#version 300 es
#define HALF highp // what Metal declares as half
precision highp float;
precision highp int;
uniform HALF sampler2D layer;
uniform vec2 size, touch;
uniform float time, touchAge;
out HALF vec4 fragColor;

vec2 hash(vec2 cell) {
    uint n = uint(int(cell.x)) * 374761393u + uint(int(cell.y)) * 668265263u;
    n = (n ^ (n >> 13)) * 1274126177u;
    return vec2(int(n & 65535u), int(n >> 16)) * (1.0 / 65536.0);
}

HALF vec4 cells(vec2 position, HALF vec4 color) {
    vec2 p = position / size.y * 24.0;
    vec2 cell = floor(p), f = p - cell;
    float nearest = 8.0, tint = 0.0;
    for (int y = -1; y <= 1; y++) {
        for (int x = -1; x <= 1; x++) {
            vec2 random = hash(cell + vec2(x, y));
            vec2 d = vec2(x, y) + 0.5 + 0.4 * sin(time + 6.2831 * random) - f;
            float squared = dot(d, d);
            if (squared < nearest) {
                nearest = squared;
                tint = random.x;
            }
        }
    }
    return vec4(color.rgb * ((0.6 + 0.4 * tint) * (1.0 - 0.5 * sqrt(nearest))), color.a);
}

void main() { fragColor = cells(gl_FragCoord.xy, texelFetch(layer, ivec2(gl_FragCoord.xy), 0)); }
