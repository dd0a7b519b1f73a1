#include "png_bridge.h"

#include <png.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

static void fail(png_structp png, const char *message) {
    pngbridge_failure *failure = png_get_error_ptr(png);
    snprintf(failure->message, sizeof failure->message, "%s", message);
    png_longjmp(png, 1);
}

static void ignore_warning(png_structp png, const char *message) { (void)png, (void)message; }

// MARK: Reading

typedef struct {
    const uint8_t *next;
    size_t left;
} source;

static void take_bytes(png_structp png, uint8_t *bytes, size_t count) {
    source *from = png_get_io_ptr(png);
    if (count > from->left) {
        ((pngbridge_failure *)png_get_error_ptr(png))->is_cut_off = true;
        png_error(png, "cut off");
    }
    memcpy(bytes, from->next, count);
    from->next += count;
    from->left -= count;
}

static void premultiply(uint8_t *pixel, size_t width) {
    for (const uint8_t *end = pixel + 4 * width; pixel < end; pixel += 4) {
        if (pixel[3] == 255) continue;
        for (int channel = 0; channel < 3; channel++) pixel[channel] = (pixel[channel] * pixel[3] + 127) / 255;
    }
}

static void read_picture(png_structp png, png_infop info, pngbridge_pixels *pixels) {
    // The caller has a lower limit on size, and better words for it.
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    // Skip every chunk that pixels do not need. A damaged one is an error, since it may be the transparency.
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_set_crc_action(png, PNG_CRC_ERROR_QUIT, PNG_CRC_ERROR_QUIT);
    png_read_info(png, info);
    pixels->width = png_get_image_width(png, info);
    pixels->height = png_get_image_height(png, info);
    if (!pixels->start) return;

    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xffff, PNG_FILLER_AFTER);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    while (passes--) {
        for (size_t y = 0; y < pixels->height; y++) {
            uint8_t *row = pixels->start + y * pixels->stride;
            png_read_row(png, row, NULL);
            if (!passes) premultiply(row, pixels->width);
        }
    }
    png_read_end(png, NULL);
}

bool pngbridge_decode(const uint8_t *bytes, size_t count, pngbridge_pixels *pixels, pngbridge_failure *failure) {
    *failure = (pngbridge_failure){.message = "out of memory"};
    source from = {bytes, count};
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, failure, fail, ignore_warning);
    png_infop info = png_create_info_struct(png);
    volatile bool succeeded = false;
    if (info) {
        if (!setjmp(png_jmpbuf(png))) {
            png_set_read_fn(png, &from, take_bytes);
            read_picture(png, info, pixels);
            succeeded = true;
        }
    }
    png_destroy_read_struct(&png, &info, NULL);
    return succeeded;
}

// MARK: Writing

typedef struct {
    pngbridge_sink sink;
    void *context;
} destination;

static void give_bytes(png_structp png, uint8_t *bytes, size_t count) {
    destination *to = png_get_io_ptr(png);
    if (!to->sink(to->context, bytes, count)) png_error(png, "write failed");
}

static void skip_flush(png_structp png) { (void)png; }

bool pngbridge_is_opaque(pngbridge_pixels pixels) {
    uint8_t alpha = 255;
    for (size_t y = 0; y < pixels.height && alpha == 255; y++) {
        for (size_t x = 0; x < pixels.width; x++) alpha &= pixels.start[y * pixels.stride + 4 * x + 3];
    }
    return alpha == 255;
}

void pngbridge_unpremultiply(uint8_t *pixel, size_t width) {
    for (const uint8_t *end = pixel + 4 * width; pixel < end; pixel += 4) {
        unsigned alpha = pixel[3];
        if (alpha == 255) continue;
        for (int channel = 0; channel < 3; channel++) {
            // A shader can give a colour above its alpha, which straight alpha cannot hold.
            unsigned straight = alpha ? (pixel[channel] * 255u + alpha / 2) / alpha : 0;
            pixel[channel] = straight > 255 ? 255 : straight;
        }
    }
}

static void write_picture(png_structp png, png_infop info, pngbridge_pixels pixels, uint8_t *row) {
    bool opaque = pngbridge_is_opaque(pixels);
    png_set_IHDR(png, info, (png_uint_32)pixels.width, (png_uint_32)pixels.height, 8,
                 opaque ? PNG_COLOR_TYPE_RGB : PNG_COLOR_TYPE_RGBA, PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
                 PNG_FILTER_TYPE_DEFAULT);
    // Many times faster than the defaults, for a somewhat larger file.
    png_set_compression_level(png, 1);
    png_set_compression_strategy(png, Z_RLE);
    png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_SUB);
    png_set_compression_buffer_size(png, 1 << 16);
    png_write_info(png, info);
    if (opaque) png_set_filler(png, 0, PNG_FILLER_AFTER);
    for (size_t y = 0; y < pixels.height; y++) {
        memcpy(row, pixels.start + y * pixels.stride, 4 * pixels.width);
        if (!opaque) pngbridge_unpremultiply(row, pixels.width);
        png_write_row(png, row);
    }
    png_write_end(png, NULL);
}

bool pngbridge_encode(pngbridge_pixels pixels, pngbridge_sink sink, void *context, pngbridge_failure *failure) {
    *failure = (pngbridge_failure){.message = "out of memory"};
    destination to = {sink, context};
    uint8_t *row = malloc(4 * pixels.width);
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, failure, fail, ignore_warning);
    png_infop info = png_create_info_struct(png);
    volatile bool succeeded = false;
    if (info && row) {
        if (!setjmp(png_jmpbuf(png))) {
            png_set_write_fn(png, &to, give_bytes, skip_flush);
            write_picture(png, info, pixels, row);
            succeeded = true;
        }
    }
    png_destroy_write_struct(&png, &info);
    free(row);
    return succeeded;
}
