// Runs a script that reaches Lua's compiler, collector, coroutines, errors and libraries.

#include <stdio.h>

#include "lauxlib.h"
#include "lualib.h"

#define TEXT(...) #__VA_ARGS__

static const char script[] = TEXT(
    local function fib(n) if n < 2 then return n end return fib(n - 1) + fib(n - 2) end
    print(fib(22), 7 % -3, -7.5 % 2, 2 ^ 0.5, math.maxinteger + 1, 1 << 62, 5 ~ 3, 1e308 * 10)

    local numbers, seed = {}, 1
    for i = 1, 5000 do seed = seed * 48271 % 2147483647 numbers[i] = seed % 1000 end
    table.sort(numbers, function(a, b) return a > b end)
    print(table.concat(numbers, ",", 2500, 2510), table.unpack(numbers, 1, 3))

    print(("%5.2f %q %x %a %-6s|"):format(math.pi, "a\n", 255, 0.1, "ab"), tonumber("0x1p4"))
    print(("the quick brown fox"):gsub("(%w)(%w*)", function(a, b) return a:upper() .. b end))
    print(string.unpack("<i3dz", string.pack("<i3dz", -5, 1.5, "end")), utf8.char(228, 8364))

    local squares = coroutine.wrap(function() for i = 1, 3 do coroutine.yield(i * i) end end)
    print(squares(), squares(), squares())
    print(pcall(error, "raised", 0))
    print(pcall(function() local absent; return absent.field end))
    print(load("return 1 +"))

    local vector = {}
    vector.__add = function(a, b) return setmetatable({x = a.x + b.x}, vector) end
    vector.__tostring = function(v) return "<" .. v.x .. ">" end
    print(setmetatable({x = 1}, vector) + setmetatable({x = 2.5}, vector))
    do local guard <close> = setmetatable({}, {__close = function() print("closed") end}) end

    local collected = 0
    for i = 1, 20000 do setmetatable({i}, {__gc = function() collected = collected + 1 end}) end
    collectgarbage()
    print(collected, load(string.dump(function(a) return a * 3 end))(14))
);

int main(void) {
    lua_State *state = luaL_newstate();
    luaL_openlibs(state);
    int status = luaL_dostring(state, script);
    if (status != LUA_OK)
        fprintf(stderr, "%s\n", lua_tostring(state, -1));
    lua_close(state);
    return status;
}
