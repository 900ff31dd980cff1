telemetry: off
apis:
  rottesmell:
    root: openapi.yaml
extends:
  - recommended
rules:
  operation-operationId: error
  no-invalid-media-type-examples: error
  no-invalid-parameter-examples: error
  no-invalid-schema-examples: error
  # Everyone runs their own server, so the one address we can give is localhost.
  no-server-example.com: off
  # It does not follow `x-oai-itemSchema`, the one reference to ExportLine.
  no-unused-components: off
