// What Metal has before any #include, and the declarations that <metal_stdlib> and SwiftUI's header bring into view.
//
// These headers only give clang the types. The front end gives each function its meaning, by name. A body here serves
// only the constants that clang works out, such as an array's length.
#include "language.h"
#include "vectors.h"
#include "matrices.h"
#include "functions.h"
#include "textures.h"
#include "traits.h"
#include "numeric_limits.h"
#include "containers.h"
#include "pipelines.h"

namespace __stitchfx_swiftui {
struct Layer {
    __stitchfx_metal::texture2d<half> tex;
    float2 info[5];
    half4 sample(float2 position) const;
};
}  // namespace __stitchfx_swiftui
