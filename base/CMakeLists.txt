file(GLOB sources CONFIGURE_DEPENDS *.cc)
lexigrow_library(base SOURCES ${sources} PRIVATE absl::strings fmt::fmt ICU::uc)
