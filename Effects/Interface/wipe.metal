// A soft edge crosses the view and leaves the image `next` behind it: all view at `progress` 0, and all image at 1.
//
// The image is scaled to cover the view. It starts a little enlarged by `zoom`, and settles as the edge crosses. The
// edge's `softness` is in points, and with `wave` it is bent into a curve that changes as it travels.
// The image fills the view's rectangle, so for a rounded view put `clipShape` after the effect.
#include <metal_stdlib>
#include "../Common.h"
using namespace metal;

[[stitchable]] half4 wipe(float2 position, half4 color, float2 size,
                          texture2d<half> next, float progress, float degrees, float softness, float wave, float zoom) {
    constexpr sampler smooth(filter::linear, address::clamp_to_edge);

    float2 shape = float2(next.get_width(), next.get_height());
    float2 covering = shape * max(size.x / shape.x, size.y / shape.y);
    float enlargement = 1.0 + zoom * (1.0 - progress) * (1.0 - progress);
    half4 image = next.sample(smooth, 0.5 + (position - 0.5 * size) / (enlargement * covering));

    // In shares of the view's extent. The edge starts and ends wholly outside it, however soft or bent.
    float feather = 0.5 * max(softness, 1.0) / extentAlong(degrees, size);
    float sway = 0.12 * wave * min(size.x, size.y) / extentAlong(degrees, size);
    float sideways = shareAlong(degrees + 90.0, position, size);
    float edge = mix(-feather - sway, 1.0 + feather + sway, progress) + sway * sin(6.0 * sideways + 4.0 * progress);
    return mix(image, color, half(smoothstep(-feather, feather, shareAlong(degrees, position, size) - edge)));
}
