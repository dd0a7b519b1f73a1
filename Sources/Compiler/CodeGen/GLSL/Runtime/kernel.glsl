// What a generated shader includes, after defining FX_PORTABLE, FX_QUADS and FX_INT64 as 0 or 1, and FX_PARAM_COUNT.
//
// Each function gives the same bits as the one of that name in the SIMD runtime, as far as the device allows. `precise`
// keeps the driver from rearranging the arithmetic.
#extension GL_EXT_control_flow_attributes : require
#extension GL_EXT_null_initializer : require
#extension GL_EXT_spirv_intrinsics : require
#if FX_QUADS
#extension GL_KHR_shader_subgroup_quad : require
#endif
#if FX_INT64
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
#endif

// SignedZeroInfNanPreserve, for 32 bits.
spirv_execution_mode(extensions = ["SPV_KHR_float_controls"], capabilities = [4466], 4461, 32);

#include "coefficients.h"
#include "frame.glsl"
#include "vulkan.glsl"

#include "scalars.glsl"

#include "angles.glsl"
#include "maths.glsl"

#include "invocations.glsl"

#include "pixels.glsl"

#include "loops.glsl"

#include "failures.glsl"
