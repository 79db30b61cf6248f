// Tells ParaView where the maps lie in a result file.

#include "io/result/xdmf.hpp"

#include <fmt/core.h>

#include "airfilm/transient_file.hpp"
#include "io/result/layout.hpp"
#include "io/storage/files.hpp"
#include "io/transient/layout.hpp"
#include "io/words.hpp"

namespace airfilm {
namespace io {
namespace {

class Describer {
 public:
  explicit Describer(const std::filesystem::path& result)
      : file_(hdf5::File::open(result)),
        name_(markup_safe(result.filename().string())),
        nx_(file_.shape("x").at(0)),
        ny_(file_.shape("y").at(0)) {}

  std::string steady() const {
    std::string maps;
    for (const std::string& dataset : map_names(file_)) maps += attribute(dataset, item(dataset, layer()));
    return grid(maps);
  }

  std::string snapshots(const std::vector<double>& times) const {
    std::string grids;
    for (std::size_t k = 0; k < times.size(); ++k) {
      std::string contents = fmt::format("<Time Value=\"{}\"/>\n", times[k]);
      for (const std::string name : {"pressure", "gap"})
        contents += attribute(name, slice(text(transient_group, "/", name), k));
      grids += grid(contents);
    }
    return "<Grid Name=\"snapshots\" GridType=\"Collection\" CollectionType=\"Temporal\">\n" + grids + "</Grid>\n";
  }

 private:
  /// The mesh is one layer of a mesh in space: VTK would lay a plane one along y and z.
  std::string layer() const { return text("1 ", ny_, " ", nx_); }

  std::string grid(const std::string& contents) const {
    return fmt::format(R"(<Grid Name="film">
<Topology TopologyType="3DRectMesh" Dimensions="{}"/>
<Geometry GeometryType="VXVYVZ">
{}{}  <DataItem Dimensions="1" Precision="8">0</DataItem>
</Geometry>
{}</Grid>
)",
                       layer(), item("x", text(nx_)), item("y", text(ny_)), contents);
  }

  static std::string attribute(const std::string& name, const std::string& values) {
    return fmt::format("<Attribute Name=\"{}\" Center=\"Node\">\n{}</Attribute>\n", name, values);
  }

  std::string item(const std::string& dataset, const std::string& dimensions) const {
    return fmt::format("  <DataItem Dimensions=\"{}\" Precision=\"8\" Format=\"HDF\">{}:/{}</DataItem>\n", dimensions,
                       name_, dataset);
  }

  /// One map of a stack, chosen by a start, a stride and a count.
  std::string slice(const std::string& dataset, std::size_t index) const {
    return fmt::format(R"(  <DataItem ItemType="HyperSlab" Dimensions="{0}" Precision="8">
  <DataItem Dimensions="3 3" NumberType="Int">{1} 0 0 1 1 1 {0}</DataItem>
{2}  </DataItem>
)",
                       layer(), index, item(dataset, text(file_.row_count(dataset), " ", ny_, " ", nx_)));
  }

  hdf5::File file_;
  std::string name_;
  hsize_t nx_, ny_;
};

}  // namespace

std::filesystem::path xdmf_beside(std::filesystem::path result) {
  if (result.extension() == ".h5") result.replace_extension();
  return result += ".xdmf";
}

}  // namespace io

void write_xdmf(const std::filesystem::path& result) {
  const io::Describer describer(result);
  const auto times = holds_transient(result) ? TransientReader(result).snapshot_times() : std::vector<double>();
  const std::filesystem::path path = io::xdmf_beside(result);
  const io::OutputClaim claim(path);
  io::write_file(path, fmt::format("<?xml version=\"1.0\"?>\n<Xdmf Version=\"2.0\">\n<Domain>\n{}</Domain>\n</Xdmf>\n",
                                   times.empty() ? describer.steady() : describer.snapshots(times)));
}

}  // namespace airfilm
