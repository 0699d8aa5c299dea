const int FILL = 1;

bool hasVideo() { return u_videoSize.x > 0.0; }

// The video's size in pixels of what is being drawn.
vec2 shownSize() {
    vec2 zoom = iResolution.xy / u_videoSize;
    return u_videoSize * (u_fit == FILL ? max(zoom.x, zoom.y) : min(zoom.x, zoom.y) * (1.0 - u_margin));
}
