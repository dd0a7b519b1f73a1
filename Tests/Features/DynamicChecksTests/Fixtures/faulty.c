// A plugin whose effects each have one fault, but for `sound`.
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "stitchfx_plugin.h"

static stitchfx_status paint(const stitchfx_tile *tile, int width, const char *pixel) {
    for (int y = 0; y < tile->height; y++)
        for (int x = 0; x < width; x++) memcpy(tile->pixels + y * tile->stride + 4 * x, pixel, 4);
    return STITCHFX_OK;
}

#define DRAW(name) \
    static stitchfx_status name(const stitchfx_frame *frame, const stitchfx_tile *tile, stitchfx_failure *failure)

// It prints, and draws the very colour of a sentinel.
DRAW(sound) { return printf("hello\n"), fflush(stdout), paint(tile, tile->width, "\1\2\3\377"); }
DRAW(crashes) { return frame->uniforms.time > 3000 ? raise(SIGSEGV) : sound(frame, tile, failure); }
DRAW(ragged) { return paint(tile, tile->width / 8 * 8, "\1\2\3\377"); }
DRAW(glows) { return paint(tile, tile->width, "\377\0\0\20"); }
DRAW(hangs) {
    for (;;) pause();
}
DRAW(waits) { return hangs(frame, tile, failure); }

#define FILL(name) &(const stitchfx_effect){sizeof(stitchfx_effect), STITCHFX_KIND_FILL, #name, name}

static const stitchfx_effect *const effects[] = {
#ifdef HANGS
    FILL(hangs), FILL(waits),
#else
    FILL(sound), FILL(crashes), FILL(ragged), FILL(glows),
#endif
};

const stitchfx_plugin *stitchfx_entry(void) {
#ifdef CRASHES_ON_LOAD
    raise(SIGSEGV);
#endif
    static const stitchfx_plugin plugin = {
        STITCHFX_ABI_MAJOR, STITCHFX_ABI_MINOR, sizeof plugin, sizeof effects / sizeof *effects, effects};
    return &plugin;
}
