// Three numbers from 0 to 1 for a cell of a grid. Integers give every GPU the same ones.
vec3 dice(ivec2 cell) {
    uint n = uint(cell.x) * 0x9e3779b1u ^ uint(cell.y) * 0x7feb352du;
    n = (n ^ n >> 15) * 0x846ca68bu;
    n = (n ^ n >> 13) * 0x2c1b3c6du;
    return vec3(ivec3(uvec3(n >> 22, n >> 12, n >> 2) & 1023u)) / 1023.0;
}

// A glyph's slot, as a part of its cell in iFont. Half-width letters leave most of a cell empty.
const vec2 SLOT = vec2(0.56, 0.78);

// The side of the nearest layer's cells, in logical pixels. It is the same on every monitor.
float nearest() { return 0.062 * u_size * min(iDesktop.x, iDesktop.y); }

// Where a pixel is in a layer's grid: columns from the left of all monitors, and rows down.
vec2 gridOf(vec2 at, float scale) {
    vec2 desk = iMonitorRect.xy + iMonitorRect.zw * at / iResolution.xy;
    return vec2(desk.x, iDesktop.y - desk.y) / (SLOT * nearest() * scale);
}

// The stream that last passed this row of a column.
// x: how many rows further its head has fallen. y: its length. z: its brightness, or 0 for none.
vec3 stream(int column, float row, int layer, float share) {
    vec3 lane = dice(ivec2(column, layer + 8 * int(4096.0 * iSeed)));
    float spacing = 24.0 + 22.0 * lane.x;
    float fallen = (3.0 + 5.0 * lane.y) * u_speed * iTime + 900.0 * lane.z - row;
    float number = floor(fallen / spacing);
    vec3 drop = dice(ivec2(column * 8 + layer, number));
    float lit = step(drop.x, share * u_density) * (0.65 + 0.35 * drop.z);
    return vec3(fallen - number * spacing, spacing * (0.35 + 0.4 * drop.y), lit);
}

// The light of one layer. x: of its trails. y: of its heads. z: how much it hides of those behind.
vec3 glyphs(vec2 at, int layer, float scale, float share) {
    vec2 grid = gridOf(at, scale);
    ivec2 slot = ivec2(floor(grid));
    vec3 s = stream(slot.x, float(slot.y), layer, share);
    float left = max(1.0 - s.x / s.y, 0.0) * s.z;
    if (left == 0.0) return vec3(0.0);

    // Each glyph turns into another at its own pace, most of them seldom. 144 to 188 are the letters.
    vec3 own = dice(slot + ivec2(0, 1000 * layer));
    int turn = int(iTime * u_speed * (0.08 + 1.5 * own.x * own.x * own.x) + own.y);
    int code = 144 + int(44.99 * dice(slot * ivec2(7, 131) + turn).x);
    vec2 inCell = vec2(0.5, 0.52) + (fract(grid) - 0.5) * vec2(SLOT.x, -SLOT.y);
    float field = textureLod(iFont, (vec2(code & 15, 15 - (code >> 4)) + inCell) / 16.0, 0.0).r;

    // The field changes by 4 over a cell. fwidth would jump between slots and draw their borders.
    float pixel = 4.0 * iMonitorRect.w / (iResolution.y * nearest() * scale);
    float head = 1.0 - smoothstep(0.8, 2.6, s.x);
    float covered = clamp((field - 0.5 + 0.025 * head) / clamp(1.2 * pixel, 0.014, 0.8) + 0.5, 0.0, 1.0);
    vec2 light = covered * vec2(left * (0.7 + 0.4 * own.z) * (1.0 - head), head * (0.4 + 0.6 * s.z));
    float behind = s.x - fract(grid.y), aside = abs(fract(grid.x) - 0.5);
    float hidden = smoothstep(0.0, 0.6, behind) * smoothstep(0.0, 0.3, 1.0 - (behind + 1.0) / s.y) * (1.0 - smoothstep(0.3, 0.5, aside));
    return vec3(light * smoothstep(0.0, 0.5, s.x), hidden);
}

// For each sharp layer: the size of its glyphs, and the share of its columns in use.
const vec2 NEAR = vec2(1.0, 0.7), MIDDLE = vec2(0.58, 1.0);
