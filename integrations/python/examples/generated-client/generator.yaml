# The generator does not know the media type of the OpenTelemetry routes. To it, they take bytes.
content_type_overrides:
  application/x-protobuf: application/octet-stream
