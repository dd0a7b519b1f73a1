// ISO C's maths, memory and formatting functions, which are the same on every system.
#include <fenv.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Swift's Glibc module leaves out `statfs` and `mallopt`.
#ifdef __linux__
#include <malloc.h>
#include <sys/vfs.h>
#endif
