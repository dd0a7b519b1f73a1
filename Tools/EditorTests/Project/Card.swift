import SwiftUI

struct Card: View {
    var body: some View {
        Text("🌊 wave")
            .layerEffect(ShaderLibrary.wave(.float(4)), maxSampleOffset: CGSize(width: 4, height: 0))
            .colorEffect(ShaderLibrary.tint(.float(0.5)))
    }
}
