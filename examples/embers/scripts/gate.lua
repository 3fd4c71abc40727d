-- Sinks into the terrace once it is told to.

local left_to_sink = 0

function receive(message)
    if message == "open" then left_to_sink = 3.85 end
end

function update(seconds)
    local step = math.min(left_to_sink, 1.5 * seconds)
    if step == 0 then return end
    left_to_sink = left_to_sink - step
    self.position = self.position - vec(0, step, 0)
end
