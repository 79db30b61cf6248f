#pragma once

#include <cstring>
#include <span>
#include <type_traits>
#include <vector>

#include "kernels/field.hpp"
#include "kernels/text.hpp"

namespace airfilm {

/// Writes a state into `Checkpoint::state`, or reads it back. Each owner lists its parts once, for both ways.
class Archive {
 public:
  static Archive writing(Executor& executor, std::vector<double>& words) { return {executor, &words, {}}; }
  static Archive reading(Executor& executor, std::span<const double> words) { return {executor, nullptr, words}; }

  template <class T>
  requires std::is_trivially_copyable_v<T>
  void operator()(T& value) {
    if (written_ != nullptr) {
      std::memcpy(grow(sizeof value), &value, sizeof value);
    } else {
      std::memcpy(static_cast<void*>(&value), take(sizeof value), sizeof value);
    }
  }

  template <class T>
  void operator()(const Field<T>& field) {
    const Extent extent = field.extent();
    const std::size_t bytes = extent.with_planes(1).size() * sizeof(T);
    for (int plane = 0; plane < extent.planes; ++plane) {
      if (written_ != nullptr) {
        std::memcpy(grow(bytes), field.download(executor_, plane).data(), bytes);
      } else {
        field.upload(executor_, static_cast<const T*>(take(bytes)), plane);
      }
    }
  }

  bool reads() const { return written_ == nullptr; }
  void finish() const { require(unread_.empty(), misfit); }

  static constexpr const char* misfit = "the checkpoint does not fit this case";

 private:
  Archive(Executor& executor, std::vector<double>* written, std::span<const double> unread)
      : executor_(executor), written_(written), unread_(unread) {}

  static std::size_t words_for(std::size_t bytes) { return (bytes + sizeof(double) - 1) / sizeof(double); }

  void* grow(std::size_t bytes) {
    const std::size_t start = written_->size();
    written_->resize(start + words_for(bytes));
    return written_->data() + start;
  }

  const void* take(std::size_t bytes) {
    require(words_for(bytes) <= unread_.size(), misfit);
    const double* start = unread_.data();
    unread_ = unread_.subspan(words_for(bytes));
    return start;
  }

  Executor& executor_;
  std::vector<double>* written_;
  std::span<const double> unread_;
};

}  // namespace airfilm
