// A relief map of land that drifts by: layered noise gives the height, which is tinted, lit from the top left, and
// ruled with contour lines.
#include <stitchfx_effect.h>

STITCHFX_FLOAT(featureSize, 220, 80, 600);
STITCHFX_FLOAT(seaLevel, 0.45f, 0.2f, 0.7f);
STITCHFX_FLOAT(contours, 28, 8, 60);

static float saturate(float value) { return value < 0 ? 0 : value > 1 ? 1 : value; }

static float3 mix(float3 from, float3 to, float amount) { return from + (to - from) * saturate(amount); }

static float hash(int32_t x, int32_t y) {
    uint32_t bits = (uint32_t)x * 0x9e3779b1u ^ (uint32_t)y * 0x85ebca77u;
    bits = (bits ^ bits >> 15) * 0x2c1b3c6du;
    return (float)((bits ^ bits >> 13) & 0xffff) / 0xffff;
}

/// Smooth noise from 0 to 1, followed by its slopes along x and y.
static float3 noise(float2 place) {
    float2 cell = {floorf(place.x), floorf(place.y)}, within = place - cell;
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
        float2 byX = octave.yz * axis, byY = octave.yz * normal;
        sum += weight * (float3){octave.x, byX.x + byX.y, byY.x + byY.y};
        axis = 1.6f * axis + 1.2f * normal;
    }
    return sum;
}

static float4 topography(float2 position, const stitchfx_view *view) {
    float3 ground = terrain((position + (float2){12, 5} * view->time) / featureSize);
    float height = ground.x - seaLevel;
    float risePerPoint = hypotf(ground.y, ground.z) / featureSize + 1e-6f;

    float3 sea = mix((float3){0.55f, 0.82f, 0.84f}, (float3){0.06f, 0.24f, 0.45f}, -height * 4);
    float3 land = mix((float3){0.48f, 0.68f, 0.44f}, (float3){0.93f, 0.85f, 0.58f}, height * 7);
    land = mix(land, (float3){0.72f, 0.47f, 0.33f}, height * 7 - 1);
    land = mix(land, (float3){0.97f, 0.95f, 0.93f}, height * 9 - 2.6f) * (0.96f + 0.13f * (ground.y + ground.z));
    float3 color = mix(sea, land, 0.5f + height / risePerPoint);

    // Dividing by the slope keeps a line's width the same on a cliff and on a plain.
    float level = rintf(height * contours);
    float pointsFromLine = fabsf(height - level / contours) / risePerPoint;
    float ink = level == 0 ? 0.8f : fmodf(level, 4) == 0 ? 0.5f : 0.22f;
    color = mix(color, (float3){0.13f, 0.15f, 0.2f}, ink * saturate(1.1f - pointsFromLine));
    return (float4){color.r, color.g, color.b, 1};
}

STITCHFX_FILL_EFFECT(topography);
