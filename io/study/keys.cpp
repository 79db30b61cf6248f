// The keys of a case file's study blocks. Each part is parsed as soon as it is read, so that an error has its line.

#include <algorithm>

#include "io/case/values.hpp"
#include "io/study/design.hpp"
#include "kernels/text.hpp"

namespace airfilm::io {
namespace {

constexpr Need required = Need::required;

Text words(std::string& value) { return {&value}; }
Integer whole(int& value) { return {&value}; }

/// What `disk: {radius: ...}` or `--set sweep.disk.radius=...` gives.
void refuse_block(const std::string& key) {
  if (key.find('.') != std::string::npos) return;
  CaseFile any;
  require(std::ranges::count(case_keys(any).keys, key, &Key::name) == 0 || key == "touchdown",
          "write the whole key in one word, as in 'disk.radius: [...]'; after --set, as in 'sweep[disk.radius]=[...]'");
}

/// A map from keys to items, in the file's order.
template <class Item, class Bind>
Named by_key(std::vector<Item>& items, Bind bind) {
  return {[&items] {
            std::vector<std::string> keys(items.size());
            std::ranges::transform(items, keys.begin(), &Item::key);
            return keys;
          },
          [&items, bind](const std::string& key) -> Value {
            refuse_block(key);
            const auto found = std::ranges::find(items, key, &Item::key);
            require(found != items.end() || items.size() < most_study_keys, "the limit is ", most_study_keys, " keys");
            return bind(found != items.end() ? *found : items.emplace_back(Item{key}));
          }};
}

// clang-format off
Block swept_keys(SweptKey& swept, const CaseFile& file) {
  return {.keys = {
    {"values", list(swept.values, words), "The values themselves. A list alone means the same."},
    {"from", words(swept.from), "The first value of a range."},
    {"to", words(swept.to), "Its last."},
    {"count", optional(swept.count, whole), "The number of values in the range."},
    {"step", words(swept.step), "Their distance, in place of a count."},
    {"logarithmic", Flag{&swept.logarithmic}, "Equal ratios, in place of equal distances."},
    {"with", words(swept.with), "Another swept key, with which this one moves in step."},
  }, .after_reading = [&](const Reading&) { Sweep::of(swept, file); }, .first_key_alone = true};
}

Block scattered_keys(ScatteredKey& scattered, const CaseFile& file) {
  return {.keys = {
    {"sigma", words(scattered.sigma), "The standard deviation of a normal distribution, or its % of the mean."},
    {"plus_minus", words(scattered.plus_minus), "Half the width of a uniform distribution, or its % of the mean."},
    {"mean", words(scattered.mean), "By default the case's own value, or the swept one."},
    {"from", words(scattered.from), "One end of a uniform distribution."},
    {"to", words(scattered.to), "The other."},
  }, .after_reading = [&](const Reading&) { Scatter::of(scattered, file); }};
}

Block limit_keys(StatedLimit& limit, const CaseFile& file) {
  return {.keys = {
    {"min", words(limit.min), "The least value that passes."},
    {"max", words(limit.max), "The greatest."},
  }, .after_reading = [&](const Reading&) { Limit::of(limit, file); }};
}

}  // namespace

Value sweep_keys(CaseFile& file) {
  return by_key(file.study.sweep, [&file](SweptKey& swept) { return swept_keys(swept, file); });
}

Value tolerance_keys(CaseFile& file) {
  return optional(file.study.tolerance, [&file](StatedTolerance& tolerance) {
    return Block{{
      {"samples", whole(tolerance.samples), "How many sliders to draw.", required},
      {"seed", whole(tolerance.seed), "Another seed gives other samples."},
      {"vary", by_key(tolerance.vary, [&file](ScatteredKey& each) { return scattered_keys(each, file); }),
       "The distribution of each key that varies.", required},
      {"limits", by_key(tolerance.limits, [&file](StatedLimit& each) { return limit_keys(each, file); }),
       "What each output, such as `min_gap` or `point_gap.NAME`, must keep to."},
    }};
  });
}

Value touchdown_keys(CaseFile& file) {
  return optional(file.study.touchdown, [&file](StatedTouchdown& touchdown) {
    return Block{.keys = {
      {"key", words(touchdown.key), "The key to change, such as `slider.bulge.height`.", required},
      {"from", words(touchdown.from), "A value at which the slider flies. By default the case's own."},
      {"to", words(touchdown.to), "How far to go at most.", required},
      {"gap", optional(touchdown.gap, quantity(dimension::length)), "Stop at this gap. By default, where stable flight ends."},
      {"point", words(touchdown.point), "The point of interest whose gap is meant. By default, the least gap."},
      {"tolerance", Number{&touchdown.tolerance, dimension::fraction}, "Of the value found, as a share of the range."},
    }, .after_reading = [&](const Reading&) { Approach::of(touchdown, file); }};
  });
}
// clang-format on

}  // namespace airfilm::io
