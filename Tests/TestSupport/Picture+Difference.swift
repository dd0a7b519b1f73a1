import StitchFXHost

extension Picture {
    package func largestDifference(from other: Picture) -> Int {
        guard (width, height) == (other.width, other.height) else { return .max }
        var largest = 0
        for y in 0..<height {
            for x in 0..<width {
                for (own, others) in zip(self[x, y].bytes, other[x, y].bytes) {
                    largest = max(largest, Int(max(own, others) - min(own, others)))
                }
            }
        }
        return largest
    }
}

extension Picture.Pixel {
    package var bytes: [UInt8] { [red, green, blue, alpha] }
}
