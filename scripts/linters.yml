# "npm run lint" installs these into build/linters/, and again whenever this file changes. They are apart from the
# toolchain, whose Clang is as old as Emscripten requires.
channels:
  - conda-forge
dependencies:
  - actionlint=1.7
  - clang-format=22
  - clang-tools=22
  # The compiler's own headers, and what runs clang-tidy on many files at once.
  - clang-22
  - python
