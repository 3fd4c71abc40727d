-- Flies, bounces and shrinks away.

local velocity = vec(math.random() - 0.5, math.random(), math.random() - 0.5) * vec(5, 4, 5)
local life = 0.8 + math.random()

function fixed_update(seconds)
    life = life - seconds
    if life <= 0 then return self:remove() end
    velocity = velocity - vec(0, 6 * seconds, 0)
    local hit = scene.cast(self.position, velocity, 2 * velocity:length() * seconds)
    if hit then velocity = (velocity - 2 * velocity:dot(hit.normal) * hit.normal) * 0.5 end
    self.position = self.position + velocity * seconds
    self.transform.scale = math.min(life, 1)
end
