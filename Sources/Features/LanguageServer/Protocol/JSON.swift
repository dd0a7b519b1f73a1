/// Any JSON value. The protocol's messages have many optional and alternative forms, and most of clangd's are passed on.
package enum JSON: Hashable, Sendable {
    case null
    case bool(Bool)
    case integer(Int)
    case number(Double)
    case string(String)
    case array([JSON])
    case object([String: JSON])

    /// Null for a member that is missing. Setting null removes it.
    package subscript(key: String) -> JSON {
        get { members?[key] ?? .null }
        set {
            var all = members ?? [:]
            all[key] = newValue == .null ? nil : newValue
            self = .object(all)
        }
    }

    package var string: String? { if case .string(let text) = self { text } else { nil } }
    package var integer: Int? { if case .integer(let number) = self { number } else { nil } }
    var members: [String: JSON]? { if case .object(let members) = self { members } else { nil } }
    /// None, unless it is an array.
    var elements: [JSON] { if case .array(let elements) = self { elements } else { [] } }
}

extension JSON: Codable {
    package init(from decoder: any Decoder) throws {
        let value = try decoder.singleValueContainer()
        self =
            try value.decodeNil()
            ? .null
            : (try? .string(value.decode(String.self))) ?? (try? .integer(value.decode(Int.self)))
                ?? (try? .object(value.decode([String: JSON].self))) ?? (try? .array(value.decode([JSON].self)))
                ?? (try? .bool(value.decode(Bool.self))) ?? .number(value.decode(Double.self))
    }

    package func encode(to encoder: any Encoder) throws {
        var value = encoder.singleValueContainer()
        switch self {
        case .null: try value.encodeNil()
        case .bool(let bool): try value.encode(bool)
        case .integer(let number): try value.encode(number)
        case .number(let number): try value.encode(number)
        case .string(let text): try value.encode(text)
        case .array(let elements): try value.encode(elements)
        case .object(let members): try value.encode(members)
        }
    }
}

extension JSON: ExpressibleByBooleanLiteral, ExpressibleByIntegerLiteral, ExpressibleByStringInterpolation,
    ExpressibleByArrayLiteral, ExpressibleByDictionaryLiteral
{
    package init(booleanLiteral value: Bool) { self = .bool(value) }
    package init(integerLiteral value: Int) { self = .integer(value) }
    package init(stringLiteral value: String) { self = .string(value) }
    package init(arrayLiteral elements: JSON...) { self = .array(elements) }
    package init(dictionaryLiteral members: (String, JSON)...) { self = .object(Dictionary(members) { $1 }) }
}
