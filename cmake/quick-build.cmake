# What keeps the first build short.

# A folder compiles as one unit, in half the time: headers are read, and templates made, once.
option(CMAKE_UNITY_BUILD "Compile each folder as one unit" ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
# The kernels are written out by hand, and -O3 makes the rest slower to build and no faster to run.
string(REPLACE -O3 "-O2 -ftree-vectorize" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

set(cold_options $<$<CONFIG:Release>:-O1>)

# The headers that nearly every folder reads are compiled once for each level of optimisation. That
# is only for whole folders, so that a build of single files shows a missing include.
if(CMAKE_UNITY_BUILD AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  file(CONFIGURE OUTPUT headers.cc CONTENT "")
  foreach(target IN ITEMS common_headers cold_headers)
    add_library(${target} OBJECT ${PROJECT_BINARY_DIR}/headers.cc)
    target_link_libraries(${target} PRIVATE fmt::fmt Threads::Threads)
    target_precompile_headers(${target} PRIVATE
      <algorithm> <chrono> <cmath> <filesystem> <functional> <map> <memory> <mutex> <numeric> <optional>
      <set> <span> <sstream> <unordered_map> <variant> <vector> <fmt/format.h> <fmt/ranges.h>)
  endforeach()
  target_compile_options(cold_headers PRIVATE ${cold_options})
endif()

function(lexigrow_use_headers target headers)
  if(TARGET ${headers})
    target_precompile_headers(${target} REUSE_FROM ${headers})
    target_link_libraries(${target} PRIVATE fmt::fmt Threads::Threads)
    target_compile_options(${target} PRIVATE -fPIC) # as they were compiled
  endif()
endfunction()

# For code in which little time is spent, and which would take twice as long to build.
function(lexigrow_cold target)
  target_compile_options(${target} PRIVATE ${cold_options})
  lexigrow_use_headers(${target} cold_headers)
endfunction()
