#include "io/foreign_format.h"

#include <algorithm>
#include <cctype>

#include "base/error.h"
#include "base/text.h"

namespace lexigrow {
namespace {

constexpr const char* kWorkbook = "is a spreadsheet's workbook; save the sheet as CSV";
constexpr const char* kXml =
    "is XML, which lexigrow does not read; from TalkBank, download the CHAT (.cha) transcripts";
constexpr const char* kWebPage =
    "is a web page and not the data; the site probably asked for a login, so sign in with a "
    "browser and download it again";

}  // namespace

void refuse_foreign_format(std::string_view start, const std::string& name) {
  std::string text(trim(start.substr(0, 512)));
  std::transform(text.begin(), text.end(), text.begin(),
                 [](unsigned char c) { return c < 0x80 ? std::tolower(c) : c; });
  const auto has = [&](std::string_view part) { return text.find(part) != std::string::npos; };
  const char* cause = nullptr;
  if (start.starts_with("\xD0\xCF\x11\xE0")) cause = kWorkbook;
  if (start.starts_with("PK\3\4")) {
    cause = has(".xml") || has("mimetype") || has("rels") || has("xl/")
                ? kWorkbook
                : "is a zip archive; unpack it, or end its name in .zip if it holds speech";
  }
  if (text.starts_with("<?xml") || text.starts_with("<chat")) cause = kXml;
  if (text.starts_with('<') && (has("<!doctype html") || has("<html"))) cause = kWebPage;
  if (cause != nullptr) throw DataError(name + " " + cause);
}

const char* advice_for_extension(std::string_view extension) {
  if (extension == ".xlsx" || extension == ".xls" || extension == ".ods") return kWorkbook;
  return extension == ".xml" ? kXml : nullptr;
}

}  // namespace lexigrow
