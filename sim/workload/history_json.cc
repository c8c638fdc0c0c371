#include <algorithm>

#include <re2/re2.h>

#include "core/base/input_error.h"
#include "core/base/json_parse.h"
#include "core/base/text.h"
#include "sim/workload/history_table.h"

namespace arcsim::sim {
namespace {

// The JSON parser gives no line numbers and reads only one document. So the text is also cut into
// slices, one for each object or list, which know their line.
struct Slice {
  std::string_view text;
  int line = 1;
  // What stands between it and the slice before.
  std::string_view before;
};

// The outermost objects and lists in a text. One that is never closed runs to its end.
std::vector<Slice> ContainersIn(std::string_view text, int line) {
  std::vector<Slice> slices;
  std::size_t mark = 0;
  int depth = 0;
  bool in_string = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (c == '\n') ++line;
    if (c == '"') {
      in_string = !in_string;
    } else if (in_string) {
      if (c == '\\') ++i;
    } else if ((c == '{' || c == '[') && depth++ == 0) {
      slices.push_back({text.substr(i), line, text.substr(mark, i - mark)});
      mark = i;
    } else if ((c == '}' || c == ']') && depth > 0) {
      if (--depth > 0) continue;
      slices.back().text = text.substr(mark, i + 1 - mark);
      mark = i + 1;
    }
  }
  return slices;
}

std::vector<Slice> PartsOf(const Slice& container) {
  return ContainersIn(container.text.substr(1, container.text.size() - 2), container.line);
}

std::string CellOf(const Json& value) {
  if (value.is_array()) return Join(ToStrings(value), ",");
  return value.is_string() || value.is_null() ? std::string(Trim(AsText(value))) : Dump(value);
}

class JsonHistory {
 public:
  explicit JsonHistory(std::string file) : file_(std::move(file)) {}

  HistoryTable Read(std::string_view text) && {
    const char* end = text.data();
    for (const Slice& slice : ContainersIn(text, 1)) {
      RequireBlank(slice.before, text);
      Collect(Parse(slice), slice);
      end = slice.text.data() + slice.text.size();
    }
    RequireBlank(text.substr(end - text.data()), text);
    return std::move(table_);
  }

 private:
  void RequireBlank(std::string_view gap, std::string_view whole) const {
    const std::string_view stray = Trim(gap, " \t\n,");
    if (stray.empty()) return;
    const auto line =
        static_cast<int>(std::ranges::count(whole.substr(0, stray.data() - whole.data()), '\n')) +
        1;
    throw InputError({file_, line}, "invalid JSON: there is text outside any object or list");
  }

  Json Parse(const Slice& slice) const {
    static const RE2 place(R"((?s)parse error at line (\d+), column \d+: (.*))");
    Result<Json> parsed = ParseJson(slice.text);
    if (parsed.ok()) return *std::move(parsed);
    int line = 1;
    std::string cause = parsed.status().message();
    RE2::FullMatch(parsed.status().message(), place, &line, &cause);
    throw InputError({file_, slice.line + line - 1}, "invalid JSON: " + cause);
  }

  void Collect(const Json& value, const Slice& slice) {
    static const RE2 jobs_key(R"("jobs"\s*:\s*$)");
    if (value.is_array()) {
      const std::vector<Slice> items = PartsOf(slice);
      if (items.size() != value.size()) {
        throw InputError({file_, slice.line}, "this list must hold only jobs, or pages of jobs");
      }
      for (std::size_t i = 0; i < items.size(); ++i) Collect(value[i], items[i]);
    } else if (value.contains("jobs")) {
      // Of a repeated key, the parser keeps the last.
      std::optional<Slice> jobs;
      for (const Slice& part : PartsOf(slice)) {
        if (RE2::PartialMatch(part.before, jobs_key)) jobs = part;
      }
      if (!jobs || !At(value, "jobs").is_array()) {
        throw InputError({file_, slice.line}, "`jobs` must be a list");
      }
      Collect(At(value, "jobs"), *jobs);
    } else {
      AddJob(value, slice.line);
    }
  }

  void AddJob(const Json& job, int line) {
    HistoryRow row{.line = line};
    for (const auto& [key, value] : AsEntries(job)) {
      if (const std::optional<Heading> heading = ReadHeading(key)) table_.AddHeading(*heading);
    }
    std::ranges::transform(table_.headings.values, row.cells.values.begin(),
                           [&](const std::optional<Heading>& heading) {
                             return heading ? CellOf(At(job, heading->text)) : std::string();
                           });
    if (row.cells[Column::kQueued].empty()) {
      throw InputError(
          {file_, line},
          Has(job, "message")
              ? "this is an error from GitHub, not a page of jobs: " + Text(job, "message")
              : "this is neither a page with `jobs` nor a job with `created_at`");
    }
    table_.rows.push_back(std::move(row));
  }

  std::string file_;
  HistoryTable table_;
};

}  // namespace

HistoryTable ParseJsonHistory(std::string_view text, const std::string& file) {
  return JsonHistory(file).Read(text);
}

}  // namespace arcsim::sim
