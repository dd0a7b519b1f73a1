// Work that follows from a rounded position, which a kernel keeps in cell tables. The factors are exact in binary, so that
// every engine finds the same cells.
#include <metal_stdlib>
using namespace metal;

static float hashed(int2 cell) {
    uint bits = uint(cell.x) * 0x9E3779B1u + uint(cell.y) * 0x7A3C5D27u;
    for (int round = 0; round < 4; round++) bits = (bits ^ bits >> 15) * 0x6C8E9CF5u;
    return float(bits >> 24) / 255.0;
}

[[stitchable]] half4 uprightSlantedAndNearbyCells(float2 position) {
    float2 upright = position * 0.1875, slanted = (position + position.yx * float2(0.125, -0.0625)) * 0.09375;
    float2 corner = floor(slanted);
    float mixed = hashed(int2(int(upright.y), int(corner.x))) * fract(upright.x), nearby = 0.0;
    for (int i = 0; i < 12; i++) {
        if (float(i) > position.x) break;
        nearby += hashed(int2(corner) + int2(i % 3, i / 3)) * fract(slanted.y) / 12.0;
    }
    return half4(float4(hashed(int2(upright)), mixed, nearby, hashed(int2(rint(slanted)))));
}

// Cells that shrink from wider than a block to narrower than a pixel, and that lie on both sides of zero.
[[stitchable]] half4 octavesOfCells(float2 position) {
    float2 point = (position - 9.0) * 0.03125;
    float sum = 0.0, edges = 0.0;
    for (int octave = 0; octave < 9; octave++) {
        float2 corner = floor(point);
        float shade = hashed(int2(corner) + octave);
        sum += shade * fract(point.x) / 9.0;
        if (shade > 0.5) edges += fract(point.y) / 9.0;
        point = float2(point.y, -point.x) * 2.0;
    }
    return half4(float4(sum, edges, 0.0, 1.0));
}

[[stitchable]] half4 cellsOfThreeKeys(float2 position) {
    float3 corner = floor(float3(position, position.x - position.y) * 0.0625);
    return half4(hashed(int2(corner.xy) + int2(corner.z * 7.0, 0)), fract(position.x * 0.125), 0.0, 1.0);
}

// Keys that have no place in a window: large floats, and zeros of either sign.
[[stitchable]] half4 cellsWithoutAPlace(float2 position) {
    float2 far = floor(position * 0.125) * 1048576.0, near = trunc((position - 10.0) * 0.0625);
    float2 hashes = float2(hashed(as_type<int2>(floor(far + position.yx * 0.0))), hashed(as_type<int2>(near)));
    return half4(float4(hashes, fract(position * 0.03125)));
}
