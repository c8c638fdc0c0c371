#include "core/base/json_parse.h"

#include <stdexcept>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace arcsim {
namespace {

// Builds a value from the library's parsing events.
class JsonBuilder final : public nlohmann::json::json_sax_t {
 public:
  Result<Json> Take() && {
    ARCSIM_TRY(failure_);
    root_.Seal();
    return std::move(root_);
  }

  bool null() override { return Add(nullptr); }
  bool boolean(bool flag) override { return Add(flag); }
  bool number_integer(std::int64_t number) override { return Add(number); }
  bool number_unsigned(std::uint64_t number) override { return Add(number); }
  bool number_float(double number, const std::string& /*text*/) override { return Add(number); }
  bool string(std::string& text) override { return Add(text); }
  bool binary(binary_t& /*bytes*/) override { return false; }
  bool start_object(std::size_t /*size*/) override {
    if (!Open()) return false;
    // Unlike an array's, these lists are not kept, so their spare room costs nothing.
    open_.back().keys.reserve(kUsualKeys);
    open_.back().values.reserve(kUsualKeys);
    return true;
  }
  bool start_array(std::size_t /*size*/) override { return Open(); }

  bool key(std::string& text) override {
    if (open_.back().keys.size() == kMaxKeys) {
      failure_ = Status::Error(fmt::format("a JSON object has more than {} keys", kMaxKeys));
    }
    open_.back().keys.push_back(text);
    return failure_.ok();
  }

  bool end_array() override { return Add(Close().values); }

  bool end_object() override {
    Container closed = Close();
    return Add(Json::object_t(std::move(closed.keys), std::move(closed.values)));
  }

  bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                   const nlohmann::json::exception& error) override {
    // The library starts with its own code for the error, in brackets.
    const std::string_view message = error.what();
    failure_ = Status::Error(std::string(message.substr(message.find("] ") + 2)));
    return false;
  }

 private:
  static constexpr std::size_t kUsualKeys = 20;

  struct Container {
    Strings keys;
    Json::array_t values;
  };

  bool Add(Json value) {
    (open_.empty() ? root_ : open_.back().values.emplace_back()) = std::move(value);
    return true;
  }

  bool Open() {
    if (open_.size() == kMaxNesting) {
      failure_ = Status::Error(fmt::format("JSON is nested more than {} levels deep", kMaxNesting));
    }
    open_.emplace_back();
    return failure_.ok();
  }

  Container Close() {
    Container closed = std::move(open_.back());
    open_.pop_back();
    return closed;
  }

  std::vector<Container> open_;
  Json root_;
  Status failure_;
};

}  // namespace

Result<Json> ParseJson(std::string_view text) {
  JsonBuilder builder;
  nlohmann::json::sax_parse(text, &builder);
  return std::move(builder).Take();
}

Json Json::parse(std::string_view text) {
  Result<Json> parsed = ParseJson(text);
  if (!parsed.ok()) throw std::invalid_argument(parsed.status().message());
  return *std::move(parsed);
}

}  // namespace arcsim
