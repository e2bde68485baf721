# Writes OUTPUT, a source file in which FUNCTION returns the contents of FILES (see sim/embedded.h).
set(entries "")
foreach(file IN LISTS FILES)
  get_filename_component(name "${file}" NAME)
  file(READ "${file}" hex HEX)
  file(SIZE "${file}" size)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${hex}")
  string(APPEND entries "      {\"${name}\", {\"${bytes}\", ${size}}},\n")
endforeach()
file(WRITE "${OUTPUT}" "#include \"sim/embedded.h\"
const lexigrow::EmbeddedFiles& lexigrow::${FUNCTION}() {
  static const EmbeddedFiles files = {
${entries}  };
  return files;
}
")
