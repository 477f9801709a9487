local COUNT <const> = 500
local balls = {}

local function move(ball)
    ball.x = ball.x + ball.dx
    ball.y = ball.y + ball.dy
    if ball.x < 0 or ball.x > 1000 then
        ball.dx = -ball.dx
        ball.bounces = ball.bounces + 1
    end
    if ball.y < 0 or ball.y > 1000 then
        ball.dy = -ball.dy
        ball.bounces = ball.bounces + 1
    end
end

for i = 0, COUNT - 1 do
    balls[i + 1] = { x = i, y = 2 * i, dx = i % 13 + 1, dy = i % 7 + 1, bounces = 0 }
end
for _ = 1, 3000 do
    for i = 1, COUNT do
        move(balls[i])
    end
end
local total = 0
for _, ball in ipairs(balls) do
    total = total + ball.x + ball.y + ball.bounces
end
return total
