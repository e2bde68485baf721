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
file(GLOB page CONFIGURE_DEPENDS report/page/*)
lexigrow_embed(embedded_page ${page})
file(GLOB charts CONFIGURE_DEPENDS analysis/*.js)
lexigrow_embed(embedded_charts ${charts})
add_custom_target(lexigrow_embedded DEPENDS embedded_scenarios.cc embedded_page.cc embedded_charts.cc)
lexigrow_folder(statistics PRIVATE lexigrow::model Eigen3::Eigen)
lexigrow_folder(norms PUBLIC lexigrow::replay PRIVATE absl::flat_hash_map Boost::boost ICU::uc ICU::i18n)
lexigrow_folder(synthetic PUBLIC lexigrow::norms lexigrow::model)
lexigrow_folder(settings PUBLIC lexigrow::io lexigrow::model PRIVATE nlohmann_json::nlohmann_json)
lexigrow_folder(catalogue PUBLIC lexigrow::settings PRIVATE absl::flat_hash_map)
lexigrow_folder(tables PUBLIC lexigrow::io lexigrow::statistics PRIVATE nlohmann_json::nlohmann_json)
lexigrow_folder(analysis PUBLIC lexigrow::catalogue lexigrow::norms lexigrow::tables
  PRIVATE Eigen3::Eigen)
lexigrow_folder(scenario embedded_scenarios.cc PUBLIC lexigrow::analysis lexigrow::synthetic
  PRIVATE nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus)
lexigrow_folder(store PUBLIC lexigrow::scenario
  PRIVATE lexigrow::proto nlohmann_json::nlohmann_json PkgConfig::xxhash)
lexigrow_folder(materials PUBLIC lexigrow::store)
lexigrow_folder(playlist PUBLIC lexigrow::materials)
lexigrow_folder(measure PUBLIC lexigrow::materials)
lexigrow_folder(engine PUBLIC lexigrow::measure lexigrow::playlist)
lexigrow_folder(resume PUBLIC lexigrow::engine)
lexigrow_folder(query PUBLIC lexigrow::measure)
lexigrow_folder(study PUBLIC lexigrow::measure)
lexigrow_folder(report embedded_page.cc embedded_charts.cc PUBLIC lexigrow::study
  PRIVATE absl::flat_hash_map nlohmann_json::nlohmann_json)
if(mujs_FOUND)
  target_link_libraries(lexigrow_report PRIVATE PkgConfig::mujs)
  target_compile_definitions(lexigrow_report PRIVATE LEXIGROW_HAS_MUJS)
endif()
lexigrow_folder(inspect PUBLIC lexigrow::report lexigrow::query
  PRIVATE Eigen3::Eigen nlohmann_json::nlohmann_json)
lexigrow_folder(export PUBLIC lexigrow::query)
lexigrow_folder(api PUBLIC lexigrow::resume lexigrow::report lexigrow::query
  PRIVATE nlohmann_json::nlohmann_json)

find_package(CLI11 2.1 REQUIRED)
file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cc)
add_executable(lexigrow ${cli_sources})
set_target_properties(lexigrow PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(lexigrow PRIVATE lexigrow::api lexigrow::export lexigrow::inspect CLI11::CLI11
  fmt::fmt spdlog::spdlog)

target_compile_definitions(lexigrow_store PRIVATE LEXIGROW_VERSION="${PROJECT_VERSION}")

lexigrow_cold(lexigrow)
foreach(folder IN ITEMS api engine export inspect materials query report resume scenario settings store)
  lexigrow_cold(lexigrow_${folder})
endforeach()
# Every snapshot's bytes pass through this one.
set_source_files_properties(store/array_file.cc PROPERTIES
  COMPILE_OPTIONS $<$<CONFIG:Release>:-O2> SKIP_PRECOMPILE_HEADERS ON)
