protobuf_generate_cpp(sources headers snapshot.proto)
lexigrow_library(proto SOURCES ${sources} PUBLIC protobuf::libprotobuf-lite)
target_include_directories(lexigrow_proto SYSTEM PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_BINARY_DIR}>)
