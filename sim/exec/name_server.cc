#include "sim/exec/name_server.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/text.h"

namespace arcsim::exec {
namespace {

using std::string_view_literals::operator""sv;

// 198.18.0.1, of a range that is reserved for tests.
constexpr std::uint32_t kFirstAddress = 0xC6120001;
constexpr std::size_t kDnsHeaderBytes = 12;
constexpr std::size_t kLongestLabel = 63;
// A question's type and class.
constexpr std::string_view kInternetAddress = "\0\1\0\1"sv;

std::string BigEndian(std::uint32_t number) {
  std::string bytes;
  for (const int shift : {24, 16, 8, 0}) bytes.push_back(static_cast<char>(number >> shift));
  return bytes;
}

}  // namespace

std::optional<std::string> NameServer::Answer(std::string_view query) {
  if (query.size() < kDnsHeaderBytes || query.substr(4, 2) != "\0\1"sv) return std::nullopt;
  Strings labels;
  std::size_t end = kDnsHeaderBytes;
  while (end < query.size() && query[end] != 0) {
    const std::size_t length = static_cast<unsigned char>(query[end]);
    if (length > kLongestLabel) return std::nullopt;
    labels.push_back(Lower(query.substr(end + 1, length)));
    end += 1 + length;
  }
  end += 1 + kInternetAddress.size();
  if (end > query.size()) return std::nullopt;
  const std::string_view question = query.substr(kDnsHeaderBytes, end - kDnsHeaderBytes);
  const bool has_answer = !labels.empty() && question.ends_with(kInternetAddress);

  std::string reply(query.substr(0, 2));
  // An authority's reply, with no error; then how many questions, answers and other records follow.
  reply.append("\x85\x80\0\1"sv).append(has_answer ? "\0\1"sv : "\0\0"sv).append("\0\0\0\0"sv);
  reply.append(question);
  if (!has_answer) return reply;
  // The question's name, by its offset; a lifetime of a minute; four bytes of address.
  reply.append("\xC0\x0C"sv).append(kInternetAddress).append(BigEndian(60)).append("\0\4"sv);
  return reply + BigEndian(AddressFor(Join(labels, ".")));
}

std::string NameServer::HostAt(std::uint32_t address) const {
  if (const std::uint32_t index = address - kFirstAddress; index < names_.size()) {
    return names_[index];
  }
  return fmt::format("{}.{}.{}.{}", address >> 24, (address >> 16) & 255, (address >> 8) & 255,
                     address & 255);
}

std::uint32_t NameServer::AddressFor(const std::string& name) {
  const auto index = std::ranges::find(names_, name) - names_.begin();
  if (index == std::ssize(names_)) names_.push_back(name);
  return kFirstAddress + static_cast<std::uint32_t>(index);
}

}  // namespace arcsim::exec
