#include "Probe.h"

constant float2x2 shear = float2x2(float2(1.0, 0.5), float2(0.0, 1.0));

static float total(float2x2 m) { return total(float4(m[0], m[1])); }
static float total(float3x3 m) { return total(float3(total(m[0]), total(m[1]), total(m[2]))); }
static float3x3 sample3x3(float a, float b) { return float3x3(a, 0.5, b, -1.0, b, 0.25, 0.75, a * b, 1.0); }

float construction(float a, float b) {
    float2x2 diagonal(a), scalars(a, b, 0.5, 1.0), columns = float2x2(float2(b, 1.0), float2(a));
    return total(float4(total(diagonal), total(scalars), total(columns), total(float2x2(half2x2(scalars)))));
}

float vectorOnEitherSide(float a, float b) {
    float3x3 m = sample3x3(a, b);
    float3 v(b, 1.0, a);
    float2 p(a, b);
    p *= shear;
    p = shear * p.yx;
    return total(float3(total(m * v), total(v * m), total(p)));
}

float products(float a, float b) {
    float3x3 m = sample3x3(a, b), n = sample3x3(b, 0.5);
    float2x2 small(a, b, 1.0, 0.5);
    small = small * shear;
    small = small * small;
    return total(m * n) + total(small);
}

float sumsAndScaling(float a, float b) {
    float2x2 m(a, b, 1.0, 2.0);
    m += shear * b;
    if (a > b) m -= 0.5 * shear;
    m *= 0.5;
    return total(m + m - shear);
}

float notSquare(float a, float b) {
    float2x3 tall(float3(a, b, 1.0), float3(0.5, a, -1.0));
    float4x2 wide(float2(a, 1.0), float2(b, 2.0), float2(0.5), float2(b, a));
    float4x3 product = tall * wide;
    return total(product * float4(1.0, a, 0.5, b)) + total(float3(a, b, 1.0) * tall) + total(transpose(tall)[2]);
}

float determinants(float a, float b) {
    float4x4 m(float4(a, 1.0, 0.0, b), float4(0.5, b, 1.0, 0.0), float4(1.0, 0.25, a, 0.5), float4(b, 0.0, 0.5, 1.0));
    return total(float3(determinant(float2x2(a, b, 0.5, 1.0)), determinant(sample3x3(a, b)), determinant(m)));
}

float varyingIndices(float a, float b) {
    float3x3 m = sample3x3(a, b);
    int i = int(a * 4.0 + 8.0) % 3, j = int(b * 4.0 + 8.0) % 3;
    m[i][j] = 3.0;
    m[j].zx += float2(1.0, 2.0);
    if (i != j) m[1] = m[i] * m[j][i];
    return total(transpose(m));
}

float rotationInLoop(float a, float b) {
    float2x2 turn(cos(a), sin(a), -sin(a), cos(a)), m(1.0);
    for (float t = -2.0; t < b; t += 1.0) m = turn * m;
    return total(m);
}
