// Metal's keywords and scalar types.
#define __METAL__ 1
#define __METAL_IOS__ 1
#define __APPLE__ 1

// An attribute that is also a plain name, as Metal's is. `ASTParser` knows it by where it is spelled.
#define stitchable __maybe_unused__

// An address space is a mark on a declaration, which `AddressSpace` reads. With clang's own address spaces, two vectors
// from different ones could not meet in a `?:`, since ours are classes.
#define STITCHFX_SPACE(name, number) __attribute__((annotate(#name, number)))
#define thread STITCHFX_SPACE(thread, 7701)
#define constant const STITCHFX_CONSTANT_SPACE
#define STITCHFX_CONSTANT_SPACE STITCHFX_SPACE(constant, 7702)
#define device STITCHFX_SPACE(device, 7703)
#define threadgroup STITCHFX_SPACE(threadgroup, 7704)
#define vertex
#define fragment
#define kernel
// Such a constant has no initialiser, and only a pipeline can give it a value.
#define function_constant(index) clang::loader_uninitialized
#define is_function_constant_defined(name) false

typedef _Float16 half;
typedef unsigned char uchar;
typedef unsigned short ushort;
typedef unsigned int uint;
typedef unsigned long ulong;
typedef signed char int8_t;
typedef short int16_t;
typedef int int32_t;
typedef long int64_t;
typedef uchar uint8_t;
typedef ushort uint16_t;
typedef uint uint32_t;
typedef ulong uint64_t;
typedef ulong size_t;
typedef long ptrdiff_t;
typedef long intptr_t;
typedef ulong uintptr_t;

constexpr half operator""h(long double value) { return value; }
constexpr half operator""H(long double value) { return value; }
constexpr half operator""h(unsigned long long value) { return value; }
constexpr half operator""H(unsigned long long value) { return value; }

// clang's dump has an alignment only where it is a number, so a type's is made one.
#define alignas(...) alignas(::__stitchfx::alignment<__VA_ARGS__>())

#define double _Pragma("GCC error \"'double' is not supported in Metal; use 'float'\"") float

namespace __stitchfx {
template <bool, class T = void> struct enable_if {};
template <class T> struct enable_if<true, T> { typedef T type; };
template <bool Condition> using when = typename enable_if<Condition, int>::type;
// Clang's dump has no value for a constant of the library's, but it spells the constant's type.
template <class T, T Value> using known = T;
template <class T> constexpr size_t alignment() { return alignof(T); }
template <size_t N> constexpr size_t alignment() { return N; }
}  // namespace __stitchfx
