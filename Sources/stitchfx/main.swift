import Support

let program = Program(
    version: "0.1.0",
    commands: [.render, .watch, .list, .new, .build, .generate, .warm, .check, .test, .trace, .bench, .devices],
    hiddenCommands: [.compile, .work, .errand])
exit(program.run(Array(CommandLine.arguments.dropFirst())).rawValue)
