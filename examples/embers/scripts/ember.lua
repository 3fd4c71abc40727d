-- Hovers until the player comes within reach, and then bursts into sparks.

local home, player

function start()
    home, player = self.position, scene.find("player")
end

function update()
    local time = scene.time() + home.x
    self.position = home + vec(0, 0.08 * math.sin(2 * time), 0)
    self.transform.rotation = rotation(1.5 * time)
    if (player.position + vec(0, 1.1, 0) - home):length() > 0.95 then return end

    local spark = scene.find("spark")
    for _ = 1, 24 do scene.spawn(spark, home) end
    scene.find("keeper"):send("found")
    self:remove()
end
