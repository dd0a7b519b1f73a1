// How finely the two motion blurs sample their paths.
#pragma once

#include <metal_stdlib>
using namespace metal;

/// One tap for each `spacing` points of the path, from 2 to `limit`.
static inline int tapsAlong(float pathLength, float spacing, float limit) {
    return int(max(min(ceil(pathLength / max(spacing, 0.1)), limit), 2.0));
}
