#pragma once

// From the caller's layouts to a Batch.

#include "kernels/tridiagonal/batch.hpp"

namespace airfilm::tridiagonal {

std::size_t bytes_of(Element element);

/// Checks a problem, and orders and merges its dimensions. The operands have no data yet.
Batch describe(const Problem& problem);

/// `batch` with only its distinct matrices, and with packed bands and pivots that follow the solution's order.
Batch distinct_matrices(const Batch& batch);

/// Whether `other` may share memory with the batch's solution.
bool may_overlap_solution(const Batch& batch, const Operand& other, std::size_t element_bytes);

bool laid_out_alike(const Operand& a, const Operand& b);

}  // namespace airfilm::tridiagonal
