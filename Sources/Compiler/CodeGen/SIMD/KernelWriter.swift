import ShaderIR
import Support

/// Translates a shader to SIMD C. A value that varies with x is a vector, and one that varies with y has a copy for
/// each row of the block. So `v7` is one scalar or vector, and `v7_0`, `v7_1` are the rows of another.
final class KernelWriter {
    /// A part of the kernel, by how often it runs.
    enum Section: CaseIterable {
        case tile, row, blockStart, block
    }

    let valid: ValidShader
    let shader: Shader
    let uniformity: Uniformity
    let plan: BlockPlan
    let target: InstructionSet
    let channelPairsRead: [Value: Int]
    let loopBounds: LoopBounds
    let subroutines: Subroutines
    /// Nil for the writer of the kernel itself.
    let caller: KernelWriter?
    /// The subroutines that it has written calls of.
    var callees: [Int] = []
    var valueNumbers = Numbering<Value>()
    var variableNumbers = Numbering<Variable>()
    var labelNumbers = Numbering<Label>()
    var images = Numbering<Image>()
    let cellTables: CellTables
    /// The slots that its cell tables take, those of its calls included.
    var slotCount = 0
    /// While a cell table's steps are written: its keys and steps, each of which is then one vector.
    var cellNumbers: [Value: Int] = [:]
    private(set) lazy var masks = LaneMasks(for: self, uniformity: uniformity, entry: caller == nil ? .all : .caller)
    /// Whether it, or a call of its, samples on a grid.
    var usesTaps = false
    var declaredMasks = Set<LaneMask>()
    /// The loops around the line being written, with the C names of their iteration counters.
    var openLoops: [(counter: String, tripCount: Int?, place: SourcePlace)] = []
    /// The mask that was running where each variable was declared.
    var declarationMasks: [Variable: LaneMask] = [:]
    let symbol: String
    private var lines: [Section: [String]] = [:]
    /// The values that depend only on the frame and the row.
    private var rowValues = Set<Value>()

    /// A subroutine's writer shares its caller's analyses.
    init(_ valid: ValidShader, target: InstructionSet, symbol: String, calledBy caller: KernelWriter? = nil) {
        self.valid = valid
        self.target = target
        self.symbol = symbol
        self.caller = caller
        shader = valid.shader
        let uniformity = caller?.uniformity ?? Uniformity(valid)
        self.uniformity = uniformity
        let cellTables = caller?.cellTables ?? CellTables(valid.shader, uniformity: uniformity, target: target)
        self.cellTables = cellTables
        plan = caller?.plan ?? BlockPlan(valid.shader, uniformity: uniformity, cellTables: cellTables)
        loopBounds = caller?.loopBounds ?? LoopBounds(valid)
        channelPairsRead = caller?.channelPairsRead ?? valid.shader.channelPairsRead
        subroutines = caller?.subroutines ?? Subroutines(of: symbol)
    }

    var rows: Range<Int> { 0..<plan.rowCount }

    func sources() -> [String] {
        write(shader.body.statements)
        writeResults(shader.body.yielded ?? [])
        if slotCount > 0 { line("FX_DECLARE_CELLS", in: .tile) }
        if usesTaps { line("fx_start_taps(taps, x, y);", in: .blockStart) }
        let needsQuads = shader.needsQuads
        let start = needsQuads ? " & ~1" : ""
        let last = needsQuads ? " | 1" : ""
        let columns = "for (int32_t x = left\(start); x <= last_x; x += FX_LANES) {"
        let loops =
            plan.drawsByColumns
            ? """
            for (int32_t band = top\(start); band <= last_y; band += 16) \(columns)
            for (int32_t y = band; y <= last_y && y < band + 16; y += \(plan.rowCount)) {
            \(text(of: .row))
            """
            : """
            for (int32_t y = top\(start); y <= last_y; y += \(plan.rowCount)) {
            \(text(of: .row))
            \(columns)
            """
        let kernel = """
            FX_OUTLINE stitchfx_status fx_draw(const stitchfx_frame *frame, const stitchfx_tile *tile, stitchfx_failure *failure) {
            const int32_t left = tile->x, top = tile->y;
            const int32_t last_x = (left + tile->width - 1)\(last), last_y = (top + tile->height - 1)\(last);
            const int32_t input_x = frame->input_x, input_y = frame->input_y;
            const int clear = fx_clear_edges(frame);
            const stitchfx_value *params = frame->uniforms.params;
            \(images.items.map(definition).joined())
            \(usesTaps ? "fx_taps taps[1] = {0};" : "")
            \(text(of: .tile))
            \(loops)
            int32_t fuel = FX_FUEL;
            \(text(of: .blockStart))
            \(text(of: .block))
            }
            }
            return STITCHFX_OK;
            }

            FX_DEFINE_DRAW(\(symbol))

            """
        var files = subroutines.definitions(forKernelCalling: callees, ofLength: kernel.utf8.count)
        files[0] += kernel
        let opening = SIMDKernel.opening(of: "kernel.h", isPortable: shader.arithmetic.isPortable) + cellDefinitions
        return files.map { opening + $0 }
    }

    private func definition(of image: Image) -> String {
        let source = image.parameterIndex.map { "params[\($0)].data" } ?? "&frame->input"
        return "const fx_image \(name(image)) = fx_image_of(\(source));"
    }

    /// Writes the colour, or else each of an instrumented shader's words to its own equal share of the tile's stride.
    private func writeResults(_ results: [Value]) {
        func write(to tile: String, _ word: (Int) -> String) {
            let words = rows.map(word).joined(separator: ", ")
            line("fx_write_block(\(tile), x - left, y - top, (fx_uint[]){\(words)}, \(plan.rowCount));")
        }
        if shader.yieldsWords {
            for (plane, word) in results.enumerated() {
                line("stitchfx_tile plane\(plane) = *tile;", in: .tile)
                line("plane\(plane).pixels += tile->stride / \(results.count) * \(plane);", in: .tile)
                write(to: "&plane\(plane)") { vector(word, $0) }
            }
        } else if !results.isEmpty {
            write(to: "tile") { row in "fx_pack(\(results.map { vector($0, row) }.joined(separator: ", ")))" }
        }
    }

    func line(_ text: String, in section: Section = .block) { lines[section, default: []].append(text) }
    func text(of section: Section) -> String { (lines[section] ?? []).joined(separator: "\n") }

    func write(_ statements: [Statement]) {
        var run: [Value] = []
        for statement in statements {
            if let value = statement.computedValue {
                run.append(value)
            } else {
                write(run)
                run = []
                write(statement)
            }
        }
        write(run)
    }

    private func write(_ run: [Value]) {
        // A cell table stands at its first result, and may use uniform values from further on.
        let hasTable = run.contains { cellTables.tables[$0] != nil }
        let (uniform, varying) = (run.filter { uniformity[$0].isEmpty }, run.filter { !uniformity[$0].isEmpty })
        for value in hasTable ? uniform + varying : run { schedule(value) }
    }

    private func schedule(_ value: Value) {
        if let caller, shader[value].isInvariant { return caller.schedule(value) }
        if let table = cellTables.tables[value] { return write(table) }
        if !cellTables.replaced.contains(value) { writeComputation(of: value) }
    }

    private func write(_ statement: Statement) {
        switch statement {
        case .compute(let value): schedule(value)
        case .declare(let variable): writeDeclaration(of: variable)
        case .load(let value, let variable, let index):
            define(value) { element(of: name(variable), varies: !uniformity[variable].isEmpty, at: index, row: $0) }
        case .store(let value, let variable, let index): writeStore(of: value, in: variable, at: index)
        case .branch(let branch):
            declare(branch.results)
            masks.write(branch)
        case .scope(let scope):
            if let own = valuesOfSubroutine(scope) { return writeCall(scope, defining: own) }
            declare(scope.results)
            masks.write(scope)
        }
    }

    /// The section that a value is hoisted to: the outermost that its operands allow, whatever branch it was in.
    func section(for value: Value) -> Section {
        let info = shader[value]
        if info.isInvariant { return .tile }
        guard caller == nil, cellNumbers.isEmpty, uniformity[value] == .y,
            info.operands.allSatisfy({ shader[$0].isInvariant || rowValues.contains($0) })
        else { return .block }
        rowValues.insert(value)
        return .row
    }

    func define(_ value: Value, in section: Section = .block, as expression: (Int) -> String) {
        let copies = copies(of: value).map { "\(name(value, $0)) = \(expression($0))" }
        line("\(typeName(of: value)) \(copies.joined(separator: ", "));", in: section)
    }
}
