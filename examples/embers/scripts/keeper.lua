-- Counts the embers, tells the player what to do, and opens the gate.

local total, found = 0, 0

function start()
    total = #scene.find_all("ember")
end

function receive(message)
    if message ~= "found" then return end
    found = found + 1
    print(("ember %d of %d"):format(found, total))
    if found == total then scene.find("gate"):send("open") end
end

function update()
    if game.get("lit") then return end
    game.text(("Embers  %d / %d"):format(found, total), 0.02, 0.03, { size = 0.05, colour = { 1, 0.85, 0.6 } })
    if found == total then
        game.text("The gate is open. Light the beacon.", 0.5, 0.92)
    elseif scene.time() < 8 then
        game.text("Gather the embers. W A S D walk, the mouse looks, Space jumps, Esc pauses.", 0.5, 0.92, { size = 0.035 })
    end
end
