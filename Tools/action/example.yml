name: Shaders
on: [push, pull_request]
jobs:
  check:
    runs-on: ubuntu-latest
    container: swift:6.3-bookworm
    steps:
      - uses: actions/checkout@v4
        with:
          submodules: true
      - uses: ./.stitchfx/Tools/action
        with:
          path: MyApp
          flags: --strict --max-unchecked 0
