../../openapi/openapi.json:
  # The probes take no token and no input, so a client cannot call them wrongly.
  operation-4xx-response:
    - '#/paths/~1healthz/get/responses'
    - '#/paths/~1readyz/get/responses'
