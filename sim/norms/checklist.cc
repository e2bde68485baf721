#include "sim/norms/checklist.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "base/error.h"

namespace lexigrow {
namespace {

void add_to(Tally& total, Tally more) {
  total = {total.known + more.known, total.children + more.children};
}

}  // namespace

std::size_t Checklist::add_item(Item item, const std::string& form, std::string_view id) {
  auto known =
      std::find_if(forms_.begin(), forms_.end(), [&](const Form& one) { return one.name == form; });
  if (known == forms_.end()) known = forms_.insert(known, {form});
  id.remove_prefix(id.find_last_not_of("0123456789") + 1);
  entries_.push_back({std::move(item), static_cast<std::size_t>(known - forms_.begin()),
                      known->entries.size(), parse_number(id).value_or(std::nan(""))});
  return known->entries.emplace_back(entries_.size() - 1);
}

std::size_t Checklist::add_child(std::string_view id, int age, std::size_t entry) {
  std::vector<Child>& children = forms_[form_of(entry)].children;
  children.push_back({children_.size(), std::string(id), age});
  children_.push_back(children.size() - 1);
  has_answers_ = true;
  return children.back().number;
}

void Checklist::add(std::size_t entry, int age, Tally tally) {
  if (tally.children == 0) return;
  add_to(entries_[entry].responses[age], tally);
  forms_[form_of(entry)].has_measure = true;
}

void Checklist::add_anonymous(std::size_t entry, int age, Answer answer) {
  has_answers_ = true;
  tally(entries_[entry], age, answer, 1);
}

void Checklist::add(std::size_t entry, std::size_t child, Answer answer) {
  Form& form = forms_[form_of(entry)];
  Child& filler = form.children[children_[child]];
  filler.answers.resize(form.entries.size());
  std::optional<Answer>& known = filler.answers[entries_[entry].place];
  // A second response to one item counts towards its age, and the child's form keeps the first.
  if (known) return add_anonymous(entry, filler.age, answer);
  known = answer;
}

bool Checklist::is_yes(Answer answer) const {
  return answer == Answer::kUnderstands ? options_.measure != NormsOptions::Measure::kProduces
                                        : answer < Answer::kNo;
}

void Checklist::tally(Entry& entry, int age, Answer answer, double times) {
  if (answer == Answer::kBlank) {
    entry.blanks[age] += times;
    return;
  }
  add_to(entry.responses[age], {is_yes(answer) ? times : 0, times});
  Form& form = forms_[entry.form];
  form.has_explicit_no = form.has_explicit_no || answer == Answer::kNo;
  // A form on which no child only understands a word did not ask about understanding.
  form.has_measure = form.has_measure || options_.measure == NormsOptions::Measure::kProduces ||
                     answer == Answer::kUnderstands || answer == Answer::kYes;
}

/// Where children really say no word, others say only a few. So the forms with no word are unfilled
/// from the age on which they far outnumber those with a few.
std::size_t Checklist::drop_unfilled(Form& form) {
  constexpr std::ptrdiff_t kFewestItems = 20;
  const std::ptrdiff_t items = std::ssize(form.entries);
  if (items < kFewestItems) return 0;
  const auto words = [&](const Child& child) {
    return std::count_if(child.answers.begin(), child.answers.end(),
                         [](const auto& answer) { return answer && answer < Answer::kNo; });
  };
  std::map<int, int, std::greater<>> excess;  // by age
  for (const Child& child : form.children) {
    const auto said = words(child);
    excess[child.age] += said == 0 ? 1 : said <= std::max<std::ptrdiff_t>(3, items / 30) ? -2 : 0;
  }
  int from = INT32_MAX;
  int most = 2;  // so few may be children who say nothing
  int sum = 0;
  for (const auto& [age, more] : excess) {
    if ((sum += more) <= most) continue;
    most = sum;
    from = age;
  }
  return std::erase_if(form.children,
                       [&](const Child& child) { return child.age >= from && words(child) == 0; });
}

void Checklist::tally_children(Form& form) {
  using Counts = std::array<int, static_cast<int>(Answer::kBlank) + 1>;
  std::map<int, std::vector<Counts>> by_age;
  for (Child& child : form.children) {
    child.answers.resize(form.entries.size());
    std::vector<Counts>& counts = by_age.try_emplace(child.age, form.entries.size()).first->second;
    for (std::size_t place = 0; place < counts.size(); ++place) {
      if (const auto answer = child.answers[place]) ++counts[place][static_cast<int>(*answer)];
    }
  }
  for (const auto& [age, counts] : by_age) {
    for (std::size_t place = 0; place < counts.size(); ++place) {
      for (std::size_t answer = 0; answer < Counts().size(); ++answer) {
        if (const int times = counts[place][answer])
          tally(entries_[form.entries[place]], age, static_cast<Answer>(answer), times);
      }
    }
  }
}

/// A few items fall with age, such as baby words. If most do, the table is not what it seems.
void Checklist::refuse_falling(const std::string& file) const {
  constexpr std::ptrdiff_t kFewestItems = 10;
  const auto falling = std::count_if(entries_.begin(), entries_.end(), [](const Entry& entry) {
    return entry.responses.size() > 1 && fit_curve(entry.responses, false).slope < -1e-6;
  });
  if (std::ssize(entries_) < kFewestItems || 2 * falling <= std::ssize(entries_)) return;
  throw DataError(fmt::format(
      "{}: older children know {} of its {} items less often than younger ones do, so no ages can "
      "be fitted. Check that the ages are in months, and remove forms that were not filled in",
      file, falling, entries_.size()));
}

Forms Checklist::forms_of(Form form, const std::vector<std::uint32_t>& items,
                          const std::vector<Forms::About>& about) const {
  std::vector<std::size_t>& order = form.entries;
  if (std::none_of(order.begin(), order.end(),
                   [&](std::size_t entry) { return std::isnan(entries_[entry].number); })) {
    std::stable_sort(order.begin(), order.end(),
                     [&](auto a, auto b) { return entries_[a].number < entries_[b].number; });
  }
  // Shorter ids come first, so that numbers are in order.
  std::sort(form.children.begin(), form.children.end(), [](const Child& a, const Child& b) {
    return std::forward_as_tuple(a.id.size(), a.id, a.age, a.number) <
           std::forward_as_tuple(b.id.size(), b.id, b.age, b.number);
  });
  Forms forms;
  for (const std::size_t entry : order) forms.items.push_back(items[entry]);
  for (const Forms::About& column : about) forms.about.push_back({column.name});
  forms.responses.reserve(form.children.size() * order.size());
  for (const Child& child : form.children) {
    forms.ids.push_back(child.id);
    forms.ages.push_back(child.age);
    for (std::size_t i = 0; i < about.size(); ++i)
      forms.about[i].values.push_back(about[i].values[child.number]);
    for (const std::size_t entry : order) {
      const std::optional<Answer> answer = child.answers[entries_[entry].place];
      forms.responses += !answer || (answer == Answer::kBlank && form.has_explicit_no)
                             ? Forms::kNotAsked
                         : is_yes(*answer) ? Forms::kYes
                                           : Forms::kNo;
    }
  }
  return forms;
}

void Checklist::fit(NormsFile& norms, const std::vector<Forms::About>& about) {
  const std::string& file = norms.path;
  norms.has_children = has_answers_;
  std::size_t unfilled = 0;
  for (Form& form : forms_) {
    unfilled += drop_unfilled(form);
    tally_children(form);
  }
  if (unfilled > 0) {
    norms.notes.push_back(
        fmt::format("{}: {} forms have no word ticked, at ages when hardly any child has only a "
                    "few, so they are left out as never filled in",
                    file, unfilled));
  }
  double unasked = 0;
  std::vector<std::pair<int, int>> ages(forms_.size(), {INT32_MAX, 0});
  for (Entry& entry : entries_) {
    for (const auto& [age, blanks] : entry.blanks)
      (forms_[entry.form].has_explicit_no ? unasked : entry.responses[age].children) += blanks;
    auto& [youngest, oldest] = ages[entry.form];
    for (const auto& response : entry.responses) {
      youngest = std::min(youngest, response.first);
      oldest = std::max(oldest, response.first);
    }
  }
  const auto usable =
      std::count_if(forms_.begin(), forms_.end(), [](const Form& one) { return one.has_measure; });
  if (usable == 0 && !entries_.empty()) {
    throw DataError(options_.measure == NormsOptions::Measure::kProduces
                        ? file +
                              " has no production data: no response has both an age and an answer"
                        : file +
                              " has no comprehension data, which norms.measure=understands needs; "
                              "its form records production only");
  }
  refuse_falling(file);
  std::vector<std::uint32_t> items;
  for (Entry& entry : entries_) {
    items.push_back(norms.items.size());
    if (!forms_[entry.form].has_measure) continue;
    estimate_aoa(entry.responses, ages[entry.form].first, ages[entry.form].second, options_,
                 entry.item);
    norms.items.push_back(std::move(entry.item));
  }
  for (Form& form : forms_) {
    if (form.has_measure && !form.children.empty())
      norms.forms.push_back(std::make_shared<Forms>(forms_of(std::move(form), items, about)));
  }
  if (unasked > 0)
    norms.notes.push_back(fmt::format(
        "{}: {:.0f} NA responses count as not asked, since the form also has explicit noes", file,
        unasked));
  if (usable < std::ssize(forms_))
    norms.notes.push_back(
        fmt::format("{}: {} forms have no data for norms.measure, and are left out", file,
                    std::ssize(forms_) - usable));
  if (usable > 1)
    norms.notes.push_back(
        fmt::format("{}: {} forms are fitted one by one and combined by word", file, usable));
}

}  // namespace lexigrow
