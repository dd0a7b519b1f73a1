import Support

/// Uninitialised bytes, aligned for the widest vector loads. Unlike Swift's own allocation, a failure throws.
final class Memory: @unchecked Sendable {
    static let alignment = 64

    let start: UnsafeMutableRawPointer
    let byteCount: Int

    init(byteCount: Int) throws {
        var start: UnsafeMutableRawPointer?
        guard posix_memalign(&start, Self.alignment, max(byteCount, Self.alignment)) == 0, let start else {
            throw HostError(.outOfResources, "out of memory: the system would not give \(byteCount >> 20) MiB")
        }
        self.start = start
        self.byteCount = byteCount
    }

    deinit { free(start) }
}
