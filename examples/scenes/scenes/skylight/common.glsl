// A place is measured in screen heights: x from the middle of the screen, y up from the horizon.
// Colours are mixed as they are shown, like paint.
const float HORIZON = 0.32;

vec2 placeOf(vec2 at) { return vec2(at.x - 0.5 * iResolution.x, at.y) / iResolution.y - vec2(0.0, HORIZON); }

// The texels of iBuffer_air. See air.frag.
const int TRAVEL = 0, CLOUD = 1, FALL = 2;

vec4 air(int texel) { return texelFetch(iBuffer_air, ivec2(texel, 0), 0); }

bool forecast() { return iWeatherMore.z > 0.5; }

// The view faces the equator, with a bearing's part to the east or west drawn across the screen.
vec2 towards(float bearing) {
    return vec2(-sin(radians(bearing)), -cos(radians(bearing))) * (iLocation.x < 0.0 ? -1.0 : 1.0);
}

vec2 sunPlace() {
    float across = 0.36 * iResolution.x / iResolution.y * towards(iSun.y).x;
    return vec2(across, 0.05 + 0.56 * sin(radians(iSun.x)));
}

// One of four colours by the sun's height, or a blend of two.
vec3 byHour(vec3 night, vec3 dusk, vec3 sunset, vec3 day) {
    vec3 low = mix(mix(night, dusk, smoothstep(-16.0, -5.0, iSun.x)), sunset, smoothstep(-6.0, 1.0, iSun.x));
    return mix(low, day, smoothstep(1.0, 17.0, iSun.x));
}

// Three numbers from 0 to 1 for a cell of a grid. Integers give every GPU the same ones.
vec3 dice(ivec2 cell) {
    uint n = uint(cell.x) * 0x9e3779b1u ^ uint(cell.y) * 0x7feb352du;
    n = (n ^ n >> 15) * 0x846ca68bu;
    n = (n ^ n >> 13) * 0x2c1b3c6du;
    return vec3(ivec3(uvec3(n >> 22, n >> 12, n >> 2) & 1023u)) / 1023.0;
}

float noise(float x, int row) {
    int cell = int(floor(x));
    return mix(dice(ivec2(cell, row)).x, dice(ivec2(cell + 1, row)).x, smoothstep(0.0, 1.0, fract(x)));
}
