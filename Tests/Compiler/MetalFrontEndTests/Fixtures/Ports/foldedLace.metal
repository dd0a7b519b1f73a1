// Rejected: inout is not a qualifier, so it reads as an unknown type (C++14 7.1).
#include <metal_stdlib>
using namespace metal;

void crease(inout float2 p, float k) { p = abs(p) / max(dot(p, p), 0.05) - k; } // error

[[stitchable]] half4 foldedLace(float2 position, float2 size, float time) {
  float2 p = (position * 2.0 - size) / size.x;
  float nearest = 10.0;
  for (int n = 0; n < 7; n++) {
    crease(p, 0.7 + 0.1 * sin(time));
    nearest = min(nearest, abs(p.x));
  }
  half ink = exp(-30.0 * nearest);
  return half4(ink, ink, ink, 1);
}
