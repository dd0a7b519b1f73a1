import ShaderIR

/// Cell tables in C. Each use has a slot in `cells`, which lasts from block to block, and a loop has one for each iteration.
extension KernelWriter {
    /// The most iterations that are told apart, and how many to expect of a loop with no known count.
    private static let maxIterations = 32, usualIterations = 8
    private static let maxSlots = 128

    /// What sizes `fx_cell_table`, for every file of the kernel.
    var cellDefinitions: String {
        guard let width = cellTables.tables.values.map(\.results.count).max() else { return "" }
        return "#define FX_CELL_RESULTS \(width)\n#define FX_CELL_SLOTS \(min(slotCount, Self.maxSlots))\n"
            + "FX_DEFINE_CELL_TABLE\n"
    }

    /// Sets aside `count` slots for each iteration of the open loops, and returns the C for the first of this iteration's.
    func reserveSlots(_ count: Int) -> String {
        var terms = ["\(slotCount)"] + (caller == nil ? [] : ["first_slot"])
        var iterations = 1
        for loop in openLoops.reversed() {
            let own = min(
                loop.tripCount.map { max($0 - 1, 1) } ?? Self.usualIterations, Self.maxIterations / iterations)
            terms.append("\(loop.counter) % \(own) * \(count * iterations)")
            iterations *= own
        }
        slotCount += count * iterations
        return terms.joined(separator: " + ")
    }

    /// Defines the table's results for each row.
    func write(_ table: CellTable) {
        let keyCount = table.keys.count
        let floats = table.keys.indices.reduce(0) { $0 | (shader[table.keys[$1]].type == .float ? 1 << $1 : 0) }
        let keys = rows.map { row in table.keys.map { "FX_BITS(\(vector($0, row)))" }.joined(separator: ", ") }
        let tags = ["slot + 1"] + table.conditions.map { "FX_BITS(\(word($0, vector($0, 0))))[0]" }
        let places = rows.map { "place\($0)" }
        func each(_ text: (Int) -> String, _ separator: String) -> String {
            rows.map(text).joined(separator: separator)
        }

        declare(table.results)
        line(
            """
            {
            const uint32_t slot = \(reserveSlots(1));
            fx_cell_table *table = &cells[slot % FX_CELL_SLOTS];
            fx_uint *results = table->results;
            int step = 0;
            fx_int \(each({ "\(places[$0]) = FX_CELL_PLACE\(keyCount)(\(floats), \(keys[$0]))" }, ", "));
            const int is_stale = \(tags.indices.map { "table->window.tags[\($0)] != \(tags[$0])" }.joined(separator: " || "));
            if (FX_UNLIKELY(is_stale || fx_any_bit(\(each({ "FX_CELL_MISSES\(keyCount)(table->window, \(places[$0]), \(keys[$0]))" }, " | "))))) {
            const fx_uint wanted[] = {\(keys.joined(separator: ", "))}, *keys = wanted;
            if (fx_move_window(&table->window, wanted, \(keyCount), \(rows.count), \(floats))) {
            \(tags.indices.map { "table->window.tags[\($0)] = \(tags[$0]);" }.joined())
            keys = table->window.keys;
            } else {
            results = cells[FX_CELL_SLOTS].results, step = \(table.results.count);
            \(places.joined(separator: " = ")) = fx_lane_numbers;
            }
            #pragma nounroll
            for (int row = 0; row < (step ? \(rows.count) : 1); row++, keys += \(keyCount)) {
            """)
        writeSteps(of: table)
        line("}\n}")
        for (index, result) in table.results.enumerated() {
            for row in rows {
                let bits = "fx_read_short(results + \(row) * step + \(index), \(places[row]))"
                let type = shader[result].type
                line(
                    "\(name(result, row)) = \(type == .bool ? "fx_mask_of((fx_int)\(bits))" : "(\(type.vectorName))\(bits)");"
                )
            }
        }
        line("}")
    }

    /// Writes the steps once, for one vector of keys.
    private func writeSteps(of table: CellTable) {
        cellNumbers = Dictionary(uniqueKeysWithValues: zip(table.keys + table.steps, 0...))
        defer { cellNumbers = [:] }
        for (index, key) in table.keys.enumerated() { define(key) { _ in "(\(typeName(of: key)))keys[\(index)]" } }
        table.steps.forEach(writeComputation)
        for (index, result) in table.results.enumerated() {
            line("results[row * step + \(index)] = FX_BITS(\(word(result, name(result, 0))));")
        }
    }

    /// A vector of 32 bits a lane, which a mask may not be.
    private func word(_ value: Value, _ vector: String) -> String {
        shader[value].type == .bool ? "fx_bits_of(\(vector))" : vector
    }
}
