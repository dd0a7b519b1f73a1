// A plugin whose one effect is twin.comp, so that the host runs a twin just as it runs StitchFX's own code.
#include <string.h>

#include "stitchfx_vulkan.h"

static const uint32_t code[] =
#include "twin_code.h"
    ;

static const stitchfx_vulkan vulkan = {
    .struct_size = sizeof vulkan,
    .code = code,
    .word_count = sizeof code / sizeof *code,
};

static const void *extension(const char *name) { return strcmp(name, STITCHFX_VULKAN) == 0 ? &vulkan : NULL; }

static stitchfx_status draw(const stitchfx_frame *frame, const stitchfx_tile *tile, stitchfx_failure *failure) {
    failure->message = "a twin runs only with --backend gpu";
    return STITCHFX_FAILED;
}

static const stitchfx_effect effect = {
    .struct_size = sizeof effect,
    .kind = STITCHFX_KIND_LAYER,
    .name = "twin",
    .draw = draw,
    .extension = extension,
};

const stitchfx_plugin *stitchfx_entry(void) {
    static const stitchfx_effect *const effects[] = {&effect};
    static const stitchfx_plugin plugin = {STITCHFX_ABI_MAJOR, STITCHFX_ABI_MINOR, sizeof plugin, 1, effects};
    return &plugin;
}
