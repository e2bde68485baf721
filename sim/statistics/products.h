#pragma once

#include <Eigen/Core>

#include "sim/statistics/correlation.h"

namespace lexigrow {

inline Eigen::VectorXd centred(Sample values) {
  return Eigen::VectorXd::Map(values.data(), std::ssize(values)).array() - mean(values);
}

/// Of each row with each row, at half the cost of a plain product.
template <class Rows>
auto products_of_rows(const Eigen::MatrixBase<Rows>& rows) {
  using Products = Eigen::Matrix<typename Rows::Scalar, Eigen::Dynamic, Eigen::Dynamic>;
  Products products = Products::Zero(rows.rows(), rows.rows());
  products.template selfadjointView<Eigen::Lower>().rankUpdate(rows);
  return Products(products.template selfadjointView<Eigen::Lower>());
}

}  // namespace lexigrow
