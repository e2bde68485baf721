#include "sim/norms/checklist.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.h"

namespace lexigrow {
namespace {

void add_to(Tally& total, Tally more) {
  total = {total.known + more.known, total.children + more.children};
}

}  // namespace

void Checklist::add(std::size_t entry, int age, Tally tally) {
  if (tally.children == 0) return;
  add_to(entries[entry].responses[age], tally);
  forms_[entries[entry].form].has_measure = true;
}

void Checklist::add(std::size_t entry, int age, Answer answer) {
  if (answer == Answer::kBlank) {
    ++entries[entry].blanks[age];
    return;
  }
  const bool asks_production = options_.measure == NormsOptions::Measure::kProduces;
  const bool knows = answer == Answer::kUnderstands ? !asks_production : answer != Answer::kNo;
  add_to(entries[entry].responses[age], {knows ? 1.0 : 0.0, 1});
  Form& form = forms_[entries[entry].form];
  form.has_explicit_no = form.has_explicit_no || answer == Answer::kNo;
  // A form on which no child only understands a word did not ask about understanding.
  form.has_measure = form.has_measure || asks_production || answer == Answer::kUnderstands ||
                     answer == Answer::kYes;
}

void Checklist::fit(const std::string& file, Norms& norms) {
  double unasked = 0;
  for (Entry& entry : entries) {
    Form& form = forms_[entry.form];
    for (const auto& [age, blanks] : entry.blanks) {
      if (form.has_explicit_no) {
        unasked += blanks;
      } else {
        entry.responses[age].children += blanks;
      }
    }
    for (const auto& response : entry.responses) {
      form.youngest = std::min(form.youngest, response.first);
      form.oldest = std::max(form.oldest, response.first);
    }
  }
  const auto lacking =
      std::erase_if(forms_, [](const auto& form) { return !form.second.has_measure; });
  if (forms_.empty() && !entries.empty()) {
    throw DataError(options_.measure == NormsOptions::Measure::kProduces
                        ? file +
                              " has no production data: no response has both an age and an answer"
                        : file +
                              " has no comprehension data, which norms.measure=understands needs; "
                              "its form records production only");
  }
  for (Entry& entry : entries) {
    const auto form = forms_.find(entry.form);
    if (form == forms_.end()) continue;
    estimate_aoa(entry.responses, form->second.youngest, form->second.oldest, options_, entry.item);
    norms.items.push_back(std::move(entry.item));
  }
  if (unasked > 0)
    norms.notes.push_back(fmt::format(
        "{}: {:.0f} NA responses count as not asked, since the form also has explicit noes", file,
        unasked));
  if (lacking > 0)
    norms.notes.push_back(fmt::format(
        "{}: {} forms have no data for norms.measure, and are left out", file, lacking));
  if (forms_.size() > 1)
    norms.notes.push_back(fmt::format("{}: {} forms are fitted one by one and combined by word",
                                      file, forms_.size()));
}

}  // namespace lexigrow
