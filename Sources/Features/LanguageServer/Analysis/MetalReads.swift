import CompilerDriver
import Dispatch
import EffectModel
import EffectProject
import Support

/// The last read of each Metal file of a project. A file is read again only when something that it depends on has changed.
final class MetalReads: Sendable {
    /// A file as some target compiles it. The settings have no unsaved text.
    struct Unit: Hashable {
        let file: FilePath
        let settings: CompilerSettings
    }

    /// What is known of one unit.
    struct Known {
        let unit: Unit
        let path: FilePath
        let reply: ReadRequest.Reply
        /// The canonical paths of the file and its headers.
        let sources: Set<FilePath>
        /// From the last time that it compiled.
        let lastDeclarations: Declarations?
    }

    /// The reader for one version of the text.
    struct Pass: DeclarationReader {
        fileprivate let reads: MetalReads
        fileprivate let unsaved: UnsavedText
        fileprivate let cancellation: Cancellation
        fileprivate let prober: Locked<FileProber>
        fileprivate let used = Locked<Set<Unit>>([])

        func prepare(toRead files: [FilePath], settings: CompilerSettings) throws {
            if !files.isEmpty { _ = try reads.toolchain.get() }
        }

        func declarations(in file: FilePath, settings: CompilerSettings) throws -> Declarations {
            var settings = settings
            settings.unsaved = UnsavedText()
            let reply = try reads.reply(for: Unit(file: file, settings: settings), in: self)
            guard let declarations = reply.declarations else { throw Diagnostics(reply.errors) }
            return declarations
        }
    }

    private typealias Child = ChildProcess<ReadRequest>

    /// A stale read is left this long to finish, since most do, and its process then serves the next.
    private static let grace = DispatchTimeInterval.milliseconds(100)

    private let toolchain: Result<Toolchain, any Error>
    private let known = Locked<[Unit: Known]>([:])
    /// A second thread that wants a unit waits for the first one's read.
    private let turns = Locked<[Unit: Locked<Void>]>([:])
    private let idle = Locked<[Child]>([])

    init(toolchain: Result<Toolchain, any Error>) { self.toolchain = toolchain }

    var all: [Known] { Array(known.value.values) }

    func pass(over unsaved: UnsavedText, cancellation: Cancellation) -> Pass {
        Pass(reads: self, unsaved: unsaved, cancellation: cancellation, prober: Locked(FileProber(unsaved: unsaved)))
    }

    /// The Metal file at this canonical path, or else one that includes it.
    func reader(of path: FilePath) -> Known? {
        all.filter { $0.sources.contains(path) }.min {
            ($0.path == path ? 0 : 1, $0.path) < ($1.path == path ? 0 : 1, $1.path)
        }
    }

    /// Forgets the units that a pass over the whole project did not ask for.
    func keepOnly(thoseOf pass: Pass) {
        let used = pass.used.value
        known.withLock { if $0.count > used.count { $0 = $0.filter { used.contains($0.key) } } }
        turns.withLock { if $0.count > used.count { $0 = $0.filter { used.contains($0.key) } } }
    }

    private func reply(for unit: Unit, in pass: Pass) throws -> ReadRequest.Reply {
        pass.used.withLock { _ = $0.insert(unit) }
        return try turns.withLock { $0.memoized(unit) { Locked(()) } }.withLock { _ in
            try pass.cancellation.check()
            let last = known.withLock { $0[unit] }
            if let last, pass.prober.withLock({ last.reply.inputs.isCurrent(unsaved: pass.unsaved, prober: $0) }) {
                return last.reply
            }
            let reply = try read(unit, in: pass)
            let new = Known(
                unit: unit, path: unit.file.canonical, reply: reply,
                sources: Set(reply.inputs.dependencies.files.map(\.canonical)),
                lastDeclarations: reply.declarations ?? last?.lastDeclarations)
            known.withLock { $0[unit] = new }
            return reply
        }
    }

    /// A kept process may have been killed meanwhile, so only a new one's crash is blamed on the file.
    private func read(_ unit: Unit, in pass: Pass) throws -> ReadRequest.Reply {
        if let kept = idle.withLock({ $0.popLast() }), let reply = try read(unit, in: pass, by: kept) { return reply }
        guard let reply = try read(unit, in: pass, by: Child(output: .discarded)) else {
            throw Diagnostic("the compiler crashed while it read this file", at: SourcePlace(file: unit.file))
        }
        return reply
    }

    /// Nil if the child died.
    private func read(_ unit: Unit, in pass: Pass, by child: Child) throws -> ReadRequest.Reply? {
        var settings = unit.settings
        settings.unsaved = pass.unsaved
        let deadline = DispatchTime.now() + Self.grace
        // Nil once the read has ended.
        let reading = Locked<Child?>(child)
        defer { reading.withLock { $0 = nil } }
        child.send(ReadRequest(file: unit.file, settings: settings))
        let reply = try? pass.cancellation.running {
            try child.receive()
        } stoppedBy: {
            DispatchQueue(label: "stale read").asyncAfter(deadline: deadline) {
                reading.withLock { $0.take() }?.cancel()
            }
        }
        guard let reply else {
            try pass.cancellation.check()
            return nil
        }
        if reading.withLock({ $0.take() }) != nil { idle.withLock { $0.append(child) } }
        return reply
    }
}
