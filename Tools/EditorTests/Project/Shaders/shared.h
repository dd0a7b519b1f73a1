#pragma once
#include <metal_stdlib>

/// From -1 to 1.
inline float sway(float along) { return metal::sin(along / 8); }

half3 dimmed(half3 rgb, float level);
