-- Sends the requests of a file in turn.
-- Each line is a method, a path, a token, a body and a cookie, split by tabs.
local requests, turn = {}, 0

function init(arguments)
  for line in io.lines(arguments[1]) do
    local method, path, token, body, cookie = line:match("^(.-)\t(.-)\t(.-)\t(.-)\t(.*)$")
    local headers = { Authorization = "Bearer " .. token, Cookie = cookie ~= "" and cookie or nil }
    requests[#requests + 1] = wrk.format(method, path, headers, body ~= "" and body or nil)
  end
end

function request()
  turn = turn % #requests + 1
  return requests[turn]
end

dofile(os.getenv("BENCH_FOLDER") .. "/summary.lua")
