file(GLOB sources CONFIGURE_DEPENDS *.cc)
lexigrow_library(replay
  SOURCES ${sources}
  PUBLIC absl::flat_hash_map
  PRIVATE fmt::fmt ICU::uc LibArchive::LibArchive PkgConfig::xxhash Threads::Threads)
