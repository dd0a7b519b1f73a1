import MediaIO
import StitchFXHost
import Support

extension Picture {
    /// The warning that is due if this is a frame of a GIF, whose pixels are opaque or clear. Smoothed edges alone get none.
    package func translucencyWarning(for path: FilePath) -> Diagnostic? {
        let count = (0..<height).reduce(0) { total, y in
            total + (0..<width).count { (16..<240).contains(self[$0, y].alpha) }
        }
        guard count > width * height / 10 else { return nil }
        return Diagnostic(
            "'\(path)' cannot hold translucent pixels, so each is opaque or clear; give --background COLOR, or write a .webp",
            severity: .warning)
    }

    /// The warning that is due if this is stored with straight alpha at `path`.
    package func clampWarning(for path: FilePath) -> Diagnostic? {
        guard hasColorAboveAlpha else { return nil }
        return Diagnostic(
            "'\(path)' cannot hold colour above alpha, so that colour is clamped; on a device it glows. "
                + "To see the glow, render with --background black",
            severity: .warning)
    }
}
