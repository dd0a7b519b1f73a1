"""Builds the GPU benchmark's kit, and runs it unless it is wanted for another machine."""

import argparse
import re
import shutil
import sys
import tempfile
from pathlib import Path

import gpu_run
from gpu_kit import Kit
from processes import ROOT, output_of, stitchfx_to_measure

HERE = Path(__file__).parent
SCRIPTS = [
    "agreement.py",
    "flags.py",
    "gpu_kit.py",
    "gpu_pictures.py",
    "gpu_run.py",
    "gpu_timing.py",
    "gpu_web.py",
    "processes.py",
    "targets.py",
    "turns.py",
]
# Every machine has these, and its driver may need its own.
SYSTEM_LIBRARIES = re.compile(r"lib(c|m|dl|rt|pthread|gcc_s|stdc\+\+)\.so")


def add_command(kit: Kit, binary: Path) -> None:
    output_of(["strip", "-o", kit.binary, binary])
    libraries = re.findall(r"=> (/.+) \(0x", output_of(["ldd", binary]))
    # The command loads Vulkan as it runs, and a machine may have a driver but no loader.
    libraries.append(output_of(["clang", "-print-file-name=libvulkan.so.1"]).strip())
    kit.libraries.mkdir()
    for library in map(Path, libraries):
        if not SYSTEM_LIBRARIES.match(library.name):
            output_of(["strip", "--strip-unneeded", "-o", kit.libraries / library.name, library])


def twin_body(fragment: str) -> str:
    """Drops what twin.comp declares. Pixels are addressed directly, as they would be in a compute shader."""
    body = re.sub(r"^(#version|uniform|out) .*", "", fragment, flags=re.MULTILINE)
    body = re.sub(r"texture\(layer, (.+) / size\)", r"textureLod(layer, \1, 0.0)", body)
    return body.replace("ivec2(gl_FragCoord.xy)", "pixel").replace("gl_FragCoord.xy", "(vec2(pixel) + 0.5)")


def build_twin(fragment: Path, plugin: Path) -> None:
    with tempfile.TemporaryDirectory(prefix="stitchfx-twin-") as scratch:
        Path(scratch, "twin_body.glsl").write_text(twin_body(fragment.read_text()))
        glslc = ["glslc", "-O", "--target-env=vulkan1.1", "-mfmt=c", "-I", scratch]
        output_of([*glslc, HERE / "GPU/twin.comp", "-o", Path(scratch, "twin_code.h")])
        includes = ["-I", scratch, "-I", ROOT / "Sources/C/StitchFXABI/include"]
        output_of(["clang", "-shared", "-fPIC", *includes, HERE / "GPU/twin.c", "-o", plugin])


def add_plugins(kit: Kit, binary: Path) -> None:
    # The effects in C and Swift have no GPU code.
    bundled = sorted({shader.parent for shader in (ROOT / "Effects").rglob("*.metal")})
    for source, folder in [
        (HERE / "Pairs", kit.pairs),
        (HERE / "GPU/copy.metal", kit.copy.parent),
        *((shaders, kit.bundled) for shaders in bundled),
    ]:
        output_of([binary, "build", source, "-o", folder])
    kit.twins.mkdir()
    for plugin in kit.pairs.glob("*.so"):
        build_twin(HERE / f"Pairs/{plugin.stem}.frag", kit.twins / plugin.name)


def add_web_programs(kit: Kit, binary: Path) -> None:
    output_of([binary, "export", ROOT / "Effects", "-o", kit.export], quiet=True)
    source = ROOT / "Tests/Compiler/ConformanceTests/Fixtures/ES/device.c"
    output_of(["clang", "-shared", "-fPIC", source, "-o", kit.es_device, "-lEGL", "-lGLESv2"])


def prepare(kit: Kit, binary: Path | None) -> None:
    print("Preparing the kit", file=sys.stderr)
    binary = stitchfx_to_measure(binary)
    scripts = kit.folder / "scripts"
    scripts.mkdir(parents=True)
    for name in SCRIPTS:
        shutil.copy(HERE / name, scripts)
    shutil.copy(HERE / "GPU/run", kit.folder)
    shutil.copytree(ROOT / "Effects/Subjects", kit.subjects)
    add_command(kit, binary)
    add_plugins(kit, binary)
    add_web_programs(kit, binary)


def main() -> None:
    parser = argparse.ArgumentParser(prog="Tools/bench --gpu", description=gpu_run.__doc__)
    parser.add_argument("--prepare", type=Path, metavar="DIR", help="only build a kit; DIR/run takes the other flags")
    parser.add_argument("--stitchfx", type=Path, metavar="BINARY", help="measure this one instead of building")
    gpu_run.add_options(parser)
    options = parser.parse_args()

    if options.prepare:
        if options.prepare.exists():
            parser.error(f"{options.prepare} exists; name a new folder for the kit")
        prepare(Kit(options.prepare), options.stitchfx)
        return
    with tempfile.TemporaryDirectory(prefix="stitchfx-kit-") as scratch:
        prepare(Kit(Path(scratch)), options.stitchfx)
        gpu_run.run(Kit(Path(scratch)), options)


if __name__ == "__main__":
    main()
