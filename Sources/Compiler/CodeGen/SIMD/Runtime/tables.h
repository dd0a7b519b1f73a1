// Arrays and params that lanes index separately. Indices are in bounds already.
#pragma once

// `read` takes an array of scalars. `write` takes one of vectors, in which an element is `stride` scalars long.
#define FX_TABLE(name, scalar)                                                                                         \
    FX_OVERLOAD fx_##name fx_read(const scalar *table, fx_int index) {                                                 \
        fx_##name result;                                                                                              \
        if (sizeof(scalar) == 4) {                                                                                     \
            fx_uint bits = fx_gather(table, index);                                                                    \
            __builtin_memcpy(&result, &bits, sizeof bits);                                                             \
        } else {                                                                                                       \
            FX_EACH_LANE result[lane] = table[index[lane]];                                                            \
        }                                                                                                              \
        return result;                                                                                                 \
    }                                                                                                                  \
    FX_OVERLOAD fx_##name fx_read_lanes(const fx_##name *first, int stride, fx_int index) {                            \
        return fx_read((const scalar *)first, index * stride + fx_lane_numbers);                                       \
    }                                                                                                                  \
    FX_OUTLINE __attribute__((overloadable)) void fx_write_lanes(fx_##name *first, int stride, fx_int index,           \
                                                                 fx_##name value, fx_bool mask) {                      \
        fx_int is_active = fx_bits_of(mask);                                                                           \
        FX_EACH_LANE if (is_active[lane]) ((scalar *)first)[index[lane] * stride + lane] = value[lane];                \
    }
FX_TABLE(float, float)
FX_TABLE(int, int32_t)
FX_TABLE(uint, uint32_t)
FX_TABLE(long, int64_t)
FX_TABLE(ulong, uint64_t)

/// Reads a table of FX_LANES 32-bit entries, which one shuffle can index.
FX_INLINE fx_uint fx_read_short(const void *table, fx_int index) {
    fx_int entries;
    __builtin_memcpy(&entries, table, sizeof entries);
#if FX_LANES == 16
    return (fx_uint)__builtin_ia32_permvarsi512(entries, index);
#elif FX_LANES == 8
    return (fx_uint)__builtin_ia32_permvarsi256(entries, index);
#elif defined(__aarch64__)
    typedef int8_t bytes FX_VECTOR(16);
    return (fx_uint)__builtin_neon_vqtbl1q_v((bytes)entries, (bytes)(index * 0x04040404 + 0x03020100), 48);
#else
    return fx_gather(table, index);
#endif
}

FX_INLINE uint32_t fx_param_bytes_scalar(const void *data, int width, int32_t offset, int32_t size) {
    uint32_t bits = 0;
    if (size < width) return 0;
    offset = offset < 0 ? 0 : offset > size - width ? size - width : offset;
    __builtin_memcpy(&bits, (const char *)data + offset, width);
    return bits;
}

FX_INLINE fx_uint fx_param_bytes(const void *data, int width, fx_int offset, int32_t size) {
    if (width == 4 && size >= 4 && fx_all(FX_IS((offset & 3) == 0)))
        return fx_gather(data, fx_minimum(fx_maximum(offset >> 2, (fx_int)0), (fx_int)(size / 4 - 1)));
    fx_uint result;
#pragma nounroll
    FX_EACH_LANE result[lane] = fx_param_bytes_scalar(data, width, offset[lane], size);
    return result;
}
