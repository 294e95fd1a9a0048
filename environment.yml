# The C++ toolchain. The npm scripts install it into .toolchain/, and again whenever this file changes.
name: mlp-playground
channels:
  - conda-forge
  - nodefaults
dependencies:
  - emscripten=4.0.9
  - xtensor=0.27.1
  # xtensor takes no later one.
  - xsimd=13.2
  - xtl=0.8
  - nlohmann_json=3.12
  - cmake=4.4
  - ninja
  - gtest=1.18
  # The fuzzer, from the LLVM that Emscripten requires.
  - clangxx=21
  - compiler-rt=21
