// Runs the Lua script in the first argument, or else that on standard input.

#include <stdio.h>

#include "lauxlib.h"
#include "lualib.h"

int main(int count, char **arguments) {
  lua_State *state = luaL_newstate();
  luaL_openlibs(state);
  if (luaL_dofile(state, arguments[1])) {
    fprintf(stderr, "%s\n", lua_tostring(state, -1));
    return 1;
  }
  lua_close(state);
}
