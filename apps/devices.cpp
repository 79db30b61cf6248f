#include <fmt/format.h>

#include <charconv>
#include <cstdlib>

#include "apps/commands.hpp"
#include "io/words.hpp"
#include "kernels/cards.hpp"

namespace airfilm::cli {
namespace {

struct Request {
  std::string backend = "auto";
  std::optional<int> card;
};

Request parse_request(std::string_view spelling, std::string_view source) {
  if (spelling == "auto" || spelling == "cpu" || spelling == "cuda") return {std::string(spelling)};
  const std::string_view digits = spelling.substr(spelling.starts_with("cuda:") ? 5 : 0);
  int card = -1;
  const char* end = std::from_chars(digits.data(), digits.data() + digits.size(), card).ptr;
  require(card >= 0 && end == digits.data() + digits.size(), source, " is ", io::cited(spelling),
          "; write cpu, cuda, or a GPU's number from `airfilm devices`");
  return {"cuda", card};
}

/// The flags outrank the environment.
Request requested(const DeviceOptions& options) {
  const bool flagged = !options.device.empty();
  const char* variable = std::getenv("AIRFILM_DEVICE");
  Request request;
  if (flagged) {
    request = parse_request(options.device, "--device");
  } else if (variable != nullptr && *variable != '\0' && options.backend != "cpu") {
    request = parse_request(variable, "AIRFILM_DEVICE");
  }
  if (options.backend == "auto" || options.backend == request.backend) return request;
  require(!flagged || request.backend == "auto", "--device ", options.device, " contradicts --backend ",
          options.backend);
  return {options.backend};
}

}  // namespace

Device find_device(const DeviceOptions& options, std::vector<std::string>& notes) {
  const Request request = requested(options);
  const auto with_threads = [&](Device card) {
    card.threads = options.threads;  // Those that feed it a study's cases.
    return card;
  };
  if (request.backend == "cpu") return Device::cpu(options.threads);
  if (request.card) return with_threads(Device::cuda(*request.card));
  const Cards found = find_cards();
  std::vector<int> usable;
  for (const Card& card : found.cards) {
    if (card.obstacle.empty()) {
      usable.push_back(card.index);
    } else {
      notes.push_back(fmt::format("passing over cuda:{} ({}): {}", card.index, card.name, card.obstacle));
    }
  }
  if (!usable.empty()) return with_threads(Device::cuda(usable[options.turn % usable.size()]));
  if (request.backend == "cuda") return Device::cuda();  // Throws, with the reason.
  notes.push_back("falling back to the CPU: " + (found.cards.empty() ? found.obstacle : "no GPU is usable"));
  return Device::cpu(options.threads);
}

Device choose_device(const DeviceOptions& options, const std::string& speaker) {
  std::vector<std::string> notes;
  const Device device = find_device(options, notes);
  for (const std::string& note : notes) tell(speaker + note);
  tell(speaker + "running on " + device.name());
  if (options.own_thread) settle_on(device);
  return device;
}

void devices() {
  const Cards found = find_cards();
  std::cout << Device::cpu().name() << ": usable\n";
  if (found.cards.empty()) std::cout << "cuda: not usable: " << found.obstacle << '\n';
  for (const Card& card : found.cards) {
    std::cout << fmt::format("cuda:{} ({}): {}\n  sm_{}, {:.1f} GiB, driver for CUDA {}, {}, {}\n", card.index,
                             card.name, card.obstacle.empty() ? "usable" : "not usable: " + card.obstacle,
                             card.architecture, static_cast<double>(card.memory) / (1 << 30), found.driver,
                             card.watchdog ? "display watchdog on" : "no watchdog",
                             card.native_code ? "native code in this build" : "no native code in this build");
  }
  if (!found.architectures.empty()) {
    std::cout << fmt::format("This build has machine code for sm_{}.\n", fmt::join(found.architectures, ", sm_"));
  }
}

}  // namespace airfilm::cli
