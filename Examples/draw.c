// Draws a plugin's first effect over a PNG, with its params at their defaults.
//
//     cc draw.c $(pkg-config --cflags stitchfx) -lpng -ldl -o draw
//     ./draw ripple.so in.png out.png
#include <dlfcn.h>
#include <png.h>
#include <stdio.h>
#include <stdlib.h>
#include <stitchfx_plugin.h>

static void fail(const char *subject, const char *cause) {
    fprintf(stderr, "%s: %s\n", subject, cause);
    exit(1);
}

static const stitchfx_effect *first_effect(const char *path) {
    // Without a slash in it, dlopen would search the system's folders.
    char *whole = realpath(path, NULL);
    void *library = dlopen(whole ? whole : path, RTLD_NOW);
    free(whole);
    const stitchfx_plugin *(*entry)(void) = library ? dlsym(library, "stitchfx_entry") : NULL;
    if (!entry) fail(path, dlerror());
    const stitchfx_plugin *plugin = entry();
    if (plugin->abi_major != STITCHFX_ABI_MAJOR) fail(path, "it is for another version of the ABI");
    return plugin->effects[0];
}

/// A default with a count of 0 stands for zeros, an empty array, or the input.
static stitchfx_value default_of(const stitchfx_parameter *parameter, const stitchfx_image *input) {
    static const float zeros[4];
    if (parameter->default_value.count > 0) return parameter->default_value;
    if (parameter->type == STITCHFX_TYPE_IMAGE) return (stitchfx_value){input, 1};
    return (stitchfx_value){zeros, parameter->type <= STITCHFX_TYPE_COLOR};
}

int main(int count, char **arguments) {
    if (count != 4) fail("usage", "draw PLUGIN.so IN.png OUT.png");
    const stitchfx_effect *effect = first_effect(arguments[1]);

    png_image png = {.version = PNG_IMAGE_VERSION};
    if (!png_image_begin_read_from_file(&png, arguments[2])) fail(arguments[2], png.message);
    if (png.width > 16384 || png.height > 16384) fail(arguments[2], "it has over 16384 pixels on a side");
    png.format = PNG_FORMAT_RGBA;
    int32_t width = png.width, height = png.height;
    size_t size = PNG_IMAGE_SIZE(png);
    uint8_t *input = malloc(size), *output = malloc(size);
    stitchfx_value *params = calloc(effect->parameter_count + 1, sizeof *params);
    if (!input || !output || !params) fail(arguments[2], "there is not enough memory");
    if (!png_image_finish_read(&png, NULL, input, 0, NULL)) fail(arguments[2], png.message);

    // A PNG has straight alpha, and an effect takes and gives premultiplied colours.
    for (size_t i = 0; i < size; i++)
        if (i % 4 != 3) input[i] = (input[i] * input[i | 3] + 127) / 255;

    stitchfx_frame frame = {
        .struct_size = sizeof frame,
        .scale = 1,
        .uniforms = {.size = {width, height}, .time = 1, .touch = {width / 2.0f, height / 2.0f}, .touch_age = 0.35f,
                     .params = params},
        .input = {input, width, height, 4 * width},
        .edge_x = STITCHFX_EDGE_CLEAR,
        .edge_y = STITCHFX_EDGE_CLEAR,
    };
    for (uint32_t i = 0; i < effect->parameter_count; i++) params[i] = default_of(effect->parameters[i], &frame.input);

    // One tile covers the view. To use every core, give each thread some of the rows.
    stitchfx_tile tile = {0, 0, width, height, output, 4 * width};
    stitchfx_failure failure = {0};
    if (effect->draw(&frame, &tile, &failure) != STITCHFX_OK)
        fail(effect->name, failure.message ? failure.message : "it could not be drawn");

    for (size_t i = 0; i < size; i++) {
        uint8_t alpha = output[i | 3];
        if (i % 4 != 3) output[i] = output[i] < alpha ? (output[i] * 255 + alpha / 2) / alpha : alpha ? 255 : 0;
    }
    if (!png_image_write_to_file(&png, arguments[3], 0, output, 0, NULL)) fail(arguments[3], png.message);
    return 0;
}
