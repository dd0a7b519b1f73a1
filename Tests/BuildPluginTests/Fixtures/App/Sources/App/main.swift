import StitchFXHost

// This compiles only if the generated factory has the shader's arguments.
func faint(from catalog: PluginCatalog) throws -> Effect { try catalog.glow(amount: 0.25) }

do { _ = try faint(from: PluginCatalog(plugins: [])) } catch { print(error) }
