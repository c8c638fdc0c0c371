arcsim_library(core_types
  SOURCES crd_schema.cc merge_list.cc protobuf.cc protobuf_wire.cc round_trip.cc scalars.cc
    strategic_patch.cc three_way.cc type.cc
  USES core_kube
  TESTS crd_schema_test.cc protobuf_test.cc protobuf_wire_test.cc round_trip_test.cc
    strategic_patch_test.cc three_way_test.cc type_test.cc)
arcsim_embed(core_types arcsim::types::TableText table.txt)
