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
    swift "$1" --package-path "$root" --configuration release -Xswiftc -warnings-as-errors "${@:2}"
}
