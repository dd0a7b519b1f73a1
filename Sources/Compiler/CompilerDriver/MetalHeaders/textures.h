namespace __stitchfx_metal {
enum class access { sample, read, write, read_write };
enum class coord { normalized, pixel };
enum class filter { nearest, linear, bicubic };
enum class mag_filter { nearest, linear, bicubic };
enum class min_filter { nearest, linear, bicubic };
enum class mip_filter { none, nearest, linear };
enum class address { clamp_to_edge, clamp_to_zero, clamp_to_border, repeat, mirrored_repeat };
enum class s_address { clamp_to_edge, clamp_to_zero, clamp_to_border, repeat, mirrored_repeat };
enum class t_address { clamp_to_edge, clamp_to_zero, clamp_to_border, repeat, mirrored_repeat };
enum class r_address { clamp_to_edge, clamp_to_zero, clamp_to_border, repeat, mirrored_repeat };
enum class border_color { transparent_black, opaque_black, opaque_white };
enum class compare_func { none, never, less, less_equal, greater, greater_equal, equal, not_equal, always };
enum class component { x, y, z, w };

// An image has one level of detail, so these only choose between `min_filter` and `mag_filter`.
struct level { constexpr level(float) {} };
struct bias { constexpr bias(float) {} };
struct min_lod_clamp { constexpr min_lod_clamp(float) {} };
struct gradient2d { gradient2d(float2, float2); };
struct max_anisotropy { constexpr max_anisotropy(int) {} };
struct lod_clamp { constexpr lod_clamp(float, float) {} };

struct sampler {
    template <class... Options, __stitchfx::when<(!__is_arithmetic(Options) && ...)> = 0>
    constexpr sampler(Options...) {}
};

template <class T, access = access::sample> struct texture2d {
    typedef vec<T, 4> Color;
    Color sample(sampler, float2) const, sample(sampler, float2, int2) const;
    template <class Detail, __stitchfx::when<__is_empty(Detail)> = 0> Color sample(sampler, float2, Detail) const;
    template <class Detail, __stitchfx::when<__is_empty(Detail)> = 0> Color sample(sampler, float2, Detail, int2) const;
    template <class Detail> Color sample(sampler, float2, Detail, min_lod_clamp) const;
    Color gather(sampler, float2) const, gather(sampler, float2, int2) const, gather(sampler, float2, int2, component) const;
    Color read(uint2) const, read(uint2, uint) const, read(ushort2) const, read(ushort2, ushort) const;
    void write(Color, uint2) const, write(Color, uint2, uint) const, write(Color, ushort2) const;
    uint get_width() const, get_width(uint) const, get_height() const, get_height(uint) const, get_num_mip_levels() const;
};

template <class T, access A> bool is_null_texture(texture2d<T, A>);

// SwiftUI cannot pass these. They are here so that a file's other functions compile.
#define STITCHFX_OTHER_TEXTURE(name, Color) \
    template <class T, access = access::sample> struct name { \
        template <class... Arguments> Color sample(Arguments...) const; \
        template <class... Arguments> Color read(Arguments...) const; \
        template <class... Arguments> T sample_compare(Arguments...) const; \
        template <class... Arguments> void write(Arguments...) const; \
        uint get_width(uint = 0) const, get_height(uint = 0) const, get_depth(uint = 0) const, get_array_size() const; \
    };
template <class T> using color_of = vec<T, 4>;
STITCHFX_OTHER_TEXTURE(texture1d, color_of<T>) STITCHFX_OTHER_TEXTURE(texture3d, color_of<T>)
STITCHFX_OTHER_TEXTURE(texturecube, color_of<T>) STITCHFX_OTHER_TEXTURE(texture2d_array, color_of<T>)
STITCHFX_OTHER_TEXTURE(texture2d_ms, color_of<T>) STITCHFX_OTHER_TEXTURE(depth2d, T)
}  // namespace __stitchfx_metal
