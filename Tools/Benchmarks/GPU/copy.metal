// Colour effect: next to no arithmetic, so it shows what a pass costs in memory traffic alone.
#include <metal_stdlib>
using namespace metal;

[[stitchable]] half4 copy(float2 position, half4 color) { return color.bgra; }
