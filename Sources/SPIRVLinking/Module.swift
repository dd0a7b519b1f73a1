/// A SPIR-V 1.3 compute shader, `main`, in its sections, without its debug instructions.
struct Module {
    private static let signature: [UInt32] = [0x0723_0203, 0x0001_0300]
    private static let headerLength = 5
    private static let computeModel: UInt32 = 5
    private static let mainName = stringOperands("main")
    private static let carriedName = stringOperands("fx_carried")

    var capabilities: [Instruction] = []
    var extensions: [Instruction] = []
    var imports: [Instruction] = []
    var memoryModels: [Instruction] = []
    var main: UInt32 = 0
    var interface: [UInt32] = []
    var executionModes: [Instruction] = []
    var decorations: [Instruction] = []
    /// Types, constants and variables.
    var globals: [Instruction] = []
    var functions: [Instruction] = []
    /// The id that is named `fx_carried`.
    private(set) var carried: UInt32?

    init() {}

    init(words: [UInt32]) throws(Unlinkable) {
        try require(words.starts(with: Self.signature))
        var rest = words.dropFirst(Self.headerLength)
        while let first = rest.first {
            let length = Int(first >> 16)
            try require(length >= 1 && length <= rest.count)
            try add(Instruction(UInt16(first & 0xffff), Array(rest.prefix(length).dropFirst())))
            rest = rest.dropFirst(length)
        }
        try require(memoryModels.count == 1 && functions.last?.opcode == Opcode.functionEnd)
    }

    private mutating func add(_ instruction: Instruction) throws(Unlinkable) {
        let operands = instruction.operands
        switch instruction.opcode {
        case Opcode.name where operands.dropFirst().elementsEqual(Self.carriedName): carried = operands[0]
        case let opcode where Opcode.debugging.contains(opcode): break
        case let opcode where opcode == Opcode.function || !functions.isEmpty: functions.append(instruction)
        case Opcode.capability: capabilities.append(instruction)
        case Opcode.extension: extensions.append(instruction)
        case Opcode.import: imports.append(instruction)
        case Opcode.memoryModel: memoryModels.append(instruction)
        case Opcode.executionMode: executionModes.append(instruction)
        case Opcode.decorate, Opcode.memberDecorate: decorations.append(instruction)
        case Opcode.entryPoint:
            try require(main == 0 && operands.first == Self.computeModel)
            try require(operands.dropFirst(2).starts(with: Self.mainName))
            main = operands[1]
            interface = Array(operands.dropFirst(2 + Self.mainName.count))
        default: globals.append(instruction)
        }
    }

    /// `bound` is above every id. What is said twice outside the globals and functions is written once.
    func words(bound: UInt32) throws(Unlinkable) -> [UInt32] {
        let entryPoint = Instruction(Opcode.entryPoint, [Self.computeModel, main] + Self.mainName + interface.distinct)
        try require(entryPoint.operands.count < UInt16.max)
        let preamble = [capabilities, extensions, imports, memoryModels, [entryPoint], executionModes, decorations]
        return Self.signature + [0, bound, 0] + (preamble.flatMap(\.distinct) + globals + functions).flatMap(\.words)
    }
}

extension Array where Element: Hashable {
    fileprivate var distinct: [Element] {
        var seen = Set<Element>()
        return filter { seen.insert($0).inserted }
    }
}
