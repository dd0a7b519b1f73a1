// A relief map of land that drifts by: layered noise gives the height, which is tinted, lit from the top left, and
// ruled with contour lines.
#include <stitchfx_effect.h>

STITCHFX_FLOAT(featureSize, 220, 80, 600);
STITCHFX_FLOAT(seaLevel, 0.45f, 0.2f, 0.7f);
STITCHFX_FLOAT(contours, 28, 8, 60);

static float hash(int32_t x, int32_t y) {
    uint32_t bits = (uint32_t)x * 0x9e3779b1u ^ (uint32_t)y * 0x85ebca77u;
    bits = (bits ^ bits >> 15) * 0x2c1b3c6du;
    return (float)((bits ^ bits >> 13) & 0xffff) / 0xffff;
}

/// Smooth noise from 0 to 1, followed by its slopes along x and y.
static float3 noise(float2 place) {
    float2 cell = floor(place), within = place - cell;
    float2 eased = within * within * within * (within * (within * 6 - 15) + 10);
    float2 rate = 30 * within * within * (within - 1) * (within - 1);
    int32_t x = (int32_t)cell.x, y = (int32_t)cell.y;
    float corner = hash(x, y), across = hash(x + 1, y) - corner, down = hash(x, y + 1) - corner;
    float twist = hash(x + 1, y + 1) - corner - across - down;
    return (float3){corner + across * eased.x + down * eased.y + twist * eased.x * eased.y,
                    (across + twist * eased.y) * rate.x, (down + twist * eased.x) * rate.y};
}

/// As `noise`. Each octave is turned, so that no grid shows.
static float3 terrain(float2 place) {
    float3 sum = 0;
    float2 axis = {0.8f, 0.6f};
    for (float weight = 0.58f; weight > 0.02f; weight *= 0.42f) {
        float2 normal = {-axis.y, axis.x};
        float3 octave = noise(place.x * axis + place.y * normal + 17 * weight);
        sum += weight * float3(octave.x, dot(octave.yz, axis), dot(octave.yz, normal));
        axis = 1.6f * axis + 1.2f * normal;
    }
    return sum;
}

static float4 topography(float2 position, const stitchfx_view *view) {
    float3 ground = terrain((position + float2(12, 5) * view->time) / featureSize);
    float height = ground.x - seaLevel;
    float risePerPoint = length(ground.yz) / featureSize + 1e-6f;

    float3 sea = mix(float3(0.55, 0.82, 0.84), float3(0.06, 0.24, 0.45), saturate(-height * 4));
    float3 land = mix(float3(0.48, 0.68, 0.44), float3(0.93, 0.85, 0.58), saturate(height * 7));
    land = mix(land, float3(0.72, 0.47, 0.33), saturate(height * 7 - 1));
    land = mix(land, float3(0.97, 0.95, 0.93), saturate(height * 9 - 2.6f)) * (0.96f + 0.13f * (ground.y + ground.z));
    float3 color = mix(sea, land, saturate(0.5f + height / risePerPoint));

    // Dividing by the slope keeps a line's width the same on a cliff and on a plain.
    float level = rintf(height * contours);
    float pointsFromLine = fabsf(height - level / contours) / risePerPoint;
    float ink = level == 0 ? 0.8f : fmodf(level, 4) == 0 ? 0.5f : 0.22f;
    color = mix(color, float3(0.13, 0.15, 0.2), ink * saturate(1.1f - pointsFromLine));
    return float4(color, 1);
}

STITCHFX_FILL_EFFECT(topography);
