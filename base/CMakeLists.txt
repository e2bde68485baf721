file(GLOB sources CONFIGURE_DEPENDS *.cc)
lexigrow_library(base SOURCES ${sources} PRIVATE fmt::fmt ICU::uc)
