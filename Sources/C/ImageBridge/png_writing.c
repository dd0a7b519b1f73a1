#include <zlib.h>

#include "png_errors.h"

static void write_bytes(png_structp png, uint8_t *bytes, size_t count) {
    const bridge_sink *sink = png_get_io_ptr(png);
    if (!(*sink)(bytes, count)) png_error(png, "write failed");
}

static void skip_flush(png_structp png) { (void)png; }

/// Writes the header, and leaves the rest to `write_pixels`.
static bool write_file(size_t width, size_t height, bool has_alpha, bridge_sink sink, bridge_failure *failure,
                       void (*write_pixels)(png_structp, const void *), const void *pixels) {
    *failure = (bridge_failure){.message = "out of memory"};
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, failure, fail, ignore_warning);
    png_infop info = png_create_info_struct(png);
    volatile bool succeeded = false;
    if (info) {
        if (!setjmp(png_jmpbuf(png))) {
            png_set_write_fn(png, &sink, write_bytes, skip_flush);
            png_set_IHDR(png, info, (png_uint_32)width, (png_uint_32)height, 8,
                         has_alpha ? PNG_COLOR_TYPE_RGBA : PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
                         PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
            png_write_info(png, info);
            write_pixels(png, pixels);
            png_write_chunk(png, (png_const_bytep) "IEND", NULL, 0);
            succeeded = true;
        }
    }
    png_destroy_write_struct(&png, &info);
    return succeeded;
}

static void write_strips(png_structp png, const void *context) {
    const bridge_source *source = context;
    const uint8_t *bytes;
    png_write_chunk(png, (png_const_bytep)BRIDGE_OWN_CHUNK, NULL, 0);
    for (size_t count; (count = (*source)(&bytes));) png_write_chunk(png, (png_const_bytep) "IDAT", bytes, count);
}

bool bridge_write_png(size_t width, size_t height, bool has_alpha, bridge_source source, bridge_sink sink,
                      bridge_failure *failure) {
    return write_file(width, height, has_alpha, sink, failure, write_strips, &source);
}

static void write_rows(png_structp png, const void *context) {
    const bridge_pixels *pixels = context;
    png_set_compression_level(png, 1);
    png_set_compression_strategy(png, Z_RLE);
    png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_SUB);
    png_set_compression_buffer_size(png, 1 << 16);
    if (bridge_is_opaque(*pixels)) png_set_filler(png, 0, PNG_FILLER_AFTER);
    for (size_t y = 0; y < pixels->height; y++) png_write_row(png, pixels->start + y * pixels->stride);
}

bool bridge_write_unmarked_png(bridge_pixels pixels, bridge_sink sink) {
    return write_file(pixels.width, pixels.height, !bridge_is_opaque(pixels), sink, &(bridge_failure){}, write_rows, &pixels);
}
