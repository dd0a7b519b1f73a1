// Gives a Halide twin the entry point that the ispc twins have.
#include <HalideRuntime.h>

int twin(struct halide_buffer_t *layer, float time, struct halide_buffer_t *out);

void draw(uint8_t *layer, uint8_t *out, int width, int height, float time) {
    struct halide_dimension_t dimensions[] = {{0, width, 1}, {0, height, width}};
    struct halide_buffer_t input = {.host = layer, .type = {halide_type_uint, 32, 1}, .dimensions = 2, .dim = dimensions};
    struct halide_buffer_t output = input;
    output.host = out;
    twin(&input, time, &output);
}
