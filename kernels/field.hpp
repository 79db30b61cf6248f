#pragma once

#include <concepts>
#include <cstddef>
#include <span>
#include <stdexcept>
#include <vector>

#include "airfilm/portable.hpp"
#include "kernels/executor.hpp"

namespace airfilm {

/// A stack of `planes` rectangles of nx × ny items.
struct Extent {
  int nx = 0;
  int ny = 1;
  int planes = 1;

  AIRFILM_HD std::size_t size() const { return std::size_t{1} * nx * ny * planes; }
  AIRFILM_HD Extent with_planes(int count) const { return {nx, ny, count}; }
  bool operator==(const Extent&) const = default;
};

/// Items (i, j) of a stack of planes, with i contiguous. Each plane has a rim two items wide, so that a stencil can
/// read its neighbours without a test.
template <class T>
struct View {
  static constexpr int rim = 2;

  T* origin = nullptr;
  std::ptrdiff_t plane_stride = 0;
  int pitch = 0;
  Extent extent;

  AIRFILM_HD T& operator()(int i, int j, int plane) const {
#if defined(AIRFILM_CHECK_BOUNDS) || !defined(NDEBUG)
    if (i < -rim || i >= extent.nx + rim || j < -rim || j >= extent.ny + rim) out_of_bounds();
    if (plane < 0 || plane >= extent.planes) out_of_bounds();
#endif
    return (origin + plane * plane_stride)[j * pitch + i];
  }

  /// The part of each plane that starts at (i, j).
  View part(int i, int j, int nx, int ny) const {
    return {&(*this)(i, j, 0), plane_stride, pitch, {nx, ny, extent.planes}};
  }

  template <std::same_as<const T> Constant>
  AIRFILM_HD operator View<Constant>() const {
    return {origin, plane_stride, pitch, extent};
  }

 private:
  AIRFILM_HD static void out_of_bounds() {
#ifdef __CUDA_ARCH__
    __trap();
#else
    throw std::out_of_range("an index lies outside its view");
#endif
  }
};

/// An array in a back end's memory, zero at first.
template <class T>
class Buffer {
 public:
  Buffer() = default;
  Buffer(Executor& executor, std::size_t size, Placement placement = Placement::device)
      : memory_(executor.allocate(size * sizeof(T), placement)), size_(size) {}

  T* data() const { return static_cast<T*>(memory_.get()); }
  std::size_t size() const { return size_; }
  /// For `Placement::host`, after the executor has been synchronised.
  T& operator[](std::size_t index) const { return data()[index]; }

  /// Copies `values` to the front, moving to a larger allocation only if they do not fit.
  void upload(Executor& executor, std::span<const T> values) {
    if (values.size() > size_) *this = Buffer(executor, values.size());
    if (!values.empty()) executor.copy(data(), values.data(), values.size_bytes());
  }

 private:
  Allocation memory_;
  std::size_t size_ = 0;
};

/// A few values that the host sets and kernels read. Its address never changes, so recordings may use it.
template <class T>
class Mirror {
 public:
  Mirror() = default;
  Mirror(Executor& executor, std::size_t size) : copy_(executor, size) {}

  const T* data() const { return copy_.data(); }

  /// Uploads at most `size` values, unless they are there already.
  void set(Executor& executor, const std::vector<T>& values) {
    if (values == held_) return;
    held_ = values;
    copy_.upload(executor, held_);
  }

 private:
  Buffer<T> copy_;
  std::vector<T> held_;
};

/// The storage behind a view. It starts as zeros, and its rim stays so.
template <class T>
class Field {
 public:
  Field() = default;
  Field(Executor& executor, Extent extent) {
    // Rows start on a cache line; the padding after one row is also the rim before the next.
    constexpr int line = 16;
    constexpr int rim = View<T>::rim;
    const int pitch = (extent.nx + 2 * rim + line - 1) / line * line;
    const std::ptrdiff_t plane_stride = std::ptrdiff_t{pitch} * (extent.ny + 2 * rim) + line;
    storage_ = Buffer<T>(executor, plane_stride * extent.planes);
    view_ = {storage_.data() + line + rim * pitch, plane_stride, pitch, extent};
  }

  const View<T>& view() const { return view_; }
  Extent extent() const { return view_.extent; }
  operator View<T>() const { return view_; }
  operator View<const T>() const { return view_; }

  void clear(Executor& executor) const { executor.clear(storage_.data(), storage_.size() * sizeof(T)); }

  /// Fills one plane from nx × ny packed values in host or device memory.
  void upload(Executor& executor, const T* values, int plane) const {
    executor.copy_rows(&view_(0, 0, plane), view_.pitch * sizeof(T), values, row_bytes(), row_bytes(), extent().ny);
  }

  /// One plane, packed.
  std::vector<T> download(Executor& executor, int plane) const {
    std::vector<T> values(extent().with_planes(1).size());
    executor.copy_rows(values.data(), row_bytes(), &view_(0, 0, plane), view_.pitch * sizeof(T), row_bytes(),
                       extent().ny);
    executor.synchronize();
    return values;
  }

 private:
  std::size_t row_bytes() const { return extent().nx * sizeof(T); }

  Buffer<T> storage_;
  View<T> view_;
};

}  // namespace airfilm
