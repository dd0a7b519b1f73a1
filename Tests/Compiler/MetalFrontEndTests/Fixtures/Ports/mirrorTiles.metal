// Rejected: a reference parameter needs an address space (specification 4).
#include <metal_stdlib>
#include <SwiftUI/SwiftUI_Metal.h>
using namespace metal;

float2 tile(float2 &p, float period) { // error
    float2 id = floor(p / period);
    p -= id * period;
    return id;
}

[[ stitchable ]] half4 mirrorTiles(float2 position, SwiftUI::Layer layer, float period) {
    float2 p = position;
    float2 id = tile(p, period);
    if (int(id.x) & 1) p.x = period - p.x;
    if (int(id.y) & 1) p.y = period - p.y;
    return layer.sample(p);
}
