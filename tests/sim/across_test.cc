#include "sim/analysis/across.h"

#include <gtest/gtest.h>

namespace lexigrow {
namespace {

/// The last sentence on 20 variants, of which only one was compared with the baseline.
std::string verdict(const Interval& r, const Interval& rho) {
  const Contrasted plain;
  Contrasted changed;
  changed.contrasts.push_back({{60, "nouns", "svd_density"},
                               300,
                               1,
                               {{"r", {.difference = r}}, {"rho", {.difference = rho}}}});
  Across across{std::vector(21, &plain), std::vector<std::string>(21, "usual")};
  across.variants[1] = &changed;
  across.names[1] = "wide";
  return across.differences({60, "nouns", "svd_density", "r", "rho", "r"}).back();
}

TEST(Across, ADifferenceThatIsNotClaimedNamesTheTestThatItFails) {
  const Interval strong{0.3, 0.2, 0.4};
  const Interval weak{0.11, 0.01, 0.21};
  EXPECT_EQ(verdict(strong, strong),
            "Compared with usual, r is higher under wide (+0.30, 95% CI 0.20 to 0.40).");
  EXPECT_TRUE(
      verdict(weak, strong).ends_with("because it could arise by chance among 20 comparisons."));
  EXPECT_TRUE(verdict(strong, weak)
                  .ends_with("because the difference in rho (+0.11, 95% CI 0.01 to 0.21) could "
                             "arise by chance among 20 "
                             "comparisons."));
  EXPECT_TRUE(verdict(strong, {0.1, -0.1, 0.3})
                  .ends_with("because the difference in rho is +0.10, 95% CI −0.10 to 0.30."));
}

}  // namespace
}  // namespace lexigrow
