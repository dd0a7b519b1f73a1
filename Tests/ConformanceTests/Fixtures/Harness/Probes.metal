// Draws the probe that `which` picks. Subject.h and Cases.h are written by GeneratedShader.swift.
#include <metal_stdlib>
#include "Probe.h"
#include "Subject.h"

[[stitchable]] half4 generated(float2 position, float which, float seedValue) {
    uint x = uint(position.x), y = uint(position.y), seed = uint(seedValue);
    switch (int(which)) {
#include "Cases.h"
    }
    return half4(0.0h);
}
