import SwiftUI

#if SWIFT_PACKAGE
    extension Bundle {
        @MainActor static var module: Bundle { .main }
    }
#endif

nonisolated func visualEffect() -> some VisualEffect {
    EmptyVisualEffect().shaderEffect(.slide(secs: 3), isEnabled: false)
}

let (view, width) = (Image(systemName: "star"), CGFloat(0.25))
_ = view.shaderEffect(.tint(amount: width))
_ = view.shaderEffect(.slide(secs: 2, by: CGPoint(x: 5, y: 0)))
_ = view.shaderEffect(.glassFrost(size: CGSize(width: 9, height: 8), touch: .zero, touchAge: 7), isEnabled: false)
_ = view.foregroundStyle(ShaderCatalog.every(three: [4, 5, 6], table: Data([1, 2]), mask: view))
_ = visualEffect()
_ = view.shaderEffect(.slide(secs: 2, by: CGPoint(x: -80, y: 0)))
_ = view.shaderEffect(.slideTwice(time: 4, by1: CGPoint(x: 3, y: 0)))
try await ShaderCatalog.warmUp()
