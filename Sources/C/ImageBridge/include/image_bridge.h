// Image decoding, encoding and pixel loops for MediaIO. libpng and libjpeg report errors with longjmp, which must not
// cross Swift frames, so each function here catches the jump itself.
#ifndef IMAGE_BRIDGE_H
#define IMAGE_BRIDGE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/// Rows of four samples a pixel. Unless a call says otherwise, they are premultiplied RGBA, 8 bits each.
typedef struct bridge_pixels {
    uint8_t *start;
    size_t width, height, stride;
} bridge_pixels;

/// The reason that a call failed.
typedef struct bridge_failure {
    bool is_cut_off;
    char message[200];  ///< In the library's words.
} bridge_failure;

/// An image file's metadata.
typedef struct bridge_header {
    /// As stored, before any rotation. They may be set even if the header could not be read to its end.
    size_t width, height;
    bool is_grey, is_cmyk, has_alpha, has_16_bits;
    int orientation;   ///< EXIF's, or 0.
    uint8_t *profile;  ///< An ICC profile or NULL. The caller frees it, after a failure too.
    size_t profile_size;
    bool has_cicp;
    uint8_t cicp[4];  ///< The primaries, transfer, matrix and full-range flag of ITU-T H.273.
} bridge_header;

/// Reads a file's header into `header`, which starts as all zeros. If that is NULL, it decodes into `pixels`, as RGBA
/// with straight alpha. `keeps_16_bits` is for a file that has them, and leaves them big-endian.
bool bridge_read_png(const uint8_t *bytes, size_t count, bridge_header *header, bridge_pixels pixels,
                     bool keeps_16_bits, bridge_failure *failure);

/// As `bridge_read_png`. The pixels are RGBA, or CMYK in which 255 is no ink.
bool bridge_read_jpeg(const uint8_t *bytes, size_t count, bridge_header *header, bridge_pixels pixels,
                      bridge_failure *failure);

/// `tiff` is the body of an EXIF block. Returns 0 if it has no orientation.
int bridge_exif_orientation(const uint8_t *tiff, size_t count);

/// Takes the next bytes of a file. Returning false stops the encoding.
typedef bool (^bridge_sink)(const uint8_t *bytes, size_t count);

/// Points `bytes` at the next part of a zlib stream, and returns its length, or 0 after the last.
typedef size_t (^bridge_source)(const uint8_t **bytes);

/// An empty chunk that marks our PNGs. Its last capital tells an editor that changes the pixels to drop it.
#define BRIDGE_OWN_CHUNK "stFX"

/// Writes the chunks of an 8-bit PNG whose rows are filtered and compressed already.
bool bridge_write_png(size_t width, size_t height, bool has_alpha, bridge_source source, bridge_sink sink,
                      bridge_failure *failure);

/// Encodes pixels with straight alpha as release 0.1.0 did, whose pictures can be told only by their very bytes.
bool bridge_write_unmarked_png(bridge_pixels pixels, bridge_sink sink);

bool bridge_is_opaque(bridge_pixels pixels);

/// Whether any pixel has a colour more than `slack` above its alpha.
bool bridge_has_color_above_alpha(bridge_pixels pixels, int slack);

/// Turns straight alpha, as a file has it, into premultiplied, in place.
void bridge_premultiply(bridge_pixels pixels);

/// Turns `width` pixels into straight alpha, in place.
void bridge_unpremultiply(uint8_t *pixel, size_t width);

enum { BRIDGE_VIDEO_CODES = 4096, BRIDGE_LINEAR_STEPS = 16384 };

/// Converts row `y` of 12-bit planes (green, blue, red and perhaps alpha) into the same row of `pixels`, by these steps:
/// - `linear` has the light for each of `BRIDGE_VIDEO_CODES`.
/// - `luminance_gains`, unless NULL, has as many factors, for luminances from 0 to 1.
/// - `matrix` has what each of red, green and blue is in sRGB's primaries.
/// - `tone_gains`, unless NULL, has as many factors, for a brightest channel from 0 to 1.
/// - `codes` has the 8-bit code for each of `BRIDGE_LINEAR_STEPS` of light from 0 to 1.
void bridge_convert_video_row(const float *linear, const float *luminance_gains, const float *matrix,
                              const float *tone_gains, const uint8_t *codes, const uint16_t *planes, bool has_alpha,
                              bridge_pixels pixels, size_t y);

#endif
