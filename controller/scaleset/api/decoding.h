#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "controller/scaleset/settings.h"
#include "core/net/http.h"

namespace arcsim::scaleset {

// Stands between the controller and the API server, where Go decodes replies into the release's own
// types. One stored object that does not fit fails any reply or list that holds it, and ends any
// watch. It must outlive its streams.
class DecodingTransport final : public Transport {
 public:
  DecodingTransport(Transport& server, const Settings& settings)
      : server_(server), settings_(settings) {}

  Task<Result<Response>> Send(Request request) override;

 private:
  class Watch;

  Task<Result<Response>> SendAndDecode(Request request);
  // `path` leads to the object in its reply, for the error's text.
  Status Decode(const Json& object, std::string_view path);
  Status DecodeRunner(const Json& runner, std::string_view path) const;
  Status DecodeScaleSet(const Json& scale_set);

  Transport& server_;
  const Settings& settings_;
  // By uid, the generation of each scale set whose spec is known to fit.
  std::map<std::string, std::int64_t> decoded_;
};

}  // namespace arcsim::scaleset
