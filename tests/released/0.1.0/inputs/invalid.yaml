name: A misspelt step
steps:
  - instal: {chart: controller}
