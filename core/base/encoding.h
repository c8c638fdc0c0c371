#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace arcsim {

std::string EncodeBase64(std::string_view bytes);
std::optional<std::string> DecodeBase64(std::string_view text);
// The URL-safe alphabet without padding, as in a JWT.
std::string EncodeBase64Url(std::string_view bytes);
std::optional<std::string> DecodeBase64Url(std::string_view text);

std::string Sha256Hex(std::string_view bytes);
std::uint32_t Fnv1a32(std::string_view bytes);

}  // namespace arcsim
