-- What a script can use. Each line that begins with three hyphens is a row of docs/scripting.md.
-- The host knows an entity by a number, and takes only plain values.

local host, Vec, body, seed = ...
local next, rawget, setmetatable, type, sqrt = next, rawget, setmetatable, type, math.sqrt

local function refuse(message) error(message, 0) end

math.randomseed(seed)
local reseed = math.randomseed
function math.randomseed(first, second) reseed(first or seed, second or 0) end
dofile, loadfile, load, collectgarbage, warn, string.dump = nil, nil, nil, nil, nil, nil
Vec.__metatable = "vec"

-- A finaliser would run at any moment, unwatched.
function _G.setmetatable(object, meta)
    if type(meta) == "table" and rawget(meta, "__gc") ~= nil then refuse("__gc can't be used") end
    return setmetatable(object, meta)
end

local Entity, methods = { __metatable = "entity" }, {}
local entities = setmetatable({}, { __mode = "v" })
local numbers = setmetatable({}, { __mode = "k" })

local function wrap(number)
    if not number then return nil end
    number = math.tointeger(number)
    local entity = entities[number]
    if not entity then
        entity = setmetatable({}, Entity)
        entities[number], numbers[entity] = entity, number
    end
    return entity
end

local function wrap_all(list)
    local all = {}
    for i = 1, #list do all[i] = wrap(list[i]) end
    return all
end

local function unwrap(entity) return numbers[entity] or refuse("expected an entity; a method is called with a colon") end

-- Lua's own order of keys changes from run to run, and a replay must not.
local function comes_before(a, b)
    local kind, other = numbers[a] and "entity" or type(a), numbers[b] and "entity" or type(b)
    if kind ~= other then return kind < other end
    if kind == "number" or kind == "string" then return a < b end
    if kind == "entity" then return numbers[a] < numbers[b] end
    return tostring(a) < tostring(b)
end

function _G.next(object, after)
    local found
    for key in next, object do
        if (after == nil or comes_before(after, key)) and (found == nil or comes_before(key, found)) then found = key end
    end
    if found ~= nil then return found, rawget(object, found) end
    return nil
end

local plain_pairs = pairs
function pairs(object)
    local step, state, first = plain_pairs(object)
    if step ~= next then return step, state, first end
    local keys, place = {}, 0
    for key in next, object do keys[#keys + 1] = key end
    table.sort(keys, comes_before)
    return function()
        repeat place = place + 1 until keys[place] == nil or rawget(object, keys[place]) ~= nil
        if keys[place] ~= nil then return keys[place], rawget(object, keys[place]) end
    end
end

--- Vectors
--- `vec(x, y, z)` | Two to four numbers, read as `.x`, `.y`, `.z` and `.w`. It can't be changed. A field also takes a list such as `{1, 2, 3}`.
--- `a + b`, `a - b`, `a * b`, `a / b`, `-a`, `a == b` | Number by number. Either may be one number.
--- `a:length()`, `a:unit()`, `a:dot(b)`, `a:cross(b)` | The unit of a zero vector is zero.
--- `rotation(yaw, pitch, roll)` | A quaternion: radians about Y, then about the turned X, then Z.
--- `q:turn(v)` | A vector of three turned by the quaternion, or a quaternion followed by it.
local axes, vec_methods = { x = 1, y = 2, z = 3, w = 4 }, {}

function vec(...) return setmetatable({ ... }, Vec) end
local vec = vec

function Vec.__index(v, key) return vec_methods[key] or rawget(v, axes[key] or 0) end
function Vec.__newindex() refuse("a vec can't be changed; make a new one with vec()") end
function Vec.__unm(v) return v * -1 end
function Vec.__tostring(v) return "(" .. table.concat(v, ", ") .. ")" end
function Vec.__eq(a, b) return #a == #b and a[1] == b[1] and a[2] == b[2] and a[3] == b[3] and a[4] == b[4] end

for name, combine in next, {
    __add = function(a, b) return a + b end,
    __sub = function(a, b) return a - b end,
    __mul = function(a, b) return a * b end,
    __div = function(a, b) return a / b end,
} do
    Vec[name] = function(a, b)
        local first, second, result = type(a) == "number" and a, type(b) == "number" and b, {}
        if not first and not second and #a ~= #b then refuse("these vecs differ in length") end
        for i = 1, first and #b or #a do result[i] = combine(first or a[i], second or b[i]) end
        return setmetatable(result, Vec)
    end
end

function vec_methods.dot(a, b)
    local sum = 0
    for i = 1, #a do sum = sum + a[i] * b[i] end
    return sum
end

function vec_methods.length(v) return sqrt(v:dot(v)) end
function vec_methods.unit(v) return v:length() > 0 and v / v:length() or v end

function vec_methods.cross(a, b)
    return vec(a[2] * b[3] - a[3] * b[2], a[3] * b[1] - a[1] * b[3], a[1] * b[2] - a[2] * b[1])
end

function vec_methods.turn(q, v)
    local axis, other = vec(q[1], q[2], q[3]), vec(v[1], v[2], v[3])
    if #v == 3 then return other + 2 * axis:cross(axis:cross(other) + q[4] * other) end
    local part = q[4] * other + v[4] * axis + axis:cross(other)
    return vec(part[1], part[2], part[3], q[4] * v[4] - axis:dot(other))
end

function rotation(yaw, pitch, roll)
    local sin, cos = math.sin, math.cos
    yaw, pitch, roll = yaw / 2, (pitch or 0) / 2, (roll or 0) / 2
    return vec(0, sin(yaw), 0, cos(yaw)):turn(vec(sin(pitch), 0, 0, cos(pitch))):turn(vec(0, 0, sin(roll), cos(roll)))
end

--- Entities
--- `self` | The entity that has this script.
--- `e.name`, `e.hidden`, `e.parent` | These can be set. An entity with no parent has `nil`.
--- `e.position`, `e.forward` | In the world. The first can be set, and the second is its -Z.
--- `e.exists` | False once it has been removed. All else is then an error.
--- `e.COMPONENT` | That [component](components.md), or `nil`. Setting it to a table of fields replaces it, and `nil` removes it.
--- `e.COMPONENT.FIELD` | Any field can be read and set, as in `self.light.intensity = 40`.
local function component_of(number, kind)
    return setmetatable({}, {
        __index = function(_, field) return host.field(number, kind, field) end,
        __newindex = function(_, field, value) host.set_field(number, kind, field, value) end,
        __metatable = kind,
    })
end

local properties = { name = true, hidden = true, position = true, forward = true, exists = true }

function Entity.__index(entity, key)
    local number = numbers[entity]
    if methods[key] then return methods[key] end
    if properties[key] then return host[key](number) end
    if key == "parent" then return wrap(host.parent(number)) end
    return host.has(number, key) and component_of(number, key) or nil
end

function Entity.__newindex(entity, key, value)
    local number = numbers[entity]
    if key == "parent" then return host.set_parent(number, value and unwrap(value)) end
    if properties[key] then return (host["set_" .. key] or refuse(key .. " can't be set"))(number, value) end
    if value == nil then return host.remove_component(number, key) end
    if type(value) ~= "table" or getmetatable(value) ~= nil then refuse("a component is set to a table of fields, or to nil") end
    local fields = {}
    for field, each in next, value do
        fields[#fields + 1] = field
        fields[#fields + 1] = each
    end
    host.set_component(number, key, table.unpack(fields))
end

function Entity.__tostring(entity) return entity.exists and entity.name or "a removed entity" end

--- `e:children()` | A list of them.
function methods.children(entity) return wrap_all(host.children(unwrap(entity))) end

--- `e:look_at(point)` | Turns its -Z toward a point in the world.
function methods.look_at(entity, point) host.look_at(unwrap(entity), point) end

--- `e:play(animation, {fade = 0, speed = 1, loop = true})` | Starts one of its model's animations, which takes over in `fade` seconds. It gives its length.
function methods.play(entity, animation, how)
    how = how or {}
    return host.play(unwrap(entity), tostring(animation or ""), how.fade or 0, how.speed or 1, how.loop ~= false)
end

--- `e:send(message, value)` | Its script's `receive` gets these at the end of the frame.
function methods.send(entity, message, value) host.send(unwrap(entity), message, value) end

--- `e:use_camera()` | The game is seen through its camera from now on.
function methods.use_camera(entity) host.use_camera(unwrap(entity)) end

--- `e:remove()` | With all under it.
function methods.remove(entity) host.remove(unwrap(entity)) end

--- The scene
scene = { time = host.time }

--- `scene.find(name)`, `scene.find_all(name)` | The first entity with that name or id, or `nil`; a list of all.
function scene.find(name) return wrap(host.find_all(name)[1]) end
function scene.find_all(name) return wrap_all(host.find_all(name)) end

--- `scene.spawn(original, position)` | A copy of an entity and all under it, which is not hidden. With no original, an empty entity.
function scene.spawn(original, position) return wrap(host.spawn(original and unwrap(original), position)) end

--- `scene.cast(origin, direction, reach, ignored)` | `nil`, or the `entity`, `point`, `normal` and `distance` of the first solid thing that a ray meets, where things stood as this step began. It passes through `ignored` and all under that.
function scene.cast(origin, direction, reach, ignored)
    local number, point, normal, distance = host.cast(origin, direction, reach or 1e15, ignored and unwrap(ignored))
    return number and { entity = wrap(number), point = point, normal = normal, distance = distance }
end
--- `scene.time()` | Seconds of play.

--- Input
--- `input.down(button)`, `input.pressed(button)`, `input.released(button)` | Whether it is held, or has changed in this frame. A key is named by its place on a US keyboard: `w`, `1`, `space`, `return`, `left`, `left_shift`, `f1`. The rest are `mouse_left`, `mouse_middle`, `mouse_right`, `pad_a`, `pad_b`, `pad_x`, `pad_y`, `pad_back`, `pad_leftshoulder`, `pad_leftstick`, `pad_dpup` and so on.
--- `input.mouse()`, `input.wheel()` | Their steps in this frame: pixels to the right and down, and notches.
--- `input.pointer()` | From 0 to 1 across and down the window.
--- `input.axis(name)` | Of a gamepad, up to 1: `left_x`, `left_y`, `right_x`, `right_y`, `left_trigger` or `right_trigger`.
input = {}
for _, name in next, { "down", "pressed", "released", "mouse", "wheel", "pointer", "axis" } do input[name] = host[name] end

--- The game
game = { get = host.get, set = host.set, quit = host.quit }

--- `game.text(text, x, y, {size = 0.04, colour = {1, 1, 1, 1}})` | Shows it in this frame. `x` and `y` run from 0 to 1 across and down, and align it too, so 0.5 centres it. `size` is a share of the height.
function game.text(text, x, y, how)
    how = how or {}
    local colour = how.colour or { 1, 1, 1 }
    host.text(tostring(text), { x or 0.5, y or 0.5 }, how.size or 0.04, { colour[1], colour[2], colour[3], colour[4] or 1 })
end

--- `game.quality`, `game.frame_cap` | These can be set, as in `game.quality = "low"`.
setmetatable(game, {
    __index = function(_, key) return host.setting(key) end,
    __newindex = function(_, key, value) host.set_setting(key, value) end,
})
--- `game.set(key, value)`, `game.get(key)` | Values that all scripts share: numbers, vecs, text, true and false.
--- `game.quit(status)` | Ends the game after this frame, with that exit status or 0.

--- `print(...)` | Writes a line to standard output.
function print(...)
    local parts = table.pack(...)
    for i = 1, parts.n do parts[i] = tostring(parts[i]) end
    host.print(table.concat(parts, "\t"))
end

local driver, globals, shared = {}, {}, { __index = _G }

function driver.add(number)
    globals[number] = setmetatable({ self = wrap(number) }, shared)
    body(globals[number])
end

function driver.remove(number) globals[number] = nil end

function driver.call(number, name, ...)
    local callback = rawget(globals[number], name)
    if callback then callback(...) end
end

return driver
