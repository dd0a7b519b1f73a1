/// What a kernel is generated for. The pixels are the same either way.
package enum Effort: String, Sendable {
    /// To be compiled soon: the least code that does the job.
    case quick
    /// To draw fast.
    case tuned
}
