#include "model/noise_table.h"

#include <algorithm>
#include <cmath>

namespace lexigrow {

NoiseTable::NoiseTable(std::span<const std::uint64_t> frequency, double exponent)
    : slots_(frequency.size()) {
  std::vector<double> mass(frequency.size());
  double total = 0;
  for (Row row = 0; row < mass.size(); ++row) {
    total += mass[row] = std::pow(static_cast<float>(frequency[row]), static_cast<float>(exponent));
  }
  std::vector<Row> light;
  std::vector<Row> heavy;
  for (Row row = 0; row < mass.size(); ++row) {
    mass[row] *= static_cast<double>(mass.size()) / total;
    slots_[row] = {UINT32_MAX, 0};
    (mass[row] < 1 ? light : heavy).push_back(row);
  }
  while (!light.empty() && !heavy.empty()) {
    const Row taker = light.back();
    const Row giver = heavy.back();
    light.pop_back();
    slots_[taker] = {static_cast<std::uint32_t>(std::max(0.0, mass[taker]) * 0x1p32),
                     giver - taker};
    mass[giver] -= 1 - mass[taker];
    if (mass[giver] < 1) {
      heavy.pop_back();
      light.push_back(giver);
    }
  }
}

}  // namespace lexigrow
