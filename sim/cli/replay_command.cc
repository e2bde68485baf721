#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "io/csv_writer.h"
#include "replay/speech_rows.h"
#include "sim/cli/commands.h"
#include "sim/cli/console.h"
#include "sim/report/details.h"
#include "sim/report/headline.h"
#include "sim/study/input_mix.h"

namespace lexigrow {
namespace {

void write_stream(const Replay& replay) {
  const Lexicon& lexicon = replay.lexicon();
  CsvWriter table("-", {"age_months", "corpus", "child", "transcript", "role", "utterance"}, false,
                  '\t');
  std::vector<const std::string*> texts(lexicon.size());
  for (TokenId id = 0; id < texts.size(); ++id) texts[id] = &lexicon.text(id);
  // One who is heard is not the listener, and must not be taken for it when this is read back.
  std::map<TokenId, std::string> roles;
  const auto role_name = [&](TokenId role) -> const std::string& {
    const auto [entry, is_new] = roles.try_emplace(role);
    if (is_new) entry->second = (names_target_child(*texts[role]) ? "Other_" : "") + *texts[role];
    return entry->second;
  };
  CsvCells labels;
  std::string line;
  replay.play([&](const Utterance& utterance) {
    const Session& session = utterance.session;
    if (utterance.starts_episode) {
      labels =
          table.format(replay.age_of(utterance), session.corpus, session.child, session.transcript);
    }
    line.clear();
    for (const TokenId token : utterance.tokens) line.append(*texts[token]).push_back(' ');
    line.pop_back();
    table.row(labels, role_name(utterance.role), line);
  });
  table.commit();
}

void write_amounts(const Replay& replay) {
  const Speech& speech = replay.speech();
  const bool synthetic = speech.main.transcripts.front()->session.corpus == kSyntheticCorpus;
  constexpr double kBarWidth = 20;
  std::map<int, std::map<std::pair<std::string, std::string>, std::uint64_t>> heard;
  std::uint64_t* tally = nullptr;
  replay.play([&](const Utterance& utterance) {
    if (utterance.starts_episode)
      tally = &heard[utterance.month][{utterance.session.corpus, utterance.session.child}];
    *tally += utterance.tokens.size();
  });
  std::map<int, InputMix> mixes;
  double most = 0;
  double total = 0;
  for (int age = heard.empty() ? 0 : heard.begin()->first;
       !heard.empty() && age <= heard.rbegin()->first; ++age) {
    std::vector<Source> sources;
    for (const auto& [key, tokens] : heard[age]) sources.push_back({key.first, key.second, tokens});
    most = std::max(most, (mixes[age] = describe_mix(sources)).tokens);
  }
  TextTable table{
      "Speech by age in whole months; checkpoint M has heard the rows before M",
      {"age", "tokens", "so far", "children", "corpora", "largest corpus", "its share", ""}};
  for (const auto& [age, mix] : mixes) {
    table.rows.push_back({count_cell(age),
                          count_cell(mix.tokens),
                          count_cell(total += mix.tokens),
                          count_cell(mix.children),
                          count_cell(mix.corpora),
                          mix.largest_corpus,
                          {mix.largest_share, 2},
                          std::string(std::lround(kBarWidth * mix.tokens / most), '#')});
  }
  std::uint64_t kept = 0;
  for (const Transcript* transcript : speech.main.transcripts) kept += transcript->turns.size();
  const TextTable left_out = exclusions_table(speech.main.excluded);
  write_file("-", fmt::format("{}\n{}{}\n{}", table.render(),
                              left_out.rows.empty() ? "" : left_out.render(),
                              describe_share_left_out(speech.main.excluded, kept),
                              synthetic ? fmt::format("{}\n", kSyntheticNotice) : ""));
}

}  // namespace

void replay_command(const Arguments& arguments) {
  const Replay replay(arguments.overrides(), arguments.threads, console());
  (arguments.summary ? write_amounts : write_stream)(replay);
}

}  // namespace lexigrow
