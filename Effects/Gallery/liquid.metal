// The picture flows like a liquid, and a lens under the finger swells or pinches it.
//
// One drifting pair of noises bends the plane, and a second pair, read on the bent plane, says where to sample: at most
// `amount` away on each axis. The lens scales the picture about its centre and eases to nothing at its rim, which
// moves a point by less than 0.18 of `lensRadius`.
#include <metal_stdlib>
#include "../Common.h"
using namespace metal;

/// Two unrelated noises in -1...1, drifting across each other.
static float2 currents(float2 point, float drift) {
    return 2.0 * float2(valueNoise(rotated(point, 0.5) + float2(drift, 7.3)),
                        valueNoise(rotated(point, 2.1) + float2(31.7, drift))) - 1.0;
}

[[stitchable]] float2 liquid(float2 position,
                             float2 size, float time, float2 touch, float touchAge,
                             float amount, float scale, float speed, float lens, float lensRadius) {
    float2 point = (position - 0.5 * size) / scale;
    float drift = 0.3 * speed * time;
    float2 flow = currents(1.3 * point + 1.1 * currents(point, drift), 11.0 - 0.7 * drift);

    // The liquid runs along the view's walls, never through them.
    flow *= smoothstep(0.0, 56.0, min(position, size - position));

    float2 fromLens = position - dragPoint(size, time, touch, touchAge);
    float dome = saturate(1.0 - length_squared(fromLens) / (lensRadius * lensRadius));
    return keptInView(position + amount * flow - 0.6 * lens * dome * dome * fromLens, position, size);
}
