// Tells ParaView where the maps lie in a result file.

#include <fmt/core.h>

#include "airfilm/result_file.hpp"
#include "io/result/layout.hpp"
#include "io/storage/files.hpp"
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

  /// One layer of a mesh in space: VTK would lay a plane mesh along y and z.
  std::string grid() const {
    std::string maps;
    for (const std::string& dataset : map_names(file_)) {
      maps += fmt::format("<Attribute Name=\"{}\" Center=\"Node\">\n{}</Attribute>\n", dataset,
                          item(dataset, text("1 ", ny_, " ", nx_)));
    }
    return fmt::format(R"(<Grid Name="film">
<Topology TopologyType="3DRectMesh" Dimensions="1 {} {}"/>
<Geometry GeometryType="VXVYVZ">
{}{}  <DataItem Dimensions="1" Precision="8">0</DataItem>
</Geometry>
{}</Grid>
)",
                       ny_, nx_, item("x", text(nx_)), item("y", text(ny_)), maps);
  }

 private:
  std::string item(const std::string& dataset, const std::string& dimensions) const {
    return fmt::format("  <DataItem Dimensions=\"{}\" Precision=\"8\" Format=\"HDF\">{}:/{}</DataItem>\n", dimensions,
                       name_, dataset);
  }

  hdf5::File file_;
  std::string name_;
  hsize_t nx_, ny_;
};

}  // namespace
}  // namespace io

void write_xdmf(const std::filesystem::path& result) {
  std::filesystem::path path = result;
  if (path.extension() == ".h5") path.replace_extension();
  io::write_file(path += ".xdmf",
                 fmt::format("<?xml version=\"1.0\"?>\n<Xdmf Version=\"2.0\">\n<Domain>\n{}</Domain>\n</Xdmf>\n",
                             io::Describer(result).grid()));
}

}  // namespace airfilm
