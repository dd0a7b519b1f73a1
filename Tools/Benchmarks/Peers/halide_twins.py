"""halide_twins.py NAME ISA ROWS OUT.o: compiles a pair's Halide twin for one thread. `half` is carried as float."""

import sys
from collections.abc import Sequence

import halide as hl

TARGETS = {"avx2": "x86-64-linux-sse41-avx-avx2-fma-f16c"}
TARGETS["avx512"] = TARGETS["avx2"] + "-avx512-avx512_skylake"

x, y, x_outer, x_inner, y_outer, y_inner = (hl.Var(name) for name in ["x", "y", "xo", "xi", "yo", "yi"])
layer, time, out = hl.ImageParam(hl.UInt(32), 2), hl.Param(hl.Float(32)), hl.Func("out")
width, height = hl.f32(layer.width()), hl.f32(layer.height())


def c(number: float) -> hl.Expr:
    """A float constant. Python's own would be a double."""
    return hl.f32(float(number))


def mix(a: hl.Expr, b: hl.Expr, t: hl.Expr) -> hl.Expr:
    return a + (b - a) * t


def smoothstep(low: float, high: float, value: hl.Expr) -> hl.Expr:
    t = hl.clamp((value - c(low)) * c(1 / (high - low)), c(0), c(1))
    return t * t * (3 - 2 * t)


def normalized(vector: Sequence[hl.Expr]) -> list[hl.Expr]:
    scale = 1 / hl.sqrt(vector[0] * vector[0] + vector[1] * vector[1] + vector[2] * vector[2])
    return [component * scale for component in vector]


def codes(texel: hl.Expr) -> list[hl.Expr]:
    return [hl.f32(hl.i32((texel >> shift) & 255)) for shift in (0, 8, 16, 24)]


def combined(column: hl.Expr, row: hl.Expr) -> hl.Expr:
    return hl.u32(column) * hl.u32(374761393) + hl.u32(row) * hl.u32(668265263)


position = (hl.f32(x) + c(0.5), hl.f32(y) + c(0.5))
color = [code * c(1 / 255) for code in codes(layer[x, y])]


def clouds(lanes: int) -> list[hl.Expr]:
    def hashed(column: hl.Expr, row: hl.Expr) -> hl.Expr:
        n = combined(column, row)
        n = n * (n * n * hl.u32(15731) + hl.u32(789221))
        return hl.f32(hl.reinterpret(hl.Int(32), n)) * c(2**-32) + c(0.5)

    def noise(a: hl.Expr, b: hl.Expr) -> hl.Expr:
        i, j = hl.i32(hl.floor(a)), hl.i32(hl.floor(b))
        across, down = (f * f * (3 - 2 * f) for f in (a - hl.floor(a), b - hl.floor(b)))
        top, bottom = (mix(hashed(i, row), hashed(i + 1, row), across) for row in (j, j + 1))
        return mix(top, bottom, down)

    def fbm(a: hl.Expr, b: hl.Expr) -> hl.Expr:
        total = c(0)
        for octave in range(5):
            total = total + c(0.5 ** (octave + 1)) * noise(a, b)
            a, b = c(1.6) * a - c(1.2) * b + c(7.3), c(1.2) * a + c(1.6) * b + c(7.3)
        return total

    a, b, drift = position[0] / height * 3, position[1] / height * 3, c(0.1) * time
    warp = fbm(a + drift, b + drift), fbm(a + c(5.2) - drift, b + c(1.3) - drift)
    density = smoothstep(0.25, 0.75, fbm(a + 2 * warp[0], b + 2 * warp[1]))
    sky = [mix(c(dark), c(light), density) for dark, light in [(0.15, 1), (0.35, 0.97), (0.7, 0.92)]]
    return [mix(color[channel], sky[channel] * color[3], c(0.85)) for channel in range(3)] + [color[3]]


def march(lanes: int) -> list[hl.Expr]:
    """Halide has no early exit, so all 48 steps run."""
    bob = c(0.1) * hl.sin(time)

    def scene(p: Sequence[hl.Expr]) -> hl.Expr:
        across, deep = ((half - hl.floor(half)) * 2 - 1 for half in (p[0] * c(0.5), p[2] * c(0.5)))
        ball = hl.sqrt(across * across + (p[1] - bob) * (p[1] - bob) + deep * deep) - c(0.45)
        ground = p[1] + c(0.6)
        blend = hl.max(c(0.4) - hl.abs(ball - ground), c(0))
        return hl.min(ball, ground) - blend * blend * c(0.625)

    ray, travelled, step = hl.Func("ray"), hl.Func("travelled"), hl.RDom([(0, 48)])
    u, v = (position[0] - c(0.5) * width) / height, (position[1] - c(0.5) * height) / height
    ray[x, y] = tuple(normalized([u, -v - c(0.3), c(1)]))
    travelled[x, y] = c(0)
    t = travelled[x, y] + c(0)
    point = [origin + ray[x, y][axis] * t for axis, origin in enumerate((c(0.3), c(1.3), time + c(0)))]
    distance = scene(point)
    travelled[x, y] = hl.select((distance < c(0.002)) | (t > 20) | (step.x < 0), t, t + distance)
    ray.compute_at(out, x_outer).vectorize(x, lanes)
    travelled.compute_at(out, x_outer).vectorize(x, lanes)
    travelled.update().reorder(x, y, step.x).vectorize(x, lanes).unroll(y)

    nudged = [[p + c(0.01) if other == axis else p for other, p in enumerate(point)] for axis in range(3)]
    normal = normalized([scene(near) - distance for near in nudged])
    light = c(0.15) + c(0.85) * hl.max(normal[0] * c(0.48) + normal[1] * c(0.8) - normal[2] * c(0.36), c(0))
    lit, fog = [c(0.95) * light, c(0.6) * light, c(0.35) * light, c(1)], smoothstep(4, 20, t)
    return [hl.select(t < 20, mix(own, behind, fog), behind) for own, behind in zip(lit, color, strict=True)]


def disc(lanes: int) -> list[hl.Expr]:
    """The author, and not the compiler, sees that a tap's offset and weights are the same for all pixels."""
    taps, index, channel = hl.RDom([(0, 32)]), hl.Var("index"), hl.Var("channel")
    tap, planes, total = hl.Func("tap"), hl.Func("planes"), hl.Func("total")
    angle, radius = hl.f32(index) * c(2.39996323), (12 + 4 * hl.sin(time)) * hl.sqrt((hl.f32(index) + c(0.5)) / 32)
    dx, dy = radius * hl.cos(angle), radius * hl.sin(angle)
    tap[index] = (hl.i32(hl.floor(dx)), hl.i32(hl.floor(dy)), dx - hl.floor(dx), dy - hl.floor(dy))
    texel = hl.BoundaryConditions.repeat_edge(layer)[x, y]
    planes[x, y, channel] = hl.f32(hl.i32((texel >> hl.u32(8 * channel)) & 255))
    u, v = x + hl.clamp(tap[taps.x][0], -17, 16), y + hl.clamp(tap[taps.x][1], -17, 16)
    right, down = tap[taps.x][2], tap[taps.x][3]
    total[x, y, channel] = c(0)
    total[x, y, channel] += (
        planes[u, v, channel] * ((1 - right) * (1 - down))
        + planes[u + 1, v, channel] * (right * (1 - down))
        + planes[u, v + 1, channel] * ((1 - right) * down)
        + planes[u + 1, v + 1, channel] * (right * down)
    )
    tap.compute_root()
    planes.store_root().compute_at(out, y_outer).bound(channel, 0, 4)
    planes.reorder(channel, x, y).unroll(channel).vectorize(x, lanes)
    total.compute_at(out, x_outer).vectorize(x, lanes).unroll(y).unroll(channel)
    total.update().reorder(x, y, channel, taps.x).vectorize(x, lanes).unroll(y).unroll(channel)
    return [total[x, y, each] * c(1 / 32 / 255) for each in range(4)]


def swirl(lanes: int) -> list[hl.Expr]:
    """Only Halide's fast sine, cosine and exponential are vectorised."""
    dx, dy = position[0] - c(0.5) * width, position[1] - c(0.5) * height
    r = hl.sqrt(dx * dx + dy * dy) / height
    angle = 3 * hl.fast_exp(-4 * r * r - c(0.2) * time) + c(0.05) * hl.fast_sin(30 * r - 4 * time)
    sine, cosine = hl.fast_sin(angle), hl.fast_cos(angle)
    u, v = c(0.5) * width + cosine * dx - sine * dy - c(0.5), c(0.5) * height + sine * dx + cosine * dy - c(0.5)
    column, row, edged = hl.i32(hl.floor(u)), hl.i32(hl.floor(v)), hl.BoundaryConditions.repeat_edge(layer)
    corners = [codes(edged[column + corner % 2, row + corner // 2]) for corner in range(4)]
    right, down = u - hl.floor(u), v - hl.floor(v)
    return [mix(mix(a, b, right), mix(d, e, right), down) * c(1 / 255) for a, b, d, e in zip(*corners, strict=True)]


def cells(lanes: int) -> list[hl.Expr]:
    a, b = position[0] / height * 24, position[1] / height * 24
    nearest, tint = c(8), c(0)
    for j in (-1, 0, 1):
        for i in (-1, 0, 1):
            n = combined(hl.i32(hl.floor(a) + i), hl.i32(hl.floor(b) + j))
            n = (n ^ (n >> 13)) * hl.u32(1274126177)
            random = [hl.f32(hl.i32(bits)) * c(1 / 65536) for bits in (n & 65535, n >> 16)]
            dx, dy = (
                c(offset + 0.5) + c(0.4) * hl.fast_sin(time + c(6.2831) * phase) - (p - hl.floor(p))
                for offset, phase, p in zip((i, j), random, (a, b), strict=True)
            )
            squared = dx * dx + dy * dy
            nearest, tint = hl.min(squared, nearest), hl.select(squared < nearest, random[0], tint)
    shade = (c(0.6) + c(0.4) * tint) * (1 - c(0.5) * hl.sqrt(nearest))
    return [channel * shade for channel in color[:3]] + [color[3]]


def compile_twin(name: str, instruction_set: str, rows: str, path: str) -> None:
    lanes = 16 if instruction_set == "avx512" else 8
    result = {twin.__name__: twin for twin in (clouds, march, disc, swirl, cells)}[name](lanes)
    red, green, blue, alpha = (hl.u32(hl.i32(hl.clamp(channel, c(0), c(1)) * 255 + c(0.5))) for channel in result)
    out[x, y] = red | green << 8 | blue << 16 | alpha << 24
    out.tile(x, y, x_outer, y_outer, x_inner, y_inner, lanes, int(rows)).vectorize(x_inner).unroll(y_inner)
    out.compile_to_object(path, [layer, time], "twin", hl.Target(TARGETS[instruction_set]))


if __name__ == "__main__":
    compile_twin(*sys.argv[1:])
