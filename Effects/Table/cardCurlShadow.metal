// The shadow that a curling card throws on the face beneath it. Give it the params of cardCurlBend.
//
// It gathers under the roll, is darkest at the lip and fades below it. The higher the card has risen, the longer and
// deeper it is, so a flat card throws none. It slants away from the lamp, and its sides soften with distance.
#include <metal_stdlib>
#include "../Common.h"
#include "Curl.h"
#include "Light.h"
using namespace metal;

[[stitchable]] half4 cardCurlShadow(float2 position, half4 color,
                                    float2 size, float time, float2 touch, float touchAge,
                                    float height, float peel, float radius) {
    Curl curl = curlOf(height, peel, radius);
    float risen = sin(0.5 * clamp(curl.turn, 0.0, M_PI_F));
    float lip = curl.lip();

    float under = smoothstep(curl.fold - 1.0, lip, position.y);
    float near = 1.0 - saturate((position.y - lip) / (1.0 + 2.0 * curl.radius * risen));
    // A tight core within a wide penumbra.
    float depth = near * near * (0.6 + 0.4 * near * near * near * near);

    float pastFold = max(position.y - curl.fold, 0.0);
    float x = position.x - 0.4 * pastFold * towardsLamp.x / towardsLamp.y;
    float blur = 1.0 + 0.3 * pastFold;
    float between = smoothstep(-blur, blur, min(x, size.x - x));
    return darken(color, 0.66 * sqrt(max(risen, 0.0)) * under * depth * between);
}
