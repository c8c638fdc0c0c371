#include "core/types/protobuf.h"

#include <gmock/gmock.h>

#include "core/kube/testing.h"
#include "core/types/protobuf_wire.h"

namespace arcsim::types {
namespace {

std::string Bytes(std::uint32_t number, const std::string& bytes) {
  return EncodeBytesField(number, bytes);
}

std::string Varint(std::uint32_t number, std::int64_t value) {
  std::string field;
  AppendVarint(field, number << 3U);
  AppendVarint(field, value);
  return field;
}

std::string Envelope(const std::string& api_version, const std::string& kind,
                     const std::string& message) {
  return std::string("k8s\0", 4) + Bytes(1, Bytes(1, api_version) + Bytes(2, kind)) +
         Bytes(2, message);
}

std::string EncodedPod() {
  const std::string metadata = Bytes(1, "a") + Bytes(2, "") + Bytes(8, Varint(1, 86'400)) +
                               Bytes(11, Bytes(1, "app") + Bytes(2, "x"));
  const std::string limits = Bytes(1, Bytes(1, "cpu") + Bytes(2, Bytes(1, "500m")));
  const std::string probe = Bytes(1, Bytes(3, Bytes(1, Varint(1, 1) + Bytes(3, "http"))));
  const std::string container = Bytes(1, "main") + Bytes(4, "-a") + Bytes(4, "-b") +
                                Bytes(8, limits) + Bytes(10, probe) + Varint(999, 1);
  return Envelope("v1", "Pod", Bytes(1, metadata) + Bytes(2, Bytes(2, container) + Varint(25, -1)));
}

TEST(ProtobufTest, GivesTheJsonThatTheClientWouldHaveSent) {
  EXPECT_EQ(*DecodeProtobuf(EncodedPod()), kube::Yaml(R"(
    apiVersion: v1
    kind: Pod
    metadata: {name: a, creationTimestamp: "1970-01-02T00:00:00Z", labels: {app: x}}
    spec:
      priority: -1
      containers:
        - name: main
          args: [-a, -b]
          resources: {limits: {cpu: 500m}}
          livenessProbe: {tcpSocket: {port: http}}
    status: {})"));
}

TEST(ProtobufTest, KeepsZerosBehindPointers) {
  EXPECT_EQ(*DecodeProtobuf(Envelope("apps/v1", "DeleteOptions", Varint(1, 0))),
            kube::Yaml("{apiVersion: apps/v1, kind: DeleteOptions, gracePeriodSeconds: 0}"));
}

TEST(ProtobufTest, ReadsBytesMicrosecondsAndWrappedLists) {
  const auto decode = [](const char* api_version, const char* kind, const std::string& message) {
    return *DecodeProtobuf(Envelope(api_version, kind, message));
  };
  EXPECT_EQ(Text(decode("v1", "Secret", Bytes(2, Bytes(1, "k") + Bytes(2, "\xff"))), "data", "k"),
            "/w==");
  const std::string renewed = Bytes(2, Bytes(4, Varint(1, 1) + Varint(2, 2000)));
  EXPECT_EQ(Text(decode("coordination.k8s.io/v1", "Lease", renewed), "spec", "renewTime"),
            "1970-01-01T00:00:01.000002Z");
  const std::string extra =
      Bytes(2, Bytes(5, Bytes(1, "k") + Bytes(2, Bytes(1, "a") + Bytes(1, "b"))));
  EXPECT_EQ(At(decode("authorization.k8s.io/v1", "SubjectAccessReview", extra), "spec", "extra"),
            kube::Yaml("k: [a, b]"));
}

Result<Json> DecodeCrdWithSchema(const std::string& schema) {
  return DecodeProtobuf(Envelope("apiextensions.k8s.io/v1", "CustomResourceDefinition",
                                 Bytes(2, Bytes(7, Bytes(4, Bytes(1, schema))))));
}

TEST(ProtobufTest, ReadsACrdsSchema) {
  const Result<Json> crd = DecodeCrdWithSchema(Bytes(8, Bytes(1, "[1]")) + Bytes(30, Varint(1, 1)) +
                                               Bytes(24, Bytes(1, Bytes(5, "string"))));
  EXPECT_EQ(At(Items(*crd, "spec", "versions").at(0), "schema", "openAPIV3Schema"),
            kube::Yaml("{default: [1], additionalProperties: true, items: {type: string}}"));
}

TEST(ProtobufTest, RefusesWhatIsTooDeepOrUnknown) {
  std::string schema;
  for (int i = 0; i < 1000; ++i) schema = Bytes(28, schema);
  EXPECT_THAT(DecodeCrdWithSchema(schema).status().message(), ::testing::HasSubstr("too deeply"));
  EXPECT_EQ(DecodeProtobuf(Envelope("v1", "Sprocket", "")).status().code(), 400);
  EXPECT_EQ(DecodeProtobuf(Envelope("v1", "Pod", Varint(1, 1))).status().code(), 400);
  EXPECT_EQ(DecodeProtobuf("{}").status().code(), 400);
}

TEST(ProtobufTest, DamagedBytesGiveAnObjectOrABadRequest) {
  EXPECT_TRUE(rc::check([](char noise) {
    std::string body = EncodedPod();
    body[kube::PickBelow(static_cast<int>(body.size()))] = noise;
    body.resize(body.size() - kube::PickBelow(2));
    const Result<Json> decoded = DecodeProtobuf(body);
    RC_ASSERT((decoded.ok() ? !Dump(*decoded).empty() : decoded.status().code() == 400));
  }));
}

}  // namespace
}  // namespace arcsim::types
