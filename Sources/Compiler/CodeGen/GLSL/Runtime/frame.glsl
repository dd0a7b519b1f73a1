// The uniforms of both dialects, laid out as stitchfx_vulkan.h says.

struct fx_frame {
    vec2 size, touch;
    float time, touch_age, scale;
    uint two;
    ivec2 first, last;
    ivec2 output_place;
    ivec2 input_place, input_size;
    uvec2 edge;
#if FX_PARAM_COUNT
    uvec4 params[FX_PARAM_COUNT];
#endif
};
