import StitchFXHost

extension Picture {
    /// The centres of the pixels that pass `test`.
    package func points(where test: (Int, Int) -> Bool) -> [SIMD2<Double>] {
        var points: [SIMD2<Double>] = []
        for y in 0..<height {
            for x in 0..<width where test(x, y) { points.append([Double(x) + 0.5, Double(y) + 0.5]) }
        }
        return points
    }

    /// The patches of touching pixels that pass `test`, largest first.
    package func patches(where test: (Pixel) -> Bool) -> [[SIMD2<Double>]] {
        var unvisited = Set(points { test(self[$0, $1]) })
        var patches: [[SIMD2<Double>]] = []
        while let seed = unvisited.popFirst() {
            var (patch, next) = ([seed], 0)
            while next < patch.count {
                for step: SIMD2<Double> in [[1, 0], [-1, 0], [0, 1], [0, -1]] {
                    if let neighbour = unvisited.remove(patch[next] + step) { patch.append(neighbour) }
                }
                next += 1
            }
            patches.append(patch)
        }
        return patches.sorted { $0.count > $1.count }
    }
}
