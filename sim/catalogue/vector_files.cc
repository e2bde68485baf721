#include "sim/catalogue/vector_files.h"

#include <fmt/format.h>

#include <filesystem>
#include <unordered_map>

#include "base/error.h"
#include "io/input_limits.h"
#include "io/word2vec_reader.h"

namespace lexigrow {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kMonth = "{month}";

std::string file_at(const std::string& pattern, int month) {
  return replace_all(pattern, kMonth, std::to_string(month));
}

class VectorFiles : public Cloneable<VectorFiles, Model> {
 public:
  VectorFiles(std::string name, std::string pattern)
      : name_(std::move(name)), pattern_(std::move(pattern)) {}

  [[nodiscard]] std::string name() const override { return name_; }
  [[nodiscard]] std::string label() const override { return name_; }
  [[nodiscard]] bool has_vectors() const override { return true; }
  [[nodiscard]] bool is_external() const override { return true; }

  /// Only the admitted words are taken, so that densities compare with the other models'.
  [[nodiscard]] Vectors vectors(const VectorRequest& request) const override {
    const std::string file = file_at(pattern_, request.state.month);
    if ((file == pattern_ && !request.is_last) || !fs::exists(file)) return nullptr;
    const WordTallies& tallies = request.state.vocabulary;
    std::unordered_map<std::string_view, Row> rows;
    for (Row row = 0; row < tallies.admitted.size(); ++row)
      rows.emplace(tallies.words[tallies.admitted[row]], row);
    Word2vecReader reader(file);
    auto matrix = std::make_shared<Matrix>(rows.size(), reader.dimensions());
    // A tool that keeps case may have both `dog` and `Dog`. The lower-case one wins.
    enum Found : char { kNot, kInOtherCase, kExactly };
    std::vector<Found> found(rows.size(), kNot);
    while (reader.next()) {
      const std::string word = normalise(reader.word());
      const auto row = rows.find(word);
      const Found how = word == reader.word() ? kExactly : kInOtherCase;
      if (row == rows.end() || found[row->second] >= how) continue;
      found[row->second] = how;
      reader.read_vector(matrix->row(row->second));
    }
    if (!rows.empty() && reader.words_read() > 0 &&
        std::count(found.begin(), found.end(), kNot) == std::ssize(found)) {
      throw DataError(fmt::format("{} has none of the words that the run has admitted by month {}",
                                  file, request.state.month));
    }
    return matrix;
  }

  [[nodiscard]] std::vector<std::string> methods(const LearnerConfig& /*config*/) const override {
    return {fmt::format("The vectors of {} were read from {}.", name_,
                        fs::path(pattern_).filename().string())};
  }

 private:
  std::string name_;
  std::string pattern_;
};

}  // namespace

std::shared_ptr<const Model> vector_files_model(const std::string& name,
                                                const std::string& pattern) {
  return std::make_shared<VectorFiles>(name, pattern);
}

std::vector<std::string> files_matching(const std::string& pattern) {
  std::vector<std::string> files;
  const int last = pattern.find(kMonth) == std::string::npos ? 0 : limits::kAgeMonths;
  for (int month = 0; month <= last; ++month) {
    if (std::string file = file_at(pattern, month); fs::exists(file))
      files.push_back(std::move(file));
  }
  return files;
}

}  // namespace lexigrow
