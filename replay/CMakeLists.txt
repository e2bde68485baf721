file(GLOB sources CONFIGURE_DEPENDS *.cc)
lexigrow_library(replay SOURCES ${sources} PUBLIC lexigrow::io absl::flat_hash_map
  absl::inlined_vector PRIVATE fmt::fmt ICU::uc PkgConfig::xxhash Threads::Threads)
