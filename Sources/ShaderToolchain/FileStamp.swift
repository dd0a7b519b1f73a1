import Support

/// What tells one version of a file from the next without reading it.
enum FileStamp {
    /// Changes when the program at `path` is replaced. Hashing clang's 170 MB would cost more than a render.
    static func identity(ofProgram path: String) -> String {
        var status = stat()
        stat(path, &status)
        return "\(URL(filePath: path).resolvingSymlinksInPath().path) \(status.st_size) \(nanoseconds(status.st_mtim))"
    }

    /// A moment that every later change to a file is stamped after, and no earlier change is.
    static func barrier() -> Int {
        let moment = now(CLOCK_REALTIME)
        // Files are stamped by a clock that ticks every few milliseconds.
        while now(CLOCK_REALTIME_COARSE) <= moment { usleep(500) }
        return moment
    }

    static func isUnchanged(_ path: String, since barrier: Int) -> Bool {
        var status = stat()
        return stat(path, &status) == 0 && nanoseconds(status.st_ctim) <= barrier
    }

    private static func now(_ clock: clockid_t) -> Int {
        var time = timespec()
        clock_gettime(clock, &time)
        return nanoseconds(time)
    }

    private static func nanoseconds(_ time: timespec) -> Int { time.tv_sec * 1_000_000_000 + time.tv_nsec }
}
