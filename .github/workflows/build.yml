name: Build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - {os: ubuntu-24.04, program: /usr/bin/pcm-console}
          - {os: windows-2022, program: "C:/Program Files/PCM Console/pcm-console.exe"}
          - {os: macos-15, program: "/Volumes/console/PCM Console.app/Contents/MacOS/PCM Console"}
    name: ${{ matrix.os }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5

      # The tests run on the oldest JDK that is supported, and the packages hold the one with an AOT cache.
      - id: packaging-jdk
        uses: actions/setup-java@v5
        with: {distribution: temurin, java-version: "25"}
      - uses: actions/setup-java@v5
        with: {distribution: temurin, java-version: "17", cache: maven}

      - name: Install programs
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y --no-install-recommends xvfb xauth libgtk-3-0 fonts-wqy-microhei fakeroot rpm

      - name: Test
        run: mvn -B -ntp verify

      - name: Make the packages
        run: installer/build
        env:
          PCM_PACKAGE_JDK: ${{ steps.packaging-jdk.outputs.path }}

      - name: Install the .deb
        if: runner.os == 'Linux'
        run: sudo apt-get install -y ./installer/target/*.deb
      - name: Install the .msi
        if: runner.os == 'Windows'
        shell: pwsh
        run: |
          $msi = (Get-Item installer/target/*.msi).FullName
          exit (Start-Process msiexec -ArgumentList '/i', $msi, '/qn' -Wait -PassThru).ExitCode
      - name: Open the .dmg
        if: runner.os == 'macOS'
        run: hdiutil attach installer/target/*.dmg -nobrowse -mountpoint /Volumes/console

      - name: Run the installed program
        env:
          PROGRAM: ${{ matrix.program }}
        run: |
          "$PROGRAM" --demo status
          "$PROGRAM" --demo snapshot overview --out installer/target/overview.png

      - uses: actions/upload-artifact@v4
        with:
          name: pcm-console-${{ runner.os }}
          path: |
            installer/target/pcm-console[-_]*
            installer/target/SHA256SUMS
            installer/target/overview.png
          if-no-files-found: error
