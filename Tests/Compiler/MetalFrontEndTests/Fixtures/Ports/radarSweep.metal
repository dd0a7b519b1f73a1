// Rejected: atan takes one argument, and the form with two is atan2 (Apple's metal_math).
#include <metal_stdlib>
using namespace metal;

#define TAU 6.2831853
#define iTime time
#define iResolution bounds.zw

[[ stitchable ]] half4 radarSweep(float2 fragCoord, half4 color, float4 bounds, float time) {
	float2 uv = (fragCoord - .5 * iResolution) / iResolution.y;
	float r = length(uv);
	float a = atan(uv.y, uv.x); // error
	float trail = pow(fract((a - iTime) / TAU), 5.);
	float rings = smoothstep(.03, 0., abs(fract(r * 8.) - .5));
	return half4(0., (trail + .3 * rings) * step(r, .48), .05, 1.);
}
