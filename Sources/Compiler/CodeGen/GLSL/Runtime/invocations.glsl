// Which pixels an invocation draws.

bool fx_is_drawn(ivec2 pixel) { return all(greaterThanEqual(pixel, frame.first)) && all(lessThanEqual(pixel, frame.last)); }

/// The last pixel to run. A quad must be whole, but pixels further out might loop endlessly where no real one does.
ivec2 fx_last_pixel() { return frame.last | FX_QUADS; }

/// Moves to the same pixel of the workgroup's next tile, and says whether there is one.
bool fx_step_down(inout ivec2 pixel) {
    pixel.y += int(gl_NumWorkGroups.y * gl_WorkGroupSize.x / 16u);
    return pixel.y <= fx_last_pixel().y;
}

/// Finds the invocation's first pixel, and says whether there is one. Four neighbouring invocations are a 2 x 2 quad,
/// and 32 are a block of 8 x 4, which diverges less than a row does.
bool fx_start(out ivec2 pixel) {
    uint index = gl_LocalInvocationID.x;
    uvec2 within = uvec2(index & 1u | index >> 1 & 6u | index >> 2 & 8u, index >> 1 & 1u | index >> 3 & 2u | index >> 4 & ~3u);
    pixel = (frame.first & ~1) + ivec2(gl_WorkGroupID.xy * uvec2(16u, gl_WorkGroupSize.x / 16u) + within);
    if (FX_QUADS == 1) return all(lessThanEqual(pixel, fx_last_pixel()));
    if (pixel.y < frame.first.y) fx_step_down(pixel);
    return fx_is_drawn(pixel);
}

void fx_store(ivec2 pixel, vec4 color) {
    if (FX_QUADS == 0 || fx_is_drawn(pixel)) imageStore(fx_output, pixel - frame.output_place, color);
}
