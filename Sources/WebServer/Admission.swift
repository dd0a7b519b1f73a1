extension Request {
    /// Throws a `Refusal` if another site's page may have sent it.
    func checkSender() throws {
        let host = header("Host")?.lowercased() ?? ""
        // Anyone can point a name of their own at this machine, and so make their page's origin ours. The port is not
        // compared, since a forward may change it.
        let name = String(host.lastIndex(of: ":").flatMap { host.hasSuffix("]") ? nil : host[..<$0] } ?? host[...])
        guard name == "localhost" || IPAddress(name) != nil else {
            throw Refusal(403, "open this server as localhost or by its numeric address, not as '\(name)'")
        }
        let onlyReads = ["GET", "HEAD"].contains(method) && header("Upgrade") == nil
        guard onlyReads || header("Origin")?.lowercased() == "http://" + host else {
            throw Refusal(403, "only this server's own page may ask for that")
        }
    }
}
