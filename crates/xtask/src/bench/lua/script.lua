-- Strings, floats, closures, errors and coroutines, with enough work to be timed.

local words = {}
for index = 1, 20000 do
  words[index] = ("%x:%5.2f"):format(index * 2654435761 % 65536, index / 7):reverse():upper()
end
table.sort(words)
local text = table.concat(words, " ")
print(#text, select(2, text:gsub("%d%.%d", "%0")), text:match("(%x+):(%x+)$"), text:find("FFF", 1, true))
print(utf8.char(955, 8364), string.unpack("<i3d", string.pack("<i3d", -70000, 0.1)))

local sum = 0.0
for index = 1, 400000 do
  sum = sum + math.sin(index) * math.sqrt(index) % 3.5 + index // 3 / 2 ^ (index % 9)
end
print(("%.10g %a"):format(sum, 1 / 3), 1e308 * 10, 0 / 0 ~= 0 / 0, math.floor(-2.5), tonumber("0x1.8p3"))
print(math.maxinteger + 1, math.mininteger // -1, -7 % 3, 1 << 63 >> 3, math.ult(1, -1), 2 ^ 53 | 0)

local function counter(step)
  local total = 0
  return function(...)
    total = total + step * select("#", ...)
    return total
  end
end
local function fibonacci(n) return n < 2 and n or fibonacci(n - 1) + fibonacci(n - 2) end
local count = counter(3)
for index = 1, 300000 do count(index, {}, nil) end
print(count(), fibonacci(29))

print(pcall(error, "plain", 0))
print(select(2, xpcall(function() return {} + 1 end, function(message) return message:match("attempt.*") end)))
local function endless() return 1 + endless() end
print(select(2, pcall(endless)):match("stack overflow"), select(2, load("x = = 1", "=chunk")))
print(pcall(function()
  local guard <close> = setmetatable({}, { __close = function(_, cause) print("closed", cause) end })
  error(42)
end))

local function permutations(items, size)
  if size <= 1 then return coroutine.yield(items) end
  for index = 1, size do
    items[size], items[index] = items[index], items[size]
    permutations(items, size - 1)
    items[size], items[index] = items[index], items[size]
  end
end
local checksum = 0
for items in coroutine.wrap(function() permutations({ 1, 2, 3, 4, 5, 6, 7, 8 }, 8) end) do
  checksum = checksum * 31 + items[1] * items[5] ~ checksum >> 7
end
print(checksum, coroutine.resume(coroutine.create(function() error("inside", 0) end)))
