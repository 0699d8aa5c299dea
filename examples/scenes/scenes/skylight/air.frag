// The forecast changes in steps. This pass eases towards it, and adds up how far the wind has blown.
// TRAVEL: whole steps in xy and the rest in zw, since one half float is too coarse for the sum.
// CLOUD: cover, gloom, fog, and 1 once begun.
// FALL: rain, snow, the wind across the screen, and snow on the ground.

void mainImage(out vec4 color, in vec2 at) {
    color = vec4(0.0);
    int texel = int(at.x), code = iWeatherCode;
    if (at.y > 1.0 || texel > FALL) return;

    vec2 wind = forecast() ? -towards(iWeatherMore.y) * (1.5 + min(iWeather.w, 25.0)) : vec2(4.0, 1.0);
    if (texel == TRAVEL) {
        vec4 before = air(TRAVEL);
        vec2 rest = before.zw + 0.3 * wind * u_speed * iTimeDelta;
        color = vec4(mod(before.xy + floor(rest), 2048.0), fract(rest));
        return;
    }

    // By code: none, clear, partly cloudy, cloudy, fog, drizzle, rain, heavy rain, sleet, snow, thunder.
    const float GLOOM[11] = float[](0.0, 0.0, 0.0, 0.4, 0.45, 0.55, 0.72, 0.88, 0.62, 0.45, 1.0);
    const float FOG[11] = float[](0.0, 0.0, 0.0, 0.05, 1.0, 0.35, 0.25, 0.4, 0.35, 0.4, 0.15);
    const float RAIN[11] = float[](0.0, 0.0, 0.0, 0.0, 0.0, 0.36, 0.6, 0.85, 0.45, 0.0, 0.6);
    const float SNOW[11] = float[](0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.3, 0.7, 0.0);
    float cover = forecast() ? iWeather.y : 0.35, more = 1.0 + 0.08 * min(iWeather.z, 5.0);
    // Thin cloud counts towards the cover too, so the symbol has the last word.
    if (code == 1) cover = min(cover, 0.2);
    if (code == 2) cover *= 0.68;
    if (code > 2) cover = max(cover, 0.8);

    vec4 goal = texel == CLOUD
        ? vec4(cover, GLOOM[code], FOG[code], 1.0)
        : vec4(vec2(RAIN[code], SNOW[code]) * more, clamp(0.045 * wind.x, -0.6, 0.6), SNOW[code] / 0.7);
    float reach = air(CLOUD).w == 0.0 ? 9.0 : max(0.15 * iTimeDelta, 0.001);
    color = air(texel) + clamp(goal - air(texel), -reach, reach);
}
