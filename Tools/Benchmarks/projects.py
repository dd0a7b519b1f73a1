"""Made-up projects of any size."""

import json
from pathlib import Path

SHADER = """#include <metal_stdlib>
using namespace metal;

[[stitchable]] half4 tint{number}(float2 position, half4 color, float amount) {{
    return half4(color.rgb * half(1.0 - amount * fract(position.x / {number}.7)), color.a);
}}
"""
SCREEN = """import SwiftUI

struct Screen{number}: View {{
    @State private var count = 0

{rows}
    var body: some View {{
        VStack {{ row0; row1 }}{effect}
    }}
}}
"""
ROW = """    private var row{number}: some View {{
        HStack(spacing: {number}) {{
            Text("Item \\(count + {number})").font(.headline).padding()
            Button("Add") {{ count += {number} }}.disabled(count > 100)
        }}
    }}
"""


def effects(folder: Path, count: int) -> Path:
    """A file for each effect, from `tint0.metal` on, and one catalog."""
    folder.mkdir(parents=True)
    names = [f"tint{number}" for number in range(count)]
    for number, name in enumerate(names):
        (folder / f"{name}.metal").write_text(SHADER.format(number=number))
    params = [{"name": "amount", "default": 0.5, "min": 0, "max": 1}]
    entries = [{"name": name, "title": name, "kind": "color", "parameters": params} for name in names]
    (folder / "catalog.json").write_text(json.dumps({"version": 1, "effects": entries, "warmup": names}, indent=2))
    return folder


def app(folder: Path, file_count: int) -> Path:
    """One effect, and Swift files of 250 lines. Every tenth calls the effect."""
    effects(folder, 1)
    rows = "\n".join(ROW.format(number=number) for number in range(35))
    for number in range(file_count):
        effect = "" if number % 10 else ".colorEffect(ShaderLibrary.tint0(.float(0.5)))"
        (folder / f"Screen{number}.swift").write_text(SCREEN.format(number=number, rows=rows, effect=effect))
    return folder
