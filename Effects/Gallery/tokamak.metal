// A section through a fusion plasma: a hot core, a sharp H-mode edge and turbulent filaments, over dimmed content.
//
// The plasma's edge is Miller's D: x = cos(angle + asin(triangularity) sin(angle)), y = elongation sin(angle).
// With asin(triangularity) falling in proportion to the radius inside it, the form inverts exactly, which gives each
// pixel its flux surface. Temperature is a peaked core on a pedestal that drops steeply at the edge. Noise, stretched
// along the surfaces and turning with the plasma, stirs it and peels filaments off the outer side.
#include <metal_stdlib>
#include "../Common.h"
using namespace metal;

/// Maps the plasma to the unit disc, and each flux surface to a circle. `point` is in minor radii.
static float2 unshaped(float2 point, float elongation, float triangularity) {
    float y = point.y / elongation;
    float lean = asin(triangularity) * clamp(y, -1.25, 1.25);
    return float2((point.x + y * sin(lean)) / cos(lean), y);
}

/// Indigo through magenta and orange to white, as `heat` goes from 0 to 1.
static float3 plasmaColor(float heat) {
    return float3(smoothstep(-0.08, 0.55, heat), smoothstep(0.28, 1.02, heat),
                  0.62 * smoothstep(-0.04, 0.2, heat) - 0.42 * smoothstep(0.26, 0.66, heat)
                      + 0.75 * smoothstep(0.68, 1.1, heat));
}

[[stitchable]] half4 tokamak(float2 position, half4 color,
                             float2 size, float time, float2 touch, float touchAge,
                             float elongation, float triangularity, float turbulence, float speed, float dimming) {
    float minorRadius = min(0.39 * size.y / elongation, 0.36 * size.x);
    float2 disc = unshaped((position - 0.5 * size) / minorRadius, elongation, triangularity);

    // Pressure pushes the inner surfaces outward: the Shafranov shift.
    disc.x -= 0.14 * saturate(1.0 - length_squared(disc));
    float radius = length(disc);
    float2 outward = disc / max(radius, 0.001);

    // The twist with radius is the sheared flow that draws eddies out into filaments.
    float turn = speed * time;
    float2 sheared = rotated(outward, 0.35 * turn + 2.6 * radius);
    float eddies = fractalNoise(sheared * (0.6 + 3.2 * radius) + float2(5.0 * radius - 0.5 * turn, 0.2 * turn), 3);
    float ridge = saturate(1.0 - 5.0 * abs(eddies - 0.5));
    float filament = turbulence * ridge * ridge * ridge;

    float pastEdge = radius - 1.0;
    float confined = 1.0 - smoothstep(-0.035, 0.01, pastEdge);
    float core = saturate(1.0 - radius * radius);
    float stirring = saturate(1.6 * radius) * (0.42 * turbulence * (eddies - 0.55) + 0.13 * filament);
    float surfaces = 0.5 + 0.5 * cos(16.0 * M_PI_F * radius);
    float heat = 0.2 + core * (0.3 + 0.6 * core * core) + stirring + 0.035 * radius * surfaces * surfaces * surfaces;
    float3 plasma = confined * plasmaColor(heat);

    // The cool edge is what really shines, and it is least stable on the outer side.
    float3 rim = float3(0.75, 0.72, 1.0) / (1.0 + 5000.0 * pastEdge * pastEdge);
    float halo = exp(-5.5 * abs(pastEdge));
    float ballooning = 0.75 + 0.45 * outward.x;
    float3 scrapeOff = (1.0 - confined) * halo
        * (float3(0.24, 0.12, 0.66) + 1.5 * ballooning * filament * float3(0.45, 0.6, 1.0));

    // The vessel is darkest next to the plasma, which itself hides whatever is behind it.
    float vacuum = dimming * (1.0 - 0.3 * smoothstep(1.0, 2.8, radius));
    float3 showing = (1.0 - confined) * (1.0 - vacuum * float3(1.0, 1.0, 0.95));
    half4 content = half4(half3(float3(color.rgb) * showing), color.a);
    return screen(screen(content, plasma + scrapeOff + vacuum * float3(0.01, 0.0, 0.03)), rim);
}
