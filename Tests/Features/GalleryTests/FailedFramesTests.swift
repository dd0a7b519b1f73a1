import Gallery
import Rendering
import StitchFXHost
import Support
import Testing

struct FailedFramesTests {
    @Test func aFailureCoversEveryMomentOfOneRevisionForAWhile() {
        let start = ContinuousClock.now
        let error = Diagnostic("it took over 5 s")
        var request = RenderRequest([.init(subject: .effect(library: "a.so", name: "a"))], frame: Frame(size: [4, 2]))
        var failures = FailedFrames()
        failures.add(error, for: request, revision: 1, at: start)

        request.frame.time = 7
        #expect(failures.error(for: request, revision: 1, at: start + FailedFrames.lifetime / 2) == error)
        #expect(failures.error(for: request, revision: 1, at: start + FailedFrames.lifetime) == nil)
        #expect(failures.error(for: request, revision: 2, at: start) == nil)
        request = RenderRequest(
            [.init(subject: request.steps[0].subject, values: ["red": .numbers([1])])], frame: request.frame)
        #expect(failures.error(for: request, revision: 1, at: start) == nil)
    }
}
