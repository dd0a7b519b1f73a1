#include <isa-l/igzip_lib.h>
#include <zlib.h>

/// Swift cannot import the macro.
static const size_t deflate_level_1_bytes = ISAL_DEF_LVL1_DEFAULT;
