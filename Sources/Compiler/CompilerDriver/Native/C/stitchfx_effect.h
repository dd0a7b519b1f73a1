// A short way to write NAME.effect.c: declare params, write a function for one pixel, and end the file with one of
//
//     STITCHFX_COLOR_EFFECT(f);             float4 f(float2 position, float4 color, const stitchfx_view *view)
//     STITCHFX_DISTORTION_EFFECT(f, x, y);  float2 f(float2 position, const stitchfx_view *view)
//     STITCHFX_LAYER_EFFECT(f, x, y);       float4 f(float2 position, const stitchfx_view *view)
//     STITCHFX_FILL_EFFECT(f);              float4 f(float2 position, const stitchfx_view *view)
//
// where x and y say how far from a pixel it samples. Positions are in points from the view's top left. Colours are
// premultiplied, gamma-encoded sRGB. Names that end in an underscore are this header's own, and may change.
#ifndef STITCHFX_EFFECT_H
#define STITCHFX_EFFECT_H

#include "stitchfx_maths.h"
#include "stitchfx_plugin.h"

/// The uniforms, and the input that `stitchfx_sample` reads.
typedef struct stitchfx_view {
    float2 size, touch;
    float time, touch_age;
    stitchfx_frame frame_;
} stitchfx_view;

// MARK: Params. Each is a variable of that name, which holds the present value while the effect draws.

#define STITCHFX_FLOAT(name, initial, least, most)                                                   \
    STITCHFX_PARAM_(float, name, .type = STITCHFX_TYPE_FLOAT, .minimum = {least}, .maximum = {most}, \
                    .flags = STITCHFX_HAS_MINIMUM | STITCHFX_HAS_MAXIMUM,                            \
                    .default_value = {(const float[]){initial}, 1})
#define STITCHFX_FLOAT2(name, x, y) \
    STITCHFX_PARAM_(float2, name, .type = STITCHFX_TYPE_FLOAT2, .default_value = {(const float[]){x, y}, 1})
#define STITCHFX_COLOR(name, red, green, blue, alpha)          \
    STITCHFX_PARAM_(float4, name, .type = STITCHFX_TYPE_COLOR, \
                    .default_value = {(const float[]){red, green, blue, alpha}, 1})

// MARK: Sampling

static inline float4 stitchfx_pixel_(const stitchfx_frame *frame, int32_t x, int32_t y) {
    const stitchfx_image *input = &frame->input;
    x -= frame->input_x, y -= frame->input_y;
    int32_t column = x < 0 ? 0 : x < input->width ? x : input->width - 1;
    int32_t row = y < 0 ? 0 : y < input->height ? y : input->height - 1;
    if ((column != x && frame->edge_x == STITCHFX_EDGE_CLEAR) || (row != y && frame->edge_y == STITCHFX_EDGE_CLEAR))
        return 0;
    const uint8_t *bytes = input->pixels + row * input->stride + column * 4;
    return (float4){bytes[0], bytes[1], bytes[2], bytes[3]} / 255;
}

/// The input's colour at a position, filtered bilinearly. Past the input's edge it is clear, unless the host asks for
/// the edge to be repeated. A fill has no input, and gets clear.
static inline float4 stitchfx_sample(const stitchfx_view *view, float2 position) {
    const stitchfx_frame *frame = &view->frame_;
    if (!frame->input.pixels) return 0;
    // The clamp is outside any picture, but small enough to convert to an integer. NaN goes to the top left.
    const float2 far = 1 << 20;
    float2 place = __builtin_elementwise_min(__builtin_elementwise_max(position * frame->scale - 0.5f, -far), far);
    int32_t x = (int32_t)place.x, y = (int32_t)place.y;
    x -= x > place.x, y -= y > place.y;
    float across = place.x - x, down = place.y - y;
    float4 upper = stitchfx_pixel_(frame, x, y) * (1 - across) + stitchfx_pixel_(frame, x + 1, y) * across;
    float4 lower = stitchfx_pixel_(frame, x, y + 1) * (1 - across) + stitchfx_pixel_(frame, x + 1, y + 1) * across;
    return upper * (1 - down) + lower * down;
}

// MARK: The effect

#define STITCHFX_COLOR_EFFECT(function) \
    STITCHFX_EFFECT_(STITCHFX_KIND_COLOR, 0, 0, function(position_, stitchfx_pixel_(&view_.frame_, x_, y_), &view_))
#define STITCHFX_DISTORTION_EFFECT(function, x, y) \
    STITCHFX_EFFECT_(STITCHFX_KIND_DISTORTION, x, y, stitchfx_sample(&view_, function(position_, &view_)))
#define STITCHFX_LAYER_EFFECT(function, x, y) STITCHFX_EFFECT_(STITCHFX_KIND_LAYER, x, y, function(position_, &view_))
#define STITCHFX_FILL_EFFECT(function) STITCHFX_EFFECT_(STITCHFX_KIND_FILL, 0, 0, function(position_, &view_))

// MARK: Implementation

#define STITCHFX_MOST_PARAMS_ 256
static const stitchfx_parameter *stitchfx_parameters_[STITCHFX_MOST_PARAMS_];
static void (*stitchfx_setters_[STITCHFX_MOST_PARAMS_])(const void *value);
static uint32_t stitchfx_parameter_count_;

// Threads may be drawing different frames, so each has its own copy. Constructors run in the order of the file.
#define STITCHFX_PARAM_(Type, variable, ...)                                                                         \
    static _Thread_local Type variable;                                                                              \
    static const stitchfx_parameter stitchfx_##variable##_param_ = {                                                 \
        .struct_size = sizeof(stitchfx_parameter), .name = #variable, __VA_ARGS__};                                  \
    static void stitchfx_set_##variable##_(const void *value_) { __builtin_memcpy(&variable, value_, sizeof(Type)); } \
    __attribute__((constructor)) static void stitchfx_add_##variable##_(void) {                                      \
        stitchfx_setters_[stitchfx_parameter_count_] = stitchfx_set_##variable##_;                                   \
        stitchfx_parameters_[stitchfx_parameter_count_++] = &stitchfx_##variable##_param_;                           \
    }                                                                                                                \
    _Static_assert(__COUNTER__ < STITCHFX_MOST_PARAMS_, "this header takes at most 256 params")

static inline stitchfx_view stitchfx_begin_(const stitchfx_frame *frame, uint32_t kind) {
    const stitchfx_uniforms *given = &frame->uniforms;
    for (uint32_t index = 0; index < stitchfx_parameter_count_; index++)
        stitchfx_setters_[index](given->params[index].data);
    stitchfx_view view = {
        {given->size[0], given->size[1]}, {given->touch[0], given->touch[1]}, given->time, given->touch_age, *frame};
    if (kind == STITCHFX_KIND_FILL) view.frame_.input.pixels = NULL;
    return view;
}

static inline void stitchfx_store_(uint8_t *pixel, float4 color) {
    typedef uint8_t bytes __attribute__((ext_vector_type(4)));
    // The maximum of NaN and 0 is 0.
    color = __builtin_elementwise_min(__builtin_elementwise_max(color, (float4)0), (float4)1);
    *(bytes *)pixel = __builtin_convertvector(color * 255 + 0.5f, bytes);
}

#define STITCHFX_EFFECT_(effect_kind, reach_x, reach_y, color)                                                    \
    static stitchfx_status stitchfx_draw_(const stitchfx_frame *frame_, const stitchfx_tile *tile_,               \
                                          stitchfx_failure *failure_) {                                           \
        const stitchfx_view view_ = stitchfx_begin_(frame_, effect_kind);                                         \
        const stitchfx_tile area_ = *tile_;                                                                       \
        for (int32_t y_ = area_.y; y_ < area_.y + area_.height; y_++)                                             \
            for (int32_t x_ = area_.x; x_ < area_.x + area_.width; x_++) {                                        \
                float2 position_ = ((float2){x_, y_} + 0.5f) / view_.frame_.scale;                                \
                stitchfx_store_(area_.pixels + (y_ - area_.y) * area_.stride + (x_ - area_.x) * 4, color);        \
            }                                                                                                     \
        return STITCHFX_OK;                                                                                       \
    }                                                                                                             \
    const stitchfx_plugin *stitchfx_entry(void) {                                                                 \
        static stitchfx_effect effect_ = {                                                                        \
            .struct_size = sizeof effect_, .kind = effect_kind, .name = STITCHFX_EFFECT_NAME,                     \
            .draw = stitchfx_draw_, .parameters = stitchfx_parameters_, .max_sample_offset = {reach_x, reach_y},  \
            .reads = STITCHFX_READS_SIZE | STITCHFX_READS_TIME | STITCHFX_READS_TOUCH | STITCHFX_READS_TOUCH_AGE}; \
        static const stitchfx_effect *const effects_[] = {&effect_};                                              \
        static const stitchfx_plugin plugin_ = {STITCHFX_ABI_MAJOR, STITCHFX_ABI_MINOR, sizeof plugin_, 1, effects_}; \
        effect_.parameter_count = stitchfx_parameter_count_;                                                      \
        return &plugin_;                                                                                          \
    }                                                                                                             \
    _Static_assert(1, "so that a semicolon may follow")

#endif
