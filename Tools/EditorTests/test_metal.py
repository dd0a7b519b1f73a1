"""Completion, hover and signature help, in Neovim."""

from typing import Any

from neovim_driver import Neovim
from server import wait_for

WAVE = "Shaders/wave.metal"


def completions(nvim: Neovim, at: str) -> dict[str, Any]:
    return {item.get("filterText", item["label"]): item for item in nvim.request("completion", at)["items"]}


def test_the_library_completes_with_parameter_names_and_none_of_our_own_names(nvim: Neovim) -> None:
    nvim.open(WAVE)
    items = completions(nvim, "return |mix")
    assert items["smoothstep"]["label"] == "smoothstep(edge0, edge1, x)"
    assert items["smoothstep"]["textEdit"]["newText"] == "smoothstep(${1:edge0}, ${2:edge1}, ${3:x})"
    assert items["left"]["detail"] == "half4" and "sway" in items
    assert not [name for name in items if "stitchfx" in name.lower() or name in ("double", "new")]
    assert "vec<" not in str([item for name, item in items.items() if "vec" not in name])
    functions = [name for name, item in items.items() if item["kind"] == 3 and name.islower()]
    own = {"sway", "dimmed", "wave", "alignas", "assert", "function_constant", "is_function_constant_defined"}
    assert len(functions) > 100
    assert {name for name in functions if "documentation" not in items[name]} <= own


def test_only_a_vectors_own_swizzles_complete(nvim: Neovim) -> None:
    nvim.open(WAVE)
    assert set(completions(nvim, "position.|y")) == {"x", "y", "xy", "yx", "r", "g", "rg", "gr"}
    nvim.replace("mix(left,", "mix(left.rrg,")
    items = completions(nvim, "left.rr|g")
    assert {"rgb", "bgra", "rrg", "rra"} <= set(items) and len(items) < 40
    assert items["rgb"]["detail"] == "half3"
    assert "position" in completions(nvim, "layer.|sample")["sample"]["label"]


def test_a_function_of_the_users_keeps_its_own_description(nvim: Neovim) -> None:
    nvim.open(WAVE)
    nvim.replace(
        "/// Sways", "/// Turns it.\nstatic float2 rotate(float2 p, float angle) { return p * angle; }\n/// Sways"
    )
    nvim.replace("position + shift", "rotate(position, 1.0)")
    hover = nvim.request("hover", "sample(|rotate")["contents"]["value"]
    assert hover == "```cpp\nstatic float2 rotate(float2 p, float angle)\n```\n\nTurns it."
    labels = [one["label"] for one in nvim.request("signatureHelp", "rotate(position, |1.0")["signatures"]]
    assert "rotate(float2 p, float angle) -> float2" in labels


def test_hover_speaks_metal(nvim: Neovim) -> None:
    nvim.open(WAVE)
    nvim.replace("half4 left", "auto left")
    for at, expected in [
        ("|sway", "From -1 to 1."),
        ("|mix", "half4 mix(half4 from, half4 to, half4 amount)\n```\n\nBlends two values"),
        ("layer.|sample", "premultiplied colour"),
        ("position.|y", "float y"),
        ("mix(|left", "half4"),
        ("|float2 shift", "A vector of 2 float values."),
        ("|stitchable", "SwiftUI may call"),
    ]:
        hover = nvim.request("hover", at)["contents"]["value"]
        assert expected in hover and not any(ours in hover for ours in ["vec<", "__", "_Float16", "aka"])
    nvim.replace("auto left", "vec2 lost = position;\n    auto left")
    assert nvim.request("hover", "|lost") is None


def test_signature_help_names_the_parameters(nvim: Neovim) -> None:
    nvim.open(WAVE)
    answer = nvim.request("signatureHelp", "mix(left, right, |0.5h")
    active = answer["signatures"][answer["activeSignature"]]
    assert active["label"] == "mix(half4 from, half4 to, half4 amount) -> half4"
    assert active["parameters"][answer["activeParameter"]]["label"] == "half4 amount"
    first = nvim.request("signatureHelp", "mix(|left")["signatures"][0]
    assert first["label"] == "mix(float from, float to, float amount) -> float"
    nvim.replace("amount, 0)", "amount, 2 * (1 - 1))")
    signatures = nvim.request("signatureHelp", "(1 - |1)")["signatures"]
    assert [one["label"] for one in signatures] == ["float2(float x, float y)"]


def test_an_unsaved_header_is_completed_from(nvim: Neovim) -> None:
    nvim.open(WAVE)
    assert "swell" not in completions(nvim, "float2(s|way")
    nvim.open("Shaders/shared.h")
    nvim.editor.current.buffer.append("inline float swell(float x) { return x; }")
    nvim.open(WAVE)
    # Neovim holds another buffer's change back for a moment.
    wait_for(lambda: "swell" in completions(nvim, "float2(s|way"))


def test_shader_names_complete_in_swift_with_their_arguments(nvim: Neovim) -> None:
    nvim.open("Card.swift")
    assert completions(nvim, "ShaderLibrary.ti|nt")["tint"]["textEdit"]["newText"] == "tint"
    nvim.replace("tint(.float(0.5))", "wa")
    item = completions(nvim, "ShaderLibrary.wa|)")["wave"]
    assert item["label"] == "wave(.float(amount))" and item["textEdit"]["newText"] == "wave(.float(${1:amount}))"
    assert nvim.request("completion", ".|colorEffect") is None
