/// What a compile depended on, with the version of each file. Whether it is still current is known without reading any.
package struct StampedDependencies: Sendable, Codable {
    package let dependencies: Dependencies
    private let stamps: [FilePath: FileStamp?]
    private let texts: [FilePath: String]
    /// False if the disk may have changed during the compile.
    private let isReliable: Bool

    package init(of recorder: DependencyRecorder) {
        dependencies = recorder.dependencies
        stamps = Dictionary(uniqueKeysWithValues: dependencies.files.map { ($0, $0.stamp) })
        texts = dependencies.files.reduce(into: [:]) { $0[$1] = recorder.unsaved[$1] }
        isReliable = recorder.isCacheable
    }

    package func isCurrent(unsaved: UnsavedText = UnsavedText(), prober: FileProber = FileProber()) -> Bool {
        isReliable && stamps.allSatisfy { $0.stamp == $1 && unsaved[$0] == texts[$0] }
            && dependencies.hasCurrentAnswers(by: prober)
    }
}
