name: StitchFX check
description: Checks SwiftUI shaders, their catalogs and their Swift calls. The job needs Swift 6.3 on Debian.

inputs:
  path:
    description: The folder to check
    default: .
  flags:
    description: More flags for `stitchfx check`, with spaces between
    default: --strict

runs:
  using: composite
  steps:
    - id: build
      shell: bash
      run: '"$GITHUB_ACTION_PATH/step" key'

    - id: programs
      uses: actions/cache/restore@v4
      with:
        path: ${{ steps.build.outputs.programs }}
        key: stitchfx-programs-${{ steps.build.outputs.key }}

    # A cache is never overwritten, so each commit starts from the latest and saves its own.
    - uses: actions/cache/restore@v4
      with:
        path: ${{ steps.build.outputs.results }}
        key: stitchfx-results-${{ steps.build.outputs.key }}-${{ github.sha }}
        restore-keys: stitchfx-results-${{ steps.build.outputs.key }}-

    - id: check
      shell: bash
      env:
        CHECKED_PATH: ${{ inputs.path }}
        CHECK_FLAGS: ${{ inputs.flags }}
      run: '"$GITHUB_ACTION_PATH/step" check'

    - if: steps.programs.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        path: ${{ steps.build.outputs.programs }}
        key: stitchfx-programs-${{ steps.build.outputs.key }}

    - uses: actions/cache/save@v4
      with:
        path: ${{ steps.build.outputs.results }}
        key: stitchfx-results-${{ steps.build.outputs.key }}-${{ github.sha }}

    # Last, so that a check that fails still saves both caches.
    - if: steps.check.outputs.status != '0'
      shell: bash
      run: exit 1
