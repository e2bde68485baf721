lexigrow_library(replay
  SOURCES byte_source.cc chat_header.cc chat_mor.cc chat_reader.cc chat_words.cc line_reader.cc
          read_corpus.cc selection.cc speech_rows.cc speech_stream.cc speech_table.cc
          table_reader.cc text.cc
  PUBLIC absl::flat_hash_map
  PRIVATE fmt::fmt ICU::uc LibArchive::LibArchive PkgConfig::xxhash Threads::Threads)
