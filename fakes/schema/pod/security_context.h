#pragma once

#include <string_view>

#include "fakes/schema/field.h"

namespace arcsim::schema {

// Annotations that security contexts have replaced. A container's name follows each prefix.
inline constexpr std::string_view kAppArmorPrefix =
    "container.apparmor.security.beta.kubernetes.io/";
inline constexpr std::string_view kSeccompPrefix =
    "container.seccomp.security.alpha.kubernetes.io/";
inline constexpr std::string_view kPodSeccomp = "seccomp.security.alpha.kubernetes.io/pod";

// The seccomp or AppArmor profile that such an annotation names, or null.
Json AnnotatedProfile(std::string_view annotation);

void CheckContainerSecurity(Field context, const Json& spec);
void CheckPodSecurityContext(Field spec);
// Checks what sharing the host's namespaces, or not sharing its users, demands.
void CheckHostSharing(Field spec);
// Checks that the pod sets nothing that its operating system lacks.
void CheckOperatingSystem(Field spec);
void CheckProfileAnnotations(Field annotations, Field spec);

}  // namespace arcsim::schema
