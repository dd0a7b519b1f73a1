import ShaderIR

/// Outlines repeated calls as C functions, since clang's time grows faster than a function's length. Each has a writer
/// of its own, and whatever that uses without defining becomes a parameter. The function returns whether it ran out of
/// fuel.
extension KernelWriter {
    private typealias Parameter = (declaration: String, argument: String)

    /// The values that a scope defines, if it can be outlined: it is a call that neither reads the pixel's position nor
    /// exits to an outer scope.
    func valuesOfSubroutine(_ scope: Scope) -> Set<Value>? {
        guard scope.callee != nil, !scope.body.exits(beyond: [scope.label]) else { return nil }
        let own = scope.body.definedValues.union(scope.results)
        return own.contains { shader[$0].operation?.readsPixelPosition == true } ? nil : own
    }

    func writeCall(_ scope: Scope, defining own: Set<Value>) {
        let callee = KernelWriter(valid, target: target, symbol: symbol, calledBy: self)
        callee.declare(scope.results)
        callee.masks.write(scope)
        declare(scope.results)
        var parameters: [Parameter] = [
            ("const stitchfx_value *params", "params"), ("int clear", "clear"), ("int32_t *fuel", "&\(fuel)"),
            ("fx_open_loop *longest", "&inner_loop"),
        ]
        if callee.slotCount > 0 {
            parameters += [("fx_cell_table *cells", "cells"), ("uint32_t first_slot", reserveSlots(callee.slotCount))]
        }
        if callee.usesTaps {
            usesTaps = true
            parameters.append(("fx_taps *taps", "taps"))
        }
        parameters += rows.map { ("fx_bool \(callee.name(.caller, $0))", name(masks.running, $0)) }
        for result in scope.results {
            for row in copies(of: result) {
                let inner = callee.name(result, row)
                callee.line("*out_\(inner) = \(inner);")
                parameters.append(("\(typeName(of: result)) *out_\(inner)", "&\(name(result, row))"))
            }
        }
        parameters += captures(of: callee, besides: own)
        let text =
            "(\(parameters.map(\.declaration).joined(separator: ", "))) {\n\(callee.text(of: .block))\nreturn 0;\n}"
        let number = subroutines.number(of: text, calling: callee.callees)
        callees.append(number)
        line("{\nfx_open_loop inner_loop;")
        let arguments = parameters.map(\.argument).joined(separator: ", ")
        returnFailure(if: "\(subroutines.name(number))(\(arguments))", innerLoops: ["inner_loop"])
        line("}")
    }

    /// Parameters for the values, arrays and images that the callee uses and does not define.
    private func captures(of callee: KernelWriter, besides own: Set<Value>) -> [Parameter] {
        let values = callee.valueNumbers.items.filter { shader[$0].isInvariant || !own.contains($0) }
        let variables = callee.variableNumbers.items.filter { callee.declarationMasks[$0] == nil }
        return values.flatMap { parameters(for: $0, of: callee) }
            + variables.map { (callee.declaration(of: $0), name($0)) }
            + callee.images.items.map { ("const fx_image \(callee.name($0))", name($0)) }
    }

    private func parameters(for value: Value, of callee: KernelWriter) -> [Parameter] {
        switch shader[value].operation {
        case .list: [(callee.declaration(ofList: value), name(ofList: value))]
        case .sample: [("const fx_blend *\(callee.name(ofSample: value))", name(ofSample: value))]
        default: copies(of: value).map { ("\(typeName(of: value)) \(callee.name(value, $0))", name(value, $0)) }
        }
    }
}
