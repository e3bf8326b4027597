cmake_minimum_required(VERSION 3.18)
project(pipeline LANGUAGES CXX)

option(PIPELINE_SANITIZE "Build with AddressSanitizer and UBSan" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
if(MSVC AND NOT CMAKE_CXX_COMPILER_ID MATCHES "Clang")
  message(FATAL_ERROR
    "The kernel uses vector extensions that Microsoft's compiler lacks. In the Visual Studio "
    "Installer, add \"C++ Clang tools for Windows\". Then run:\n"
    "  pip install . --config-settings cmake.args=-TClangCL")
endif()

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(nanobind CONFIG REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS pipeline/kernel/src/*.cpp)
nanobind_add_module(_native NOMINSIZE ${sources})
target_include_directories(_native PRIVATE pipeline/kernel/src)
target_precompile_headers(_native PRIVATE <algorithm> <array> <bit> <bitset> <coroutine> <functional>
                          <map> <memory> <optional> <span> <stdexcept> <string> <vector>)
# Fused multiply-adds would round differently from machine to machine.
if(MSVC)
  target_compile_options(_native PRIVATE /clang:-ffp-contract=off)
  target_link_libraries(_native PRIVATE clang_rt.builtins-x86_64)  # For __builtin_cpu_supports.
else()
  target_compile_options(_native PRIVATE -Wall -Wextra -Wno-psabi -ffp-contract=off)
endif()
# GCC would regroup the sweeps' long chains of ORs, and then hold every term on the stack.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  target_compile_options(_native PRIVATE -fno-tree-reassoc)
endif()
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  target_compile_options(_native PRIVATE -mpopcnt)
endif()

if(PIPELINE_SANITIZE)
  set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
  target_compile_options(_native PRIVATE ${sanitizers} -O1 -g1 -D_GLIBCXX_ASSERTIONS)
  target_link_options(_native PRIVATE ${sanitizers})
endif()

install(TARGETS _native LIBRARY DESTINATION pipeline/kernel)
