// A place is measured in screen heights: x from the middle of all monitors, y up from the far shore.
const float SHORE = 0.27;

vec2 placeOf(vec2 uv) {
    float x = iMonitorRect.x + uv.x * iMonitorRect.z - 0.5 * iDesktop.x;
    return vec2(x / iMonitorRect.w, uv.y - SHORE);
}

// Three numbers from 0 to 1 for a cell of a grid. Integers give every GPU the same ones.
vec3 dice(ivec2 cell) {
    uint n = uint(cell.x) * 0x9e3779b1u ^ uint(cell.y) * 0x7feb352du;
    n = (n ^ n >> 15) * 0x846ca68bu;
    n = (n ^ n >> 13) * 0x2c1b3c6du;
    return vec3(uvec3(n >> 22, n >> 12, n >> 2) & 1023u) / 1023.0;
}

float noise(float x, int row) {
    int cell = int(floor(x));
    return mix(dice(ivec2(cell, row)).x, dice(ivec2(cell + 1, row)).x, smoothstep(0.0, 1.0, fract(x)));
}

float noise(vec2 p) {
    int row = int(floor(p.y));
    return mix(noise(p.x, row), noise(p.x, row + 1), smoothstep(0.0, 1.0, fract(p.y)));
}

vec3 linear(vec3 display) { return pow(display, vec3(2.2)); }
