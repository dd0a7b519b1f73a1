import EffectModel
import Support

/// A project's Swift calls, with the targets in whose libraries each looks for its function.
package struct ProjectCalls: Sendable {
    package let swift: SwiftCalls
    package let files: [SwiftCallsRequest.File]
    private let callsByName: [String?: [ShaderCall]]
    private let kinds: [Target.Kind]
    private let targetsByFile: [FilePath: [Int]]

    package init(_ swift: SwiftCalls, of request: SwiftCallsRequest, in project: Project) {
        self.swift = swift
        files = request.files
        callsByName = Dictionary(grouping: swift.calls.filter { !$0.isFactory }, by: \.name)
        kinds = project.targets.map(\.kind)
        targetsByFile = Dictionary(request.files.map { ($0.path, $0.targets) }) { $0 + $1 }
    }

    /// The positions of the targets that compile the call.
    package func targets(of call: ShaderCall) -> [Int] { targetsByFile[call.place.file] ?? [] }

    /// The targets in which it would find its function, in groups. A later group counts only if no earlier one has it.
    package func searchOrder(of call: ShaderCall) -> [[Int]] {
        func all(_ wanted: Target.Kind...) -> [Int] { kinds.indices.filter { wanted.contains(kinds[$0]) } }
        var own = targets(of: call)
        if case .ofTarget(let file) = call.library { own = targetsByFile[file] ?? [] }
        let anywhere = [own, all(.package, .framework, .folder), all(.app)]
        guard !own.contains(where: { kinds[$0] == .folder }) else { return anywhere }
        switch call.library {
        case .ofTarget: return [own]
        case .main where own.allSatisfy { kinds[$0] == .app }: return [own]
        // A library's `default` is that of whichever app links it.
        case .main: return [own.filter { kinds[$0] == .app }, all(.app, .folder)]
        case .anyBundle, .elsewhere: return anywhere
        }
    }

    /// The calls that may draw an effect of one of these targets. Nil stands for any name.
    package func calls(named name: String?, into targets: [Int]) -> [ShaderCall] {
        let named = name == nil ? swift.calls.filter { !$0.isFactory } : callsByName[name, default: []]
        return named.filter { searchOrder(of: $0).joined().contains(where: targets.contains) }
    }
}
