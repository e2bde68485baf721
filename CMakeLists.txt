cmake_minimum_required(VERSION 3.22)
# Earlier versions of macOS lack std::to_chars for floats.
set(CMAKE_OSX_DEPLOYMENT_TARGET 13.3 CACHE STRING "The oldest macOS to run on")
project(lexigrow VERSION 0.3.0 LANGUAGES C CXX
  DESCRIPTION "Simulates how children's word knowledge grows from child-directed speech")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# The Python module links the same libraries as the program.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers)
# GCC 12 reports overlaps that do not exist in std::string (GCC bug 105329).
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)
# Every x86-64 processor since 2008 counts bits in one instruction.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  add_compile_options(-mpopcnt)
endif()
# Nothing reads errno after sqrt or log, and keeping it set stops loops from being vectorised.
add_compile_options(-fno-math-errno)
# Eigen would size its blocks, and so round its sums, by each processor's caches.
add_compile_definitions(EIGEN_NO_CPUID)
# Boost 1.74 would look for std::result_of, which libc++ has removed.
add_compile_definitions(BOOST_ASIO_HAS_STD_INVOKE_RESULT)

include(GNUInstallDirs)
include(cmake/dependencies.cmake)
include(cmake/quick-build.cmake)

# One folder, one library: lexigrow::NAME. What it links is all that it may use.
function(lexigrow_library name)
  cmake_parse_arguments(ARG "" "" "SOURCES;PUBLIC;PRIVATE" ${ARGN})
  add_library(lexigrow_${name} STATIC ${ARG_SOURCES})
  add_library(lexigrow::${name} ALIAS lexigrow_${name})
  set_target_properties(lexigrow_${name} PROPERTIES EXPORT_NAME ${name})
  target_compile_features(lexigrow_${name} PUBLIC cxx_std_20)
  target_include_directories(lexigrow_${name} PUBLIC
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/lexigrow>)
  target_link_libraries(lexigrow_${name} PUBLIC ${ARG_PUBLIC} PRIVATE ${ARG_PRIVATE})
  lexigrow_use_headers(lexigrow_${name} common_headers)
  install(TARGETS lexigrow_${name} EXPORT lexigrow-targets COMPONENT development)
endfunction()

add_subdirectory(base)
add_subdirectory(io)
add_subdirectory(replay)
add_subdirectory(model)
add_subdirectory(proto)
add_subdirectory(sim)
include(cmake/install.cmake)

option(LEXIGROW_PYTHON "Build the Python package" OFF)
if(LEXIGROW_PYTHON)
  add_subdirectory(python)
endif()

option(BUILD_TESTING "Build the tests" OFF)
if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
