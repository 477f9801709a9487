local LIMIT <const> = 100000
local SIDE <const> = 160
local composite, left, right = {}, {}, {}

local function count_primes()
    local composite, count = composite, 0
    for i = 1, LIMIT do
        composite[i] = false
    end
    for i = 2, LIMIT do
        if not composite[i] then
            count = count + 1
            for j = 2 * i, LIMIT, i do
                composite[j] = true
            end
        end
    end
    return count
end

local total = 0
for _ = 1, 20 do
    total = total + count_primes()
end
for i = 1, SIDE do
    left[i], right[i] = {}, {}
    for j = 1, SIDE do
        left[i][j] = (i + j - 2) % 7
        right[i][j] = ((i - 1) * (j - 1)) % 5
    end
end
for i = 1, SIDE do
    local row = left[i]
    for j = 1, SIDE do
        local sum = 0
        for k = 1, SIDE do
            sum = sum + row[k] * right[k][j]
        end
        total = total + sum
    end
end
return total
