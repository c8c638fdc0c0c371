#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/input/node.h"

// Helpers for other tools' files, in which most keys are optional and null means absent.
namespace arcsim::setup {

using sim::Node;
using KeyPath = std::initializer_list<std::string_view>;

// The value at a path of keys, unless it is missing or null.
std::optional<Node> NodeAt(const Node& node, KeyPath path);
// The items of the list there. Throws InputError if it is something else.
std::vector<Node> ItemsAt(const Node& node, KeyPath path);

// The same for a file that may be another application's, whose mistakes are not ours to report.
std::vector<Node> AnyItemsAt(const Node& node, KeyPath path);

// A scalar as text, since a version or a name may look like a number. Anything else is "".
std::string ScalarText(const Json& value);

// A node for a value that arcsim made, all of which stands at one place.
Node NodeOf(Json value, const Location& location);
// A node for a changed copy of `original`. Its parts keep the lines that they had there.
Node ChangedNode(const Node& original, Json changed);

}  // namespace arcsim::setup
