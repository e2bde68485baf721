#include "replay/read_corpus.h"

#include <fmt/ranges.h>
#include <xxhash.h>

#include <algorithm>
#include <atomic>
#include <filesystem>
#include <future>
#include <iterator>
#include <map>
#include <numeric>
#include <tuple>

#include "base/error.h"
#include "base/pool.h"
#include "base/vectors.h"
#include "io/foreign_format.h"
#include "replay/chat_reader.h"
#include "replay/children.h"
#include "replay/plain_text.h"
#include "replay/replayed_copies.h"
#include "replay/speech_table.h"

namespace lexigrow {
namespace {

namespace fs = std::filesystem;

struct Source {
  SourceName name;
  bool named = false;  // by the user, so that it may not be passed over
  std::string given = {};
};

bool is_table(const fs::path& path) { return is_listed({".csv", ".tsv"}, content_extension(path)); }
bool is_chat(const fs::path& path) { return content_extension(path) == ".cha"; }
bool is_text(const fs::path& path) { return content_extension(path) == ".txt"; }
bool is_input(const fs::path& path, const ReadOptions& options) {
  return is_chat(path) || is_table(path) || is_archive(path) || (options.is_dose && is_text(path));
}

bool is_foreign(const fs::path& path) {
  return advice_for_extension(content_extension(path)) != nullptr;
}

/// Hidden files, and the resource forks that macOS adds to archives.
bool is_stray(const fs::path& path) {
  return std::any_of(path.begin(), path.end(), [](const fs::path& part) {
    return part == "__MACOSX" || (part.native().starts_with('.') && part != "..");
  });
}

void list_folder(const fs::path& folder, const ReadOptions& options, std::vector<Source>& sources) {
  std::set<fs::path> linked = {fs::canonical(folder)};
  fs::recursive_directory_iterator entry(folder, fs::directory_options::follow_directory_symlink);
  for (; entry != fs::recursive_directory_iterator(); ++entry) {
    const fs::path& path = entry->path();
    if (is_stray(path.filename()) || (entry->is_symlink() && entry->is_directory() &&
                                      !linked.insert(fs::canonical(path)).second)) {
      entry.disable_recursion_pending();
    } else if (!entry->is_directory() && (is_input(path, options) || is_foreign(path))) {
      sources.push_back({{path.native().substr(folder.native().size()), path}});
    }
  }
}

std::vector<Source> list_sources(const ReadOptions& options) {
  std::vector<Source> sources;
  for (const std::string& given : options.paths) {
    const fs::path path = given == "-" ? fs::path(given) : fs::absolute(given).lexically_normal();
    if (given != "-" && !fs::exists(path)) throw DataError(given + " does not exist");
    const std::size_t before = sources.size();
    if (fs::is_directory(path)) {
      list_folder(path / "", options, sources);
    } else {
      sources.push_back({{path.filename(), path}, true});
    }
    for (std::size_t i = before; i < sources.size(); ++i) sources[i].given = given;
  }
  return sources;
}

/// One thread's share of the reading.
class Worker {
 public:
  Worker(const ReadOptions& options, Lexicon& lexicon, PipeMemory* pipes)
      : options_(options), lexicon_(lexicon), pipes_(pipes), chat_(options, lexicon) {}

  void read(const Source& source) {
    const SourceName& name = source.name;
    if (!source.named && is_foreign(name.path)) return pass_over(name);
    if (!is_archive(name.location)) return read_file(name, source.named);
    // Entries are named as if the archive were unpacked where it stands.
    const fs::path within = fs::path(name.path).parent_path();
    for_each_entry(name.location, [&](const std::string& entry, const ByteSource& bytes) {
      if (is_stray(entry) || !(is_input(entry, options_) || is_foreign(entry))) return;
      const SourceName inner{within / entry, name.location / fs::path(entry).relative_path()};
      if (is_foreign(entry)) return pass_over(inner);
      if (is_archive(entry) || is_compressed(entry)) {
        throw DataError(inner.location.string() +
                        " is packed within an archive; unpack the outer one first");
      }
      std::string whole = read_all(bytes, inner.location);
      if (is_chat(entry)) return read_chat(inner, std::move(whole));
      if (is_text(entry)) return read_text(inner, whole);
      read_table(inner, false, open_text(std::move(whole)));
    });
  }

  std::vector<ReadFile> files;

 private:
  void pass_over(const SourceName& name) { files.push_back({name, 0, {}, false}); }

  /// A spreadsheet also gives this ending to a table.
  void read_text(const SourceName& name, const std::string& bytes) {
    const auto lines = [&] {
      return LineReader(open_text(bytes), name.location, options_.encoding);
    };
    if (SpeechRows(TableReader(lines(), options_.columns), options_, lexicon_).is_speech())
      return read_table(name, true, open_text(bytes));
    files.push_back({name, XXH3_64bits(bytes.data(), bytes.size()),
                     read_plain_text(lines(), name, options_, lexicon_)});
  }

  void read_file(const SourceName& name, bool named) {
    if (options_.is_dose && is_text(name.location))
      return read_text(name, read_all(open_file(name.location, pipes_), name.location));
    if (!is_chat(name.location)) return read_table(name, named, open_file(name.location, pipes_));
    try {
      read_chat(name, read_all(open_file(name.location, pipes_), name.location));
    } catch (const DataError& error) {
      files.push_back({name, XXH3_64bits(name.path.data(), name.path.size()), {}});
      files.back().contribution.excluded.push_back({name.path, reason::kUnreadable, error.what()});
    }
  }

  void read_chat(const SourceName& name, std::string bytes) {
    const std::uint64_t digest = XXH3_64bits(bytes.data(), bytes.size());
    files.push_back({name, digest, chat_.read(std::move(bytes), name)});
  }

  void read_table(const SourceName& name, bool named, const ByteSource& bytes) {
    const Digester digester;
    const std::string shown = name.location == "-" ? kStandardInput : name.location.string();
    const auto last_line =
        named && is_pipe(name.location) ? LineReader::kMustEnd : LineReader::kMayBeOpen;
    SpeechRows rows(
        TableReader(LineReader(digester.watch(bytes), shown, options_.encoding, last_line),
                    options_.columns),
        options_, lexicon_);
    if (!rows.is_speech() && named) rows.refuse();
    Contribution contribution;
    if (rows.is_speech()) {
      contribution = read_speech_table(rows, name, options_);
    } else {
      contribution.notes.push_back(name.path +
                                   " is not a table of speech, and is passed over; give it by name "
                                   "to see which columns it lacks");
    }
    files.push_back({name, digester.digest(), std::move(contribution), rows.is_speech(),
                     rows.is_tokenised(), options_.columns});
    rows.table().erase_found(files.back().unfound);
  }

  const ReadOptions& options_;
  Lexicon& lexicon_;
  PipeMemory* pipes_;
  ChatReader chat_;
};

std::vector<ReadFile> read_in_parallel(const ReadOptions& options, int threads, Lexicon& lexicon,
                                       PipeMemory* pipes) {
  const std::vector<Source> sources = list_sources(options);
  std::atomic<std::size_t> next = 0;
  threads = std::max(threads, 1);
  std::vector<std::vector<ReadFile>> shares(threads);
  Pool(threads).for_each(shares.size(), [&](std::size_t share) {
    Worker worker(options, lexicon, pipes);
    try {
      for (std::size_t at = 0; (at = next++) < sources.size();) {
        const std::size_t before = worker.files.size();
        worker.read(sources[at]);
        for (std::size_t i = before; i < worker.files.size(); ++i)
          worker.files[i].given = sources[at].given;
      }
    } catch (...) {
      next = sources.size();
      throw;
    }
    shares[share] = std::move(worker.files);
  });
  std::vector<ReadFile> files;
  for (std::vector<ReadFile>& share : shares) move_to_end(share, files);
  return files;
}

/// A few old corpora of CHILDES have no identifiers. A folder or archive is taken for a whole
/// collection if at least ten of its corpora have them, and at least three quarters.
void mark_collections(std::vector<ReadFile>& files) {
  constexpr std::size_t kFewestCorpora = 10;
  std::map<std::string, std::set<std::string>> corpora;  // by the path that was given
  std::map<std::string, std::set<std::string>> identified;
  for (const ReadFile& file : files) {
    for (const Transcript& transcript : file.contribution.transcripts) {
      corpora[file.given].insert(transcript.session.corpus);
      if (transcript.clues.has_pid) identified[file.given].insert(transcript.session.corpus);
    }
  }
  for (ReadFile& file : files) {
    const std::size_t known = identified[file.given].size();
    for (Transcript& transcript : file.contribution.transcripts) {
      transcript.clues.is_in_collection =
          known >= kFewestCorpora && 4 * known >= 3 * corpora[file.given].size();
    }
  }
}

}  // namespace

Corpus read_corpus(const ReadOptions& options, int threads, std::shared_ptr<Lexicon> lexicon,
                   PipeMemory* pipes) {
  std::vector<ReadFile> files = read_in_parallel(options, threads, *lexicon, pipes);
  const std::string given = fmt::format("{}", fmt::join(options.paths, ", "));
  std::sort(files.begin(), files.end(), [](const ReadFile& a, const ReadFile& b) {
    return std::tie(a.name.path, a.digest, a.name.location) <
           std::tie(b.name.path, b.digest, b.name.location);
  });

  // Beside CHAT transcripts, a text file is a note on them.
  std::set<std::string> with_chat;
  for (const ReadFile& file : files) {
    if (is_chat(file.name.path)) with_chat.insert(file.given);
  }
  std::erase_if(files, [&](const ReadFile& file) {
    return is_text(file.name.path) && with_chat.contains(file.given);
  });
  const auto foreign = [](const ReadFile& file) {
    return !file.is_speech && is_foreign(file.name.path);
  };
  if (std::all_of(files.begin(), files.end(), foreign)) {
    const std::string path = files.empty() ? "" : files.front().name.path;
    throw DataError(fmt::format("there is no .cha, .csv{} file in {}",
                                options.is_dose ? ", .tsv or .txt" : " or .tsv", given) +
                    (files.empty() ? ""
                                   : fmt::format(": {} {}", path,
                                                 advice_for_extension(content_extension(path)))));
  }
  drop_replayed_copies(files, *lexicon);
  mark_collections(files);
  ColumnNames unfound = options.columns;
  for (const ReadFile& file : files) {
    if (!is_chat(file.name.path) && !is_foreign(file.name.path))
      std::erase_if(unfound,
                    [&](const auto& entry) { return !file.unfound.contains(entry.first); });
  }

  Corpus corpus;
  corpus.lexicon = std::move(lexicon);
  std::map<std::uint64_t, std::string> first_copy;
  std::size_t dated_by_name = 0;
  for (ReadFile& file : files) {
    move_to_end(file.contribution.notes, corpus.notes);
    move_to_end(file.contribution.warnings, corpus.warnings);
    if (!file.is_speech) continue;
    corpus.listings[file.given] +=
        fmt::format("{} {}\n", file.digest, file.name.location == file.given ? "" : file.name.path);
    const auto [first, is_new] = first_copy.emplace(file.digest, file.name.path);
    if (!is_new) {
      corpus.excluded.push_back({file.name.path, reason::kDuplicate, "same as " + first->second});
      continue;
    }
    Contribution& contribution = file.contribution;
    corpus.has_replayed_speech =
        corpus.has_replayed_speech || (file.is_replayed && !contribution.transcripts.empty());
    dated_by_name += contribution.dated_by_name;
    corpus.roles.merge(contribution.roles);
    move_to_end(contribution.transcripts, corpus.transcripts);
    move_to_end(contribution.excluded, corpus.excluded);
    for (const auto& [language, count] : contribution.languages)
      corpus.languages[language] += count;
  }
  for (const auto& [name, heading] : unfound)
    corpus.warnings.push_back(
        fmt::format("corpus.columns gives '{}' for {}, but no table in {} has that heading",
                    heading, name, given));
  if (dated_by_name > 0) {
    corpus.notes.push_back(fmt::format(
        "the age of {} of the transcripts is read from a YYMMDD file name; if those are dates, set "
        "corpus.age_from_filename=false",
        dated_by_name));
  }
  const Coverage coverage =
      std::accumulate(corpus.transcripts.begin(), corpus.transcripts.end(), Coverage(),
                      [](Coverage sum, const Transcript& read) { return sum += read.coverage; });
  if (options.tokens == ReadOptions::Tokens::kLemmas && coverage.spoken > 0 &&
      std::all_of(corpus.transcripts.begin(), corpus.transcripts.end(),
                  [](const Transcript& read) { return read.turns.empty(); })) {
    throw DataError(given +
                    " has no %mor tier or stems to take lemmas from; read the spoken words with "
                    "--set corpus.tokens=words");
  }
  std::stable_sort(
      corpus.transcripts.begin(), corpus.transcripts.end(),
      [](const Transcript& a, const Transcript& b) { return a.session.age < b.session.age; });
  if (options.split_children) tell_children_apart(corpus.transcripts);
  return corpus;
}

}  // namespace lexigrow
