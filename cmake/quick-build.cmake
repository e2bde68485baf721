# What keeps the first build short.

# A folder compiles as one unit, in half the time: headers are read, and templates made, once.
option(CMAKE_UNITY_BUILD "Compile each folder as one unit" ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
# The kernels are written out by hand, and -O3 makes the rest slower to build and no faster to run.
string(REPLACE -O3 "-O2 -ftree-vectorize" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

# The headers that nearly every folder reads are compiled once. That is only for whole folders, so
# that a build of single files shows a missing include.
if(CMAKE_UNITY_BUILD AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  file(CONFIGURE OUTPUT common_headers.cc CONTENT "")
  add_library(common_headers OBJECT ${PROJECT_BINARY_DIR}/common_headers.cc)
  target_link_libraries(common_headers PRIVATE fmt::fmt Threads::Threads)
  target_precompile_headers(common_headers PRIVATE
    <algorithm> <chrono> <cmath> <filesystem> <functional> <map> <memory> <mutex> <numeric>
    <optional> <set> <span> <sstream> <unordered_map> <variant> <vector> <fmt/format.h> <fmt/ranges.h>)
endif()

function(lexigrow_use_common_headers target)
  if(TARGET common_headers)
    target_precompile_headers(${target} REUSE_FROM common_headers)
    target_link_libraries(${target} PRIVATE fmt::fmt Threads::Threads)
    target_compile_options(${target} PRIVATE -fPIC) # as they were compiled
  endif()
endfunction()
