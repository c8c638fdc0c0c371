#pragma once

#include <string_view>

#include "fakes/schema/field.h"

namespace arcsim::schema {

inline constexpr std::string_view kMirrorAnnotation = "kubernetes.io/config.mirror";

// `pod_name` is empty for a template.
void CheckPodSpec(Field spec, std::string_view pod_name);
// Checks the annotations that mean something on a pod.
void CheckPodAnnotations(Field annotations, Field spec);
void CheckPodTemplate(Field pod_template);

}  // namespace arcsim::schema
