#include "fakes/schema/line_diff.h"

#include <algorithm>
#include <map>
#include <span>
#include <vector>

#include <fmt/format.h>

#include "core/base/text.h"

namespace arcsim::schema {
namespace {

constexpr std::size_t kContextLines = 3;

// Lines [old_begin, old_end) of the old text, and [new_begin, new_end) of the new.
struct DiffRange {
  std::size_t old_begin = 0;
  std::size_t old_end = 0;
  std::size_t new_begin = 0;
  std::size_t new_end = 0;

  std::size_t old_size() const { return old_end - old_begin; }
  std::size_t new_size() const { return new_end - new_begin; }
};

// Pairs the longest run of equal lines, and then does the same on either side of it.
class LineMatcher {
 public:
  LineMatcher(const Strings& before, const Strings& after) : before_(before), after_(after) {
    for (std::size_t line = 0; line < after.size(); ++line) anchors_[after[line]].push_back(line);
    if (after.size() < 200) return;
    // In a long text, a line that is very common cannot start a run.
    const std::size_t most = after.size() / 100 + 1;
    std::erase_if(anchors_, [most](const auto& entry) { return entry.second.size() > most; });
  }

  // The stretches that differ, in order.
  std::vector<DiffRange> Changes() const {
    std::vector<DiffRange> changes;
    std::vector<DiffRange> pending = {{0, before_.size(), 0, after_.size()}};
    while (!pending.empty()) {
      const DiffRange within = pending.back();
      pending.pop_back();
      const DiffRange run = Widen(LongestRun(within), within);
      if (run.old_size() > 0) {
        pending.push_back({run.old_end, within.old_end, run.new_end, within.new_end});
        pending.push_back({within.old_begin, run.old_begin, within.new_begin, run.new_begin});
      } else if (within.old_size() + within.new_size() > 0) {
        changes.push_back(within);
      }
    }
    return changes;
  }

 private:
  DiffRange LongestRun(const DiffRange& within) const {
    DiffRange best{within.old_begin, within.old_begin, within.new_begin, within.new_begin};
    std::map<std::size_t, std::size_t>
        lengths;  // Of the runs so far, by their end in the new text.
    for (std::size_t line = within.old_begin; line < within.old_end; ++line) {
      std::map<std::size_t, std::size_t> extended;
      for (const std::size_t new_line : EqualLinesInNewText(before_[line])) {
        if (new_line < within.new_begin || new_line >= within.new_end) continue;
        const std::size_t length = extended[new_line + 1] = lengths[new_line] + 1;
        if (length > best.old_size())
          best = {line + 1 - length, line + 1, new_line + 1 - length, new_line + 1};
      }
      lengths = std::move(extended);
    }
    return best;
  }

  std::span<const std::size_t> EqualLinesInNewText(std::string_view line) const {
    const auto found = anchors_.find(line);
    if (found == anchors_.end()) return {};
    return found->second;
  }

  DiffRange Widen(DiffRange run, const DiffRange& within) const {
    while (run.old_begin > within.old_begin && run.new_begin > within.new_begin &&
           before_[run.old_begin - 1] == after_[run.new_begin - 1]) {
      --run.old_begin;
      --run.new_begin;
    }
    while (run.old_end < within.old_end && run.new_end < within.new_end &&
           before_[run.old_end] == after_[run.new_end]) {
      ++run.old_end;
      ++run.new_end;
    }
    return run;
  }

  const Strings& before_;
  const Strings& after_;
  std::map<std::string_view, std::vector<std::size_t>> anchors_;
};

std::string LineRange(std::size_t begin, std::size_t end) {
  if (end - begin == 1) return std::to_string(end);
  return fmt::format("{},{}", begin == end ? begin : begin + 1, end - begin);
}

std::string Hunk(std::span<const DiffRange> changes, const Strings& before, const Strings& after) {
  const DiffRange& first = changes.front();
  const DiffRange& last = changes.back();
  const std::size_t lead = std::min(first.old_begin, kContextLines);
  const std::size_t trail = std::min(before.size() - last.old_end, kContextLines);
  std::string text =
      fmt::format("@@ -{} +{} @@\n", LineRange(first.old_begin - lead, last.old_end + trail),
                  LineRange(first.new_begin - lead, last.new_end + trail));
  const auto add = [&text](char mark, const Strings& lines, std::size_t begin, std::size_t end) {
    for (std::size_t line = begin; line < end; ++line) text += mark + lines[line] + '\n';
  };
  std::size_t next = first.old_begin - lead;
  for (const DiffRange& change : changes) {
    add(' ', before, next, change.old_begin);
    add('-', before, change.old_begin, change.old_end);
    add('+', after, change.new_begin, change.new_end);
    next = change.old_end;
  }
  add(' ', before, next, next + trail);
  return text;
}

}  // namespace

std::string UnifiedDiff(std::string_view before, std::string_view after) {
  const Strings old_lines = Split(before, '\n');
  const Strings new_lines = Split(after, '\n');
  const std::vector<DiffRange> changes = LineMatcher(old_lines, new_lines).Changes();
  std::string text;
  std::size_t first = 0;
  for (std::size_t end = 1; end <= changes.size(); ++end) {
    const bool near_next = end < changes.size() &&
                           changes[end].old_begin - changes[end - 1].old_end <= 2 * kContextLines;
    if (near_next) continue;
    text += Hunk(std::span(changes).subspan(first, end - first), old_lines, new_lines);
    first = end;
  }
  return text;
}

}  // namespace arcsim::schema
