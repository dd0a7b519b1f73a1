import Dispatch
import EffectProject
import Support

/// Says when something that a project depends on may have changed. It is used on its queue alone.
final class ChangeMonitor: @unchecked Sendable {
    /// How long the rest of a save is waited for, once a file is gone, empty or still open.
    private static let saveDelay = DispatchTimeInterval.milliseconds(60)

    /// The least time between two polls. Slow ones are spaced further, to take a twentieth of the time at most.
    private static let pollInterval = 0.1

    /// Its argument says whether files may have come or gone.
    var onChange: (_ needsListing: Bool) -> Void = { _ in }

    private let options: WatchOptions
    private let queue: DispatchQueue
    private var folderWatch: FolderWatch?
    /// Nil while every watched folder can be left to inotify.
    private var poll: FolderPoll?
    private var isPollScheduled = false
    private var generation = 0
    private var tree = WatchSet()
    private var treeFolders: Set<FilePath> = []
    private var names: Set<FilePath> = []
    /// As `FileProber` gives them, by each folder's real path.
    private var namePatterns: [FilePath: Set<String>] = [:]
    private var realFiles: Set<FilePath> = []
    /// Those since the last call of `onChange`. Nil stands for a change that may be anywhere.
    private var changedPaths: Set<FilePath?> = []
    /// When `onChange` is next to be called.
    private var pendingDeadline: DispatchTime?

    init(_ options: WatchOptions, queue: DispatchQueue) {
        self.options = options
        self.queue = queue
    }

    /// Finds the project's folders, and the links that may lead to more.
    func findFolders() {
        tree = WatchSet()
        treeFolders = []
        tree.add(options.root)
        guard options.root.isFolder, let found = try? FileTree(at: options.root, where: { _ in false }) else { return }
        for path in found.links + found.unreadable.compactMap(\.place?.file) { tree.add(path) }
        treeFolders = Set(found.folders.compactMap { tree.add(folder: $0) })
    }

    /// A change to one of these lists the project again. They are watched until the next `findFolders`.
    func watchForListing(_ files: [FilePath]) { for file in files { tree.add(file) } }

    /// Returns true if something has only now come under watch, and so may have changed unnoticed.
    func watch(_ files: some Sequence<FilePath>, catalogsOf effectFiles: [FilePath], lookupsOf prober: FileProber)
        throws
        -> Bool
    {
        var watchSet = tree
        realFiles = Set(files.compactMap { watchSet.add($0) })
        for path in prober.paths { watchSet.add(path) }
        let earlierPatterns = namePatterns
        namePatterns = [:]
        for (folder, patterns) in prober.namePatterns {
            // A folder that is closed to reading is a change to its attributes, which counts as a write.
            guard let real = watchSet.add(folder: folder, withWrites: patterns.contains(FileProber.anyFolder))
            else { continue }
            namePatterns[real, default: []].formUnion(patterns)
        }
        var visited: Set<FilePath> = []
        for var folder in Set(effectFiles.map(\.parent)).compactMap({ watchSet.add($0) }) {
            while visited.insert(folder).inserted {
                for name in [Catalog.fileName, CatalogSet.rootMarker, Configuration.fileName] {
                    watchSet.add(folder.appending(name))
                }
                folder = folder.parent
            }
        }
        let hasNewNames =
            !watchSet.names.isSubset(of: names)
            || namePatterns.contains { !$1.isSubset(of: earlierPatterns[$0] ?? []) }
        // One that is closed to reading cannot be watched until it is opened.
        let folders = watchSet.folders.filter { $0.key.isReadable }
        names = watchSet.names
        if poll == nil && (options.alwaysPolls || hasNewNames && folders.keys.contains { !$0.isOnLocalFileSystem }) {
            poll = FolderPoll()
        }
        poll?.watch(names: names, folders: treeFolders.union(namePatterns.keys))
        schedulePoll(after: Self.pollInterval)
        if let watched = folderWatch?.folders, folders.allSatisfy({ watched[$0] == true || watched[$0] == $1 }) {
            return hasNewNames
        }
        stop()
        folderWatch = try FolderWatch(folders: folders, notifier: options.notifier) { [self, generation] event in
            queue.async { if generation == self.generation { self.handle(event) } }
        }
        return true
    }

    func stop() {
        generation += 1
        folderWatch = nil
    }

    /// Has the project look at everything again.
    func rescan(after delay: DispatchTimeInterval) { note(nil, within: delay) }

    private func schedulePoll(after seconds: Double) {
        guard poll != nil, !exchange(&isPollScheduled, with: true) else { return }
        queue.asyncAfter(deadline: .now() + seconds) { [self] in
            isPollScheduled = false
            guard folderWatch != nil else { return }
            let start = ContinuousClock.now
            for path in poll?.changes() ?? [] {
                handle(
                    .change(path: path, isFolder: path.stamp?.type != .regular, isComplete: path.stamp?.size ?? 0 > 0))
            }
            schedulePoll(after: max(Self.pollInterval, 20 * ((.now - start) / .seconds(1))))
        }
    }

    private func handle(_ event: FolderWatch.Event) {
        guard case .change(let path, let isFolder, let isComplete) = event else {
            stop()
            return rescan(after: Self.saveDelay)
        }
        let folder = path.parent
        let name = path.name
        let isInTree = treeFolders.contains(folder)
        let mayBeFolder = isFolder || path.linkStamp?.type == .link
        let mayGiveEffects =
            !name.hasPrefix(".") && folderWatch?.folders[folder] == true
            && (path.holdsEffects
                || (isInTree && (mayBeFolder || path.kind == .appSwift || FileTree.buildMarkers.contains(name))))
        let mayChangeLookup = namePatterns[folder, default: []].contains { pattern in
            let name = name.lowercased()
            return pattern == FileProber.anyFolder
                ? mayBeFolder : pattern == name || glob(pattern, matches: name, sparingHidden: true)
        }
        guard names.contains(path) || mayGiveEffects || mayChangeLookup else { return }
        note(path, within: isComplete ? .milliseconds(1) : Self.saveDelay)
    }

    private func note(_ path: FilePath?, within delay: DispatchTimeInterval) {
        changedPaths.insert(path)
        let deadline = DispatchTime.now() + delay
        guard deadline < pendingDeadline ?? .distantFuture else { return }
        pendingDeadline = deadline
        queue.asyncAfter(deadline: deadline) { [self] in
            guard pendingDeadline == deadline else { return }
            let needsListing = changedPaths.contains { path in
                path.map { !realFiles.contains($0) || $0.linkStamp?.type != .regular } ?? true
            }
            changedPaths = []
            pendingDeadline = nil
            onChange(needsListing)
        }
    }
}
