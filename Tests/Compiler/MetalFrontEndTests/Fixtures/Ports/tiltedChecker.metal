// Accepted: a file may define the matrix operators and the inverse that the library lacks (Apple's metal_matrix).
#include <metal_stdlib>
using namespace metal;

typedef float2x2 mat2;

static void operator*=(thread mat2 &a, mat2 b) { a = a * b; }
static mat2 operator-(mat2 m) { return m * -1.0f; }
static mat2 inverse(mat2 m) {
    return mat2(m[1][1], -m[0][1], -m[1][0], m[0][0]) * (1.0f / determinant(m));
}

[[ stitchable ]] half4 tiltedChecker(float2 position, half4 color, float shear) {
    mat2 basis = mat2(24.0);
    basis *= mat2(float2(1, 0), float2(shear, 1));
    float2 cell = floor(-inverse(basis) * position);
    bool odd = (int(cell.x) + int(cell.y)) & 1;
    return odd ? color : color.bgra;
}
