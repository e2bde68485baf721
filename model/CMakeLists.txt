file(GLOB sources CONFIGURE_DEPENDS *.cc)
file(GLOB kernels CONFIGURE_DEPENDS simd/*.cc)
lexigrow_library(model SOURCES ${sources} ${kernels}
PUBLIC lexigrow::base Boost::boost
  PRIVATE Eigen3::Eigen hwy::hwy)

# The kernels keep arrays of vectors, which instruction sets of unknown width do not allow.
target_compile_definitions(lexigrow_model PRIVATE
  "HWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV|HWY_SSSE3)")
set_source_files_properties(simd/panel_kernel.cc PROPERTIES COMPILE_OPTIONS -funroll-loops)
# Highway includes each of these again for every instruction set.
set_source_files_properties(${kernels} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)
