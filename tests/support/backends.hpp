#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "airfilm/device.hpp"
#include "airfilm/error.hpp"

namespace airfilm::test {

/// A fixture whose tests run once on each back end. Without a GPU, the CUDA runs are skipped, and say why.
class OnBackend : public testing::TestWithParam<Backend> {
 protected:
  void SetUp() override {
    if (GetParam() == Backend::cpu) return;
    try {
      device = Device::cuda();
    } catch (const Error& error) {
      GTEST_SKIP() << error.what();
    }
  }

  Device device = Device::cpu();
};

/// Matches a callable that throws Error with this fault, and a message that contains `words`.
inline auto FailsWith(Fault fault, const std::string& words) {
  return testing::Throws<Error>(testing::AllOf(testing::Property(&Error::fault, fault),
                                               testing::Property(&Error::what, testing::HasSubstr(words))));
}

}  // namespace airfilm::test

/// Declares a suite whose TEST_P tests run on both back ends, with `device` in scope.
#define AIRFILM_ON_BOTH_BACKENDS(Suite)                                                             \
  using Suite = airfilm::test::OnBackend; /* NOLINT(bugprone-macro-parentheses) */                  \
  INSTANTIATE_TEST_SUITE_P(, Suite, testing::Values(airfilm::Backend::cpu, airfilm::Backend::cuda), \
                           [](const auto& run) { return run.param == airfilm::Backend::cpu ? "cpu" : "cuda"; })
