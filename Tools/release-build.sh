# shellcheck shell=bash
# Sourced by the scripts that use the release build. They pass SwiftPM the same flags, or each would undo the last.

root=$(dirname "$(dirname "$(realpath "${BASH_SOURCE[0]}")")")

# release_swift build|test [ARGUMENT...]
release_swift() {
    if ! command -v swift >/dev/null; then
        echo "error: swift is not on the PATH; install Swift 6.3 or later" >&2
        exit 1
    fi
    "$root/Tools/install-packages" build
    local flags=(--package-path "$root" --configuration release -debug-info-format none -Xswiftc -warnings-as-errors)
    # SwiftPM notes the plugins' tools in a database of their own, and would build them again for lack of it.
    if [[ ! -e $root/.build/build.db ]]; then
        swift build "${flags[@]}" --target StitchFXABI
        cp "$root/.build/plugin-tools.db" "$root/.build/build.db" || true
    fi
    swift "$1" "${flags[@]}" "${@:2}"
}
