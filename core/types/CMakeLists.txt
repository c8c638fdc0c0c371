arcsim_library(core_types
  SOURCES crd_schema.cc merge_list.cc protobuf.cc round_trip.cc scalars.cc strategic_patch.cc
    three_way.cc type.cc
  USES core_kube)
arcsim_embed(core_types arcsim::types::TableText table.txt)
