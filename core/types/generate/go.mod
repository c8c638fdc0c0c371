module arcsim/core/types/generate

go 1.19
