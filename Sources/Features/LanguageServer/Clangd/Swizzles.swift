/// The swizzles that are worth offering. Our headers declare all 680 for every vector, and check them later.
enum Swizzles {
    private static let alphabets = ["xyzw", "rgba"]

    /// Runs of components in order, the usual reversals, and whatever continues what has been typed.
    static func useful(forLength length: Int, typed: String) -> [String] {
        alphabets.flatMap { alphabet -> [String] in
            let letters = alphabet.prefix(length).map(String.init)
            let runs = (1...length).flatMap { count in (0...length - count).map { Array($0..<$0 + count) } }
            let others = [[1, 0], [0, 2], [2, 1, 0], [2, 1, 0, 3]].filter { $0.allSatisfy { $0 < length } }
            let continues = !typed.isEmpty && typed.count <= 4 && typed.allSatisfy(alphabet.prefix(length).contains)
            return (runs + others).map { $0.map { letters[$0] }.joined() }
                + (continues ? [typed] + letters.map { typed + $0 }.filter { $0.count <= 4 } : [])
        }
    }
}
