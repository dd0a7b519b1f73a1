// A ray-marched courtyard at sunset: a fountain under a turning armillary sphere, before an arcade.
//
// Tools/bench times how long this takes to compile. It is built as long published ray marchers are: a library of
// distance functions and operators, one scene function that every other part calls, procedural materials, soft
// shadows, ambient occlusion and one bounce of reflection. The touch swings the camera. Units are metres, and y is up.
#include <metal_stdlib>
#include <SwiftUI/SwiftUI_Metal.h>
using namespace metal;

constant float haze = 0.012;
constant float farthest = 40.0;
constant int marchSteps = 128;
constant int shadowSteps = 40;
constant float3 sunDirection = float3(-0.70, 0.42, 0.5777);
constant float3 sunColor = float3(3.3, 2.3, 1.4);
constant float3 skyLight = float3(0.36, 0.46, 0.72);

constant int paving = 0;
constant int sandstone = 1;
constant int marble = 2;
constant int water = 3;
constant int brass = 4;
constant int enamel = 5;
constant int terracotta = 6;
constant int leaves = 7;
constant int iron = 8;
constant int flame = 9;
constant int wood = 10;
constant int nothing = -1;

struct Hit {
    float distance;
    int material;
};

struct Surface {
    float3 albedo;
    float3 glow;
    float roughness;
    float metalness;
};

struct Ray {
    float3 origin;
    float3 direction;
};

// MARK: Noise

static float hash(float3 p) {
    p = fract(p * float3(0.1373, 0.1731, 0.1193));
    p += dot(p, p.yzx + 23.19);
    return fract((p.x + p.y) * p.z);
}

static float valueNoise(float3 p) {
    float3 cell = floor(p);
    float3 blend = smoothstep(0.0, 1.0, p - cell);
    float2 o = float2(0.0, 1.0);
    float a = mix(hash(cell + o.xxx), hash(cell + o.yxx), blend.x);
    float b = mix(hash(cell + o.xyx), hash(cell + o.yyx), blend.x);
    float c = mix(hash(cell + o.xxy), hash(cell + o.yxy), blend.x);
    float d = mix(hash(cell + o.xyy), hash(cell + o.yyy), blend.x);
    return mix(mix(a, b, blend.y), mix(c, d, blend.y), blend.z);
}

static float fractalNoise(float3 p) {
    float sum = 0.0;
    float weight = 0.5;
    for (int octave = 0; octave < 4; octave++) {
        sum += weight * valueNoise(p);
        p = 2.03 * p.yzx + 7.1;
        weight *= 0.5;
    }
    return sum;
}

// MARK: Primitives

static float sphere(float3 p, float radius) {
    return length(p) - radius;
}

static float ellipsoid(float3 p, float3 radii) {
    return (length(p / radii) - 1.0) * min(radii.x, min(radii.y, radii.z));
}

static float box(float3 p, float3 halfSize) {
    float3 outside = abs(p) - halfSize;
    return length(max(outside, 0.0)) + min(max(outside.x, max(outside.y, outside.z)), 0.0);
}

static float roundedBox(float3 p, float3 halfSize, float radius) {
    return box(p, halfSize - radius) - radius;
}

/// Gives a flat shape, `flat` away, a thickness along `across`.
static float extruded(float flat, float across, float halfThickness) {
    float2 outside = float2(flat, abs(across) - halfThickness);
    return length(max(outside, 0.0)) + min(max(outside.x, outside.y), 0.0);
}

static float cylinder(float3 p, float radius, float halfHeight) {
    return extruded(length(p.xz) - radius, p.y, halfHeight);
}

static float cone(float3 p, float bottomRadius, float topRadius, float halfHeight) {
    float slope = 0.5 * (topRadius - bottomRadius) / halfHeight;
    float side = length(p.xz) - 0.5 * (bottomRadius + topRadius) - slope * p.y;
    return extruded(side * rsqrt(1.0 + slope * slope), p.y, halfHeight);
}

static float torus(float3 p, float radius, float thickness) {
    return length(float2(length(p.xz) - radius, p.y)) - thickness;
}

static float capsule(float3 p, float3 from, float3 to, float radius) {
    float3 axis = to - from;
    float along = saturate(dot(p - from, axis) / dot(axis, axis));
    return distance(p, from + along * axis) - radius;
}

static float octagonalPrism(float3 p, float apothem, float halfHeight) {
    float2 q = abs(p.xz);
    return extruded(max(max(q.x, q.y), (q.x + q.y) * M_SQRT1_2_F) - apothem, p.y, halfHeight);
}

static float octahedron(float3 p, float radius) {
    return (dot(abs(p), float3(1.0)) - radius) * 0.57735;
}

/// A doorway with a round head, whose centre is the origin.
static float archway(float2 p, float radius) {
    return length(float2(p.x, max(p.y, 0.0))) - radius;
}

// MARK: Operators

static Hit nearer(Hit hit, float distance, int material) {
    if (distance < hit.distance) {
        hit.distance = distance;
        hit.material = material;
    }
    return hit;
}

static float blended(float a, float b, float width) {
    float overlap = max(width - abs(a - b), 0.0);
    return min(a, b) - 0.25 * overlap * overlap / width;
}

static float carved(float solid, float hole, float width) {
    return -blended(-solid, hole, width);
}

static float shell(float distance, float thickness) {
    return abs(distance) - thickness;
}

static float2 turned(float2 p, float angle) {
    float s = sin(angle), c = cos(angle);
    return float2(c * p.x - s * p.y, s * p.x + c * p.y);
}

static float repeated(float x, float period, float most) {
    return x - period * clamp(round(x / period), -most, most);
}

static float2 repeatedRound(float2 p, float count) {
    float sector = 2.0 * M_PI_F / count;
    return turned(p, -sector * round(atan2(p.y, p.x) / sector));
}

// MARK: The scene

static Hit addFountain(Hit hit, float3 p, float time) {
    float basin = octagonalPrism(p - float3(0.0, 0.25, 0.0), 1.75, 0.25) - 0.02;
    basin = blended(basin, octagonalPrism(p - float3(0.0, 0.5, 0.0), 1.82, 0.03) - 0.02, 0.05);
    basin = carved(basin, octagonalPrism(p - float3(0.0, 0.7, 0.0), 1.58, 0.5), 0.04);
    basin = min(basin, octagonalPrism(p, 2.15, 0.08) - 0.015);

    float stem = cone(p - float3(0.0, 0.75, 0.0), 0.3, 0.1, 0.5);
    stem = blended(stem, ellipsoid(p - float3(0.0, 0.78, 0.0), float3(0.3, 0.16, 0.3)), 0.08);
    float bowl = max(shell(sphere(p - float3(0.0, 2.1, 0.0), 0.95), 0.03), p.y - 1.42);
    bowl = blended(bowl, torus(p - float3(0.0, 1.42, 0.0), 0.67, 0.04), 0.03);
    hit = nearer(hit, min(basin, blended(stem, bowl, 0.1)), marble);

    float radius = length(p.xz);
    float ripples = 0.003 * sin(20.0 * radius - 3.0 * time);
    return nearer(hit, max(p.y - 0.42 - ripples, radius - 1.73), water);
}

static Hit addArmillary(Hit hit, float3 p, float time) {
    float stand = capsule(p, float3(0.0, 1.2, 0.0), float3(0.0, 1.62, 0.0), 0.05);
    p.y -= 2.35;
    p.xz = turned(p.xz, 0.3 * time + 0.3);
    float rings = extruded(shell(length(p.xy) - 0.72, 0.025), p.z, 0.02);
    float tip = octahedron(p - float3(0.0, 0.85, 0.0), 0.11);

    p.xy = turned(p.xy, 0.41);
    rings = min(rings, extruded(shell(length(p.xz) - 0.66, 0.01), p.y, 0.06));
    rings = min(rings, capsule(p, float3(0.0, -0.8, 0.0), float3(0.0, 0.8, 0.0), 0.015));
    p.yz = turned(p.yz, 0.9 + 0.2 * time);
    rings = min(rings, torus(p, 0.54, 0.02));

    hit = nearer(hit, min(blended(rings, stand, 0.06), tip), brass);
    float moon = sphere(p - 0.54 * float3(cos(time), 0.0, sin(time)), 0.07);
    return nearer(hit, min(sphere(p, 0.28), moon), enamel);
}

static float column(float3 p) {
    float2 flute = repeatedRound(p.xz, 14.0);
    float shaft = cone(p - float3(0.0, 1.35, 0.0), 0.23, 0.19, 1.15);
    shaft = carved(shaft, length(flute - float2(0.24, 0.0)) - 0.04, 0.01);

    // The base and the capital mirror each other.
    p.y = abs(p.y - 1.3);
    float collar = torus(p - float3(0.0, 1.08, 0.0), 0.21, 0.06);
    float slab = roundedBox(p - float3(0.0, 1.22, 0.0), float3(0.31, 0.08, 0.31), 0.015);
    return min(blended(shaft, collar, 0.03), slab);
}

static Hit addArcade(Hit hit, float3 p) {
    p.z += 5.5;
    float steps = roundedBox(p, float3(8.6, 0.12, 1.2), 0.02);
    steps = min(steps, roundedBox(p, float3(8.2, 0.24, 0.8), 0.02));
    p.y -= 0.24;

    float2 bay = float2(repeated(p.x, 2.4, 2.0), p.y - 2.6);
    float opening = archway(bay, 0.93);
    float wall = carved(box(p - float3(0.0, 3.3, 0.0), float3(6.27, 0.7, 0.24)), opening, 0.02);
    float moulding = max(extruded(shell(opening - 0.1, 0.07), p.z, 0.28), -bay.y);
    float cornice = roundedBox(p - float3(0.0, 4.05, 0.0), float3(6.45, 0.08, 0.4), 0.03);
    float3 tooth = float3(repeated(p.x, 0.3, 20.0), p.y - 3.91, p.z);
    cornice = min(cornice, box(tooth, float3(0.07, 0.07, 0.32)));
    hit = nearer(hit, min(min(steps, wall), min(moulding, cornice)), sandstone);

    float3 pier = float3(repeated(abs(p.x) - 3.6, 2.4, 1.0), p.y, p.z);
    float neck = cylinder(pier - float3(0.0, 4.15, 0.0), 0.12, 0.1);
    float finial = blended(sphere(pier - float3(0.0, 4.45, 0.0), 0.16), neck, 0.1);
    return nearer(hit, min(column(pier), finial), marble);
}

static Hit addLanterns(Hit hit, float3 p, float time) {
    p = float3(repeated(p.x, 2.4, 2.0), p.y - 3.77, p.z + 5.5);
    p.xy = turned(p.xy, 0.05 * sin(1.3 * time));
    float chain = capsule(p, float3(0.0), float3(0.0, -0.5, 0.0), 0.012);
    p.y += 0.8;
    float roof = cone(p - float3(0.0, 0.24, 0.0), 0.19, 0.02, 0.07);
    float tray = cylinder(p + float3(0.0, 0.18, 0.0), 0.14, 0.015);
    float bars = box(float3(abs(p.x) - 0.09, p.y, abs(p.z) - 0.09), float3(0.012, 0.18, 0.012));
    hit = nearer(hit, min(min(chain, roof), min(tray, bars)), iron);
    return nearer(hit, ellipsoid(p, float3(0.09, 0.16, 0.09)), flame);
}

static Hit addTrees(Hit hit, float3 p) {
    p = float3(abs(p.x) - 3.7, p.y, p.z + 2.4);
    float pot = cone(p - float3(0.0, 0.33, 0.0), 0.26, 0.4, 0.33);
    pot = blended(pot, torus(p - float3(0.0, 0.66, 0.0), 0.4, 0.05), 0.03);
    hit = nearer(hit, carved(pot, cylinder(p - float3(0.0, 0.75, 0.0), 0.34, 0.15), 0.02), terracotta);
    hit = nearer(hit, capsule(p, float3(0.0, 0.5, 0.0), float3(0.03, 2.2, 0.0), 0.045), wood);

    float crown = min(sphere(p - float3(0.0, 1.55, 0.0), 0.55), sphere(p - float3(0.0, 2.42, 0.0), 0.34));
    if (crown < 0.2) {
        crown = 0.6 * (crown + 0.1 * (valueNoise(14.0 * p) - 0.5));
    }
    return nearer(hit, crown, leaves);
}

static Hit addBenches(Hit hit, float3 p) {
    p = float3(abs(p.x) - 3.9, p.y, p.z - 0.4);
    float3 slat = float3(repeated(p.x, 0.15, 1.0), p.y - 0.46, p.z);
    hit = nearer(hit, roundedBox(slat, float3(0.065, 0.025, 0.9), 0.012), wood);

    p.z = abs(p.z) - 0.65;
    float leg = roundedBox(p - float3(0.0, 0.22, 0.0), float3(0.22, 0.22, 0.06), 0.02);
    return nearer(hit, carved(leg, archway(p.xy - float2(0.0, 0.14), 0.12), 0.02), sandstone);
}

static Hit scene(float3 p, float time) {
    Hit hit = {p.y, paving};
    // A group is skipped when its bounds are further away than what has been found.
    if (cylinder(p, 2.4, 3.4) < hit.distance) {
        hit = addFountain(hit, p, time);
        hit = addArmillary(hit, p, time);
    }
    if (abs(p.z + 5.5) - 1.2 < hit.distance) {
        hit = addArcade(hit, p);
        hit = addLanterns(hit, p, time);
    }
    hit = addTrees(hit, p);
    return addBenches(hit, p);
}

// MARK: Tracing

static Hit march(Ray ray, float time) {
    float travelled = 0.02;
    for (int i = 0; i < marchSteps && travelled < farthest; i++) {
        Hit hit = scene(ray.origin + travelled * ray.direction, time);
        if (hit.distance < 0.0005 * travelled) {
            return Hit{travelled, hit.material};
        }
        travelled += hit.distance;
    }
    // The paving goes on to the horizon, where marching would be slow to find it.
    if (ray.direction.y < 0.0) {
        return Hit{-ray.origin.y / ray.direction.y, paving};
    }
    return Hit{farthest, nothing};
}

static float3 normalAt(float3 p, float time) {
    float2 e = float2(0.001, -0.001);
    return normalize(e.xyy * scene(p + e.xyy, time).distance +
                     e.yxy * scene(p + e.yxy, time).distance +
                     e.yyx * scene(p + e.yyx, time).distance +
                     e.xxx * scene(p + e.xxx, time).distance);
}

static float softShadow(float3 p, float time) {
    float light = 1.0;
    float travelled = 0.03;
    for (int i = 0; i < shadowSteps; i++) {
        float clearance = scene(p + travelled * sunDirection, time).distance;
        light = min(light, 20.0 * clearance / travelled);
        travelled += clamp(clearance, 0.03, 0.6);
        if (light < 0.005 || travelled > 12.0) {
            break;
        }
    }
    return smoothstep(0.0, 1.0, light);
}

static float ambientOcclusion(float3 p, float3 normal, float time) {
    float blocked = 0.0;
    float weight = 1.0;
    for (int i = 1; i <= 5; i++) {
        float reach = 0.06 * float(i);
        blocked += weight * (reach - scene(p + reach * normal, time).distance);
        weight *= 0.7;
    }
    return saturate(1.0 - 2.2 * blocked);
}

// MARK: Materials and light

static Surface pavingAt(float3 p, float grain) {
    float2 grid = turned(p.xz, M_PI_4_F) / 0.9;
    float2 tile = floor(grid);
    float2 inTile = abs(grid - tile - 0.5);
    bool isDark = fract(0.5 * (tile.x + tile.y)) > 0.25;
    float3 stone = isDark ? float3(0.09, 0.1, 0.12) : float3(0.5, 0.43, 0.35);
    stone *= 0.65 + 0.25 * hash(float3(tile, 3.0)) + 0.4 * grain;
    float joint = smoothstep(0.475, 0.495, max(inTile.x, inTile.y));
    return Surface{mix(stone, float3(0.05), joint), float3(0.0), mix(0.25, 0.9, joint), 0.0};
}

static Surface surfaceAt(float3 p, int material, float time) {
    float grain = fractalNoise(3.0 * p);
    Surface surface = {float3(0.5), float3(0.0), 0.9, 0.0};
    switch (material) {
    case paving:
        return pavingAt(p, grain);
    case sandstone:
        surface.albedo = mix(float3(0.42, 0.24, 0.13), float3(0.66, 0.47, 0.3), grain);
        break;
    case marble: {
        float vein = pow(1.0 - abs(sin(2.0 * (p.x + p.y) + 9.0 * grain)), 5.0);
        surface.albedo = mix(float3(0.72, 0.69, 0.64), float3(0.42, 0.42, 0.45), vein);
        surface.roughness = 0.5;
        break;
    }
    case water:
        surface.albedo = float3(0.01, 0.12, 0.14);
        surface.roughness = 0.02;
        break;
    case brass:
        surface = Surface{float3(0.95, 0.64, 0.22), float3(0.0), 0.2 + 0.2 * grain, 0.8};
        break;
    case enamel:
        surface.albedo = mix(float3(0.01, 0.06, 0.35), float3(0.05, 0.4, 0.4), smoothstep(0.45, 0.55, grain));
        surface.roughness = 0.1;
        break;
    case terracotta:
        surface.albedo = float3(0.5, 0.15, 0.06) * (0.6 + 0.8 * grain);
        break;
    case leaves:
        surface.albedo = mix(float3(0.015, 0.07, 0.015), float3(0.13, 0.25, 0.04), grain);
        break;
    case iron:
        surface = Surface{float3(0.04), float3(0.0), 0.5, 0.6};
        break;
    case flame:
        surface.glow = float3(6.0, 2.2, 0.4) * (0.85 + 0.15 * sin(9.0 * time + p.x));
        break;
    default:
        surface.albedo = float3(0.26, 0.12, 0.05) * (0.8 + 0.2 * sin(70.0 * p.x + 12.0 * grain));
        break;
    }
    return surface;
}

static float3 clearSky(float3 direction) {
    float height = max(direction.y, 0.0);
    float3 color = mix(float3(0.62, 0.32, 0.36), float3(0.05, 0.13, 0.42), smoothstep(0.0, 0.35, height));
    color = mix(color, float3(1.3, 0.62, 0.25), exp(-13.0 * height));
    float towardsSun = saturate(dot(direction, sunDirection));
    return color + sunColor * (0.1 * pow(towardsSun, 6.0) + pow(towardsSun, 400.0));
}

static float3 sky(float3 direction, float time) {
    float2 overhead = direction.xz / (max(direction.y, 0.0) + 0.12);
    float cloud = fractalNoise(float3(overhead * float2(0.7, 1.4), 0.03 * time));
    float cover = smoothstep(0.48, 0.75, cloud) * smoothstep(0.02, 0.15, direction.y);
    return mix(clearSky(direction), float3(1.1, 0.58, 0.42), 0.8 * cover);
}

static float3 fresnel(Surface surface, float cosine) {
    float3 headOn = mix(float3(0.05), surface.albedo, surface.metalness);
    return headOn + (1.0 - headOn) * pow(1.0 - saturate(cosine), 5.0);
}

static float highlight(float3 normal, float3 halfway, float roughness) {
    float width = max(roughness * roughness, 0.02);
    float cosine = saturate(dot(normal, halfway));
    float spread = mix(1.0, width * width, cosine * cosine);
    return 0.25 * width * width / (spread * spread);
}

static float3 lanternLight(float3 p, float3 normal) {
    float3 toLantern = float3(-repeated(p.x, 2.4, 2.0), 2.97 - p.y, -5.5 - p.z);
    float facing = saturate(dot(normal, normalize(toLantern)));
    return float3(1.4, 0.55, 0.12) * facing / (0.3 + length_squared(toLantern));
}

static float3 lit(float3 p, float3 normal, float3 view, Surface surface, float time) {
    float sunlight = saturate(dot(normal, sunDirection));
    if (sunlight > 0.0) {
        sunlight *= softShadow(p + 0.01 * normal, time);
    }
    float3 ambient = mix(float3(0.26, 0.17, 0.11), skyLight, 0.5 + 0.5 * normal.y);
    float3 light = sunlight * sunColor + ambient * ambientOcclusion(p, normal, time) + lanternLight(p, normal);

    float3 halfway = normalize(sunDirection + view);
    float3 gloss = fresnel(surface, dot(halfway, view)) * highlight(normal, halfway, surface.roughness);
    return surface.albedo * (1.0 - surface.metalness) * light + gloss * sunlight * sunColor + surface.glow;
}

static float3 trace(Ray ray, float time) {
    float3 color = float3(0.0);
    float3 share = float3(1.0);
    for (int bounce = 0; bounce < 2; bounce++) {
        Hit hit = march(ray, time);
        if (hit.material == nothing) {
            color += share * sky(ray.direction, time);
            break;
        }
        float3 p = ray.origin + hit.distance * ray.direction;
        float3 normal = hit.material == paving ? float3(0.0, 1.0, 0.0) : normalAt(p, time);
        Surface surface = surfaceAt(p, hit.material, time);

        float depth = 2.0 * haze * hit.distance;
        float clarity = exp(-depth * depth);
        color += share * mix(clearSky(ray.direction), lit(p, normal, -ray.direction, surface, time), clarity);

        if (surface.roughness > 0.45) {
            break;
        }
        share *= clarity * (1.0 - surface.roughness) * fresnel(surface, dot(normal, -ray.direction));
        ray = Ray{p + 0.01 * normal, reflect(ray.direction, normal)};
    }
    return color;
}

// MARK: The camera

static Ray cameraRay(float2 screen, float swing) {
    float3 eye = float3(8.2 * sin(swing), 2.0, 8.2 * cos(swing));
    float3 forward = normalize(float3(0.0, 1.55, 0.0) - eye);
    float3 right = normalize(cross(forward, float3(0.0, 1.0, 0.0)));
    float3x3 axes = float3x3(right, cross(right, forward), forward);
    return Ray{eye, axes * normalize(float3(screen, 1.35))};
}

static float3 developed(float3 light, float2 screen) {
    float3 color = 1.0 - exp(-1.15 * light * (1.0 - 0.3 * length_squared(screen)));
    color = pow(saturate(color), float3(1.0 / 2.2));
    return mix(color, smoothstep(0.0, 1.0, color), 0.45);
}

[[stitchable]] half4 courtyard(float2 position, half4 color, float2 size, float time, float2 touch, float touchAge) {
    float2 screen = float2(1.0, -1.0) * (position - 0.5 * size) / size.y;
    float swing = 0.25 + 1.5 * (touch.x / size.x - 0.5) + 0.05 * sin(0.4 * time);
    float3 picture = developed(trace(cameraRay(screen, swing), time), screen);

    // A little noise keeps the sky from banding.
    picture += (hash(float3(position, 1.0)) - 0.5) / 255.0;
    return half4(half3(saturate(picture)), 1.0h) * color.a;
}
