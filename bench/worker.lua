-- Sees workers through from dispatch to outcome, as many at once as there are connections.
-- The file is that of requests.lua, and its one line is the dispatch.
-- A reply repeats its request's id, which tells whose turn is next.
local dispatch, orchestrator
local ready, workers, count = {}, {}, 0

local steps = {
  { "PUT", "/status", '{"status":"active"}' },
  { "GET", "/catalog" },
  { "POST", "/skills/kit-0/load" },
  { "POST", "/skills/kit-1/load" },
  { "POST", "/skills/kit-2/load" },
  { "PUT", "/status", '{"status":"completed"}' },
  { "PUT", "/outcome", '{"success":true,"scores":{"cost":1.5}}' },
}

function init(arguments)
  local method, path, token, body = io.lines(arguments[1])():match("^(.-)\t(.-)\t(.-)\t(.-)\t")
  orchestrator = token
  dispatch = wrk.format(method, path, { Authorization = "Bearer " .. token }, body)
end

function request()
  local worker = table.remove(ready)
  if not worker then
    return dispatch
  end
  local method, route, body = unpack(steps[worker.step])
  local headers = {
    Authorization = "Bearer " .. (body and orchestrator or worker.token),
    ["X-Request-Id"] = worker.name,
  }
  return wrk.format(method, worker.path .. route, headers, body)
end

function response(status, headers, body)
  local worker = workers[headers["x-request-id"]]
  if status == 201 then
    count = count + 1
    worker = {
      name = "worker-" .. count,
      path = "/v1/delegations/" .. body:match('"id":"(.-)"'),
      token = body:match('"token":"(.-)"'),
      step = 0,
    }
    workers[worker.name] = worker
  end
  if worker and worker.step < #steps then
    worker.step = worker.step + 1
    ready[#ready + 1] = worker
  elseif worker then
    workers[worker.name] = nil
  end
end

dofile(os.getenv("BENCH_FOLDER") .. "/summary.lua")
