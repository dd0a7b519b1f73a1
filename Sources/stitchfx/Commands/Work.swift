import EffectWorkers
import Support

extension Command {
    static let work = Command(
        name: "work", summary: "Draw what another stitchfx process orders",
        operand: Operand(name: "", count: 0...0, summary: ""), optionalFlags: Flag.worker, examples: []
    ) { call in
        endAtOnceOnFaults()
        let studio = try Studio(call)
        try serveAsWorker { order in
            do { return try studio.prepare(order) } catch { throw Console.diagnostics(in: error)[0] }
        }
        return .success
    }
}

extension Flag {
    /// Those of `Flag.drawing` that hold for all of a worker's orders.
    fileprivate static let worker = arithmetic + [threads]
}

extension Workers {
    convenience init(_ call: Invocation) {
        let flags = Flag.worker.flatMap { flag in
            call[flag].map { flag.value == nil ? [flag.name] : [flag.name, $0] } ?? []
        }
        // The link still leads to this build when the file has been replaced.
        self.init(command: ["/proc/self/exe", Command.work.name] + flags)
    }
}
