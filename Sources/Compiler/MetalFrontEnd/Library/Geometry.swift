/// The library's functions of whole vectors and matrices.
enum Geometry {
    static let functions: [String: @Sendable ([Datum]) -> Datum] = [
        "dot": { .scalar(dot($0[0], $0[1])) },
        "length": { .scalar(length($0[0])) },
        "length_squared": { .scalar(dot($0[0], $0[0])) },
        "distance": { .scalar(length(difference($0))) },
        "distance_squared": { .scalar(dot(difference($0), difference($0))) },
        "normalize": { vectors in
            let size = length(vectors[0])
            return vectors[0].map { $0 * (size.like(1) / size) }
        },
        "cross": { vectors in
            let (a, b) = (vectors[0].terms, vectors[1].terms)
            return Datum([(1, 2), (2, 0), (0, 1)].map { a[$0] * b[$1] - a[$1] * b[$0] })
        },
        "faceforward": { vectors in vectors[0].map { (dot(vectors[2], vectors[1]) < 0).select($0, -$0) } },
        "reflect": { vectors in Datum.zip(vectors) { $0[0] - $0[1] * (dot(vectors[1], vectors[0]) * 2) } },
        "refract": { refract($0[0], normal: $0[1], ratio: $0[2].terms[0]) },
        "transpose": { matrices in
            .parts(matrices[0].parts[0].parts.indices.map { row in .parts(matrices[0].parts.map { $0.parts[row] }) })
        },
        "determinant": { .scalar(determinant($0[0].parts.map(\.terms))) },
    ]

    /// The product of a matrix and a vector in either order, or of two matrices.
    static func product(_ left: Datum, _ right: Datum) -> Datum {
        if left.rank == 1 { return Datum(right.parts.map { dot(left, $0) }) }
        if right.rank == 2 { return .parts(right.parts.map { product(left, $0) }) }
        return Datum.zip(left.parts) { row in dot(Datum(row), right) }
    }

    static func dot(_ left: Datum, _ right: Datum) -> Term {
        zip(left.terms, right.terms).map { $0 * $1 }.combined { $0 + $1 }
    }

    private static func length(_ vector: Datum) -> Term { dot(vector, vector).squareRoot }

    static func difference(_ vectors: [Datum]) -> Datum { Datum.zip(vectors) { $0[0] - $0[1] } }

    private static func refract(_ incident: Datum, normal: Datum, ratio: Term) -> Datum {
        let cosine = dot(normal, incident)
        let one = ratio.like(1)
        let square = one - ratio * ratio * (one - cosine * cosine)
        let push = ratio * cosine + square.squareRoot
        return Datum.zip([incident, normal]) { (square < 0).select(ratio.like(0), ratio * $0[0] - push * $0[1]) }
    }

    private static func determinant(_ columns: [[Term]]) -> Term {
        guard columns.count > 1 else { return columns[0][0] }
        let cofactors = columns.indices.map { skipped in
            let minor = columns.indices.filter { $0 != skipped }.map { Array(columns[$0].dropFirst()) }
            return columns[skipped][0] * determinant(minor)
        }
        return cofactors.indices.dropFirst().reduce(cofactors[0]) {
            $1.isMultiple(of: 2) ? $0 + cofactors[$1] : $0 - cofactors[$1]
        }
    }
}
