"""Turns `stitchfx list --json` into docs/effects.md."""

from typing import Any

INTRODUCTION = """\
# The bundled effects

    stitchfx render shimmer -o shimmer.png     # draw one
    stitchfx new loading --from shimmer        # copy it into your app, under a name of your own

Each effect is one plain Metal file, and [`new --from`](command.md#new) copies it with its headers and its entry.
After the arguments that SwiftUI supplies, it takes some of `size`, `time`, `touch` and `touchAge`, and then the params
in its table. With [generated Swift](generated-swift.md), this is how a view supplies those four, here to a copy of
`glassLens` called `lens`:

```swift
struct Magnified: View {
    @State private var start = Date.now
    @State private var touch = CGPoint.zero
    @State private var touchDate: Date?

    var body: some View {
        TimelineView(.animation) { timeline in
            let time = timeline.date.timeIntervalSince(start)
            // Negative until the first touch.
            let age = touchDate.map { max(0, timeline.date.timeIntervalSince($0)) } ?? -1
            Image("photo").visualEffect { [touch] content, proxy in
                content.shaderEffect(.lens(size: proxy.size, time: time, touch: touch, touchAge: age))
            }
        }
        .gesture(DragGesture(minimumDistance: 0).onChanged { touch = $0.location; touchDate = $0.time })
    }
}
```

The pictures show the defaults, on a photo and on a card. Lengths are in points. The Table effects are the parts of the
[scenes](scenes.md). `Tools/showcase` writes this page from the catalogs.
"""
GESTURES = {"none": "", "tap": " · follows a tap", "drag": " · follows a drag"}


def value(given: object) -> str:
    if isinstance(given, list):
        return ", ".join(map(value, given))
    return "" if given is None else f"`{given}`" if isinstance(given, str) else f"{given:g}"


def section(effect: dict[str, Any]) -> str:
    name = effect["name"]
    facts = f"[`{name}`](../{effect['file']}) · {effect['kind']}{GESTURES[effect['interaction']]}"
    if any(effect["maxSampleOffset"]):
        facts += f" · `maxSampleOffset` {value(effect['maxSampleOffset'])}"
    rows = [
        f"| `{param['name']}` | {param['type']} | {value(param['default'])} | {value(param['min'])} "
        f"| {value(param['max'])} |"
        for param in effect["parameters"]
    ]
    table = "\n".join(["| Param | Type | Default | Min | Max |", "| --- | --- | --- | --- | --- |", *rows])
    picture = f"![{effect['title']} on a landscape and on a card](pictures/effects/{name}.jpg)"
    return "\n\n".join([f"### {effect['title']}", effect["summary"], facts, picture, table]) + "\n"


def effects_page(groups: dict[str, list[dict[str, Any]]]) -> str:
    parts = [INTRODUCTION]
    for title, effects in groups.items():
        parts += [f"## {title}\n", *map(section, effects)]
    return "\n".join(parts)
