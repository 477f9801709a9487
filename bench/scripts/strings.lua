local total, line = 0, ""
for i = 1, 300000 do
    local key = "unit_" .. i % 5000 .. "_" .. i % 16
    if key:sub(6, 7) == "42" or key == "unit_7_7" then
        total = total + 1000
    end
    line = line .. key
    if #line > 200 then
        total = total + #line
        line = ""
    end
end
return total
