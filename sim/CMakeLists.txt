# Compiles files into the program; sim/embedded.h declares the function that returns them.
function(lexigrow_embed function)
  add_custom_command(OUTPUT ${function}.cc DEPENDS ${ARGN} ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
    COMMAND ${CMAKE_COMMAND} -DFUNCTION=${function} "-DFILES=${ARGN}" -DOUTPUT=${function}.cc
            -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake VERBATIM)
endfunction()

# One library from all the sources of a sub-folder.
function(lexigrow_folder name)
  file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cc)
  lexigrow_library(${name} SOURCES ${sources} ${ARGN})
  target_link_libraries(lexigrow_${name} PRIVATE fmt::fmt)
endfunction()

file(GLOB scenarios CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/scenarios/*.toml)
lexigrow_embed(embedded_scenarios ${scenarios})
find_file(D3_SCRIPT d3.min.js PATHS /usr/share/javascript/d3 REQUIRED DOC "D3 version 3, from libjs-d3")
file(GLOB page CONFIGURE_DEPENDS report/page/*)
lexigrow_embed(embedded_page ${page} ${D3_SCRIPT})

lexigrow_folder(output PUBLIC lexigrow::replay PRIVATE spdlog::spdlog ICU::uc)
lexigrow_folder(pool PRIVATE Boost::boost Threads::Threads)
lexigrow_folder(norms PUBLIC lexigrow::replay PRIVATE Boost::boost ICU::uc ICU::i18n)
lexigrow_folder(synthetic PUBLIC lexigrow::norms lexigrow::model)
lexigrow_folder(scenario embedded_scenarios.cc PUBLIC lexigrow::synthetic
  PRIVATE lexigrow::output nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus)
lexigrow_folder(store PUBLIC lexigrow::scenario
  PRIVATE lexigrow::output lexigrow::proto nlohmann_json::nlohmann_json PkgConfig::xxhash)
lexigrow_folder(measure PUBLIC lexigrow::store PRIVATE lexigrow::output)
lexigrow_folder(engine PUBLIC lexigrow::measure lexigrow::pool PRIVATE lexigrow::output)
lexigrow_folder(statistics PRIVATE lexigrow::model Eigen3::Eigen)
lexigrow_folder(analysis PUBLIC lexigrow::measure lexigrow::output lexigrow::pool lexigrow::statistics)
lexigrow_folder(report embedded_page.cc PUBLIC lexigrow::analysis PRIVATE nlohmann_json::nlohmann_json)
lexigrow_folder(inspect PUBLIC lexigrow::report PRIVATE nlohmann_json::nlohmann_json)
lexigrow_folder(export PUBLIC lexigrow::measure PRIVATE lexigrow::output)

find_package(CLI11 2.1 REQUIRED)
file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cc)
add_executable(lexigrow ${cli_sources})
set_target_properties(lexigrow PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(lexigrow PRIVATE lexigrow::engine lexigrow::export lexigrow::inspect CLI11::CLI11 fmt::fmt)

set_source_files_properties(store/manifest.cc PROPERTIES
  COMPILE_DEFINITIONS LEXIGROW_VERSION="${PROJECT_VERSION}")
