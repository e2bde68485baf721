find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 2.10 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cc)
Python_add_library(_core MODULE WITH_SOABI ${sources})
target_link_libraries(_core PRIVATE lexigrow::api pybind11::headers)
target_compile_options(_core PRIVATE -O1)

if(SKBUILD)
  install(TARGETS _core DESTINATION lexigrow COMPONENT wheel)
  install(TARGETS lexigrow DESTINATION ${SKBUILD_SCRIPTS_DIR} COMPONENT wheel)
  # Only a wheel that is built from Debian's libraries carries them.
  if(EXISTS /etc/debian_version AND ICU_INCLUDE_DIR STREQUAL /usr/include)
    install(CODE "execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND \"${PROJECT_SOURCE_DIR}/cmake/copy-licences\"
      \"$<TARGET_FILE:_core>\" \"${SKBUILD_METADATA_DIR}/licenses/third-party\")" COMPONENT wheel)
  endif()
else()
  # So that PYTHONPATH=build/python imports the package.
  set(package ${CMAKE_CURRENT_BINARY_DIR}/lexigrow)
  set_target_properties(_core PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${package})
  file(MAKE_DIRECTORY ${package})
  file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/lexigrow lexigrow/*.*)
  foreach(file IN LISTS files)
    file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/lexigrow/${file} ${package}/${file} SYMBOLIC)
  endforeach()
endif()
