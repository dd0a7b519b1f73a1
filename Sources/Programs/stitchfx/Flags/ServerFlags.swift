import Gallery
import Support

extension Flag {
    fileprivate static let serve = Flag(
        name: "--serve", summary: "Show the effects in a browser (with no PATH, ./Effects or else the bundled ones)")
    fileprivate static let port = Flag(
        name: "--port", value: "N",
        summary: "The gallery's port; 0 picks a free one (default: \(ServerFlags.usualPort))")
    fileprivate static let host = Flag(
        name: "--host", value: "ADDRESS", summary: "The address to listen on (default: \(IPAddress.loopback))")
    fileprivate static let token = Flag(
        name: "--token", value: "TEXT", summary: "The secret in the gallery's address (default: a random one)")

    /// Those that `ServerFlags` reads.
    static let serving = [serve, port, host, token]
}

/// What `--serve` asks for.
struct ServerFlags {
    fileprivate static let usualPort = 8080

    private let address: IPAddress
    private let port: Int
    private let token: Token

    init?(_ call: Invocation) throws {
        guard call.has(.serve) else {
            if let stray = Flag.serving.first(where: call.has) { throw UsageError("\(stray.name) needs --serve") }
            return nil
        }
        let expected = "a numeric address, such as 127.0.0.1 or 0.0.0.0"
        address =
            try call.value(.host, expected: expected) { $0 == "localhost" ? .loopback : IPAddress($0) } ?? .loopback
        port = try call.integer(.port, in: 0...65535) ?? Self.usualPort
        token = try call.value(.token, expected: Token.rule, Token.init) ?? .random()
    }

    /// Serves the site until the process ends. Returns a remark that gives its address.
    func serve(_ site: GallerySite) throws -> String {
        let server: WebServer
        do {
            server = try WebServer(site, address: address, port: port, token: token)
        } catch let fault as Diagnostic {
            throw Diagnostic(fault.message + "; choose another --port (0 picks a free one) or --host")
        }
        if !address.isLoopback {
            Console.warn(
                "the gallery has no TLS, so whoever can see the network's traffic can read its token and these shaders; "
                    + "an SSH forward is safer")
        }
        let link = "http://\(address.isWildcard ? .loopback : address):\(server.port)/\(token.query)"
        return "the gallery is at \(link)" + (address.isLoopback ? "" : " (open to the network)")
    }
}
