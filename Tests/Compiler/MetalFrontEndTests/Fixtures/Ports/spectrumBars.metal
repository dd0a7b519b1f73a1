// Accepted: every pointer and reference has an address space, one of them through a typedef (specification 4).
#include <metal_stdlib>
using namespace metal;

typedef device const float *Bins;

static float loudest(Bins first, Bins last) {
    float peak = 1e-3;
    while (first != last) peak = fmax(peak, *first++);
    return peak;
}

[[ stitchable ]] half4 spectrumBars(float2 position, half4 color, float2 size, device const float *fft, int count) {
    if (count < 1) return color;
    float2 uv = position / size;
    const device float &bin = fft[clamp(int(uv.x * count), 0, count - 1)];
    float height = bin / loudest(fft, fft + count);
    float gap = step(0.15, fract(uv.x * count));
    return 1.0 - uv.y < height ? half4(uv.x, 1.0 - uv.x, 0.8, 1.0) * half(gap) : 0.0h;
}
