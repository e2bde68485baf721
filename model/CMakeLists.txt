lexigrow_library(model
  SOURCES cooccurrence.cc cosines.cc graph.cc lanczos.cc learner.cc nearest_keeper.cc
          network.cc noise_table.cc
          ppmi.cc skipgram.cc svd.cc symmetric_eigen.cc vocabulary.cc
          simd/panel_kernel.cc simd/skipgram_kernel.cc simd/targets.cc simd/tile_kernel.cc
  PUBLIC lexigrow::base Boost::boost
  PRIVATE Eigen3::Eigen hwy::hwy)

# The kernels keep arrays of vectors, which instruction sets of unknown width do not allow.
target_compile_definitions(lexigrow_model PRIVATE
  "HWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV|HWY_SSSE3)")
set_source_files_properties(simd/skipgram_kernel.cc simd/panel_kernel.cc PROPERTIES
  COMPILE_OPTIONS -funroll-loops)
