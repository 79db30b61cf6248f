#pragma once

// HDF5's C interface, with handles that close themselves, errors as exceptions, and nothing printed.

#include <hdf5.h>

#include <cstddef>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace airfilm::io::hdf5 {

/// While one lives, HDF5 prints no errors on this thread. A host program's own handler is put back afterwards.
class Quiet {
 public:
  Quiet();
  Quiet(const Quiet&) = delete;
  Quiet& operator=(const Quiet&) = delete;
  ~Quiet();

 private:
  H5E_auto2_t handler_ = nullptr;
  void* data_ = nullptr;
};

/// Owns an identifier of any kind.
class Handle {
 public:
  explicit Handle(hid_t id = H5I_INVALID_HID) : id_(id) {}
  Handle(Handle&& other) noexcept : id_(other.release()) {}
  Handle& operator=(Handle&& other) noexcept {
    std::swap(id_, other.id_);
    return *this;
  }
  ~Handle();
  operator hid_t() const { return id_; }
  hid_t release() { return std::exchange(id_, H5I_INVALID_HID); }

 private:
  hid_t id_;
};

/// The lengths of a dataset's dimensions, slowest first. Empty for a scalar.
using Shape = std::vector<hsize_t>;

/// Writing into plain storage changes nothing else in the file. It starts undefined, or as NaN.
enum class Storage { checksummed, plain, plain_nan };

/// Whether the path is a plain file that HDF5 takes for one of its own.
bool is_hdf5(const std::filesystem::path& path);

/// Objects are named by their path, such as "/forces/film/normal"; writing one makes the groups on the way.
/// A failure throws Fault::bad_input for a file that was opened, and Fault::system for one that was created.
class File {
 public:
  static File open(const std::filesystem::path& path);
  /// Empties `path`, which exists. Messages call it `name`.
  static File create(const std::filesystem::path& path, const std::string& name);
  /// For `write_rows` into plain storage.
  static File reopen(const std::filesystem::path& path, const std::string& name);

  /// The same file, with names that start in a group. Writing makes the group. `release` it before the file's `close`.
  File group(const std::string& name) const;
  void release() { file_ = Handle(); }

  bool has(const std::string& object) const;
  std::vector<std::string> members(const std::string& group) const;
  Shape shape(const std::string& dataset) const;
  /// Refuses a dataset of more than `limit` values before it allocates them.
  std::vector<double> read(const std::string& dataset, std::size_t limit) const;
  /// The values where some rows and columns of the last two dimensions cross. `layer` indexes the dimensions before.
  std::vector<double> read_crossings(const std::string& dataset, Shape layer, std::span<const std::size_t> rows,
                                     std::span<const std::size_t> columns) const;
  /// Rows are the slices along a dataset's first dimension.
  std::size_t row_count(const std::string& dataset) const;
  std::size_t row_size(const std::string& dataset) const;
  std::vector<double> read_rows(const std::string& dataset, std::size_t first, std::size_t count) const;
  /// Nothing unless it exists and is one text.
  std::optional<std::string> attribute(const std::string& object, const std::string& name) const;

  /// HDF5 converts the values to the `stored` type.
  void write(const std::string& dataset, const Shape& shape, std::span<const double> values,
             hid_t stored = H5T_IEEE_F64LE);
  /// Makes a dataset and claims all its space, for `write_rows`.
  void allocate(const std::string& dataset, const Shape& shape, Storage storage, hid_t stored = H5T_IEEE_F64LE);
  void write_rows(const std::string& dataset, std::size_t first, std::span<const double> values);
  /// Writes a block of values that starts at the origin of the last dimensions. `layer` indexes the dimensions before.
  void write_corner(const std::string& dataset, Shape layer, const Shape& block, std::span<const double> values);
  /// Of variable length, which other tools take for text.
  void write_texts(const std::string& dataset, std::span<const std::string> texts);
  void set_attribute(const std::string& object, const std::string& name, const std::string& value);
  /// Makes a one-dimensional dataset a dimension scale, which netCDF and xarray take for a coordinate.
  void make_scale(const std::string& dataset);
  void attach_scales(const std::string& dataset, std::span<const std::string> scales);
  /// Hands all that was written to the operating system.
  void flush();
  /// Ends the writing. Without this call, a failure to write may go unnoticed.
  void close();

  /// For calls that this class lacks: hold a Quiet, `reserve` what they will write, and `check` what they return.
  hid_t id() const { return file_; }
  /// Claims disk space ahead, because HDF5 cannot even close a file once a write to it has failed.
  void reserve(std::size_t bytes);
  template <class Status>
  Status check(Status status, const std::string& object) const {
    if (status < 0) fail(object);
    return status;
  }

 private:
  File(std::filesystem::path path, std::string name, bool writing)
      : path_(std::move(path)), name_(std::move(name)), writing_(writing) {}
  [[noreturn]] void fail(const std::string& object) const;
  hsize_t size() const;
  Handle open_dataset(const std::string& dataset) const;
  Handle text_type(std::size_t size) const;
  Handle create_dataset(const std::string& dataset, const Shape& shape, hid_t stored, const Handle& creation);
  /// The selection of some rows, and a space in memory for them.
  std::pair<Handle, Handle> select_rows(const std::string& dataset, std::size_t first, std::size_t count) const;
  void store(const std::string& dataset, const Shape& shape, hid_t stored, hid_t held,
             std::span<const std::byte> bytes);

  std::filesystem::path path_;
  std::string name_;
  bool writing_;
  Handle file_;
};

}  // namespace airfilm::io::hdf5
