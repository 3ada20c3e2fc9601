-- The last line that wrk prints, which tools.py reads.
function done(summary, latency)
  local errors = summary.errors
  local failed = errors.connect + errors.read + errors.write + errors.status + errors.timeout
  print(
    summary.requests, summary.duration, failed,
    latency:percentile(50), latency:percentile(99), latency.max
  )
end
