// What a generated kernel includes, after defining FX_PORTABLE as 0 or 1.
//
// The headers use clang's builtins, since <immintrin.h> takes longer to parse than a kernel does to compile.
#pragma once

#include "stitchfx_plugin.h"

#include "lanes.h"

#include "scalars.h"

#include "maths.h"
#include "tables.h"

#include "cells.h"

#include "pixels.h"

#include "loops.h"

/// A kernel's function that another of its files may call.
#define FX_SUBROUTINE __attribute__((noinline, visibility("hidden")))

/// Wraps the kernel's `fx_draw`, which is never inlined, so that no arithmetic can move across the change of mode.
#define FX_DEFINE_DRAW(symbol)                                                                                         \
    stitchfx_status symbol(const stitchfx_frame *frame, const stitchfx_tile *tile, stitchfx_failure *failure) {        \
        uint64_t mode = fx_float_mode();                                                                               \
        fx_set_float_mode(FX_FLUSHING_MODE);                                                                           \
        stitchfx_status status = fx_draw(frame, tile, failure);                                                        \
        fx_set_float_mode(mode);                                                                                       \
        return status;                                                                                                 \
    }
