#include "core/base/yaml.h"

#include <map>

#include <fmt/format.h>
#include <yaml.h>

#include "core/base/files.h"
#include "core/base/json_parse.h"
#include "core/base/pasted_text.h"
#include "core/base/text.h"
#include "core/base/yaml_scalar.h"

namespace arcsim {
namespace {

// A few hundred bytes of aliases can otherwise stand for gigabytes.
constexpr std::size_t kMaxAliasedBytes = std::size_t{64} << 20;
constexpr std::size_t kBytesPerValue = 128;

std::string TextOf(const yaml_char_t* text) {
  return text != nullptr ? reinterpret_cast<const char*>(text) : "";
}

// libyaml's events, one at a time.
class EventReader {
 public:
  EventReader(std::string_view text, std::string file) : text_(text), file_(std::move(file)) {
    yaml_parser_initialize(&parser_);
    const char* bytes = text.empty() ? "" : text.begin();
    yaml_parser_set_input_string(&parser_, reinterpret_cast<const unsigned char*>(bytes),
                                 text.size());
  }
  EventReader(const EventReader&) = delete;
  EventReader& operator=(const EventReader&) = delete;
  ~EventReader() {
    yaml_event_delete(&event_);
    yaml_parser_delete(&parser_);
  }

  yaml_event_type_t Advance() {
    yaml_event_delete(&event_);
    if (yaml_parser_parse(&parser_, &event_) == 0) FailOnSyntax();
    return event_.type;
  }

  const yaml_event_t& event() const { return event_; }
  int line() const { return static_cast<int>(event_.start_mark.line) + 1; }
  std::string_view scalar() const {
    return {reinterpret_cast<const char*>(event_.data.scalar.value), event_.data.scalar.length};
  }

  [[noreturn]] void Fail(int line, std::string cause) const {
    throw InputError({file_, line}, std::move(cause));
  }

 private:
  [[noreturn]] void FailOnSyntax() const {
    const std::string problem = parser_.problem != nullptr ? parser_.problem : "out of memory";
    if (parser_.error == YAML_READER_ERROR) {
      const auto line = std::ranges::count(text_.substr(0, parser_.problem_offset), '\n') + 1;
      Fail(static_cast<int>(line), "this is not UTF-8 or UTF-16 text: " + problem);
    }
    const int line = static_cast<int>(parser_.problem_mark.line) + 1;
    if (IsIndentedWithTab(line)) Fail(line, "YAML must be indented with spaces, not tabs");
    FailOnPastedText(line, problem);
    if (parser_.context == nullptr) Fail(line, "invalid YAML: " + problem);
    Fail(line, fmt::format("invalid YAML: {}, {} from line {}", problem, parser_.context,
                           parser_.context_mark.line + 1));
  }

  // libyaml often notices a pasted character only on the next line, or at the end of the file.
  void FailOnPastedText(int line, const std::string& problem) const {
    const Strings lines = Split(text_, '\n');
    const int last = std::min(line, static_cast<int>(lines.size()));
    for (int number = 1; number <= last; ++number) {
      // An indented fence above the error may be inside a block of text.
      std::string_view text = lines[number - 1];
      if (text.starts_with("\ufeff")) text.remove_prefix(std::string_view("\ufeff").size());
      if (number == line) text = Trim(text);
      if (text.starts_with("```") || text.starts_with("~~~")) {
        Fail(number, "this line is a Markdown code fence; keep only the YAML between the fences");
      }
    }
    int before = last - 1;
    while (before > 0 && (Trim(lines[before - 1]).empty() || Trim(lines[before - 1])[0] == '#'))
      --before;
    const int context =
        parser_.context != nullptr ? static_cast<int>(parser_.context_mark.line) + 1 : 0;
    for (const int number : {before, line, context}) {
      if (number < 1 || number > last) continue;
      const std::string_view name = NamePastedInLine(lines[number - 1]);
      if (name.empty()) continue;
      Fail(number, fmt::format("{} (invalid YAML on line {}: {})", DescribePastedCharacter(name),
                               line, problem));
    }
  }

  bool IsIndentedWithTab(std::size_t line) const {
    const Strings lines = Split(text_, '\n');
    if (line > lines.size()) return false;
    const std::string& text = lines[line - 1];
    // Zero bytes are skipped, so that this works for UTF-16 too.
    return Contains(text.substr(0, text.find_first_not_of(std::string_view(" \t\0", 3))), "\t");
  }

  std::string_view text_;
  std::string file_;
  yaml_parser_t parser_{};
  yaml_event_t event_{};
};

// Builds one document from events.
class Composer {
 public:
  Composer(EventReader& reader, std::size_t& aliased_bytes, std::vector<LineTree>* repeats)
      : reader_(reader), aliased_bytes_(aliased_bytes), repeats_(repeats) {}

  // Reads the value that starts at the current event.
  YamlDocument Compose(int depth) {
    const yaml_event_t& event = reader_.event();
    Deepen(depth);
    if (event.type == YAML_ALIAS_EVENT) return Expand(TextOf(event.data.alias.anchor), depth);

    // Scalar, list and map events all have the anchor as the first field of their union member.
    const std::string anchor = TextOf(event.data.scalar.anchor);
    const std::size_t bytes_before = bytes_;
    const int deepest_before = std::exchange(deepest_, depth);
    bytes_ += kBytesPerValue;
    YamlDocument node{.lines = {.line = reader_.line()}};
    if (event.type == YAML_SCALAR_EVENT) {
      node.value = Scalar();
    } else if (event.type == YAML_SEQUENCE_START_EVENT) {
      ComposeList(node, depth);
    } else {
      ComposeMap(node, depth);
    }
    if (!anchor.empty()) anchors_[anchor] = {node, bytes_ - bytes_before, deepest_ - depth};
    deepest_ = std::max(deepest_, deepest_before);
    return node;
  }

 private:
  struct Anchored {
    YamlDocument node;
    std::size_t bytes = 0;
    int height = 0;
  };

  void Deepen(int depth) {
    deepest_ = std::max(deepest_, depth);
    if (depth <= kMaxNesting) return;
    reader_.Fail(reader_.line(), fmt::format("nested more than {} levels deep", kMaxNesting));
  }

  YamlDocument Expand(const std::string& name, int depth) {
    const auto found = anchors_.find(name);
    if (found == anchors_.end()) {
      reader_.Fail(reader_.line(), fmt::format("the alias *{0} has no anchor &{0} above it", name));
    }
    Deepen(depth + found->second.height);
    bytes_ += found->second.bytes;
    aliased_bytes_ += found->second.bytes;
    if (aliased_bytes_ > kMaxAliasedBytes) {
      reader_.Fail(reader_.line(),
                   fmt::format("aliases expand to more than {} MiB", kMaxAliasedBytes >> 20));
    }
    return found->second.node;
  }

  Json Scalar() {
    const auto& scalar = reader_.event().data.scalar;
    const std::string tag = TextOf(scalar.tag);
    bytes_ += scalar.length;
    const bool typed = tag.ends_with(":int") || tag.ends_with(":float") || tag.ends_with(":bool") ||
                       tag.ends_with(":null");
    const bool plain = tag.empty() && scalar.style == YAML_PLAIN_SCALAR_STYLE;
    return plain || typed ? ResolvePlainScalar(reader_.scalar()) : Json(reader_.scalar());
  }

  void ComposeList(YamlDocument& list, int depth) {
    list.value = Json::array();
    while (reader_.Advance() != YAML_SEQUENCE_END_EVENT) {
      YamlDocument item = Compose(depth + 1);
      list.value.push_back(std::move(item.value));
      list.lines.parts.push_back(std::move(item.lines));
    }
  }

  void ComposeMap(YamlDocument& map, int depth) {
    map.value = Json::object();
    std::vector<YamlDocument> merged;
    while (reader_.Advance() != YAML_MAPPING_END_EVENT) {
      const int line = reader_.line();
      if (reader_.event().type != YAML_SCALAR_EVENT) {
        reader_.Fail(line, "a key must be plain text, not a list, a map or an alias");
      }
      const std::string key(reader_.scalar());
      const bool merges = key == "<<" && reader_.event().data.scalar.plain_implicit != 0;
      bytes_ += key.size();
      reader_.Advance();
      YamlDocument entry = Compose(depth + 1);
      entry.lines.key = key;
      entry.lines.line = line;
      if (merges) {
        merged.push_back(std::move(entry));
        continue;
      }
      if (map.value.contains(key)) DropRepeated(map.lines, key, line);
      if (map.value.size() == kMaxKeys)
        reader_.Fail(line, fmt::format("a map has more than {} keys", kMaxKeys));
      map.value[key] = std::move(entry.value);
      map.lines.parts.push_back(std::move(entry.lines));
    }
    for (const YamlDocument& source : merged) Merge(map, source.value, source.lines);
  }

  void DropRepeated(LineTree& map, const std::string& key, int line) {
    const auto first = std::ranges::find(map.parts, key, &LineTree::key);
    if (repeats_ == nullptr) {
      if (const std::string_view name = NamePastedCharacter(key); !name.empty())
        reader_.Fail(first->line, DescribePastedCharacter(name));
      reader_.Fail(line,
                   fmt::format("duplicate key {}, first on line {}", Quote(key), first->line));
    }
    repeats_->push_back({key, line});
    map.parts.erase(first);
  }

  // The map's own keys win, and then the earlier of the sources.
  void Merge(YamlDocument& map, const Json& source, const LineTree& lines) {
    if (source.is_array()) {
      for (std::size_t i = 0; i < source.size(); ++i) Merge(map, source[i], lines.parts[i]);
      return;
    }
    if (!source.is_object()) reader_.Fail(lines.line, "<< needs a map or a list of maps");
    for (const LineTree& entry : lines.parts) {
      if (map.value.emplace(entry.key, At(source, entry.key))) {
        map.lines.parts.push_back(entry);
      }
    }
  }

  EventReader& reader_;
  std::size_t& aliased_bytes_;
  std::vector<LineTree>* repeats_;
  std::map<std::string, Anchored> anchors_;
  std::size_t bytes_ = 0;
  int deepest_ = 0;
};

}  // namespace

std::vector<YamlDocument> ParseYaml(std::string_view text, const std::string& file,
                                    std::vector<LineTree>* repeats) {
  EventReader reader(text, file);
  std::vector<YamlDocument> documents;
  std::size_t aliased_bytes = 0;
  while (reader.Advance() != YAML_STREAM_END_EVENT) {
    if (reader.event().type != YAML_DOCUMENT_START_EVENT) continue;
    reader.Advance();
    YamlDocument document = Composer(reader, aliased_bytes, repeats).Compose(1);
    if (!document.value.is_null()) documents.push_back(std::move(document));
  }
  return documents;
}

std::vector<YamlDocument> ReadYamlFile(const std::filesystem::path& path) {
  return ParseYaml(ReadFile(path), path.string());
}

Json ParseYamlValue(std::string_view text, const std::string& file) {
  std::vector<YamlDocument> documents = ParseYaml(text, file);
  if (documents.size() > 1) {
    throw InputError({file, documents[1].lines.line}, "expected one YAML document, found a second");
  }
  return documents.empty() ? Json() : std::move(documents.front().value);
}

}  // namespace arcsim
