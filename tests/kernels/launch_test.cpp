#include "kernels/launch.hpp"

#include <algorithm>
#include <numeric>

#include "kernels/cards.hpp"
#include "tests/kernels/launch_bodies.hpp"
#include "tests/support/backends.hpp"

namespace airfilm::test {
namespace {

using testing::HasSubstr;

AIRFILM_ON_BOTH_BACKENDS(Launch);

TEST_P(Launch, VisitsEachItemOnceAndReducesEachPlane) {
  const auto executor = Executor::on(device);
  for (const Extent extent : {Extent{1, 1, 3}, {33, 9, 3}, {5000, 1, 3}, {2, 700, 3}, {410, 350, 3}}) {
    const Field<double> field(*executor, extent);
    const Buffer<Totals<1, 1>> results(*executor, extent.planes, Placement::host);
    for_each(*executor, extent, AddPlace{field});
    reduce(*executor, extent, SumAndLargest{field, results.data()});
    for (int plane = 0; plane < extent.planes; ++plane) {
      std::vector<double> expected;
      for (int j = 0; j < extent.ny; ++j) {
        for (int i = 0; i < extent.nx; ++i) expected.push_back(plane == 1 ? 0 : 1 + i + 1e4 * j + 1e8 * plane);
      }
      ASSERT_TRUE(field.download(*executor, plane) == expected) << extent.nx << " x " << extent.ny;
      EXPECT_EQ(results[plane][0], std::accumulate(expected.begin(), expected.end(), 0.0));
      EXPECT_EQ(results[plane][1], expected.back());
    }
  }
}

TEST_P(Launch, ReplaysARecordingEachTime) {
  const auto executor = Executor::on(device);
  const Field<double> field(*executor, {4, 4});
  Recording recording;
  for (int k = 0; k < 3; ++k) {
    executor->replay(recording, [&] {
      for_each(*executor, field.extent(), AddPlace{field});
      for_each(*executor, field.extent(), AddPlace{field});
    });
  }
  EXPECT_EQ(field.download(*executor, 0)[0], 6);
}

TEST_P(Launch, CountsMemoryAndSaysWhenThereIsTooLittle) {
  const auto executor = Executor::on(device);
  {
    const Buffer<float> buffer(*executor, 1000);
    EXPECT_EQ(executor->allocated_bytes(), 4000);
  }
  EXPECT_EQ(executor->allocated_bytes(), 0);
#ifndef __SANITIZE_ADDRESS__  // AddressSanitizer ends the program instead.
  EXPECT_THAT([&] { executor->allocate(std::size_t{1} << 50); },
              FailsWith(Fault::system, "could not get 1.126e+09 MB"));
  EXPECT_NO_THROW(executor->allocate(100));
#endif
}

Card assessed(int architecture, const std::vector<int>& built, bool allow_compilation = false) {
  Card card{.architecture = architecture};
  assess(card, built, allow_compilation);
  return card;
}

TEST(Cards, MachineCodeServesLaterCardsOfItsMajorVersion) {
  EXPECT_TRUE(assessed(90, {80, 90}).native_code);
  EXPECT_TRUE(assessed(86, {80, 90}).native_code);
  EXPECT_EQ(assessed(86, {80, 90}).obstacle, "");
  EXPECT_FALSE(assessed(80, {86}).native_code);
}

TEST(Cards, OneWithoutMachineCodeIsRefusedWithTheCure) {
  EXPECT_THAT(assessed(75, {90}).obstacle, HasSubstr("-DCMAKE_CUDA_ARCHITECTURES=75"));
  EXPECT_NE(assessed(75, {90}, true).obstacle, "");
  EXPECT_THAT(assessed(120, {90}).obstacle, HasSubstr("AIRFILM_ALLOW_JIT=1"));
  EXPECT_EQ(assessed(120, {90}, true).obstacle, "");
}

TEST(Cards, AskingForOneThatIsNotThereNeverFallsBack) {
  EXPECT_THAT([] { Device::cuda(1000); }, FailsWith(Fault::system, "CUDA"));
  EXPECT_THAT([] { Executor::on({Backend::cuda, 1000}); }, FailsWith(Fault::system, "CUDA"));
}

}  // namespace
}  // namespace airfilm::test
