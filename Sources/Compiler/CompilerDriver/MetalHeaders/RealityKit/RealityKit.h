// The types of a material's functions. Those are never run, and errors within them are ignored, so the types need no members.
#pragma once
#include <metal_stdlib>

namespace realitykit {
struct surface_parameters {};
struct geometry_parameters {};
namespace surface { struct uniforms {}; struct geometry {}; struct surface_properties {}; }
namespace geometry_modifier { struct uniforms {}; struct geometry {}; }
namespace texture { struct textures {}; }
namespace material { struct material_parameters {}; }
}  // namespace realitykit
