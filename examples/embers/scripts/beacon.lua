-- The goal. It lights when the player reaches it, and the game ends soon after.

local player, spark, lit_at

function start()
    player, spark = scene.find("player"), scene.find("spark")
end

local function light()
    lit_at = scene.time()
    game.set("lit", true)
    self.overrides["material/glow/emission"] = { 4, 2.4, 0.3 }
    local lamp = scene.spawn(nil, self.position + vec(0, 1.6, 0.3))
    lamp.light = { colour = { 1, 0.6, 0.25 }, intensity = 25 }
    print(("the beacon is lit after %.1f s"):format(lit_at))
end

function fixed_update()
    if lit_at then scene.spawn(spark, self.position + vec(0, 0.4, 0)) end
end

function update()
    self.transform.rotation = rotation(scene.time() * (lit_at and 3 or 0.4))
    if not lit_at then
        if (player.position - self.position):length() < 2.6 then light() end
        return
    end
    game.text("The beacon is lit", 0.5, 0.15, { size = 0.09, colour = { 1, 0.9, 0.7 } })
    game.text(("%.1f seconds"):format(lit_at), 0.5, 0.27)
    if scene.time() > lit_at + 5 then game.quit() end
end
