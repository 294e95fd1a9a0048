# Under Emscripten this builds the engine as WebAssembly. Natively it builds the tests, and with MLP_FUZZ the fuzzer.
cmake_minimum_required(VERSION 4.4)
project(mlp_playground LANGUAGES CXX)
option(MLP_FUZZ "Build the fuzzer, which needs Clang's libFuzzer" OFF)

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
  message(FATAL_ERROR "The tests need GCC 16 or later, not ${CMAKE_CXX_COMPILER_VERSION}. Name a newer one in CXX.")
endif()

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(MLP_DEPENDENCIES "${PROJECT_SOURCE_DIR}/.toolchain" CACHE PATH "Where environment.yml is installed")

# The environment's include folder also holds native headers, so only the header libraries are exposed.
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/include")
foreach(library nlohmann xsimd xtensor xtl)
  file(CREATE_LINK "${MLP_DEPENDENCIES}/include/${library}" "${PROJECT_BINARY_DIR}/include/${library}" SYMBOLIC)
endforeach()
include_directories(cpp)
include_directories(SYSTEM "${PROJECT_BINARY_DIR}/include")

# No fused multiply-add: each operation rounds once, on every processor.
add_compile_options(-Wall -Wextra -Werror -ffp-contract=off)
add_compile_definitions(XTENSOR_USE_XSIMD JSON_NO_IO)
if(EMSCRIPTEN)
  # The kernels are vectorised by hand. What the compiler would add is only size, and stalls: see core/matrix.hpp.
  add_compile_options(-msimd128 -fno-vectorize -fno-slp-vectorize -fwasm-exceptions $<$<CONFIG:Release>:-flto>)
else()
  add_compile_options(-O1 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
endif()

file(GLOB engine_sources CONFIGURE_DEPENDS cpp/*/*.cpp)
list(FILTER engine_sources EXCLUDE REGEX "/cpp/bindings/")
add_library(mlp OBJECT ${engine_sources})

if(EMSCRIPTEN)
  file(GLOB binding_sources CONFIGURE_DEPENDS cpp/bindings/*.cpp)
  add_executable(engine ${binding_sources})
  target_link_libraries(engine PRIVATE mlp embind)
  # The first screen waits for this file, so only the step is compiled for speed alone. Loops over rows or pixels come
  # next, and code that runs once for each experiment is compiled for size.
  set(step_pattern "/cpp/(kernels/.*|nn/(linear|activations|losses|norms|network)|optim/optimizers|training/(trainer|batches))\\.cpp$")
  set(row_pattern "/cpp/(training/.*|data/(dataset|encoder|split)|optim/.*|analysis/(pictures|stages|examples|forest|statistics))\\.cpp$")
  foreach(source ${engine_sources} ${binding_sources})
    if(source MATCHES "${step_pattern}")
      continue()
    elseif(source MATCHES "${row_pattern}")
      set_source_files_properties(${source} PROPERTIES COMPILE_OPTIONS -Os)
    else()
      set_source_files_properties(${source} PROPERTIES COMPILE_OPTIONS -Oz)
    endif()
  endforeach()
  # For size too: the small allocator, and no copies of a kernel for each constant argument.
  # Linking at -Oz also selects Emscripten's small log and pow, on whose last bits shared runs depend.
  target_link_options(engine PRIVATE
    "$<$<CONFIG:Release>:-flto;-Oz;-Wl,-mllvm,-funcspec-max-clones=0>" -msimd128 -fwasm-exceptions --emit-tsd engine.d.ts
    -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web,worker,node -sFILESYSTEM=0
    -sDYNAMIC_EXECUTION=0 -sEMBIND_AOT -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB -sMALLOC=emmalloc)
else()
  find_package(GTest CONFIG REQUIRED PATHS "${MLP_DEPENDENCIES}" NO_DEFAULT_PATH)
  file(GLOB test_sources CONFIGURE_DEPENDS tests/cpp/*.cpp)
  add_executable(mlp_tests ${test_sources})
  target_link_libraries(mlp_tests PRIVATE mlp GTest::gtest_main)
  target_compile_definitions(mlp_tests PRIVATE MLP_REFERENCE="${PROJECT_SOURCE_DIR}/tests/reference/cases.json")
endif()

if(MLP_FUZZ)
  # The engine only counts its branches. libFuzzer's other probes vary from run to run with the addresses.
  target_compile_options(mlp PRIVATE -fsanitize-coverage=inline-8bit-counters,pc-table)
  file(GLOB fuzzer_sources CONFIGURE_DEPENDS tests/fuzz/*.cpp)
  add_executable(mlp_fuzzer ${fuzzer_sources} cpp/bindings/session.cpp)
  target_link_libraries(mlp_fuzzer PRIVATE mlp -fsanitize=fuzzer)
endif()
