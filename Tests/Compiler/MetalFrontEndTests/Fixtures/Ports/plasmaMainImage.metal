// Accepted: GLSL's qualifiers are macros here, and its other leftovers are skipped (specification 1.4.3).
#include <metal_stdlib>
using namespace metal;

#ifdef GL_ES
precision mediump float;
uniform vec2 iResolution;
#endif

#define in
#define highp
#define OUT(T) thread T &
#define vec2 float2
#define vec4 float4

void mainImage(OUT(vec4) fragColor, in vec2 fragCoord, in highp float iTime) {
    highp vec2 uv = fragCoord / 80.;
    float v = sin(uv.x + iTime) + sin(uv.y - iTime) + sin(length(uv) * 1.5);
    fragColor = .5 + .5 * cos(v * 2. + vec4(0, 2, 4, 0));
    fragColor.a = 1.;
}

[[ stitchable ]] half4 plasmaMainImage(float2 position, half4 color, float time) {
    vec4 result;
    mainImage(result, position, time);
    return (half4)result;
}
