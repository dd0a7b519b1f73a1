// Accepted: a matrix takes mixed ints and floats, or halves of a float4 as columns (Apple's metal_matrix).
#include <metal_stdlib>
using namespace metal;

using mat2 = matrix<float, 2, 2>;
using mat3 = float3x3;
using vec3 = vec<float, 3>;

[[stitchable]] half4 tunnelCamera(float2 position, half4 color, float2 size, float time) {
    float4 k = cos(time * 0.2 + float4(0, 11, 33, 0));
    float2 uv = mat2(k.xy, k.zw) * 2.0 * ((position - 0.5 * size) / size.y);
    float c = cos(0.3), s = sin(0.3);
    mat3 cam = mat3(1, 0, 0,  0, c, -s,  0, s, c);
    cam[2].x += 0.2 * sin(time);
    cam *= 2;
    vec3 rd = normalize(transpose(cam) * vec3(uv, 1));
    float depth = rd.z / (length(rd.xy) + 1e-3);
    half band = 0.5 + 0.5 * sin(depth * 6.0 + time * 4.0);
    return half4(band * half3(0.3, 0.6, 1) / half(1 + abs(depth)), 1);
}
