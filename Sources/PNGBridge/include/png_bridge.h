// libpng reports errors with longjmp, which must not cross Swift frames. Each call here holds the jump within itself.
// Pixels in memory are premultiplied RGBA, 8 bits each; files have straight alpha.
#ifndef PNG_BRIDGE_H
#define PNG_BRIDGE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct pngbridge_pixels {
    uint8_t *start;
    size_t width, height, stride;
} pngbridge_pixels;

typedef struct pngbridge_failure {
    bool is_cut_off;
    char message[200];  ///< In libpng's words.
} pngbridge_failure;

/// With `pixels->start` NULL, reads only the header and sets the width and height. Otherwise fills the pixels.
bool pngbridge_decode(const uint8_t *bytes, size_t count, pngbridge_pixels *pixels, pngbridge_failure *failure);

/// Takes the next bytes of a file. Returning false stops the encoding.
typedef bool (*pngbridge_sink)(void *context, const uint8_t *bytes, size_t count);

/// Leaves the pixels as they are.
bool pngbridge_encode(pngbridge_pixels pixels, pngbridge_sink sink, void *context, pngbridge_failure *failure);

bool pngbridge_is_opaque(pngbridge_pixels pixels);

/// Turns `width` pixels into straight alpha, in place, as a file has it.
void pngbridge_unpremultiply(uint8_t *pixel, size_t width);

#endif
