#include "core/types/type.h"

#include <gmock/gmock.h>

namespace arcsim::types {
namespace {

TEST(TypeTest, FindsKindsByVersion) {
  EXPECT_EQ(FindKind("v1", "Event")->full_name, "io.k8s.api.core.v1.Event");
  EXPECT_EQ(FindKind("events.k8s.io/v1", "Event")->full_name, "io.k8s.api.events.v1.Event");
  EXPECT_EQ(FindKind("apps/v1", "DeleteOptions"), &Named("meta.v1.DeleteOptions"));
  EXPECT_EQ(FindKind("v1", "Deployment"), nullptr);
  EXPECT_EQ(FindKind("v1", "Container"), nullptr);
}

TEST(TypeTest, AFieldCarriesItsTagsAndMarkers) {
  const Field& ports = *Named("core.v1.Container").Find("ports");
  EXPECT_EQ(ports.number, 6);
  EXPECT_EQ(ports.type->go_name, "[]v1.ContainerPort");
  EXPECT_EQ(ports.merge_key, "containerPort");
  EXPECT_THAT(ports.list_keys, ::testing::ElementsAre("containerPort", "protocol"));
  EXPECT_TRUE(ports.patch_merge && ports.omit_empty && !ports.required);
}

TEST(TypeTest, InlineStructsLendTheirFields) {
  EXPECT_NE(Named("core.v1.Volume").Find("emptyDir"), nullptr);
  EXPECT_NE(Named("core.v1.Pod").Find("apiVersion"), nullptr);
  EXPECT_EQ(Named("core.v1.Volume").Find("emptydir"), nullptr);
}

}  // namespace
}  // namespace arcsim::types
