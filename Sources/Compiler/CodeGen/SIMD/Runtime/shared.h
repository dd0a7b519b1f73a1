// The runtime's out-of-line functions. They are compiled once for each instruction set, with FX_PORTABLE as 0 or 1, so
// that a shader does not wait for them.
#include "kernel.h"

#include "sampling.h"
#include "shared_cells.h"
#include "shared_maths.h"

void fx_write_clipped(const stitchfx_tile *tile, int32_t x, int32_t y, fx_uint pixels) {
    if (y < 0 || y >= tile->height) return;
    uint32_t *row = (uint32_t *)(tile->pixels + y * tile->stride);
#pragma nounroll
    FX_EACH_LANE if (x + lane >= 0 && x + lane < tile->width) row[x + lane] = pixels[lane];
}
