// Accepted: one exact float argument settles pow and smoothstep when the others are ints (C++14 13.3.3).
#include <metal_stdlib>
using namespace metal;

float crest(float2 p) { return 1 - abs(sin(p.x + sin(p.y * 0.6))); }

[[ stitchable ]] half4 ridgedDunes(float2 position, float time) {
    float2 p = position / 60;
    float h = 0;
    for (int octave = 0; octave < 4; octave++) {
        float freq = pow(2.0, octave);
        h += pow(crest(p * freq + time * 0.2), 2) / (2 * freq);
        p = p.yx;
    }
    h = smoothstep(0, 1, h);
    return half4(mix(0.5, 1, h), mix(0.3, 0.8, h), 0.2 + h / 4, 1);
}
