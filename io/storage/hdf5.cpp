#include "io/storage/hdf5.hpp"

#include <fcntl.h>
#include <hdf5_hl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <numeric>

#include "io/storage/files.hpp"
#include "io/words.hpp"

namespace airfilm::io::hdf5 {
namespace {

constexpr std::size_t room_for_metadata = 256 << 10;

std::size_t size_of(std::span<const hsize_t> lengths) {
  return std::accumulate(lengths.begin(), lengths.end(), hsize_t{1}, std::multiplies());
}

/// The innermost message on HDF5's error stack.
std::string last_cause() {
  std::string cause = "no cause is known";
  const H5E_walk2_t keep = [](unsigned, const H5E_error2_t* entry, void* out) -> herr_t {
    if (entry->desc != nullptr) *static_cast<std::string*>(out) = entry->desc;
    return 0;
  };
  H5Ewalk2(H5E_DEFAULT, H5E_WALK_DOWNWARD, keep, &cause);
  return printable(cause);
}

/// HDF5 1.10 leaks a block whose checksum is wrong, and complains of that as the process ends unless it is silenced.
void keep_quiet_at_exit() {
  static const struct Silencer {
    ~Silencer() { H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr); }
  } silencer;
}

/// Renaming makes files safe to share, and many network file systems have no locks.
Handle access_without_locks() {
  Handle access(H5Pcreate(H5P_FILE_ACCESS));
#if H5_VERSION_GE(1, 10, 7)
  H5Pset_file_locking(access, false, true);
#endif
  return access;
}

/// Has HDF5 keep a checksum of a dataset's values, so that damage to them is noticed: a few values go into the header,
/// which has one, and more into chunks that have their own. Returns a bound on the bytes that they take.
std::size_t lay_out_with_checksum(hid_t creation, const Shape& shape, std::size_t bytes) {
  constexpr std::size_t most_in_a_header = 2048, values_in_a_chunk = 8192, index_of_a_chunk = 256;
  if (bytes <= most_in_a_header) {
    H5Pset_layout(creation, H5D_COMPACT);
    return bytes;
  }
  Shape chunk(shape.size());
  std::size_t values = 1, chunks = 1;
  for (std::size_t axis = shape.size(); axis-- > 0;) {
    const hsize_t pieces = (shape[axis] - 1) / (values_in_a_chunk / values) + 1;
    chunk[axis] = (shape[axis] - 1) / pieces + 1;
    values *= chunk[axis];
    chunks *= pieces;
  }
  H5Pset_chunk(creation, static_cast<int>(chunk.size()), chunk.data());
  H5Pset_fletcher32(creation);
  return chunks * (values * sizeof(double) + index_of_a_chunk);
}

}  // namespace

Quiet::Quiet() {
  H5Eget_auto2(H5E_DEFAULT, &handler_, &data_);
  H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr);
}

Quiet::~Quiet() { H5Eset_auto2(H5E_DEFAULT, handler_, data_); }

Handle::~Handle() {
  if (id_ < 0) return;
  const Quiet quiet;
  H5Idec_ref(id_);
}

void File::fail(const std::string& object) const {
  keep_quiet_at_exit();
  if (writing_) throw Error(Fault::system, text("cannot write ", object, " to ", name_, ": ", last_cause()));
  refuse(name_, " is damaged, or of another kind: cannot read ", printable(object), " (", last_cause(), ")");
}

bool is_hdf5(const std::filesystem::path& path) {
  const Quiet quiet;
  std::error_code ignored;
  return std::filesystem::is_regular_file(path, ignored) && H5Fis_hdf5(path.c_str()) > 0;
}

File File::open(const std::filesystem::path& path) {
  require_readable(path);
  const Quiet quiet;
  File file(path, printable(path.string()), false);
  require(is_hdf5(path), file.name_, " is not an HDF5 file");
  file.file_ = Handle(file.check(H5Fopen(path.c_str(), H5F_ACC_RDONLY, access_without_locks()), "its header"));
  return file;
}

File File::create(const std::filesystem::path& path, const std::string& name) {
  const Quiet quiet;
  File file(path, name, true);
  file.reserve(0);
  const Handle access = access_without_locks();
  // The format of HDF5 1.8 is the oldest whose metadata have checksums.
  file.check(H5Pset_libver_bounds(access, H5F_LIBVER_V18, H5F_LIBVER_V18), "the header");
  const Handle creation(H5Pcreate(H5P_FILE_CREATE));
  file.check(H5Pset_obj_track_times(creation, false), "the header");
  // This keeps long attributes in the header, under its checksum, unless one passes 64 KiB.
  file.check(H5Pset_attr_phase_change(creation, 64, 48), "the header");
  file.file_ = Handle(file.check(H5Fcreate(path.c_str(), H5F_ACC_TRUNC, creation, access), "the header"));
  file.reserve(0);
  return file;
}

File File::reopen(const std::filesystem::path& path, const std::string& name) {
  const Quiet quiet;
  File file(path, name, true);
  file.file_ = Handle(file.check(H5Fopen(path.c_str(), H5F_ACC_RDWR, access_without_locks()), "the header"));
  return file;
}

File File::group(const std::string& name) const {
  const Quiet quiet;
  File part(path_, name_, writing_);
  const Handle creation(H5Pcreate(H5P_GROUP_CREATE));
  check(H5Pset_obj_track_times(creation, false), name);
  part.file_ = Handle(check(writing_ && !has(name) ? H5Gcreate2(file_, name.c_str(), H5P_DEFAULT, creation, H5P_DEFAULT)
                                                   : H5Gopen2(file_, name.c_str(), H5P_DEFAULT),
                            name));
  return part;
}

void File::flush() {
  const Quiet quiet;
  check(H5Fflush(file_, H5F_SCOPE_LOCAL), "the last data");
}

hsize_t File::size() const {
  hsize_t bytes = 0;
  check(H5Fget_filesize(Handle(H5Iget_file_id(file_)), &bytes), "the header");
  return bytes;
}

void File::reserve(std::size_t bytes) {
  const hsize_t used = file_ >= 0 ? size() : 0;
  const int descriptor = ::open(path_.c_str(), O_RDWR | O_CLOEXEC);
  if (descriptor < 0) fail_to_write(name_, errno);
  const int code =
      ::posix_fallocate(descriptor, static_cast<off_t>(used), static_cast<off_t>(bytes + room_for_metadata));
  ::close(descriptor);
  if (code != 0 && code != EOPNOTSUPP && code != EINVAL) fail_to_write(name_, code);
}

void File::close() {
  const Quiet quiet;
  flush();
  const hsize_t used = size();
  check(H5Fclose(file_.release()), "the last data");
  if (::truncate(path_.c_str(), static_cast<off_t>(used)) != 0) fail_to_write(name_, errno);
}

bool File::has(const std::string& object) const {
  const Quiet quiet;
  return check(H5LTpath_valid(file_, object.c_str(), false), object) > 0;
}

std::vector<std::string> File::members(const std::string& group) const {
  std::vector<std::string> names;
  if (!has(group)) return names;
  const Quiet quiet;
  const auto keep = [](hid_t, const char* name, const H5L_info_t*, void* out) -> herr_t {
    static_cast<std::vector<std::string>*>(out)->emplace_back(name);
    return 0;
  };
  check(H5Literate_by_name(file_, group.c_str(), H5_INDEX_NAME, H5_ITER_NATIVE, nullptr, keep, &names, H5P_DEFAULT),
        group);
  std::ranges::sort(names);
  return names;
}

Handle File::open_dataset(const std::string& dataset) const {
  require(has(dataset), name_, " has no dataset ", cited(dataset));
  return Handle(check(H5Dopen2(file_, dataset.c_str(), H5P_DEFAULT), dataset));
}

Shape File::shape(const std::string& dataset) const {
  const Quiet quiet;
  const Handle space(check(H5Dget_space(open_dataset(dataset)), dataset));
  Shape lengths(check(H5Sget_simple_extent_ndims(space), dataset));
  check(H5Sget_simple_extent_dims(space, lengths.data(), nullptr), dataset);
  return lengths;
}

std::vector<double> File::read(const std::string& dataset, std::size_t limit) const {
  const Quiet quiet;
  double count = 1;
  for (const hsize_t length : shape(dataset)) count *= static_cast<double>(length);
  require(count <= static_cast<double>(limit), name_, ": ", cited(dataset), " has more than the ", limit,
          " values allowed");
  std::vector<double> values(static_cast<std::size_t>(count));
  if (values.empty()) return values;
  check(H5Dread(open_dataset(dataset), H5T_NATIVE_DOUBLE, H5S_ALL, H5S_ALL, H5P_DEFAULT, values.data()), dataset);
  return values;
}

std::vector<double> File::read_crossings(const std::string& dataset, Shape layer, std::span<const std::size_t> rows,
                                         std::span<const std::size_t> columns) const {
  const Quiet quiet;
  Shape start = std::move(layer), count(start.size() + 2, 1);
  start.resize(count.size());
  count.back() = std::ranges::max(columns) + 1;
  require(shape(dataset).size() == count.size(), name_, " is damaged: ", cited(dataset), " is not a map");
  const Handle data = open_dataset(dataset), space(check(H5Dget_space(data), dataset));
  const Handle memory(check(H5Screate_simple(1, &count.back(), nullptr), dataset));
  std::vector<double> line(count.back()), values;
  for (const std::size_t row : rows) {
    start[start.size() - 2] = row;
    check(H5Sselect_hyperslab(space, H5S_SELECT_SET, start.data(), nullptr, count.data(), nullptr), dataset);
    check(H5Dread(data, H5T_NATIVE_DOUBLE, memory, space, H5P_DEFAULT, line.data()), dataset);
    for (const std::size_t column : columns) values.push_back(line[column]);
  }
  return values;
}

std::size_t File::row_count(const std::string& dataset) const {
  const Shape lengths = shape(dataset);
  require(!lengths.empty(), name_, " is damaged: ", cited(dataset), " has no rows");
  return lengths[0];
}

std::size_t File::row_size(const std::string& dataset) const {
  const Shape lengths = shape(dataset);
  return lengths.empty() ? 1 : size_of(std::span(lengths).subspan(1));
}

std::pair<Handle, Handle> File::select_rows(const std::string& dataset, std::size_t first, std::size_t count) const {
  require(first + count <= row_count(dataset), name_, ": ", cited(dataset), " has too few rows");
  Shape lengths = shape(dataset), start(lengths.size());
  Handle rows(check(H5Dget_space(open_dataset(dataset)), dataset));
  start[0] = first;
  lengths[0] = count;
  check(H5Sselect_hyperslab(rows, H5S_SELECT_SET, start.data(), nullptr, lengths.data(), nullptr), dataset);
  return {std::move(rows),
          Handle(check(H5Screate_simple(static_cast<int>(lengths.size()), lengths.data(), nullptr), dataset))};
}

std::vector<double> File::read_rows(const std::string& dataset, std::size_t first, std::size_t count) const {
  const Quiet quiet;
  const auto [rows, memory] = select_rows(dataset, first, count);
  require(static_cast<double>(count) * static_cast<double>(row_size(dataset)) <= static_cast<double>(size()), name_,
          " is damaged: ", cited(dataset), " is larger than the file");
  std::vector<double> values(count * row_size(dataset));
  if (values.empty()) return values;
  check(H5Dread(open_dataset(dataset), H5T_NATIVE_DOUBLE, memory, rows, H5P_DEFAULT, values.data()), dataset);
  return values;
}

void File::write_rows(const std::string& dataset, std::size_t first, std::span<const double> values) {
  if (values.empty()) return;
  const Quiet quiet;
  const std::size_t width = row_size(dataset);
  require(width > 0 && values.size() % width == 0, "the values of ", dataset, " do not fit its shape");
  const auto [rows, memory] = select_rows(dataset, first, values.size() / width);
  Handle data = open_dataset(dataset);
  check(H5Dwrite(data, H5T_NATIVE_DOUBLE, memory, rows, H5P_DEFAULT, values.data()), dataset);
  check(H5Dclose(data.release()), dataset);
}

void File::write_corner(const std::string& dataset, Shape layer, const Shape& block, std::span<const double> values) {
  const Quiet quiet;
  Shape start = std::move(layer), count(start.size(), 1);
  count.insert(count.end(), block.begin(), block.end());
  start.resize(count.size());
  require(size_of(block) == values.size() && shape(dataset).size() == count.size(), "the values of ", dataset,
          " do not fit its shape");
  Handle data = open_dataset(dataset);
  const Handle space(check(H5Dget_space(data), dataset));
  const Handle memory(check(H5Screate_simple(static_cast<int>(count.size()), count.data(), nullptr), dataset));
  check(H5Sselect_hyperslab(space, H5S_SELECT_SET, start.data(), nullptr, count.data(), nullptr), dataset);
  check(H5Dwrite(data, H5T_NATIVE_DOUBLE, memory, space, H5P_DEFAULT, values.data()), dataset);
  check(H5Dclose(data.release()), dataset);
}

Handle File::text_type(std::size_t size) const {
  Handle type(check(H5Tcopy(H5T_C_S1), "a text"));
  check(H5Tset_size(type, std::max<std::size_t>(size, 1)), "a text");
  check(H5Tset_strpad(type, H5T_STR_NULLPAD), "a text");
  check(H5Tset_cset(type, H5T_CSET_UTF8), "a text");
  return type;
}

std::optional<std::string> File::attribute(const std::string& object, const std::string& name) const {
  const Quiet quiet;
  if (check(H5Aexists_by_name(file_, object.c_str(), name.c_str(), H5P_DEFAULT), name) == 0) return std::nullopt;
  const Handle held(check(H5Aopen_by_name(file_, object.c_str(), name.c_str(), H5P_DEFAULT, H5P_DEFAULT), name));
  const Handle type(check(H5Aget_type(held), name));
  const Handle space(check(H5Aget_space(held), name));
  if (H5Tget_class(type) != H5T_STRING || H5Sget_simple_extent_npoints(space) != 1) return std::nullopt;
  if (H5Tis_variable_str(type) > 0) {  // As h5py writes them.
    char* letters = nullptr;
    check(H5Aread(held, type, static_cast<void*>(&letters)), name);
    std::string value = letters == nullptr ? "" : letters;
    H5free_memory(letters);
    return value;
  }
  std::string value(H5Tget_size(type), '\0');
  check(H5Aread(held, type, value.data()), name);
  return value.substr(0, value.find('\0'));
}

Handle File::create_dataset(const std::string& dataset, const Shape& shape, hid_t stored, const Handle& creation) {
  const Handle space(check(H5Screate_simple(static_cast<int>(shape.size()), shape.data(), nullptr), dataset));
  const Handle links(H5Pcreate(H5P_LINK_CREATE));
  check(H5Pset_create_intermediate_group(links, 1), dataset);
  check(H5Pset_obj_track_times(creation, false), dataset);
  return Handle(check(H5Dcreate2(file_, dataset.c_str(), stored, space, links, creation, H5P_DEFAULT), dataset));
}

void File::store(const std::string& dataset, const Shape& shape, hid_t stored, hid_t held,
                 std::span<const std::byte> bytes) {
  require(size_of(shape) * H5Tget_size(held) == bytes.size(), "the values of ", dataset, " do not fit its shape");
  const Handle creation(H5Pcreate(H5P_DATASET_CREATE));
  // Texts lie elsewhere in the file, where no checksum reaches.
  reserve(H5Tget_class(stored) == H5T_STRING ? 2 * bytes.size() : lay_out_with_checksum(creation, shape, bytes.size()));
  Handle data = create_dataset(dataset, shape, stored, creation);
  if (!bytes.empty()) check(H5Dwrite(data, held, H5S_ALL, H5S_ALL, H5P_DEFAULT, bytes.data()), dataset);
  check(H5Dclose(data.release()), dataset);
}

void File::allocate(const std::string& dataset, const Shape& shape, Storage storage, hid_t stored) {
  const Quiet quiet;
  const std::size_t bytes = size_of(shape) * sizeof(double);
  const Handle creation(H5Pcreate(H5P_DATASET_CREATE));
  reserve(storage == Storage::checksummed ? lay_out_with_checksum(creation, shape, bytes) : bytes);
  check(H5Pset_alloc_time(creation, H5D_ALLOC_TIME_EARLY), dataset);
  const double nan = NAN;
  if (storage == Storage::plain_nan) check(H5Pset_fill_value(creation, H5T_NATIVE_DOUBLE, &nan), dataset);
  check(H5Dclose(create_dataset(dataset, shape, stored, creation).release()), dataset);
}

void File::write(const std::string& dataset, const Shape& shape, std::span<const double> values, hid_t stored) {
  const Quiet quiet;
  store(dataset, shape, stored, H5T_NATIVE_DOUBLE, std::as_bytes(values));
}

void File::write_texts(const std::string& dataset, std::span<const std::string> texts) {
  const Quiet quiet;
  std::vector<const char*> pointers;
  std::size_t letters = 0;
  for (const std::string& each : texts) {
    pointers.push_back(each.c_str());
    letters += each.size();
  }
  reserve(2 * letters);
  const Handle type = text_type(H5T_VARIABLE);
  store(dataset, {texts.size()}, type, type, std::as_bytes(std::span(pointers)));
}

void File::set_attribute(const std::string& object, const std::string& name, const std::string& value) {
  const Quiet quiet;
  const Handle type = text_type(value.size()), space(H5Screate(H5S_SCALAR));
  const Handle held(
      check(H5Acreate_by_name(file_, object.c_str(), name.c_str(), type, space, H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT),
            name));
  check(H5Awrite(held, type, value.c_str()), name);
}

void File::make_scale(const std::string& dataset) {
  const Quiet quiet;
  check(H5DSset_scale(open_dataset(dataset), dataset.substr(dataset.rfind('/') + 1).c_str()), dataset);
}

void File::attach_scales(const std::string& dataset, std::span<const std::string> scales) {
  const Quiet quiet;
  for (unsigned axis = 0; axis < scales.size(); ++axis) {
    check(H5DSattach_scale(open_dataset(dataset), open_dataset(scales[axis]), axis), dataset);
  }
}

}  // namespace airfilm::io::hdf5
